"""From an attribute of a page to the method of the script that its event runs."""

from collections.abc import Iterator, Sequence

from codeq.core.sites import CONSUMES, EVENT, PAGE_ACTION, PROVIDES, Site
from codeq.features.wires.edges import BaseJoin, only_to, wire
from codeq.symbols.model import Edge, Symbol


class Join(BaseJoin):
    def from_file(self, path: str) -> Iterator[Edge]:
        for site in self._view.sites_in(path):
            if (site.kind, site.role) == (PAGE_ACTION, CONSUMES):
                yield from self._run(path, site)

    def to(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        paths, methods = {each.path for each in targets}, {each.short_name for each in targets}
        sites = self._view.sites(PAGE_ACTION)
        names = {site.name for path, site in sites if site.role == PROVIDES and path in paths}
        for path, site in sites:
            if site.role == CONSUMES and site.name in names and site.value in methods:
                yield from only_to(targets, self._run(path, site))

    def _run(self, path: str, action: Site) -> Iterator[Edge]:
        """It is a guess where several scripts have the name."""
        methods = tuple(
            Symbol(home, name)
            for home, site in self._view.sites(PAGE_ACTION, action.name)
            if site.role == PROVIDES and self._view.may_use(path, home)
            for name in self._graph.file(home).defined
            if name.partition(".")[2] == action.value
        )
        if methods:
            place, label = (path, action.line, action.column), f"{action.name}#{action.value}"
            yield wire(self._graph, *place, methods, EVENT, label, is_guess=len(methods) > 1)
