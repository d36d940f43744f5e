"""A route's path, with the values of constants put in."""

import re
from collections.abc import Iterator
from itertools import islice, product

from codeq.core.sites import CONSTANT, Segment, Site
from codeq.core.tuples import NamedTuple
from codeq.index.classify import roles
from codeq.symbols.graph import SymbolGraph

MAX_PATTERNS = 64  # of one route
_MAX_DEPTH = 4  # of constants made of constants
_LAST_PARAMETER = r"(?:^|[/.])\{(\w+)(?:[<?][^{}]*)?\}$"


class Piece(NamedTuple):
    """A part of a URL pattern, and where it is written."""

    text: str
    path: str
    line: int  # 0 if the framework adds it
    is_regex: bool = False
    unknown: tuple[str, ...] = ()  # the parts of it that are computed as the program runs
    keeps_slash: bool = False


Pattern = tuple[Piece, ...]  # outermost first


class Route(NamedTuple):
    """A route or a mount."""

    path: str
    site: Site
    pieces: Pattern  # those that its own file gives


def spelt(pattern: Pattern) -> str:
    texts = [re.sub(r"^\^|\$$|\\Z$", "", p.text) if p.is_regex else p.text for p in pattern]
    path = "/" + "/".join(filter(None, (each.strip("/") for each in texts)))
    written = [text for text, p in zip(texts, pattern, strict=True) if text != "/" or p.keeps_slash]
    return path.rstrip("/") + "/" if "".join(written).endswith("/") else path


def with_shorter(route: Route, pattern: Pattern) -> list[Pattern]:
    """A request may leave out the parameters at the end that have defaults."""
    forms = [pattern]
    while route.site.defaults and (last := re.search(_LAST_PARAMETER, forms[-1][-1].text)):
        if last[1] not in route.site.defaults:
            break
        forms.append((*pattern[:-1], pattern[-1]._replace(text=last.string[: last.start()])))
    return forms


def expanded(text: str) -> str:
    """A gateway's `{name=shelves/*}` spells a part of the path inside its parameter."""

    def steps(found: re.Match[str]) -> str:
        return found[1].replace("**", "{name...}").replace("*", "{name}")

    return re.sub(r"\{[\w.]+=([^{}]*[/*][^{}]*)\}", steps, text)


def routes_of(graph: SymbolGraph, kind: str, with_tests: bool = True) -> Iterator[Route]:
    for path, site in graph.view.sites(kind):
        if with_tests or not graph.view.files[path].roles & roles.TEST:
            yield from routes_at(graph, path, site)


def routes_at(graph: SymbolGraph, path: str, site: Site) -> Iterator[Route]:
    """One for each value that a site's constants may have."""
    ways = product(*(_pieces(graph, path, each) for each in site.segments))
    return (Route(path, site, each) for each in islice(ways, MAX_PATTERNS))


def _pieces(graph: SymbolGraph, path: str, segment: Segment, depth: int = 0) -> list[Piece]:
    """An unknown start is left out, as it is mostly a setting that is empty by default."""
    pieces = [Piece(segment.text, path, segment.line, segment.is_regex, (), segment.keeps_slash)]
    for name in segment.constants:
        hole = f"{{{name}}}"
        values = _values(graph, path, segment.line, name, depth) if depth < _MAX_DEPTH else []
        unknown = Piece("" if segment.text.startswith(hole) else hole, path, 0, unknown=(name,))
        pieces = [
            each._replace(
                text=each.text.replace(hole, value.text), unknown=each.unknown + value.unknown
            )
            for each in pieces
            for value in values or [unknown]
        ][:MAX_PATTERNS]
    return pieces


def _values(graph: SymbolGraph, path: str, line: int, name: str, depth: int) -> list[Piece]:
    """Those of the constant that the name means; failing that, of all that have the name."""
    named = graph.view.sites(CONSTANT, name.rpartition(".")[2])
    meant = graph.resolve(path, line, name) if named else ()
    places = {(each.path, found.line) for each in meant for found in graph.definitions(each)}
    sites = {
        tuple(each.text for each in site.segments): (where, site)
        for where, site in named
        if (where, site.line) in places or (not places and site.name[0].isupper())
    }
    if len(sites) != 1:
        return []
    where, site = sites.popitem()[1]
    return [piece for each in site.segments for piece in _pieces(graph, where, each, depth + 1)]
