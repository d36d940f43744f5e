"""SvelteKit's pages, form actions and endpoints."""

import re
from collections.abc import Iterator

from codeq.core.sites import Site
from codeq.frameworks.file_routes import by_method, exported, route_to
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.source_file import SourceFile

_PATHS = r"(?:^|/)src/routes((?:/.+)?)/\+(page(?:@[^/]*)?\.svelte|(?:page\.)?server\.[jt]s)$"
_PACKAGE = "@sveltejs/kit"


def _routes(source: SourceFile) -> Iterator[Site]:
    if not (found := re.search(_PATHS, source.path)):
        return
    # Groups and the matchers of parameters are no part of the URL.
    url = re.sub(r"\[\[(\w+)\]\]", r":\1?", re.sub(r"/\([^/]*\)|=\w+(?=\])", "", found[1]))
    names = exported(source)
    if found[2].endswith(".svelte"):
        yield route_to(url, None, ("GET",), _PACKAGE)
    elif found[2].startswith("server"):
        yield from by_method(source, url, _PACKAGE)
    else:
        if "load" in names:
            yield route_to(url, names["load"], ("GET",), _PACKAGE)
        for each in source.facts.definitions:
            if each.container == "actions":
                yield route_to(url, each, ("POST",), _PACKAGE)


FRAMEWORK = Framework("SvelteKit", readers=(Reader(_routes, paths=_PATHS),), has_routes=True)
