"""A `--content` pattern, and the lines of a text that it matches."""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from codeq.core.errors import CodeqError, quoted
from codeq.core.limits import MAX_PATTERN_CHARS, MAX_REPEATS, REGEX_SECONDS
from codeq.core.query import Query
from codeq.core.regex_syntax import (
    Choice,
    Literal,
    is_common_syntax,
    may_ignore_case,
    required_literals,
    unrolled_size,
)
from codeq.search.text.re2_prefilter import Re2Prefilter

if TYPE_CHECKING:
    import regex

_SPECIAL = frozenset("\\.^$*+?()[]{}|")
_LEADING_RUN = r"(\.|\\[dsSwW]|\[\^?+(?:\\.|[^][\\])+\])[*+]"  # such as .* or \w+ or [^"]*
_CHARS_PER_SECOND = 500_000  # slower than any sane pattern; lets large files have longer
_LONG_LINE = 1000  # past this, a backtracking engine can take seconds to find no match
# Lines are found by looking for literals if there are this few, and each is this long.
_MAX_NEEDLES, _MIN_NEEDLE = 3, 3

Line = tuple[int, int, int]  # the offsets of its start, of a hit in it, and of its end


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
        self.any_case = ignore_case or may_ignore_case(expression)
        self.required: list[Choice] = required_literals(expression, self.any_case)
        self._regex: regex.Pattern[str] | None = None
        if not fixed or ignore_case or query.word_regexp or not source:
            self._regex = _compile(expression, ignore_case)
        run = not query.only_matching and re.match(_LEADING_RUN, expression)
        if query.word_regexp:
            self._regex = _compile(rf"(?<!\w)(?:{expression})(?!\w)", ignore_case)
            if fixed and source and source.isascii():
                self.required = [(Literal(source, True, True),)]
        elif run and is_common_syntax(expression):
            # It matches from the run's start if at all; trying every offset would be quadratic.
            self._regex = _compile(f"(?<!{run[1]}){expression}", ignore_case)
        needles = [literal.text for literal in self.required[0]] if self.required else []
        telling = 0 < len(needles) <= _MAX_NEEDLES and min(map(len, needles)) >= _MIN_NEEDLE
        self._needles = needles if telling else []
        self.expression, self._ignore_case = expression, ignore_case

    @cached_property
    def _prefilter(self) -> Re2Prefilter | None:
        return Re2Prefilter.of(self.expression, self._ignore_case)

    @cached_property
    def quick_test(self) -> Callable[[bytes], bool] | None:
        """Whether UTF-8 may hold a match. None where the index has ruled out most files."""
        if self._regex is None or self._needles or self._prefilter is None:
            return None
        return self._prefilter.may_match

    def lines_with_literals(self, text: str, filler: str) -> list[Line] | None:
        """The only lines that can match, even once parts of the text are overwritten by `filler`.

        None if the pattern's literals do not tell.
        """
        if any(filler in each for each in self._needles) or not self._has_needles_for(text):
            return None
        return list(self._candidate_lines(text))

    def matches(self, text: str, among: Iterable[Line] | None = None) -> Iterator[Line]:
        """Offsets of each matching line's start, first match and end. May raise TimeoutError."""
        if self._regex is None:
            yield from _lines_found(text, partial(text.find, self._source))
            return
        search = self._regex.search
        deadline = time.monotonic() + REGEX_SECONDS + len(text) / _CHARS_PER_SECOND
        for start, _, end in self._candidate_lines(text) if among is None else among:
            line = text[start:end]
            if len(line) > _LONG_LINE and self._prefilter and self._prefilter.finder(line)(0) < 0:
                continue
            found = search(line, timeout=_left(deadline))
            if found is not None:
                yield start, start + found.start(), end

    def other_lines(self, text: str) -> Iterator[Line]:
        """The same for the lines that do not match."""
        matched = {start for start, _, _ in self.matches(text)}
        return (each for each in _lines_found(text, lambda at: at) if each[0] not in matched)

    def parts(self, line: str) -> Iterator[tuple[int, str]]:
        """The offset and text of each match that is not empty. May raise TimeoutError."""
        if self._regex is None:
            return ((each.start(), each[0]) for each in re.finditer(self.expression, line))
        found = self._regex.finditer(line, timeout=REGEX_SECONDS)
        return ((each.start(), each[0]) for each in found if each[0])

    def _has_needles_for(self, text: str) -> bool:
        return bool(self._needles) and (not self.any_case or text.isascii())

    def _candidate_lines(self, text: str) -> Iterable[Line]:
        if self._has_needles_for(text):
            needles = self._needles
            if self.any_case:
                text, needles = text.lower(), [needle.lower() for needle in needles]
            found = [_lines_found(text, partial(text.find, needle)) for needle in needles]
            if len(found) == 1:
                return found[0]
            return sorted({(start, start, end) for lines in found for start, _, end in lines})
        return _lines_found(
            text, self._prefilter.finder(text) if self._prefilter else lambda at: at
        )


def _lines_found(text: str, find: Callable[[int], int]) -> Iterator[Line]:
    """The start, hit and end of each line in which `find`, given where to look from, has a hit."""
    after = 0
    while after < len(text) and (at := find(after)) >= 0:
        start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at)
        after = end + 1 if end >= 0 else len(text) + 1
        if start < len(text):
            yield start, at, after - 1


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
