"""A `--content` pattern, and the lines of a text that it matches."""

import re
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from codeq.core.errors import CodeqError, quoted
from codeq.core.limits import MAX_PATTERN_CHARS, MAX_REPEATS, REGEX_SECONDS
from codeq.core.query import Query
from codeq.search.literals import Choice, Literal, may_ignore_case, required_literals, unrolled_size

if TYPE_CHECKING:
    import regex

_SPECIAL = frozenset("\\.^$*+?()[]{}|")
# With these, searching a whole text could miss a line's match, or run on far past its end.
_LINE_BOUND = r"\(\?(?![:i]|P?<\w)|\(\*|\\[^bBdwsS\W]|[*+?}]\+|\[\^|\[:|\{[^}]*[a-z]|\(\?i[^):]"
_CHARS_PER_SECOND = 500_000  # slower than any sane pattern; lets large files have longer
_MAX_FINDS = 6


class LinePattern:
    """Raises CodeqError if the query's pattern is not valid."""

    def __init__(self, query: Query) -> None:
        source = query.content or ""
        if len(source) > MAX_PATTERN_CHARS:
            raise CodeqError("bad_regex", f"the pattern is over {MAX_PATTERN_CHARS:,} characters")
        if "\n" in source:
            raise CodeqError(
                "bad_regex", "the pattern has a line break, but matches are single lines"
            )
        fixed = query.fixed_strings or _SPECIAL.isdisjoint(source)
        ignore_case = query.ignore_case or (query.smart_case and not _has_capital(source, fixed))
        expression = re.escape(source) if fixed else source
        self._source = source
        self._any_case = ignore_case or may_ignore_case(expression)
        self._whole_text = fixed or re.search(_LINE_BOUND, source) is None
        self.required: list[Choice] = required_literals(expression, self._any_case)
        self._regex: regex.Pattern[str] | None = None
        if not fixed or ignore_case or query.word_regexp or not source:
            self._regex = _compile(expression, ignore_case)
        if query.word_regexp:
            self._regex = _compile(rf"(?<!\w)(?:{expression})(?!\w)", ignore_case)
            if fixed and source and source.isascii():
                self.required = [(Literal(source, True, True),)]

    def matches(self, text: str) -> Iterator[tuple[int, int, int]]:
        """Offsets of each matching line's start, first match and end. May raise TimeoutError."""
        if self._regex is None:
            yield from _lines_holding(text, self._source)
            return
        search = self._regex.search
        deadline = time.monotonic() + REGEX_SECONDS + len(text) / _CHARS_PER_SECOND
        for start, end in self._candidate_lines(text, self._regex, deadline):
            found = search(text[start:end], timeout=_left(deadline))
            if found is not None:
                yield start, start + found.start(), end

    def _candidate_lines(
        self, text: str, compiled: "regex.Pattern[str]", deadline: float
    ) -> Iterator[tuple[int, int]]:
        needles = [literal.text for literal in self.required[0]] if self.required else []
        if 0 < len(needles) <= _MAX_FINDS and (not self._any_case or text.isascii()):
            if self._any_case:
                text, needles = text.lower(), [needle.lower() for needle in needles]
            lines = {(a, b) for needle in needles for a, _, b in _lines_holding(text, needle)}
            yield from sorted(lines)
            return
        start = 0
        while start < len(text):
            if self._whole_text:
                found = compiled.search(text, start, timeout=_left(deadline))
                if found is None:
                    return
                start = max(start, text.rfind("\n", start, found.start()) + 1)
            end = _line_end(text, start)
            if start < len(text):
                yield start, end
            start = end + 1


def _lines_holding(text: str, needle: str) -> Iterator[tuple[int, int, int]]:
    at = text.find(needle)
    while at >= 0:
        end = _line_end(text, at)
        yield text.rfind("\n", 0, at) + 1, at, end
        at = text.find(needle, end + 1)


def _line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def _left(deadline: float) -> float:
    return max(0.001, deadline - time.monotonic())


def _has_capital(source: str, fixed: bool) -> bool:
    letters = source if fixed else re.sub(r"\\[pPN]\{[^}]*\}|\\.|\(\?P<\w+>", "", source)
    return any(letter.isupper() for letter in letters)


def _compile(expression: str, ignore_case: bool) -> "regex.Pattern[str]":
    import regex

    if unrolled_size(expression) > MAX_REPEATS:
        raise CodeqError("bad_regex", f"the pattern's counted repeats exceed {MAX_REPEATS:,}")
    try:
        return regex.compile(expression, regex.MULTILINE | (regex.IGNORECASE if ignore_case else 0))
    except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
        problem = "it is nested too deeply" if isinstance(error, RecursionError) else error
        message = (
            f"bad regex {quoted(expression)}: {problem}; use -F to search for it as plain text"
        )
        raise CodeqError("bad_regex", message) from error
