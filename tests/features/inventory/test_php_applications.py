"""The settings and tables of Laravel's and Symfony's applications."""

import re

import pytest

from codeq import Project
from tests.features.wires.support import wires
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


def names(root, kind):
    return {each.name: each.certainty == "resolved" for each in Project(root).list(kind).items}


def test_a_parameter_gives_a_variable_its_default(tree):
    files = {
        "config/packages/log.yaml": "log: {level: '%env(LOG_LEVEL)%'}\n",
        "config/services.yaml": "parameters:\n    env(LOG_LEVEL): error\n",
    }
    assert settings(tree(files)) == {"LOG_LEVEL": ("config/services.yaml", "error")}


COMMANDS = {
    "src/Add.php": "<?php #[AsCommand(name: 'shop:add|a')] class Add {}",
    "src/Old.php": """<?php class Old extends Command {
        protected static $defaultName = 'shop:old';
        function execute() { $user->setName('bob'); }
    }""",
    "src/Set.php": """<?php class Set extends BaseCommand {
        function configure() {
            $this
                ->setDescription('Sets')
                ->setName('shop:set');
        }
    }""",
}


@pytest.mark.parametrize("has_console", [True, False])
def test_console_commands_are_guesses_without_their_program(tree, has_console):
    root = tree(COMMANDS | ({"bin/console": "<?php\n"} if has_console else {}))
    expected = [f"php bin/console shop:{each}" for each in ("add", "old", "set")]
    assert names(root, "commands") == dict.fromkeys(expected, has_console)


def test_join_tables_and_those_of_doc_comments_are_listed(tree):
    files = {
        "src/Note.php": r"""<?php
            /** @ORM\Table(name="notes") */
            class Note {
                #[ORM\JoinTable(name: 'note_tag')]
                private $tags;
                // #[ORM\JoinTable(name: 'gone')]
                #[ORM\JoinTable]
                private $links;
            }""",
        "User.java": 'class User { @JoinTable(name = "user_role") Set<Role> roles; }',
    }
    assert set(names(tree(files), "tables")) == {"notes", "note_tag", "user_role"}


def test_consumers_and_timed_tasks_are_jobs(tree):
    files = {
        "src/Mailer.php": r"""<?php use OldSound\RabbitMqBundle\RabbitMq\ConsumerInterface;
            class Mailer implements ConsumerInterface { function execute($message) {} }""",
        "src/Other.php": "<?php class Other implements ConsumerInterface { function execute() {} }",
        "src/Purge.php": "<?php #[AsCronTask('0 3 * * *')] class Purge { function __invoke() {} }",
    }
    jobs = {
        each.name: each.details["schedules"] for each in Project(tree(files)).list("jobs").items
    }
    assert jobs == {"Mailer": [], "Purge": ["0 3 * * *"]}


def test_a_change_to_a_filter_reaches_its_templates(tree):
    tree(
        {
            "src/Prices.php": """<?php class Prices {
                function getFilters() { return [new TwigFilter('money', $this->inEuros(...))]; }
                function inEuros($cents) {}
            }""",
            "templates/cart.html.twig": "{{ total|money }}\n",
            "templates/home.html.twig": "Save money\n",
        }
    )
    affected = codeq("impact", "Prices.inEuros", "-l").lines
    assert [each for each in affected if "twig" in each] == ["templates/cart.html.twig"]


def test_what_gives_an_object_or_false_gives_that_object(tree):
    source = """<?php
        class Note { function save() {} }
        class Tag { function save() {} }
        class Notes {
            /** @return Note|false */
            function find() {}
            function touch() { $this->find()->save(); }
        }"""
    tree({"src/Notes.php": source})
    edges = codeq("calls", "Notes.touch", "--json").json["edges"]
    assert {(e["to"]["symbol"], e["certainty"]) for e in edges} == {
        ("Notes.find", "resolved"),
        ("Note.save", "resolved"),
    }


def test_a_route_that_only_holds_an_object_may_not_run_its_override(tree):
    source = """<?php
        abstract class Import { function run() { $this->parse(); } abstract function parse(); }
        class CsvImport extends Import { function parse() {} function label() {} }"""
    pages = """<?php class Pages {
        #[Route('/form', methods: ['GET'])]
        function form(CsvImport $import) { return $import->label(); }
        #[Route('/parse', methods: ['POST'])]
        function direct(CsvImport $import) { return $import->parse(); }
    }"""
    tree({"src/Import.php": source, "src/Pages.php": pages})
    reached = codeq("impact", "CsvImport.parse", "--json").json["change"]["reaches"]
    assert {each["name"]: each["certainty"] for each in reached} == {
        "POST /parse": "resolved",
        "GET /form": "name-only",
    }


OPTIONAL = {
    "src/Notes.php": r"""<?php class Notes {
        #[Route('/list/{page}', methods: ['GET'], defaults: ['page' => 1])]
        function listed($page) {}
        #[Route('/view/{id}', methods: ['GET'])]
        function view($id) { $id = 1; }
        #[Route('/own/{page}', methods: ['GET'])]
        function own(int $page = 1) {}
        #[Route('/inline/{page<\d+>?1}', methods: ['GET'])]
        function inline($page) {}
        /** @Route("/old/{page}.{_format}", defaults={"page": 1, "_format"="json"}) */
        function old($page) {}
        function home() {}
    }""",
    "config/routes.yaml": """
        home:
            path: /home/{page}
            defaults:
                _controller: Notes::home
                page: 1
    """,
}


@pytest.mark.parametrize(
    ("url", "handler"),
    [
        *((f"/{each}", each) for each in ("own", "inline", "old", "home")),
        *(("/list", "listed"), ("/list/2", "listed"), ("/old/2", "old"), ("/view", None)),
    ],
)
def test_a_request_may_leave_out_the_last_parameters_that_have_defaults(tree, url, handler):
    test = f"<?php class NotesTest {{ function testA() {{ $client->request('GET', '{url}'); }} }}"
    tree(OPTIONAL | {"tests/NotesTest.php": test})
    expected = {f"Notes.{handler}"} if handler else set()
    assert {each.rpartition(" ")[2] for each in wires()} == expected
    run = codeq("calls", f"GET {url}")
    assert set(re.findall(r"-http->  (\S+)", run.out)) == expected
