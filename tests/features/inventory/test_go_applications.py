"""What a Go server is made of."""

from codeq import Project
from tests.support import codeq

MODULE = {"go.mod": "module example.com/shop\n"}


def listed(tree, kind, files):
    return {each.name: each for each in Project(tree(MODULE | files)).list(kind).items}


def test_a_group_whose_routes_all_have_an_empty_path(tree):
    code = """
        package api
        func bindHealth(rg *router.Group) {
            sub := rg.Group("/health")
            sub.GET("", check)
        }
        func check(e *Event) error { return nil }
    """
    assert set(listed(tree, "routes", {"api/health.go": code})) == {"GET /health"}


def test_jobs_of_a_scheduler_that_the_application_holds(tree):
    code = """
        package shop
        const backupID = "backup"
        func start(app App) {
            app.Cron().Add("cleanup", "0 * * * *", func() {})
            app.Cron().Add(backupID, app.Settings().When, backUp)
            app.Totals().Add(1, count)
        }
        func backUp() {}
    """
    found = listed(tree, "jobs", {"jobs.go": code})
    assert {name: each.details["schedules"] for name, each in found.items()} == {
        "cleanup": ["0 * * * *"],
        "backup": ["app.Settings().When"],
    }
    assert found["backup"].symbol == "backUp"


def test_braces_quote_a_table_only_beside_quoted_columns(tree):
    files = {
        "schema.go": "package shop\nvar s = `CREATE TABLE {{orders}} ([[id]] TEXT)`",
        "clear.go": "package shop\nvar c = `DELETE FROM {{orders}}`",
        "template.go": "package shop\nvar t = `CREATE TABLE {{name}} (id TEXT)`",
    }
    found = listed(tree, "tables", files)
    assert {name: [use.path for use in each.uses] for name, each in found.items()} == {
        "orders": ["clear.go"]
    }


def test_a_model_names_its_table_by_a_constant(tree):
    files = {
        "log.go": """
            package shop
            type Log struct{}
            func (m *Log) TableName() string { return logsTable }
            type Row struct{ name string }
            func (m *Row) TableName() string { return m.name }
            const logsTable = "logs"
        """
    }
    found = listed(tree, "tables", files)
    assert {name: each.details["model"] for name, each in found.items()} == {"logs": "Log"}


def test_cobras_commands_are_joined(tree):
    files = {
        "cli/root.go": """
            package cli
            import ("github.com/spf13/cobra"; "example.com/shop/users")
            var rootCmd = &cobra.Command{Use: "shop", Run: run}
            var serveCmd = &cobra.Command{
                Use: "serve [port]",
                RunE: run,
            }
            var lostCmd = &cobra.Command{Use: "lost", Run: run}
            var other = Option{Use: "never", Run: run}
            func init() {
                rootCmd.AddCommand(serveCmd, users.NewCommand())
                rootCmd.AddCommand(&cobra.Command{Use: "version", Run: run})
            }
        """,
        "users/users.go": """
            package users
            import "github.com/spf13/cobra"
            func NewCommand() *cobra.Command {
                command := &cobra.Command{Use: "users"}
                add := &cobra.Command{Use: "add", Run: run}
                command.AddCommand(add, removal())
                return command
            }
            func removal() *cobra.Command {
                return &cobra.Command{Use: "remove", Run: run}
            }
        """,
    }
    found = listed(tree, "commands", files)
    assert {name: each.certainty for name, each in found.items() if name[:3] != "go "} == {
        "shop serve": "resolved",
        "shop version": "resolved",
        "shop users add": "resolved",
        "shop users remove": "resolved",
        "… lost": "guess",
    }


def test_flags_are_settings_and_stored_ones_are_said_to_be_missing(tree):
    files = {
        "flags.go": """
            package shop
            import "flag"
            func parse() {
                flag.IntVar(&port, "port", 8080, "where to listen")
                cmd.Flags().StringP("data", "d", defaultData, "where to keep it")
                flag.BoolVar(&quiet, "q", false, "short for quiet")
                log.String("key", "value", "more")
            }
        """,
        "schema.sql": "CREATE TABLE settings (name TEXT);",
    }
    assert {name: each.details for name, each in listed(tree, "settings", files).items()} == {
        "--port": {"default": "8080", "source": "flag"},
        "--data": {"default": None, "source": "flag"},
    }
    assert "database (settings)" in codeq("list", "settings").err


def test_a_released_program_counts_though_it_lies_among_examples(tree):
    files = {
        ".goreleaser.yaml": "builds:\n  - id: all\n    main: ./examples/base\n    binary: shop\n",
        "examples/base/main.go": "package main\nfunc main() {}",
        "examples/other/main.go": "package main\nfunc main() {}",
        "shop.go": "package shop\nfunc New() {}",
    }
    assert "go run ./examples/base" in listed(tree, "commands", files)
    shown = codeq("map").out
    assert "examples/base/main.go" in shown
    assert "examples/other" not in shown


def test_a_row_of_a_tests_table_is_a_request(tree):
    files = {
        "api.go": """
            package shop
            func bind(r *Router) {
                r.GET("/orders", list)
                r.POST("/orders", create)
            }
            func list(e *Event) {}
            func create(e *Event) {}
        """,
        "api_test.go": """
            package shop
            func TestCreate(t *testing.T) {
                run(t, []Scenario{{Name: "empty", Method: http.MethodPost, URL: "/orders?x=1"}})
            }
        """,
    }
    tree(MODULE | files)
    assert "TestCreate" in codeq("calls", "create", "--callers", "--depth=2").out
    assert "TestCreate" not in codeq("calls", "list", "--callers", "--depth=2").out
