"""Finds concepts in text without stemming it, which would be too slow for whole files."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate

from codeq.search.ranking import weights
from codeq.search.retrieval.concepts import Concept

Roots = list[tuple[str, int, float]]  # how a term starts, its concept's number and its closeness
Held = dict[int, float]  # concepts' numbers, each with the closeness of the term that was found

_SHORT_ROOT = 3  # "log" starts "logic" too, so what follows so short a root is checked
# What makes another word of a root: an author has nothing to do with auth.
_FALSE_FRIENDS = {"auth": re.compile(r"or(?!i[sz])")}
_MAX_KNOWN_ROOTS = 100  # of one text
_ENDINGS = ("s", "e", "ing", "y", "ie")


def roots_of(found: Iterable[tuple[int, Concept, dict[str, float]]]) -> Roots:
    """The least close come first, so that a closer one overwrites them."""
    roots = []
    for number, concept, terms in found:
        for term, closeness in terms.items():
            # Stemming turns "query" into "queri", and "caching" into "cache".
            root = term[:-1] if len(term) > 4 and term[-1] in "ie" else term
            roots.append((root, number, closeness))
            spelling = concept.spellings.get(term, "")
            if "_" in spelling:
                roots.append((spelling[: len(root) + spelling.count("_")], number, closeness))
    return sorted(roots, key=lambda root: root[2])


class Scanner:
    """Remembers which of some lines each root is in. Threads may share one."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        self._known: dict[str, Sequence[int]] = {}

    def scan(self, roots: Roots) -> dict[int, Held]:
        """The concepts that start a word in each line that has any, by the line's index."""
        held: dict[int, Held] = {}
        for root, number, closeness in roots:
            if (lines := self._known.get(root)) is None:
                if len(self._known) >= _MAX_KNOWN_ROOTS:
                    self._known.clear()
                lines = self._known[root] = self._lines_with(root)
            for line in lines:
                if line in held:
                    held[line][number] = closeness
                else:
                    held[line] = {number: closeness}
        return held

    @cached_property
    def _joined(self) -> tuple[str, str, Sequence[int]]:
        """The text, the same in lower case, and where each line ends."""
        lines, text = self.lines, "\n".join(self.lines) + "\n"
        folded = text.casefold()
        if len(folded) != len(text):
            text, lines = folded, [line.casefold() for line in lines]
        return text, folded, list(accumulate(map((1).__add__, map(len, lines))))

    def _lines_with(self, root: str) -> Sequence[int]:
        text, folded, ends = self._joined
        unspaced, long, end = not root.isascii(), len(root) > _SHORT_ROOT, 0
        false_friend, lines = _FALSE_FRIENDS.get(root), []
        for _ in range(weights.MAX_OCCURRENCES):
            if (at := folded.find(root, end)) < 0:
                break
            end = at + len(root)
            starts = not text[at - 1].isalpha() or _is_hump(text, at)
            if false_friend and false_friend.match(folded, end):
                continue
            if unspaced or (starts and (long or _ends_word(text, end))):
                lines.append(line := bisect_right(ends, at))
                end = ends[line]
        return array("I", lines)


def _is_hump(text: str, at: int) -> bool:
    return text[at].isupper() and (text[at - 1].islower() or text[at + 1].islower())


def _ends_word(text: str, at: int) -> bool:
    return not text[at].islower() or text.startswith(_ENDINGS, at) or text[at] == text[at - 1]
