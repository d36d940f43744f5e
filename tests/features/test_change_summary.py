"""What `impact` and `tests` say beside their files, past ranges, and submodules."""

import shlex
import subprocess
import sys

import pytest

from tests.features.test_changes import DIGEST_USERS, edit
from tests.features.test_impact import APP
from tests.support import codeq, commit_all, git, write_files
from tests.symbols.support import results


def summary(*arguments):
    return codeq(*arguments, "--json", "--budget=0").json.get("change")


def changed(*arguments):
    return [tuple(each.values()) for each in summary("impact", *arguments)["symbols"]]


def test_changed_symbols_come_first(tree):
    root = tree(APP)
    commit_all(root)
    edit(root / "app/hashing.py", "return text", "return text * 2")
    edit(root / "app/hashing.py", "def salt():", "class Salt:\n  def size(self):")
    write_files(root, {"notes.txt": "new\n"})
    assert changed("--diff") == [
        ("app/hashing.py", "salt", None, "removed"),
        ("app/hashing.py", "digest", 1, "modified"),
        ("app/hashing.py", "Salt", 4, "added"),
        ("notes.txt", None, None, "added"),
    ]
    text = codeq("impact", "--diff").out
    assert text.index("- digest  app/hashing.py:1 (modified)") < text.index("app/hub.py")
    assert codeq("impact", "--diff", "-l").lines[0] in ("app/hub.py", "app/seeds.py")


def test_a_past_range_is_followed_through_todays_code(tree):
    root = tree(APP)
    commit_all(root)
    edit(root / "app/hashing.py", "return text", "return text * 2\n\ndef brief(): ...")
    write_files(root, {"app/short_lived.py": "x = 1\n"})
    commit_all(root)
    edit(root / "app/hashing.py", "\n\ndef brief(): ...", "")
    edit(root / "app/hashing.py", "return 4", "return 5")
    (root / "app/short_lived.py").unlink()
    commit_all(root)
    edit(root / "app/home.py", "return greet()", "return 1")
    run = codeq("impact", "--since=HEAD~2..HEAD~1", "--json")
    assert run.paths == DIGEST_USERS
    assert [each["symbol"] for each in run.json["change"]["symbols"]] == ["brief", "digest", None]
    assert "as it is now" in run.json["warnings"][0]
    assert set(results("impact", "--since=HEAD~1...")) == {"app/seeds.py", "tests/test_hashing.py"}
    for bad in ("HEAD..nowhere", "nowhere..HEAD", "HEAD..--output=x"):
        assert codeq("tests", f"--since={bad}", "--json").json["error"]["code"] == "bad_revision"
    assert codeq("tests", "--since=HEAD~1..HEAD", "--diff").status == 2


def test_a_file_of_a_past_range_is_found_under_its_new_name(tree):
    root = tree(APP)
    commit_all(root)
    edit(root / "app/login.py", "check('')", "check('x')")
    commit_all(root)
    git(root, "mv", "app/login.py", "app/entry.py")
    edit(root / "tests/test_access.py", "app.login", "app.entry")
    commit_all(root)
    assert list(results("tests", "--since=HEAD~2..HEAD~1")) == ["tests/test_access.py"]


def test_a_moved_submodule_counts_even_without_its_old_pin(tree, tmp_path):
    commit_all(write_files(tmp_path / "library", APP))
    root = tree({"README.md": ""})
    commit_all(root)
    git(root, "submodule", "-q", "add", tmp_path / "library", "part")
    git(root, "update-index", "--cacheinfo", f"160000,{'1' * 40},part")
    git(root, "commit", "-qm", "a pin that was never fetched")
    commit_all(root)
    edit(root / "part/app/home.py", "return greet()", "return 1")
    commit_all(root / "part")
    commit_all(root)
    assert list(results("tests", "--since=HEAD~1..HEAD")) == ["part/tests/test_home.py"]
    for since in ("HEAD~2", "HEAD~2..HEAD~1", "HEAD~3"):
        run = codeq("tests", f"--since={since}", "--json")
        assert len(run.paths) == 3
        assert "submodule part" in run.json["warnings"][0]


def test_routes_and_jobs_that_a_change_reaches(tree):
    routes = "".join(f"@app.get('/n{n}')\ndef n{n}():\n    return save()\n" for n in range(40))
    tree(
        {
            "store.py": "def save(): ...\n",
            "web.py": "from flask import Flask\nfrom store import save\napp = Flask(__name__)\n"
            f"@app.get('/ping')\ndef ping(): ...\n{routes}",
            "jobs.py": "from celery import shared_task\nfrom store import save\n"
            "@shared_task\ndef tidy():\n    save()\n@shared_task\ndef idle(): ...\n",
        }
    )
    reached = [(each["kind"], each["name"]) for each in summary("impact", "save")["reaches"]]
    assert reached == [("job", "tidy"), *(("route", f"GET /n{n}") for n in range(40))]
    text = codeq("impact", "save", "--budget=1200").out
    assert len(text) <= 1200
    assert all(each in text for each in ("- GET /n0  web.py:7", " more\n", "- web.py", "- jobs.py"))


def test_the_command_runs_the_selected_tests(tree):
    odd = "tests/test_a b;c.py"
    root = tree(APP | {"pytest.ini": "[pytest]\n", odd: APP["tests/test_home.py"]})
    (command,) = summary("tests", "greet")["commands"]
    assert shlex.split(command)[0] == "pytest"
    arguments = [sys.executable, "-m", *shlex.split(command)]
    assert b"2 passed" in subprocess.run(arguments, cwd=root, capture_output=True).stdout
    assert f"Run:\n  {command}\n" in codeq("tests", "greet").out


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"go.mod": "module x\n", "a/a_test.go": "package a\n"}, "go test ./a"),
        (
            {"manage.py": "import django", "shop/test_cart.py": ""},
            "python manage.py test shop.test_cart",
        ),
        ({"pom.xml": "<project/>", "src/test/CartTest.java": ""}, "mvn test -Dtest=CartTest"),
        (
            {"settings.gradle": "", "core/src/test/CartTest.java": ""},
            "gradle :core:test --tests=CartTest",
        ),
        (
            {"web/package.json": '{"scripts": {"test": "vitest run"}}', "web/a.test.ts": ""},
            "(cd web && npm run test -- a.test.ts)",
        ),
        ({"package.json": '{"scripts": {"test": "jest && tsc"}}', "a.test.ts": ""}, None),
    ],
)
def test_commands_of_other_runners(tree, files, command):
    tree(files)
    found = summary("tests", list(files)[-1])
    assert (found and found["commands"][0]) == command
