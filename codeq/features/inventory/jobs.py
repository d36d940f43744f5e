"""`list jobs`: what runs in the background, from a queue or by the clock."""

from collections.abc import Iterator
from typing import NamedTuple

from codeq.core.sites import ON_DEMAND, PROVIDES, SCHEDULE, TASK, Site
from codeq.features.inventory.items import Inventory, Item, Place, place_at
from codeq.features.inventory.listing import is_aside
from codeq.features.wires.heirs import inherited_tasks
from codeq.features.wires.messages import Join
from codeq.features.wires.receivers import Receivers
from codeq.index.view import View
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Edge, Symbol

_UNSEEN = "work that plain threads, timers or a queue unknown to codeq run is not listed"


class _Job(NamedTuple):
    name: str
    function: Symbol | None
    sites: list[tuple[str, Site]]
    is_inherited: bool  # other jobs may then have the same function


def inventory(view: View) -> Inventory:
    graph = SymbolGraph(view)
    jobs = [job for job in _jobs(graph) if any(site.form != ON_DEMAND for _, site in job.sites)]
    sent: dict[Symbol | None, list[Edge]] = {}
    for edge in Join(graph).to([job.function for job in jobs if job.function]):
        for each in edge.targets if edge.kind == TASK else ():
            sent.setdefault(each, []).append(edge)
    return Inventory([_item(graph, job, sent.get(job.function, [])) for job in jobs], [_UNSEEN])


def _jobs(graph: SymbolGraph) -> list[_Job]:
    homes = {site.name: path for path, site in inherited_tasks(graph)}
    heirs = {(path, site.name) for path, site in inherited_tasks(graph)}
    jobs: dict[object, _Job] = {}
    for function, name, path, site in _declarations(graph.view, Receivers(graph, TASK)):
        home = (homes.get(name, path) if site.kind == SCHEDULE else path, name)
        key = function if function and home not in heirs else home
        jobs.setdefault(key, _Job(name, function, [], home in heirs)).sites.append((path, site))
    return list(jobs.values())


def _declarations(
    view: View, receivers: Receivers
) -> Iterator[tuple[Symbol | None, str, str, Site]]:
    """Workers, then schedules, then whatever else is handed to a queue."""
    for path, site in receivers.registered:
        name = " ".join((receivers.key(path, site), *site.methods))
        yield next(iter(receivers.functions(path, site)), None), name, path, site
    for path, site in view.sites(SCHEDULE):
        task = site._replace(kind=TASK, name=site.name.partition(" ")[0], value="")
        found = receivers.of(path, task._replace(name=site.name)).functions
        found = found or receivers.of(path, task).functions  # a command, less its arguments
        if name := site.name or (found[0].name if found else "".join(site.target.names[:1])):
            yield next(iter(found), None), name, path, site
    for path, site in receivers.senders:
        if any(site.target) and not site.value and not is_aside(view, path):
            yield from ((each, each.name, path, site) for each in receivers.functions(path, site))


def _item(graph: SymbolGraph, job: _Job, sent: list[Edge]) -> Item:
    sites = [each for each in job.sites if each[1].form != ON_DEMAND]
    (path, site), function = sites[0], job.function
    handler = None
    if function:
        handler = Place(function.name, function.path, graph.definitions(function)[0].line)
    place = Place(handler.symbol if handler else None, path, site.line)
    if handler and site.kind == TASK and site.role != PROVIDES:
        place = handler
    times = list(dict.fromkeys(each.value for _, each in sites if each.kind == SCHEDULE))
    system = next(filter(None, (each.form for _, each in sites)), None)
    summary = ", ".join(filter(None, (system, *times)))
    details = {"system": system, "schedules": times, "handler": None}
    own = (each for each in sent if not job.is_inherited or each.label == job.name)
    uses = [place_at(graph.view, each.source.path, each.line) for each in own]
    return Item(job.name, place, f"[{summary}]" if summary else "", details, handler, uses)
