"""`read` and `outline` take several targets, and `read` several ranges."""

import pytest

from codeq import Project
from codeq.index.codebase import Codebase
from codeq.ops.local_searcher import LocalSearcher
from tests.cli.support import assert_error, cli


@pytest.fixture(autouse=True)
def root(tree):
    return tree(
        {
            "a.py": "".join(f"value_{number} = {number}\n" for number in range(1, 201)),
            "lib/b.py": "def login():\n    return 1\n",
            "notes.txt": "nothing\n",
        }
    )


def ranges(*arguments):
    excerpts = cli("read", *arguments, "--json").json["excerpts"]
    return [f"{each['path']}:{each['line']}-{each['end_line']}" for each in excerpts]


def test_targets_and_ranges_come_in_order_and_once():
    found = ranges("a.py:50-60,10-30,199-", "login", "lib/b.py:1-2")
    assert found == ["a.py:50-60", "a.py:10-30", "a.py:199-200", "lib/b.py:1-2"]


def test_a_bad_target_among_good_ones_is_a_warning():
    run = cli("read", "lib/gone.py", "login", "a.py:900")
    assert run.status == 0 and "return 1" in run.out
    assert "lib/gone.py" in run.err and "no line 900" in run.err
    assert_error(cli("read", "lib/gone.py", "a.py:900"), "lib/gone.py")
    assert_error(cli("read", "a.py:1-2,9-3"), "9-3")


def test_a_cut_names_the_targets_for_the_rest():
    lines = cli("read", "a.py:1-100,150-160", "login", "--budget=500").lines
    last = int(lines[-3].split(":")[0])
    assert lines[-2] == f"[Next: read a.py:{last + 1}-100,150-160 lib/b.py:1-2]"


def test_outline_takes_files_and_folders():
    run = cli("outline", "lib", "a.py", "lib/b.py", "notes.txt", "--json", "--budget=0")
    assert [each["path"] for each in run.json["files"]] == ["lib/b.py", "a.py"]
    assert run.json["total"] == 201 and "no outline of notes.txt" in run.err


def test_the_library_and_the_tools_take_them_too(root):
    project, searcher = Project(root), LocalSearcher(Codebase(str(root), str(root)))
    assert [each.line for each in project.read("a.py:5-6,9-9", "login").excerpts] == [5, 9, 1]
    assert len(project.outline("a.py", "lib").files) == 2
    for tool in ("read", "outline"):
        text = searcher.call_tool(tool, {"path": "lib/b.py", "more": ["a.py"]}).text
        assert "def login" in text and "value_7" in text
