"""Routes that the paths of files spell."""

import json

import pytest

from tests.support import codeq

PAGE = "export default function Page() { return <p/> }\n"
LOADER = "export async function loader() {}\n"
ACTION = "export const action = async () => {};\n"
HANDLER = "export default defineEventHandler(() => 1)\n"


def routes(tree, package, files):
    tree({"package.json": json.dumps({"dependencies": {package: "1"}}), **files})
    return {(e["name"], e["symbol"]) for e in codeq("list", "routes", "--json").json["items"]}


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("_index.tsx", "/"),
        ("notes.$id.tsx", "/notes/:id"),
        ("_auth.login.tsx", "/login"),
        ("notes_.$id.edit/route.tsx", "/notes/:id/edit"),
        ("($lang).about.tsx", "/:lang?/about"),
        ("files.$.tsx", "/files/*"),
        ("sitemap[.]xml.tsx", "/sitemap.xml"),
        ("_app+/teams.$team+/_index.tsx", "/teams/:team"),
        ("_auth.tsx", None),
        ("teams+/_layout.tsx", None),
        ("notes/card.tsx", None),
    ],
)
def test_flat_routes(tree, name, url):
    found = routes(tree, "@remix-run/react", {f"app/routes/{name}": PAGE})
    assert found == ({(f"GET {url}", "Page")} if url else set())


def test_loaders_and_actions_are_handlers(tree):
    text = PAGE + LOADER + ACTION + "const gone = request.method === 'DELETE';"
    assert routes(tree, "@remix-run/react", {"app/routes/notes.tsx": text}) == {
        ("GET /notes", "loader"),
        ("POST /notes", "action"),
        ("DELETE /notes", "action"),
    }


def test_a_list_of_routes_replaces_the_names_of_files(tree):
    listed = """
        import { index, layout, prefix, route } from '@react-router/dev/routes';
        export default [
          index('routes/home.tsx'),
          layout('routes/shell.tsx', [...prefix('notes', [route(':id', './notes/show.tsx')])]),
        ];
    """
    files = {
        "app/routes.ts": listed,
        "app/routes/home.tsx": PAGE,
        "app/routes/shell.tsx": PAGE,
        "app/notes/show.tsx": LOADER + PAGE,
    }
    found = routes(tree, "@react-router/dev", files)
    assert found == {("GET /", "Page"), ("GET /notes/:id", "loader")}


@pytest.mark.parametrize(
    ("package", "path", "text", "expected"),
    [
        ("@sveltejs/kit", "src/routes/+page.svelte", "<p/>", ("GET /", None)),
        (
            "@sveltejs/kit",
            "src/routes/(app)/notes/[id=int]/+server.ts",
            "export const PUT = async () => {};",
            ("PUT /notes/[id]", "PUT"),
        ),
        (
            "@sveltejs/kit",
            "src/routes/login/+page.server.ts",
            "export const actions = { enter: async () => {} };",
            ("POST /login", "actions.enter"),
        ),
        ("nuxt", "pages/notes/index.vue", "<template/>", ("GET /notes", None)),
        ("nuxt", "server/api/notes/[id].put.ts", HANDLER, ("PUT /api/notes/[id]", "default")),
        ("nuxt", "server/routes/feed.ts", HANDLER, ("ANY /feed", "default")),
        ("astro", "src/pages/[slug].astro", "<p/>", ("GET /[slug]", None)),
        ("astro", "src/pages/feed.xml.ts", "export function GET() {}", ("GET /feed.xml", "GET")),
        ("vue", "pages/notes.vue", "<template/>", None),
        ("react", "app/routes/notes.tsx", PAGE, None),
    ],
)
def test_only_a_frameworks_own_project_has_its_routes(tree, package, path, text, expected):
    assert routes(tree, package, {path: text}) == ({expected} if expected else set())
