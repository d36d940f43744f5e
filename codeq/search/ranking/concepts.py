"""Reads a question as concepts: things it mentions, each with the terms that may stand for it."""

from collections import Counter
from functools import cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from codeq.core.words import IDENTIFIER, split, stem, terms
from codeq.search.ranking import weights
from codeq.search.ranking.lexicon import STOP_WORDS, SYNONYMS


class Concept(NamedTuple):
    word: str  # as the user would recognise it; "" for one that codeq made up
    terms: dict[str, float]
    weight: float


def concepts_of(text: str) -> list[Concept]:
    identifiers = IDENTIFIER.findall(text)
    kept = [each for each in identifiers if each.lower() not in STOP_WORDS] or identifiers
    counts: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for identifier in kept:
        counts.update(terms(identifier))
        for word in split(identifier):
            spelling.setdefault(stem(word), word)
    concepts = [
        Concept(spelling.get(term, ""), {**_synonyms().get(term, {}), term: 1.0}, 1 + log(count))
        for term, count in counts.most_common(weights.MAX_CONCEPTS)
    ]
    if len(kept) < weights.MAX_CONCEPTS // 10:
        joined = dict.fromkeys(t for a, b in pairwise(kept) for t in terms(f"{a}_{b}")[-1:])
        concepts += [Concept("", {t: 1.0}, weights.JOINED_WORDS) for t in joined if t not in counts]
    return concepts


@cache
def _synonyms() -> dict[str, dict[str, float]]:
    groups = [[stem(word) for word in line.split()] for line in SYNONYMS.splitlines()]
    return {term: dict.fromkeys(group, weights.SYNONYM) for group in groups for term in group}
