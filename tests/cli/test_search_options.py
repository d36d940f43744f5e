"""Each search option, alone and with the others."""

import os
import random
import shlex

import pytest

from tests.cli.support import assert_error, cli
from tests.support import commit_all, write_files

ROUTES, AUTH, DB = "src/api/routes.py", "src/auth.py", "src/db.py"
TEST, APP, README = "tests/test_auth.py", "web/app.ts", "README.md"
FOUND = {
    "--content TODO": [README, AUTH, DB, TEST, APP],
    "-e TODO -w": [README, AUTH, TEST, APP],
    "-e todo": [ROUTES],
    "-ie todo": [README, ROUTES, AUTH, DB, TEST, APP],
    "-Swe todo": [README, ROUTES, AUTH, TEST, APP],
    "-S -e Todo": [],
    "-F -e 'check('": [AUTH],
    "-e 'TODO$' --no-ignore": ["build/out.py", TEST, APP],
    "--tag=API": [ROUTES],
    "--tag db": [DB],
    "--tag auth --tag test": [TEST],
    "-g '*.py' -g '!tests/'": [ROUTES, AUTH, DB],
    "-g '*.{ts,md}'": [README, APP],
    "-t ts --lang=markdown": [README, APP],
    "--in src/api --in web": [ROUTES, APP],
    "src/db.py web/": [DB, APP],
    "-e TODO tests": [TEST],
    "tests -e TODO": [TEST],
    "-t python tests": [TEST],
    "--query '*.ts'": [APP],
    "--query logout": [AUTH],
    "--query kafka": [],
    "--export login": [AUTH, ROUTES, TEST],
    "--export login --relation defines": [AUTH],
    "--export login --relation=uses -g 'src/'": [ROUTES],
    "--deps auth.py --relation imports": [DB],
    "--deps src/auth.py --relation imported-by": [ROUTES, TEST],
    "--deps db.py --depth 2 --tag test": [TEST],
    "-e TODO --limit 2 --offset 1": [AUTH, DB],
}


@pytest.mark.parametrize("index", [[], ["--no-index"]], ids=["index", "direct"])
def test_each_option_finds_its_files(shop, index, home):
    runs = {line: cli(*shlex.split(line), *index, "-l") for line in FOUND}
    assert {line: run.lines for line, run in runs.items()} == FOUND
    assert all(run.status == (0 if run.lines else 1) for run in runs.values())
    assert (home / "cache").exists() == (not index)


def test_filters_intersect_and_the_translation_finds_the_same(shop):
    kinds = [
        ["-e TODO", "-ie todo", "-Fwe login"],
        ["--tag auth", "--tag api"],
        ["-g '*.py'", "-g '!api'"],
        ["-t python", "-t ts -t python"],
        ["--in src", "src tests"],
        ["--export login", "--export connect"],
        ["--deps db.py", "--deps db.py --depth 2"],
        ["--query login", "--query 'connect request'"],
    ]
    alone = {line: set(cli(*shlex.split(line), "-l").lines) for kind in kinds for line in kind}
    chance, found = random.Random(1), 0
    for _ in range(60):
        lines = [chance.choice(kind) for kind in chance.sample(kinds, chance.randint(2, 4))]
        run = cli(*shlex.split(" ".join(lines)), "--json")
        assert set(run.paths) == set.intersection(*map(alone.get, lines)), lines
        assert cli(*run.json["translation"], "-l").lines == run.paths
        found += bool(run.paths)
    assert found > 30


@pytest.mark.parametrize(
    ("options", "numbers"),
    [("-A1", "4: 5-"), ("-B 1", "3- 4:"), ("-C1", "3- 4: 5-"), ("-C 1 -A0", "3- 4:")],
)
def test_context_lines(shop, options, numbers):
    run = cli("-e", "check", *options.split(), "--format=grep")
    assert " ".join(line[len(AUTH) + 1 :][:2] for line in run.lines) == numbers


def test_a_command_is_still_a_command_beside_a_folder_of_its_name(shop):
    write_files(shop, {"ask/a.txt": "", "tags/a.txt": ""})
    assert cli("-t", "python", "tests", "src/db.py", "-l").lines == [TEST]
    assert cli("--json", "tags").json["tags"]
    assert cli("--tag=test", "ask", "login", "-l").lines == [TEST]
    assert_error(cli("tests"), "--diff")


def test_paths_open_from_a_subfolder(shop, monkeypatch):
    write_files(shop, {"src/api/-x.py": "# TODO", "中文/a b.py": "# TODO"})
    commit_all(shop)
    monkeypatch.chdir(shop / "src/api")
    run = cli("-e", "TODO", "-l")
    assert {"./-x.py", "../auth.py", "../../中文/a b.py"} < set(run.lines)
    assert "whole root" in run.err
    assert AUTH in cli("-e", "TODO", "--json").paths
    here = cli("-ie", "todo", ".", "-l")
    assert (here.lines, here.err) == (["./-x.py", "routes.py"], "")
    monkeypatch.chdir(write_files(shop.parent / "elsewhere", {}))
    assert cli("--project", "../project", "-g", "db.py", "-l").lines == [str(shop / DB)]


def test_odd_names_are_exact_with_null_and_inert_in_text(tree):
    names = ["a\nb.txt", "c\x1b[2J.txt", os.fsdecode(b"d\xff.txt")]
    tree(dict.fromkeys(names, "\x1b]0;title\x07 needle\n"))
    assert cli("-e", "needle", "-0").out == "".join(f"{name}\0" for name in names)
    assert cli("-e", "needle", "--json").paths == names
    listed = cli("-e", "needle", "-l").lines
    assert len(listed) == 3 and os.path.exists(listed[2])
    assert not {"\x1b", "\x07"} & set(cli("-e", "needle").out)


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("-e 'foo('", "bad_regex", ["-F"]),
        ("--tag=apis", "unknown_tag", ["apis", "api, ui"]),
        ("-t klingon", "unknown_language", ["klingon", "python"]),
        ("--in nowhere", "bad_path", ["nowhere"]),
        ("--in ..", "bad_path", [".."]),
        ("stauts", "bad_path", ["codeq status"]),
        ("--deps nothing.py", "bad_path", ["nothing.py"]),
        ("--root nowhere -e x", "bad_root", ["nowhere"]),
        ("--root README.md -e x", "bad_root", ["not a folder"]),
        ("-e x --budget 399", "usage", ["400"]),
        ("-e x --budget lots", "usage", ["--budget", "lots"]),
        ("-e x --token-budget 5", "usage", ["100"]),
        ("-e x --limit -1", "usage", ["--limit"]),
        ("-e x -A -1", "usage", ["--after-context"]),
        ("-e x -c -l", "usage", ["choose one"]),
        ("-e x --format xml", "usage", ["xml", "jsonl"]),
        ("--contnet x", "usage", ["--content"]),
        ("--depth 2", "usage", ["--deps"]),
        ("--export a --relation imports", "usage", ["--deps"]),
        ("--query ' '", "usage", ["empty"]),
        ("--query", "usage", ["--query"]),
        ("ask", "usage", ["QUESTION"]),
        ("ask ''", "usage", ["empty"]),
        ("ask -", "usage", ["empty"]),
        ("ask why --limit", "usage", ["--limit"]),
        ("status extra", "usage", ["extra"]),
    ],
)
def test_bad_input_is_one_line_and_a_json_error(shop, line, code, words):
    assert_error(cli(*shlex.split(line)), *words)
    run = cli("--json", *shlex.split(line))
    assert run.status == 2
    message = run.err.removeprefix("codeq: error: ").rstrip("\n")
    assert run.json == {"schema": 1, "error": {"code": code, "message": message}}


@pytest.mark.parametrize("question", ["-rf", "foo::bar", "a AND b", '"unclosed', "C++", "--a b"])
def test_a_question_is_only_ever_text(shop, question):
    assert cli("ask", question, "--json").json["query"] == question
    assert cli("ask", "-", "--json", stdin=f"\ufeff{question}").json["query"] == question
