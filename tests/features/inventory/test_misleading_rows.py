"""What `list` and `map` leave out, and what they must not."""

import pytest

from tests.support import codeq

TASK = "from celery import shared_task\n@shared_task\ndef {}(): pass\n"


def names(kind):
    return [each["name"] for each in codeq("list", kind, "--json").json["items"]]


@pytest.mark.parametrize(
    ("settings", "is_offered"),
    [("pytest.ini", False), ("site/tox.ini", False), ("other/pytest.ini", True)],
)
def test_pytest_replaces_djangos_runner(tree, settings, is_offered):
    tree({"site/manage.py": "import django\n", settings: "[pytest]\n"})
    found = names("commands")
    assert {"pytest", "python manage.py runserver"} <= set(found)
    assert ("python manage.py test" in found) == is_offered


def test_the_examples_of_a_checkers_rules_are_no_jobs(tree):
    tree({"app/tasks.py": TASK.format("mail"), ".semgrep/rules/tasks.py": TASK.format("bad")})
    assert names("jobs") == ["mail"]


def test_map_warns_of_routes_that_are_not_read(tree):
    tree({"app.rb": "class App; end\n"})
    assert codeq("map", "--json").json["warnings"] == []
    tree({"app.rb": "require 'sinatra'\nclass App < Sinatra::Base\n  get('/a') { 1 }\nend\n"})
    [warning] = codeq("map", "--json").json["warnings"]
    assert "the routes of Sinatra" in warning


def test_a_decorator_that_takes_a_time_makes_a_job(tree):
    text = """
        @repeat(every(5).minutes)
        def tidy(): ...
        @clock.add(schedule.every().monday, name="weekly-report")
        @timed
        def report(): ...
        @retry(3)
        def other(): every(2)
    """
    tree({"jobs.py": text})
    assert codeq("list", "jobs", "--format=grep").lines == [
        "jobs.py:2:tidy  [every(5).minutes]",
        "jobs.py:5:weekly-report  [schedule.every().monday]  -> report",
    ]


def test_a_default_may_follow_other_keywords(tree):
    text = """
        from decouple import config
        A = config("POOL", cast=int, default=20)
        B = config("HOST", cast=str)
    """
    tree({"conf.py": text})
    items = codeq("list", "settings", "--json").json["items"]
    assert [each["details"]["default"] for each in items] == ["20", None]


def test_an_application_that_is_packaged_is_no_library(tree):
    files = {
        "pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:main"\n',
        "shop/__init__.py": "",
        "shop/cli.py": "from shop import views\ndef main(): ...\n",
        "shop/views.py": "@app.get('/')\ndef home(): ...\ndef forgotten(): ...\n",
    }
    tree(files)
    assert names("unused") == []
    tree({"Dockerfile": "FROM python\n"})
    assert names("unused") == ["forgotten"]


def test_a_front_end_inside_its_server_calls_one_service(tree):
    parts = ("notes", "tags", "users", "teams")
    tree({f"shop/{e}/views.py": f"@app.get('/api/{e}')\ndef index(): ...\n" for e in parts})
    requests = "".join(f"fetch('/api/{each}')\n" for each in parts)
    tree({"shop/web/package.json": "{}", "shop/web/api.js": requests})
    services = codeq("map", "--json").json["services"]
    assert [(e["caller"], e["callee"], e["places"]) for e in services] == [("shop/web", "shop", 4)]
