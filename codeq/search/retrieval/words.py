"""BM25F over the index's postings, for every file that holds a word of the question."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import compress
from math import log

from codeq.core.cache import Cache
from codeq.core.tuples import NamedTuple
from codeq.index.classify.own_code import own_code_ids
from codeq.index.store.tokens import BODY, DOC, NAME
from codeq.index.view import View
from codeq.search.retrieval import weights
from codeq.search.retrieval.concepts import Concept
from codeq.search.retrieval.question import Question
from codeq.search.retrieval.retriever import Retriever, summed

_MAX_KEPT_POSTINGS = 500_000
_LEAST_POSTINGS = 20  # what a rare term counts as


class _Occurrences(NamedTuple):
    """What is known of a term whichever question has it."""

    counts: dict[str, dict[int, int]]  # by field, then by file
    files: Sequence[int]
    totals: Sequence[float]  # what all its occurrences in each of `files` are worth
    in_code: int  # how many of them are the project's own code


class FoundTerm(NamedTuple):
    worth: float  # by its closeness and rarity
    counts: dict[str, dict[int, int]]  # the rest are as in `_Occurrences`
    files: Sequence[int]
    totals: Sequence[float]


class FoundConcept(NamedTuple):
    """A concept that the tree holds."""

    concept: Concept
    worth: float  # its share of the question, by weight and rarity; the shares add up to 1
    terms: dict[str, FoundTerm]  # those of the concept's that occur; the worthiest has 1

    def held(self, field: str, file: int) -> dict[str, float]:
        """The terms in a file's field, with their worth."""
        return {t: each.worth for t, each in self.terms.items() if file in each.counts[field]}

    def frequency(self, field: str, file: int) -> float:
        return sum([each.worth * each.counts[field].get(file, 0) for each in self.terms.values()])


class _Statistics(NamedTuple):
    lengths: dict[str, "array[int]"]  # by field, then by id: packed, as they are read so often
    usual_lengths: dict[str, float]
    own_code: frozenset[int]
    product: frozenset[int]  # that, with its templates and settings


class WordRetriever(Retriever):
    """Which files hold which concepts, the worthiest concept first."""

    def __init__(self, view: View, question: Question) -> None:
        super().__init__(view, question)
        self._tuning = question.tuning
        self._lengths, self._usual, self._own_code, self._product = view.derived(
            "ranking", lambda: _statistics(view)
        )
        self._known: Cache[_Occurrences] = view.cache("terms", _MAX_KEPT_POSTINGS)
        self.words_in_code: set[str] = set()  # those of the question that need no translation
        self.best_match = 0.0  # the first file's BM25F, once `scores` has been asked for
        looked_up = [self._look_up(concept) for concept in question.concepts]
        self._words = {each.concept.word for each in looked_up if each.terms}
        found = sorted((each for each in looked_up if each.terms), key=lambda each: -each.worth)
        del found[weights.MAX_SCORED_CONCEPTS :]
        total = sum(each.worth for each in found)
        self.found = [each._replace(worth=each.worth / total) for each in found]

    def found_words(self) -> set[str]:
        return self._words

    def _look_up(self, concept: Concept) -> FoundConcept:
        terms: dict[str, FoundTerm] = {}
        is_in_code = not concept.word
        for term, closeness in concept.terms.items():
            is_translation = term != concept.term and term in concept.spellings
            counts, files, totals, in_code = self._occurrences(term, is_translation)
            if files:
                worth = closeness * self._rarity(len(files), in_code)
                terms[term] = FoundTerm(worth, counts, files, totals)
                is_in_code = is_in_code or bool(in_code and not is_translation)
        if is_in_code:
            self.words_in_code.add(concept.word)
        best = max((each.worth for each in terms.values()), default=1)
        terms = {term: each._replace(worth=each.worth / best) for term, each in terms.items()}
        is_translated = not is_in_code and not terms.keys().isdisjoint(concept.spellings)
        return FoundConcept(
            concept, concept.weight * best * (weights.NOT_IN_CODE if is_translated else 1), terms
        )

    def _occurrences(self, term: str, is_translation: bool) -> _Occurrences:
        key = term, is_translation, self._tuning.damping, *self._tuning.fields.items()
        if (found := self._known.get(key)) is None:
            counts = self._counts(term, is_translation)
            totals: dict[int, float] = {}
            for field, in_field in counts.items():
                if in_field:
                    totals = summed(totals, self._weighted(field, in_field))
            in_code = len(self._own_code.intersection(totals))
            found = _Occurrences(counts, list(totals), array("d", list(totals.values())), in_code)
            self._known.put(key, found, _LEAST_POSTINGS + sum(map(len, counts.values())))
        return found

    def _counts(self, term: str, is_translation: bool) -> dict[str, dict[int, int]]:
        """A translation is too loose a match to be worth seeking in tests and docs."""
        counts: dict[str, dict[int, int]] = {field: {} for field in self._tuning.fields}
        view = self.view
        for field, times, posted in view.postings(term):
            files: Iterable[int] = posted
            if is_translation:
                files = self._product.intersection(posted)
            elif view.hidden or view.status != "built":  # it may not see every indexed file
                files = view.by_id.keys() & posted
            counts[field].update(dict.fromkeys(files, times))
        return counts

    def _rarity(self, holders: int, in_code: int) -> float:
        by_tree, by_code = _idf(holders, len(self.view.files)), _idf(in_code, len(self._own_code))
        tuning = self._tuning
        return float((by_tree + tuning.source_rarity * (by_code - by_tree)) ** tuning.rarity_power)

    def scores(self) -> dict[int, float]:
        scores: dict[int, float] = {}
        further = self._tuning.further_terms
        for _, worth, terms in self.found:
            first, *others = (self._saturated(each, worth) for each in terms.values())
            for other in others:
                both = {
                    file: a + further * b
                    if (a := first[file]) > (b := other[file])
                    else b + further * a
                    for file in first.keys() & other.keys()
                }
                first.update(other)
                first.update(both)
            scores = summed(scores, first)
        best = self.best_match = max(scores.values(), default=0)
        return {file: score / best for file, score in scores.items()}

    def _saturated(self, term: FoundTerm, concept_worth: float) -> dict[int, float]:
        worth, totals = concept_worth * term.worth, zip(term.files, term.totals, strict=True)
        scores = {file: worth * total / (1 + total) for file, total in totals}
        for field, bonus in self._tuning.path_bonus.items():
            for file in term.counts[field]:
                scores[file] += worth * bonus
        return scores

    def _weighted(self, field: str, counts: dict[int, int]) -> dict[int, float]:
        """What each file's occurrences in a field are worth."""
        worth, damping = self._tuning.fields[field], self._tuning.damping
        if field not in self._lengths:
            return {file: count * worth for file, count in counts.items()}
        # `damping`, spelled out, as a large tree has tens of thousands of matches.
        least, slope = (1 - damping) / worth, damping / self._usual[field] / worth
        lengths = self._lengths[field]
        return {file: count / (least + slope * lengths[file]) for file, count in counts.items()}

    def damping(self, field: str, file: int) -> float:
        """How much longer than usual a file's field is, as BM25 counts it."""
        length = self._lengths[field][file]
        return 1 + self._tuning.damping * (length / self._usual[field] - 1)


def _idf(holders: int, files: int) -> float:
    return log(1 + (files - holders + 0.5) / (holders + 0.5))


def _statistics(view: View) -> _Statistics:
    records = view.files.values()
    zeros = array("I", [0]) * (max(view.by_id, default=0) + 1)
    body, name, doc = zeros[:], zeros[:], zeros[:]
    for each in records:
        file = each.id
        body[file], name[file], doc[file] = each.body_length, each.name_length, each.doc_length
    lengths = {BODY: body, NAME: name, DOC: doc}
    # Data files come in any size, so the usual length is that of files which define something.
    defining = len(name) - name.count(0)
    totals = {f: sum(compress(each, name) if defining else each) for f, each in lengths.items()}
    usual = {f: total / (defining or len(records)) if total else 1 for f, total in totals.items()}
    own_code = own_code_ids(view)
    product = own_code.union([each.id for each in records if not each.roles])
    return _Statistics(lengths, usual, own_code, product)
