"""Commands that print a document also feed other programs."""

import json

import pytest

from tests.cli.support import cli
from tests.support import write_files


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        (
            "outline src/auth.py",
            ["src/auth.py:3:def login(request, database):", "src/auth.py:7:def logout():"],
        ),
        ("outline src/api", ["src/api/routes.py:4:def sign_in_route(request):"]),
        ("read logout", ["src/auth.py:7:def logout():", "src/auth.py:8:    pass"]),
        ("read db.py:1-1", ["src/db.py:1:def connect():"]),
        (
            "graph src/api",
            [
                "src/api/routes.py:1:from src.auth import login",
                "src/api/routes.py:2:from src.db import connect",
            ],
        ),
    ],
)
def test_each_pipeline_format(shop, command, lines):
    command, path = command.split(), lines[0].partition(":")[0]
    assert cli(*command, "--format=grep").lines == lines
    assert (cli(*command, "-l").out, cli(*command, "-0").out) == (f"{path}\n", f"{path}\0")
    assert cli(*command, "-c").out == f"{path}:{len(lines)}\n"
    assert len(cli(*command, "--format=jsonl").json["matches"]) == len(lines)


def test_map_lists_the_files_of_the_question_that_it_translates(shop):
    asked = cli("ask", "what is this project?", "--json")
    assert asked.json["translation"] == ["map"]
    assert cli("map", "-l").lines == asked.paths


def test_nothing_to_list(tree):
    tree({"empty.py": "", "notes.txt": "words"})
    for command in (["outline", "notes.txt"], ["read", "empty.py"], ["graph"]):
        run = cli(*command, "-l")
        assert (run.status, run.out) == (1, ""), command


def test_a_budget_holds_and_a_warning_is_given_once(shop):
    write_files(shop, {".codeq.toml": "colour = 1", "long.py": "x = 1\n" * 500})
    run = cli("read", "long.py", "--format=grep", "--budget=400")
    assert 300 < len(run.out) <= 400
    assert (run.err.count("unknown key"), run.err.count("truncated")) == (1, 1)


def test_tags_a_line_each(shop):
    lines = cli("tags", "--format=jsonl").lines
    assert [json.loads(line) for line in lines] == cli("tags", "--json").json["tags"]
