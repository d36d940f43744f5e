"""ts-rest, where a contract describes each route, and a router has a handler of the same name."""

from collections.abc import Iterator

from codeq.core.sites import DESCRIBED, DESCRIPTION, ROUTE, Site, Target
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.routing import methods_in, path_site, paths_in, target_at, target_in
from codeq.languages.common.calls import Value
from codeq.languages.common.source_file import SourceFile

_MAX_NESTING = 8


def _routes(source: SourceFile) -> Iterator[Site]:
    for call in source.calls("router"):
        first, second = call.argument(0), call.argument(1)
        if first and first.name and second:
            yield from _handlers(source, first.name, second)
        elif first and call.assigned_to:
            prefix = paths_in(source, second.get("pathPrefix"), call.line) if second else []
            for site in _described(source, call.assigned_to, first):
                yield site._replace(segments=(*prefix[:1], *site.segments))


def _described(source: SourceFile, name: str, row: Value) -> Iterator[Site]:
    if (method := row.get("method")) and row.get("responses"):
        for path in paths_in(source, row.get("path"), row.position[0]):
            yield path_site(DESCRIPTION, (path,), methods=methods_in(method.text))._replace(
                name=name
            )
    elif name.count(".") < _MAX_NESTING:
        for key, value in row.entries:
            inner = value.call.argument(0) if value.call else value
            if key and inner:
                yield from _described(source, f"{name}.{key.string or key.text}", inner)


def _handlers(source: SourceFile, name: str, row: Value) -> Iterator[Site]:
    for key, value in row.entries if name.count(".") < _MAX_NESTING else ():
        place = (key or value).position
        own = next((e for e in source.around(place[0]) if (e.line, e.column) == place), None)
        member = f"{name}.{own.name if own else (key or value).name}"
        if value.entries:
            yield from _handlers(source, member, value)
            continue
        target: Target = target_at(own) if own else target_in(value)
        yield Site(ROUTE, "", *place, target=target, form=DESCRIBED, value=member)


FRAMEWORK = Framework("ts-rest", readers=(Reader(_routes, ("@ts-rest/",)),), has_routes=True)
