"""Errors and locales that must not break the promises."""

from tests.support import codeq


def test_json_error_keeps_to_a_small_budget(tree):
    tree({"a.py": ""})
    run = codeq("-t", "klingon", "--json", "--budget", "400")
    assert len(run.out) <= 400
    assert run.json["error"]["message"].startswith("unknown language 'klingon'")
    assert "zig" in run.err


def test_forced_ascii_locale(tree, monkeypatch):
    tree({"größe.py": "größe = 1\n"})
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    assert codeq("-e", "größe", "--json").paths == ["größe.py"]


def test_flag_inside_an_unquoted_question_suggests_quotes(tree):
    tree({"a.py": "warmup = 1"})
    assert "in quotes" in codeq("ask", "where", "is", "--warmup", "handled").err
    assert codeq("ask", "where is --warmup handled", "-l").lines == ["a.py"]
