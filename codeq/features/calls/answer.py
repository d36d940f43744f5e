"""Answers a request for callees, callers or chains."""

from collections.abc import Callable, Sequence
from itertools import islice

from codeq.core.requests import CallsRequest
from codeq.core.sites import EVENT
from codeq.features.calls.call_graph import CallGraph
from codeq.features.calls.ends import end_named
from codeq.features.calls.guesses import GuessedCallers
from codeq.features.calls.model import Calls, ColdTrail, End, Hop, Node, Row, Untraced
from codeq.features.calls.routes import RouteHops
from codeq.features.calls.walks import MAX_CHAINS, MAX_FOLLOWED, Step, Walk, chains, tree
from codeq.index.view import View
from codeq.languages.containers import is_common

_MAX_NAMED = 5
_MAX_UNTRACED = 20


def find_calls(view: View, request: CallsRequest, is_shown: Callable[[str], bool]) -> Calls:
    """`is_shown` chooses among the files that are found. The walk still passes through others."""
    graph = CallGraph(view)
    start = end_named(graph, request.target)
    guessed, blind_spots = GuessedCallers(view), list(start.blind_spots)
    if request.to is None:
        found = _tree(graph, request, start, guessed)
    else:
        end = end_named(graph, request.to)
        found = _chains(graph, request, start, end, guessed)
        blind_spots += end.blind_spots
    blind_spots = list(dict.fromkeys(blind_spots)) or guessed.warnings()
    if request.callers and view.has_sites(EVENT):
        from codeq.features.wires.unsent import unsent_warnings

        callers = (*start.functions, *map(found.far_end, found.rows))
        blind_spots += unsent_warnings(graph.graph, {each.symbol for each in callers})
    found = found._replace(warnings=[*found.warnings, *blind_spots], blind_spots=blind_spots)
    return found._replace(rows=_narrowed(found, is_shown))


def _tree(graph: CallGraph, request: CallsRequest, start: End, guessed: GuessedCallers) -> Calls:
    depth = request.depth or 1
    if request.callers:
        roots, step = start.functions, _backward(graph, guessed)
        graph.expect_callers(roots)
    else:
        roots, step = start.nodes, _forward(graph, start)
        depth += start.handlers is not None  # the handler is not what one asks a route about
    walk = tree(roots, step, depth, request.callers)
    found = Calls(request.target, None, request.callers, roots, walk.rows)
    if start.is_whole and walk.rows:
        used = set(map(found.near_end, walk.rows))
        found = found._replace(roots=[each for each in roots if each in used])
    if request.callers:
        possible = (each for node in walk.followed for each in graph.possible_callers(node))
        untraced = list(dict.fromkeys(islice(possible, _MAX_UNTRACED)))
    else:
        # An empty answer is explained even by the names that many libraries have.
        unknown = () if walk.rows else (e for node in roots for e in graph.untraced(node))
        untraced = _untraced(graph, walk.followed, {each.name for each in unknown})
    warnings = [*start.warnings, *_limits(walk)]
    return found._replace(untraced=untraced[:_MAX_UNTRACED], warnings=warnings)


def _chains(
    graph: CallGraph, request: CallsRequest, start: End, end: End, guessed: GuessedCallers
) -> Calls:
    warnings = [*start.warnings, *end.warnings]
    found = Calls(request.target, request.to, False, [], [], warnings=warnings)
    goals, step = dict.fromkeys(graph.with_servers(end.functions)), _forward(graph, start)
    if not start.nodes or not goals:
        return found

    def surely(node: Node) -> list[Hop]:
        return [hop for hop in step(node) if not hop.is_guess]

    # A longer chain that holds is worth more than a short one that may not.
    walk = chains(start.nodes, goals, surely, request.depth)
    if not walk.rows:
        walk = chains(start.nodes, goals, step, request.depth)
    found = found._replace(warnings=[*warnings, *_limits(walk)])
    if walk.rows:
        roots = dict.fromkeys(row.hop.caller for row in walk.rows if row.parent is None)
        return found._replace(roots=list(roots), rows=walk.rows)
    backward = _backward(graph, guessed)
    hops = (hop for goal in list(goals)[:_MAX_NAMED] for hop in backward(goal))
    callers = list(dict.fromkeys(hop.caller for hop in hops if hop.caller not in goals))
    reached = walk.followed[len(start.nodes) :]
    leads = {each.symbol.short_name for each in (*goals, *callers)}
    untraced = _untraced(graph, walk.followed, leads)
    cold = ColdTrail(len(reached), reached[-_MAX_NAMED:], callers[:_MAX_NAMED])
    found = found._replace(warnings=[*found.warnings, *_lost_requests(graph, walk.followed)])
    return found._replace(roots=start.nodes[:_MAX_NAMED], untraced=untraced[:_MAX_NAMED], cold=cold)


def _lost_requests(graph: CallGraph, nodes: Sequence[Node]) -> list[str]:
    lost = (f"{node.symbol.path}:{line}" for node in nodes for line in graph.unanswered(node))
    places = list(islice(lost, _MAX_NAMED))
    return [f"no route was found for the requests at {', '.join(places)}"] if places else []


def _forward(graph: CallGraph, start: End) -> Step:
    roots = set(start.functions)

    def step(node: Node) -> Sequence[Hop]:
        if node.is_route:
            return [hop for hop in start.handlers or () if hop.caller == node]
        # Further on, the call itself leads to the implementations that its receiver allows.
        return graph.callees(node) or (graph.implementations(node) if node in roots else [])

    return step


def _backward(graph: CallGraph, guessed: GuessedCallers) -> Step:
    routes = RouteHops(graph)

    def step(node: Node) -> Sequence[Hop]:
        traced = [] if node.is_untraced else routes.with_routes(node, graph.callers(node))
        return [*traced, *guessed.of(node, traced)]

    return step


def _untraced(graph: CallGraph, nodes: Sequence[Node], leads: set[str]) -> list[Untraced]:
    """Calls of the `leads` first. Those of other names that many libraries have are left out."""
    found: dict[tuple[Node, str], Untraced] = {}
    for each in (each for node in nodes for each in graph.untraced(node)):
        if each.name in leads or not is_common(each.name):
            found.setdefault((each.caller, each.name), each)
    return sorted(found.values(), key=lambda each: each.name not in leads)


def _limits(walk: Walk) -> list[str]:
    cut = f"stopped after following {MAX_FOLLOWED} functions; start from a narrower target"
    more = f"more chains are as short as these {MAX_CHAINS}"
    return [cut] * walk.is_cut + [more] * walk.has_more_chains


def _narrowed(found: Calls, is_shown: Callable[[str], bool]) -> list[Row]:
    """The rows that end in a wanted file, and those that lead to them."""
    kept: set[int | None] = set()
    for at, row in reversed(list(enumerate(found.rows))):
        if at in kept or is_shown(found.far_end(row).symbol.path):
            kept |= {at, row.parent}
    places = {old: new for new, old in enumerate(sorted(at for at in kept if at is not None))}
    return [
        row if row.parent is None else row._replace(parent=places[row.parent])
        for row in map(found.rows.__getitem__, places)
    ]
