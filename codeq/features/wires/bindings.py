"""Between code and the files that supply or use it by its full name, as an SQL mapper does."""

from collections.abc import Iterator, Sequence

from codeq.core.facts import BOUND
from codeq.core.sites import BINDING, PROVIDES, Site
from codeq.features.wires.edges import BaseJoin
from codeq.symbols.model import IMPLEMENTS, Edge, Symbol


class Join(BaseJoin):
    def from_file(self, path: str) -> Iterator[Edge]:
        """A method runs the statement that supplies its body."""
        for name, (first, *_) in self._graph.file(path).defined.items():
            if first.kind == "method" and BOUND not in first.modifiers:
                method = Symbol(path, name)
                for home, site in self._view.sites(BINDING, self._full_name(method)):
                    if site.role == PROVIDES:
                        yield self._call(method, self._holder(home, site))

    def to(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        for target in targets:
            supplied = self._supplied_by(target)
            for path, site in self._view.sites(BINDING, supplied or self._full_name(target)):
                if not (supplied and site.role == PROVIDES):
                    kind = IMPLEMENTS if site.role == PROVIDES else ""
                    place = site.line, site.column
                    yield Edge(
                        self._holder(path, site), (target,), *place, "string", indirection=kind
                    )
            for path, each in self._view.definitions(target.short_name) if supplied else ():
                if self._full_name(method := Symbol(path, each.qualified_name)) == supplied:
                    yield self._call(method, target)

    def _full_name(self, symbol: Symbol) -> str:
        return f"{self._view.facts(symbol.path).package}.{symbol.name}".lstrip(".")

    def _supplied_by(self, symbol: Symbol) -> str:
        """The full name of a bound definition; "" for any other."""
        bound = {
            (d.line, d.column) for d in self._graph.definitions(symbol) if BOUND in d.modifiers
        }
        sites = self._view.sites_in(symbol.path) if bound else ()
        return next((each.name for each in sites if (each.line, each.column) in bound), "")

    def _holder(self, path: str, site: Site) -> Symbol:
        return self._graph.file(path).symbol_at(site.line, site.column)

    def _call(self, method: Symbol, statement: Symbol) -> Edge:
        first = self._graph.definitions(method)[0]
        return Edge(method, (statement,), first.line, first.column, "call")
