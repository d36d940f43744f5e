"""tRPC's procedures, the routers that name them, their clients, and their OpenAPI routes."""

import re
from collections.abc import Iterator

from codeq.core.facts import VALUE_KINDS, Definition
from codeq.core.sites import (
    BY_NAME,
    CONSUMES,
    DESCRIBED,
    DESCRIPTION,
    PROCEDURE,
    REGISTRATION,
    ROUTE,
    Segment,
    Site,
    Target,
)
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.routing import methods_in, path_site, paths_in, target_at
from codeq.languages.common.calls import Call, Value
from codeq.languages.common.source_file import SourceFile

_ENDS = "query|mutation|subscription"
_MAKERS = r"router|create(?:TRPC|Trpc)?Router|mergeRouters"
_HOOKS = (
    r"use(?:Suspense|Prefetch)?(?:Infinite)?Query|useMutation|useSubscription"
    r"|(?:query|infiniteQuery|mutation|subscription)Options"
)
_SENDS = r"query|mutate|subscribe|(?:pre)?fetch(?:Infinite)?|ensureData"
_CLIENT = r"(?i)trpc|api|client|caller|utils|helpers"
_CHAIN = r"(?:this\.)?([\w$]+)(?:\(\))?\.([\w.]+)"
_DIRECT = r"\.(?:(?<=trpc\.)|(?<=aller\.)|(?<=\bapi\.))((?:\w++\.){0,7}(?P<last>\w++))\("
# In a URL, or handed to a helper that puts it in one.
_IN_STRING = r"""(?:(/trpc/)|["'])([a-z]\w*+(?:\.\w++)++)(?=["'`?])"""
_MAX_NESTING = 8
_PREFIX = "the prefix of the OpenAPI handler"


def _procedures(source: SourceFile) -> Iterator[Site]:
    for call in source.calls(_ENDS):
        if "procedure" not in call.root.lower() or not (made := _defined_by(source, call)):
            continue
        target = target_at(made)
        yield Site(PROCEDURE, made.name, made.line, made.column, target=target, form=call.name)
        for meta in (e.argument(0) for e in call.earlier if e.name == "meta"):
            if meta and (described := meta.get("openapi")):
                yield from _routes(source, ROUTE, described, target)
            elif meta and meta.name:
                line = meta.position[0]
                yield Site(ROUTE, "", line, target=target, form=DESCRIBED, value=meta.name)


def _defined_by(source: SourceFile, call: Call) -> Definition | None:
    """The constant or the member that ends where the call does."""
    value = call.result
    line, end = value.position[0], value.tree.reader.last_line(value.node)
    before = (e for e in source.around(line) if (e.line, e.column) < value.position)
    fitting = (each for each in before if each.end_line == end)
    return max(fitting, key=lambda each: (each.line, each.column), default=None)


def _descriptions(source: SourceFile) -> Iterator[Site]:
    for each in source.facts.definitions:
        value = source.value_of(each) if each.kind == "constant" else None
        if value and (described := value.get("openapi")):
            sites = _routes(source, DESCRIPTION, described, Target())
            yield from (site._replace(name=each.name) for site in sites)


def _routes(source: SourceFile, kind: str, described: Value, target: Target) -> Iterator[Site]:
    method, line = described.get("method"), described.position[0]
    prefix = Segment(f"{{{_PREFIX}}}", 0, constants=(_PREFIX,))
    methods = methods_in(method.text) if method else ()
    for path in paths_in(source, described.get("path"), line):
        site = path_site(kind, (prefix, path), target, methods=methods)
        yield site._replace(name=path.text)


def _routers(source: SourceFile) -> Iterator[Site]:
    for each in source.facts.definitions:
        value = _held_by(source, each) if each.kind in VALUE_KINDS and not each.container else None
        is_plain = value and value.entries and "satisfies TRPCRouterRecord" in source.text_of(each)
        if value and (is_plain or _is_router(value)):
            yield from _entries(each.name, value, ())


def _held_by(source: SourceFile, each: Definition) -> Value | None:
    if each.name != "default":
        return source.value_of(each)
    return next((e.result for e in source.calls(_MAKERS) if e.line == each.line), None)


def _is_router(value: Value) -> bool:
    """A router with a contract before its members is another library's."""
    call = value.call
    if call is None or not re.fullmatch(_MAKERS, call.name):
        return False
    items = call.arguments.items
    return call.name == "mergeRouters" or (len(items) == 1 and bool(items[0].entries))


def _entries(router: str, value: Value, keys: tuple[str, ...]) -> Iterator[Site]:
    """A router's members at any depth, each with the keys that lead to it."""
    call = value.call if _is_router(value) else None
    if call or value.entries:
        for each in call.arguments.items if call else ():
            yield from _entries(router, each, keys)
        for key, each in value.entries if len(keys) < _MAX_NESTING else ():
            own = (key.string or key.text) if key else each.text
            yield from _entries(router, each, keys if own.startswith("...") else (*keys, own))
        return
    line, column = value.position
    site = Site(REGISTRATION, ".".join(keys), line, column, router=router)
    if named := re.fullmatch(r"(?:\.\.\.)?([\w$.]+)", value.text):
        yield site._replace(target=Target((named[1],)))
    elif keys and value.call and re.fullmatch(_ENDS, value.call.name):
        yield site._replace(target=Target((".".join((router, *keys)),)))


def _clients(source: SourceFile) -> Iterator[Site]:
    for call in source.calls(f"{_HOOKS}|{_SENDS}"):
        on = call.receiver
        chain = re.fullmatch(_CHAIN, re.sub(r"\s", "", on.text)) if on else None
        if on and chain and (re.fullmatch(_HOOKS, call.name) or re.search(_CLIENT, chain[1])):
            place = on.tree.value(on.node.named_children[-1]).position
            yield Site(PROCEDURE, chain[2], *place, CONSUMES)


def _callers(source: SourceFile) -> Iterator[Site]:
    """A server's own caller has no hook or verb after the procedure's name."""
    for found, _, _ in source.search_code(_DIRECT):
        if not re.fullmatch(f"{_HOOKS}|{_SENDS}", found["last"]):
            yield Site(PROCEDURE, found[1], *source.position(found.start("last")), CONSUMES)


def _requests(source: SourceFile) -> Iterator[Site]:
    for found, line, column in source.search(_IN_STRING):
        yield Site(PROCEDURE, found[2], line, column, CONSUMES, form="" if found[1] else BY_NAME)


FRAMEWORK = Framework(
    "tRPC",
    readers=(
        Reader(_procedures, (r"rocedure\s*+[./]",)),
        Reader(_descriptions, (r"openapi: ?\{",)),
        Reader(_routers, (r"outer\(\s*+\{", r"mergeRouters\(", "TRPCRouterRecord")),
        Reader(_clients, ("trpc", "TRPC", r"\.(?:useQuery|useMutation|mutate)\(")),
        Reader(_callers, ("trpc", r"aller\.")),
        Reader(_requests, (r"api/trpc/", r"/trpc/\$\{")),
    ),
)
