"""The tools, as the agent and the server share them."""

import json
from types import SimpleNamespace

import pytest

from codeq.core.errors import CodeqError
from codeq.core.limits import MAX_TOOL_BUDGET
from codeq.core.observer import Observer, observing
from codeq.index.codebase import Codebase
from codeq.ops.local_searcher import LocalSearcher
from codeq.ops.registry import OPERATIONS
from codeq.ops.tools import ASK_TOOL, TOOLS
from tests.mcp_server.support import SHOP
from tests.support import settle


@pytest.fixture
def searcher(tree):
    wide = {f"data/file_{n}.txt": f"needle {'x' * 100}\n" * 40 for n in range(60)}
    root = tree({**SHOP, **wide, ".gitignore": "built.py\n", "built.py": "def login(): pass\n"})
    return LocalSearcher(Codebase(str(root), str(root / "shop"), use_ignores=False))


def text(searcher, name, **arguments):
    return searcher.call_tool(name, arguments).text


def test_every_answering_operation_is_a_tool():
    answering = {name for name, operation in OPERATIONS.items() if operation.answers}
    assert {*TOOLS, ASK_TOOL.name} == answering | {"glob", "grep"}


def test_no_tool_takes_a_root_a_model_or_an_address():
    schemas = json.dumps([spec.input_schema for spec in (*TOOLS.values(), ASK_TOOL.spec)])
    for name in ("root", "ref", "remote", "no_ignore", "no_index", "model", "api_base"):
        assert f'"{name}"' not in schemas


def test_paths_start_at_the_root_and_ignored_files_stay_out(searcher):
    assert text(searcher, "grep", pattern="def login") == (
        "shop/auth.py\n5:def login(name, password):\n"
    )
    assert text(searcher, "glob", pattern="*auth.py") == "shop/auth.py\ntests/test_auth.py\n"
    assert text(searcher, "glob", pattern="built.py") == "Nothing found.\n"


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ({"start_line": 2, "end_line": 2}, [2]),
        ({"start_line": "6"}, [6, 7]),
        ({"end_line": 2.0, "start_line": None}, [1, 2]),
    ],
)
def test_read_takes_either_end_of_a_range(searcher, lines, shown):
    read = text(searcher, "read", path="shop/auth.py", **lines).splitlines()
    assert [int(line.partition(":")[0]) for line in read[1:]] == shown


@pytest.mark.parametrize("budget", [400, 401, 1000, None])
@pytest.mark.parametrize("name", ["grep", "search"])
def test_text_and_notices_share_the_budget(searcher, name, budget):
    argument = {"grep": "pattern", "search": "query"}[name]
    answer = text(searcher, name, **{argument: "needle"}, budget=budget, limit=0)
    assert len(answer) <= (budget or 15_000)
    assert "data/file_" in answer
    assert "truncated" in answer.lower() or (name, budget) == ("search", None)


def test_neither_a_caller_nor_a_project_lifts_the_limit(searcher, tree):
    assert 50_000 < len(text(searcher, "grep", pattern="needle", budget=0)) <= MAX_TOOL_BUDGET
    tree({".codeq.toml": "budget = 0\n"})
    assert len(text(searcher, "grep", pattern="needle")) <= MAX_TOOL_BUDGET


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("rm", {}, "there is no tool 'rm'"),
        ("grep", {}, "grep needs the argument pattern"),
        ("grep", ["x"], "must be an object"),
        ("grep", {"pattern": 7}, "pattern must be of type string"),
        ("grep", {"pattern": "x", "root": "/"}, "no argument 'root'"),
        ("grep", {"pattern": "x", "limit": True}, "limit must be of type integer"),
        ("grep", {"pattern": "x", "offset": -1}, "offset must be at least 0"),
        ("grep", {"pattern": "x", "context": 10**30}, "too large"),
        ("grep", {"pattern": "x", "budget": 10}, "at least 400"),
        ("grep", {"pattern": "x", "paths": ["."] * 300}, "over the limit of 256"),
        ("grep", {"pattern": "x", "paths": ".."}, "outside the root"),
        ("grep", {"pattern": "x("}, "bad regex"),
        ("glob", {"pattern": "*" * 2000}, "over the limit"),
        ("read", {"path": "../../outside.txt"}, "outside the root"),
        ("read", {"path": "README.md", "start_line": 3, "end_line": 2}, "before start_line"),
        ("refs", {"symbol": "login", "relation": "loves"}, "must be one of"),
    ],
)
def test_a_bad_call_says_what_is_wrong(searcher, name, arguments, message):
    with pytest.raises(CodeqError, match=message):
        searcher.call_tool(name, arguments)


@pytest.fixture
def users(tree):
    """`login` is used by three files of code and three of tests, whose paths sort first."""
    body = "from shop.auth import login\n\n\ndef {}():\n    login(1, 2)\n\n\n\n    login(3, 4)\n"
    files = {f"web/view_{n}.py": body.format("show") for n in range(3)}
    files |= {f"app/tests/test_{n}.py": body.format("test_it") for n in range(3)}
    root = str(tree({**SHOP, **files}))
    return LocalSearcher(Codebase(root, root))


def test_grep_groups_by_file_and_separates_hunks(users):
    text, shown = users.call_tool("grep", {"pattern": r"\d\)", "context": 1, "globs": "*_0.py"})
    hunks = "4-def {}():\n5:    login(1, 2)\n6-\n--\n8-\n9:    login(3, 4)\n"
    code, tests = hunks.format("show"), hunks.format("test_it")
    assert text == f"web/view_0.py\n{code}\napp/tests/test_0.py\n{tests}"
    rows = text.splitlines()
    assert all(rows[each.row][2:] == each.text for each in shown if each.number)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("ask", {"question": "who calls login?"}), ("search", {"query": "log a user in"})],
)
def test_neither_the_question_nor_a_path_is_repeated(users, name, arguments):
    answer = text(users, name, **arguments)
    assert next(iter(arguments.values())) not in answer
    assert answer.count("web/view_0.py" if name == "ask" else "shop/auth.py") == 1


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("refs", {"symbol": "login", "budget": 700}),
        ("grep", {"pattern": "login", "budget": 500}),
    ],
)
def test_a_tight_budget_keeps_code_before_tests(users, name, arguments):
    _, shown = users.call_tool(name, arguments)
    lines = {each[:2] for each in shown}
    assert {(f"web/view_{n}.py", line) for n in range(3) for line in (5, 9)} <= lines
    assert ("app/tests/test_2.py", 5) not in lines


def test_a_tight_budget_keeps_calls_before_imports(users):
    answer = text(users, "refs", symbol="login", paths=["web"], budget=400)
    assert "login(1, 2)" in answer
    assert "import login" not in answer


@pytest.mark.parametrize(
    ("name", "arguments", "named"),
    [
        ("grep", {"pattern": "login", "limit": 1}, "Raise `limit`"),
        ("grep", {"pattern": "login("}, "use `fixed_strings`"),
        ("refs", {"symbol": "login", "budget": 400}, "Raise `budget`"),
        ("outline", {"path": "web", "limit": 1}, "Raise `limit`"),
        ("impact", {}, "`diff` or `since`"),
        ("calls", {"target": "login", "to": "show", "callers": True}, "`callers` does not go"),
        ("graph", {}, "unresolved\n"),
    ],
)
def test_notices_and_errors_name_parameters(users, name, arguments, named):
    try:
        answer = text(users, name, **arguments)
    except CodeqError as error:
        answer = error.message
    assert named in answer
    assert "--" not in answer


def test_a_flag_in_the_callers_own_text_is_left_alone(users):
    with pytest.raises(CodeqError, match=r"'a --limit \('"):
        users.call_tool("grep", {"pattern": "a --limit ("})


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("ask", {"question": "how does login work?"}),
        ("refs", {"symbol": "login"}),
        ("calls", {"target": "login", "callers": True}),
        ("impact", {"targets": ["login"]}),
        ("map", {}),
    ],
)
def test_work_on_the_index_can_be_stopped_between_files(users, name, arguments):
    class Cancelling(Observer):
        def checkpoint(self):
            raise KeyboardInterrupt

    users.prepare()
    with pytest.raises(KeyboardInterrupt), observing(Cancelling()):
        users.call_tool(name, arguments)


def test_a_call_that_indexes_past_its_deadline_stops_and_says_so(users):
    class Late(Observer):
        deadline = 1

        def step(self, description):
            if description.startswith("read "):  # the files are read, and none is parsed
                monkeypatch.setattr("codeq.core.observer.time.monotonic", lambda: 2)

    settle()  # or a file that was just written would count as still to be read
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr("codeq.core.observer.time", SimpleNamespace(monotonic=lambda: 0))
        with observing(Late()):
            answer = text(users, "ask", question="check the password")
    assert "return user.check(password)" in answer
    assert "still being built (11 of 11 files read, 0 parsed)" in answer
    assert "still being built" not in text(users, "ask", question="check the password")


def test_grep_says_when_the_budget_took_its_context(tree):
    root = tree({"a.txt": ("filler " * 20 + "\n") * 9 + "needle\n"})
    searcher = LocalSearcher(Codebase(str(root), str(root)))
    answer = text(searcher, "grep", pattern="needle", context=9, budget=600)
    assert "10:needle" in answer
    assert "the lines around each match were left out" in answer
