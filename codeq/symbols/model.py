"""The nodes and edges of the symbol graph."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from codeq.core.facts import IMPLICIT, SELF, UNKNOWN, Link
from codeq.core.hits import Mark
from codeq.core.tuples import NamedTuple

DEFAULT = "default"  # the name of a module's single value
RESOLVED, NAME_ONLY = "resolved", "name-only"
OVERRIDE = "override"  # the source replaces the target in a subtype
DISPATCH = "dispatch"  # the source names a supertype's member, which the target replaces
IMPLEMENTS = "implements"  # the source serves the target, a method of a contract
HTTP, RPC, TASK, EVENT = "http", "rpc", "task", "event"
WIRE_KINDS = frozenset({HTTP, RPC, TASK, EVENT})  # no name joins the two ends, but a message does
NAMED_VALUES = (f"{UNKNOWN}.", f"{SELF}.@")  # start a receiver whose name may be all that is known


class Symbol(NamedTuple):
    """Everything that one file defines under one qualified name; "" is the file as a module."""

    path: str
    name: str = ""

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]


OUTSIDE = Symbol("")  # anything that belongs to another project or to the language

Meaning = tuple[Symbol, ...]  # what a name may stand for; empty when that is unknown


class Edge(NamedTuple):
    """A place that leads to other symbols. One name can have hundreds, so they share an edge."""

    source: Symbol  # the innermost function there, or else definition, or else the file
    targets: Meaning
    line: int
    column: int
    syntax: str  # what is written there: import, call, reference or string
    certainty: str = RESOLVED
    receiver: str = ""
    link: Link | None = None  # the import that takes the target itself, and not a member of it
    indirection: str = ""  # OVERRIDE, DISPATCH or one of WIRE_KINDS
    label: str = ""  # what crosses the wire, such as "POST /api/notes"

    @property
    def kind(self) -> str:
        return self.indirection or self.syntax

    @property
    def mark(self) -> Mark:
        return Mark(self.line, self.column, self.syntax, self.certainty)


class EdgeSource(Protocol):
    """Edges that names alone do not give. `SymbolGraph` adds them to its own."""

    def outgoing(self, source: Symbol) -> Iterable[Edge]:
        """Those that start in a definition or a file, or in what it holds."""

    def incoming(self, targets: Sequence[Symbol]) -> Iterable[Edge]: ...

    def folds(self, edge: Edge) -> bool:
        """Whether an edge by name is mere plumbing for one of these."""


def united(meanings: Iterable[Iterable[Symbol]]) -> Meaning:
    found: list[Symbol] = []
    for meaning in meanings:
        found += meaning
    return tuple(dict.fromkeys(found) if len(found) > 1 else found)


def by_path(symbols: Iterable[Symbol]) -> dict[str, list[Symbol]]:
    found: dict[str, list[Symbol]] = {}
    for each in symbols:
        found.setdefault(each.path, []).append(each)
    return found


def by_file(edges: Iterable[Edge]) -> dict[str, list[Edge]]:
    """Edges by the file that they start in, in order of path and place."""
    found: dict[str, list[Edge]] = {}
    for edge in sorted(edges, key=lambda each: (each.source.path, each.line, each.column)):
        found.setdefault(edge.source.path, []).append(edge)
    return found


def syntax_of(link: Link) -> str:
    if link.source.kind == "string":
        return "string"
    return "reference" if link.source.form == IMPLICIT else "import"
