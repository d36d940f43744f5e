"""Astro's pages and endpoints."""

import re
from collections.abc import Iterator

from codeq.core.sites import Site
from codeq.frameworks.file_routes import by_method, route_to
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.source_file import SourceFile

_PATHS = r"(?:^|/)src/pages(?!.*/_)(/.*?)(?:(?<=/)index)?\.(astro|[jt]s)$"


def _routes(source: SourceFile) -> Iterator[Site]:
    if found := re.search(_PATHS, source.path):
        if found[2] == "astro":
            yield route_to(found[1], None, ("GET",), "astro")
        else:
            yield from by_method(source, found[1], "astro")


FRAMEWORK = Framework("Astro", readers=(Reader(_routes, paths=_PATHS),), has_routes=True)
