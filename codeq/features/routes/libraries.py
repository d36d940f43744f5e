"""An application with a prefix also serves the routes of the library modules that it imports."""

from collections.abc import Iterable, Iterator
from functools import cache

from codeq.core.sites import SHARED, module_of
from codeq.features.routes.patterns import Route
from codeq.index.classify.own_code import is_own
from codeq.index.view import View


def served_libraries(
    view: View, routers: Iterable[Route], routes: Iterable[Route]
) -> Iterator[tuple[Route, Route]]:
    """A route of each module that sets no prefix, with each router that serves that module."""

    def module(path: str) -> tuple[str, str]:
        return view.repo_of(path), module_of(view.owner_of(path)[1])

    def kind(path: str, router: str) -> str:
        return router.replace(f" {module(path)[1]}", " ", 1)

    @cache
    def files() -> dict[tuple[str, str], list[str]]:
        by_module: dict[tuple[str, str], list[str]] = {}
        for path in view.paths:
            by_module.setdefault(module(path), []).append(path)
        return by_module

    shared = (each for each in routers if each.site.target.names[0].startswith(SHARED))
    applications = [each for each in shared if is_own(view, each.path)]
    taken = {module(each.path) for each in applications}
    examples = {(module(r.path), r.site.router): r for r in routes} if applications else {}
    for (library, router), route in examples.items():
        wanted = kind(route.path, router)
        alike = [a for a in applications if kind(a.path, a.site.target.names[0]) == wanted]
        if alike and library[1] and library not in taken:
            importers = {user for each in files()[library] for user in view.importers(each)}
            users = {module(each) for each in importers if is_own(view, each)}
            yield from ((route, each) for each in alike if module(each.path) in users)
