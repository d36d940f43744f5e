"""`calls`: callees, callers and chains, in every format."""

import pytest

from codeq import CodeqError, Project
from tests.support import codeq

APP = {
    "app/views.py": """
        from flask import Flask
        from app.store import Store, Unused

        app = Flask(__name__)

        @app.post("/notes/<id>")
        def create(id, pool, anything):
            store = Store()
            store.insert(id)
            pool.submit(notify)
            anything.rebuild_index()
            anything.flip()
            return store.size, anything.insert()

        def notify():
            notify()
    """,
    "app/store.py": """
        from app.disk import write

        class Store:
            def __init__(self):
                self.rows = []

            def insert(self, row):
                write(row)

            @property
            def size(self):
                return 1

            def rebuild_index(self):
                write(0)

        class Unused:
            pass
    """,
    "app/disk.py": """
        def write(row):
            pass

        class File:
            def flip(self):
                pass
    """,
    "README.md": "# Notes\n",
}


@pytest.fixture
def app(tree):
    return tree(APP)


def test_callees_say_their_kind_and_doubt(app):
    assert codeq("calls", "create").lines == [
        "create  app/views.py:7",
        "  -call->  Store.__init__  app/store.py:4",
        "  -call->  Store.insert  app/store.py:7",
        "  -call->  notify  app/views.py:15  (passed as a value)",
        "  -call->  Store.rebuild_index  app/store.py:14  (a guess: by name only)",
        "  -call->  Store.size  app/store.py:11",
        "",
        "Not followed, as the receiver's type is unknown:",
        "  flip  app/views.py:12",
    ]


def test_callers_stand_at_their_calls(app):
    assert codeq("calls", "write", "--callers", "--depth=2").lines == [
        "write  app/disk.py:1",
        "  <-call-  Store.insert  app/store.py:8",
        "    <-call-  create  app/views.py:9",
        "  <-call-  Store.rebuild_index  app/store.py:15",
        "    <-call-  create  app/views.py:11  (a guess: by name only)",
    ]


def test_a_route_is_a_caller_of_its_handler(app):
    lines = codeq("calls", "create", "--callers").lines
    assert lines[1:] == ["  <-http-  POST /notes/<id>  app/views.py:6"]


def test_a_constructor_is_called_through_its_class(app):
    assert codeq("calls", "Store.__init__", "--callers", "-l").lines == ["app/views.py"]


def test_a_chain_from_a_route_prefers_sure_calls(app):
    assert codeq("calls", "POST /notes/7", "--to", "write").lines == [
        "POST /notes/<id>  app/views.py:6",
        "  -http->  create  app/views.py:7",
        "    -call->  Store.insert  app/store.py:7",
        "      -call->  write  app/disk.py:1",
    ]
    listed = codeq("calls", "create", "--to", "write", "-l")
    assert listed.lines == ["app/views.py", "app/store.py", "app/disk.py"]


def test_no_chain_says_where_the_trail_went_cold(app):
    run = codeq("calls", "create", "--to", "File.flip")
    assert run.status == 1
    assert "The trail goes cold after 6 functions" in run.out
    assert "  flip  app/views.py:12" in run.lines
    assert codeq("calls", "create", "--to", "write", "--depth=1").status == 1


def test_a_cycle_ends_and_is_named(app):
    assert codeq("calls", "notify", "--depth=99").lines[1:] == [
        "  -call->  notify  app/views.py:15  (a cycle)"
    ]


def test_a_file_stands_for_its_functions(app):
    edges = codeq("calls", "app/store.py", "--json").json["edges"]
    assert [each["from"]["symbol"] for each in edges] == ["Store.insert", "Store.rebuild_index"]


def test_json_and_the_library_agree(app):
    assert codeq("calls", "Store.insert", "--json").json["edges"] == [
        {
            "from": {"symbol": "Store.insert", "path": "app/store.py", "line": 7},
            "to": {"symbol": "write", "path": "app/disk.py", "line": 1},
            "line": 8,
            "kind": "call",
            "certainty": "resolved",
            "label": None,
            "passed": False,
        }
    ]
    [edge] = Project(app).calls("Store.insert").edges
    assert (edge.from_.symbol, edge.to.path, edge.line) == ("Store.insert", "app/disk.py", 8)
    with pytest.raises(CodeqError, match="--depth"):
        Project(app).calls("create", depth=0)


def test_diagrams_dash_a_guess(app):
    arguments = ("calls", "rebuild_index", "--callers", "--format")
    assert codeq(*arguments, "mermaid").lines == [
        "flowchart LR",
        '  n0["create (app/views.py:7)"]',
        '  n1["Store.rebuild_index (app/store.py:14)"]',
        '  n0 -.->|"call (a guess: by name only)"| n1',
    ]
    assert '  n0 -> n1 [label="call (a guess: by name only)", style=dashed];' in (
        codeq(*arguments, "dot").lines
    )


def test_narrowing_keeps_the_way_to_what_is_shown(app):
    run = codeq("calls", "create", "--depth=2", "--in", "app/disk.py", "--json")
    reached = {each["to"]["symbol"] for each in run.json["edges"]}
    assert reached == {"Store.insert", "Store.rebuild_index", "write"}


def test_a_fan_out_keeps_to_the_budget_and_to_the_nearest_calls(tree):
    called = "".join(f"def f{n}():\n    deep()\n" for n in range(300))
    calling = "".join(f"    f{n}()\n" for n in range(300))
    tree({"a.py": f"def deep(): pass\n{called}def hub():\n{calling}"})
    run = codeq("calls", "hub", "--depth=2", "--budget=600")
    assert len(run.out) <= 600
    assert "of 600 calls" in run.lines[-1]
    assert "deep" not in run.out


def test_an_interface_leads_to_its_implementations(tree):
    tree(
        {
            "go.mod": "module m\n",
            "a.go": """
                package m
                type Driver interface { Save() }
                type Disk struct{}
                func (d *Disk) Save() {}
                func run(d Driver) { d.Save() }
            """,
        }
    )
    dispatch = "  -dispatch->  Disk.Save  a.go:4  (a guess: through a supertype)"
    assert codeq("calls", "run").lines[1:] == ["  -call->  Driver.Save  a.go:2", dispatch]
    assert codeq("calls", "Driver.Save").lines[1:] == [dispatch]


def test_a_guess_is_labelled_in_the_formats_for_pipes(app):
    for command in (["calls", "rebuild_index", "--callers"], ["refs", "rebuild_index"]):
        line = "app/views.py:11:    anything.rebuild_index()  (name-only)"
        assert line in codeq(*command, "--format=grep").lines
        assert "name-only, so check them: app/views.py" in codeq(*command, "-l").err


def test_a_call_of_an_alias_runs_what_it_names(tree):
    tree({"a.py": "class A:\n  def go(self): ...\nB = A\ndef f():\n  B().go()\n"})
    assert codeq("calls", "f").lines[1:] == ["  -call->  A  a.py:1", "  -call->  A.go  a.py:2"]


@pytest.mark.parametrize(
    ("question", "translation"),
    [
        ("What does Store.insert call?", ["calls", "Store.insert"]),
        ("what does POST /notes/7 call", ["calls", "POST /notes/7"]),
        ("callees of `create()`", ["calls", "create"]),
        ("How does create reach Store.insert?", ["calls", "create", "--to=Store.insert"]),
        ("call chain from POST /notes/7 to write", ["calls", "POST /notes/7", "--to=write"]),
    ],
)
def test_questions_about_calls(app, question, translation):
    report = Project(app).ask(question)
    assert (report.translation[: len(translation)], report.total > 0) == (translation, True)


def test_a_question_about_topics_seeks_no_chain(app):
    assert Project(app).ask("how does create reach the database?").translation[0] != "calls"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["craete"], 1, "nearest names: create"),
        (["create", "--to", "wrte"], 1, "nearest names: write"),
        (["GET /notes/7"], 1, "nearest routes: POST /notes/<id>"),
        (["README.md"], 1, "no code in a language whose calls codeq reads"),
        (["app/absent.py"], 2, "matches no file or folder"),
        (["create", "--to", "write", "--callers"], 2, "--callers does not go with --to"),
        ([" "], 2, "TARGET"),
    ],
)
def test_bad_input(app, arguments, status, message):
    run = codeq("calls", *arguments)
    assert run.status == status
    assert message in run.err


def test_an_empty_answer_names_even_a_common_call_that_was_not_followed(tree):
    types = "class A:\n  def find(self): pass\nclass B:\n  def find(self): pass\n"
    tree({"models.py": types, "use.py": "def go(x):\n  x.find()\n"})
    assert [each["name"] for each in codeq("calls", "go", "--json").json["untraced"]] == ["find"]


def test_an_awaited_call_with_type_arguments_is_a_call(tree):
    body = "await db.all<Row>('q');\n  await one<Row>('q');"
    tree(
        {
            "db.ts": "export function all<T>(q) {}\nexport function one<T>(q) {}\n",
            "a.ts": "import * as db from './db';\nimport { one } from './db';\n"
            f"async function load() {{\n  {body}\n}}\n",
        }
    )
    out = codeq("calls", "load").out
    assert "-call->  all" in out and "-call->  one" in out and "as a value" not in out
