"""What a front end and a workspace of packages need of `calls`, `list` and `ask`."""

import json

import pytest

from tests.support import codeq

SERVER = "import express from 'express';\nexpress().get('/notes', (req, res) => 1);\n"


def chain(start, goal):
    edges = codeq("calls", start, f"--to={goal}", "--json").json["edges"]
    return [each["to"]["symbol"] for each in edges]


@pytest.mark.parametrize(
    ("loaded", "expected"),
    [
        ("lazy(() => import('./editor'))", "Editor"),
        ("React.lazy(() => import('./editor').then((m) => ({ default: m.Small })))", "Small"),
        ("dynamic(() => import('./editor').then((m) => m.Small), { ssr: false })", "Small"),
    ],
)
def test_a_lazy_component_is_the_one_that_it_loads(tree, loaded, expected):
    tree(
        {
            "editor.tsx": "export default function Editor() { save() }\n"
            "export function Small() { save() }\nfunction save() {}\n",
            "lazy.tsx": f"export const Late = {loaded};\n",
            "page.tsx": "import { Late } from './lazy';\nconst Page = () => <Late/>;\n",
        }
    )
    assert chain("Page", "save") == [expected, "save"]


def test_a_wrapped_function_may_be_handed_on(tree):
    tree(
        {
            "actions.ts": "function insert() {}\n"
            "export const add = client.schema(Note).action(async () => insert());\n",
            "page.tsx": "import { add } from './actions';\n"
            "const Page = () => <form action={add}/>;\n",
        }
    )
    assert chain("Page", "insert") == ["add", "insert"]


@pytest.mark.parametrize(
    ("manifest", "expected"),
    [({"private": True}, ["spare"]), ({"version": "0.0.0"}, ["spare"]), ({"version": "1.0.0"}, [])],
)
def test_only_a_published_package_is_a_library(tree, manifest, expected):
    tree(
        {
            "packages/text/package.json": json.dumps({"name": "text", **manifest}),
            "packages/text/index.js": "export function cut() {}\nexport function spare() {}\n",
            "server.js": f"import {{ cut }} from './packages/text';\n{SERVER}cut();\n",
        }
    )
    assert [e["name"] for e in codeq("list", "unused", "--json").json["items"]] == expected


def test_a_declared_variable_is_used_where_a_string_names_it(tree):
    tree(
        {
            "env.d.ts": "interface ProcessEnv { MAIL_HOST?: string }\n",
            "mail.ts": "export const host = () => env('MAIL_HOST');\n",
        }
    )
    assert "mail.ts" in codeq("ask", "where is MAIL_HOST used?", "-l").lines


@pytest.mark.parametrize("folder", ["", "packages/app-tests/"])
def test_one_kind_of_tests_has_its_own_command(tree, folder):
    scripts = {"test": "vitest", "test:e2e": "playwright test"}
    tree({f"{folder}package.json": json.dumps({"scripts": scripts}), "a.js": "let a;\n"})
    said = "\n".join(codeq("ask", "how do I run the end-to-end tests?").lines)
    assert "Translation: list commands --match=e2e" in said
    assert "npm run test:e2e" in said
