"""Nuxt, which finds its pages, its server's routes and a template's components by their paths."""

import re
from collections.abc import Iterator

from codeq.core.facts import Import
from codeq.core.sites import Site
from codeq.frameworks.file_routes import exported, route_to
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.routing import VERBS, methods_in
from codeq.languages.common.source_file import SourceFile

_PAGE = r"(?:^|/)pages(/.*?)(?:(?<=/)index)?\.vue$"
_SERVED = (
    r"(?:^|/)server(?:/routes|(?=/api/))(/.*?)(?:(?<=/)index)?"
    rf"(?:\.({VERBS.lower()}))?\.[jt]s$"
)


def _routes(source: SourceFile) -> Iterator[Site]:
    names = exported(source)
    if page := re.search(_PAGE, source.path):
        yield route_to(re.sub(r"/\([^/]*\)", "", page[1]), None, ("GET",), "nuxt")
    elif (found := re.search(_SERVED, source.path)) and "default" in names:
        methods = methods_in(found[2] or "")
        if re.search(r"Handler\b", source.text):  # and not an Express router in such a folder
            yield route_to(found[1], names["default"], methods, "nuxt", "nitropack", "nitro")


def _components(source: SourceFile) -> Iterator[Import]:
    facts = source.facts
    seen = {each.name for each in facts.definitions} | {each.alias for each in facts.imports}
    for use in facts.references if source.path.endswith(".vue") else ():
        is_tag = source.line(use.line)[: use.column - 1].endswith("<")
        if is_tag and use.kind == "call" and use.name not in seen:
            seen.add(use.name)
            yield Import(use.name, use.line, use.column, "string", form="component")


FRAMEWORK = Framework(
    "Nuxt",
    readers=(Reader(_components, ("<template",)), Reader(_routes, paths=f"{_PAGE}|{_SERVED}")),
    has_routes=True,
)
