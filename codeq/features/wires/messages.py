"""From where a task is queued to its worker, and from where an event is sent to its listeners."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from codeq.core.sites import DEFERRED, EVENT, TASK, Site
from codeq.features.wires.edges import BaseJoin, only_to, wire
from codeq.features.wires.receivers import Receivers
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import RESOLVED, Edge, Symbol


class Join(BaseJoin):
    def __init__(self, graph: SymbolGraph) -> None:
        super().__init__(graph)
        self._receivers = {kind: Receivers(graph, kind) for kind in (TASK, EVENT)}
        self._senders = [each for kind in self._receivers.values() for each in kind.senders]
        self._edges: dict[tuple[str, Site], list[Edge]] = {}

    def senders(self) -> Iterator[str]:
        return (path for path, _ in self._senders)

    def from_file(self, path: str) -> Iterator[Edge]:
        for site in (site for where, site in self._senders if where == path):
            yield from self._sent(path, site)
        if self._deferred:
            yield from self._queued(self._graph.incoming(self._deferred, within=path))

    def to(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        names = {each.short_name for each in targets}
        for path, site in self._senders:
            if not names.isdisjoint(self._may_reach(path, site)):
                yield from only_to(targets, self._sent(path, site))
        if deferred := [each for each in targets if each in self._deferred]:
            yield from self._queued(self._graph.incoming(deferred))

    def _may_reach(self, path: str, site: Site) -> set[str]:
        """The names of the functions, which take no looking up."""
        keys = (
            site.name,
            site.name.rpartition(".")[2],
            *self._receivers[site.kind].keys(path, site),
        )
        return _names(site).union(*(self._names_by_key.get(each, ()) for each in keys))

    def _sent(self, path: str, site: Site) -> list[Edge]:
        if (path, site) not in self._edges:
            found, label, is_guess = self._receivers[site.kind].of(path, site)
            place = path, site.line, site.column
            self._edges[path, site] = (
                [wire(self._graph, *place, found, site.kind, label, is_guess)] if found else []
            )
        return self._edges[path, site]

    def _queued(self, edges: Iterator[Edge]) -> Iterator[Edge]:
        for each in edges:
            if each.kind == "call" and each.certainty == RESOLVED:
                yield each._replace(indirection=TASK, label=each.targets[0].name)

    @cached_property
    def _names_by_key(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for receivers in self._receivers.values():
            for path, site in receivers.registered:
                for key in (*receivers.keys(path, site), site.target.member):
                    found.setdefault(key, set()).update(_names(site))
        found.pop("", None)
        return found

    @cached_property
    def _deferred(self) -> list[Symbol]:
        sites = self._graph.view.sites(DEFERRED)
        return [each for pair in sites for each in self._receivers[TASK].functions(*pair)]


def _names(site: Site) -> set[str]:
    return {site.target.member, *(each.rpartition(".")[2] for each in site.target.names)}
