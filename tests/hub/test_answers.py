"""A hub's answers: the same as local ones, and only of what a token may read."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.hub.support import TOKEN, Hub, Proxy, codeq_after, head, repository
from tests.support import codeq

pytestmark = pytest.mark.engine

SHOP = {
    "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["ledger"]\n',
    "shop/__init__.py": "",
    "shop/refunds.py": '''
        import os

        from ledger import post_entry

        WINDOW = os.environ.get("REFUND_DAYS", "30")


        class Refund:
            def is_allowed(self):
                """Whether an order may still be refunded."""
                return self.age < int(WINDOW)

            def pay(self):
                return post_entry(-self.amount)
    ''',
    "shop/views.py": """
        from flask import Flask

        from shop.refunds import Refund

        app = Flask(__name__)


        @app.post("/orders/<id>/refund")
        def refund_order(id):
            if not Refund().is_allowed():
                raise ValueError(f"order {id} is too old to refund")
    """,
    "tests/test_refunds.py": "from shop.refunds import Refund\n\ndef test_it():\n    Refund()\n",
    "words.txt": 'Größe STRAẞE\nпривет ΟΔΟΣ\nİstanbul 日本語です 🙂🙂🙂\na = b\n"x" OR *:* {{y}}\n',
    "windows.txt": "\ufeffsaved on Windows\r\nsecond line\r\n".encode("utf-16-le"),
    "logo.png": b"\x89PNG\0\0 refund",
    "odd, name\udcff.txt": "an odd name\n",
}
LEDGER = {
    "pyproject.toml": '[project]\nname = "ledger"\n',
    "ledger/__init__.py": 'def post_entry(amount):\n    """Books money."""\n    return amount\n',
}
PAYROLL = {
    "salaries.py": "def refund_expenses():\n    return 'confidential refund'\n",
    ".env": "KEY=1\n",
}
# More than are ranked at once, so that the engine has to choose.
FILLERS = {f"filler{n}": {"main.py": f"def order_{n}():\n    return {n}\n"} for n in range(10)}
ACCESS = '[[tokens]]\ntoken = "guest"\nrepos = ["shop", "led*", "filler*"]\n'


@pytest.fixture(scope="module")
def served(cluster, tmp_path_factory):
    folder = tmp_path_factory.mktemp("organisation").resolve()
    hub = Hub(cluster.urls[0], tmp_path_factory.mktemp("home"))
    every = {"shop": SHOP, "ledger": LEDGER, "payroll": PAYROLL, **FILLERS}
    hub.sync(*(repository(folder / name, files) for name, files in every.items()))
    hub.folder = folder
    (folder / "access.toml").write_text(ACCESS)
    access = ("--access", folder / "access.toml")
    with Proxy(hub.engine) as hub.proxy, hub.serving(*access, engine=hub.proxy.url):
        yield hub


@pytest.mark.parametrize(
    "arguments",
    [
        ["ask", "when may an order be refunded?", "--explain"],
        ["ask", "order 12 is too old to refund"],
        ["ask", "POST /orders/7/refund"],
        ["--query", "books money", "--source"],
        ["--content", r"def \w+", "-C", "1", "--lang", "python", "--glob", "!tests/**"],
        ["--content", "refund", "--files-without-match", "--in", "shop/shop"],
        ["--content", "amount", "-v", "--in", "ledger"],
        ["--tag", "api"],
        ["--deps", "shop/shop/refunds.py"],
        ["refs", "post_entry"],
        ["refs", "post_entri"],
        ["read", "Refund.is_allowed", "shop/shop/views.py:9"],
        ["outline", "shop/shop"],
        ["list", "routes"],
        ["list", "settings"],
    ],
    ids=" ".join,
)
def test_answers_are_those_of_the_same_folders(served, arguments):
    def plain(value):
        if isinstance(value, list):
            return list(map(plain, value))
        if isinstance(value, dict):
            differ = ("root", "commit", "translation", "index")
            return {key: plain(each) for key, each in value.items() if key not in differ}
        return value

    arguments = [*arguments, "--repo", "shop", "--repo", "ledger", "--json"]
    local = codeq(*arguments, cwd=served.folder, env=served.environment)
    remote = served.ask(*arguments)
    assert local.status == ("post_entri" in arguments), local.err
    assert (remote.status, plain(remote.json)) == (local.status, plain(local.json))


@pytest.mark.parametrize(
    ("pattern", "options", "line"),
    [
        ("GRÖßE", ["-i"], 1),
        ("straße", ["-i"], 1),
        ("ПРИВЕТ οδος", ["-i"], 2),
        ("(?i)οδοσ", [], 2),
        ("istanbul", ["-i"], 3),
        ("本語で", [], 3),
        ("🙂🙂🙂", [], 3),
        (r"^a = b$", [], 4),
        ('"x" OR *:* {{y}}', ["-F"], 5),
        ("ПРИВЕТ", [], None),
        ('"}},{"match_all":{}}', ["-F"], None),
        ("|".join(f"absent_word_number_{n}" for n in range(60)), [], None),
    ],
)
def test_text_in_any_script_or_syntax_is_only_text(served, pattern, options, line):
    found = [each.split(":")[:2] for each in served.lines(pattern, *options)]
    assert found == ([["shop/words.txt", str(line)]] if line else [])


def test_files_as_people_save_them(served):
    assert served.lines("line$") == ["shop/windows.txt:2:second line"]
    assert served.ask("--content", "an odd name", "-l").lines == ["shop/odd, name\udcff.txt"]


def test_without_a_name_the_engine_chooses_repositories(served):
    answer = served.ask("ask", "when may an order be refunded?", "--json").json
    assert (answer["results"][0]["repo"], answer["results"][0]["path"]) == (
        "shop",
        "shop/refunds.py",
    )
    assert "of 13 repositories, only those that match" in answer["warnings"][0]
    uses = served.ask("refs", "post_entry", "-l").lines
    assert uses == ["ledger/ledger/__init__.py", "shop/shop/refunds.py"]
    assert "Books money" in served.ask("read", "post_entry").out
    assert "write a path as REPO/path" in served.ask("read", "views.py").err
    assert served.ask("refs", "post_entry", "--in", "shop", "-l").lines == uses[1:]
    assert served.ask("refs", "post_entry", "--in", "filler1").status == 1
    assert served.ask("refs", "POST /orders/123/refund", "-l").lines == ["shop/shop/views.py"]
    assert "def refund_order" in served.ask("read", "POST /orders/123/refund").out
    assert served.ask("ask", "zebra quokka").status == 1


@pytest.mark.parametrize(
    "arguments",
    [
        ["ask", "who uses ledger?"],
        ["ask", "who imports ledger"],
        ["ask", "who calls post_entry?"],
        ["--deps", "ledger/ledger/__init__.py"],
    ],
    ids=" ".join,
)
def test_users_are_sought_in_every_repository(served, arguments):
    one = codeq_after("from codeq.core import limits; limits.RANKED_REPOSITORIES = 1")
    other = Hub(served.engine, served.folder)
    other.index = served.index
    with other.serving(command=one):
        run = other.ask(*arguments, "-l")
    assert run.lines == ["shop/shop/refunds.py"]
    assert "warning" not in run.err


def test_status_lists_what_the_token_may_read(served):
    listed = served.ask("status", "--json", token="guest").json["repositories"]
    assert {each["name"] for each in listed} == {"shop", "ledger", *FILLERS}
    assert {each["source"] for each in listed} == {""}  # they are folders of the sync's machine
    (line,) = served.ask("status", "--repo", "pay*").lines
    assert line.startswith(f"payroll  {head(served.folder / 'payroll')[:12]}  1 file, synced")


def test_each_answer_gives_its_commit(served):
    commit = head(served.folder / "ledger")
    for arguments in (["--content", "Books"], ["outline", "ledger"], ["ask", "books money"]):
        assert f"ledger at {commit[:12]}" in served.ask(*arguments).err
    assert served.ask("--content", "Books", "--json").json["results"][0]["commit"] == commit


@pytest.mark.parametrize(
    "arguments",
    [["impact", "Refund"], ["map"], ["list", "unused"], ["ask", "which tests cover Refund?"]],
    ids=" ".join,
)
def test_what_needs_a_whole_graph_says_how_to_ask_by_url(served, arguments):
    run = served.ask(*arguments, "--repo", "shop")
    assert run.status == 2
    assert "ask that repository by its URL: codeq" in run.err


def test_no_path_leads_to_the_servers_own_files(served):
    for path in (
        served.folder / "access.toml",
        "shop/../../../../etc/hostname",
        "../pyproject.toml",
    ):
        run = served.ask("read", path, "--repo", "shop")
        assert (run.status, run.out) == (2, "")


def test_a_pattern_with_no_literal_is_capped(served):
    assert len(served.lines(r"^\w \W \w$")) == 1
    small = codeq_after("from codeq.core import limits; limits.MAX_HUB_SCAN_BYTES_NO_LITERAL = 400")
    other = Hub(served.engine, served.folder)
    other.index = served.index
    with other.serving(command=small):
        for narrowing in ([], ["--lang", "python"]):
            run = other.ask("--content", r"\d\d", *narrowing)
            assert (run.status, run.out) == (2, "")
            assert "no literal" in run.err
            assert "narrow it with --repo, --in, --glob or --lang" in run.err
        assert len(other.lines(r"\d\d", "--in", "shop/shop/refunds.py")) == 1


def test_a_token_learns_nothing_of_other_repositories(served):
    """Its answers are those of a hub that never had them, and each query says which it may read."""
    questions = [
        ["--content", "refund", "--json"],
        ["--content", "confidential"],
        ["ask", "refund expenses", "--json", "--explain"],
        ["ask", "confidental"],
        ["refs", "refund_expense"],
        ["read", "payroll/salaries.py"],
        ["--glob", "*.py", "-c"],
        ["list", "settings", "--repo", "payroll"],
        ["list", "settings", "--repo", "payrol"],
        ["list", "settings", "--repo", "p*"],
    ]
    assert served.lines("confidential") != []
    sent = []
    served.proxy.before = lambda asked, body: sent.append(body) if "files" in asked.path else None
    answers = [served.ask(*each, token="guest") for each in questions]
    served.proxy.before = lambda asked, body: None
    queries = [line for body in sent for line in body.splitlines() if b'"query"' in line]
    assert queries
    assert all(
        b'"repo":' in each and b'payroll"' not in each.split(b'"repo":')[1] for each in queries
    )
    without = Hub(served.engine, served.folder)
    without.sync(*(served.folder / name for name in ("shop", "ledger", *FILLERS)))
    with without.serving():
        assert answers == [without.ask(*each) for each in questions]
    assert "refused the token" in served.ask("--content", "refund", token="stranger").err


def test_any_server_answers_any_request_of_an_mcp_client(served):
    async def session(token):
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}) as http,
            Client(streamable_http_client(served.url, http_client=http)) as client,
        ):
            tools = (await client.list_tools()).tools
            calls = [{"pattern": "refund"}, {"pattern": "return", "repos": ["led*"], "budget": 400}]
            texts = [(await client.call_tool("grep", each)).content[0].text for each in calls]
            return {each.name for each in tools}, *texts

    names, everywhere, narrowed = asyncio.run(session(TOKEN))
    assert names == {"ask", "search", "glob", "grep", "read", "outline", "refs", "list", "status"}
    assert "payroll/salaries.py\n1:def refund" in everywhere
    assert narrowed.startswith("ledger/ledger/__init__.py\n3:    return amount\n")
    assert "[from ledger at " in narrowed
    assert "payroll" not in asyncio.run(session("guest"))[1]
    # A client of an earlier revision, whose handshake went to another server.
    call = {"name": "glob", "arguments": {"pattern": "salaries.py"}}
    reply = httpx2.post(
        served.url,
        json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call},
        headers={
            "Authorization": f"Bearer {TOKEN}",
            "Accept": "application/json, text/event-stream",
            "MCP-Protocol-Version": "2025-06-18",
        },
    )
    result = json.loads(reply.text.partition("data:")[2])["result"]
    assert result["content"][0]["text"].startswith("payroll/salaries.py")


def test_clients_at_once_get_their_own_answers(served):
    with ThreadPoolExecutor(10) as pool:
        found = list(pool.map(lambda n: served.lines(f"order_{n}"), range(10)))
    assert found == [[f"filler{n}/main.py:1:def order_{n}():"] for n in range(10)]


def test_the_symbols_that_one_answer_holds_are_capped_unless_it_has_one_repository(served):
    small = codeq_after("from codeq.core import limits; limits.MAX_HUB_PARSED_BYTES = 100")
    other = Hub(served.engine, served.folder)
    other.index = served.index
    with other.serving(command=small):
        run = other.ask("refs", "post_entry")
        assert (run.status, run.out) == (2, "")
        assert "too many files at once; narrow it with --repo" in run.err
        assert other.ask("refs", "Refund", "--repo", "shop").status == 0
