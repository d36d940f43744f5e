"""The first stage: orders every matching file by what the index alone says of it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from heapq import nlargest

from codeq.index.view import View
from codeq.search.ranking import weights
from codeq.search.ranking.adoption import adopted_folders
from codeq.search.ranking.citations import find_citations
from codeq.search.ranking.lexicon import FOLDER_FILES
from codeq.search.ranking.matching import Matches
from codeq.search.ranking.priors import greatest_prior, prior
from codeq.search.ranking.question import read_question


class Shortlist:
    """A question, the files that match it, and the few of them that deserve a closer look."""

    def __init__(self, view: View, text: str, paths: Sequence[str]) -> None:
        self.view = view
        self.question = read_question(text)._replace(adopted_folders=adopted_folders(view))
        self.matches = Matches(view, self.question.concepts)
        self.citations = find_citations(view, self.question)
        self._matched = self._scores_by_words(paths)
        self.total = len(self._matched)
        self.scores = self._ordered(self._contenders(), weights.SHORTLIST)
        self.paths = [p for p, score in self.scores.items() if score >= weights.SHORTLIST_FLOOR]

    def at(self, place: int) -> tuple[str, float]:
        """The path and score at any place in the order."""
        return [*self.scores.items()][place] if place < len(self.scores) else self._all[place]

    @cached_property
    def _all(self) -> list[tuple[str, float]]:
        return list(self._ordered(self._matched, self.total).items())

    def _scores_by_words(self, paths: Sequence[str]) -> dict[int, float]:
        files, question = self.view.files, self.question
        scores = self.matches.scores()
        best = max(scores.values(), default=1)
        names = {path: max(w for _, w in named) for path, named in self.citations.names.items()}
        for lift, cited in (
            (weights.LONE_NAME if question.is_name else weights.CITED_NAME, names),
            (weights.CITED_PATH, self.citations.paths),
            (weights.CITED_PATH, self.citations.frames),
        ):
            for path, sureness in cited.items():
                file = files[path].id
                scores[file] = scores.get(file, 0) + best * lift * sureness
        if len(paths) == len(files):
            return scores
        return {file: scores[file] for path in paths if (file := files[path].id) in scores}

    def _contenders(self) -> list[int]:
        """The files that a prior could lift into the shortlist: few of a large tree's matches."""
        matched = self._matched
        leaders = nlargest(weights.SHORTLIST, matched, key=matched.__getitem__)
        least = min(map(self._weighted, leaders), default=0) / greatest_prior(len(self.view.files))
        return [file for file, score in matched.items() if score >= least]

    def _weighted(self, file: int) -> float:
        return self._matched[file] * prior(self.view.by_id[file], self.question)

    def _ordered(self, files: Iterable[int], most: int) -> dict[str, float]:
        """Best first, as shares of the best."""
        by_id = self.view.by_id
        ordered = sorted([(-self._weighted(file), by_id[file].path) for file in files])[:most]
        return {path: score / ordered[0][0] for score, path in ordered}

    @cached_property
    def support(self) -> dict[str, float]:
        """What each file gets from the shortlisted files that import it."""
        support: dict[str, float] = {}
        for path in self.paths:
            imported = self.view.imported(path)
            for other in filter(path.__ne__, imported):
                support[other] = (
                    support.get(other, 0) + self.scores[path] ** 3 / len(imported) ** 0.5
                )
        return support

    @cached_property
    def tags(self) -> set[str]:
        """Those that the question names."""
        words = self.question.title_words
        rules = self.view.place.tag_rules
        return {rule.name for rule in rules if words & {rule.name, *rule.aliases.split()}}


def subject_of(path: str) -> str:
    """A file's name without its extension, or its folder's if it stands for that."""
    *folders, name = path.split("/")
    name = name.rpartition(".")[0] or name
    return folders[-1] if folders and name in FOLDER_FILES else name
