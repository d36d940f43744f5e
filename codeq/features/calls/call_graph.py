"""Reads the symbol graph's edges as calls: which of them run code, and which code."""

from collections.abc import Iterable, Iterator, Sequence

from codeq.core.facts import (
    CALLABLE_KINDS,
    INJECTED,
    OWNER_KINDS,
    SELF,
    SUPER,
    TYPE_KINDS,
    VALUE_KINDS,
    WRAPPER,
)
from codeq.core.sites import BY_NAME, FIELD, HTTP_CALL, RPC
from codeq.features.calls.model import CALL, Hop, Node, Untraced
from codeq.features.wires.graph import Wires
from codeq.index.classify.own_code import standing
from codeq.index.view import View
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import (
    DISPATCH,
    IMPLEMENTS,
    NAME_ONLY,
    OVERRIDE,
    RESOLVED,
    WIRE_KINDS,
    Edge,
    Symbol,
)

_OWN = ("", SELF, SUPER)  # receivers that lack a member only if a library gives it


class CallGraph:
    """A function's calls include those of the closures in it."""

    def __init__(self, view: View, wires: Wires | None = None) -> None:
        self.view, self.graph = view, SymbolGraph(view, wires or Wires(view))
        self._callees: dict[Node, list[Hop]] = {}
        self._untraced: dict[Node, list[Untraced]] = {}
        self._possible_callers: dict[Node, list[Untraced]] = {}

    def node(self, symbol: Symbol) -> Node:
        definitions = self.graph.definitions(symbol)
        # A field may have the name of its getter.
        definitions = [each for each in definitions if each.kind in CALLABLE_KINDS] or definitions
        bodies = [each for each in definitions if not each.declaration] or definitions
        return Node(symbol, bodies[0].line if bodies else 1)

    def with_bodies(self, symbols: Sequence[Symbol]) -> Sequence[Symbol]:
        """A prototype is left out where its body is among them."""
        declared = [s for s in symbols if all(d.declaration for d in self.graph.definitions(s))]
        defined = {each.name for each in symbols if each not in declared}
        return [each for each in symbols if each not in declared or each.name not in defined]

    def functions_in(self, whole: Symbol) -> list[Symbol]:
        """A file or a type, and its outermost functions. A constructor stands for its type."""
        file = self.graph.file(whole.path)
        members = [
            Symbol(whole.path, name)
            for name, (first, *_) in file.defined.items()
            if first.kind in CALLABLE_KINDS and file.holder(first.line) == name
            if not whole.name or name.startswith(f"{whole.name}.")
        ]
        return members if self.graph.constructors(whole) else [whole, *members]

    def callees(self, node: Node) -> list[Hop]:
        """In the order in which they are written."""
        if node not in self._callees:
            self._untraced[node] = []
            self._callees[node] = _each_pair_once(self._outgoing(node))
        return self._callees[node]

    def expect_callers(self, nodes: Sequence[Node]) -> None:
        symbols = (each.symbol for each in nodes if not (each.is_route or each.is_untraced))
        self.graph.expect(each for each in symbols if not self.graph.constructed_by(each))

    def callers(self, node: Node, with_unlikely: bool = False) -> list[Hop]:
        """The surest first, and the project's own code before its tests."""
        self._possible_callers[node] = []
        hops = _each_pair_once(self._incoming(node, with_unlikely))
        known, possible = {each.caller for each in hops}, self._possible_callers[node]
        self._possible_callers[node] = [each for each in possible if each.caller not in known]
        container = Symbol(node.symbol.path, node.symbol.name.rpartition(".")[0])
        if not hops and self._is(container, CALLABLE_KINDS):
            return [Hop(self.node(container), node, node.line, is_passed=True)]

        def order(hop: Hop) -> tuple[bool, int, str, int]:
            path = hop.caller.symbol.path
            return hop.is_guess, standing(self.view, path), path, hop.line

        return sorted(hops, key=order)

    def untraced(self, node: Node) -> Sequence[Untraced]:
        """Of a node whose callees were asked for."""
        return self._untraced.get(node, ())

    def unanswered(self, node: Node) -> list[int]:
        """The lines at which it sends a request that leads to no handler."""
        symbol = node.symbol
        sites = () if node.is_route or node.is_untraced else self.view.sites_in(symbol.path)
        lines = {
            each.line
            for each in sites
            if each.kind == HTTP_CALL and (each.methods or each.form != BY_NAME)
            if self.graph.file(symbol.path).symbol_at(each.line, each.column) == symbol
        }
        edges = self.graph.outgoing([symbol]) if lines else ()
        return sorted(lines - {each.line for each in edges if each.kind in WIRE_KINDS})

    def possible_callers(self, node: Node) -> Sequence[Untraced]:
        """Of a node whose callers were asked for: calls of its name on values of unknown type."""
        if self.graph.is_expected(node.symbol):
            self.callers(node, with_unlikely=True)
        found = self._possible_callers.get(node, ())
        return sorted(found, key=lambda each: standing(self.view, each.caller.symbol.path))

    def _outgoing(self, node: Node) -> Iterator[Hop]:
        graph, symbol = self.graph, node.symbol
        if node.is_route or node.is_untraced or self._is(symbol, OWNER_KINDS):
            return
        for edge in sorted(graph.outgoing([symbol]), key=lambda each: (each.line, each.column)):
            if not symbol.name and self._is(edge.source, CALLABLE_KINDS):
                continue
            targets = self._run_by(edge)
            believed = self._believed(edge, targets)
            if targets and not believed and edge.kind == CALL and edge.receiver not in _OWN:
                self._untraced[node].append(Untraced(node, targets[0].short_name, edge.line))
            for target in self.with_bodies(believed):
                if target.path != symbol.path or not target.name.startswith(f"{symbol.name}."):
                    for meant in graph.aliased(target) or [target]:
                        for each in graph.constructors(meant) or [meant]:
                            yield self._hop(node, self.node(each), edge, meant)

    def _incoming(self, node: Node, with_unlikely: bool) -> Iterator[Hop]:
        symbol = node.symbol
        if node.is_route or node.is_untraced or not symbol.name:
            return
        graph, made = self.graph, self.graph.constructed_by(symbol)
        edges = (
            graph.incoming([symbol, *made]) if made else graph.incoming_one(symbol, with_unlikely)
        )
        for edge in edges:
            source, targets = edge.source, self._run_by(edge)
            if targets and self._is(source, OWNER_KINDS):
                source = Symbol(source.path)  # a class's body runs with its file
            if believed := self._believed(edge, targets):
                yield self._hop(self.node(source), node, edge, believed[0])
            elif targets and edge.kind == CALL and edge.receiver not in _OWN:
                untraced = Untraced(self.node(source), targets[0].short_name, edge.line)
                self._possible_callers[node].append(untraced)

    def _run_by(self, edge: Edge) -> list[Symbol]:
        """The targets that run there, at once or later."""
        if edge.kind in WIRE_KINDS:
            return list(edge.targets)
        if edge.kind in (OVERRIDE, IMPLEMENTS) or edge.syntax not in (CALL, "reference"):
            return []
        is_sure = edge.certainty == RESOLVED
        if edge.syntax == CALL:
            kinds = CALLABLE_KINDS | OWNER_KINDS | (VALUE_KINDS if is_sure else frozenset())
            return [each for each in edge.targets if self._is(each, kinds - {"module", "type"})]
        if self.graph.only_exports(edge):
            return []
        if self.graph.file(edge.source.path).rules.declarative:
            return [each for each in edge.targets if each.name]
        return [
            each
            for each in edge.targets
            if (self._is(each, CALLABLE_KINDS - {"macro"}) or self._wraps_function(each))
            and (is_sure or edge.kind == DISPATCH or self.graph.is_getter(each))
            and not self._reads_field(edge, each)
            and not self._names_type(edge, each)
        ] or [each for each in edge.targets if is_sure and self._is_injected(each)]

    def _is_injected(self, symbol: Symbol) -> bool:
        return any(INJECTED in each.modifiers for each in self.graph.definitions(symbol))

    def _wraps_function(self, value: Symbol) -> bool:
        return any(WRAPPER in each.modifiers for each in self.graph.definitions(value))

    def _names_type(self, edge: Edge, target: Symbol) -> bool:
        """As in `Create(Create request)`, where a parameter's type has the method's name."""
        is_bare_member = not edge.receiver and "." in target.name
        namesakes = self.view.definitions(target.short_name) if is_bare_member else ()
        return any(each.kind in TYPE_KINDS for _, each in namesakes)

    def _reads_field(self, edge: Edge, target: Symbol) -> bool:
        """Where a field and a method share a name, only `Type::name` hands on the method."""
        is_on_type = target.name.endswith(f"{edge.receiver.rpartition('.')[2]}.{target.short_name}")
        has_field = self._is(target, VALUE_KINDS) and not self.graph.is_getter(target)
        return has_field and not self._wraps_function(target) and not (edge.receiver and is_on_type)

    def _believed(self, edge: Edge, targets: Sequence[Symbol]) -> Sequence[Symbol]:
        return self.graph.probably_called(edge._replace(targets=tuple(targets))) if targets else ()

    def _hop(self, caller: Node, callee: Node, edge: Edge, target: Symbol) -> Hop:
        is_wire = edge.kind in WIRE_KINDS
        is_passed = not is_wire and edge.syntax != CALL and not self.graph.is_getter(target)
        kind = edge.indirection or CALL
        hop = Hop(caller, callee, edge.line, kind, edge.certainty, edge.label, is_passed)
        same = self.graph.definitions(target) if caller == callee else ()
        bodies = [each for each in same if each.kind in CALLABLE_KINDS and not each.declaration]
        return hop._replace(is_overload=len(bodies) > 1)

    def implementations(self, node: Node) -> list[Hop]:
        """What runs in place of a method that has no body."""
        found = () if node.is_route or node.is_untraced else self.graph.implementations(node.symbol)
        return [Hop(node, self.node(each), node.line, DISPATCH, NAME_ONLY) for each in found]

    def with_servers(self, nodes: Sequence[Node]) -> Iterator[Node]:
        """A call of a contract's method leads straight to the function that serves it."""
        for node in nodes:
            yield node
            if any(each.kind in (RPC, FIELD) for each in self.view.sites_in(node.symbol.path)):
                edges = self.graph.incoming([node.symbol]) if node.symbol.name else ()
                yield from (self.node(each.source) for each in edges if each.kind == IMPLEMENTS)

    def _is(self, symbol: Symbol, kinds: frozenset[str]) -> bool:
        return any(each.kind in kinds for each in self.graph.definitions(symbol))


def _each_pair_once(hops: Iterable[Hop]) -> list[Hop]:
    """Of several hops between two nodes, the surest, and of those the first."""
    found: dict[tuple[Node, Node], Hop] = {}
    for hop in hops:
        known = found.setdefault((hop.caller, hop.callee), hop)
        if _doubt(hop) < _doubt(known):
            found[hop.caller, hop.callee] = hop
    return list(found.values())


def _doubt(hop: Hop) -> tuple[bool, bool, bool]:
    return hop.is_guess, hop.certainty != RESOLVED, hop.is_passed
