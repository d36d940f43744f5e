"""Translates users' words into programmers', and knows the words that only frame a question.

A line of `thesaurus.txt` is `word, a phrase: close words | looser words`. It is searched in place,
since parsing it would take longer than the rest of reading a question.
"""

import os
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from codeq.core.tuples import NamedTuple
from codeq.core.words import stem

# These may stand apart from their verb, as in "log someone out".
_PARTICLES = frozenset("in out up off on down back away".split())
_MAX_GAP = 2


class Entry(NamedTuple):
    places: tuple[int, ...]  # of the words that it translates
    close: list[str]
    loose: list[str]


def translations(words: Sequence[str]) -> Iterator[Entry]:
    """For the lower-case words of a question, singly and in phrases."""
    stems = [stem(word) for word in words]
    for place, first in enumerate(stems):
        for phrase, meanings in _starting_with(first):
            if places := _places(phrase, stems, place):
                close, _, loose = meanings.partition("|")
                yield Entry(places, close.split(), loose.split())


@cache
def framing_words() -> frozenset[str]:
    """Those that are seldom or never a question's subject."""
    return frozenset(_read("framing.txt").split()) - {"#", "never", "seldom"}


@lru_cache(maxsize=2000)
def _starting_with(first: str) -> Sequence[tuple[list[str], str]]:
    text, found = _thesaurus(), []
    # A stem may end in a letter that its word lacks, as "queri" does.
    start = first[:-1] if len(first) > 3 and first[-1] in "ie" else first
    for needle in (f"\n{start}", f", {start}"):
        at = text.find(needle)
        while at >= 0:
            lefts, _, meanings = text[at + 1 : text.index("\n", at + 1)].partition(":")
            phrase = lefts.partition(",")[0].replace("-", " ").split()
            if stem(phrase[0]) == first:
                found.append((phrase, meanings))
            at = text.find(needle, at + 1)
    return found


def _places(phrase: list[str], stems: list[str], place: int) -> tuple[int, ...]:
    if stems[place + 1 : place + len(phrase)] == [stem(word) for word in phrase[1:]]:
        return tuple(range(place, place + len(phrase)))
    if len(phrase) == 2 and phrase[1] in _PARTICLES:
        following = stems[place + 1 : place + 2 + _MAX_GAP]
        if phrase[1] in following:
            return place, place + 1 + following.index(phrase[1])
    return ()


@cache
def _thesaurus() -> str:
    return f"\n{_read('thesaurus.txt')}\n"


def _read(name: str) -> str:
    # Not importlib.resources, whose import takes several milliseconds.
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()
