"""The first stage: orders every matching file by what the index alone says of it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from codeq.index.view import View
from codeq.search.ranking import weights
from codeq.search.ranking.adoption import adopted_folders
from codeq.search.ranking.citations import find_citations
from codeq.search.ranking.lexicon import FOLDER_FILES
from codeq.search.ranking.matching import Matches
from codeq.search.ranking.priors import prior
from codeq.search.ranking.question import read_question


class Shortlist:
    """A question, the files that match it, and the few of them that deserve a closer look."""

    def __init__(self, view: View, text: str, paths: Sequence[str]) -> None:
        self.view = view
        self.question = read_question(text)._replace(adopted_folders=adopted_folders(view))
        self.matches = Matches(view, self.question.concepts)
        self.citations = find_citations(view, self.question)
        self.scores = self._scores(paths)  # best first, as shares of the best
        best = islice(self.scores.items(), weights.SHORTLIST)
        self.paths = [path for path, score in best if score >= weights.SHORTLIST_FLOOR]

    def _scores(self, paths: Sequence[str]) -> dict[str, float]:
        by_id, files, question = self.view.by_id, self.view.files, self.question
        scores = {by_id[file].path: score for file, score in self.matches.scores().items()}
        best = max(scores.values(), default=1)
        names = {path: max(w for _, w in named) for path, named in self.citations.names.items()}
        for lift, cited in (
            (weights.LONE_NAME if question.is_name else weights.CITED_NAME, names),
            (weights.CITED_PATH, self.citations.paths),
            (weights.CITED_PATH, self.citations.frames),
        ):
            for path, sureness in cited.items():
                scores[path] = scores.get(path, 0) + best * lift * sureness
        kept = scores if len(paths) == len(files) else scores.keys() & paths
        ordered = sorted([(-scores[path] * prior(files[path], question), path) for path in kept])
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
