"""What ranking works out from a file's text whatever the question, kept for later questions."""

from collections.abc import Sequence

from codeq.core.cache import Cache
from codeq.core.facts import Definition
from codeq.core.passages import Span, passages_of
from codeq.core.words import identifiers
from codeq.search.ranking.scanning import Scanner

_DECISIONS = frozenset("if unless else elif switch case match when raise throw for while".split())
_MAX_KEPT_CHARS = 10_000_000
_LEAST_CHARS = 5000  # what a short text counts as


class Outline:
    """A text's passages and names, by one list of definitions."""

    def __init__(self, definitions: Sequence[Definition], lines: Sequence[str]) -> None:
        self.definitions = definitions
        self.spans = passages_of(definitions, lines)
        self.starts = [span.line - 1 for span in self.spans]
        indexes = {id(each): index for index, each in enumerate(definitions)}
        self.owners = [indexes.get(id(span.owner), -1) for span in self.spans]
        self.names = Scanner([each.name for each in definitions])


class SourceText(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text.split("\n"))
        self._outline: Outline | None = None
        self._decisions: dict[tuple[int, int], int] = {}

    def outline(self, definitions: Sequence[Definition]) -> Outline:
        known = self._outline
        if known is None or not (
            known.definitions is definitions or known.definitions == definitions
        ):
            known = self._outline = Outline(definitions, self.lines)
        return known

    def decisions(self, span: Span) -> int:
        """A rough count, by the keywords that most languages share."""
        key = span.line, span.end_line
        if key not in self._decisions:
            text = "\n".join(self.lines[span.line - 1 : span.end_line])
            self._decisions[key] = sum(map(_DECISIONS.__contains__, identifiers(text)))
        return self._decisions[key]


# The key is the text itself, so an entry is never out of date.
_kept: Cache[SourceText] = Cache(_MAX_KEPT_CHARS)


def source_text(text: str) -> SourceText:
    if (found := _kept.get(text)) is None:
        _kept.put(text, found := SourceText(text), max(len(text), _LEAST_CHARS))
    return found
