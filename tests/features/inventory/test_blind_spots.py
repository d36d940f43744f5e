"""What a project declares through its own wrappers, and what `list` says when it cannot see."""

import pytest

from codeq import Project
from tests.features.wires.support import wires
from tests.support import codeq


def listed(tree, kind, files):
    return {each.name: each for each in Project(tree(files)).list(kind).items}


GO = """
    package main
    import "net/http"
    type Store struct{}
    type API struct{}
    var store *Store
    func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
    func newAPI() *API { return nil }
    func newStore() *Store { return nil }
    func auth(next http.Handler) http.Handler { return next }
    func limit(n int) func(http.Handler) http.Handler { return nil }
    func chain(h http.HandlerFunc, m ...func(http.Handler) http.Handler) http.Handler { return h }
    func list(w http.ResponseWriter, r *http.Request) {}
    func show(s *Store) http.HandlerFunc { return nil }
    func main() {
        mux := http.NewServeMux()
        held := auth(http.HandlerFunc(list))
        mux.Handle("/a", HANDLER)
    }
"""


@pytest.mark.parametrize(
    ("written", "handler"),
    [
        ("chain(list, auth, limit(3))", "list"),
        ("limit(3)(http.HandlerFunc(list))", "list"),
        ("auth(show(store))", "show"),
        ("chain(show(newStore()), auth)", "show"),
        ("auth(newAPI())", "newAPI"),
        ("held", "list"),
        ("auth(mux)", None),
    ],
)
def test_a_go_handler_is_found_inside_its_middleware(tree, written, handler):
    files = {"go.mod": "module shop", "main.go": GO.replace("HANDLER", written)}
    assert listed(tree, "routes", files)["ANY /a"].symbol == handler


def test_routes_that_a_function_computes_are_a_guess(tree):
    files = {
        "urls.py": """
            from django.urls import include, path
            from making import fixed, views_of
            urlpatterns = [path("cars/", include(views_of("car"))), path("a/", include(fixed()))]
        """,
        "making.py": """
            from django.urls import path
            def views_of(model):
                return [path(name, view) for name, view in REGISTRY[model]]
            def fixed():
                return [path("b/", view)]
        """,
    }
    found = listed(tree, "routes", files)
    assert {name: each.certainty for name, each in found.items()} == {
        "ANY /cars/*": "guess",
        "ANY /a/b/": "resolved",
    }


def test_a_router_that_adds_routes_is_named(tree):
    source = "class Bulk(DefaultRouter):\n    routes = []\nclass Plain(DefaultRouter):\n    x = 1\n"
    tree({"routers.py": source})
    warnings = codeq("list", "routes").err
    assert "Bulk (routers.py:1) adds routes" in warnings and "Plain" not in warnings


def test_one_statement_may_drop_several_tables(tree):
    files = {
        "migrations/1.sql": "".join(f"CREATE TABLE {each} (id int);\n" for each in "abcdefg"),
        "migrations/2.sql": 'DROP TABLE IF EXISTS a,\n  public.b CASCADE;\nDROP TABLE "c", "d";',
        "migrations/3.py": 'def up():\n    run("DROP TABLE e", f)\n',
    }
    assert list(listed(tree, "tables", files)) == ["f", "g"]


def test_a_workspace_has_each_command_once_and_its_scripts(tree):
    files = {
        "Cargo.toml": "[workspace]",
        "a/Cargo.toml": "[package]",
        "a/src/main.rs": "fn main() {}",
        "a/src/bin/seed.rs": "fn main() {}",
        "scripts/run_tests.sh": "#!/bin/sh\ncargo test",
        "scripts/colours.sh": "RED=1",
    }
    found = Project(tree(files)).list("commands").items
    assert [(e.name, e.details["folder"], e.details["purpose"]) for e in found] == [
        ("cargo build", ".", "build"),
        ("cargo test", ".", "test"),
        ("cargo run --bin seed", "a", "run"),
        ("cargo run", "a", "run"),
        ("./scripts/run_tests.sh", ".", "test"),
    ]


def test_jobs_of_a_projects_own_classes_and_of_chained_schedules(tree):
    files = {
        "jobs.py": """
            class Digest(BaseJob):
                def run(self): ...
            def sign_up():
                Digest.enqueue(1)
            def tidy(): ...
            schedule.every(5).minutes.do(tidy)
        """,
        "src/lib.rs": """
            fn sweep() {}
            fn start() { scheduler.every(1.day()).run(|| sweep()); }
            async fn poll() { let ticks = tokio::time::interval(SECOND); }
        """,
    }
    found = listed(tree, "jobs", files)
    assert {name: each.details["schedules"] for name, each in found.items()} == {
        "Digest": [],
        "tidy": ["every(5).minutes"],
        "start.scheduled every 1 day": ["every(1.day())"],
        "poll": ["every SECOND"],
    }
    assert wires() == {"sign_up -task Digest-> Digest.run"}
    assert "queue unknown to codeq" in codeq("list", "jobs").err


def test_settings_in_sections(tree):
    files = {
        "settings.py": "DEBUG = getattr(local, 'DEBUG', False)",
        "mail.ts": "export const host = (env) => env.MAIL.SMTP_HOST.trim();",
        "src/config.rs": """
            #[derive(Deserialize)]
            pub struct Settings {
                #[default(80)]
                port: u16,
                db: Option<Db>,
                #[serde(rename = "type")]
                kind: other::Settings,
                #[serde(skip)]
                cache: u8,
                #[serde(flatten)]
                rest: Rest,
            }
            #[derive(Deserialize)]
            struct Db { url: String }
            #[derive(Deserialize)]
            struct Rest { quiet: bool }
            #[derive(Deserialize)]
            struct OtherConfig { no: u8 }
        """,
    }
    found = listed(tree, "settings", files)
    assert {name: each.details["default"] for name, each in found.items()} == {
        "DEBUG": "False",
        "MAIL.SMTP_HOST": None,
        "port": "80",
        **dict.fromkeys(["db.url", "type", "quiet"]),
    }


@pytest.mark.parametrize(
    ("option", "name"), [("", "carList"), ("auto_camel_case=False", "car_list")]
)
def test_graphql_fields_that_are_attributes(tree, option, name):
    files = {
        "cars.py": """
            import strawberry
            class CarsQuery:
                car_list: list[Car] = strawberry.field()
                limit = int(3)
        """,
        "schema.py": f"config = StrawberryConfig({option})",
    }
    assert list(listed(tree, "rpcs", files)) == [f"Query.{name}"]


def test_each_client_sends_its_own_operation_of_a_name(tree):
    use = "export function {}() {{ send(BanDocument); }}"
    files = {
        "api/resolver.ts": """
            function save() {}
            @Resolver()
            class Bans {
              @Mutation() ban() { save(); }
              @Mutation() banAsAdmin() {}
            }
        """,
        "shop/ban.graphql": "mutation Ban { ban }",
        "shop/page.ts": use.format("shop"),
        "admin/ban.graphql": "mutation Ban { banAsAdmin }",
        "admin/page.ts": use.format("admin"),
    }
    tree(files)
    assert {each for each in wires() if not each.startswith("Ban ")} == {
        "shop -rpc Mutation.ban-> Bans.ban",
        "admin -rpc Mutation.banAsAdmin-> Bans.banAsAdmin",
    }
    reaches = codeq("impact", "save", "--json").json["change"]["reaches"]
    assert [(each["kind"], each["name"]) for each in reaches] == [("rpc", "Mutation.ban")]


@pytest.mark.parametrize("kind", ["tables", "settings"])
def test_an_unknown_library_is_not_said_to_be_empty(tree, kind):
    tree({"app.py": "store.define('notes', knobs.port)\n"})
    (warning,) = codeq("list", kind, "--json").json["warnings"]
    assert "unknown to codeq" in warning


def test_a_table_of_a_schema_that_a_migration_drops_is_a_guess(tree):
    files = {
        "init.sql": "CREATE TABLE notes (id int);\nCREATE TABLE drafts (id int);\n",
        "migrations/1_tidy.sql": "DROP TABLE drafts;\n",
    }
    found = {name: each.certainty for name, each in listed(tree, "tables", files).items()}
    assert found == {"notes": "resolved", "drafts": "guess"}


def test_a_task_that_cannot_be_run_directly_is_no_command(tree):
    tasks = "tasks:\n  build:\n    internal: false\n  stamp:\n    internal: true\n"
    assert list(listed(tree, "commands", {"Taskfile.yml": tasks})) == ["task build"]


def test_the_next_argument_of_another_call_is_no_default(tree):
    code = "join(process.env.DATA_DIR, 'notes')\nlisten(process.env.PORT ?? 80)\n"
    found = listed(tree, "settings", {"a.js": code, "b.py": "import os\nos.getenv('TZ', 'UTC')\n"})
    defaults = {name: each.details["default"] for name, each in found.items()}
    assert defaults == {"DATA_DIR": None, "PORT": "80", "TZ": "UTC"}
