"""Calls, tables and settings in an application whose types are all implied."""

import pytest

from tests.features.wires.support import rows, wires
from tests.support import codeq, commit_all

SHOP = {
    "Gemfile": 'gem "rails"',
    "db/schema.rb": """
        create_table "orders"
        create_table "order_lines"
        create_table "carts"
    """,
    "app/models/order.rb": """
        class Order < ApplicationRecord
          def cancel; end
          def fully_paid?; end
          def ship_now!; end
        end
    """,
    "app/models/order/line.rb": "class Order::Line < ApplicationRecord\nend",
    "app/models/basket.rb": """
        class Basket < ApplicationRecord
          def cancel; end
          def respond_to(message); end
        end
    """,
    "app/models/setting.rb": """
        class Setting < RailsSettings::Base
          field :open_signup, type: :boolean, default: false
        end
    """,
    "app/jobs/cancel_job.rb": """
        class CancelJob < ApplicationJob
          def perform(order)
            order.cancel if order.fully_paid? || order.ship_now!
          end
        end
    """,
    "app/services/report.rb": """
        class Report
          def lines = Order::Line.count
          def first = Order.first
          def drop(shop) = current.orders.find(1).cancel
        end
    """,
    "app/controllers/concerns/streams.rb": "module Streams\n  def stream; end\nend",
    "app/controllers/concerns/paged.rb": """
        module Paged
          included do
            include Streams
          end
        end
    """,
    "app/controllers/orders_controller.rb": """
        class OrdersController < ActionController::Base
          include Paged
          def show
            respond_to { stream }
          end
        end
    """,
}


def callees(target):
    edges = codeq("calls", target, "--json").json["edges"]
    return {each["to"]["symbol"]: each["certainty"] for each in edges}


def test_a_value_is_guessed_to_be_what_it_is_named_after(tree):
    tree(SHOP)
    assert callees("CancelJob.perform") == dict.fromkeys(
        ("Order.cancel", "Order.fully_paid?", "Order.ship_now!"), "name-only"
    )
    assert callees("Report.drop") == {"Order.cancel": "name-only"}


def test_such_a_caller_keeps_a_change_from_affecting_the_whole_class(tree):
    tree({**SHOP, "app/services/report.rb": "class Report\n  def first = Order.first\nend"})
    affected = codeq("impact", "Order.cancel", "-l").lines
    assert "app/jobs/cancel_job.rb" in affected
    assert "app/services/report.rb" not in affected


def test_a_bare_call_runs_a_concern_and_no_unrelated_class(tree):
    tree(SHOP)
    assert callees("OrdersController.show") == {"Streams.stream": "resolved"}


def test_a_table_has_the_model_that_is_named_after_it(tree):
    tree(SHOP)
    users = codeq("--query=order_lines", "--as=table-use", "-l").lines
    assert users == ["app/services/report.rb"]
    tables = "\n".join(rows("tables"))
    assert "model Order.Line" in tables
    assert "baskets" not in tables


def test_the_fields_of_a_settings_model_are_settings(tree):
    tree(SHOP)
    (row,) = rows("settings")
    assert "open_signup" in row
    assert "false" in row


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("who calls fully_paid?", "fully_paid?"),
        ("who calls Order#fully_paid??", "Order#fully_paid?"),
        ("who calls ship_now!?", "ship_now!"),
        ("who calls Order.cancel?", "Order.cancel"),
    ],
)
def test_a_question_may_end_in_a_name_with_a_mark(tree, question, name):
    tree(SHOP)
    (translation,) = (e for e in codeq("ask", question).lines if e.startswith("Translation"))
    assert f"={name} " in translation.replace("'", "")


def test_a_page_runs_the_actions_of_its_scripts(tree):
    script = "export default class extends Controller {\n  open() {}\n  close() {}\n}"
    tree(
        {
            "app/javascript/controllers/admin/side_menu_controller.js": script,
            "app/javascript/controllers/dialog_controller.js": script,
            "app/views/home.html.erb": """
                <a data-action="click->admin--side-menu#open dialog#close">x</a>
                <a href="dialog#open">y</a>
            """,
        }
    )
    assert wires() == {
        "app/views/home.html.erb -event admin--side-menu#open-> default.open",
        "app/views/home.html.erb -event dialog#close-> default.close",
    }
    target = "app/javascript/controllers/dialog_controller.js:default.close"
    (edge,) = codeq("calls", target, "--callers", "--json").json["edges"]
    assert edge["from"]["path"] == "app/views/home.html.erb"


def test_removing_a_variable_changes_its_method_and_not_its_class(tree):
    model = "class Order\n  def total\n    @total ||= 1\n    2\n  end\nend"
    root = tree(
        {
            "app/models/order.rb": model,
            "app/bill.rb": "class Bill\n  def sum = Order.new.total\nend",
            "app/shop.rb": "class Shop\n  def open = Order.new\nend",
        }
    )
    commit_all(root)
    (root / "app/models/order.rb").write_text(model.replace("    @total ||= 1\n", ""))
    assert codeq("impact", "--since=HEAD", "-l").lines == ["app/bill.rb"]
