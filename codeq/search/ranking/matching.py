"""BM25F over the index's postings, for every file that holds a word of the question."""

from collections import defaultdict
from math import log
from operator import attrgetter
from typing import NamedTuple

from codeq.index.tokens import BODY, DOC, NAME
from codeq.index.view import View
from codeq.search.ranking import weights
from codeq.search.ranking.concepts import Concept
from codeq.search.ranking.priors import is_code

_LENGTHS = {
    BODY: attrgetter("body_length"),
    NAME: attrgetter("name_length"),
    DOC: attrgetter("doc_length"),
}


class Found(NamedTuple):
    """A concept that the tree holds."""

    concept: Concept
    worth: float  # its share of the question, by weight and rarity; the shares add up to 1
    terms: dict[str, float]  # those of the concept's that occur
    counts: dict[str, dict[int, float]]  # by field, then by file


class _Statistics(NamedTuple):
    usual_lengths: dict[str, float]
    own_code: frozenset[int]


class Matches:
    """Which files hold which concepts, the worthiest concept first."""

    def __init__(self, view: View, concepts: list[Concept]) -> None:
        self._view = view
        self._usual, self._own_code = view.derived("ranking", lambda: _statistics(view))
        looked_up = [self._look_up(concept) for concept in concepts]
        self.missing_words = [f.concept.word for f in looked_up if f.concept.word and not f.terms]
        found = sorted((each for each in looked_up if each.terms), key=lambda each: -each.worth)
        del found[weights.MAX_SCORED_CONCEPTS :]
        total = sum(each.worth for each in found)
        self.found = [each._replace(worth=each.worth / total) for each in found]

    def _look_up(self, concept: Concept) -> Found:
        counts: dict[str, dict[int, float]] = {field: {} for field in weights.FIELDS}
        present: dict[str, float] = {}
        holders: set[int] = set()
        for term, closeness in concept.terms.items():
            for field, times, posted in self._view.postings(term):
                if not (files := self._view.by_id.keys() & posted):
                    continue
                present[term] = closeness
                if closeness > weights.SYNONYM:
                    holders |= files
                known, count = counts[field], times * closeness
                sums = {file: known[file] + count for file in known.keys() & files}
                known.update(dict.fromkeys(files, count))
                known.update(sums)
        rarity = self._rarity(holders or set(counts[BODY]))
        return Found(concept, concept.weight * rarity, present, counts)

    def _rarity(self, holders: set[int]) -> float:
        in_tree = _idf(len(holders), len(self._view.files))
        in_code = _idf(len(holders & self._own_code), len(self._own_code))
        return float(
            (in_tree + weights.SOURCE_RARITY * (in_code - in_tree)) ** weights.RARITY_POWER
        )

    def scores(self) -> dict[int, float]:
        """Each matching file's score, from 0 to a little over 1."""
        scores: dict[int, float] = defaultdict(float)
        scales = {field: self._scales(field) for field in weights.FIELDS}
        for _, worth, _, by_field in self.found:
            totals: dict[int, float] = defaultdict(float)
            for field, counts in by_field.items():
                scale = scales[field]
                for file, count in counts.items():
                    totals[file] += count * scale[file]
            for file, total in totals.items():
                scores[file] += worth * total / (1 + total)
            for field, bonus in weights.PATH_BONUS.items():
                for file, count in by_field[field].items():
                    scores[file] += worth * bonus * min(1, count)
        return scores

    def _scales(self, field: str) -> dict[int, float]:
        """What one occurrence in a field is worth in each file that has any."""
        files = set[int]().union(*(each.counts[field] for each in self.found))
        worth = weights.FIELDS[field]
        if field not in _LENGTHS:
            return dict.fromkeys(files, worth)
        lengths = list(map(_LENGTHS[field], map(self._view.by_id.__getitem__, files)))
        # Many files share a length, and a large tree has tens of thousands of matches.
        by_length = {length: worth / self._damped(field, length) for length in set(lengths)}
        return dict(zip(files, map(by_length.__getitem__, lengths), strict=True))

    def damping(self, field: str, file: int) -> float:
        """How much longer than usual a file's field is, as BM25 counts it."""
        return self._damped(field, _LENGTHS[field](self._view.by_id[file]))

    def _damped(self, field: str, length: int) -> float:
        return 1 + weights.LENGTH_DAMPING * (length / self._usual[field] - 1)


def _idf(holders: int, files: int) -> float:
    return log(1 + (files - holders + 0.5) / (holders + 0.5))


def _statistics(view: View) -> _Statistics:
    records = view.files.values()
    # Data files come in any size, so the usual length is that of files which define something.
    defining = list(filter(_LENGTHS[NAME], records)) or records
    return _Statistics(
        {
            f: sum(map(length, defining)) / max(1, len(defining)) or 1
            for f, length in _LENGTHS.items()
        },
        frozenset([each.id for each in records if not each.roles and is_code(each)]),
    )
