import pytest

from tests.languages.support import facts_of, links_of, targets_of


def definitions(text):
    return {each.qualified_name: each for each in facts_of("a.rb", text).definitions}


def uses(text):
    return {(each.receiver, each.name) for each in facts_of("a.rb", text).references}


def test_kinds_containers_and_mixins():
    found = definitions("""
        module Shop
          # A basket.
          class Cart::Basket < Base
            include Comparable, Shop::Priced
            LIMIT = 3
            Line = Struct.new(:sku) do
              def total; end
            end
            attr_reader :items, :owner
            alias goods items
            def self.build; end
            class << self
              def empty; end
            end
          end
        end
        def helper; end
    """)
    assert {name.removeprefix("Shop.Cart.Basket."): each.kind for name, each in found.items()} == {
        "Shop": "module",
        "Shop.Cart.Basket": "class",
        "LIMIT": "constant",
        "Line": "class",
        "Line.total": "method",
        "items": "field",
        "owner": "field",
        "goods": "method",
        "build": "method",
        "empty": "method",
        "helper": "function",
    }
    assert found["Shop.Cart.Basket"].bases == ("Base", "Comparable", "Shop.Priced")
    assert found["Shop.Cart.Basket"].doc == "A basket."


def test_every_way_to_be_private():
    found = definitions("""
        class A
          KEY = 1
          private_constant :KEY
          def open; end
          private def inline; end
          def named; end
          private :named
          private
          attr_reader :field
          def below; end
          def self.singleton; end
          public
          def again; end
        end
    """)
    exported = {each.name for each in found.values() if each.exported}
    assert exported == {"A", "open", "singleton", "again"}


def test_instance_variables_belong_to_the_class_once():
    text = """
        class A
          def initialize; @repo = Repo.new; end
          def reset; @repo = nil; @repo.save; end
        end
    """
    fields = [each for each in facts_of("a.rb", text).definitions if each.kind == "field"]
    assert [(each.qualified_name, each.line, each.type) for each in fields] == [
        ("A.@repo", 2, "Repo")
    ]
    assert {("self", "@repo"), ("self.@repo", "save")} <= uses(text)


def test_receivers_and_symbols_that_name_methods():
    assert uses("""
        before_action :check
        def run(job)
          user = Admin::User.new(1)
          user.save
          job.each { |step| step.start }
          self.class.reset
        end
    """) >= {("Admin.User()", "save"), ("?.step", "start"), ("self", "reset"), ("self", "check")}


@pytest.mark.parametrize(
    ("statement", "target"),
    [
        ('require "shop/cart"', ["shop/lib/shop/cart.rb"]),
        ('require "pay"', ["pay/source/pay.rb"]),
        ('require "json"', "external"),
        ('require "helper"', ["shop/test/helper.rb"]),
        ('require_relative "../lib/shop/cart"', ["shop/lib/shop/cart.rb"]),
        ('require_relative "gone"', "unresolved"),
        ('require File.expand_path("../helper", __FILE__)', ["shop/test/helper.rb"]),
        ('require File.expand_path("helper", __dir__)', ["shop/test/helper.rb"]),
        ('require File.dirname(__FILE__) + "/helper"', ["shop/test/helper.rb"]),
        ('require "#{__dir__}/helper"', ["shop/test/helper.rb"]),
        ('autoload :Cart, "shop/cart"', ["shop/lib/shop/cart.rb"]),
        ('require "shop/#{name}"', None),
        ('params.require("helper")', None),
    ],
)
def test_require(statement, target):
    files = {
        "shop/shop.gemspec": "Gem::Specification.new do |s| ((",
        "shop/lib/shop/cart.rb": "",
        "shop/lib/shop/json.rb": "",
        "shop/test/helper.rb": "",
        "shop/test/a.rb": statement,
        "pay/pay.gemspec": "Gem::Specification.new do |s|\n  s.require_paths = %w[source]\nend",
        "pay/source/pay.rb": "",
    }
    assert next(iter(targets_of(files, "shop/test/a.rb").values()), None) == target


APP = {
    "app/models/user.rb": "class User; end",
    "app/models/admin/user.rb": "class Admin::User; end",
    "app/models/base.rb": "class Base\n  LIMIT = 1\nend",
    "app/lib/html_parser.rb": "class HTMLParser; end",
    "config/initializers/patch.rb": "class User; def x; end; end\nclass String; def y; end; end",
    "test/support/stubs.rb": "class Stripe; end",
}


@pytest.mark.parametrize(
    ("code", "members"),
    [
        ("User", {"User": "app/models/user.rb"}),
        ("module Admin\n  User\nend", {"Admin.User": "app/models/admin/user.rb"}),
        ("module Admin\n  ::User\nend", {"User": "app/models/user.rb"}),
        ("class Admin::Report\n  User\nend", {"User": "app/models/user.rb"}),
        ("module Admin; User; end", {"Admin.User": "app/models/admin/user.rb"}),
        ("HTMLParser", {"HTMLParser": "app/lib/html_parser.rb"}),
        (
            "class A < Base\n  LIMIT\nend",
            {"Base": "app/models/base.rb", "Base.LIMIT": "app/models/base.rb"},
        ),
        ("String; Stripe; Missing", {}),
    ],
)
def test_constants_follow_lexical_nesting(code, members):
    links = links_of({**APP, "app/a.rb": code}, "app/a.rb")
    assert {link.member: link.files[0] for link in links} == members


def test_class_names_in_strings():
    code = 'has_one :boss, class_name: "User"\nputs "Admin::User", "Base"'
    links = links_of({**APP, "app/a.rb": code}, "app/a.rb")
    assert [(link.source.kind, link.member) for link in links] == [
        ("string", "User"),
        ("string", "Admin.User"),
    ]


def test_each_attribute_of_a_list_has_its_own_signature():
    found = facts_of("a.rb", "class Hat\n  attr_reader :size, :brim\nend\n").definitions
    assert [each.signature for each in found[1:]] == ["attr_reader :size", "attr_reader :brim"]
