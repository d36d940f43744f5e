"""FastAPI and Starlette, and Django Ninja, which declares routes as FastAPI does."""

from collections.abc import Iterator

from codeq.core.facts import INJECTED, VALUE_KINDS, Definition
from codeq.core.sites import MOUNT, ROUTE, ROUTER, Site, Target
from codeq.frameworks.annotations import applied_routes, decorated_routes, owner_name
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.routing import (
    MAX_NESTING,
    VERBS,
    Segments,
    methods_of,
    path_site,
    paths_in,
    prefixes_in,
    target_in,
)
from codeq.languages.common.calls import Call
from codeq.languages.common.source_file import SourceFile

_DECORATORS = f"{VERBS.lower()}|websocket|api_route|route"  # with Flask's


def _routes(source: SourceFile) -> Iterator[Site]:
    yield from decorated_routes(source, f"{VERBS.lower()}|websocket")
    yield from decorated_routes(source, "api_route", default_method="GET")
    for call in source.calls("add_api_route"):
        endpoint, methods = target_in(call.argument(-1, "endpoint")), methods_of(call) or ("GET",)
        for each in paths_in(source, call.argument(0, "path"), call.line):
            yield path_site(ROUTE, (each,), endpoint, owner_name(call), methods)
    for call in source.calls("APIRouter"):
        if name := call.assigned_to.rpartition(".")[2]:
            segment = prefixes_in(source, call.argument(None, "prefix"), call.line)[0]
            yield path_site(ROUTER, (segment,), Target((name,)))
    for call in source.calls("include_router|mount|add_router"):
        is_mount = call.name != "include_router"
        prefix = call.argument(0, "path prefix") if is_mount else call.argument(None, "prefix")
        if any(target := target_in(call.argument(int(is_mount), "app router"))):
            for each in prefixes_in(source, prefix, call.line):
                yield path_site(MOUNT, (each,), target, owner_name(call))


def _applied(source: SourceFile) -> Iterator[Site]:
    return applied_routes(source, _DECORATORS)


def _listed(source: SourceFile) -> Iterator[Site]:
    """Starlette's lists of routes. As in Django, a list is a router that others name."""
    prefixes: dict[Call | None, Segments] = {}
    for call, parent in source.nested_calls("Route|WebSocketRoute|Mount"):
        outer = prefixes[call] = prefixes.get(parent, ())
        given = call.argument(1, "endpoint routes app")
        router = "".join(each.name for each in source.around(call.line)[:1])
        for each in paths_in(source, call.argument(0, "path"), call.line) if given else ():
            segments = prefixes[call] = (*outer, each)[-MAX_NESTING:]
            if call.name != "Mount":
                yield path_site(ROUTE, segments, target_in(given), router, methods_of(call))
            elif given and given.name:
                yield path_site(MOUNT, segments, target_in(given), router)


def _dependencies(source: SourceFile) -> Iterator[Definition]:
    """`CurrentUser = Annotated[User, Depends(get_user)]`."""
    for call in source.calls("Depends|Security"):
        for each in source.around(call.line)[:1]:
            if each.kind in VALUE_KINDS | {"type"} and "Annotated[" in source.text_of(each):
                yield each._replace(modifiers=(*each.modifiers, INJECTED))


_CUES = (
    rf"@(?!mock\.)[\w.]+\.(?:{VERBS.lower()}|websocket)\(",
    r"_route(?:\(|r\()",
    r"APIRouter\(",
    r"mount\(",
)

_APPLIED = rf"\.(?:{_DECORATORS})\((?:[^()]|\([^()]*+\)){{1,500}}+\)\("

FRAMEWORK = Framework(
    "FastAPI",
    readers=(
        Reader(_routes, _CUES),
        Reader(_applied, (_APPLIED,)),
        Reader(_dependencies, (r"= Annotated\[",)),
        Reader(_listed, (r"starlette\.routing",)),
    ),
    has_routes=True,
)
