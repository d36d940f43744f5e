"""`history`, and the questions that lead to it."""

import json

import pytest

from codeq import CodeqError, Project
from codeq.index.codebase import Codebase
from codeq.ops.local_searcher import LocalSearcher
from tests.cli.support import cli
from tests.support import commit_all, git, write_files

PAY = "def charge(order):\n    return {}\n\n\ndef refund(order):\n    return {}\n"
VIEWS = """
    from flask import Flask

    app = Flask(__name__)


    @app.post("/orders")
    def order():
        return {}
"""
START, TAX, BACK = "Start the shop", "Charge sales tax", "Give customers their money back"
MOVE, ORDER = "Move billing", "Answer orders"


def change(root, message, files):
    commit_all(write_files(root, files), message)


@pytest.fixture
def shop(tree):
    root = tree({"old.py": PAY.format(1, 1), "web/views.py": VIEWS.format(1), "gone.py": "a = 1\n"})
    commit_all(root, START)
    change(root, f"{TAX}\n\nThe law says so.\n\nSigned-off-by: Z", {"old.py": PAY.format(2, 1)})
    change(root, BACK, {"old.py": PAY.format(2, 2)})
    (root / "old.py").unlink()
    (root / "gone.py").unlink()
    change(root, MOVE, {"pay.py": "import os\n\n\n" + PAY.format(2, 2)})
    change(root, ORDER, {"web/views.py": VIEWS.format(2)})
    return root


def subjects(root, *target, **options):
    return [each.subject for each in Project(root).history(*target, **options).commits]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("pay.py", [MOVE, BACK, TAX, START]),
        ("charge", [TAX, START]),
        ("pay.py:refund", [BACK, START]),
        ("pay.py:9", [BACK, START]),
        ("pay.py:1-5", [MOVE, TAX, START]),
        ("web", [ORDER, START]),
        ("views.py", [ORDER, START]),
        ("POST /orders", [ORDER, START]),
        ("gone.py", [MOVE, START]),
        (None, [ORDER, MOVE, BACK, TAX, START]),
    ],
)
def test_a_target_has_the_commits_that_changed_it(shop, target, expected):
    assert subjects(shop, target) == expected


def test_a_commit_is_described(shop):
    (commit,) = Project(shop).history("charge", limit=1).commits
    facts = git(shop, "log", "-1", "--format=%H %aI", "HEAD~3").split()
    assert [commit.hash, commit.date] == facts
    assert (commit.author, commit.body, commit.paths) == ("Test", "The law says so.", ["pay.py"])
    assert Project(shop).history("pay.py", query="tax").commits == [commit]
    assert Project(shop).history(query="orders").commits == Project(shop).history("web").commits[:1]


def test_uncommitted_edits_do_not_shift_a_symbol(shop):
    edited = "def audit():\n    pass\n\n\nimport os\n\n\n" + PAY.format(2, 3)
    write_files(shop, {"pay.py": edited})
    assert subjects(shop, "charge") == [TAX, START]
    assert subjects(shop, "refund") == [BACK, START]
    new = cli("history", "audit")
    assert new.status == 1
    assert "pay.py:1-2 is not committed" in new.err


def test_words_must_mostly_be_in_a_message(shop):
    assert subjects(shop, query="customer money") == [BACK]
    assert subjects(shop, "web", query="customer money") == []
    absent = cli("history", "--query=kubernetes tax")
    assert absent.status == 1
    assert "no commit's message has 'kubernetes'" in absent.err


def test_narrowing_keeps_the_commits_of_those_files(shop):
    assert subjects(shop, globs="web/**") == subjects(shop, tags="api") == [ORDER, START]


def test_every_format(shop):
    name, day = git(shop, "log", "-1", "--format=%H %as", "HEAD~3").split()
    line = f"{name[:10]} {day} Test: {TAX}"
    heading = "2 commits that changed charge (pay.py:4-5), newest first"
    assert cli("history", "charge").lines[:3] == [heading, line, "    The law says so."]
    assert cli("history", "charge", "--format=grep").lines[0] == f"pay.py:4:{line}"
    rows = cli("history", "charge", "--format=jsonl").lines
    assert [json.loads(row)["subject"] for row in rows] == [TAX, START]
    assert cli("history", "charge", "-c").lines == ["pay.py:2"]
    assert cli("history", "-l").lines == ["web/views.py", "pay.py"]


def test_a_message_is_only_shown(shop):
    change(shop, "Paint \x1b[31m it\n\n\x1b]0;title\x07", {"pay.py": "a = 1\n"})
    for command in (["history"], ["history", "--format=grep"], ["ask", "who changed pay.py"]):
        assert "Paint \\x1b[31m it" in cli(*command).out
        assert "\x1b" not in cli(*command).out


def test_a_root_below_the_top_and_a_submodule(shop, tmp_path):
    assert [c.paths for c in Project(shop / "web").history().commits] == [["views.py"]] * 2
    assert subjects(shop / "web", "order") == [ORDER, START]
    outer = write_files(tmp_path / "outer", {"a.py": ""})
    commit_all(outer)
    git(outer, "submodule", "add", "-q", shop.as_uri(), "lib")
    assert subjects(outer, "charge") == [TAX, START]
    assert Project(outer).history("lib/web").commits[0].paths == ["lib/web/views.py"]


def test_a_shallow_clone_blames_no_one_for_what_it_lacks(shop, tmp_path):
    clone = tmp_path / "clone"
    git(shop, "clone", "-q", "--depth=3", shop.as_uri(), clone)
    for found in (Project(clone).history("charge"), Project(clone).history(query="money")):
        assert found.commits == []
        assert "shallow" in found.warnings[0]


def test_a_partial_clone_says_what_it_cannot_follow(shop, tmp_path):
    clone = tmp_path / "clone"
    git(shop, "config", "uploadpack.allowFilter", "true")
    git(shop, "clone", "-q", "--filter=blob:none", shop.as_uri(), clone)
    found = Project(clone).history("pay.py")
    assert [each.subject for each in found.commits] == [MOVE]
    assert "only exact renames" in found.warnings[0]
    of_symbol = Project(clone).history("charge")
    assert of_symbol.commits == found.commits
    assert "all the commits of pay.py" in of_symbol.warnings[0]


def test_settings_cannot_make_git_run_a_program(shop):
    write_files(shop, {".gitattributes": "*.py diff=trap\n"})
    for key in ("diff.trap.textconv", "diff.trap.command", "diff.external"):
        git(shop, "config", key, f"touch {shop}/ran; cat")
    assert subjects(shop, "charge") == [TAX, START]
    assert subjects(shop, "pay.py")
    assert not (shop / "ran").exists()


@pytest.mark.parametrize("words", [["a.py"], ["--query=tax"], ["f"], []])
def test_no_repository_is_an_error(tree, words):
    tree({"a.py": "def f(): pass\n"})
    run = cli("history", *words)
    assert run.status == 2
    assert "needs git" in run.err


def test_a_model_learns_nothing_of_secret_files(shop):
    change(shop, "Rotate the key", {".env": "KEY=1\n"})
    change(shop, "Rotate both", {".env": "KEY=2\n", "pay.py": "a = 1\n"})
    searcher = LocalSearcher(Codebase(str(shop), str(shop)))
    for arguments in ({}, {"query": "rotate"}):
        text = searcher.call_tool("history", arguments).text
        assert "Rotate both" in text
        assert ".env" not in text
        assert "the key" not in text
    with pytest.raises(CodeqError):
        searcher.call_tool("history", {"target": ".env"})


@pytest.mark.parametrize(
    ("question", "translation", "first"),
    [
        ("Who last changed charge?", "charge", TAX),
        ("why did `refund` change?", "refund", BACK),
        ("who changed pay.py, and why?", "pay.py", MOVE),
        ("when was the refund function last modified", "refund", BACK),
        ("show me the history of web/", "web/", ORDER),
        ("when was sales tax added?", "--query=sales tax", TAX),
        ("what changed recently?", None, ORDER),
    ],
)
def test_questions_about_the_past(shop, question, translation, first):
    report = Project(shop).ask(question)
    assert report.translation == ["history", *filter(None, [translation])]
    assert report.commits[0].subject == first


@pytest.mark.parametrize("question", ["when is a refund added?", "history of sales tax"])
def test_questions_about_behaviour_are_not(shop, question):
    assert Project(shop).ask(question).commits == []


def test_ask_names_the_oldest_commit_and_keeps_to_a_budget(shop):
    assert START in Project(shop).ask("who wrote pay.py", limit=1).context
    for format in ("text", "json"):
        run = cli("ask", "who wrote pay.py", "--budget=600", f"--format={format}")
        assert (run.status, len(run.out) <= 600) == (0, True)


@pytest.mark.parametrize("target", ["pay.py", "charge", "."])
def test_a_rebased_commit_stands_by_the_date_that_is_shown(tree, target):
    root = tree({"pay.py": PAY.format(1, 1)})
    git(root, "init", "-q")
    for year in (2020, 2023, 2021):
        write_files(root, {"pay.py": PAY.format(year, 1)})
        git(root, "add", "-A")
        git(root, "commit", "-m", str(year), f"--date={year}-06-01T12:00:00")
    assert subjects(root, target) == ["2023", "2021", "2020"]
