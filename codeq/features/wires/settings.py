"""From a read of a framework's settings object to the constant in a module of settings."""

from collections.abc import Iterator, Sequence

from codeq.core.sites import CONFIGURATION, PROVIDES, SETTING, SETTING_READ, Site
from codeq.features.wires.edges import BaseJoin
from codeq.symbols.model import Edge, Meaning, Symbol


class Join(BaseJoin):
    def from_file(self, path: str) -> Iterator[Edge]:
        for site in self._view.sites_in(path):
            if site.kind == SETTING_READ and (constants := self._constants(site.name)):
                yield self._edge(path, site, constants)

    def to(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        for target in targets:
            if target.name.isupper() and target in self._constants(target.name):
                for path, site in self._view.sites(SETTING_READ, target.name):
                    if self._view.may_use(path, target.path):
                        yield self._edge(path, site, (target,))

    def _constants(self, name: str) -> Meaning:
        sites = self._view.sites(SETTING, name)
        paths = (
            path for path, site in sites if (site.role, site.form) == (PROVIDES, CONFIGURATION)
        )
        return tuple(filter(self._graph.definitions, (Symbol(each, name) for each in paths)))

    def _edge(self, path: str, site: Site, constants: Meaning) -> Edge:
        source = self._graph.file(path).symbol_at(site.line, site.column)
        return Edge(source, constants, site.line, site.column, "reference")
