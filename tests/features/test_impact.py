"""`codeq impact` and `codeq tests` on files and symbols."""

import pytest

from codeq import Project
from codeq.features.impact import work_limits
from tests.support import codeq
from tests.symbols.support import depths, results

APP = {
    "app/__init__.py": "",
    "app/hashing.py": "def digest(text):\n    return text\n\ndef salt():\n    return 4\n",
    "app/hub.py": """
        from app.hashing import digest

        def check(text):
            return _hashed(text)

        def _hashed(text):
            return digest(text)

        def greet():
            return "hello"
    """,
    "app/login.py": "from app.hub import check\n\ndef login():\n    return check('')\n",
    "app/home.py": "from app.hub import greet\n\ndef home():\n    return greet()\n",
    "app/seeds.py": "from app.hashing import salt\n\ndef seed():\n    return salt()\n",
    "tests/test_access.py": "from app.login import login\n\ndef test_login():\n    login()\n",
    "tests/test_hashing.py": "from app import hashing\n\ndef test_salt():\n    hashing.salt()\n",
    "tests/test_home.py": "from app.home import home\n\ndef test_home():\n    home()\n",
}


def test_a_hub_passes_a_change_on_only_to_users_of_what_it_affects(tree):
    tree(APP)
    assert depths("impact", "app/hashing.py") == [
        ("app/hub.py", 1),
        ("app/seeds.py", 1),
        ("tests/test_hashing.py", 1),
        ("app/login.py", 2),
        ("tests/test_access.py", 3),
    ]


def test_each_result_names_its_chain(tree):
    tree(APP)
    found = results("impact", "digest")
    assert list(found) == ["app/hub.py", "app/login.py", "tests/test_access.py"]
    assert found["tests/test_access.py"]["via"] == ["app/hashing.py", "app/hub.py", "app/login.py"]
    assert found["app/login.py"]["why"] == [
        "login calls check (app/hub.py), which calls _hashed, which calls digest (app/hashing.py)"
    ]


def test_depth_limits_the_walk_and_narrowing_does_not(tree):
    tree(APP)
    assert depths("impact", "digest", "--depth=2") == [("app/hub.py", 1), ("app/login.py", 2)]
    assert depths("impact", "digest", "--in=tests") == [("tests/test_access.py", 3)]


def test_a_walk_that_is_cut_short_says_so(tree, monkeypatch):
    project = Project(tree(APP))
    monkeypatch.setattr(work_limits, "MAX_WORK", 0)
    report = project.impact("digest")
    assert [each.path for each in report.results] == ["app/hub.py"]
    assert "only to depth 1" in report.warnings[0]
    assert project.impact("digest", depth=9).total == 3


def test_a_name_that_too_many_files_mention_is_followed_only_if_it_is_the_change(tree, monkeypatch):
    project = Project(tree(APP))
    monkeypatch.setattr(work_limits, "MAX_MENTIONERS", 1)
    report = project.impact("digest")
    assert [each.path for each in report.results] == ["app/hub.py"]
    assert report.warnings == [
        "too many files mention check, so uses in other files were not followed; "
        "--depth goes further"
    ]
    assert project.impact("digest", depth=9).total == 3


def test_imports_with_no_visible_use_and_cycles(tree):
    tree({"a.py": "import c\n", "b.py": "import a\n", "c.py": "import b\n"})
    assert depths("impact", "a.py") == [("b.py", 1), ("c.py", 2)]


def test_a_barrel_is_affected_but_not_all_its_importers(tree):
    tree(
        {
            "a.ts": "export function a() {}\n",
            "b.ts": "export function b() {}\n",
            "index.ts": 'export * from "./a";\nexport { b } from "./b";\n',
            "uses_a.ts": 'import { a } from "./index";\na();\n',
            "uses_b.ts": 'import { b } from "./index";\nb();\n',
        }
    )
    assert set(results("impact", "a.ts")) == {"index.ts", "uses_a.ts"}
    assert set(results("impact", "b.ts")) == {"index.ts", "uses_b.ts"}


def test_a_method_that_nothing_names_affects_the_users_of_its_class(tree):
    tree(
        {
            "app/__init__.py": "",
            "app/middleware.py": "class Auth:\n    def process_request(self): ...\n",
            "app/settings.py": "MIDDLEWARE = ['app.middleware.Auth']\n",
        }
    )
    assert depths("impact", "process_request") == [("app/settings.py", 1)]


def test_an_untraced_call_is_believed_only_if_its_name_is_telling(tree):
    tree(
        {
            "user.py": "class User:\n    def get(self): ...\n    def set_password(self): ...\n",
            "forms.py": "def submit(user):\n    user.set_password()\n",
            "other.py": "def read(table):\n    table.get()\n",
        }
    )
    found = results("impact", "user.py")
    assert list(found) == ["forms.py"]
    assert found["forms.py"]["why"][0].endswith("by name only")


def test_targets_from_standard_input_may_include_unknown_paths(tree):
    tree(APP)
    run = codeq("tests", "-", "--json", stdin="app/home.py\n\nbuild/out.py\n")
    assert run.paths == ["tests/test_home.py"]
    assert "build/out.py" in run.json["warnings"][0]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "needs a file"),
        (["app/missing.py"], 2, "app/missing.py"),
        (["missing.py"], 2, "missing.py"),
        (["digets"], 1, "nearest names: digest"),
        (["digest", "--depth=0"], 2, "--depth"),
    ],
)
def test_bad_targets(tree, arguments, status, message):
    tree(APP)
    run = codeq("impact", *arguments)
    assert run.status == status
    assert message in run.err + run.out


def test_the_namesake_comes_first_and_helpers_are_not_tests(tree):
    helper = "from app.hashing import digest\n\ndef make():\n    return digest(digest(''))\n"
    heavy = "from app.hashing import salt\n\ndef test_all():\n    salt(), salt(), salt()\n"
    tree(APP | {"tests/helpers.py": helper, "tests/test_all.py": heavy})
    assert depths("tests", "app/hashing.py") == [
        ("tests/test_hashing.py", 1),
        ("tests/test_all.py", 1),
        ("tests/test_access.py", 3),
    ]
    assert depths("tests", "tests/test_home.py") == [("tests/test_home.py", 0)]


@pytest.mark.parametrize(
    ("source", "test"),
    [
        ("src/cart.py", "tests/test_cart.py"),
        ("src/cart/index.ts", "src/cart/cart.test.ts"),
        ("src/main/java/Cart.java", "src/test/java/CartTest.java"),
        ("lib/line_item.rb", "spec/line_item_spec.rb"),
        ("src/timer.c", "test/test-timer.c"),
    ],
)
def test_naming_conventions(tree, source, test):
    tree({source: "", test: "", "tests/test_other.py": ""})
    assert results("tests", source)[test]["why"] == [f"is named after {source}"]


def test_a_common_name_is_paired_by_folder(tree):
    tree(dict.fromkeys(["auth/utils.py", "mail/utils.py", "tests/auth/test_utils.py"], ""))
    assert list(results("tests", "auth/utils.py")) == ["tests/auth/test_utils.py"]
    assert not results("tests", "mail/utils.py")


def test_go_runs_the_whole_package_with_callers_first(tree):
    tree(
        {
            "go.mod": "module example.test/shop\n",
            "cart/sum.go": "package cart\n\nfunc sum() {}\n",
            "cart/a_test.go": "package cart\n\nfunc TestNothing() {}\n",
            "cart/b_test.go": "package cart\n\nfunc TestSum() { sum() }\n",
            "mail/a_test.go": "package mail\n\nfunc TestMail() {}\n",
        }
    )
    assert list(results("tests", "cart/sum.go")) == ["cart/b_test.go", "cart/a_test.go"]


def test_fixtures_and_inline_tests(tree):
    tree(
        {
            "db.py": "def connect(): ...\n",
            "tests/conftest.py": "from db import connect\n\ndef session():\n    return connect()\n",
            "tests/test_rows.py": "def test_rows(session): ...\n",
            "tests/test_pure.py": "def test_pure(): ...\n",
            "src/lib.rs": "pub fn add() {}\n#[cfg(test)]\nmod tests {\n    fn adds() {}\n}\n",
        }
    )
    assert depths("tests", "connect") == [("tests/test_rows.py", 2)]
    assert len(results("tests", "tests/conftest.py")) == 2
    assert depths("tests", "src/lib.rs") == [("src/lib.rs", 0)]


def test_a_class_is_not_affected_by_its_own_members(tree):
    cart = "class Cart:\n    def a(self): ...\n    def b(self):\n        self.a()\n"
    tree({"cart.py": cart, "shop.py": "from cart import Cart\nCart()\n"})
    assert depths("impact", "Cart") == [("shop.py", 1)]


def test_a_method_that_every_object_has_ties_nothing_together(tree):
    tree(
        {
            "a/Cart.java": 'package a; class Cart { public String toString() { return ""; } }',
            "b/Log.java": "package b; class Log { void all() { items.map(p -> p.toString()); } }",
        }
    )
    assert depths("impact", "a/Cart.java") == []


def test_rust_tests_outside_a_module_count(tree):
    tree({"src/lib.rs": "fn one() {}\n#[test]\nfn works() { one(); }\n"})
    assert depths("tests", "src/lib.rs") == [("src/lib.rs", 0)]


def test_a_decomposed_file_name_matches_a_composed_import_and_glob(tree):
    tree({"cre\u0300me.js": "export default 1;\n", "menu.js": "import a from './cr\u00e8me';\n"})
    assert codeq("impact", "cr\u00e8me.js", "-l").lines == ["menu.js"]
    assert codeq("--glob=cr\u00e8*", "-l").lines == ["cre\u0300me.js"]


def test_of_routes_as_near_as_each_other_those_beside_the_change_come_first(tree):
    route = """
        from flask import Flask
        from shop.tax.rates import rate
        app = Flask(__name__)

        @app.get("/{0}")
        def show():
            return rate()
    """
    files = {f"shop/{name}/views.py": route.format(name) for name in ("cart", "tax")}
    project = Project(tree({"shop/tax/rates.py": "def rate():\n    return 1\n", **files}))
    assert [each.name for each in project.impact("rate").change.reaches] == [
        "GET /tax",
        "GET /cart",
    ]


def test_a_wide_change_gives_the_same_tests_without_tracing_those_that_import_it(tree, monkeypatch):
    base = "from app.hashing import salt\n\ndef shared():\n    salt()\n"
    derived = "from tests.test_base import shared\n\ndef test_derived():\n    shared()\n"
    project = Project(tree({**APP, "tests/test_base.py": base, "tests/test_derived.py": derived}))
    traced = {each.path: each for each in project.tests("app").results}
    monkeypatch.setattr(work_limits, "MANY_CHANGED_FILES", 1)
    quick = {each.path: each for each in project.tests("app").results}
    assert {path: each.depth for path, each in quick.items()} == {
        path: each.depth for path, each in traced.items()
    }
    assert quick["tests/test_derived.py"].depth == 2
    assert [each.kind for each in traced["tests/test_home.py"].matches] == ["import", "call"]
    assert [each.kind for each in quick["tests/test_home.py"].matches] == ["import"]


def test_a_wide_change_reaches_a_test_through_a_helper_of_its_package(tree, monkeypatch):
    monkeypatch.setattr(work_limits, "MANY_CHANGED_FILES", 0)
    helper = 'package it\n\nimport "shop/app"\n\nfunc setUp() { app.Open() }\n'
    user = 'package it\n\nimport "testing"\n\nfunc TestB(t *testing.T) { setUp() }\n'
    files = {"go.mod": "module shop\n", "app/app.go": "package app\n\nfunc Open() {}\n"}
    project = Project(tree({**files, "it/a_test.go": helper, "it/b_test.go": user}))
    assert [each.path for each in project.tests("app").results] == ["it/a_test.go", "it/b_test.go"]


def test_a_file_that_is_reached_only_through_a_guess_is_marked(tree):
    tree(
        {
            "pot.py": "class Pot:\n    def boil_water(self): ...\n",
            "sure.py": "from pot import Pot\n\ndef tea():\n    Pot().boil_water()\n",
            "unsure.py": "def soup(thing):\n    thing.boil_water()\n",
            "lunch.py": "from unsure import soup\n\ndef lunch():\n    soup(1)\n",
        }
    )
    lines = codeq("impact", "Pot.boil_water").lines
    assert [each for each in lines[lines.index("Files:") :] if each.startswith("- ")] == [
        "- sure.py",
        "- unsure.py [a guess]",
        "- lunch.py [a guess, via unsure.py]",
    ]
