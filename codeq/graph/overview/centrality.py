"""Ranks a project's top-level symbols, and so its files, by which files use them."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log2
from typing import NamedTuple

from codeq.core.facts import CALLABLE_KINDS, DOCUMENT_KINDS, SELF, SUPER, UNKNOWN, Definition
from codeq.graph.binder import OWNER_KINDS, Binder
from codeq.graph.modules import Symbol
from codeq.graph.overview.sources import Sources
from codeq.index.records import FileRecord
from codeq.index.view import View

# A larger tree is sampled, so the time taken has a ceiling.
_MAX_CANDIDATE_FILES = 1500
_OWN_SAMPLE_BYTES = 6_000_000
_TRIAL_SAMPLE_BYTES = 2_000_000
_MAX_SAMPLE_FILES = 1500

_NEIGHBOUR_WEIGHT = 0.5  # a use from the same folder says less about the whole
_TRIALS_WEIGHT = 0.5  # all the tests together, against all the code
_TYPE_WEIGHT = 1.5  # a reader learns a project by its nouns
_INTERNAL_WEIGHT = 0.25
# Everything calls a small helper, so size counts too, up to where it says no more.
_LONGEST_COUNTED = 600
_SYMBOLS_COUNTED = 3


class CentralFile(NamedTuple):
    path: str
    score: float
    symbols: Sequence[Definition]  # those that other files use, the most central first


def central_files(view: View, sources: Sources) -> list[CentralFile]:
    """The project's own files, best first. In a large tree, only the most imported."""
    likeliest = sorted(sources.own, key=lambda each: (-each.importers, -each.size, each.path))
    candidates = _Candidates(view, [each.path for each in likeliest[:_MAX_CANDIDATE_FILES]])
    own = _sample(sources.own, _OWN_SAMPLE_BYTES)
    trials = _sample(sources.trials, _TRIAL_SAMPLE_BYTES)
    votes: dict[Symbol, float] = {}
    for users, weight in (
        (own, 1.0),
        (trials, min(1.0, _TRIALS_WEIGHT * len(own) / (len(trials) or 1))),
    ):
        for user in users:
            folder = user.rpartition("/")[0]
            for symbol in sorted(candidates.used_by(user)):
                is_near = symbol.path.rpartition("/")[0] == folder
                votes[symbol] = votes.get(symbol, 0) + weight * (
                    _NEIGHBOUR_WEIGHT if is_near else 1
                )
    scored: dict[str, list[tuple[float, Definition]]] = {path: [] for path in candidates.paths}
    for symbol, count in votes.items():
        definition = candidates.definitions[symbol]
        scored[symbol.path].append((count**0.5 * candidates.substance(symbol), definition))
    files = [_central_file(view.files[path], symbols) for path, symbols in scored.items()]
    return sorted(files, key=lambda each: (-each.score, each.path))


def _central_file(record: FileRecord, symbols: list[tuple[float, Definition]]) -> CentralFile:
    symbols.sort(key=lambda pair: (-pair[0], pair[1].line))
    score = sum(each / at for at, (each, _) in enumerate(symbols[:_SYMBOLS_COUNTED], 1))
    # What is left orders the files whose symbols nothing uses.
    score += log2(1 + record.importers) + log2(1 + record.size) / 100
    return CentralFile(record.path, score, [definition for _, definition in symbols])


def _sample(records: Sequence[FileRecord], room: int) -> list[str]:
    """An even spread that is the same on every run."""
    paths = []
    for each in sorted(records, key=lambda each: zlib.crc32(ascii(each.path).encode())):
        if each.problem is None and each.size <= room:
            room -= each.size
            paths.append(each.path)
    return paths[:_MAX_SAMPLE_FILES]


class _Candidates:
    """The definitions of some files that stand in no type or function."""

    def __init__(self, view: View, paths: Sequence[str]) -> None:
        self._view, self._binder, self.paths = view, Binder(view), paths
        self.definitions: dict[Symbol, Definition] = {}
        self._by_name: dict[str, Symbol] = {}
        self._member_lines: Counter[Symbol] = Counter()
        for path in paths:
            self._add(path)

    def _add(self, path: str) -> None:
        definitions = self._view.facts(path).definitions
        outer = {"", *(each.qualified_name for each in definitions if each.kind == "module")}
        namespaces = {each.container for each in definitions if each.kind in OWNER_KINDS}
        for each in definitions:
            self._member_lines[Symbol(path, each.container)] += each.end_line - each.line + 1
            is_namespace = each.kind == "module" and each.qualified_name in namespaces
            is_member = each.kind == "method" or each.container not in outer
            if not (is_namespace or is_member or each.kind in DOCUMENT_KINDS):
                symbol = Symbol(path, each.qualified_name)
                known = self.definitions.get(symbol)
                if known is None or _length(each) > _length(known):
                    self.definitions[symbol] = each
                self._by_name.setdefault(each.name, symbol)

    def substance(self, symbol: Symbol) -> float:
        """How much there is to a symbol. Go's and Rust's methods stand outside their types."""
        each = self.definitions[symbol]
        lines = min(max(_length(each), self._member_lines[symbol]), _LONGEST_COUNTED)
        weight = _TYPE_WEIGHT if each.kind in OWNER_KINDS else 1.0
        if not each.exported and not self._is_pooled(symbol.path):
            weight *= _INTERNAL_WEIGHT
        if each.kind in CALLABLE_KINDS and "__" in each.name:
            weight *= _INTERNAL_WEIGHT
        return weight * float((lines + 4) ** 0.35)

    def used_by(self, path: str) -> set[Symbol]:
        found = self._named_in(path) if self._is_pooled(path) else self._traced_from(path)
        return {each for each in found if each.path != path and each in self.definitions}

    def _is_pooled(self, path: str) -> bool:
        """C has one namespace, and tracing each name through thousands of headers is slow."""
        return self._binder.file(path).rules.family == "c"

    def _named_in(self, path: str) -> Iterator[Symbol]:
        own = {each.name for each in self._view.facts(path).definitions if not each.exported}
        for use in self._view.references(path):
            if not use.receiver and use.name in self._by_name and use.name not in own:
                yield self._by_name[use.name]

    def _traced_from(self, path: str) -> Iterator[Symbol]:
        for link in self._view.links(path):
            if link.member and not link.source.exported_as:
                yield from self._binder.imported(link)
        # A member of a value is no top-level name, and one use of each name is enough.
        uses = {
            (use.receiver, use.name): use
            for use in self._view.references(path)
            if use.name in self._by_name
            and "(" not in use.receiver
            and use.receiver.partition(".")[0] not in (SELF, SUPER, UNKNOWN)
        }
        for use in uses.values():
            yield from self._binder.meaning(path, use)


def _length(definition: Definition) -> int:
    return definition.end_line - definition.line + 1
