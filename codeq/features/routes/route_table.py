"""Joins the routes that each file declares to the mounts, constants and handlers in others."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import PurePosixPath

from codeq.core.facts import CALLABLE_KINDS, TYPE_KINDS
from codeq.core.sites import (
    COMPUTED,
    FALLBACK,
    FOLDER,
    FOLDERS,
    LOCAL,
    MOUNT,
    ROUTE,
    ROUTER,
    RPC,
    SHARED,
    SUBTYPE,
    Target,
)
from codeq.features.routes.described import completed
from codeq.features.routes.libraries import served_libraries
from codeq.features.routes.patterns import MAX_PATTERNS, Pattern, Piece, Route, routes_of, spelt
from codeq.features.routes.targets import Located, Targets
from codeq.features.rpcs.servers import Servers
from codeq.index.classify import roles
from codeq.index.view import View
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Symbol

_MAX_MOUNT_DEPTH = 12


class RouteTable:
    def __init__(self, view: View, with_tests: bool = True) -> None:
        self._view, self._graph = view, SymbolGraph(view)
        self._targets = Targets(self._graph)
        self._prefixes: dict[Symbol, Pattern] = {}
        # By what is mounted: a router, a function that makes some, or with no name a whole file.
        self._mounts: dict[Symbol, list[Route]] = defaultdict(list)
        self._homes: dict[Symbol, Symbol] = {}
        self.lost_mounts: list[Route] = []  # of modules that the tree lacks
        routes, mounts, routers = (
            list(routes_of(self._graph, kind, with_tests)) for kind in (ROUTE, MOUNT, ROUTER)
        )
        routes = [each for route in routes for each in completed(self._graph, route)]
        self._with_routers = {
            Symbol(each.path, each.site.router.partition(LOCAL)[0]) for each in (*routes, *mounts)
        }
        self._exempt = {r.pieces[-1]: r.site.exempt for r in routers if r.site.exempt}
        for router in routers:
            made = self._router(router.path, router.site.target.names[0])
            if made.path or not self._is_test(router):
                self._prefixes[made] = router.pieces
            if router.site.router:
                self._mounts[made].append(router._replace(pieces=()))
        for route, router in served_libraries(view, routers, routes):
            mount = Route(router.path, router.site._replace(router=router.site.target.names[0]), ())
            self._mounts[self._router(route.path, route.site.router)].append(mount)
        for mount in mounts:
            if mount.site.form in (FOLDER, FOLDERS):
                self._mount_folder(mount, {each.path for each in (*routes, *mounts)})
                continue
            for each in dict.fromkeys(self._mounted(mount)):
                self._mounts[each].append(mount)
        self.pathless = [each for each in routes if _is_pathless(each)]
        self._servers = Servers(self._graph)
        self.routes = [
            each for route in routes for each in self._inheriting(route) if self._exists(each)
        ]
        self.routes += [*self._servers.routes(), *self._computed(mounts)]

    def patterns(self, route: Route) -> list[Pattern]:
        """Each way to reach a route."""
        above = self._above(self._home(route), (), self._is_test(route))
        own = spelt(route.pieces) if self._exempt else ""
        absent = [p for p, globs in self._exempt.items() if any(fnmatchcase(own, g) for g in globs)]
        return [
            (*(piece for piece in each if piece not in absent), *route.pieces)
            for each in islice(above, MAX_PATTERNS)
        ]

    def handlers(self, route: Route) -> list[Located]:
        """The definitions that a route names, with their files."""
        named = self._targets.handlers(route)
        return self._servers.behind(named) if route.site.form == RPC else named

    def methods_for(self, owner: Symbol, verbs: Iterable[str]) -> list[Symbol]:
        """Those of a class that are named for HTTP's methods, its own or else inherited."""
        graph, found = self._graph, []
        above = graph.type_and_supertypes(owner)
        for verb in verbs:
            names = (verb.lower(), verb.title(), verb)
            members = (Symbol(each.path, f"{each.name}.{name}") for each in above for name in names)
            methods = (m for m in members for d in graph.definitions(m) if d.kind in CALLABLE_KINDS)
            found += list(islice(methods, 1))
        return found

    def _computed(self, mounts: Iterable[Route]) -> Iterator[Route]:
        """Where a function's result is mounted and no route is read in it, `*` stands for those."""
        computed = [each for each in mounts if each.site.form == COMPUTED]
        homes = {self._home(each) for each in self.routes} if computed else ()
        filled = {mount for home in homes for mount in self._mounts_of(home)}
        for mount in (each for each in computed if each not in filled):
            rest = Piece("*", mount.path, 0, unknown=(f"{mount.site.value}()",))
            site = mount.site._replace(kind=ROUTE, target=Target())
            yield Route(mount.path, site, (*mount.pieces, rest))

    def _inheriting(self, route: Route) -> list[Route]:
        """The route of a type that has no prefix takes that of a supertype."""
        site = route.site
        for path, handler in self.handlers(route) if site.value else ():
            above = self._graph.type_and_supertypes(Symbol(path, handler.container))
            for prefix in filter(None, map(self._prefixes.get, above)):
                filled = (p._replace(text=p.text.replace(SUBTYPE, site.value)) for p in prefix)
                whole = Route(path, site._replace(needs_mount=False), (*filled, *route.pieces))
                return [] if site.form == FALLBACK else [whole]
        return [route]

    def _exists(self, route: Route) -> bool:
        if _is_pathless(route):
            return False
        if route.site.needs_mount and Symbol(route.path, route.site.router) not in self._mounts:
            return False
        return self._targets.exists(route) and self._has_dependency(route)

    def _has_dependency(self, route: Route) -> bool:
        """Many frameworks have a folder of pages. With no manifest, it may be any one's."""
        if not route.site.requires:
            return True
        name, wanted = route.site.requires[0], route.site.requires[1].split()
        above = (str(folder / name) for folder in PurePosixPath(route.path).parents)
        manifests = [self._view.facts(each) for each in above if each in self._view.files]
        return not manifests or any(d.name in wanted for m in manifests for d in m.definitions)

    def _is_test(self, route: Route) -> bool:
        return bool(self._view.files[route.path].roles & roles.TEST)

    def _mount_folder(self, mount: Route, paths: set[str]) -> None:
        """A subfolder such as `_id` is a parameter."""
        folder = mount.site.target.file
        for path in (each for each in paths if each.startswith(f"{folder}/")):
            steps = path.removeprefix(folder).split("/")[1:-1] if mount.site.form == FOLDERS else []
            pieces = (Piece(re.sub("^_", ":", step), path, 0) for step in steps)
            self._mounts[Symbol(path, "")].append(mount._replace(pieces=(*mount.pieces, *pieces)))

    def _mounted(self, mount: Route) -> Iterator[Symbol]:
        meant, target, graph = self._targets.meaning(mount), mount.site.target, self._graph
        if (at := mount.site.argument) is not None:
            for each in (one for named in meant for one in graph.single_value(named) or [named]):
                for found in graph.definitions(each)[:1]:
                    names = found.parameters[at : at + 1]
                    yield from (each._replace(name=f"{each.name}{LOCAL}{name}") for name in names)
            return
        if target.module and not meant:
            self.lost_mounts.append(mount)
        # A local variable has no definition.
        yield from (Symbol(mount.path, name) for name in target.names if LOCAL in name or not meant)
        for each in meant:
            yield each
            if any(found.kind in TYPE_KINDS for found in graph.definitions(each)):
                yield from graph.type_and_supertypes(each)
            elif each.path != mount.path and each not in self._with_routers:
                yield Symbol(each.path, "")  # another name for the router that its file makes

    def _home(self, route: Route) -> Symbol:
        """A router is often made and mounted in one file, and imported by those with its routes."""
        router = self._router(route.path, route.site.router)
        if not all(router) or router in self._prefixes or self._mounts_of(router):
            return router
        if router not in self._homes:
            self._homes[router] = next(iter(self._targets.resolved(route, [router.name])), router)
        return self._homes[router]

    def _mounts_of(self, router: Symbol) -> list[Route]:
        """Its own, else those of the function that makes it, else those of its file."""
        names = (router.name, router.name.partition(LOCAL)[0], "")
        return next(filter(None, (self._mounts.get(Symbol(router.path, n)) for n in names)), [])

    def _above(self, router: Symbol, seen: tuple[Symbol, ...], in_test: bool) -> Iterator[Pattern]:
        """Where a test mounts the application's router, that is no way to reach it."""
        own = self._prefixes.get(router, ())
        mounts = (each for each in self._mounts_of(router) if in_test or not self._is_test(each))
        parents = [(self._home(each), each) for each in mounts]
        parents = [pair for pair in parents if pair[0] not in (*seen, router)]
        if not parents or len(seen) >= _MAX_MOUNT_DEPTH:
            yield own
            return
        for parent, mount in parents:
            kept = () if mount.site.replaces_prefix and mount.pieces[-1].text else own
            for above in self._above(parent, (*seen, router), in_test):
                yield (*above, *mount.pieces, *kept)

    def _router(self, path: str, name: str) -> Symbol:
        """Each repository has a shared one of its own."""
        if not name.startswith(SHARED):
            return Symbol(path, name)
        return Symbol("", self._view.repo_of(path).replace(LOCAL, " ") + name)


def _is_pathless(route: Route) -> bool:
    """Its whole path is computed, as in a loop over a table."""
    return bool(route.pieces[-1].unknown) and not route.pieces[-1].text
