"""From a GraphQL operation to the resolvers of the fields that it asks for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from posixpath import commonpath

from codeq.core.facts import Definition
from codeq.core.sites import AS_WRITTEN, DECLARED, FIELD, PROVIDES, Site
from codeq.features.routes.patterns import Route
from codeq.features.routes.targets import Targets
from codeq.features.wires.edges import BaseJoin, wire
from codeq.frameworks.rpc_names import MUTATING_METHODS, operation_spellings
from codeq.index.classify import roles
from codeq.index.classify.own_code import is_own
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import IMPLEMENTS, RESOLVED, RPC, Edge, Meaning, Symbol, united

Place = tuple[str, int, int]


class Join(BaseJoin):
    def __init__(self, graph: SymbolGraph) -> None:
        super().__init__(graph)
        self.provided: dict[str, list[tuple[str, Site]]] = {}  # by field; a schema's own first
        self._operations: list[tuple[str, Site]] = []
        self._asking: dict[str, list[tuple[str, Site]]] = {}  # the same, by field
        self._declarers: dict[str, list[str]] = {}  # the files, by an operation's name
        sites = sorted(self._view.sites(FIELD), key=lambda each: each[1].form != DECLARED)
        keeps_names = any(site.form == AS_WRITTEN for _, site in sites)
        for path, site in sites:
            if site.role != PROVIDES:
                self._operations.append((path, site))
                self._asking.setdefault(site.name, []).append((path, site))
                self._declarers.setdefault(site.value, []).append(path)
            elif site.name:
                written = f"{site.name.partition('.')[0]}.{site.value}"
                name = written if keeps_names and site.value else site.name
                self.provided.setdefault(name, []).append((path, site))

    def senders(self) -> Iterator[str]:
        return (path for path, _ in self._operations)

    def from_file(self, path: str) -> Iterator[Edge]:
        used = {each.name for each in self._view.references(path)} if self._operations else set()
        named = (at for name in used for at in self._by_name.get(name, ()))
        for at in sorted({*named, *self._by_name.get(path, ())}):
            where, site = self._operations[at]
            if places := list(self._senders(where, site, path)):
                ends = self.resolvers(site.name) or self._declared(site.name)
                yield from (self._edge(each, ends, site.name) for each in places if ends)

        for field, ((where, site), *_) in self.provided.items():
            if where == path and self._declared(field) and (ends := self.resolvers(field)):
                yield self._edge((path, site.line, site.column), ends, field)

    def to(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        fields = {field: None for each in targets for field in self._fields.get(each, ())}
        for field in fields:
            found = tuple(each for each in targets if field in self._fields.get(each, ()))
            yield from (self._edge(place, found, field) for place in self.callers(field))
            if declared := tuple(each for each in found if each in self._declared(field)):
                for each in self.resolvers(field):
                    first = self._graph.definitions(each)[0]
                    place = first.line, first.column
                    yield Edge(each, declared, *place, "reference", indirection=IMPLEMENTS)

    def resolvers(self, field: str) -> Meaning:
        sites = [each for each in self.provided.get(field, ()) if each[1].form != DECLARED]
        sites = [each for each in sites if is_own(self._view, each[0])] or sites
        located = (Targets(self._graph).handlers(Route(*each, ())) for each in sites)
        return united((self._run_by(*each) for each in one) for one in located)

    def _run_by(self, path: str, resolver: Definition) -> Symbol:
        """A mutation that is a class runs its own method for that, if it has one."""
        whole = Symbol(path, resolver.qualified_name)
        names = MUTATING_METHODS if resolver.kind == "class" else ()
        members = (Symbol(path, f"{whole.name}.{name}") for name in names)
        return next(filter(self._graph.definitions, members), whole)

    def callers(self, field: str) -> list[Place]:
        asking = self._asking.get(field, ())
        return list(dict.fromkeys(place for each in asking for place in self._senders(*each)))

    def _senders(self, path: str, site: Site, within: str | None = None) -> Iterator[Place]:
        """The operation itself, what uses the constant that holds it, and its generated hooks."""
        view, graph = self._view, self._graph
        if view.files[path].roles & roles.GENERATED:
            return
        if within in (None, path):
            yield path, site.line, site.column
        for holder in site.target.names:
            for edge in graph.incoming([Symbol(path, holder)], within):
                if edge.certainty == RESOLVED and edge.kind != "import" and edge.source.name:
                    yield edge.source.path, edge.line, edge.column
        for name in operation_spellings(site.value) if site.value else ():
            for file in [within] if within else view.files_mentioning(name):
                if not view.files[file].roles & roles.GENERATED:
                    uses = view.references(file, name)
                    if uses and self._is_nearest(path, site.value, file):
                        yield from ((file, each.line, each.column) for each in uses)

    def _is_nearest(self, path: str, operation: str, user: str) -> bool:
        """Two clients in one tree may each have an operation of this name."""
        shared = {each: len(commonpath([each, user])) for each in self._declarers[operation]}
        return shared[path] == max(shared.values())

    def _declared(self, field: str) -> Meaning:
        sites = (path for path, site in self.provided.get(field, ()) if site.form == DECLARED)
        return tuple(filter(self._graph.definitions, (Symbol(path, field) for path in sites)))

    def _edge(self, place: Place, targets: Meaning, field: str) -> Edge:
        return wire(self._graph, *place, targets, RPC, field, len(self.resolvers(field)) > 1)

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        """Which operations each file has, and each name that code may use for one."""
        found: dict[str, list[int]] = {}
        for at, (path, site) in enumerate(self._operations):
            holders = (each.rpartition(".")[2] for each in site.target.names)
            for name in (path, *holders, *(operation_spellings(site.value) if site.value else ())):
                found.setdefault(name, []).append(at)
        return found

    @cached_property
    def _fields(self) -> dict[Symbol, list[str]]:
        found: dict[Symbol, list[str]] = {}
        for field in self.provided:
            for each in (*self.resolvers(field), *self._declared(field)):
                found.setdefault(each, []).append(field)
        return found
