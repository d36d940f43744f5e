"""The settings and tables of Laravel's and Symfony's applications."""

from codeq import Project
from tests.support import codeq

CONFIGURED = {
    "config/shop.php": """<?php
        return [
            // 'old' => 1,
            'closed' => (bool) env('SHOP_CLOSED', false),
            'mail' => ['from' => 'a@b.example', 'copies' => ['x', 'y']],
            'key' => env('SHOP_KEY'),
        ];
    """,
    "app/Door.php": """<?php class Door {
        function open() { return !$this->config->get('shop.closed'); }
        function size() { return config('shop.size', 3) + $client->config('a.b'); }
        function mail() { return Config::get('shop.mail.from'); }
    }""",
    "app/Other.php": "<?php class Other { function closed() {} }",
}


def settings(root):
    items = Project(root).list("settings").items
    return {each.name: (each.path, each.details["default"]) for each in items}


def test_the_keys_of_a_returned_array_are_settings(tree):
    assert settings(tree(CONFIGURED)) == {
        "shop.closed": ("config/shop.php", "false"),
        "shop.mail.from": ("config/shop.php", "a@b.example"),
        "shop.mail": ("config/shop.php", None),
        "shop.key": ("config/shop.php", None),
        "shop.size": ("app/Door.php", "3"),
        "SHOP_CLOSED": ("config/shop.php", "false"),
        "SHOP_KEY": ("config/shop.php", None),
    }


def test_a_variable_is_used_where_its_key_is_read(tree):
    tree(CONFIGURED)
    run = codeq("ask", "where is SHOP_CLOSED used?", "-l")
    assert sorted(run.lines) == ["app/Door.php", "config/shop.php"]
    assert "sets shop.closed" in run.err
    assert codeq("ask", "where is SHOP_KEY used?", "-l").lines == ["config/shop.php"]


def test_the_containers_parameters_are_settings(tree):
    files = {
        "config/services.yaml": """
            parameters:
                shop.size: 3
                shop.key: '%env(SHOP_KEY)%'
            services:
                # $old: '%shop.old%'
                App\\Door: {arguments: ['%shop.size%']}
        """,
        "src/Door.php": """<?php class Door {
            function __construct(#[Autowire('%shop.mode%')] $mode, #[Autowire('text')] $text) {}
            function open() { $this->getParameter('shop.key'); $route->getParameter('id'); }
        }""",
    }
    assert settings(tree(files)) == {
        "shop.size": ("config/services.yaml", "3"),
        "shop.key": ("config/services.yaml", None),
        "shop.mode": ("src/Door.php", None),
        "SHOP_KEY": ("config/services.yaml", None),
    }


def test_a_models_name_implies_its_table(tree):
    source = r"""<?php use Illuminate\Database\Eloquent\Model;
        abstract class Owned extends Model {}
        class OrderEntry extends Model {}
        class Person extends Owned { protected $fillable = []; }
        class Cart extends Model { protected $table = 'baskets'; }
        class Report extends Page {}
    """
    source = source.replace(" {}", " {\n}").replace(" { ", " {\n")
    files = {
        "app/Models.php": source,
        "database/migrations/1.php": "<?php Schema::create('people');",
    }
    items = Project(tree(files)).list("tables").items
    assert {each.name: (each.details["model"], each.certainty) for each in items} == {
        "order_entries": ("OrderEntry", "guess"),
        "people": ("Person", "resolved"),
        "baskets": ("Cart", "resolved"),
    }
