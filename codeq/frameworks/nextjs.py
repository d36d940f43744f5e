"""Next.js, where a file's own path spells its route."""

import re
from collections.abc import Iterator

from codeq.core.sites import Site
from codeq.frameworks.file_routes import by_method, exported, route_to
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.source_file import SourceFile

_PATHS = (
    r"(?:^|/)app(?P<route>(?:/.+)?)/route\.[jt]sx?$"
    r"|(?:^|/)app(?P<page>(?:/.+)?)/page\.(?:[jt]sx?|mdx)$"
    r"|(?:^|/)pages(?P<old_page>/(?!_).*?)(?:(?<=/)index)?\.(?:[jt]sx?|mdx)$"
)


def _routes(source: SourceFile) -> Iterator[Site]:
    if not (found := re.search(_PATHS, source.path)):
        return
    # Groups and slots organise the folders, and are no part of the URL.
    text = re.sub(r"/(?:\([^/]*\)|@[^/]*)", "", found[found.lastgroup or 0])
    if found["route"] is None:
        methods = () if text.startswith("/api/") else ("GET",)
        yield route_to(text, exported(source).get("default"), methods, "next")
    else:
        yield from by_method(source, text, "next")


FRAMEWORK = Framework(
    "Next.js",
    readers=(Reader(_routes, paths=_PATHS),),
    has_routes=True,
)
