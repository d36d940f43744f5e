"""From where a front end's store is sent an action by name to the function that performs it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from posixpath import dirname, splitext

from codeq.core.sites import EVENT, NAMESPACED, PROVIDES, STORE_ACTION, STORE_MODULE, Site
from codeq.features.routes.patterns import Route
from codeq.features.routes.targets import Targets
from codeq.features.wires.edges import BaseJoin, only_to, wire
from codeq.index.classify.own_code import is_own
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Edge, Symbol

Placed = tuple[str, Site]


class Join(BaseJoin):
    def __init__(self, graph: SymbolGraph) -> None:
        super().__init__(graph)
        self._targets = Targets(graph)
        self._homes: dict[str, list[str]] = {}
        self._handled: dict[str, set[str]] = {}

    def from_file(self, path: str) -> Iterator[Edge]:
        for site in self._view.sites_in(path):
            if site.kind == STORE_ACTION and site.role != PROVIDES:
                yield from self._sent(path, site)

    def to(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        for name in dict.fromkeys(each.short_name for each in targets if self._is_handler(each)):
            for path, site in self._by_name.get(name, ()):
                if site.role != PROVIDES:
                    yield from only_to(targets, self._sent(path, site))

    def _is_handler(self, symbol: Symbol) -> bool:
        """Reading every sender takes long, and most functions are in no store."""
        if symbol.path not in self._handled:
            sites = self._view.sites_in(symbol.path) if symbol.path in self._view else ()
            names = {e.name for e in sites if (e.kind, e.role) == (STORE_ACTION, PROVIDES)}
            self._handled[symbol.path] = names
        return symbol.short_name in self._handled[symbol.path]

    def _sent(self, path: str, site: Site) -> Iterator[Edge]:
        namespace, _, name = site.name.rpartition("/")
        named = [
            (where, each)
            for where, each in self._by_name.get(name, ())
            if each.role == PROVIDES and each.value == site.value
            if where == path or (is_own(self._view, where) and self._view.may_use(path, where))
        ]
        if namespace:
            found, is_guess = self._in_module(namespace, named)
        else:
            found, is_guess = _unqualified(path, site, named), False
        located = (e for pair in found for e in self._targets.handlers(Route(*pair, ())))
        functions = tuple(dict.fromkeys(Symbol(p, each.qualified_name) for p, each in located))
        if functions:
            place, is_guess = (path, site.line, site.column), is_guess or len(functions) > 1
            yield wire(self._graph, *place, functions, EVENT, site.name, is_guess)

    def _in_module(self, namespace: str, named: list[Placed]) -> tuple[list[Placed], bool]:
        """A module that nothing is seen to register is guessed by its file's name."""
        last = namespace.rpartition("/")[2]
        homes = self._files_of(last)
        parts = {each for home in homes for each in self._view.imported(home)}
        found = [e for e in named if e[0] in homes] or [e for e in named if e[0] in parts]
        if homes:
            return found, False
        ending = f"/{namespace}"
        return [e for e in named if f"/{splitext(e[0])[0]}".endswith(ending)] or [
            each for each in named if f"/{dirname(each[0])}".endswith(ending)
        ], True

    def _files_of(self, module: str) -> list[str]:
        if module not in self._homes:
            self._homes[module] = [
                each.path
                for path, site in self._view.sites(STORE_MODULE, module)
                for each in self._targets.meaning(Route(path, site, ()))
            ]
        return self._homes[module]

    @cached_property
    def _by_name(self) -> dict[str, list[Placed]]:
        found: dict[str, list[Placed]] = {}
        for path, site in self._view.sites(STORE_ACTION):
            found.setdefault(site.name.rpartition("/")[2], []).append((path, site))
        return found


def _unqualified(path: str, site: Site, named: list[Placed]) -> list[Placed]:
    """An action's own module comes first, which may be split into the files of one folder."""
    if site.form == NAMESPACED:
        own = [each for each in named if each[0] == path]
        if found := own or [each for each in named if dirname(each[0]) == dirname(path)]:
            return found
    return [each for each in named if each[1].form != NAMESPACED]
