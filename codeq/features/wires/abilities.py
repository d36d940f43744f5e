"""From a check of a permission, by its name, to the function that decides it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from codeq.core.sites import ABILITY, CONSUMES, PROVIDES, Site
from codeq.core.words import split
from codeq.features.routes.patterns import Route
from codeq.features.routes.targets import Targets
from codeq.features.wires.edges import BaseJoin, only_to
from codeq.symbols.model import Edge, Symbol


class Join(BaseJoin):
    def from_file(self, path: str) -> Iterator[Edge]:
        for site in self._view.sites_in(path):
            if (site.kind, site.role) == (ABILITY, CONSUMES):
                yield from self._decided(path, site)

    def to(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        asked = {(each.path, each.short_name) for each in targets}
        names = [split(e.name) for path, e in self._rules if (path, e.target.member) in asked]
        for path, site in self._view.sites(ABILITY) if names else ():
            if site.role == CONSUMES and split(site.name) in names:
                yield from only_to(targets, self._decided(path, site))

    def _decided(self, path: str, check: Site) -> Iterator[Edge]:
        """The rule for the subject's own type comes before one that takes any."""
        named = [
            (where, each)
            for where, each in self._rules
            if split(each.name) == split(check.name) and self._view.may_use(path, where)
        ]
        subject = self._subject(path, check)
        fitting = [pair for pair in named if pair[1].value and split(pair[1].value) == subject]
        for where, rule in (fitting or [pair for pair in named if not pair[1].value])[:1]:
            found = Targets(self._graph).handlers(Route(where, rule, ()))
            targets = tuple(Symbol(where, each.qualified_name) for _, each in found)
            source = self._graph.file(path).symbol_at(check.line, check.column)
            yield Edge(source, targets, check.line, check.column, "call")

    def _subject(self, path: str, check: Site) -> list[str]:
        """The words of its type's name, or else of its own."""
        types = self._graph.type_of(path, check.line, check.value) if check.value else ()
        return split(types[0].short_name if types else check.value.rpartition(".")[2].strip("$()"))

    @cached_property
    def _rules(self) -> list[tuple[str, Site]]:
        return [each for each in self._view.sites(ABILITY) if each[1].role == PROVIDES]
