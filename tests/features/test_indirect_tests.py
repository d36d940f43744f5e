"""Tests that a change reaches with no import of theirs, and files that it does not reach."""

import pytest

from tests.support import codeq
from tests.symbols.support import results

CLOCK = {"clock.py": "def freeze(): ...\n", "other/test_far.py": "def test_far(): ...\n"}
FROZEN = "import pytest\nfrom clock import freeze\n@pytest.fixture{}\ndef frozen():\n    freeze()\n"
PLAIN = {"tests/test_a.py": "def test_a(): ...\n"}
SCRIPTS = {"web/stubs.ts": "export const stub = 1;\n", "other/far.test.ts": ""}
BOOT = {"web/boot.ts": "import { stub } from './stubs';\nuse(stub);\n", "web/a.test.ts": ""}
SITE = {
    "views.py": "def page(request): return render(request, 'page.html')\n",
    "urls.py": "from views import page\nurlpatterns = [path('page', page, name='page')]\n",
    "tests/test_idle.py": "def test_idle(): ...\n",
}
REQUEST = {"tests/test_a.py": "def test_a(client): client.get(reverse('page'))\n"}
TAG = {"tags.py": "@register.filter(name='loud')\ndef upper_case(text): ...\n"}

# The first file changes, and the last is the one test for it.
KINDS = {
    "autouse": CLOCK | {"tests/conftest.py": FROZEN.format("(autouse=True)")} | PLAIN,
    "imported autouse": CLOCK
    | {"kit.py": FROZEN.format("(autouse=True)"), "tests/conftest.py": "from kit import *\n"}
    | PLAIN,
    "fixture of a fixture": CLOCK
    | {"conftest.py": FROZEN.format(""), "tests/conftest.py": "def shop(frozen): ...\n"}
    | PLAIN
    | {"tests/test_b.py": "def test_b(shop): ...\n"},
    "vitest": SCRIPTS
    | {"web/vitest.config.ts": "export default { test: { setupFiles: './boot' } };\n"}
    | BOOT,
    "jest": SCRIPTS
    | {"web/package.json": '{"jest": {"setupFilesAfterEnv": ["<rootDir>/boot.ts"]}}'}
    | BOOT,
    "rspec": {"spec/setup.rb": "", ".rspec": "--require setup\n", "spec/a_spec.rb": ""},
    "rspec's support": {"spec/support/time.rb": "", ".rspec": "--require setup\n"}
    | {"spec/setup.rb": "Dir[File.join(__dir__, 'support', '*.rb')].sort.each { |f| require f }\n"}
    | {"spec/a_spec.rb": ""},
    "phpunit": {"env.php": "<?php\n", "phpunit.xml": '<phpunit bootstrap="tests/start.php"/>'}
    | {"tests/start.php": "<?php\nrequire __DIR__ . '/../env.php';\n", "tests/ATest.php": "<?php"},
    "mocha": SCRIPTS | {"web/.mocharc.yaml": "require:\n  - tsx\n  - boot.ts\n"} | BOOT,
    "script": SCRIPTS | {"web/package.json": '{"scripts": {"test": "mocha -r ./boot.ts"}}'} | BOOT,
    "jest's root": SCRIPTS
    | {"web/e/jest.config.js": "module.exports = { rootDir: '..', setupFiles: ['./boot.ts'] };\n"}
    | BOOT,
    "react": {"src/setupTests.ts": "", "e2e/b.test.ts": "", "src/a.test.ts": ""},
    "cypress": {"cypress/support/e2e.js": "", "b.test.js": "", "cypress/e2e/a.cy.js": ""},
    "exunit": {"test/test_helper.exs": "", "test/a_test.exs": ""},
    "usefixtures": CLOCK
    | {"tests/conftest.py": FROZEN.format(""), "tox.ini": "[pytest]\nusefixtures =\n  frozen\n"}
    | PLAIN,
    "double": {"__mocks__/db.js": "", "db.js": "", "b.test.js": "import './db';\n"}
    | {"a.test.js": "import './db';\njest.mock('./db');\n"},
    "package's double": {"__mocks__/ky.js": "", "get.js": "import ky from 'ky';\n", "b.test.js": ""}
    | {"a.test.js": "import './get';\n"},
    "insta": {"tests/snapshots/x__y.snap": "---\nsource: tests/a.rs\n---\n"}
    | {"tests/b.rs": "#[test]\nfn b() {}\n", "tests/a.rs": "#[test]\nfn a() {}\n"},
    "approved": {"CupTests.Draws.verified.txt": "", "PotTests.cs": "", "CupTests.cs": ""},
    "module for its effect": {
        "rules/share.py": "register('share')\n",
        "rules/__init__.py": "from . import share\ndef may(): ...\n",
        "tests/test_b.py": "def test_b(): ...\n",
        "tests/test_a.py": "from rules import may\ndef test_a(): may()\n",
    },
    "another file's search path": {
        "kit/lib/words.py": "def count(): ...\n",
        "tests/conftest.py": "sys.path += [f'{os.path.dirname(__file__)}/../kit' + '/lib']\n",
        "tests/test_a.py": "from words import count\ndef test_a(): count()\n",
    },
    "search path that climbs": {
        "kit/lib/words.py": "def count(): ...\n",
        "kit/tests/test_a.py": "sys.path.append('../lib')\nimport words\nwords.count()\n",
    },
    "snapshot": {"__snapshots__/a.test.js.snap": "", "b.test.js": "", "a.test.js": ""},
    "snapshot by stem": {"__snapshots__/test_a.ambr": "", "test_ab.py": "", "test_a.py": ""},
    "testdata": {
        "a/testdata/x.txt": "",
        "b/b_test.go": "package b\n",
        "a/a_test.go": "package a\n",
    },
    "side effect": {
        "rules/share.ts": "register('share');\n",
        "rules/index.ts": "import './share';\nexport const may = () => 1;\n",
        "posts.ts": "import { may } from './rules';\nexport const post = () => may();\n",
        "posts.test.ts": "",
    },
    "search path": {
        "kit/lib/words.py": "def count(): ...\n",
        "tests/test_lost.py": "from words import count\ndef test_lost(): count()\n",
        "tests/test_a.py": "import sys\nTOP = Path(__file__).resolve().parents[1]\n"
        "sys.path.insert(0, os.path.join(str(TOP / 'kit'), 'lib'))\n"
        "from words import count\ndef test_a(): count()\n",
    },
    "jest alias": {
        "lib/tax.js": "exports.tax = () => 1;\n",
        "package.json": '{"jest": {"moduleNameMapper": {"^@lib/(.*)$": "<rootDir>/lib/$1"}}}',
        "a.test.js": "const { tax } = require('@lib/tax');\ntax();\n",
    },
    "middleware": {
        "shop/gate.py": "class Gate:\n    def __call__(self, request): ...\n",
        "settings.py": "MIDDLEWARE = ['shop.gate.Gate']\n",
    }
    | SITE
    | REQUEST,
    "hook of requests": {"hooks.py": "@app.before_request\ndef check(): ...\n"} | SITE | REQUEST,
    "filter in a template's part": TAG
    | {"templates/part.html": "{{ a|loud }}", "templates/page.html": "{% include 'part.html' %}"}
    | SITE
    | REQUEST,
    "filter in a test's template": TAG
    | {"tests/test_b.py": "def test_b(): quiet | loud\n"}
    | {"tests/test_a.py": "def test_a(): Template('{{ a | loud }}')\n"},
    "member in a template": {"notes.py": "class Note:\n    def excerpt(self): ...\n"}
    | {"templates/page.html": "{{ note.excerpt }}"}
    | SITE
    | REQUEST,
    "redirect": SITE
    | {"old.py": "def old(request): return redirect('page')\n"}
    | {"tests/test_b.py": "def test_b(client): client.get('/old')\n"}
    | {"tests/test_a.py": "def test_a(client): client.get('/old', follow=True)\n"},
    "computed URL": SITE
    | {"tests/test_b.py": "def test_b(client): client.get('/other')\n"}
    | {"tests/test_a.py": "def test_a(client, site): client.get(site.address())\n"},
    "migration": {"shop/migrations/0002_price.py": "x = 1\n", "a.test.js": ""} | PLAIN,
    "embedded": {
        "db/sql/v1/a.sql": "",
        "go.mod": "module x\n",
        "db/db.go": "package db\n//go:embed sql\nvar files embed.FS\nfunc Up() { use(files) }\n",
        "e2e/test_helper.go": 'package e2e\nimport "x/db"\nfunc start() { db.Up() }\n',
        "db/idle_test.go": "package db\n",
        "e2e/up_test.go": 'package e2e\nimport "x/db"\nfunc TestUp() { db.Up() }\n',
    },
}


@pytest.mark.parametrize("kind", KINDS)
def test_indirect_ties(tree, kind):
    tree(KINDS[kind])
    first, *_, last = KINDS[kind]
    assert list(results("tests", first)) == [last]


def test_a_broad_tie_comes_after_a_traced_test(tree):
    tree(KINDS["migration"] | CLOCK | {"b.py": "from clock import freeze\ndef b(): freeze()\n"})
    tree({"tests/test_z.py": "from b import b\ndef test_z(): b()\n"})
    found = results("tests", "clock.py", "shop/migrations/0002_price.py")
    assert list(found) == ["tests/test_z.py", "other/test_far.py", "tests/test_a.py"]


def test_a_call_of_super_does_not_hide_that_a_library_calls_a_member(tree):
    tree(
        {
            "feeds.py": """
                class Base(Feed):
                    def get_object(self): ...
                class All(Base): ...
                class Shared(Base):
                    def get_object(self): super().get_object()
            """,
            "test_a.py": "from feeds import All\ndef test_a(): All()\n",
        }
    )
    assert list(results("tests", "Base.get_object")) == ["test_a.py"]


def test_a_folder_wins_over_a_symbol_of_its_name(tree):
    tree({"shop/main.py": "shop = 1\n", "shop/cart.py": "", "tests/test_cart.py": ""})
    run = codeq("tests", "shop", "--json")
    assert run.paths == ["tests/test_cart.py"]
    assert "shop/main.py:shop names the symbol" in run.json["warnings"][0]
    assert not results("tests", "shop/main.py:shop")


def test_a_types_other_methods_are_not_affected_for_naming_it(tree):
    tree(
        {
            "go.mod": "module x\n",
            "api/api.go": "package api\ntype API struct{}\nfunc (a *API) Drop() {}\n",
            "api/list.go": "package api\nfunc (a *API) List() {}\n",
            "api/new.go": "package api\nfunc New() *API { return &API{} }\n",
            "Shop.java": "class Shop {\n  Log log = Log.of(Shop.class);\n  void find() {}\n}\n",
        }
    )
    assert list(results("impact", "API.Drop")) == ["api/new.go"]
    assert not results("impact", "Shop.find")


def test_a_component_that_nuxt_imports_by_its_path(tree):
    page = "<template><form-date-field /></template>\n"
    component = "site/components/form/FormDateField.vue"
    root = tree({component: "", "site/pages/a.vue": page, "other/b.vue": page})
    assert not results("impact", component)
    (root / "site/nuxt.config.ts").write_text("")
    assert list(results("impact", component)) == ["site/pages/a.vue"]


def test_a_library_calls_an_override_even_if_a_test_does_too(tree):
    tree(
        {
            "Login.java": "class Login implements Manager { @Override public void check() {} }",
            "Setup.java": "class Setup { void run(Chain chain) { chain.add(new Login()); } }",
            "src/test/LoginTest.java": "class LoginTest { void a(Login login) { login.check(); } }",
        }
    )
    assert "Setup.java" in codeq("impact", "Login.check", "-l").lines


def test_a_test_that_calls_a_method_comes_before_its_types_namesake(tree):
    tree(
        {
            "Shop.cs": "interface IShop { void Sell(); }\n"
            "class Shop : IShop { public void Sell() {} public void Open() {} }",
            "tests/ShopTests.cs": "class ShopTests { [Fact] void A() { new Shop().Open(); } }",
            "tests/SaleTests.cs": "class SaleTests { [Fact] void A() { new Shop().Sell(); } }",
        }
    )
    assert codeq("tests", "Shop.Sell", "-l").lines == ["tests/SaleTests.cs", "tests/ShopTests.cs"]


def test_testmain_runs_around_the_tests_of_its_package(tree):
    main = 'package a\nimport "x/db"\nfunc TestMain(m *testing.M) { db.Start() }\n'
    tree({"go.mod": "module x\n", "db/db.go": "package db\nfunc Start() {}\n"})
    tree({"a/main_test.go": main, "a/b_test.go": "package a\n", "a/c/c_test.go": "package c\n"})
    assert {"a/b_test.go"} == {"a/b_test.go", "a/c/c_test.go"} & set(results("tests", "Start"))


def test_a_global_component_is_the_only_one_of_its_name_in_the_package(tree):
    page = "<template><date-field /></template>\n"
    tree({"a/package.json": "{}", "a/components/DateField.vue": "", "a/Page.vue": page})
    tree({"b/package.json": "{}", "b/Page.vue": page})
    assert list(results("impact", "a/components/DateField.vue")) == ["a/Page.vue"]
    tree({"a/components/old/DateField.vue": ""})
    assert not results("impact", "a/components/DateField.vue")


def test_a_broad_tie_is_a_guess_and_needs_a_client_that_takes_urls(tree):
    tree(KINDS["computed URL"] | {"tests/test_c.py": "def test_c(client): client.get(id=1)\n"})
    run = codeq("tests", next(iter(SITE)))
    assert "tests/test_a.py (test) [a guess" in run.out
    assert "test_c.py" not in run.out
