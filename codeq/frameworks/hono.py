"""Hono's mounts, base paths, `on`, `openapi` and client. Other routes are read with Express's."""

import re
from collections.abc import Iterator

from codeq.core.sites import ROUTER, Segment, Site, Target
from codeq.frameworks.express import router_in, routers_of
from codeq.frameworks.framework import Finding, Framework, Reader
from codeq.frameworks.http_clients import request_site
from codeq.frameworks.routers import Routers
from codeq.frameworks.routing import VERBS, methods_in, path_site, prefixes_in
from codeq.languages.common.calls import Call
from codeq.languages.common.source_file import SourceFile

_SENDS = rf"\$(?:{VERBS.lower()})"


def _routes(source: SourceFile) -> Iterator[Finding]:
    routers = routers_of(source)
    for call in source.calls("route|on|basePath|openapi"):
        items = call.arguments.items
        if call.name == "route" and len(items) == 2:
            yield from routers.mounts(call, items[0], router_in(routers, items[1]))
        elif call.name == "on" and len(items) > 2 and (methods := methods_in(items[0].text)):
            yield from routers.routes(call, items[1], items[-1], methods)
        elif call.name == "openapi" and len(items) > 1:
            yield from _described(routers, call)
        elif call.name == "basePath" and items:
            segment = prefixes_in(source, items[0], call.line)[0]
            parent = "" if routers.is_made(call) else routers.of(call)
            yield path_site(ROUTER, (segment,), Target((routers.result_of(call),)), parent)


def _described(routers: Routers, call: Call) -> Iterator[Finding]:
    """`openapi(createRoute({...}), handler)`. One that another file describes stays unknown."""
    given, handler = call.arguments.items[:2]
    made = routers.source.binding(given) or given
    row = (made.call.argument(0) if made.call else None) or made
    method = row.get("method")
    methods = methods_in(method.text) if method else ()
    yield from routers.routes(call, row.get("path") or given, handler, methods)


def _requests(source: SourceFile) -> Iterator[Site]:
    """`client.notes[":id"].$get()` spells its path with members."""
    for call in source.calls(_SENDS):
        text = re.sub(r"\s", "", call.receiver.text) if call.receiver else ""
        chain = re.fullmatch(r"""(?:this\.)?\w+((?:\.\w+|\[["'][^"']+["']\])+)""", text)
        if chain and not call.string(0):
            steps = (a or b for a, b in re.findall(r"""\.(\w+)|["']([^"']+)["']""", chain[1]))
            path = "/".join(re.sub(r"^:(\w+).*", r"{\1}", e) for e in steps if e != "index")
            yield request_site(Segment(f"/{path}", call.line), call.column, methods_in(call.name))


FRAMEWORK = Framework(
    "Hono",
    readers=(Reader(_routes, (r"[hH]ono\b",)), Reader(_requests, (rf"\.{_SENDS}\(",))),
    has_routes=True,
)
