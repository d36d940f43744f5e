"""From a client's call of a procedure to the one that a tree of routers gives that name."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from posixpath import commonpath

from codeq.core.sites import BY_NAME, PROCEDURE, PROVIDES, REGISTRATION, Site
from codeq.features.routes.patterns import Route
from codeq.features.routes.targets import Targets
from codeq.features.wires.edges import BaseJoin, only_to, wire
from codeq.index.classify.own_code import is_own
from codeq.symbols.model import RPC, Edge, Meaning, Symbol

_MAX_DEPTH = 8  # of routers in routers


class Join(BaseJoin):
    def senders(self) -> Iterator[str]:
        return (path for path, site in self._sites if site.role != PROVIDES)

    def from_file(self, path: str) -> Iterator[Edge]:
        for site in self._view.sites_in(path):
            if site.kind == PROCEDURE and site.role != PROVIDES:
                yield from self._sent(path, site)

    def to(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        """Names say first whether the routers need to be followed."""
        if not any(each.short_name in self._short_names for each in targets):
            return
        ends = {_last(name) for each in targets for name in self.names.get(each, ())}
        for path, site in self._sites:
            if _last(site.name) in ends and site.role != PROVIDES:
                yield from only_to(targets, self._sent(path, site))

    @cached_property
    def kinds(self) -> dict[Symbol, str]:
        """Whether each procedure is a query, a mutation or a subscription."""
        targets = Targets(self._graph)
        return {
            Symbol(path, each.qualified_name): site.form
            for path, site in self._sites
            if site.role == PROVIDES
            for _, each in targets.handlers(Route(path, site, ()))
        }

    @cached_property
    def names(self) -> dict[Symbol, list[str]]:
        """Each procedure's, from the routers that no other holds."""
        members: dict[Symbol, list[tuple[str, Symbol]]] = {}
        for path, site in self._view.sites(REGISTRATION):
            for each in self._member(path, site):
                members.setdefault(Symbol(path, site.router), []).append((site.name, each))
        held = {each for r in members if is_own(self._view, r.path) for _, each in members[r]}
        found: dict[Symbol, list[str]] = {}
        level = [("", each) for each in members if each not in held]
        for _ in range(_MAX_DEPTH):
            below = (
                (f"{start}.{key}".strip("."), each)
                for start, router in level
                for key, each in members.get(router, ())
            )
            level = list(dict.fromkeys(below))
            for name, each in level:
                if each in self.kinds:
                    found.setdefault(each, []).append(name)
        return found

    def _member(self, path: str, site: Site) -> Meaning:
        (name,), graph = site.target.names, self._graph
        if graph.definitions(own := Symbol(path, name)):
            return (own,)
        meant = graph.resolve(path, site.line, name)
        return tuple(one for each in meant for one in graph.single_value(each) or [each])

    def _sent(self, path: str, site: Site) -> Iterator[Edge]:
        """Two applications in one tree may each have a procedure of this name."""
        named = exact = self._by_name.get(site.name, [])
        name = site.name
        # The router above may be one that could not be read.
        while not named and name.count(".") > 1 and site.form != BY_NAME:
            name = name.partition(".")[2]
            named = self._by_name.get(name, [])
        shared = {each: len(commonpath([each.path, path])) for each in named}
        if nearest := tuple(each for each in named if shared[each] == max(shared.values())):
            is_guess = len(nearest) > 1 or not exact or site.form == BY_NAME
            yield wire(self._graph, path, site.line, site.column, nearest, RPC, site.name, is_guess)

    @cached_property
    def _sites(self) -> list[tuple[str, Site]]:
        return self._view.sites(PROCEDURE)

    @cached_property
    def _short_names(self) -> set[str]:
        return {site.name for _, site in self._sites if site.role == PROVIDES}

    @cached_property
    def _by_name(self) -> dict[str, list[Symbol]]:
        found: dict[str, list[Symbol]] = {}
        for each, names in self.names.items():
            for name in names:
                found.setdefault(name, []).append(each)
        return found


def _last(name: str) -> str:
    return name.rpartition(".")[2]
