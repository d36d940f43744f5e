"""How some functions lead to one another, and the route from which they are reached."""

from collections.abc import Iterator, Sequence
from itertools import islice

from codeq.core.results import ChainStep
from codeq.features.calls.call_graph import CallGraph
from codeq.features.calls.model import Hop, Node
from codeq.features.calls.routes import RouteHops
from codeq.features.wires.graph import Wires
from codeq.index.classify.own_code import is_own
from codeq.index.view import View
from codeq.symbols.model import Symbol

# The work is bounded by counts, so that the same question always gets the same answer.
_MAX_HOPS = 3  # from one of the functions to another, or from a route
_MAX_FOLLOWED = 60  # functions, towards callees
_MAX_CLIMBED = 4  # functions, towards callers
_MAX_FILES = 20  # that write the name of a function whose callers are sought
_MAX_STEPS = 10
_ROUTED = 3  # of the first chains, whose route is sought


def connections(view: View, symbols: Sequence[Symbol]) -> list[ChainStep]:
    """The first symbol matters most. Those that nothing connects are left out."""
    wires = Wires(view)
    graph = CallGraph(view, wires)
    nodes = [graph.node(each) for each in dict.fromkeys(symbols) if is_own(view, each.path)]
    arrivals = _among(view, wires, nodes) if len(nodes) > 1 else {}
    starts = list(dict.fromkeys(_start(each, arrivals) for each in nodes))
    leading = {hop.caller for hop in arrivals.values()}
    starts = [each for at, each in enumerate(starts) if each in leading or at < _ROUTED]
    routes = RouteHops(graph)
    for start in starts[:_ROUTED]:
        for hop in _from_route(graph, routes, start):
            _join(arrivals, hop)
    tops = dict.fromkeys(_start(each, arrivals) for each in starts)
    chains = (list(_steps(each, None, 0, arrivals)) for each in tops)
    return list(islice((step for each in chains if each[1:] for step in each), _MAX_STEPS))


def _among(view: View, wires: Wires, nodes: Sequence[Node]) -> dict[Node, Hop]:
    """By each function on a shortest way from one of them to another, the hop that reaches it."""
    arrivals: dict[Node, Hop] = {}
    queue: list[tuple[Node, tuple[Hop, ...]]] = [(each, ()) for each in nodes]
    seen = set(nodes)
    callees: dict[Node, list[Hop]] = view.memo("callees")
    for node, way in islice(queue, _MAX_FOLLOWED):
        if node not in callees:
            # With a graph of its own, so that what is kept owes nothing to earlier lookups.
            callees[node] = CallGraph(view, wires).callees(node)
        for hop in callees[node]:
            if hop.callee in nodes:
                origin = _start((*way, hop)[0].caller, arrivals)
                if hop.callee not in arrivals and hop.callee != origin:
                    for each in (*way, hop):
                        _join(arrivals, each)
            elif hop.callee not in seen and len(way) + 1 < _MAX_HOPS and not hop.is_guess:
                seen.add(hop.callee)
                queue.append((hop.callee, (*way, hop)))
    return arrivals


def _from_route(graph: CallGraph, routes: RouteHops, end: Node) -> Sequence[Hop]:
    queue: list[tuple[Node, tuple[Hop, ...]]] = [(end, ())]
    for node, way in islice(queue, _MAX_CLIMBED):
        if handled := routes.with_routes(node, ()):
            # A handler that is written in place may have its route's name.
            return way if handled[0].caller.symbol == node.symbol else (handled[0], *way)
        if len(way) + 1 < _MAX_HOPS and graph.graph.files_to_search([node.symbol]) <= _MAX_FILES:
            callers = (each for each in graph.callers(node) if not each.is_guess)
            own = (each for each in callers if is_own(graph.view, each.caller.symbol.path))
            queue += [(each.caller, (each, *way)) for each in own]
    return ()


def _join(arrivals: dict[Node, Hop], hop: Hop) -> None:
    """They stay a forest: a function keeps its first caller, and no hop closes a cycle."""
    if _start(hop.caller, arrivals) != hop.callee:
        arrivals.setdefault(hop.callee, hop)


def _start(node: Node, arrivals: dict[Node, Hop]) -> Node:
    while node in arrivals:
        node = arrivals[node].caller
    return node


def _steps(
    node: Node, hop: Hop | None, depth: int, arrivals: dict[Node, Hop]
) -> Iterator[ChainStep]:
    how = (hop.kind, hop.label or None, hop.certainty) if hop else ()
    yield ChainStep(node.symbol.name or None, node.symbol.path, node.line, depth, *how)
    for each in sorted((e for e in arrivals.values() if e.caller == node), key=lambda e: e.line):
        yield from _steps(each.callee, each, depth + 1, arrivals)
