"""Generates patterns from a tree's own lines, in the syntax that codeq and ripgrep share."""

import re
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

_WORD = re.compile(r"\w{3,}")
_CLASSES = (r"\w", r"\S", ".", "[a-z]", "[A-Za-z_]", r"[^\s(]", "[0-9a-z]", r"\d", r"\W")
_REPEATS = ("", "", "+", "*", "?", "{1,3}", "+?", "{2,}")
_NO_LITERALS = (r"[A-Z]{%d,}", r"\d{%d}", r"^\s{%d}\S{30}", r"\b[a-f0-9]{%d}\b", r"[^\w\s]{%d}$")


class Pattern(NamedTuple):
    text: str
    flags: tuple[str, ...] = ()


def generate(lines: Sequence[str], seed: int) -> Iterator[Pattern]:
    """Endless. Each line must be `usable`."""
    maker = _Maker(lines, Random(seed))
    shapes: list[Callable[[], str]] = [
        maker.word,
        maker.fragment,
        maker.with_classes,
        maker.with_classes,
        maker.alternation,
        maker.group,
        maker.anchored,
        maker.gap,
        maker.no_literal,
    ]
    while True:
        flags = tuple(flag for flag in ("-i", "-w", "-F") if maker.random.random() < 0.2)
        text = maker.piece(maker.line()) if "-F" in flags else maker.random.choice(shapes)()
        # Swapping the case of an escape would change its meaning.
        yield Pattern(text.swapcase() if "-i" in flags and "\\" not in text else text, flags)


def usable(line: str) -> bool:
    return len(line) < 200 and line.expandtabs().isprintable() and bool(_WORD.search(line))


def _escaped(text: str) -> str:
    return re.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", text)


class _Maker:
    def __init__(self, lines: Sequence[str], random: Random) -> None:
        self._lines, self.random = lines, random
        self._foreign = [line for line in lines if not line.isascii()] or lines

    def line(self) -> str:
        """Lines beyond ASCII are few, but are where engines differ."""
        return self.random.choice(self._foreign if self.random.random() < 0.1 else self._lines)

    def piece(self, line: str) -> str:
        line = line.strip()
        length = self.random.randint(3, 16)
        start = self.random.randint(0, max(0, len(line) - length))
        return line[start : start + length]

    def word(self) -> str:
        return str(self.random.choice(_WORD.findall(self.line())))

    def fragment(self) -> str:
        return _escaped(self.piece(self.line()))

    def with_classes(self) -> str:
        parts = [*map(_escaped, self.piece(self.line()))]
        for at in self.random.sample(range(len(parts)), 1 + len(parts) // 8):
            fitting = [each for each in _CLASSES if re.fullmatch(each, parts[at][-1])]
            parts[at] = self.random.choice([*fitting, parts[at]]) + self.random.choice(_REPEATS)
        return "".join(parts)

    def alternation(self) -> str:
        choices = [self.word, self.fragment, self.with_classes, self.anchored]
        return "|".join(
            make() for make in self.random.choices(choices, k=self.random.randint(2, 4))
        )

    def group(self) -> str:
        piece = self.piece(self.line())
        start, end = sorted(self.random.sample(range(len(piece) + 1), 2))
        head, middle, tail = map(_escaped, (piece[:start], piece[start:end], piece[end:]))
        repeat = self.random.choice(("", "+", "?") if len(head + tail) > 2 else ("", "+"))
        return f"{head}{self.random.choice(('(', '(?:'))}{middle}|{self.word()}){repeat}{tail}"

    def anchored(self) -> str:
        line, length = self.line(), self.random.randint(3, 14)
        return self.random.choice(
            (
                rf"^\s*{_escaped(line.lstrip()[:length])}",
                f"^{_escaped(line[: length + len(line) - len(line.lstrip())])}",
                f"{_escaped(line[-length:])}$",
                f"^{_escaped(line)}$",
                rf"\b{self.word()}\b",
                rf"\B{self.word()[-3:]}\b",
            )
        )

    def gap(self) -> str:
        words = _WORD.findall(self.line())
        between = self.random.choice((".*", ".+", r"\W+", r"\s*\S+\s*", "[^,]*"))
        return f"{words[0]}{between}{words[-1]}"

    def no_literal(self) -> str:
        return self.random.choice(_NO_LITERALS) % self.random.randint(4, 12)
