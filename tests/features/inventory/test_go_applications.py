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
