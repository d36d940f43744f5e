"""Procedures that routers name, and routes that are described apart from their handlers."""

import pytest

from tests.features.wires.support import rows, wires
from tests.support import codeq

SERVER = {
    "server/store.ts": "export const insert = () => 1;\nexport const select = () => 2;\n",
    "server/remove.ts": """
        import { removeMeta } from './meta';
        export const removeRoute = authedProcedure
          // Only its owner may.
          .meta(removeMeta)
          .mutation(async () => 3);
    """,
    "server/meta.ts": """
        export const removeMeta = { openapi: { method: 'DELETE', path: '/notes/{id}' } };
    """,
    "server/notes.ts": """
        import { insert, select } from './store';
        import { removeRoute } from './remove';
        export const noteRouter = createTRPCRouter({
          list: publicProcedure.query(() => select()),
          add: authedProcedure
            .meta({ openapi: { method: 'POST', path: '/notes' } })
            .mutation(async () => {
              const save = () => insert();
              return save();
            }),
          bin: { remove: removeRoute },
        });
    """,
    "server/root.ts": """
        import { noteRouter } from './notes';
        export const appRouter = t.router({ note: noteRouter });
        export type AppRouter = typeof appRouter;
    """,
    "web/client.ts": """
        import type { AppRouter } from '../server/root';
        export const trpc = createTRPCReact<AppRouter>();
    """,
}


def screen(name, body):
    return f"import {{ trpc }} from './client';\nexport function {name}() {{ {body} }}\n"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("trpc.note.list.useQuery()", "note.list-> noteRouter.list"),
        ("trpc.note.add\n.useMutation()", "note.add-> noteRouter.add"),
        ("useQuery(trpc.note.list.queryOptions())", "note.list-> noteRouter.list"),
        ("client.note.bin.remove.mutate(1)", "note.bin.remove-> removeRoute"),
        ("caller.note.add({})", "note.add-> noteRouter.add"),
        ("fetch('/api/trpc/note.list?input=1')", "note.list-> noteRouter.list"),
        ("trpc.v2.note.list.useQuery()", "v2.note.list-> noteRouter.list?"),
        ("trpc.note.rename.useMutation()", None),
        ("form.note.add(1)", None),
    ],
)
def test_a_client_reaches_its_procedure(tree, body, expected):
    tree({**SERVER, "web/page.ts": screen("Page", body)})
    assert wires() == ({f"Page -rpc {expected}"} if expected else set())


def test_a_chain_passes_through_a_procedures_closures(tree):
    tree({**SERVER, "web/page.ts": screen("Page", "trpc.note.add.useMutation()")})
    edges = codeq("calls", "Page", "--to=insert", "--json").json["edges"]
    assert [each["to"]["symbol"] for each in edges] == ["noteRouter.add", "insert"]


def test_procedures_are_listed_by_their_full_names(tree):
    tree({**SERVER, "server/lone.ts": "export const lone = publicProcedure.query(() => 1);"})
    items = codeq("list", "rpcs", "--json").json["items"]
    assert {(e["name"], e["details"]["kind"], e["certainty"]) for e in items} == {
        ("note.list", "query", "resolved"),
        ("note.add", "mutation", "resolved"),
        ("note.bin.remove", "mutation", "resolved"),
        ("lone", "query", "guess"),
    }


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("select", {"server/notes.ts", "web/list.ts"}),
        ("insert", {"server/notes.ts"}),
        ("removeRoute", {"server/notes.ts", "web/bin.ts"}),
    ],
)
def test_a_change_reaches_only_its_own_procedures_clients(tree, target, expected):
    pages = {
        "web/list.ts": screen("List", "trpc.note.list.useQuery()"),
        "web/bin.ts": screen("Bin", "trpc.note.bin.remove.useMutation()"),
    }
    tree(SERVER | pages)
    assert set(codeq("impact", target, "-l").lines) == expected


def test_impact_names_the_procedure(tree):
    tree(SERVER)
    assert "- rpc note.list  server/notes.ts:4" in codeq("impact", "select").lines


def test_openapi_routes_lack_their_prefix_and_say_so(tree):
    tree(SERVER)
    items = codeq("list", "routes", "--json").json["items"]
    assert {(e["name"], e["symbol"], e["certainty"]) for e in items} == {
        ("POST /notes", "noteRouter.add", "guess"),
        ("DELETE /notes/{id}", "removeRoute", "guess"),
    }


def test_a_contract_describes_the_routes_of_its_router(tree):
    tree(
        {
            "contract.ts": """
                import { initContract } from '@ts-rest/core';
                export const contract = c.router({
                  show: { method: 'GET', path: '/notes/:id', responses: { 200: Note } },
                  tags: { add: { method: 'POST', path: '/tags', responses: { 201: Tag } } },
                }, { pathPrefix: '/v1' });
            """,
            "server.ts": """
                import { initServer } from '@ts-rest/express';
                import { contract } from './contract';
                export const served = s.router(contract, {
                  show: guarded(async () => 1),
                  tags: { add: async () => 2 },
                });
            """,
            "page.ts": "export const open = () => fetch('/v1/notes/7');",
        }
    )
    assert rows("routes") == [
        "server.ts:4:GET /v1/notes/:id  -> served.show",
        "server.ts:5:POST /v1/tags  -> served.tags.add",
    ]
    assert wires() == {"open -http GET /v1/notes/:id-> served.show"}


def test_a_typed_client_spells_its_path_with_members(tree):
    tree(
        {
            "server/app.ts": """
                import { Hono } from 'hono';
                export const app = new Hono().post('/my-notes/:id/pin', pin);
                function pin(c) {}
            """,
            "web/api.ts": """
                export class Api {
                  notes = { pin: async () => this.client['my-notes'][':id'].pin.$post({}) };
                }
                export const api = new Api();
            """,
            "web/page.ts": "import { api } from './api';\nconst click = () => api.notes.pin();",
        }
    )
    edges = codeq("calls", "click", "--to=server/app.ts:pin", "--json").json["edges"]
    assert [(e["kind"], e["to"]["symbol"], e["certainty"]) for e in edges] == [
        ("call", "Api.notes.pin", "resolved"),
        ("http", "pin", "resolved"),
    ]


def test_routers_that_are_merged_spread_or_exported_by_default(tree):
    tree(
        {
            "tags.ts": "export default router({\n  all: procedure.query(listTags),\n});\n",
            "user.ts": "export const user = {\n  me: procedure.query(() => 1),\n"
            "} satisfies TRPCRouterRecord;\n",
            "root.ts": "import tags from './tags';\nimport { user } from './user';\n"
            "const own = router({ tags, account: { ...user } });\n"
            "export const app = mergeRouters(own);\n",
        }
    )
    items = codeq("list", "rpcs", "--json").json["items"]
    assert {each["name"] for each in items} == {"tags.all", "account.me"}
