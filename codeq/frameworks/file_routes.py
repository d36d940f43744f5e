"""What the frameworks share in which a file's own path spells its route."""

from collections.abc import Iterator

from codeq.core.facts import Definition
from codeq.core.sites import METHODS, ROUTE, Segment, Site, Target
from codeq.frameworks.routing import path_site, target_at
from codeq.languages.common.source_file import SourceFile


def exported(source: SourceFile) -> dict[str, Definition | None]:
    """By the name that others take it by. None for what the file only passes on."""
    own = {each.name: each for each in source.facts.definitions if not each.container}
    found: dict[str, Definition | None] = {n: each for n, each in own.items() if each.exported}
    found |= {each.exported_as: None for each in source.facts.imports if each.exported_as}
    return found | {name: own.get(local) for name, local in source.facts.export_aliases}


def file_route(
    url: str, target: Target, line: int, methods: tuple[str, ...], packages: tuple[str, ...]
) -> Site:
    """It is one only in a project that depends on one of the packages."""
    site = path_site(ROUTE, (Segment(url.rstrip("/"), line),), target, methods=methods)
    return site._replace(is_file=True, requires=("package.json", " ".join(packages)))


def route_to(
    url: str, handler: Definition | None, methods: tuple[str, ...], *packages: str
) -> Site:
    return file_route(url, target_at(handler), handler.line if handler else 1, methods, packages)


def by_method(source: SourceFile, url: str, *packages: str) -> Iterator[Site]:
    """The routes of a module that exports `GET`, `POST` and so on."""
    names = exported(source)
    return (route_to(url, names[each], (each,), *packages) for each in METHODS if each in names)
