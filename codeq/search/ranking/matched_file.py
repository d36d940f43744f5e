"""Reads one file to see where it holds the question's concepts."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from codeq.core.facts import DOCUMENT_KINDS, TYPE_KINDS, VALUE_KINDS, Definition
from codeq.core.words import split, stem
from codeq.index.store.tokens import BODY, FILE_NAME, FOLDER, NAME
from codeq.search.ranking import weights
from codeq.search.ranking.question_features import QuestionFeatures
from codeq.search.ranking.scanning import Held, Roots, roots_of
from codeq.search.ranking.source_text import Outline, SourceText, source_text
from codeq.search.retrieval.question import path_parts
from codeq.search.retrieval.words import FoundConcept


class MatchedFile:
    """Definitions and lines are known by their indexes, and concepts by their places in `found`."""

    def __init__(self, asked: QuestionFeatures, path: str) -> None:
        self.asked, self.path = asked, path
        self.record = asked.view.files[path]
        self.tags = self.record.tags.split()
        self.facts = asked.view.facts(path)
        self.definitions = self.facts.definitions
        self.found = asked.words.found
        self._worth = [each.worth for each in self.found]

    def worth(self, held: Held) -> float:
        """The share of the question that some concepts make up."""
        worth, total = self._worth, 0.0
        for number, closeness in held.items():
            total += worth[number] * closeness
        return total

    def roots(self, field: str) -> Roots:
        numbered = enumerate(self.found[: weights.MAX_SCANNED_CONCEPTS])
        return roots_of((n, each.concept, each.held(field, self.record.id)) for n, each in numbered)

    @cached_property
    def text(self) -> SourceText:
        return source_text((self.asked.view.read(self.path) or "")[: weights.MAX_SCANNED_CHARS])

    @cached_property
    def lines(self) -> Sequence[str]:
        return self.text.lines

    @cached_property
    def outline(self) -> Outline:
        return self.text.outline(self.definitions)

    @cached_property
    def in_lines(self) -> dict[int, Held]:
        return self.text.scan(self.roots(BODY))

    @cached_property
    def in_path(self) -> Held:
        file = self.record.id
        held = ((each.held(FILE_NAME, file) | each.held(FOLDER, file)) for each in self.found)
        return {number: max(terms.values()) for number, terms in enumerate(held) if terms}

    @cached_property
    def import_lines(self) -> set[int]:
        return {each.line - 1 for each in self.facts.imports}

    @cached_property
    def sibling_lines(self) -> dict[int, float]:
        """For "add another X", those that define or list an existing X, and how surely."""
        place = self.asked.siblings.places.get(self.path)
        return {line - 1: place.strength for line in place.lines} if place else {}

    @cached_property
    def similarities(self) -> dict[int, float]:
        """How close in meaning each passage is, by its first line, in standard deviations."""
        meaning = self.asked.meaning
        cosines = meaning.similarities(self.path)
        return {line: meaning.standard(cosine) for line, cosine in cosines.items()}

    @cached_property
    def rich_lines(self) -> list[Held]:
        """The concepts of each line that has several."""
        return [held for held in self.in_lines.values() if len(held) > 1]

    @cached_property
    def in_names(self) -> dict[int, Held]:
        return self.outline.names.scan(self.roots(NAME))

    @cached_property
    def named(self) -> dict[int, float]:
        """How much of the question each definition's name says, and how little else."""
        scores = {}
        for index, held in self.in_names.items():
            definition = self.definitions[index]
            exactness = len(held) / max(len(held), len(split(definition.name)))
            scores[index] = self.worth(held) * exactness * standing(definition)
        return scores

    @cached_property
    def cited(self) -> dict[int, float]:
        """The definitions that the question names exactly: the likeliest one for each name."""
        cited = self.asked.citations.names.get(self.path, ())
        by_name: dict[str, list[int]] = {name.name: [] for name, _ in cited}
        for index, definition in enumerate(self.definitions if cited else ()):
            if definition.name in by_name:
                by_name[definition.name].append(index)
        scores: dict[int, float] = defaultdict(float)
        for name, worth in cited:
            if fits := {index: self._fit(index, name.owner) for index in by_name[name.name]}:
                best = max(fits, key=fits.__getitem__)
                scores[best] += worth * fits[best]
        return dict(scores)

    def _fit(self, index: int, owner: str) -> float:
        definition = self.definitions[index]
        around = f"{self.path}.{self.facts.package}.{definition.container}"
        if owner and owner.lower() in path_parts(around.lower()):
            return weights.QUALIFIED * max(standing(definition), weights.FUNCTION)
        return standing(definition)

    def name_match(self, name: str) -> tuple[Held, float]:
        """The concepts in a file's or folder's name, and the share of the name that they cover."""
        words = split(name)
        held: Held = {}
        covered = 0.0
        for word in words:
            term, share = stem(word), 0.0
            for number, found in enumerate(self.found):
                if likeness := _likeness(found, word, term):
                    held[number] = max(held.get(number, 0), likeness[0])
                    share += likeness[1]
            covered += min(1, share) / len(words)
        whole = stem("".join(words))
        for number, found in enumerate(self.found):
            if found.concept.term == whole:
                held[number] = covered = 1
        return held, covered


def _likeness(found: FoundConcept, word: str, term: str) -> tuple[float, float] | None:
    """How close a word is to a concept, and how much of the word that accounts for."""
    own = found.concept.term
    if term in found.terms:
        return found.terms[term].worth, found.concept.terms[term]
    if found.concept.word and len(term) > 2 and own.startswith(term):
        return weights.CLIPPING, weights.CLIPPING
    if found.concept.word and len(own) > 3 and (word.startswith(own) or term.endswith(own)):
        return weights.COMPOUND, len(own) / len(term)
    return None


def standing(definition: Definition) -> float:
    """How likely a definition is to be what its name means to someone asking."""
    if definition.kind in TYPE_KINDS:
        worth = 1.0
    elif definition.kind in VALUE_KINDS or definition.kind in DOCUMENT_KINDS:
        worth = weights.MEMBER_VALUE if definition.container else weights.VALUE
    else:
        worth = weights.FUNCTION
    return worth * (weights.DECLARATION if definition.declaration else 1)
