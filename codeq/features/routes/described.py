"""Routes whose method and path are described apart from their handlers, as in a contract."""

from collections.abc import Iterator
from posixpath import commonpath

from codeq.core.sites import DESCRIBED, DESCRIPTION
from codeq.features.routes.patterns import Route, routes_at
from codeq.symbols.graph import SymbolGraph


def completed(graph: SymbolGraph, route: Route) -> Iterator[Route]:
    """With the nearest description of its name. With none, it is no route."""
    site = route.site
    if site.form != DESCRIBED:
        yield route
        return
    named = graph.view.sites(DESCRIPTION, site.value)
    homes = {each.path for each in graph.resolve(route.path, site.line, site.value.split(".")[0])}
    named.sort(key=lambda each: (each[0] not in homes, -len(commonpath([each[0], route.path]))))
    for path, description in named[:1]:
        whole = site._replace(methods=description.methods, value="")
        yield from (Route(route.path, whole, e.pieces) for e in routes_at(graph, path, description))
