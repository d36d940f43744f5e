"""`--as route`: the handler of a request such as `GET /users/42`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import regex

from codeq.core.errors import quoted, usage_error
from codeq.core.hits import Evidence, Finding, Hit, Mark
from codeq.core.regex_syntax import unrolled_size
from codeq.core.sites import METHODS
from codeq.features.routes.patterns import Pattern, Piece, Route, expanded, spelt, with_shorter
from codeq.features.routes.route_table import RouteTable
from codeq.features.routes.targets import Located
from codeq.index.classify import roles
from codeq.index.classify.own_code import standing
from codeq.index.view import View

_REQUEST = (
    rf"(?i)(?:\b({'|'.join(METHODS)}) +)?(?<![^\s'\"`])(?:https?://[^/\s]+|(?=/))([^\s?#'\"`]*)"
)
# A parameter, as any of the frameworks writes it, and what it matches. The first that fits counts.
_PARAMETERS = (
    (r"/?\[\[\.\.\.\w+\]\]", r"(?:/.*)?"),
    (
        r"<path:\w+>|<\w+\.\.>|\{\w+:\.[*+]\}|\{\w+:path\}|\[\.\.\.\w+\]|\{\*+\w+\}|\{\w+\.\.\.\}|\*+\w*",
        r".*",
    ),
    (r"<int(?:\([^()]*\))?:\w+>|\{\w+:(?:int|\\+d\+|\[0-9\]\+)\}|:\w+\(\\+d\+\)", r"\d+"),
    (r"/:\w+\?|/\{[^{}]+\?\}|\{/:\w+\}", r"(?:/[^/]+)?"),
    (r"<[^<>]+>|\$?\{[^{}]+\}|\[\w+\]|:\w+(?:\([^()]*\))?", r"[^/]+"),
)
_ANY_PARAMETER = re.compile("|".join(f"({written})" for written, _ in _PARAMETERS))
_MAX_URL = 2000
_MAX_UNROLLED = 2000
_MATCH_SECONDS = 0.1
_MAX_NEAR = 5


class _Match(NamedTuple):
    route: Route
    pieces: Pattern
    caveat: str  # why it may not be the one; "" if it surely fits
    exactness: int


class Matches(NamedTuple):
    """The routes that fit a request, the likeliest first."""

    method: str
    path: str
    fitting: list[_Match]
    near: Iterable[_Match]  # if none fits; they are sought only as they are read, and once


def routes_for(view: View, table: RouteTable, text: str) -> Matches:
    request = re.search(_REQUEST, text[:_MAX_URL])
    if request is None:
        raise usage_error(f"{quoted(text)} has no route; write one like GET /users/42")
    method = (request[1] or "").upper()
    # A parameter in the question stands for any value.
    url = "/" + _ANY_PARAMETER.sub("1", request[2]).strip("/")
    matches = [
        match
        for route in table.routes
        for pieces in table.patterns(route)
        if (match := _match(route, pieces, method, url))
    ]
    matches.sort(key=lambda m: (_standing(view, m.route), -m.exactness, m.pieces[-1][1:3]))
    fitting = [each for each in matches if each.caveat != _OTHER_METHOD]
    # A route that spells more of the path is the one meant, though it takes another method.
    spelt_out = max((m.exactness for m in matches if m.caveat == _OTHER_METHOD), default=0)
    fitting = [m for m in fitting if m.caveat != _UNKNOWN_PREFIX or m.exactness >= spelt_out]
    # The application's guess is worth more than a test's sure match.
    fitting = [m for m in fitting if not _is_test(view, m.route)] or fitting
    shown = [each for each in fitting if not each.caveat] or [
        each for each in fitting if _standing(view, each.route) == _standing(view, fitting[0].route)
    ]
    if shown and shown[0].exactness:
        shown = [each for each in shown if each.exactness]  # not the routes that catch everything
    near = () if shown else matches or _below_prefixes(table, method, url)
    return Matches(method, request[2], shown, islice(near, _MAX_NEAR))


def _below_prefixes(table: RouteTable, method: str, url: str) -> Iterator[_Match]:
    """A path is often copied from its handler's file, which lacks what mounts add."""
    for route in table.routes:
        for pieces in table.patterns(route):
            above = len(pieces) - len(route.pieces)
            tails = (_match(route, pieces[start + 1 :], method, url) for start in range(above))
            if match := next((m for m in tails if m and m.exactness and not m.caveat), None):
                yield match._replace(pieces=pieces, caveat=_LONGER)


def find_handlers(view: View, text: str, paths: Sequence[str]) -> Finding:
    table = RouteTable(view)
    method, path, shown, near = routes_for(view, table, text)
    hits = _hits(table, shown or list(near), method, set(paths))
    context = f"that handle {f'{method} {path}'.strip()} or route it there, the handler first"
    if not shown:
        return Finding([], context, near=hits)
    caveats = " or ".join(dict.fromkeys(each.caveat for each in shown))
    return Finding(hits, context, [f"a guess: each route {caveats}"] if caveats else [])


def handlers_named(view: View, text: str) -> list[Located]:
    """Those of the routes that surely fit, else those in place that `outline` gives this name."""
    table = RouteTable(view)
    sure = (each for each in routes_for(view, table, text).fitting if not each.caveat)
    return [found for each in sure for found in table.handlers(each.route)] or view.definitions(
        text
    )


_UNKNOWN_PREFIX = "fits only the end of the path"
_OTHER_METHOD = "takes another method"
_LONGER = "has a prefix that the request lacks"
_CATCH_ALL = "only catches what others leave"


def _is_test(view: View, route: Route) -> bool:
    return bool(view.files[route.path].roles & roles.TEST)


def _standing(view: View, route: Route) -> int:
    """A site's `/docs` page is as much its own as any other."""
    is_page = route.site.is_file and view.files[route.path].roles == roles.DOCS
    return 0 if is_page else standing(view, route.path)


def _match(route: Route, pieces: Pattern, method: str, url: str) -> _Match | None:
    found = filter(None, (_match_one(route, e, method, url) for e in with_shorter(route, pieces)))
    best = min(found, key=lambda each: bool(each.caveat), default=None)
    return best._replace(pieces=pieces) if best else None


def _match_one(route: Route, pieces: Pattern, method: str, url: str) -> _Match | None:
    fixed = [word for piece in pieces for word in _fixed_words(piece)]
    if not all(word.lower() in url.lower() for word in fixed):
        return None
    pattern = "".join(map(_expression, pieces))
    pattern += r"(?:\.\w+)?" if route.site.takes_format else ""
    pattern = f"(?i:{pattern})" if route.site.ignores_case else pattern
    exactness = sum(map(len, fixed))
    methods = route.site.methods
    allowed = (
        not method or not methods or not {method, method.replace("HEAD", "GET")}.isdisjoint(methods)
    )
    if _fits(pattern, url):
        caveat = _CATCH_ALL * _catches_all(pieces, has_words=bool(fixed))
        return _Match(route, pieces, caveat if allowed else _OTHER_METHOD, exactness)
    # A prefix may come from a proxy, a setting, or a mount that could not be followed.
    if fixed and allowed and _fits(f"/.+{pattern}", url):
        return _Match(route, pieces, _UNKNOWN_PREFIX, exactness)
    return None


def _catches_all(pieces: Pattern, has_words: bool) -> bool:
    """`/files/{*name}` means its parameter. `/api/*` and `/{*rest}` stand in for other routes."""
    path = spelt(pieces).rstrip("/")
    if any(each.is_regex for each in pieces) and not has_words:
        return bool(re.search(r"\.[*+]\)?$", path))
    rest = f"(?:{_PARAMETERS[0][0]}|{_PARAMETERS[1][0]})$"
    return path.endswith("*") or (not has_words and bool(re.search(rest, path)))


def _fixed_words(piece: Piece) -> list[str]:
    """Text that a URL must hold to match."""
    if piece.is_regex:
        return [] if "|" in piece.text else re.findall(r"^\^?([\w-]+)(?![?*{])", piece.text)
    return re.findall(r"[\w-]+", _ANY_PARAMETER.sub("/", expanded(piece.text)))


def _expression(piece: Piece) -> str:
    if piece.is_regex:
        body = piece.text.removeprefix("^").removesuffix("$").removesuffix(r"\Z")
        return f"/(?:{body.removesuffix('/')})" if body else ""
    text = f"/{expanded(piece.text).strip('/')}".rstrip("/")
    expression, done = "", 0
    for found in _ANY_PARAMETER.finditer(text):
        expression += (
            re.escape(text[done : found.start()]) + _PARAMETERS[(found.lastindex or 1) - 1][1]
        )
        done = found.end()
    return expression + re.escape(text[done:])


def _fits(pattern: str, url: str) -> bool:
    """The pattern comes from the explored tree, so it may be invalid, huge or slow."""
    try:
        return unrolled_size(pattern) < _MAX_UNROLLED and any(
            regex.fullmatch(f"{pattern}/?", each, timeout=_MATCH_SECONDS)
            for each in (url, f"{url}/")
        )
    except (regex.error, TimeoutError, RecursionError, OverflowError):
        return False


def _hits(table: RouteTable, matches: list[_Match], method: str, wanted: set[str]) -> list[Hit]:
    """For each route its handler's file, then the file that declares it. Mounts come last."""
    places: list[tuple[str, str, Mark]] = []
    mounts: list[tuple[str, str, Mark]] = []
    for route, pieces, caveat, _ in matches:
        label = f"{'|'.join(sorted(route.site.methods)) or method} {spelt(pieces)}".strip()
        label += f", which {caveat}" if caveat else ""
        for path, each in table.handlers(route):
            mark = Mark(each.line, each.column, "definition", None, each.name, each.end_line)
            places.append((path, f"{each.name} handles {label}", mark))
        places.append((route.path, f"routes {label}", Mark(route.site.line)))
        mounts += [
            (p.path, f"adds the prefix {p.text}", Mark(p.line))
            for p in pieces[:-1]
            if p.text and p.line
        ]
    files: dict[str, tuple[dict[str, None], dict[int, Mark]]] = {}
    for path, why, mark in (*places, *mounts):
        if path in wanted:
            reasons, marks = files.setdefault(path, ({}, {}))
            reasons[why] = None
            marks.setdefault(mark.line, mark)
    return [
        Hit(path, partial(Evidence, list(reasons), list(marks.values())))
        for path, (reasons, marks) in files.items()
    ]
