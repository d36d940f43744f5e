"""Picks the few lines of a file that show why it was ranked."""

from collections.abc import Mapping

from codeq.core.hits import Evidence, Mark
from codeq.core.words import IDENTIFIER, terms, text_terms
from codeq.index.view import View
from codeq.search.ranking.weights import EVIDENCE_LINES


def best_lines(view: View, path: str, rarity: Mapping[str, float]) -> Evidence:
    """Definitions named with the question's terms, else the lines with the most of them."""
    why = ["its path matches"] if rarity.keys() & text_terms(path) else []
    named = [
        (-worth, each.line, each)
        for each in view.facts(path).definitions
        if (worth := _worth(each.name, rarity))
    ]
    best = [each for _, _, each in sorted(named)[:EVIDENCE_LINES]]
    why += [f"defines {each.name}" for each in best]
    marks = [Mark(d.line, d.column, "definition", None, d.name, d.end_line) for d in best]
    if not marks:
        lines = (view.read(path) or "").split("\n")
        scored = [(-w, n) for n, line in enumerate(lines) if (w := _worth(line, rarity))]
        marks = [Mark(n + 1, _column(lines[n], rarity)) for _, n in sorted(scored)[:EVIDENCE_LINES]]
        why += ["its text matches"] if marks else []
    return Evidence(why, sorted(marks, key=lambda mark: mark.line))


def _worth(text: str, rarity: Mapping[str, float]) -> float:
    return sum(rarity[term] for term in sorted(rarity.keys() & text_terms(text)))


def _column(line: str, rarity: Mapping[str, float]) -> int:
    words = IDENTIFIER.finditer(line)
    return next((word.start() + 1 for word in words if rarity.keys() & terms(word[0])), 1)
