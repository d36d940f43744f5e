import json

import pytest

from tests.languages.support import links_of, targets_of


def resolved(specifier, files, importer="src/main.ts", statement="import '{}'"):
    """`files` holds paths of empty files, and tables of manifests by path."""
    tree = {importer: statement.format(specifier)}
    for entry in files:
        for path, value in ({entry: ""} if isinstance(entry, str) else entry).items():
            tree[path] = value if isinstance(value, str) else json.dumps(value)
    target = targets_of(tree, importer).get(specifier)
    return target[0] if isinstance(target, list) else target


def options(**values):
    return {"compilerOptions": values}


@pytest.mark.parametrize(
    ("specifier", "files", "expected"),
    [
        ("./a.js", ["src/a.ts", "src/a.js"], "src/a.ts"),
        ("./a.mjs", ["src/a.mts"], "src/a.mts"),
        ("./a", ["src/a.d.ts", "src/a/index.ts"], "src/a.d.ts"),
        ("./a/", ["src/a.ts", "src/a/index.tsx"], "src/a/index.tsx"),
        (".", ["src.ts", "src/index.ts"], "src/index.ts"),
        ("./a.service", ["src/a.service.ts"], "src/a.service.ts"),
        ("./a.svg?raw", ["src/a.svg"], "src/a.svg"),
        ("..", [{"package.json": {"main": "lib/x"}}, "lib/x.js"], "lib/x.js"),
        ("..", [{"package.json": {"main": "dist/x.js"}}, "src/x.ts"], "src/x.ts"),
        ("../dist/x.js", ["package.json", "src/x.ts"], "src/x.ts"),
        ("../dist", ["package.json", "src/index.ts"], "src/index.ts"),
        ("../lib/x.js", ["package.json", "lib/y.js", "src/x.ts"], "unresolved"),
        ("../x", ["package.json", "src/x.ts"], "unresolved"),
        ("./gone", [], "unresolved"),
        ("../../a", ["a.ts"], "unresolved"),
        ("@/a", ["src/a.ts"], "unresolved"),
        ("react", ["src/react.ts", "react.ts"], "external"),
        ("node:fs", [], "external"),
        ("$lib", [{"package.json": {}}, "src/lib/index.js"], "src/lib/index.js"),
    ],
)
def test_without_configuration(specifier, files, expected):
    assert resolved(specifier, files) == expected


def test_javascript_prefers_javascript():
    assert resolved("./a", ["a.js", "a.d.ts"], "main.js") == "a.js"


def test_paths_are_inherited_and_the_nearest_config_applies():
    files = [
        {
            "base.json": '\ufeff{ // c\n"compilerOptions": {"paths": {"@/*": ["shared/*",],/**/}}}',
            "a/tsconfig.json": {"extends": ["missing", "../base"]},
            "b/jsconfig.json": {"extends": "../base.json", **options(baseUrl=".")},
        },
        *("shared/x.ts", "b/shared/x.ts"),
    ]
    assert resolved("@/x", files, "a/m.ts") == "shared/x.ts"
    assert resolved("@/x", files, "b/m.ts") == "b/shared/x.ts"
    assert resolved("shared/x", files, "b/m.ts") == "b/shared/x.ts"
    assert resolved("shared/x", files, "a/m.ts") == "external"


def test_the_longest_pattern_wins_and_targets_are_tried_in_order():
    paths = {"*": ["any/*"], "app/*": ["gone/*", "src/*"]}
    files = [{"tsconfig.json": options(paths=paths)}, "src/x.ts", "any/app/x.ts"]
    assert resolved("app/x", files) == "src/x.ts"
    assert resolved("app/gone", files) == "unresolved"
    assert resolved("react", files) == "external"


def test_a_referenced_project_governs_the_files_it_includes():
    configs = {
        "tsconfig.json": {"files": [], "references": [{"path": "./tools"}, {"path": "./app.json"}]},
        "tools/tsconfig.json": options(paths={"x": ["./x"]}),
        "app.json": {"include": ["src/**/*.ts"], **options(paths={"x": ["./src/x"]})},
    }
    assert resolved("x", [configs, "src/x.ts", "tools/x.ts"]) == "src/x.ts"


def test_root_dirs_merge():
    files = [{"tsconfig.json": options(rootDirs=["src", "generated"])}, "generated/x.ts"]
    assert resolved("./x", files) == "generated/x.ts"


def test_extends_a_workspace_package():
    manifests = {
        "package.json": {"workspaces": ["*"]},
        "config/package.json": {"name": "@o/config"},
        "config/base.json": options(paths={"~/*": ["${configDir}/lib/*"]}),
        "src/tsconfig.json": {"extends": "@o/config/base.json"},
    }
    assert resolved("~/x", [manifests, "src/lib/x.ts"]) == "src/lib/x.ts"


@pytest.mark.parametrize(
    ("root", "expected"),
    [
        ({"package.json": {"workspaces": ["p/*"]}}, "p/a/index.js"),
        ({"package.json": {"workspaces": {"packages": ["./p/**"]}}}, "p/a/index.js"),
        ({"pnpm-workspace.yaml": "packages:\r\n# c\r\n- 'p/*' # c\r\nx: 1"}, "p/a/index.js"),
        ({"pnpm-workspace.yaml": "packages: [q, p/*]"}, "p/a/index.js"),
        ({"pnpm-workspace.yaml": "packages:\n  - p/*\n  - '!p/a'"}, "external"),
        ({"pnpm-workspace.yaml": "packages:\n  - q\nother:\n  - p/*"}, "external"),
        ({"package.json": {"dependencies": {"a": "file:p/a"}}}, "p/a/index.js"),
        ({"package.json": {"workspaces": ["p/*"], "dependencies": {"a": "^1.0.0"}}}, "external"),
        ({"package.json": {"workspaces": ["p/*"], "dependencies": {"a": "npm:b@2"}}}, "external"),
        ({"package.json": {}}, "external"),
    ],
)
def test_workspaces(root, expected):
    package = {"p/a/package.json": {"name": "a", "version": "2.0.0"}}
    assert resolved("a", [root, package, "p/a/index.js"]) == expected


@pytest.mark.parametrize(
    ("specifier", "manifest", "expected"),
    [
        ("a", {"exports": "./src/x.ts"}, "p/src/x.ts"),
        ("a", {"exports": {"require": "./x.js", "import": "./src/x.ts"}}, "p/src/x.ts"),
        ("a", {"exports": {"svelte": "./x.js"}}, "p/x.js"),
        ("a", {"exports": {".": {"types": "./dist/index.d.mts"}}}, "p/src/index.ts"),
        ("a", {"exports": {"types": "./t/x.d.ts", "default": "./src/x.ts"}}, "p/src/x.ts"),
        ("a", {"exports": {"types": "./t/x.d.ts", "default": "./x.js"}}, "p/t/x.d.ts"),
        ("a/f/x", {"exports": {"./f/*": "./dist/esm/*.js"}}, "p/src/x.ts"),
        ("a/x", {"exports": {"./*": "./src/*.ts", "./x": None}}, "unresolved"),
        ("a/x", {"exports": "./src/index.ts"}, "unresolved"),
        ("a", {"main": "./build/cjs/x.js"}, "p/src/x.ts"),
        ("a", {"module": "dist/a.esm.js"}, "p/src/index.ts"),
        ("a", {"types": "emitted/y.d.ts"}, "p/code/y.ts"),
        ("a/dist/x", {}, "p/src/x.ts"),
        ("a/gone", {}, "unresolved"),
    ],
)
def test_package_entries(specifier, manifest, expected):
    manifests = {
        "package.json": {"workspaces": ["p"]},
        "p/package.json": {"name": "a", **manifest},
        "p/tsconfig.build.json": options(outDir="emitted", rootDir="code"),
    }
    files = [manifests, "p/x.js", "p/src/x.ts", "p/src/index.ts", "p/code/y.ts", "p/t/x.d.ts"]
    assert resolved(specifier, files) == expected


def test_self_reference_and_private_imports():
    manifest = {
        "name": "me",
        "exports": {"import": "./a.js", "require": "./b.js"},
        "imports": {"#lib/*": "./*.js", "#dependency": "lodash"},
    }
    files = [{"package.json": manifest}, "a.js", "b.js"]
    assert resolved("me", files) == "a.js"
    assert resolved("me", files, statement="require('{}')") == "b.js"
    assert resolved("#lib/b", files) == "b.js"
    assert resolved("#dependency", files) == "external"
    assert resolved("#other", files) == "unresolved"


@pytest.mark.parametrize(
    ("statement", "specifier", "expected"),
    [
        ("vi.mock('{}')", "./a", "src/a.ts"),
        ("vi.mock('{}')", "react", None),
        ("entry('{}')", "src/a.ts", "src/a.ts"),
        ("entry('{}')", "./gone.js", None),
        ("/// <reference path='{}' />", "a.ts", "src/a.ts"),
        ("declare module '{}' {{}}", "./a", "src/a.ts"),
        ("declare module '{}' {{}}", "*.css", None),
    ],
)
def test_other_mentions(statement, specifier, expected):
    assert resolved(specifier, [{"package.json": {}}, "src/a.ts"], statement=statement) == expected


def test_links_keep_each_member():
    files = {"m.js": "import a, { b } from './x'; import * as c from './x'", "x.js": ""}
    assert [link.member for link in links_of(files, "m.js")] == ["default", "b", ""]


@pytest.mark.parametrize(
    "broken",
    [
        "{",
        "[]",
        pytest.param("[" * 5000, id="nested"),
        {"extends": "./tsconfig.json", "references": [{"path": "."}, 1], "files": []},
        {"extends": 1, "include": {}, **options(paths={"*": 1}, baseUrl=[1], rootDirs=2)},
        {"name": [], "main": 1, "exports": 1, "imports": [], "workspaces": 1, "dependencies": 1},
    ],
)
def test_a_broken_manifest_loses_only_itself(broken):
    files = [{"tsconfig.json": broken, "package.json": broken}, "src/a.ts"]
    assert resolved("./a", files) == "src/a.ts"
    assert resolved("react", files) == "external"
