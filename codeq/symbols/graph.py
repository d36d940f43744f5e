"""The one door to what names mean and what uses what."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

from codeq.core.facts import Definition, Link, Reference
from codeq.core.shared_tuple import MANY
from codeq.index.view import View
from codeq.symbols.binder import Binder
from codeq.symbols.dispatch import implementations, implicit_subtypes, overridden
from codeq.symbols.extensions import meaning_of
from codeq.symbols.file_scope import FileNames
from codeq.symbols.guesses import is_test_double
from codeq.symbols.implicit_calls import aliased, constructors, is_getter
from codeq.symbols.link_index import names_package
from codeq.symbols.model import (
    DEFAULT,
    DISPATCH,
    RESOLVED,
    RPC,
    WIRE_KINDS,
    Edge,
    EdgeSource,
    Meaning,
    Symbol,
    syntax_of,
)
from codeq.symbols.template_uses import template_references
from codeq.symbols.tracer import Tracer

if TYPE_CHECKING:
    from codeq.symbols.namesakes import NamesakeUses


class SymbolGraph:
    """Edges are worked out when they are asked for. The view remembers what names mean."""

    def __init__(self, view: View, wires: EdgeSource | None = None) -> None:
        self.view, self._binder, self._wires = view, Binder(view), wires
        self._namesakes: dict[Symbol, NamesakeUses] = {}

    def resolve(self, path: str, line: int, name: str) -> Meaning:
        """What a name such as `views.detail` or `Store().save` means at a line."""
        receiver, _, last = name.rpartition(".")
        return meaning_of(self._binder, path, Reference(last, line, 0, receiver=receiver))

    def type_of(self, path: str, line: int, name: str) -> Meaning:
        """The types of the value that a name such as `self.store` or `connect()` gives."""
        return self._binder.type_of(path, line, name)

    def incoming(
        self,
        targets: Iterable[Symbol],
        within: str | None = None,
        ignored: Container[str] = (),
        only_likely: bool = False,
    ) -> Iterator[Edge]:
        """The edges to some definitions; to a file, its imports. Each place gives its surest.

        With `within`, only that file's edges to definitions, by their own names. Edges from the
        `ignored` files are of no interest, and may be left out; so may, with `only_likely`, those
        that `likely` rejects.
        """
        if within is not None:
            tracer = Tracer(self._binder, targets)
            yield from tracer.edges(within, tracer.names, tracer.imports(within, tracer.names))
            return
        from codeq.symbols.incoming import IncomingSearch

        symbols = list(targets)
        search = IncomingSearch(self._binder, [each for each in symbols if each.name])
        edges = search.edges(ignored, only_likely)
        yield from self._with_wires(edges, self._wires.incoming(symbols) if self._wires else ())
        for file in (each for each in symbols if not each.name):
            for importer in self.view.importers(file.path):
                yield from self._file_imports(importer, file.path)

    def expect(self, symbols: Iterable[Symbol]) -> None:
        """Prepares for `incoming_one` on each of these, so that many namesakes share a search."""
        by_name: dict[str, list[Symbol]] = {}
        for each in symbols:
            by_name.setdefault(each.short_name, []).append(each)
        for group in (found for name, found in by_name.items() if name and len(found) > MANY):
            from codeq.symbols.namesakes import NamesakeUses

            self._namesakes |= dict.fromkeys(group, NamesakeUses(self._binder, group))

    def incoming_one(self, target: Symbol, with_unlikely: bool) -> Iterator[Edge]:
        """Without `with_unlikely`, the guesses that `probably_called` rejects may be left out."""
        if (uses := self._namesakes.get(target)) is None:
            return self.incoming([target])
        wires = self._wires.incoming([target]) if self._wires else ()
        return self._with_wires(uses.to(target, with_unlikely), wires)

    def is_expected(self, symbol: Symbol) -> bool:
        return symbol in self._namesakes

    def single_imports(self, path: str) -> Iterator[Edge]:
        """The imports of a file, but for those that merely give its whole package a name."""
        for importer in self.view.importers(path):
            if not self._binder.file(importer).links.only_names_packages:
                yield from (
                    e
                    for e in self._file_imports(importer, path)
                    if e.link and not names_package(e.link)
                )

    def outgoing(
        self, sources: Iterable[Symbol], sampled_to: Iterable[Symbol] | None = None
    ) -> Iterator[Edge]:
        """The edges that start in some definitions or files, or in what those hold.

        `sampled_to` is for whole trees: it shows which of these top-level definitions each file
        uses, and not every place where it does.
        """
        sampler = None if sampled_to is None else Tracer(self._binder, sampled_to)
        for source in sources:
            if sampler:
                yield from sampler.sample(source.path)
            else:
                wires = self._wires.outgoing(source) if self._wires else ()
                yield from self._with_wires(self._by_name(source), wires)

    def likely(self, edge: Edge) -> Sequence[Symbol]:
        """The targets worth following: all if the edge is resolved, and few if it is a guess."""
        from codeq.symbols.likelihood import likely_targets

        return edge.targets if edge.kind in WIRE_KINDS else likely_targets(self._binder, edge)

    def probably_called(self, edge: Edge) -> Sequence[Symbol]:
        """The targets that a call is believed to run."""
        if edge.certainty == RESOLVED or edge.kind in WIRE_KINDS:
            return edge.targets
        if edge.kind == DISPATCH:
            return [s for s in edge.targets if not is_test_double(self.view, edge.source.path, s)]
        from codeq.symbols.likelihood import called_targets

        return called_targets(self._binder, edge)

    def is_named_by_receiver(self, edge: Edge) -> bool:
        """Whether a guess is made on a variable that is named after its target's type."""
        from codeq.symbols.likelihood import named_by_variable

        return bool(named_by_variable(edge.receiver, edge.targets))

    def only_exports(self, edge: Edge) -> bool:
        """To list a name in `module.exports` or `export { … }` is not to use it."""
        return edge.syntax == "reference" and self.file(edge.source.path).exports_at(edge.line)

    def renderers(self, template: str) -> Iterator[Edge]:
        """The edges to a template, from what renders, includes or extends it."""
        from codeq.symbols.template_renderers import renderers_of

        return renderers_of(self._binder, template)

    def reexports(
        self, symbols: Iterable[Symbol], edges: Mapping[str, Sequence[Edge]]
    ) -> dict[str, list[Edge]]:
        """The imports that pass symbols on, given the edges to those in each file."""
        from codeq.symbols.reexports import find_reexports

        return find_reexports(self._binder, symbols, edges)

    # What is known of one symbol or file.

    def definitions(self, symbol: Symbol) -> list[Definition]:
        return self._binder.definitions(symbol)

    def single_value(self, module: Symbol) -> Meaning:
        """What a module stands for, as with `module.exports = handler`."""
        return self._binder.single_value(module)

    def takes_whole_file(self, path: str, link: Link) -> bool:
        """No one definition stands for a component, a stylesheet or a file of data."""
        if link.member != DEFAULT or not self.file(path).rules.single_values:
            return False
        rules = self.file(link.files[0]).rules
        is_whole = rules.is_component or not rules.single_values
        return is_whole and not self.single_value(Symbol(link.files[0]))

    def owners(self, member: Symbol) -> Meaning:
        container = self.definitions(member)[0].container
        return self._binder.owner(member.path, container) if container else ()

    def type_and_supertypes(self, symbol: Symbol) -> Meaning:
        return self._binder.type_and_supertypes(symbol)

    def overridden(self, member: Symbol) -> Meaning:
        return overridden(self._binder, member)

    def implementations(self, member: Symbol) -> Meaning:
        """The members of subtypes that replace this one."""
        return implementations(self._binder, member)

    def implicit_subtypes(self, interface: Symbol) -> Meaning:
        """The types that implement an interface without naming it."""
        return implicit_subtypes(self._binder, interface)

    def aliased(self, value: Symbol) -> Meaning:
        """The functions or types that a variable or field is another name for."""
        return aliased(self._binder, value)

    def constructors(self, symbol: Symbol) -> Meaning:
        """What runs when a type is called; empty for anything else."""
        return constructors(self._binder, symbol)

    def constructed_by(self, member: Symbol) -> Meaning:
        """The type that a constructor makes; empty for anything else."""
        owners = self._binder.owners_of(member)
        return tuple(each for each in owners if member in self.constructors(each))

    def is_getter(self, member: Symbol) -> bool:
        """Whether reading it runs it."""
        return is_getter(self._binder, member)

    def file(self, path: str) -> FileNames:
        return self._binder.file(path)

    def references(self, path: str, name: str) -> list[Reference]:
        """Where code or a template writes a name, whatever it means."""
        return [*self.view.references(path, name), *template_references(self.view, path, [name])]

    # What a walk costs.

    def files_to_search(self, symbols: Iterable[Symbol], enough: float = inf) -> int:
        """About how many files `incoming` would read. Counting stops once there are `enough`."""
        symbols, found = list(symbols), set[str]()
        for name in {each.short_name: None for each in symbols}:
            if len(found) >= enough:
                break
            found.update(self._binder.possible_users(name, symbols))
        return len(found)

    @property
    def traced(self) -> int:
        """How many references have been looked at so far."""
        return self._binder.traced

    @cached_property
    def _to_anything(self) -> Tracer:
        return Tracer(self._binder, None)

    def _by_name(self, source: Symbol) -> Iterator[Edge]:
        path, tracer = source.path, self._to_anything
        if not source.name:
            yield from tracer.edges(path, None, tracer.imports(path, None))
            yield from self._file_imports(path)
        for each in self.definitions(source):
            lines = range(each.start_line, each.end_line + 1)
            edges = tracer.edges(path, None, tracer.imports(path, None, lines=lines), lines)
            yield from (e for e in edges if f"{e.source.name}.".startswith(f"{source.name}."))

    def _with_wires(self, edges: Iterable[Edge], wires: Iterable[Edge]) -> Iterator[Edge]:
        """A wire replaces the call that sends on it, unless that is of the project's own code."""
        wires = list(wires)
        placed = {(each.source.path, each.line, each.column): each for each in wires}
        for edge in edges:
            wire = placed.get((edge.source.path, edge.line, edge.column))
            is_same = wire and (wire.kind == RPC or not set(wire.targets).isdisjoint(edge.targets))
            if not (is_same or (self._wires and self._wires.folds(edge))):
                yield edge
        yield from wires

    def _file_imports(self, path: str, only: str | None = None) -> Iterator[Edge]:
        for link in self.file(path).links.to(only) if only else self.view.links(path):
            files = [only] if only else link.files
            if targets := [Symbol(each) for each in files if each != path]:
                line, column = link.source.line, link.source.column
                yield Edge(Symbol(path), tuple(targets), line, column, syntax_of(link), link=link)
