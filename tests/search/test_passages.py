"""Answers with code: which passages are printed, how much of each, and what calls them."""

from dataclasses import asdict

import pytest

from codeq import Project
from codeq.agent import prompts
from codeq.agent.searcher_workspace import SearcherWorkspace
from codeq.core.hits import RankedPassage
from codeq.core.passages import Span
from codeq.core.results import Passage
from codeq.index.codebase import Codebase
from codeq.ops.local_searcher import LocalSearcher
from codeq.search import allocation
from tests.cli.support import assert_error, cli

REFUNDS = """\
class Refund:
    def __init__(self, order):
        self.order = order

    def is_allowed(self):
        if self.order.shipped_at is None:
            return False
        return self.order.days_since_shipping() < 30
"""
FILES = {
    "shop/refunds.py": REFUNDS,
    "shop/views.py": """
        from flask import Flask

        from shop.refunds import Refund

        app = Flask(__name__)


        @app.post("/orders/<id>/refund")
        def give_money_back(id):
            if not Refund(id).is_allowed():
                raise ValueError("this order is too old to be returned")
            return "done"
    """,
    "shop/guess.py": "def check(thing):\n    return thing.is_allowed()\n",
    "tests/test_refunds.py": """
        from shop.refunds import Refund

        def test_it():
            assert Refund(1).is_allowed()
    """,
}
QUESTION = "when is a refund allowed after shipping?"


@pytest.fixture
def shop(tree):
    return tree(FILES)


def long_function(name, lines, middle="    pass"):
    half = [f"    value_{n} = compute_something_else({n}, 'and more')" for n in range(lines // 2)]
    return "\n".join([f"def {name}(order):", *half, middle, *half, ""])


def symbols(*arguments):
    return [each["symbol"] for each in cli(*arguments, "--json").json["passages"]]


def test_ask_prints_the_function_with_its_caller_then_the_other_files(shop):
    out = cli("ask", QUESTION).out
    assert (
        "Matches in shop/refunds.py:\n"
        "  Refund.is_allowed, lines 5-8; called by give_money_back (shop/views.py:10)\n"
        "  5:     def is_allowed(self):\n"
        "  6:         if self.order.shipped_at is None:\n"
        "  7:             return False\n"
        "  8:         return self.order.days_since_shipping() < 30\n"
    ) in out.partition("Files:")[0]
    for path in cli("ask", QUESTION, "-l").lines:
        assert (f"Matches in {path}:" in out) != (f"\n- {path}" in out)


def test_a_handler_is_called_by_its_route(shop):
    out = cli("ask", "where is give_money_back defined?").out
    assert "give_money_back, lines 8-12; called by POST /orders/<id>/refund\n" in out


def test_a_route_that_only_a_test_declares_is_no_caller(tree):
    urls = """
        from django.urls import path

        from shop.views import give_money_back

        urlpatterns = [path("refund/", give_money_back)]
    """
    tree({"shop/views.py": "def give_money_back(request):\n    return 1\n", "tests/urls.py": urls})
    assert "ANY /refund/" in cli("list", "routes", "--in", "tests").out
    assert "give_money_back, lines 1-2\n" in cli("ask", "where is give_money_back defined?").out


def test_only_the_tool_names_what_a_passage_calls(shop):
    question = "where is give_money_back defined?"
    text = (
        LocalSearcher(Codebase(str(shop), str(shop))).call_tool("ask", {"question": question}).text
    )
    called = "Refund (shop/refunds.py:1), Refund.is_allowed (shop/refunds.py:5)"
    assert f"called by POST /orders/<id>/refund; calls {called}\n" in text
    assert "; calls" not in cli("ask", question).out


def test_callees_are_certain_own_and_named_once(tree):
    body = "def pay(x):\n    x.audit()\n    seal()\n    tax()\n    tax()\n    return pay(len(x))\n"
    root = tree(
        {
            "pay.py": f"from vendor.lib import seal\n\n{body}\n\ndef tax():\n    pass\n",
            "books.py": "class Books:\n    def audit(self):\n        pass\n",
            "vendor/lib.py": "def seal():\n    pass\n",
        }
    )
    searcher = LocalSearcher(Codebase(str(root), str(root)))
    text = searcher.call_tool("ask", {"question": "where is pay defined?"}).text
    assert "  pay, lines 3-8; calls tax\n" in text


def test_json_gains_passages_and_keeps_the_rest(shop):
    full, brief = (cli("ask", QUESTION, "--json", *more).json for more in ([], ["--brief"]))
    assert full | {"passages": []} == brief
    library = [asdict(each) for each in Project(shop).ask(QUESTION).passages]
    assert [each.pop("repo") for each in library] == [None] * len(library)
    assert [each["text"] for each in full["passages"]] == [each["text"] for each in library]
    assert full["passages"][0].keys() == library[0].keys()
    assert full["passages"][0]["symbol"] == "Refund.is_allowed"
    for each in full["passages"]:
        lines = (shop / each["path"]).read_text().splitlines(keepends=True)
        assert each["text"] == "".join(lines[each["line"] - 1 : each["end_line"]])


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("where is Refund.is_allowed defined?", ["Refund.is_allowed"]),
        ("POST /orders/7/refund", ["give_money_back"]),
        ("ValueError: this order is too old to be returned", ["give_money_back"]),
        (
            'Traceback (most recent call last):\n  File "/srv/shop/views.py", line 10, in '
            'give_money_back\n  File "/srv/shop/refunds.py", line 6, in is_allowed\nKeyError: 1',
            ["Refund.is_allowed", "give_money_back"],
        ),
        ("who imports refunds.py?", []),
        ("who calls is_allowed?", []),
    ],
)
def test_exact_answers_have_code_and_lists_do_not(shop, question, expected):
    assert symbols("ask", question) == expected


def test_other_commands_are_brief_unless_asked(shop):
    commands = [("--query", QUESTION), ("refs", "is_allowed"), ("-e", "shipped_at")]
    for command in commands:
        assert symbols(*command) == symbols(*command, "--brief") == []
        assert symbols(*command, "--source")[0] == "Refund.is_allowed"
    assert "give_money_back" in symbols("ask", "who calls is_allowed?", "--source")
    assert Project(shop).refs("is_allowed", source=True).passages
    assert not Project(shop).ask(QUESTION, brief=True).passages


def test_a_match_outside_every_passage_is_still_printed(shop):
    out = cli("refs", "Refund", "--source").out
    assert "3: from shop.refunds import Refund\n" in out and "12:     return" in out


def test_a_match_in_a_nameless_function_gets_its_statement(tree):
    tree({"a.js": "setUp();\non('x', () => {\n  ring();\n});\ntearDown();\n"})
    (passage,) = cli("-e", "ring", "--source", "--json").json["passages"]
    assert passage["text"] == "on('x', () => {\n  ring();\n});\n"


def test_source_is_refused_where_it_means_nothing(shop):
    for more in (["--brief"], ["-l"], ["--format=grep"], ["--format=jsonl"]):
        assert_error(cli("ask", QUESTION, "--source", *more), "--source")
    for search in (["--deps", "views.py"], ["-t", "python"], ["-e", "x", "-C", "2"]):
        assert_error(cli(*search, "--source"), "--source")
    assert_error(cli("impact", "views.py", "--source"), "--source")
    assert "--source adds nothing" in cli("ask", "who imports refunds.py?", "--source").err


def test_only_the_files_of_the_page_give_passages(shop):
    for offset in (0, 1):
        run = cli("ask", QUESTION, "--limit=1", f"--offset={offset}", "--json")
        assert {each["path"] for each in run.json["passages"]} == set(run.paths)


def test_a_long_function_keeps_its_heading_and_the_part_that_matters(tree):
    tree({"big.py": long_function("settle", 300, "    charge_penalty_fee(order)")})
    lines = cli("ask", "where is the penalty fee charged?").lines
    title = lines.index("  settle, lines 1-302")
    assert lines[title + 1] == "  1: def settle(order):"
    first = int(lines[title + 3].split(":")[0])
    assert lines[title + 2] == f"  … {first - 2} lines"
    assert "  152:     charge_penalty_fee(order)" in lines


def test_the_parts_of_one_function_share_a_title(tree):
    body = long_function("settle", 300, "    charge_penalty_fee(order)")
    tree({"big.py": body + body.partition("\n")[2]})
    out = cli("-e", "penalty", "--source").out
    assert out.count("settle, lines 1-603") == out.count("1: def settle") == 1
    assert out.index("  152:     charge") < out.index("  453:     charge")


@pytest.fixture
def large(tree):
    fee = "    charge_penalty_fee(order)"
    return tree({f"fees/kind_{n}.py": long_function(f"settle_{n}", 50, fee) for n in range(30)})


def test_a_usual_answer_is_mostly_code_and_under_ten_thousand_characters(large):
    out = cli("ask", "where is the penalty fee charged?").out
    assert 8000 < out.index("Files:") < len(out) < 10_000
    assert out.count("charge_penalty_fee(order)") == out.count("Matches in") >= 5


@pytest.mark.parametrize("budget", [400, 700, 1000, 2500, 6000])
def test_a_small_budget_keeps_code_before_lists(large, budget):
    for command in (["ask", "penalty fee"], ["-e", "penalty", "--source"]):
        out = cli(*command, "--budget", budget).out
        assert len(out) <= budget and "[Truncated: " in out
        assert budget < 700 or (
            ":     charge_penalty_fee(order)\n" in out and ", lines 1-52" in out
        )
        run = cli(*command, "--budget", budget, "--json")
        assert len(run.out) <= budget and run.json["truncated"]
        assert {each["path"] for each in run.json["passages"]} <= set(run.paths)
        assert budget < 2500 or run.json["passages"]


def test_a_sure_answer_is_short_and_a_likelier_passage_longer():
    def cut(ranked, count):
        return Passage(ranked.path, 1, count, None, "x\n" * count, 1, 99, 1)

    def lengths(*chances):
        ranked = [RankedPassage("a", Span(1, 99, None), each, {}) for each in chances]
        return [each.end_line for each in allocation.likeliest(ranked, 9000, cut, False)]

    assert len(lengths(0.99, 0.005, 0.005)) == 1
    first, second, third = lengths(0.5, 0.2, 0.05, 0.0001)
    assert first > second > third


def test_a_secret_file_gives_no_passage(tree):
    tree({".env": "MAIL_HOST=smtp\nPASSWORD=hunter2\n", "secrets.yml": "mail:\n  key: hunter2\n"})
    for command in (["ask", "mail host"], ["-i", "-e", "mail", "--source"]):
        run = cli(*command, "--json")
        assert run.paths and not run.json["passages"]


def test_text_stays_inert_and_long_lines_are_shortened(tree):
    tree({"a.py": f"def ring_bell():\r\n    a = '\x1b[2J'\r\n    return '{'x' * 900}'\r\n"})
    run = cli("ask", "ring the bell")
    assert "  2:     a = '\\x1b[2J'" in run.lines and "\r" not in run.out
    assert max(map(len, run.lines)) < 210


def test_tools_give_passages_and_say_which_lines_they_showed(shop):
    call = LocalSearcher(Codebase(str(shop), str(shop))).call_tool
    line = ("shop/refunds.py", 7, "            return False")
    with_code = [
        call("ask", {"question": QUESTION}),
        call("refs", {"symbol": "is_allowed", "source": True}),
        call("search", {"query": QUESTION, "source": True}),
    ]
    for outcome in with_code:
        assert line in [each[:3] for each in outcome.shown]
    assert "return False" not in call("ask", {"question": QUESTION, "brief": True}).text


def test_the_agent_opens_with_passages_if_it_may_read(shop):
    searcher = LocalSearcher(Codebase(str(shop), str(shop)))
    for tools, has_code in ((["read"], True), (["grep"], False)):
        (text,) = prompts.opening(SearcherWorkspace(searcher), QUESTION, tools, 10_000)
        assert ("return False" in text) == has_code
