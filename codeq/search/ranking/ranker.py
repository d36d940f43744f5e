"""BM25F over a file's body, names, doc comments and path, times a prior for its role."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from math import log, log2

from codeq.core.hits import Evidence, Finding, Hit
from codeq.core.observer import observer
from codeq.core.words import IDENTIFIER
from codeq.index.records import FileRecord
from codeq.index.tokens import BODY, DOC, NAME
from codeq.index.view import View
from codeq.languages.catalog import BY_NAME
from codeq.search.ranking import weights
from codeq.search.ranking.concepts import Concept, concepts_of
from codeq.search.ranking.evidence import best_lines
from codeq.search.ranking.lexicon import ROLE_WORDS


def rank(view: View, text: str, paths: Sequence[str]) -> Finding:
    """Those of `paths` that match a word of `text`, best first."""
    ranker = _Ranker(view, text)
    scored = [
        (-ranker.relevance[record.id] * ranker.prior(record), path)
        for path in paths
        if (record := view.files[path]).id in ranker.relevance
    ]
    hits = [Hit(path, partial(ranker.evidence, path), -score) for score, path in sorted(scored)]
    observer().step(f"ranked {len(hits)} files")
    context = f'ranked by their match to "{" ".join(text.split())}"'
    return Finding(hits, context, missing_words=ranker.missing_words)


class _Ranker:
    def __init__(self, view: View, text: str) -> None:
        self._view = view
        self._words = {word.lower() for word in IDENTIFIER.findall(text)}
        self._wanted_roles = sum(
            role for role, words in ROLE_WORDS.items() if self._words & set(words.split())
        )
        self._tags = {
            rule.name
            for rule in view.place.tag_rules
            if self._words & {rule.name, *rule.aliases.split()}
        }
        self._damping = {
            field: _damping({record.id: getattr(record, name) for record in view.files.values()})
            for field, name in ((BODY, "body_length"), (NAME, "name_length"), (DOC, "doc_length"))
        }
        self._rarity: dict[str, float] = {}
        self.relevance: dict[int, float] = defaultdict(float)
        self.missing_words: list[str] = []
        for concept in concepts_of(text):
            self._add(concept)
        self._add_definitions(text)

    def _add(self, concept: Concept) -> None:
        counts: dict[int, float] = defaultdict(float)
        bonus: dict[int, float] = {}
        for term, closeness in concept.terms.items():
            for field, times, files in self._view.postings(term):
                worth, damping = weights.FIELDS[field] * times * closeness, self._damping.get(field)
                for file in filter(self._view.by_id.__contains__, files):
                    counts[file] += worth / damping[file] if damping else worth
                    if not damping:
                        bonus[file] = max(bonus.get(file, 0), weights.PATH_BONUS[field] * closeness)
        if not counts:
            self.missing_words += filter(None, [concept.word])
            return
        rarity = concept.weight * _rarity(len(counts), len(self._view.files))
        self._rarity.update({term: rarity * closeness for term, closeness in concept.terms.items()})
        for file, count in counts.items():
            self.relevance[file] += rarity * (count / (weights.K1 + count) + bonus.get(file, 0))

    def _add_definitions(self, text: str) -> None:
        """A name typed as code, or alone, most likely asks for its definition."""
        names = list(dict.fromkeys(IDENTIFIER.findall(text)))
        for name in names[: weights.MAX_CONCEPTS]:
            if len(names) == 1 or "_" in name or not name[1:].islower():
                paths = self._view.definers(name)
                rarity = _rarity(len(paths), len(self._view.files))
                for path in paths:
                    if any(each.name == name for each in self._view.facts(path).definitions):
                        worth = weights.EXACT_DEFINITION * rarity / len(names) ** 0.5
                        self.relevance[self._view.files[path].id] += worth

    def prior(self, record: FileRecord) -> float:
        roles = record.roles & ~self._wanted_roles
        prior = min((w for role, w in weights.ROLES.items() if roles & role), default=1.0)
        if not record.roles and (
            not record.language or BY_NAME[record.language].category != "code"
        ):
            prior = weights.NOT_CODE
        if self._tags and not self._tags.isdisjoint(record.tags.split()):
            prior *= weights.TAG
        return prior * (1 + weights.IMPORTERS * log2(1 + record.importers))

    def evidence(self, path: str) -> Evidence:
        record = self._view.files[path]
        relevance = self.relevance[record.id]
        signals = {"words": relevance, "prior": relevance * (self.prior(record) - 1)}
        found = best_lines(self._view, path, self._rarity)
        return found._replace(signals={name: round(share, 3) for name, share in signals.items()})


def _rarity(files_with: int, files: int) -> float:
    return log(1 + (files - files_with + 0.5) / (files_with + 0.5))


def _damping(lengths: dict[int, int]) -> dict[int, float]:
    usual = sum(lengths.values()) / max(1, sum(map(bool, lengths.values()))) or 1
    b = weights.LENGTH_DAMPING
    return {file: 1 - b + b * length / usual for file, length in lengths.items()}
