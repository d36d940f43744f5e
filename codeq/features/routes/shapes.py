"""Compares a path that code builds with a route's, step by step. Either may have holes."""

import re
from typing import NamedTuple

from codeq.features.routes.patterns import Pattern, expanded, spelt

HOLE, REST = "{}", "**"
Shape = tuple[str, ...]  # in lower case; a step may hold HOLE, and the last may be REST

_REST = (
    r"<path:\w+>|<\w+\.\.>|\{\w+:(?:\.[*+]|path)\}|\[+\.\.\.\w+\]+|\{\*+\w*\}|\{\w+\.{3}\}|\*+\w*"
)
_PARAMETER = r"<[^<>]+>|[$#]?\{+[^{}]*\}+|\[\w+\]|(?<![^/.@-]):\w+(?:\([^()]*\))?|\$[\w>-]+|%[sdv]"
_OPTIONAL = r"/(?::\w+\?|\{[^{}]+\?\})$"
_MAX_NESTING = 4


class Fit(NamedTuple):
    """The greater, the better."""

    is_sure: bool  # no hole of the request was taken for a word, and nothing caught the rest
    words: int
    holes: int


def request_shape(path: str) -> Shape:
    steps = _steps(path)
    # What is glued to the last word is mostly a query.
    return (*steps[:-1], re.sub(r"(?<=\w)(?:\{\})+$", "", steps[-1])) if steps else ()


def route_shapes(pattern: Pattern) -> list[Shape]:
    plain = (
        each._replace(text=_unescaped(each.text)) if each.is_regex else each for each in pattern
    )
    path = expanded(spelt(tuple(plain)))
    path = re.sub(rf"/(?:{_REST})/?$", "/\0", path)
    ways = (re.sub(_OPTIONAL, each, path) for each in (f"/{HOLE}", ""))
    return list(
        dict.fromkeys(_steps(re.sub(r"\*", HOLE, each).replace("\0", REST)) for each in ways)
    )


def fit(request: Shape, route: Shape) -> Fit | None:
    has_rest = route[-1:] == (REST,)
    if len(request) < len(route) - 1 if has_rest else len(request) != len(route):
        return None
    is_sure, words, holes = not has_rest, 0, 0
    for given, wanted in zip(request, route[: len(route) - has_rest], strict=False):
        if given == wanted:
            words, holes = words + (given != HOLE), holes + (given == HOLE)
        elif given == HOLE:
            is_sure = is_sure and HOLE in wanted
        elif not (HOLE in wanted and _fills(given, wanted)):
            return None
        elif re.fullmatch(r"[\w-]+\.\{\}", wanted):
            words += 1  # a word, whatever its format
    return Fit(is_sure, words, holes) if words or not (request or route) else None


def _fills(given: str, wanted: str) -> bool:
    first, *_, last = wanted.split(HOLE)
    return given.startswith(first) and given.endswith(last)


def _steps(path: str) -> Shape:
    return tuple(filter(None, re.sub(_PARAMETER, HOLE, path).lower().split("/")))


def _unescaped(regex: str) -> str:
    text = re.sub(r"\[[^\[\]]*\][*+]?|\\[dw][*+]?", "\1", regex).replace("/?", "/")
    for _ in range(_MAX_NESTING):
        text = re.sub(r"\([^()]*\)\?", "", text)
        text = re.sub(r"\([^()]*\)", "\1", text)
    return re.sub(r"\\(\W)", r"\1", text).replace("\1", HOLE)
