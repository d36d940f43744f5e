"""Finds the code that a route or a mount names."""

from collections.abc import Iterable
from functools import cached_property
from posixpath import commonpath

from codeq.core.facts import CALLABLE_KINDS, OWNER_KINDS, UNKNOWN, Definition
from codeq.core.sites import LOCAL
from codeq.features.routes.patterns import Route
from codeq.frameworks.middleware import MIDDLEWARE, OTHER, role_of
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Symbol

Located = tuple[str, Definition]


class Targets:
    def __init__(self, graph: SymbolGraph) -> None:
        self._view, self._graph = graph.view, graph

    def handlers(self, route: Route) -> list[Located]:
        target, graph = route.site.target, self._graph
        if target.line:
            own = self._view.facts(route.path).definitions
            found = (d for d in own if (d.name, d.line) == (target.member, target.line))
            return [(route.path, each) for each in found][:1]
        if target.member:
            # An action that a library supplies, or only has a template, is shown as its controller.
            return [self._member(each, target.member) or each for each in self._types(route)[:1]]
        meant = [one for each in self.meaning(route) for one in graph.single_value(each) or [each]]
        return [(each.path, found) for each in meant for found in graph.definitions(each)[:1]]

    def exists(self, route: Route) -> bool:
        """False if the route needs a member that its type lacks."""
        target = route.site.target
        if target.supplied_by is None:
            return True
        return any(
            self._member(owner, target.member)
            or any(
                base.rpartition(".")[2] in target.supplied_by
                for _, each in self._with_supertypes(owner)
                for base in each.bases
            )
            for owner in self._types(route)[:1]
        )

    def meaning(self, route: Route) -> list[Symbol]:
        path, target = route.path, route.site.target
        if not target.module:
            return self.resolved(route, target.names)
        links = [each for each in self._view.links(path) if each.source.specifier == target.module]
        files = [file for link in links for file in link.files] or self._ending(route)
        return [Symbol(file, "") for file in dict.fromkeys(files)]

    def resolved(self, route: Route, names: Iterable[str]) -> list[Symbol]:
        """What the first of the names that means something in this tree means."""
        meanings: list[list[Symbol]] = []
        for name in (each for each in names if LOCAL not in each):
            meant = self._graph.resolve(route.path, route.site.line, name)
            found = [each for each in meant if each.path] or self._only_function(route, name)
            found = [each for each in found if not self._is_option(each, route)]
            if found and not route.site.target.is_wrapped:
                return found
            meanings += [found] if found and self._role(found) != MIDDLEWARE else []
        return min(meanings, key=self._role, default=[])

    def _only_function(self, route: Route, name: str) -> list[Symbol]:
        """The member of a value of unknown type, if the tree has just one of that name."""
        named = self._definitions(route, name) if name[:1] == UNKNOWN else []
        found = {Symbol(path, d.qualified_name) for path, d in named if d.kind in CALLABLE_KINDS}
        return list(found) if len(found) == 1 else []

    def _is_option(self, symbol: Symbol, route: Route) -> bool:
        kinds = {each.kind for each in self._graph.definitions(symbol)}
        return route.site.target.is_wrapped and kinds == {"constant"}

    def _role(self, meaning: list[Symbol]) -> int:
        return min(map(role_of, self._graph.definitions(meaning[0])), default=OTHER)

    def _definitions(self, route: Route, name: str) -> list[Located]:
        found = self._view.definitions(name.rpartition(".")[2])
        return [each for each in found if self._view.may_use(route.path, each[0])]

    def _ending(self, route: Route) -> list[str]:
        file = route.site.target.file
        named = self._by_basename.get(file.rpartition("/")[2], ()) if file else ()
        ending = (each for each in named if f"/{each}".endswith(f"/{file}"))
        return [each for each in ending if self._view.may_use(route.path, each)]

    @cached_property
    def _by_basename(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._view.paths:
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found

    def _with_supertypes(self, owner: Located) -> list[Located]:
        above = self._graph.type_and_supertypes(Symbol(owner[0], owner[1].qualified_name))
        return [(each.path, found) for each in above for found in self._graph.definitions(each)]

    def _member(self, owner: Located, name: str) -> Located | None:
        for path, each in self._with_supertypes(owner):
            for found in self._graph.definitions(Symbol(path, f"{each.qualified_name}.{name}")):
                return path, found
        return None

    def _types(self, route: Route) -> list[Located]:
        """Those that a target's name or file may mean, the likeliest first."""
        view, target = self._view, route.site.target
        files, meant = self._ending(route), self.resolved(route, target.names)
        found = [(each.path, one) for each in meant for one in self._graph.definitions(each)]
        if target.names:
            found += self._definitions(route, target.names[0])
        else:
            found += [(path, each) for path in files for each in view.facts(path).definitions]

        def order(pair: Located) -> tuple[int, ...]:
            path, each = pair
            return (
                Symbol(path, each.qualified_name) not in meant,
                path not in files,
                not any(each.qualified_name.endswith(name) for name in target.names),
                -len(commonpath([path, route.path])),  # an inner application has its own
                each.kind != "class",
                -each.name.endswith("Controller"),
                len(path),
            )

        return sorted((pair for pair in found if pair[1].kind in OWNER_KINDS), key=order)
