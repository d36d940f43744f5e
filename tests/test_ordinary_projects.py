"""Layouts and manifests as people really have them, from the files to the answer."""

import pytest

from tests.cli.support import cli
from tests.fuzz_seeds import DECLARED, MANIFESTS
from tests.support import write_files

COMMENTS = {
    "// note": "tsconfig.json base.json .mod .work .zig .swift .gradle",
    "# note": ".toml .cfg .ini .py .yaml Makefile Lists.txt .build .gemspec .exs",
    "-- note": ".rockspec .cabal",
    "<!-- note -->": ".xml .csproj .props",
}


# What makes the manifests of each decide something.
MORE = {
    "main.go": {"a/a.go": "package a", "b/b.go": "package b"},
    "main.php": dict.fromkeys(["src/A.php", "old/A.php"], "<?php namespace App; class A {}"),
    "app/Main.cs": {"c/c.csproj": "<Project/>", "c/Thing.cs": DECLARED["app/Main.cs"]},
}


def with_comments(name, text):
    mark = next((mark for mark, ends in COMMENTS.items() if name.endswith((*ends.split(),))), "")
    return f"{mark}\n\n{text}\n\n{mark}\n".encode()


SAVED = {
    "BOM and CRLF": lambda name, text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda name, text: text.encode("utf-16"),
    "comments and blank lines": with_comments,
}


def edges():
    return {(e["from"], e["to"], e["kind"]) for e in cli("graph", "--json").json["edges"]}


@pytest.mark.parametrize("source", [each for each in MANIFESTS if each != "lib/main.ex"])
def test_manifests_as_people_save_them(tree, source):
    def imported(save):
        write_files(root, {name: save(name, text) for name, text in manifests.items()})
        return {to for importer, to, _ in edges() if importer == source}

    code, manifests, *others = MANIFESTS[source]
    suffix = source[source.rindex(".") :]
    declared = {name: DECLARED.get(source, "") * name.endswith(suffix) for name in others}
    root = tree(declared | {source: code} | MORE.get(source, {}))
    clean = imported(lambda name, text: text.encode())
    assert clean and imported(lambda name, text: b"") != clean, "the manifests must matter"
    assert {form: imported(save) for form, save in SAVED.items()} == dict.fromkeys(SAVED, clean)


def test_a_typescript_workspace(tree):
    tree(
        {
            "package.json": '{"workspaces": ["packages/*"]}',
            "base.json": '{"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["shared/*"]}}}',
            "shared/x.ts": "export type X = 1;",
            "packages/app/tsconfig.json": '{"extends": "../../base.json"}',
            "packages/app/main.ts": """
                import "./a.js";
                import "./dir";
                import type { X } from "@/x";
                import { renamed } from "kit";
                const old = require("./old");
                import("./lazy");
                // import "./unused";
                renamed();
            """,
            "packages/kit/package.json": '{"name": "kit", "exports": "./dist/index.js"}',
            "packages/kit/tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
            "packages/kit/src/index.ts": 'export * from "@/x";',
            "packages/kit/src/x.ts": 'export { original as renamed } from "./impl";',
            "packages/kit/src/impl.ts": "export function original() {}",
        }
        | {f"packages/app/{name}.ts": "" for name in ("a", "dir/index", "old", "lazy", "unused")}
    )
    assert {(to, kind) for importer, to, kind in edges() if importer.endswith("main.ts")} == {
        ("packages/app/a.ts", "import"),
        ("packages/app/dir/index.ts", "import"),
        ("packages/app/old.ts", "import"),
        ("packages/app/lazy.ts", "dynamic"),
        ("packages/kit/src/index.ts", "import"),
        ("shared/x.ts", "type"),
    }
    found = cli("--export=renamed", "--json").json["results"]
    assert (found[0]["path"], found[0]["relation"]) == ("packages/kit/src/impl.ts", "defines")
    assert (found[-1]["path"], found[-1]["relation"]) == ("packages/app/main.ts", "uses")


def test_a_python_project_with_a_src_folder(tree):
    tree(
        {
            "pyproject.toml": '[project.entry-points.shop]\nauth = "app.middleware:Auth"\n',
            "src/app/__init__.py": "",
            "src/app/main.py": '''
                """import app.unused"""
                import json
                from typing import TYPE_CHECKING
                from loose import part
                if TYPE_CHECKING:
                    from app.models import User
                MIDDLEWARE = ["app.middleware.Auth"]
            ''',
            "src/app/middleware.py": "class Auth: ...\n",
            "src/app/models.py": "class User: ...\n",
        }
        | dict.fromkeys(["src/app/json.py", "src/app/unused.py", "src/loose/part.py"], "")
    )
    assert {(to, kind) for importer, to, kind in edges() if importer.endswith("main.py")} == {
        ("src/loose/part.py", "import"),
        ("src/app/models.py", "type"),
        ("src/app/middleware.py", "string"),
    }
    uses = cli("refs", "Auth", "--relation=uses", "--json").json["results"]
    assert {(each["path"], each["matches"][0]["kind"]) for each in uses} == {
        ("pyproject.toml", "string"),
        ("src/app/main.py", "string"),
    }
