"""What each kind's module offers, as its `Join`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import NAME_ONLY, RESOLVED, Edge, Meaning, Symbol


class BaseJoin(ABC):
    def __init__(self, graph: SymbolGraph) -> None:
        self._graph, self._view = graph, graph.view

    def senders(self) -> Iterable[str]:
        """The files that may send something to another part of the application."""
        return ()

    @abstractmethod
    def from_file(self, path: str) -> Iterable[Edge]: ...

    @abstractmethod
    def to(self, targets: Sequence[Symbol]) -> Iterable[Edge]:
        """Each edge has only those of its targets that were asked for."""

    def folds(self, edge: Edge) -> bool:
        """Whether an edge by name is mere plumbing for one of these."""
        return False


def only_to(targets: Sequence[Symbol], edges: Iterable[Edge]) -> Iterator[Edge]:
    for edge in edges:
        if found := tuple(each for each in edge.targets if each in targets):
            yield edge._replace(targets=found)


def wire(
    graph: SymbolGraph,
    path: str,
    line: int,
    column: int,
    targets: Meaning,
    kind: str,
    label: str,
    is_guess: bool = False,
) -> Edge:
    source = graph.file(path).symbol_at(line, column)
    certainty = NAME_ONLY if is_guess else RESOLVED
    return Edge(source, targets, line, column, "call", certainty, indirection=kind, label=label)
