"""Errors and locales that must not break the promises."""

from pathlib import Path

from codeq import Project
from tests.support import codeq, commit_all, git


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


def test_paths_as_git_quotes_them_on_standard_input(tree):
    names = ["größe.py", 'say "a\\b".py', "caf\udce9.py", "plain.py"]
    root = tree(dict.fromkeys(names, "def f(): pass\n"))
    commit_all(root)
    printed = git(root, "ls-files")
    assert printed.count("\\") > 3
    assert codeq("impact", "-", "--json", stdin=printed) == codeq(
        "impact", *sorted(names), "--json"
    )


def test_the_library_takes_path_objects(tree):
    project = Project(tree({"a.py": "import sub.b\n", "sub/b.py": ""}))
    file = Path(project.root, "sub/b.py")
    assert project.search(paths=Path("sub")).total == 1
    assert project.search(deps=file).results[0].path == "a.py"
    assert project.impact(file) == project.impact([str(file)])
