"""Questions that `list` answers for one part of a tree, and those about how something works."""

import pytest

from tests.questions.support import ask
from tests.support import codeq

FILES = {
    "packages/shop-backend/package.json": '{"scripts": {"test": "jest"}}',
    "packages/shop-web/package.json": '{"scripts": {"test": "vitest"}}',
    "schema.graphql": "type Query { a: Int }\ntype Subscription { b: Int }",
    "schema.prisma": "model GiftCard {\n  id Int\n}\n",
    "cards.ts": "export const all = () => prisma.giftCard.findMany();",
    "shop/models.py": "class Order(Model):\n    total = models.IntegerField()\n",
    "shop/refunds.py": """
        from shop.models import Order

        def refund_order(id):
            "Refund an order."
            _settle(Order(id))

        def _settle(it):
            record_refund(it)

        def record_refund(order):
            "Record the refund of an order."
            record_refund(order.parent)
    """,
    "shop/views.py": """
        from flask import Flask
        from shop.refunds import refund_order
        app = Flask(__name__)

        @app.route("/undo", methods=["POST", "PUT"])
        def undo():
            refund_order(1)
    """,
}


@pytest.mark.parametrize(
    ("question", "translation"),
    [
        ("list the endpoints in shop", "list routes shop"),
        ("list the GraphQL subscriptions", "list rpcs --match=Subscription."),
        ("how do I run the backend tests?", "list commands packages/shop-backend --match=test"),
        ("how do I run the frontend tests?", "list commands packages/shop-web --match=test"),
        ("how do I run the unit tests?", "list commands --match=test"),
        ("which code uses the shop_order table?", "--query=shop_order --as=table-use"),
        ("where is the GiftCard table used?", "--query=GiftCard --as=table-use"),
    ],
)
def test_translation(tree, question, translation):
    tree(FILES)
    assert " ".join(ask(question).translation).startswith(translation)


def test_every_item_of_a_line_is_shown(tree):
    tree(FILES)
    answer = codeq("ask", "list the endpoints").out
    assert "POST /undo" in answer and "PUT /undo" in answer


def test_how_it_works_has_the_chain_through_its_passages(tree):
    tree(FILES)
    lines = codeq("ask", "How does refunding an order work?").lines
    start = lines.index("Chain:") + 1
    assert lines[start : start + 6] == [
        "  POST|PUT /undo  shop/views.py:5",
        "    -http->  undo  shop/views.py:6",
        "      -call->  refund_order  shop/refunds.py:3",
        "        -call->  _settle  shop/refunds.py:7",
        "          -call->  record_refund  shop/refunds.py:10",
        "",
    ]
    chain = codeq("ask", "How does refunding an order work?", "--json").json["chain"]
    assert [each["depth"] for each in chain] == [0, 1, 2, 3, 4]


def test_functions_that_call_each_other_are_each_in_the_chain_once(tree):
    tree({"a.py": "def pack_box():\n    weigh_box()\n\ndef weigh_box():\n    pack_box()\n"})
    chain = ask("how is a box packed and weighed?").chain
    assert sorted(each.symbol for each in chain) == ["pack_box", "weigh_box"]


def test_other_questions_and_small_budgets_have_no_chain(tree):
    tree(FILES)
    assert "chain" not in codeq("ask", "where is an order refunded?", "--json").json
    assert "Chain:" not in codeq("ask", "How does refunding work?", "--budget=2000").out


def test_a_misremembered_name_gets_the_nearest(tree):
    tree({"flows.py": "def order_item_create_flow(): ...\n"})
    [warning] = ask("what does order_create_flow call?").warnings
    assert warning == "names nearest to order_create_flow: order_item_create_flow"
