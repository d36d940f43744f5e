"""What the passages of an answer call, where that is certain and is not shown already."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from codeq.core.results import Callee, Passage
from codeq.index.classify.own_code import is_own
from codeq.index.view import View
from codeq.search.callers import FUNCTIONS, function_of
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import RESOLVED, Edge, Symbol

MOST_CALLEES = 4  # of one passage


def with_callees(view: View, passages: Sequence[Passage]) -> list[Passage]:
    """Each is named once in an answer."""
    graph = SymbolGraph(view)
    known = {Symbol(each.path, each.symbol) for each in passages if each.symbol}
    first = [
        replace(each, calls=list(islice(_callees(graph, each, known), MOST_CALLEES)))
        for each in passages[:FUNCTIONS]
    ]
    return [*first, *passages[FUNCTIONS:]]


def _callees(graph: SymbolGraph, passage: Passage, known: set[Symbol]) -> Iterator[Callee]:
    """Those of the lines that are shown, the nearest to the best line first. Adds to `known`."""
    view = graph.view
    if (function := function_of(view, passage)) is None:
        return
    calls = [
        edge
        for edge in _certain_calls(view, Symbol(passage.path, function.qualified_name))
        if passage.line <= edge.line <= passage.end_line
    ]
    calls.sort(key=lambda edge: (abs(edge.line - passage.best_line), edge.line, edge.column))
    for target in (edge.targets[0] for edge in calls):
        if target not in known and target.path in view.files and is_own(view, target.path):
            known.add(target)
            for definition in graph.definitions(target)[:1]:
                yield Callee(target.name, target.path, definition.line)


def _certain_calls(view: View, function: Symbol) -> list[Edge]:
    """With a graph of its own, so that what is kept owes nothing to earlier lookups."""
    known: dict[Symbol, list[Edge]] = view.memo("certain calls")
    if function not in known:
        known[function] = [
            edge
            for edge in SymbolGraph(view).outgoing([function])
            if edge.kind == "call" and edge.certainty == RESOLVED and len(edge.targets) == 1
        ]
    return known[function]
