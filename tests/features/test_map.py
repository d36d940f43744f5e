import pytest

from codeq.core.errors import CodeqError
from codeq.features.map.project_map import map_finding, map_of
from codeq.features.map.prose import opening_paragraph
from codeq.index.codebase import Codebase
from codeq.index.store.records import Stage
from codeq.ops.calls import call_from
from codeq.ops.local_searcher import LocalSearcher
from codeq.ops.registry import OPERATIONS
from codeq.render.style import Style
from tests.support import codeq

USER = "from shop.db import Model\n\nclass {}(Model): ...\n"
SHOP = {
    "README.md": "# Shop\n\n[![CI](a.svg)](b)\n\nShop sells **hats** to [people](c) with heads.\n",
    "package.json": '{"name": "lint-tools"}',
    "pyproject.toml": """
        [project]
        name = "shop"
        description = "An online hat shop."
        [project.scripts]
        shopctl = "shop.cli:run"
        """,
    "shop/__init__.py": "",
    "shop/cli.py": "def run(): ...\n",
    "shop/db/__init__.py": '"""Stores things in tables."""\nfrom .base import Model\n',
    "shop/db/base.py": "class Unused: ...\nclass Model: ...\n",
    "shop/web/cart.py": USER.format("Cart"),
    "shop/web/order.py": USER.format("Order"),
    "shop/vendor/six.py": "class Six: ...\n",
    "shop/api_pb2.py": "class Message: ...\n",
    "tests/test_cart.py": "from shop.vendor.six import Six\ndef main(): ...\n",
}


def entries(run):
    return [(each["path"], each["kind"], each["name"]) for each in run.json["entry_points"]]


def test_a_map_introduces_the_projects_own_code(tree):
    tree(SHOP)
    run = codeq("map", "--json")
    found = run.json
    assert (found["name"], found["description"]) == ("shop", "An online hat shop.")
    assert found["introduction"] == "Shop sells hats to people with heads."
    assert entries(run) == [
        ("shop/cli.py", "command", "shopctl"),
        ("shop/__init__.py", "library", None),
    ]
    assert found["parts"][0]["path"].startswith("shop/db")
    assert found["parts"][0]["summary"] == "Stores things in tables."
    assert found["files"][0]["path"] == "shop/db/base.py"
    assert [each["name"] for each in found["files"][0]["symbols"]] == ["Model"]
    assert not any(word in run.out for word in ("six.py", "api_pb2", "test_cart"))


@pytest.mark.parametrize("budget", [400, 600])
def test_a_small_budget_keeps_the_gist(tree, budget):
    tree(SHOP)
    run = codeq("map", "--budget", budget)
    assert len(run.out) <= budget
    assert run.lines[0] == "shop: An online hat shop."
    assert "shopctl" in run.out


def test_a_folder_of_tests_is_mapped_when_asked_for(tree):
    tree(SHOP)
    assert codeq("map", "tests", "--json").json["files"][0]["path"] == "tests/test_cart.py"


def test_go_files_rank_by_use_though_they_import_nothing(tree):
    user = "package main\nfunc {}() {{ var e Engine; _ = e }}\n"
    engine = "package main\ntype Engine struct{}\n"
    tree({"a.go": user.format("main"), "b.go": user.format("stop"), "z.go": engine})
    run = codeq("map", "--json")
    assert run.json["files"][0]["path"] == "z.go"
    assert entries(run) == [("a.go", "program", None)]


def test_entries_of_an_unbuilt_package_lead_to_source(tree):
    manifest = '{"name": "hat", "bin": "dist/cli.js", "exports": {".": "./dist/index.js"}}'
    tree({"package.json": manifest, "src/cli.ts": "", "src/index.ts": ""})
    assert entries(codeq("map", "--json")) == [
        ("src/cli.ts", "command", "hat"),
        ("src/index.ts", "library", "hat"),
    ]


def test_broken_manifests_and_empty_trees_are_no_errors(tree):
    root = tree({})
    assert codeq("map").status == 1
    tree({"package.json": '{"name": [', "pyproject.toml": "[[", "a.js": "", "a.py": ""})
    assert codeq("map", "--json").json["name"] == root.name


def test_the_finding_starts_with_what_introduces_the_project(tree):
    root = str(tree(SHOP))
    finding = Codebase(root, root).answer(Stage.LINKS, lambda view: map_finding(map_of(view)))
    assert [hit.path for hit in finding.hits[:3]] == ["README.md", "pyproject.toml", "shop/cli.py"]


@pytest.mark.parametrize(
    "readme",
    [
        "====\nShop\n====\n\n.. image:: a.svg\n\nShop sells ``hats`` to many people.\n",
        "<!-- Licensed to you\n\nunder some dull terms -->\nShop sells hats to many people.",
        '<p align="center">\n <h1>Shop</h1>\n Shop sells hats to many people.<br/>by me\n</p>',
    ],
)
def test_a_readmes_opening(readme):
    assert opening_paragraph(readme, 80) == "Shop sells hats to many people."


@pytest.mark.parametrize(
    ("command", "values"),
    [
        ("read", {"target": "secrets/signing.py"}),
        ("read", {"target": "secrets/signing.py:1"}),
        ("read", {"target": "WITHHELD"}),
        ("read", {"target": ".env"}),
        ("outline", {"path": "secrets/signing.py"}),
        ("outline", {"path": "."}),
        ("map", {}),
        ("graph", {"json": True}),
    ],
)
def test_nothing_of_a_secret_file_shows(tree, command, values):
    key = (
        f"-----BEGIN RSA PRIVATE KEY-----\n{'MIIEowIBAAKCAQEA' * 4}\n-----END RSA PRIVATE KEY-----"
    )
    signing = f'import hunter2\nWITHHELD = "hunter2"\nKEY = """{key}"""\n'
    files = {".env": "hunter2=hunter2\n", "secrets/signing.py": signing}
    root = str(tree(files | {"a.py": "import secrets.signing"}))
    codebase = Codebase(root, root, hide_secrets=True)
    try:
        call = call_from(OPERATIONS[command], values)
        shown = repr(LocalSearcher(codebase).answer(call, Style(root, root)))
    except CodeqError as error:
        shown = error.message
    assert "hunter2" not in shown
    assert command == "read" or "WITHHELD" not in shown


def test_a_benchmark_folder_that_the_program_imports_is_its_own(tree):
    tree({"cli.py": "import benchmark.timer", "benchmark/timer.py": "", "benchmark/slow.py": ""})
    found = codeq("map", "--json").json
    assert (found["languages"], found["left_out"]) == ({"python": 2}, {"benchmark": 1})


def test_applications_start_where_their_framework_says(tree):
    main = "package a; class {} {{ public static void main(String[] args) {{}} }}"
    tree(
        {
            "a/ShopApplication.java": main.format("ShopApplication"),
            "a/Hints.java": "package a; class Hints { Object o = ShopApplication.class; }",
            "a/Tool.java": main.format("Tool"),
            "a/ToolTest.java": "package a; class ToolTest { Tool tool; }",
            "app/layout.tsx": "export default function Root() {}",
        }
    )
    found = [path for path, _, _ in entries(codeq("map", "--json"))]
    assert sorted(found) == ["a/ShopApplication.java", "a/Tool.java", "app/layout.tsx"]


def test_a_rails_application_has_no_library_and_its_migrations_are_left_out(tree):
    tree(
        {
            "config.ru": "",
            "config/application.rb": "",
            "lib/clock.rb": "",
            "db/migrate/20240101_add_hats.rb": "class AddHats\nend\n",
            "db/migrations/loader.rb": "",
        }
    )
    run = codeq("map", "--json")
    assert entries(run) == [("config.ru", "program", None)]
    assert run.json["left_out"] == {"migration": 1}
    assert codeq("map", "db/migrate", "--json").json["languages"] == {"ruby": 1}


def test_android_and_dotnet_programs(tree):
    tree(
        {
            "app/src/main/AndroidManifest.xml": """
                <activity android:name=".Other"/>
                <activity android:name=".Home">
                  <category android:name="android.intent.category.LAUNCHER"/>
                </activity>
            """,
            "app/src/main/Home.kt": "class Home\n",
            "app/src/main/Other.kt": "class Other\n",
            "src/Api/Program.cs": "Run();\n",
        }
    )
    found = [path for path, _, _ in entries(codeq("map", "--json"))]
    assert found == ["app/src/main/Home.kt", "src/Api/Program.cs"]


def test_unused_files_do_not_pad_a_map(tree):
    tree({f"job{number}.py": "def run(): ...\n" for number in range(50)})
    assert len(codeq("map", "--json").json["files"]) == 30


def test_an_opening_skips_pointers_and_never_stops_inside_brackets():
    readme = "Learn how this was built in our long guide.\n\nShop sells hats to many people.\n"
    assert opening_paragraph(readme, 80) == "Shop sells hats to many people."
    long = "Shop sells hats to people (tall ones, short ones and all the others) in town."
    assert opening_paragraph(long, 50) == "Shop sells hats to people."


def test_a_crate_starts_at_its_main_file_and_not_at_its_build_script(tree):
    tree(
        {
            "Cargo.toml": '[package]\nname = "app"',
            "build.rs": "fn main() {}",
            "src/main.rs": "mod ui;\npub struct Window;\nfn main() {}",
            "src/ui.rs": "use crate::Window;",
        }
    )
    assert [each["path"] for each in codeq("map", "--json").json["entry_points"]] == ["src/main.rs"]


@pytest.mark.parametrize(
    ("description", "introduction"),
    [
        ("图书馆借阅系统", "为小型图书馆管理借阅和归还。"),
        ("家計簿アプリ", "毎日の支出を記録するツールです。"),
    ],
)
def test_a_description_without_spaces_is_shown(tree, description, introduction):
    manifest = f'{{"name": "hon", "description": "{description}"}}'
    readme = f"# hon\n\n[English](en.md) | 简体中文\n\n{introduction}\n"
    tree({"package.json": manifest, "README.md": readme, "index.js": "export const a = 1;\n"})
    assert codeq("map").lines[:2] == [f"hon: {description}", f"README.md: {introduction}"]


def test_a_type_that_is_annotated_as_generated_is_left_out(tree):
    licence = "// Some terms of the licence, which go on for a long while.\n" * 30
    tree({"A.java": f'{licence}@Generated("tool")\nclass A {{}}\n', "B.java": "class B {}\n"})
    assert "generated 1" in codeq("map").out
