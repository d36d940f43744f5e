"""Sees which of the question's concepts each passage of a file holds."""

from bisect import bisect_right
from functools import cached_property

from codeq.core.facts import CALLABLE_KINDS
from codeq.core.passages import Span
from codeq.search.ranking.matched_file import MatchedFile
from codeq.search.ranking.scanning import Held

_K1 = 1.2
_USUAL_LINES = 25


class PassageFeatures:
    def __init__(
        self, file: MatchedFile, span: Span, lines: list[int], owner: int, rivals: int
    ) -> None:
        """`lines` are the indexes of those that hold a concept, and `owner` is an index too."""
        self.file, self.span, self.lines, self.owner = file, span, lines, owner
        self.rivals = rivals  # how many passages the file has
        self.length = span.end_line - span.line + 1
        self.is_function = span.owner is not None and span.owner.kind in CALLABLE_KINDS
        self.in_name: Held = file.in_names.get(owner, {})
        self.held: Held = {}
        times: dict[int, float] = {}
        for line in lines:
            for number, closeness in file.in_lines[line].items():
                times[number] = times.get(number, 0) + closeness
                if closeness > self.held.get(number, 0):
                    self.held[number] = closeness
        half = _K1 * (1 + self.length / _USUAL_LINES) / 2
        self.bm25 = file.worth({n: t / (half + t / self.held[n]) for n, t in times.items()})

    @cached_property
    def coverage(self) -> float:
        """The share of the question that it holds, together with its name and its file's path."""
        held = dict(self.file.in_path)
        for number, closeness in (*self.held.items(), *self.in_name.items()):
            if closeness > held.get(number, 0):
                held[number] = closeness
        return self.file.worth(held)

    @property
    def decisions(self) -> int:
        return self.file.text.decisions(self.span)

    def beyond_path(self, held: Held) -> float:
        """What the whole file is about cannot tell its passages apart."""
        return self.file.worth({n: held[n] for n in held if n not in self.file.in_path})


class FilePassages:
    def __init__(self, file: MatchedFile) -> None:
        self.file = file
        self.spans, starts = file.outline.spans, file.outline.starts
        self._lines: dict[int, list[int]] = {}
        # An import says what a file needs, not what it does.
        for line in sorted(file.in_lines.keys() - file.import_lines):
            place = bisect_right(starts, line) - 1
            if place >= 0 and line < self.spans[place].end_line:
                self._lines.setdefault(place, []).append(line)
        self.matching = [self._at(place) for place in self._lines]

    def others(self) -> list[PassageFeatures]:
        """Those that hold none of the question's words."""
        return [self._at(place) for place in range(len(self.spans)) if place not in self._lines]

    def _at(self, place: int) -> PassageFeatures:
        span, owner = self.spans[place], self.file.outline.owners[place]
        return PassageFeatures(self.file, span, self._lines.get(place, []), owner, len(self.spans))
