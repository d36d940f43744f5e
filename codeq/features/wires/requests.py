"""From an HTTP request that code sends to the function that handles it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from codeq.core.facts import OWNER_KINDS
from codeq.core.sites import BY_NAME, GIVEN, HTTP_CALL, MOUNT, ROUTE, Site
from codeq.features.routes.handlers import routes_for
from codeq.features.routes.links import Links
from codeq.features.routes.names import RouteNames
from codeq.features.routes.patterns import Route, routes_at, spelt
from codeq.features.routes.requests import Answer, RequestMatcher, last_word
from codeq.features.routes.route_table import RouteTable
from codeq.features.wires.edges import BaseJoin, only_to, wire
from codeq.index.classify import roles
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import HTTP, Edge, Symbol, united


class Join(BaseJoin):
    def __init__(self, graph: SymbolGraph) -> None:
        super().__init__(graph)
        self._edges: dict[tuple[str, Site], list[Edge]] = {}

    def senders(self) -> Iterator[str]:
        return iter(self._requests)

    def from_file(self, path: str) -> Iterator[Edge]:
        # Reading every request takes long, and most files send none.
        if any(each.kind == HTTP_CALL for each in self._view.sites_in(path)):
            for site in self._requests.get(path, ()):
                yield from self._sent(path, site)

    def to(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        """The table of routes is slow to make, so names say first whether it is needed."""
        names = {_plain(step) for each in targets for step in each.name.split(".")[-2:]}
        named = {site.target for name in names for site in self._routes_by_name.get(name, ())}
        if not named or not self._requests:
            return
        paths = {each.path for each in targets}
        routes = [
            each
            for each in self._matcher.all
            if each.route.site.target in named
            and any(path in paths for path, _ in self._table.handlers(each.route))
        ]
        words = {last_word(each.shape) for each in routes}
        # A mount may add to the start of a route's name.
        endings = tuple({each.route.site.route_name for each in routes} - {""})

        def may_fit(site: Site) -> bool:
            if site.form == GIVEN:
                return any(each.endswith(endings) for each in self._links.names_for(site))
            if site.form == BY_NAME:
                return site.name.endswith(endings)
            return "/" not in site.name or any(word in site.name.lower() for word in words)

        for path, requests in self._requests.items() if routes else ():
            for site in filter(may_fit, requests):
                yield from only_to(targets, self._sent(path, site))

    def like(self, request: str) -> Iterator[Edge]:
        """The requests that go where this one does. Its handler may serve other routes too."""
        asked = routes_for(self._view, self._table, request)
        routes = [each.route for each in asked.fitting]
        urls = {spelt(pattern) for route in routes for pattern in self._table.patterns(route)}
        either = ((), (asked.method,))  # a sender's method may be unknown
        handlers = united(self._handlers(route, verbs) for route in routes for verbs in either)
        for edge in self.to(handlers):
            methods, _, url = edge.label.partition(" ")
            is_any = not asked.method or methods == "ANY"
            if url in urls and (is_any or asked.method in methods.split("|")):
                yield edge

    def _sent(self, path: str, site: Site) -> list[Edge]:
        if (path, site) not in self._edges:
            requests = routes_at(self._graph, path, site)
            self._edges[path, site] = [edge for each in requests for edge in self._answered(each)]
        return self._edges[path, site]

    def _answered(self, request: Route) -> Iterator[Edge]:
        site = request.site
        matches, is_guess = self._routes_of(request)
        if handlers := united(self._handlers(each.route, site.methods) for each in matches):
            taken = dict.fromkeys((*each.route.site.methods, "ANY")[0] for each in matches)
            method = site.methods[0] if site.methods else "|".join(taken)
            label = f"{method} {spelt(matches[0].pattern)}"
            place = request.path, site.line, site.column
            yield wire(self._graph, *place, handlers, HTTP, label, is_guess)

    def _routes_of(self, request: Route) -> Answer:
        if request.site.form == GIVEN:
            return self._links.answer(request.path, request.site)
        if request.site.form == BY_NAME:
            return self._names.answer(request.site)
        return self._matcher.answer(request)

    def _handlers(self, route: Route, methods: Sequence[str]) -> Iterator[Symbol]:
        for path, each in self._table.handlers(route)[:1]:
            owner = Symbol(path, each.qualified_name)
            verbs = methods if each.kind in OWNER_KINDS else ()
            members = (Symbol(path, f"{owner.name}.{verb.lower()}") for verb in verbs)
            yield next(filter(self._graph.definitions, members), owner)

    @cached_property
    def _requests(self) -> dict[str, list[Site]]:
        """A route is declared in much the same words."""
        routes = (*self._routes, *self._view.sites(MOUNT))
        declared = {(path, site.line) for path, site in routes}
        found: dict[str, list[Site]] = {}
        for path, site in self._view.sites(HTTP_CALL) if routes else ():
            if (path, site.line) not in declared and self._is_sent(path, site):
                found.setdefault(path, []).append(site)
        return found

    def _is_sent(self, path: str, site: Site) -> bool:
        """Outside the tests, a URL that is built from a name is a link, unless a verb sends it."""
        flags = self._view.files[path].roles
        is_link = site.form == BY_NAME and not site.methods and not flags & roles.TEST
        return not (flags & roles.VENDORED or is_link)

    @cached_property
    def _routes(self) -> list[tuple[str, Site]]:
        return self._view.sites(ROUTE)

    @cached_property
    def _routes_by_name(self) -> dict[str, list[Site]]:
        found: dict[str, list[Site]] = {}
        for _, site in self._routes:
            target = site.target
            steps = (step for name in target.names for step in name.split(".")[-2:])
            for name in [target.member] if target.member else steps:
                found.setdefault(_plain(name), []).append(site)
        return found

    @cached_property
    def _table(self) -> RouteTable:
        return RouteTable(self._view)

    @cached_property
    def _matcher(self) -> RequestMatcher:
        return RequestMatcher(self._view, self._table)

    @cached_property
    def _names(self) -> RouteNames:
        return RouteNames(self._view, self._matcher.all)

    @cached_property
    def _links(self) -> Links:
        return Links(self._view, self._names)


def _plain(name: str) -> str:
    """The same however a language spells it."""
    return name.rpartition(".")[2].replace("_", "").lower()
