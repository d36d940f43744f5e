"""`list rpcs`: each method or query of each contract, with what serves it and what calls it."""

from collections.abc import Iterable, Iterator

from codeq.core.sites import RPC
from codeq.features.inventory.items import Inventory, Item, Place, place_at
from codeq.features.rpcs.clients import Clients
from codeq.features.rpcs.servers import Servers
from codeq.features.wires import fields, procedures
from codeq.index.view import View
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Symbol

_UNSEEN = (
    "RPCs are read from contracts, schemas and routers, and this tree has none that codeq knows"
)


def inventory(view: View) -> Inventory:
    graph = SymbolGraph(view)
    items = [*_methods(graph), *_fields(graph), *_procedures(graph)]
    return Inventory(items, [] if items else [_UNSEEN])


def _methods(graph: SymbolGraph) -> Iterator[Item]:
    view, servers = graph.view, Servers(graph)
    clients = Clients(graph, servers)
    sites = {(path, site.name): site for path, site in view.sites(RPC)}
    for method, (first, *copies) in servers.contracts.copies.items():
        place = Place(first.name, first.path, sites[first].line)
        uses = [place_at(view, each.path, each.use.line) for each in clients.of(method)]
        item = _item(graph, method.label, place, servers.of(method), uses)
        details = {"package": method.package, "messages": sites[first].value}
        yield item._replace(details={**item.details, **details, "copies": [c.path for c in copies]})


def _fields(graph: SymbolGraph) -> Iterator[Item]:
    view, join = graph.view, fields.Join(graph)
    for name, ((path, site), *_) in join.provided.items():
        uses = [place_at(view, where, line) for where, line, _ in join.callers(name)]
        yield _item(graph, name, place_at(view, path, site.line), join.resolvers(name), uses)


def _procedures(graph: SymbolGraph) -> Iterator[Item]:
    view, join = graph.view, procedures.Join(graph)
    uses: dict[tuple[Symbol, str], list[Place]] = {}
    for edge in join.to(list(join.names)):
        for each in edge.targets:
            place = place_at(view, edge.source.path, edge.line)
            uses.setdefault((each, edge.label), []).append(place)
    for each, kind in join.kinds.items():
        place = Place(each.name, each.path, graph.definitions(each)[0].line)
        doubt = "" if each in join.names else "no router was seen to name it, nor its callers"
        for name in join.names.get(each, [each.name]):
            item = _item(graph, name, place, [each], uses.get((each, name), []))
            yield item._replace(details={**item.details, "kind": kind}, doubt=doubt)


def _item(
    graph: SymbolGraph, name: str, place: Place, serving: Iterable[Symbol], uses: list[Place]
) -> Item:
    served = [Place(each.name, each.path, graph.definitions(each)[0].line) for each in serving]
    details = {"handler": None, "implementations": [each._asdict() for each in served]}
    summary = "" if served else "(no implementation found)"
    return Item(name, place, summary, details, next(iter(served), None), uses)
