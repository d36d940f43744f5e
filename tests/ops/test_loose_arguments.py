"""Arguments as models write them give what the well-formed call gives."""

import pytest

from codeq.core.errors import CodeqError
from codeq.index.codebase import Codebase
from codeq.ops.local_searcher import LocalSearcher
from tests.mcp_server.support import SHOP


@pytest.fixture
def call(tree):
    root = str(tree({**SHOP, "Smith, John.txt": "login\n", "[id]/a.txt": "login\n"}))
    searcher = LocalSearcher(Codebase(root, root))
    return lambda name, **arguments: searcher.call_tool(name, arguments).text


def test_globs_in_any_form_of_list(call):
    expected = call("grep", pattern="login", globs=["*.py"])
    assert "def login" in expected
    for globs in (
        "[*.rs, *.py]",
        "[*.py]",
        '"*.py"',
        '"*.rs", "*.py"',
        "('*.py',)",
        "*.rs;*.py",
        "*.rs|*.py",
        ["*.rs,*.py"],
        ["*.{rs,py}"],
    ):
        assert call("grep", pattern="login", globs=globs) == expected, globs


def test_globs_that_match_no_file_are_named(call):
    assert call("grep", pattern="login", globs="a.py b.py") == (
        "No file matches `globs`, 'a.py b.py'.\n"
    )
    assert call("grep", pattern="absent_word", globs="*.py") == "Nothing found.\n"


def test_nothing_written_as_a_word_is_absent(call):
    filled = {"globs": "null", "limit": "None", "ignore_case": "null"}
    assert call("grep", pattern="login", **filled) == call("grep", pattern="login")
    assert call("calls", target="login", depth="0") == call("calls", target="login")


@pytest.mark.parametrize("tool", ["read", "outline"])
def test_a_list_in_place_of_one_path(call, tool):
    paths = ["shop/auth.py", "shop/users.py"]
    expected = call(tool, path=paths[0], more=[paths[1], "README.md"])
    for path in (paths, str(paths), ", ".join(paths)):
        assert call(tool, path=path, more="README.md") == expected, path


def test_a_list_in_place_of_one_symbol(call):
    assert call("refs", symbol='["login"]') == call("refs", symbol="login")
    for symbols in ("login, User", ["login", "User"], '["login", "User"]'):
        with pytest.raises(CodeqError, match="a call for each"):
            call("refs", symbol=symbols)


def test_a_name_that_only_looks_like_a_list(call):
    assert "1: login" in call("read", path="Smith, John.txt")
    assert call("grep", pattern="login", paths="[id]").startswith("[id]/a.txt\n")
    assert "def login" in call("grep", pattern="""["'d]ef login""")


def test_lines_as_a_link_gives_them(call):
    expected = call("read", path="shop/auth.py:1-2", more=["shop/users.py:1-2"])
    assert call("read", path="shop/auth.py#L1-L2", more=["shop/users.py:L1-L2"]) == expected
