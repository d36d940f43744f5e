"""Tells in one pass over a text which of many regexes could match it, by their literals."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from codeq.core.regex_syntax import may_ignore_case, required_literals

_MAX_CHOICES = 3  # of one regex
_MIN_LITERAL = 2

_Choice = tuple[str, ...]  # a match holds at least one of these


class RegexSieve:
    """Without RE2, which is installed only where it has a wheel, every regex is possible."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._all = range(len(patterns))
        try:
            import re2
        except ImportError:
            self._set: Any = None
            return
        numbers: dict[_Choice, int] = {(): 0}
        # By a regex's most telling choice: its place, and all its choices.
        self._needing: dict[int, list[tuple[int, set[int]]]] = {}
        for place, pattern in enumerate(patterns):
            needed = [numbers.setdefault(each, len(numbers)) for each in _choices(pattern)] or [0]
            self._needing.setdefault(needed[0], []).append((place, set(needed)))
        options = re2.Options()
        options.encoding, options.log_errors = re2.Options.Encoding.LATIN1, False
        self._set = re2.Set.SearchSet(options)
        for choice in numbers:
            self._set.Add(b"|".join(re2.escape(each.encode()) for each in choice) or b"^")
        self._set.Compile()

    def possible(self, text: str) -> Sequence[int]:
        """The places, in order, of the regexes that may match. The others surely do not."""
        # Every text has a start, so finding nothing means that RE2 gave up.
        if self._set is None or not (found := self._set.Match(text.encode("utf-8", "replace"))):
            return self._all
        held = set(found)
        return sorted(
            [
                place
                for each in found
                for place, needed in self._needing.get(each, ())
                if needed <= held
            ]
        )


def may_match(pattern: str, text: str) -> bool:
    """For one regex. Much quicker than searching for one that does not start with a literal."""
    return all(any(map(text.__contains__, choice)) for choice in _choices(pattern))


@lru_cache(maxsize=2000)
def _choices(pattern: str) -> list[_Choice]:
    required = [] if may_ignore_case(pattern) else required_literals(pattern, any_case=False)
    choices = [tuple(each.text for each in choice) for choice in required[:_MAX_CHOICES]]
    return [each for each in choices if min(map(len, each)) >= _MIN_LITERAL]
