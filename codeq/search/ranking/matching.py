"""BM25F over the index's postings, for every file that holds a word of the question."""

from math import log
from operator import attrgetter
from typing import NamedTuple

from codeq.index.tokens import BODY, DOC, NAME
from codeq.index.view import View
from codeq.search.ranking import weights
from codeq.search.ranking.concepts import Concept
from codeq.search.ranking.priors import CODE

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
                counts[field] = _summed(counts[field], dict.fromkeys(files, times * closeness))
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
        scores: dict[int, float] = {}
        for _, worth, _, by_field in self.found:
            totals: dict[int, float] = {}
            for field, counts in by_field.items():
                totals = _summed(totals, self._weighted(field, counts))
            scores = _summed(scores, {f: worth * t / (1 + t) for f, t in totals.items()})
            for field, bonus in weights.PATH_BONUS.items():
                for file, count in by_field[field].items():
                    scores[file] += worth * bonus * (count if count < 1 else 1)
        return scores

    def _weighted(self, field: str, counts: dict[int, float]) -> dict[int, float]:
        """What each file's occurrences in a field are worth."""
        worth = weights.FIELDS[field]
        if field not in _LENGTHS:
            return {file: count * worth for file, count in counts.items()}
        # `damping`, spelled out, as a large tree has tens of thousands of matches.
        least = (1 - weights.LENGTH_DAMPING) / worth
        slope = weights.LENGTH_DAMPING / self._usual[field] / worth
        lengths = map(_LENGTHS[field], map(self._view.by_id.__getitem__, counts))
        return {
            file: count / (least + slope * length)
            for (file, count), length in zip(counts.items(), lengths, strict=True)
        }

    def damping(self, field: str, file: int) -> float:
        """How much longer than usual a file's field is, as BM25 counts it."""
        length: int = _LENGTHS[field](self._view.by_id[file])
        return 1 + weights.LENGTH_DAMPING * (length / self._usual[field] - 1)


def _summed(one: dict[int, float], other: dict[int, float]) -> dict[int, float]:
    """Adds the smaller into the larger, and so spoils both."""
    larger, smaller = (one, other) if len(one) >= len(other) else (other, one)
    sums = {file: larger[file] + smaller[file] for file in larger.keys() & smaller.keys()}
    larger.update(smaller)
    larger.update(sums)
    return larger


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
        frozenset([each.id for each in records if not each.roles and each.language in CODE]),
    )
