"""`--remote` prints what a run at the server's root prints."""

import json
import shlex
import socket
import sys

import pytest

from codeq.agent.searcher_workspace import SearcherWorkspace
from codeq.core.errors import CodeqError
from codeq.index.codebase import Codebase
from codeq.mcp_server import commands
from codeq.mcp_server.commands import reply_to
from codeq.ops.local_searcher import LocalSearcher
from codeq.ops.registry import OPERATIONS
from codeq.remote import wire
from codeq.remote.connection import Connection
from codeq.remote.searcher import RemoteSearcher
from tests.cli.support import Terminal, assert_error, cli
from tests.mcp_server.support import SHOP, TOKEN, canned_server
from tests.support import CODEQ

REPORTS = [
    "--content login",
    "--query login --limit 2 --offset 1 --explain",
    "ask who calls find_user",
    "refs login",
    "impact --diff",
    "tests shop/users.py",
]
DOCUMENTS = [
    "read shop/users.py:3",
    "outline .",
    "map",
    "graph",
    "list routes",
    "history shop",
    "tags",
    "status --json",
]
LINES = [
    *(f"{line} {form}" for line in REPORTS for form in ("", "--json", "--budget 400", "-l", "-c")),
    *(f"{line} {form}" for line in REPORTS for form in ("-0", "--format grep", "--format jsonl")),
    *(f"{line} {form}" for line in DOCUMENTS for form in ("", "--json", "--budget 600")),
    *(f"{line} {form}" for line in DOCUMENTS[:4] for form in ("-l", "--format grep")),
    *(f"calls login {form}" for form in ("", "--json", "-l", "--callers", "--to find_user")),
    "refs login --source",
    "ask login --brief",
    "read shop/users.py:1-1,3-3 login",
    "graph --format dot",
    "graph shop --format mermaid",
    "-e login --budget 0 -C 2",
    "-e LOGIN -i -w --token-budget 200 -t python -g '!tests' shop",
    "-e absent",
    "ask where is the kafka consumer",
    f"ask {'login ' * 300} --budget 0",
    "-e 'login(' --json",
    "--deps nowhere.py",
    "--depth 0",
    "--tag apis",
    "--budget 1 -e x",
    "-l --json -e x",
    "outlin",
    "read",
]


@pytest.fixture
def at_root(shop, monkeypatch):
    monkeypatch.setenv("CODEQ_CACHE_DIR", shop.environment["CODEQ_CACHE_DIR"])
    monkeypatch.setenv("CODEQ_TOKEN", TOKEN)
    monkeypatch.chdir(shop.root)
    return shop


def test_every_answering_command_is_compared():
    compared = {line.split()[0] for line in LINES} | {"search"}
    assert compared >= {name for name, operation in OPERATIONS.items() if operation.answers}


@pytest.mark.parametrize("line", LINES, ids=lambda line: line[:70])
def test_output_and_status_are_those_of_a_run_at_the_root(at_root, line, monkeypatch, tmp_path):
    local = cli(*shlex.split(line))
    monkeypatch.chdir(tmp_path)
    assert cli(*shlex.split(line), "--remote", at_root.url) == local


@pytest.mark.parametrize(("command", "stdin"), [("ask", "find_user"), ("tests", "shop/auth.py\n")])
def test_standard_input_is_read_here(at_root, command, stdin):
    local = cli(command, "-", stdin=stdin)
    assert local.status == 0
    assert cli(command, "-", "--remote", at_root.url, stdin=stdin) == local


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_the_same_colours_and_layout(at_root):
    with (
        Terminal([*CODEQ, "tags"], columns=40) as here,
        Terminal([*CODEQ, "tags", "--remote", at_root.url], columns=40) as there,
    ):
        shown = here.read()
        assert "\x1b[36m" in shown
        assert there.read().endswith(shown)


def test_a_tools_lines_come_from_the_server_as_data(at_root):
    connection, arguments = Connection(at_root.url), {"path": "shop/users.py"}
    local = LocalSearcher(Codebase(str(at_root.root), str(at_root.root)))
    here = SearcherWorkspace(local).call("read", arguments)
    there = SearcherWorkspace(RemoteSearcher(at_root.url)).call("read", arguments)
    assert (there, there.shown) == (here, here.shown)
    assert ("shop/users.py", 3) in {each[:2] for each in there.shown}
    unasked = connection.request("tools/call", {"name": "read", "arguments": arguments}, dict)
    assert wire.SHOWN not in unasked.get("_meta", {})


def test_a_wrong_or_missing_token_is_one_line(at_root, monkeypatch):
    monkeypatch.setenv("CODEQ_TOKEN", "wrong")
    assert_error(cli("tags", "--remote", at_root.url), "refused the token")
    assert cli("tags", "--json", "--remote", at_root.url).json["error"]["code"] == "remote"
    monkeypatch.delenv("CODEQ_TOKEN")
    assert_error(cli("tags", "--remote", at_root.url), "set CODEQ_TOKEN")


def test_an_unreachable_server_is_one_line(at_root):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/mcp"
        assert_error(cli("tags", "--remote", url), url, "cannot be reached")


@pytest.mark.parametrize("option", ["--root=.", "--ref=main", "--no-ignore", "--no-index"])
def test_the_client_cannot_choose_the_files(at_root, option):
    assert_error(cli("tags", option, "--remote", at_root.url), "cannot go with --remote")


def test_a_bad_url_is_refused_and_not_repeated(at_root):
    address = at_root.url.removeprefix("http://")
    for url in ("", address, f"ftp://{address}", "http://[", f"http://ann:hunter2@{address}"):
        run = cli("tags", "--remote", url)
        assert_error(run, "--remote")
        assert "hunter2" not in run.err


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_the_token_does_not_follow_a_redirect(at_root, status):
    with canned_server(200) as other, canned_server(status, Location=other.url) as first:
        assert_error(cli("tags", "--remote", first.url), "redirects")
    assert (len(first.heard), other.heard) == (1, [])


@pytest.mark.parametrize(
    "body", [b"<html>", b"[]", b"7", b'{"result": {}}', b'{"result": {"packed": "{}"}}', b"\xff"]
)
def test_some_other_server_is_one_line(at_root, body):
    with canned_server(200, body) as server:
        assert_error(cli("tags", "--remote", server.url), "is not a codeq server")


def test_events_may_be_empty_or_span_lines(at_root):
    result = json.dumps(wire.packed({"text": "an answer\n", "notices": [], "status": 0}))
    body = f'id: 1\r\ndata:\r\n\r\n: ping\n\ndata: {{"result":\ndata: {result}}}\n\n'
    with canned_server(200, body.encode(), **{"Content-Type": "text/event-stream"}) as server:
        assert cli("tags", "--remote", server.url).out == "an answer\n"


@pytest.mark.parametrize(
    "request_",
    [
        {"command": "clean", "options": {"all": True}},
        {"command": "build-index", "options": {}},
        {"command": "memory", "options": {"action": "list"}},
        {"command": "tags", "options": {"root": "/"}},
        {"command": "tags", "options": {"no_ignore": True}},
        {"command": "ask", "options": {"question": "x", "model": "m"}},
        {"command": "tags"},
        [1],
    ],
)
def test_the_server_runs_only_what_answers(tree, request_):
    root = str(tree(SHOP))
    with pytest.raises(CodeqError) as raised:
        reply_to(LocalSearcher(Codebase(root, root)), wire.RUN, json.dumps(request_))
    assert raised.value.code == "usage"


def test_an_answer_past_the_limit_is_an_error_and_never_a_silent_cut(tree, monkeypatch):
    root = str(tree({"many.txt": "line\n" * 5000}))
    monkeypatch.setattr(commands, "MAX_ANSWER_CHARS", 6000)
    monkeypatch.setattr("codeq.ops.local_searcher.MAX_ANSWER_CHARS", 6000)
    request = {"command": "search", "options": {"content": "line", "format": "grep"}}
    with pytest.raises(CodeqError, match="over a server's limit"):
        reply_to(LocalSearcher(Codebase(root, root)), wire.RUN, json.dumps(request))
