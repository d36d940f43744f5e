"""Adds up what the retrievers found, and picks the few files that deserve a closer look."""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from heapq import heappush, heappushpop
from typing import TypeVar, cast

from codeq.core.query import DEFAULT_MATCHING, Matching
from codeq.index.classify.own_code import adopted
from codeq.index.view import View
from codeq.search.retrieval import weights
from codeq.search.retrieval.forms import is_application
from codeq.search.retrieval.priors import greatest_prior, known_priors, prior
from codeq.search.retrieval.question import read_question
from codeq.search.retrieval.registry import RETRIEVERS
from codeq.search.retrieval.retriever import Retriever, summed

Kind = TypeVar("Kind", bound=Retriever)


class Candidates:
    """The files that any retriever found for a question. `paths` are the best of them."""

    def __init__(
        self, view: View, text: str, paths: Sequence[str], matching: Matching = DEFAULT_MATCHING
    ) -> None:
        self.view = view
        question = read_question(text, is_application(view))
        self.question = question._replace(adopted=adopted(view), matching=matching)
        self._retrievers = {kind: kind(view, self.question) for kind in RETRIEVERS}
        self._matched = self._fused(paths)
        self._priors = known_priors(view, self.question)
        self.total = len(self._matched)
        self.scores = self._ordered(self._contenders(), weights.SHORTLIST)
        self.paths = [p for p, score in self.scores.items() if score >= weights.SHORTLIST_FLOOR]

    def retriever(self, kind: type[Kind]) -> Kind:
        """For what it learnt on the way, which reranking uses."""
        return cast(Kind, self._retrievers[kind])

    def missing_words(self) -> list[str]:
        """The question's words that are not in the tree."""
        found = {word for each in self._retrievers.values() for word in each.found_words()}
        return [c.word for c in self.question.concepts if c.word and c.word not in found]

    def warnings(self) -> list[str]:
        return [warning for each in self._retrievers.values() for warning in each.warnings]

    def at(self, place: int) -> tuple[str, float]:
        """The path and score at any place in the order."""
        return [*self.scores.items()][place] if place < len(self.scores) else self._all[place]

    @cached_property
    def _all(self) -> list[tuple[str, float]]:
        return list(self._ordered(self._matched, self.total).items())

    def _fused(self, paths: Sequence[str]) -> dict[int, float]:
        files = self.view.files
        scores = reduce(summed, (each.scores() for each in self._retrievers.values()))
        if len(paths) == len(files):
            return scores
        return {file: scores[file] for path in paths if (file := files[path].id) in scores}

    def _contenders(self) -> list[int]:
        """The files that a prior could lift into the shortlist: few of a large tree's matches."""
        matched, most = self._matched, greatest_prior(len(self.view.files), self.question)
        best: list[tuple[float, int]] = []  # a heap
        contenders = []
        for file in sorted(matched, key=matched.__getitem__, reverse=True):
            is_full = len(best) == weights.SHORTLIST
            if is_full and matched[file] * most < best[0][0]:
                break
            score = self._weighted(file)
            if not is_full or score >= best[0][0]:
                contenders.append(file)
                (heappushpop if is_full else heappush)(best, (score, file))
        return contenders

    def _weighted(self, file: int) -> float:
        if (known := self._priors.get(file)) is None:
            known = self._priors[file] = prior(self.view.by_id[file], self.question)
        return self._matched[file] * known

    def _ordered(self, files: Iterable[int], most: int) -> dict[str, float]:
        """Best first, as shares of the best."""
        by_id = self.view.by_id
        ordered = sorted([(-self._weighted(file), by_id[file].path) for file in files])[:most]
        return {path: score / ordered[0][0] for score, path in ordered}
