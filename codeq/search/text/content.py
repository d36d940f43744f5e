"""`--content`: the index narrows the files, then the pattern decides."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from codeq.core.hits import Mark
from codeq.core.limits import MAX_LINE_CHARS
from codeq.core.lines import shortened, window
from codeq.core.observer import observer
from codeq.core.query import Query
from codeq.core.regex_syntax import Literal
from codeq.core.results import Report
from codeq.index.classify.roles import is_secret
from codeq.index.store.words import FEW_FILES
from codeq.index.view import View
from codeq.search.text.pattern import Line, LinePattern
from codeq.workspace.reader import Reader
from codeq.workspace.secrets import FILLER, masked, may_mask_lines

_FILES_WORTH_WORKERS = 700
_FILES_PER_BATCH = 150
_MAX_CHOICES_ASKED = 3
_FILES_WORTH_NARROWING = 100
_WHOLE_NAME = r"(?<=[^\w*])\w++(?=[^\w*])"  # a star may be a masked letter

# Line number, column (None for context) and text.
_Line = tuple[int, int | None, str]


class _Scan(NamedTuple):
    reader: Reader
    pattern: LinePattern
    before: int
    after: int
    hide_secrets: bool
    first_only: bool
    inverted: bool
    parts_only: bool


class _Scanned(NamedTuple):
    lines: list[_Line]
    problem: str = ""  # unreadable or timeout


class ContentSearch:
    def __init__(self, view: View, query: Query) -> None:
        self._view, self._source = view, query.content or ""
        self._scan = _Scan(
            view.reader,
            LinePattern(query),
            query.before,
            query.after,
            view.place.hide_secrets,
            first_only=False,
            inverted=query.invert_match,
            parts_only=query.only_matching,
        )
        self._lines: dict[str, list[_Line]] = {}
        self.unreadable = 0
        self.timed_out_in: str | None = None

    def candidates(self) -> set[str] | None:
        """The paths that may match, or None if the index cannot tell."""
        found: set[str] | None = None
        required = [] if self._scan.inverted else self._scan.pattern.required
        for choice in required[:_MAX_CHOICES_ASKED]:
            if found is not None and len(found) <= FEW_FILES:
                break
            holding = [self._files_holding(literal) for literal in choice]
            if all(paths is not None for paths in holding):
                either = {path for paths in holding for path in paths or ()}
                found = either if found is None else found & either
        return found

    def _files_holding(self, literal: Literal) -> set[str] | None:
        found = self._view.files_holding(literal.padded())
        if found and literal.text.isascii() and not self._scan.pattern.any_case:
            # The words of `page_lock` may be in many more files than the name is.
            for name in re.findall(_WHOLE_NAME, literal.text)[:_MAX_CHOICES_ASKED]:
                if "_" in name and len(found) > _FILES_WORTH_NARROWING:
                    found = found.intersection(self._view.files_mentioning(name))
        return found

    def matching(self, paths: Sequence[str], keep_lines: bool) -> list[str]:
        """The paths that match, in the same order. Stops at the first time-out."""
        found = []
        scanned = _scan_all(self._scan._replace(first_only=not keep_lines), paths)
        for done, (path, outcome) in enumerate(scanned, 1):
            if outcome is not None:
                self.unreadable += outcome.problem == "unreadable"
                if outcome.lines:
                    found.append(path)
                    if keep_lines:
                        self._lines[path] = outcome.lines
                if outcome.problem == "timeout":
                    self.timed_out_in = path
                    break
            observer().progress("Searching", done, len(paths))  # a server cancels here
        observer().progress("Searching", len(paths), len(paths))
        observer().step(f"searched {len(paths)} files")
        return found

    def marks(self, path: str) -> list[Mark]:
        lines = self._lines.pop(path, None)
        if lines is None:
            outcome = _scan_file(self._scan, path) or _Scanned([])
            lines = outcome.lines
            if outcome.problem == "timeout":
                self.timed_out_in = self.timed_out_in or path
                self._scan = self._scan._replace(first_only=True)
        kind = "part" if self._scan.parts_only else "match"
        return [
            Mark(line, column, kind if column else "context", None, None, None, text)
            for line, column, text in lines
        ]

    def can_search(self, path: str) -> bool:
        """Whether finding nothing in it means that it has no match."""
        try:
            has_text = self._view.reader.is_text(path)
        except OSError:
            return False
        return has_text and self.timed_out_in is None

    def with_problems(self, report: Report, is_alone: bool) -> Report:
        report = replace(report, pattern=self._source)
        if is_alone:  # size limits and parsers have no bearing on a plain text search
            report = replace(report, skipped=len(self._view.listing.skipped) + self.unreadable)
        if self.timed_out_in is None:
            return report
        warning = (
            f"the regex timed out in {self.timed_out_in}, so these results are incomplete; "
            "simplify nested repeats such as (a+)+"
        )
        return replace(report, timed_out=True, truncated=True, warnings=[*report.warnings, warning])


def _scan_all(scan: _Scan, paths: Sequence[str]) -> Iterator[tuple[str, _Scanned | None]]:
    if len(paths) < _FILES_WORTH_WORKERS or not scan.reader.is_on_disk:
        yield from ((path, _scan_file(scan, path)) for path in paths)
        return
    from codeq.core.workers import Failure, run_batches

    batches = [paths[at : at + _FILES_PER_BATCH] for at in range(0, len(paths), _FILES_PER_BATCH)]
    for path, outcome in run_batches(_scan_file, scan, batches):
        yield path, _Scanned([], "unreadable") if isinstance(outcome, Failure) else outcome


def _scan_file(scan: _Scan, path: str) -> _Scanned | None:
    found: dict[int, list[_Line]] = {}
    problem = ""
    try:
        chunks = scan.reader.chunks(path, None if scan.inverted else scan.pattern.quick_test)
        for first_line, text in _overlapping(chunks, scan.before + scan.after):
            if scan.hide_secrets and is_secret(path, text):
                return None
            _scan_text(scan, text, first_line, found)
            if found and scan.first_only:
                break
    except TimeoutError:
        problem = "timeout"
    except OSError:
        problem = "unreadable"
    lines = [each for number in sorted(found) for each in found[number]]
    return _Scanned(lines, problem) if lines or problem else None


def _overlapping(chunks: Iterable[str], lines: int) -> Iterator[tuple[int, str]]:
    """Each chunk with its first line's number, led by enough of the one before for context."""
    first_line, previous = 1, ""
    for chunk in chunks:
        if previous:
            carried = previous.rsplit("\n", lines + 1)[-lines - 1 :]
            first_line += previous.count("\n") - len(carried) + 1
            chunk = "\n".join(carried) + chunk
        yield first_line, chunk
        previous = chunk


def _matches(scan: _Scan, text: str) -> tuple[str, Iterable[Line]]:
    """The text as it may be shown, and the lines of it that are wanted."""
    pattern = scan.pattern
    if scan.hide_secrets:
        # Masking is slower than searching, so where it can, it looks only at the possible lines.
        lines = None if scan.inverted else pattern.lines_with_literals(text, FILLER)
        if lines == []:
            return text, ()
        if lines and not (scan.before or scan.after):
            excerpt = "\n".join([text[start:end] for start, _, end in lines])
            if not may_mask_lines(text, excerpt):
                return text, pattern.matches(text, lines)
        text = masked(text)
    return text, pattern.other_lines(text) if scan.inverted else pattern.matches(text)


def _scan_text(scan: _Scan, text: str, first_line: int, found: dict[int, list[_Line]]) -> None:
    line, counted = first_line, 0
    matched = []
    text, matches = _matches(scan, text)
    for start, at, end in matches:
        line += text.count("\n", counted, start)
        counted, column = start, at - start + 1
        if not scan.parts_only:
            found[line] = [(line, column, window(text[start:end], column, MAX_LINE_CHARS))]
        elif parts := list(scan.pattern.parts(text[start:end])):
            found[line] = [(line, n + 1, shortened(part, MAX_LINE_CHARS)) for n, part in parts]
        else:
            continue
        if scan.first_only:
            return
        matched.append(line)
    if matched and (scan.before or scan.after):
        lines = text.removesuffix("\n").split("\n")
        done = first_line
        for line in matched:
            stop = min(line + scan.after + 1, first_line + len(lines))
            for number in range(max(done, line - scan.before), stop):
                shown = window(lines[number - first_line], 1, MAX_LINE_CHARS)
                found.setdefault(number, [(number, None, shown)])
            done = stop
