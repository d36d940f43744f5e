"""What the parts of a search hand to each other before it becomes a `Report`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar, overload

from codeq.core.passages import Span
from codeq.core.results import Match
from codeq.core.tuples import NamedTuple

MENTIONS = "mentions"  # the relation of a file that is listed only because its text has a name
GUESS = "guess"  # that of a file which a change may reach, though nothing proves it


class Mark(NamedTuple):
    """A place in a file. Its text, and by default its enclosing symbol, are looked up if shown."""

    line: int
    column: int | None = 1
    kind: str = "match"
    certainty: str | None = None
    symbol: str | None = None
    end_line: int | None = None
    text: str | None = None  # the line, when whoever found it already had it at hand

    def as_match(self, text: str, symbol: str | None) -> Match:
        end_line = self.end_line or self.line
        return Match(self.line, end_line, self.column, text, symbol, self.kind, self.certainty)


class Evidence(NamedTuple):
    why: Sequence[str] = ()
    marks: Sequence[Mark] = ()
    signals: dict[str, float] | None = None


class Hit(NamedTuple):
    """A file that was found. `evidence` is called only if the file will be shown."""

    path: str
    evidence: Callable[[], Evidence] = Evidence
    score: float | None = None
    relation: str | None = None
    depth: int | None = None
    via: Iterable[str] | None = None  # read only if the file will be shown
    is_guess: bool = False  # all that was found in it is name-only


class LazyHits(Sequence[Hit]):
    """Many hits, each made when it is asked for: most are only counted."""

    def __init__(self, length: int, hit_at: Callable[[int], Hit]) -> None:
        self._places, self._hit_at = range(length), hit_at

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Hit: ...
    @overload
    def __getitem__(self, index: slice) -> list[Hit]: ...
    def __getitem__(self, index: int | slice) -> Hit | list[Hit]:
        if isinstance(index, slice):
            return list(map(self._hit_at, self._places[index]))
        return self._hit_at(self._places[index])


class RankedPassage(NamedTuple):
    """A function or block that may answer. Its text is looked up if it is shown."""

    path: str
    span: Span
    chance: float  # that it is the one wanted; those of one answer add up to at most 1
    focus: Mapping[int, float]  # how much of the question some of its lines say, from 0 to 1


class Finding(NamedTuple):
    """Hits, best first, and a phrase that says what they are."""

    hits: Sequence[Hit]
    context: str
    warnings: Sequence[str] = ()
    missing_words: Sequence[str] = ()
    near: Sequence[Hit] = ()
    # The passages of some of the hits' paths, best first, if whoever found them can rank those.
    passages: Callable[[Sequence[str]], Sequence[RankedPassage]] | None = None


def finding_of(marks: Iterable[tuple[str, Mark]], warnings: Sequence[str] = ()) -> Finding:
    """A hit for each path, in the order in which they first come."""
    by_path: dict[str, list[Mark]] = {}
    for path, mark in marks:
        by_path.setdefault(path, []).append(mark)
    hits = [Hit(path, partial(Evidence, (), found)) for path, found in by_path.items()]
    return Finding(hits, "", warnings)


_Marked = TypeVar("_Marked", Mark, Match)


def most_telling(lines: Sequence[_Marked], count: int) -> Sequence[_Marked]:
    """At most `count` of a file's lines, in their order. An import says least, so it goes first."""
    if len(lines) <= count:
        return lines
    kept = sorted(range(len(lines)), key=lambda at: lines[at].kind == "import")[:count]
    return [lines[at] for at in sorted(kept)]
