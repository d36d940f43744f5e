"""The routes, RPCs and jobs that run the code which a change affects."""

from collections.abc import Iterator

from codeq.core import sites
from codeq.core.facts import CALLABLE_KINDS
from codeq.core.results import Reached
from codeq.features.impact.propagation import Propagation, Step
from codeq.features.inventory.items import Item
from codeq.features.inventory.listing import inventory_of, is_aside
from codeq.symbols.model import NAME_ONLY, RESOLVED, Symbol

# What `list` calls each kind, with the sites without which it has none.
_LISTS = {"route": ("routes", (sites.ROUTE,)), "job": ("jobs", (sites.TASK, sites.SCHEDULE))}


def entry_points_reached(propagation: Propagation) -> list[Reached]:
    """Nearest first. A command bus puts hundreds at one depth, so folders' names break ties."""
    view = propagation.view
    steps = {
        symbol: step
        for symbol, step in propagation.affected.items()
        if symbol.name and not step.only_tests and symbol.path not in propagation.change.deleted
    }
    if not steps:
        return []
    found = list(_rpcs(propagation, steps)) if view.has_sites(sites.RPC) else []
    found += _fields(propagation, steps) if view.has_sites(sites.FIELD) else ()
    found += _procedures(propagation, steps) if view.has_sites(sites.REGISTRATION) else ()
    members: dict[Symbol, list[Step]] = {}
    for symbol, step in steps.items():
        members.setdefault(_owner(symbol), []).append(step)
    for kind, (name, needed) in _LISTS.items():
        if any(not is_aside(view, path) for each in needed for path, _ in view.sites(each)):
            for item in inventory_of(view, name).items:
                found += _through_handler(propagation, kind, item, steps, members)
    changed = {name for each in propagation.change.symbols for name in _folders(each.path)}

    def nearest_first(each: Reached) -> tuple[int | str, ...]:
        shared = len(changed.intersection(_folders(each.path)))
        return each.certainty != RESOLVED, each.depth, -shared, each.path, each.line, each.name

    return sorted(set(found), key=nearest_first)


def _folders(path: str) -> list[str]:
    return path.split("/")[:-1]


def _through_handler(
    propagation: Propagation,
    kind: str,
    item: Item,
    steps: dict[Symbol, Step],
    members: dict[Symbol, list[Step]],
) -> Iterator[Reached]:
    if not item.handler or not item.handler.symbol:
        return
    handler = Symbol(item.handler.path, item.handler.symbol)
    if inside := members.get(handler):
        # A class that handles a route has a method for each verb.
        others = set(sites.METHODS) - {item.details.get("method")}
        is_any = item.details.get("method") not in sites.METHODS
        causes = [e for e in inside if is_any or e.holder.short_name.upper() not in others]
        causes += [e for e in [steps.get(handler)] if e and (e.edge or not e.cause)]
    elif handler in steps:
        causes = [steps[handler]]
    else:
        # A class's own settings, such as its permissions, hold for each of its handlers.
        owner = steps.get(_owner(handler))
        is_shared = owner is not None and not _is_through_method(propagation, owner)
        causes = [owner._replace(is_guess=True)] if owner and is_shared else []
    if causes:
        nearest = min(causes, key=lambda step: (step.is_guess, step.depth))
        if not nearest.is_guess and _is_through_override(propagation, nearest):
            nearest = nearest._replace(is_guess=True)
        yield _reached(kind, item.name, handler, item.handler.line, nearest)


def _is_through_override(propagation: Propagation, step: Step) -> bool:
    """Code that only holds an object need not make its base run the method that it replaces."""
    return any(
        _is_through_method(propagation, each.cause) and propagation.graph.overridden(member.holder)
        for each in step.chain()
        if each.edge and each.edge.syntax != "call" and each.cause and (member := each.cause.cause)
    )


def _is_through_method(propagation: Propagation, owner: Step) -> bool:
    member = owner.cause if owner.edge is None else None
    found = propagation.graph.definitions(member.holder) if member else []
    return any(each.kind in CALLABLE_KINDS for each in found)


def _rpcs(propagation: Propagation, steps: dict[Symbol, Step]) -> Iterator[Reached]:
    from codeq.features.rpcs.servers import Servers

    servers = Servers(propagation.graph)
    for symbol, step in steps.items():
        for method in (
            () if is_aside(propagation.view, symbol.path) else servers.implemented_by(symbol)
        ):
            line = propagation.graph.definitions(symbol)[0].line
            if line and symbol in servers.running(method):
                yield _reached("rpc", method.label, symbol, line, step)


def _fields(propagation: Propagation, steps: dict[Symbol, Step]) -> Iterator[Reached]:
    from codeq.features.wires.fields import Join

    join, paths = Join(propagation.graph), {each.path for each in steps}
    for field, places in join.provided.items():
        if any(path in paths or site.target.names for path, site in places):
            for each in join.resolvers(field):
                if each in steps and not is_aside(propagation.view, each.path):
                    line = propagation.graph.definitions(each)[0].line
                    yield _reached("rpc", field, each, line, steps[each])


def _procedures(propagation: Propagation, steps: dict[Symbol, Step]) -> Iterator[Reached]:
    from codeq.features.wires.procedures import Join

    for each, names in Join(propagation.graph).names.items():
        if each in steps and not is_aside(propagation.view, each.path):
            line = propagation.graph.definitions(each)[0].line
            yield from (_reached("rpc", name, each, line, steps[each]) for name in names)


def _reached(kind: str, name: str, handler: Symbol, line: int, step: Step) -> Reached:
    certainty = NAME_ONLY if step.is_guess else RESOLVED
    return Reached(kind, name, handler.path, line, handler.name, step.depth, certainty)


def _owner(symbol: Symbol) -> Symbol:
    return Symbol(symbol.path, symbol.name.rpartition(".")[0])
