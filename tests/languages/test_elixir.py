import time

import pytest

from tests.languages.support import facts_of, links_of, targets_of

MODULE = '''
    defmodule Shop.Cart do
      @moduledoc """
      A cart.
      """
      use GenServer
      @limit 3
      @type t :: map
      @callback price(t) :: integer

      @doc "Adds."
      @spec add(t, term) :: t
      def add(cart, nil), do: cart
      def add(cart, item) when is_map(item) do
        cart |> check |> Line.new(@limit) |> Enum.map(&total/1) |> item.module.run()
        cart.size
      end
      def add(cart), do: __MODULE__.add(cart, nil)

      defmacrop check(cart), do: cart

      defmodule Line do
        def new(cart, limit), do: {cart, limit}
      end
    end
'''


def test_definitions_join_clauses_of_one_arity():
    facts = facts_of("a.ex", MODULE)
    assert [
        (each.qualified_name, each.kind, each.start_line, each.end_line, each.exported, each.doc)
        for each in facts.definitions
    ] == [
        ("Shop.Cart", "module", 1, 24, True, "A cart."),
        ("Shop.Cart.@limit", "constant", 6, 6, False, ""),
        ("Shop.Cart.t", "type", 7, 7, True, ""),
        ("Shop.Cart.price", "function", 8, 8, True, ""),
        ("Shop.Cart.add", "function", 10, 16, True, "Adds."),
        ("Shop.Cart.add", "function", 17, 17, True, ""),
        ("Shop.Cart.check", "macro", 19, 19, False, ""),
        ("Shop.Cart.Line", "module", 21, 23, True, ""),
        ("Shop.Cart.Line.new", "function", 22, 22, True, ""),
    ]
    assert facts.definitions[0].bases == ("GenServer",)
    assert facts.provides == ("elixir:Shop.Cart", "elixir:Shop.Cart.Line")


def test_pipes_captures_and_attributes_are_uses_and_variables_are_not():
    uses = {(use.receiver, use.name) for use in facts_of("a.ex", MODULE).references}
    assert uses == {
        *(
            ("", name)
            for name in ("GenServer", "is_map", "check", "Line", "@limit", "Enum", "total")
        ),
        ("Line", "new"),
        ("Enum", "map"),
        ("?", "run"),
        ("self", "add"),
    }


PROJECT = {
    "mix.exs": "defmodule App.MixProject do\nend",
    "lib/repo.ex": "defmodule App.Repo do\nend",
    "lib/user.ex": "defmodule App.Accounts.User do\n  defmodule Token do\n  end\nend",
    "lib/part.ex": "defmodule App.Main.Part do\nend",
    "test/support/fake.ex": "defmodule Stripe do\nend",
}


def project(code):
    return {**PROJECT, "lib/a.ex": f"defmodule App.Main do\n{code}\nend"}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("App.Repo.all()", {("App.Repo", "App.Repo")}),
        ("alias App.{Repo, Accounts.User}", {("Repo", "App.Repo"), ("User", "App.Accounts.User")}),
        ("alias App.Repo, as: Db\nDb.all()", {("Db", "App.Repo")}),
        ("alias App.Accounts\n%Accounts.User{}", {("Accounts.User", "App.Accounts.User")}),
        ("alias __MODULE__.Part", {("Part", "App.Main.Part")}),
        ("__MODULE__.Part.run()", {("Part", "App.Main.Part")}),
        ("App.Accounts.User.Token", {("App.Accounts.User.Token", "App.Accounts.User.Token")}),
        ("import App.Repo", {("App.Repo", "App.Repo"), ("", "App.Repo.*")}),
        ("import App.Repo, only: [all: 1]", {("App.Repo", "App.Repo"), ("all", "App.Repo.all")}),
        ("Repo.all()\nStripe.pay()\nEnum.map()", set()),
    ],
)
def test_links(code, expected):
    links = links_of(project(code), "lib/a.ex")
    assert {(link.source.alias, link.member) for link in links} == expected


def test_an_alias_ends_with_its_block():
    code = "def a do\n  alias Other.App\nend\ndef b, do: App.Repo.all()"
    assert targets_of(project(code), "lib/a.ex")["App.Repo"] == ["lib/repo.ex"]


def test_statuses_and_loaded_files():
    code = 'use GenServer\nrequire App.Gone\nCode.require_file("repo.ex", __DIR__)'
    assert targets_of(project(code), "lib/a.ex") == {
        "GenServer": "external",
        "App.Gone": "unresolved",
        "repo.ex": ["lib/repo.ex"],
    }


def test_a_long_run_of_annotations_is_read_once():
    started = time.process_time()
    facts = facts_of("a.ex", "@spec f() :: a\n" * 2000 + "def f, do: 1\n")
    assert [(each.start_line, each.line) for each in facts.definitions] == [(1, 2001)]
    assert time.process_time() - started < 5
