"""From a client's call to the functions that serve it, and from both to their contract."""

from collections.abc import Iterator, Sequence

from codeq.features.rpcs.clients import ClientCall, Clients
from codeq.features.rpcs.contracts import Method
from codeq.features.rpcs.messages import Messages
from codeq.features.rpcs.servers import Servers
from codeq.features.wires.edges import BaseJoin, wire
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import IMPLEMENTS, RPC, Edge, Meaning, Symbol, united


class Join(BaseJoin):
    def __init__(self, graph: SymbolGraph) -> None:
        super().__init__(graph)
        self._servers = Servers(graph)
        self._clients = Clients(graph, self._servers)
        self._messages = Messages(graph, self._servers, self._clients)
        self._contracts = self._servers.contracts

    def senders(self) -> set[str]:
        names, contracts = self._contracts.by_spelling, self._contracts.by_symbol
        paths = {path for name in names for path in self._graph.view.files_mentioning(name)}
        return paths - {each.path for each in contracts}

    def from_file(self, path: str) -> Iterator[Edge]:
        for call in self._clients.in_file(path):
            ends = (self._servers.running(m) or self._contracts.copies[m][:1] for m in call.methods)
            yield self._edge(call, united(ends))
        for symbol, method in self._contracts.by_symbol.items():
            if symbol.path == path and (running := tuple(self._servers.running(method))):
                first = self._graph.definitions(symbol)[0]
                yield wire(self._graph, path, first.line, first.column, running, RPC, method.label)

    def to(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        wanted: dict[Method, list[Symbol]] = {}
        for each in targets:
            if declared := self._contracts.by_symbol.get(each):
                yield from self._implementations(declared, each)
            for method in [declared] if declared else self._servers.implemented_by(each):
                if declared or each in self._servers.running(method):
                    wanted.setdefault(method, []).append(each)
        for symbol, method in self._contracts.by_symbol.items():
            if (service := Symbol(symbol.path, method.service)) in targets:
                wanted.setdefault(method, []).append(service)
        for method, symbols in wanted.items():
            yield from (self._edge(call, tuple(symbols)) for call in self._clients.of(method))
        yield from self._messages.uses(targets)

    def folds(self, edge: Edge) -> bool:
        """Generated code only carries a call from a client to its server."""
        servers = self._servers
        return servers.is_generated(edge.source.path) and any(
            map(servers.implemented_by, edge.targets)
        )

    def _implementations(self, method: Method, declared: Symbol) -> Iterator[Edge]:
        for each in self._servers.of(method):
            for found in self._graph.definitions(each)[:1]:
                place = found.line, found.column
                yield Edge(each, (declared,), *place, "reference", indirection=IMPLEMENTS)

    def _edge(self, call: ClientCall, targets: Meaning) -> Edge:
        place = call.path, call.use.line, call.use.column
        return wire(self._graph, *place, targets, RPC, call.methods[0].label, call.is_guess)
