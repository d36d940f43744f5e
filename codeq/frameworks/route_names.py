"""Requests whose path is not written out: a route's name, a redirect or other code gives it."""

import re
from collections.abc import Iterator
from itertools import islice

from codeq.core.sites import BY_NAME, CONSUMES, FOLLOWS_REDIRECTS, HTTP_CALL, TEST_CLIENT, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.routing import VERBS, methods_in
from codeq.languages.common.source_file import SourceFile

_SENT = rf"\b(?P<verb>{VERBS.lower()}|visit)(?:Json)?[( ]\s*+"
_NAME = r"(?P<name>[\w.-]++)"
_FOLLOWING = (
    r"follow(?:_redirects)?=True",
    r"assertRedirects\(",
    "follow_redirect!",
    r"follow(?:ing)?Redirects?\(",
)


def _called(functions: str, name: str) -> str:
    return rf"""(?:{_SENT})?\b(?:app\.)?(?:{functions})\(\s*+(?:\w++=)?["']{name}["']"""


# A `part` says which application or blueprint has the route.
_DJANGO = _called("reverse(?:_lazy)?|resolve_url|redirect", rf"(?:(?P<part>[\w:-]+):)?{_NAME}")
_FLASK = _called("url_(?:path_)?for", r"(?:(?P<part>[\w.]*)\.)?(?P<name>\w++)")
_PHP = _called("route|to_route|generate|redirectToRoute", _NAME)
_SENDING = rf"\b(?:(?:{VERBS.lower()})(?:Json)?|call|json|request|visit\w*)\(\s*+[^\s)]"
_HANDED_ON = r"(?:\breturn|\byield.*|\$this->\w+ ?=|\$this->(?!assert)\w+\(.*)\s*(?:\S+->)?$"
_ZIGGY = _called(r"(?:this\.)?route", _NAME)
_RAILS = rf"(?:{_SENT}|\bredirect_to[( ])(?P<name>\w+)_(?:path|url)\b"


def _site(found: re.Match[str], line: int, column: int) -> Site:
    groups = found.groupdict("")
    site = Site(HTTP_CALL, groups["name"], line, column, CONSUMES, form=BY_NAME)
    verb = groups.get("verb", "").replace("visit", "get")
    return site._replace(methods=methods_in(verb), value=groups.get("part", ""))


def _reader(ending: str, pattern: str, *cues: str) -> Reader:
    def read(source: SourceFile) -> Iterator[Site]:
        matches = source.search_code(pattern) if source.path.endswith(ending) else ()
        return (_site(*each) for each in matches)

    return Reader(read, cues)


def _in_php(source: SourceFile) -> Iterator[Site]:
    """In a file that sends nothing, a URL is only text, unless it is handed to other code."""
    matches = list(source.search_code(_PHP)) if source.path.endswith(".php") else []
    sends = bool(matches and re.search(_SENDING, source.text))
    for found, line, column in matches:
        if sends or found["verb"] or re.search(_HANDED_ON, source.line(line)[: column - 1]):
            yield _site(found, line, column)


def _in_page(source: SourceFile) -> Iterator[Site]:
    """Ziggy gives a page's scripts the server's `route`."""
    matches = () if source.path.endswith((".php", ".py", ".rb")) else source.search_code(_ZIGGY)
    return (_site(*each) for each in matches if each[0]["verb"])


def _passed_on(source: SourceFile) -> Iterator[Site]:
    """Where `reverse` is given a variable, the file's other names with a namespace may fill it."""
    direct = {found.end() for found in re.finditer(_DJANGO, source.text)}
    matches = source.search(rf"""["'](?P<part>\w++):{_NAME}["']""")
    return (_site(*each) for each in matches if each[0].end() not in direct)


def _first(kind: str, *patterns: str) -> Reader:
    def read(source: SourceFile) -> Iterator[Site]:
        for _, line, column in islice(source.search_code("|".join(patterns)), 1):
            yield Site(kind, "", line, column, CONSUMES)

    return Reader(read, patterns)


FRAMEWORK = Framework(
    "Routes' names",
    readers=(
        _reader(".py", _DJANGO, r"reverse(?:_lazy)?\(", r"resolve_url\(", r"redirect\("),
        Reader(_passed_on, (r"reverse\(\s*+[a-z]",)),
        _reader(".py", _FLASK, r"url_(?:path_)?for\("),
        Reader(_in_php, (r"route\(", r"ToRoute\(", r"generate\(")),
        Reader(_in_page, (r"route\(",)),
        _reader(".rb", _RAILS, r"_path\b", r"_url\b"),
        _first(FOLLOWS_REDIRECTS, *_FOLLOWING),
        _first(TEST_CLIENT, rf"client\.(?:{VERBS.lower()})\((?!\s*+(?!url|path)\w++=)"),
    ),
)
