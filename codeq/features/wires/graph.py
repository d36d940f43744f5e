"""The symbol graph, with the edges that cross a wire."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import import_module

from codeq.core import sites
from codeq.core.shared_tuple import shared
from codeq.features.wires.edges import BaseJoin
from codeq.index.view import View
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Edge, Symbol

# Each module of this package, with the kinds of site without which it has nothing to join.
_JOINS = {
    "rpcs": (sites.RPC, sites.STUB),
    "bindings": (sites.BINDING,),
    "settings": (sites.SETTING_READ,),
    "fields": (sites.FIELD,),
    "procedures": (sites.REGISTRATION,),
    "requests": (sites.HTTP_CALL,),
    "messages": (sites.TASK, sites.EVENT),
    "stores": (sites.STORE_ACTION,),
    "abilities": (sites.ABILITY,),
    "page_actions": (sites.PAGE_ACTION,),
    "model_hooks": (sites.MODEL_HOOK,),
}


def wired_graph(view: View) -> SymbolGraph:
    return SymbolGraph(view, Wires(view))


class Wires:
    def __init__(self, view: View) -> None:
        self._view = view
        self._from: dict[str, list[Edge]] = {}

    def senders(self) -> list[str]:
        return sorted({path for each in self._joins for path in each.senders()})

    def from_file(self, path: str) -> list[Edge]:
        if path not in self._from:
            self._from[path] = [edge for each in self._joins for edge in each.from_file(path)]
        return self._from[path]

    def outgoing(self, source: Symbol) -> Iterator[Edge]:
        inside = f"{source.name}." if source.name else ""
        return (e for e in self.from_file(source.path) if f"{e.source.name}.".startswith(inside))

    def incoming(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        named = shared(tuple(each for each in targets if each.name))
        return (edge for each in self._joins for edge in each.to(named)) if named else iter(())

    def folds(self, edge: Edge) -> bool:
        return any(each.folds(edge) for each in self._joins)

    @cached_property
    def _joins(self) -> list[BaseJoin]:
        graph = SymbolGraph(self._view)
        return [
            import_module(f"{__package__}.{name}").Join(graph)
            for name, kinds in _JOINS.items()
            if any(map(self._view.has_sites, kinds))
        ]
