"""Requests from a page whose URL the server supplies: by a route's name, or in the page's data."""

import re
from collections.abc import Iterator

from codeq.core.sites import CONSUMES, GIVEN, HTTP_CALL, LINK, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.routing import VERBS, methods_in
from codeq.languages.common.source_file import SourceFile

_VERB = VERBS.lower()
_STEP = r"\??\.\w++"
_HOLDS_A_URL = r"(?i)ur[li]|link|href|endpoint|route"
_CLIENT = r"(?i)axios|form$|router$|inertia$|http$|api$|client$"
_LINK = r"""["'](\w++)["']\s*+=>\s*+route\(\s*+["']([\w.-]++)["']"""


def _given(source: SourceFile) -> Iterator[Site]:
    """Such as `axios.put(note.url.update)`."""
    for call in source.calls(rf"(?:{_VERB}|visit)(?=\(\s*+\w++(?:{_STEP})++\s*+[,)])"):
        url = call.argument(0)
        name = url.text.replace("?", "") if url else ""
        if re.search(_HOLDS_A_URL, name) and re.search(_CLIENT, call.root):
            methods = methods_in(call.name) or ("GET",) * (len(call.arguments.items) == 1)
            site = Site(HTTP_CALL, name, call.line, call.column, CONSUMES, form=GIVEN)
            yield site._replace(methods=methods)


def _links(source: SourceFile) -> Iterator[Site]:
    for found, line, column in source.search(_LINK):
        yield Site(LINK, found[1], line, column, value=found[2])


FRAMEWORK = Framework(
    "Requests of pages",
    readers=(
        Reader(_given, (r"axios\b", "@inertiajs", r"\$(?:inertia|http)\.")),
        Reader(_links, (r"=> route\(",)),
    ),
)
