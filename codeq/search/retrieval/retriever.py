"""What every way of finding candidates must answer."""

from abc import ABC, abstractmethod
from itertools import repeat
from operator import add

from codeq.index.view import View
from codeq.search.retrieval.question import Question


class Retriever(ABC):
    """Serves one question. Its candidates need share no word with it."""

    def __init__(self, view: View, question: Question) -> None:
        self.view, self.question = view, question
        self.warnings: list[str] = []  # what kept it from doing its part

    @abstractmethod
    def scores(self) -> dict[int, float]:
        """Its candidates by file id, where 1 counts as much as the best match of words.

        Fusion adds to the dictionary, so each call must make a new one.
        """

    def found_words(self) -> set[str]:
        """The question's words that it found. One that no retriever finds is not in the tree."""
        return set()


def summed(one: dict[int, float], other: dict[int, float]) -> dict[int, float]:
    """Adds the smaller into the larger, and so spoils both."""
    larger, smaller = (one, other) if len(one) >= len(other) else (other, one)
    sums = map(add, map(larger.get, smaller, repeat(0.0)), smaller.values())
    larger.update(zip(smaller, sums, strict=True))
    return larger
