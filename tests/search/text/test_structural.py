"""`--ast`."""

import json

import pytest

from codeq.core.limits import MAX_PARSED_BYTES
from codeq.index.codebase import Codebase
from codeq.ops.calls import call_from
from codeq.ops.local_searcher import LocalSearcher
from codeq.ops.search import SEARCH
from codeq.render.style import Style
from tests.cli.support import assert_error, cli

pytest.importorskip("ast_grep_py")

FILES = {
    "a.py": "# brew(1, 2)\nx = 'brew(1, 2)'\nbrew(1)\n\ndef f():\n    é = brew(\n        1, 2)\n",
    "b.py": "\ufeffbrew( 3,4 ); brew(5, 6)\r\n",
    "c.py": "steep(1, 2)\n",
    "d.go": "package d\n\nfunc f() {\n\tpot.Warm(1)\n\tx := pot.Warm(2)\n}\n",
    "e.c": "void f() {\n  rinse(1);\n  int x = rinse(2);\n}\n",
    "f.tsx": "const f = () => <Cup size={pour(1)} />;\n",
    "g.pl": "pour(2);\n",
}


@pytest.mark.parametrize("index", [[], ["--no-index"]], ids=["index", "direct"])
def test_code_is_found_by_its_shape_and_not_in_comments_or_strings(tree, index):
    tree(FILES)
    cli("build-index")
    results = json.loads(cli("--ast", "brew($A, $B)", "--json", *index).out)["results"]
    found = [
        (r["path"], m["line"], m["column"], m["end_line"]) for r in results for m in r["matches"]
    ]
    assert found == [("a.py", 6, 9, 7), ("b.py", 1, 1, 1)]


def test_a_call_is_a_call_where_alone_it_reads_as_something_else(tree):
    tree(FILES)
    assert cli("--ast", "pot.Warm($A)", "-c").lines == ["d.go:2"]
    assert cli("--ast", "rinse($A)", "-c").lines == ["e.c:2"]


def test_it_takes_the_options_of_a_text_search(tree):
    tree(FILES)
    pattern = ("--ast", "brew($A, $B)")
    assert cli(*pattern, "-o", "--format=grep").lines == [
        "a.py:6:brew( 1, 2)",
        "b.py:1:brew( 3,4 )",
        "b.py:1:brew(5, 6)",
    ]
    assert cli(*pattern, "--files-without-match", "-t", "python").lines == ["c.py"]
    assert cli(*pattern, "-A1", "--format=grep", "a.py").lines[1] == "a.py-7-        1, 2)"
    assert "def f():" in cli(*pattern, "--source").out


def test_a_file_that_may_match_and_cannot_be_parsed_is_named(tree):
    tree(FILES)
    run = cli("--ast", "pour($A)", "-l")
    assert run.lines == ["f.tsx"]
    assert "cannot parse 1 file that may match (g.pl)" in run.err


def test_a_malformed_pattern_is_an_error_and_an_absent_one_is_not(tree):
    tree(FILES)
    assert_error(cli("--ast", "brew(("), "not one whole expression", "python")
    assert_error(cli("--ast", "brew(1)\nbrew(2)"), "not one whole expression")
    assert_error(cli("--ast", " "), "--ast is empty")
    assert_error(cli("--ast", "f()", "-e", "f"), "--content and --ast")
    assert_error(cli("--ast", "f()", "-i"), "-i needs --content")
    assert cli("--ast", "brew($A, $B, $C)").status == 1


def test_a_client_cannot_probe_a_masked_token(tree):
    token = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    root = str(tree({"a.py": f'connect("{token}")\n'}))
    searcher = LocalSearcher(Codebase(root, root)).confined()

    def answer(pattern):
        return searcher.answer(call_from(SEARCH, {"ast": pattern}), Style("", ""))

    assert answer(f'connect("{token}")').status == 1
    found = answer("connect($A)")
    assert found.status == 0 and token not in found.text


@pytest.mark.parametrize("size", [0, MAX_PARSED_BYTES])
def test_no_error_or_warning_confirms_a_guess_at_a_masked_token(tree, size):
    token = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    root = str(tree({"a.py": f'connect("{token}")\n' + "#\n" * (size // 2)}))
    cli("build-index")
    searcher = LocalSearcher(Codebase(root, root)).confined()
    for form in ("{}((", "{}"):
        right, wrong = (
            searcher.answer(call_from(SEARCH, {"ast": form.format(guess)}), Style("", ""))
            for guess in ("a1B2c3", "a1B2c4")
        )
        assert right.status == wrong.status == 1
        assert right.text.replace("a1B2c3", "a1B2c4") == wrong.text


def test_a_file_too_large_to_parse_is_named_only_if_it_has_the_words(tree):
    tree({"a.py": "brew(1)\n" + "#\n" * (MAX_PARSED_BYTES // 2)})
    assert "may match (a.py)" in cli("--ast", "brew($A)", "-l").err
    assert "a.py" not in cli("--ast", "steep($A)", "-l").err


@pytest.mark.parametrize("pattern", [{"ast": "hunter2"}, {"content": "hunter2"}, {"content": "zz"}])
def test_an_unindexed_secret_is_not_a_file_without_a_match(tree, pattern):
    kubeconfig = "clusters: []\ncontexts: []\nusers:\n- token: hunter2\n"
    root = str(tree({"prod.yaml": kubeconfig, "plain.yaml": "a: 1\n"}))
    call = call_from(SEARCH, pattern | {"files_without_match": True})
    answer = LocalSearcher(Codebase(root, root)).confined().answer(call, Style("", ""))
    assert answer.text.split() == ["plain.yaml"]


@pytest.mark.parametrize(
    ("path", "text", "pattern"),
    [
        ("a.dart", "void f() {\n  final x = pot.warm(1).y;\n}\n", "pot.warm($A)"),
        ("a.dart", "void f() async {\n  g(await warm());\n}\n", "await $A"),
        ("a.dart", "void f() {\n  try { a(); } finally {}\n}\n", "try { $$$ } finally {}"),
        ("a.dart", "int a = 1;\nclass Pot extends Vessel {}\n", "class $A extends Vessel {}"),
        ("a.sol", "contract A {\n  function f() { require(a, 1); }\n}\n", "require($A, $B)"),
        ("a.tf", "locals {\n  a = upper(var.b)\n}\n", "upper($A)"),
    ],
)
def test_code_that_a_grammar_takes_only_inside_a_body(tree, path, text, pattern):
    tree({path: text})
    assert cli("--ast", pattern, "--format=grep").out.startswith(f"{path}:2:")


def test_a_pattern_that_a_grammar_misreads_is_refused(tree):
    tree({"a.dart": "void f() {\n  if (a) { b(); }\n}\n"})
    assert cli("--ast", "if ($A) { $$$ }").status == 2
