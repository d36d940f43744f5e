"""Resolves the imports that leave a repository for another's package.

No index stores these links, as they hold only among the repositories that are asked together.
"""

import posixpath
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache

from codeq.core.facts import IMPLICIT, Facts, Import, Link
from codeq.index.combined.packages import NOT_SHIPPED, Package, Packages
from codeq.index.memos import FACTS
from codeq.index.stages.resolvers import usable_manifest
from codeq.index.view import View
from codeq.languages.catalog import BY_NAME
from codeq.languages.packaging import plain_name
from codeq.languages.resolution import BaseResolver, Tree, load_resolver, unresolved


class CrossLinks:
    """An import is resolved if its repository depends on just one package that offers it.

    If another package merely has what it names, it is left unresolved, so its uses are guesses.
    """

    def __init__(self, view: View) -> None:
        self._view, self._packages = view, Packages(view.parts)
        self._doubted: dict[str, set[str]] = {}  # the repositories that a file may import from
        self._resolver = cache(self._new_resolver)
        self._edges_of = cache(self._edges)
        self._reach = cache(self._reached)
        self._leaving = cache(self._links_leaving)
        self._imports = lru_cache(1)(self._without_definitions)
        self._providers = cache(lambda repo: view.parts[repo].providers())

    def may_use(self, user: str, repo: str) -> bool:
        """Whether a file's code can name what another repository defines."""
        own, family = self._view.repo_of(user), self._family(user)
        if not family:
            return False
        if repo in self._reach(own, family):
            return True
        self._view.links(user)
        return repo in self._doubted.get(user, ())

    def completed(self, path: str, own: list[Link]) -> list[Link]:
        """A file's links inside its repository, with those that lead to another."""
        repo, family = self._view.repo_of(path), self._family(path)
        if not family or not (others := self._packages.of_others(repo, family)):
            return own
        sure, found = self._sure(repo, family), list(self._leaving(path))
        settled = {_key(each.source) for each in (*own, *found) if each.files}
        outside = {each.source.specifier for each in own if each.status == "external"}
        for other in dict.fromkeys(e.repo for e in others if outside and e not in sure):
            for link in self._links_to(path, [each for each in others if each.repo == other]):
                if _key(link.source) not in settled and self._is_named(link, outside):
                    self._doubted.setdefault(path, set()).add(other)
                    found.append(unresolved(link.source))
        if not found:
            return own
        replaced = {_key(each.source) for each in found}
        kept = [each for each in own if _key(each.source) not in replaced]
        return sorted([*kept, *dict.fromkeys(found)], key=lambda each: each.source.line)

    def imported(self, path: str) -> set[str]:
        return {each for link in self._leaving(path) for each in link.files}

    def importers(self, path: str) -> Iterator[str]:
        repo = self._view.repo_of(path)
        for other in self._view.parts:
            if repo in self._dependencies(other):
                yield from self._edges_of(other).get(path, ())

    def edges(self) -> Iterator[tuple[str, str]]:
        for repo in self._view.parts:
            for target, sources in self._edges_of(repo).items():
                yield from ((source, target) for source in sources)

    def _reached(self, repo: str, family: str) -> set[str]:
        """A package may pass on what it takes from another."""
        reached = [repo]
        for each in reached:
            required = self._packages.required_by(each, family)
            reached += {package.repo for package in required}.difference(reached)
        return set(reached)

    def _dependencies(self, repo: str) -> set[str]:
        required = (self._packages.required_by(repo, e) for e in self._packages.families[repo])
        return {package.repo for each in required for package in each}

    def _edges(self, repo: str) -> dict[str, list[str]]:
        """A repository's files, by each file of another that they import."""
        found: dict[str, list[str]] = {}
        paths = self._view.parts[repo].files if self._dependencies(repo) else ()
        for path in (f"{repo}/{each}" for each in paths):
            for target in self.imported(path):
                found.setdefault(target, []).append(path)
        return found

    def _links_leaving(self, path: str) -> list[Link]:
        """Those of a file's imports that its own repository does not answer, and a package does."""
        family, (view, inside) = self._family(path), self._view.owner_of(path)
        found = self._links_to(path, self._sure(self._view.repo_of(path), family)) if family else []
        settled = {_key(each.source) for each in view.links(inside) if each.files} if found else ()
        return [each for each in found if _key(each.source) not in settled]

    def _is_named(self, link: Link, specifiers: Container[str]) -> bool:
        """By one of these imports, which may open a whole namespace."""
        if link.source.form != IMPLICIT:
            return link.source.specifier in specifiers
        return self._view.facts(link.files[0]).package in specifiers

    def _sure(self, repo: str, family: str) -> list[Package]:
        """Those that it requires, and that only one repository publishes."""
        required = self._packages.required_by(repo, family)
        counts = Counter(plain_name(each.name) for each in required)
        return [each for each in required if counts[plain_name(each.name)] == 1]

    def _family(self, path: str) -> str:
        """Its language's, if that has packages."""
        language = self._view.files[path].language
        family = BY_NAME[language].family if language and BY_NAME[language].resolver else ""
        return family if family in self._packages.families[self._view.repo_of(path)] else ""

    def _links_to(self, path: str, packages: Sequence[Package]) -> list[Link]:
        if not packages:
            return []
        view, repo = self._view, self._view.repo_of(path)
        facts, language = self._imports(path), view.files[path].language
        if not (facts.imports and language):
            return []
        resolver = self._resolver(repo, BY_NAME[language].resolver, tuple(packages))
        try:
            links = list(resolver.resolve(path, facts))
        except (RecursionError, ValueError):  # as in the links stage
            return []
        return [e for e in links if e.files and repo not in map(view.repo_of, e.files)]

    def _without_definitions(self, path: str) -> Facts:
        """Finding a file's importers reads every file of a repository, so none is kept."""
        view, inside = self._view.owner_of(path)
        known: Facts | None = view.memo(FACTS).get(inside)
        return known or view.store.symbols.facts(view.files[inside].id, with_definitions=False)

    def _new_resolver(self, repo: str, module: str, packages: Sequence[Package]) -> BaseResolver:
        """One that sees a repository, and what some packages ship."""
        view = self._view
        folders = {each.name: posixpath.join(each.repo, each.folder, "") for each in packages}
        starts, repos = tuple(folders.values()), {repo, *(each.repo for each in packages)}
        paths = {
            path
            for name in repos
            for inside, record in view.parts[name].files.items()
            if (path := f"{name}/{inside}")
            if name == repo or (path.startswith(starts) and not record.roles & NOT_SHIPPED)
        }

        def providers() -> dict[str, list[str]]:
            found: dict[str, list[str]] = {}
            for name in sorted(repos):
                for provided, files in self._providers(name).items():
                    if kept := [path for each in files if (path := f"{name}/{each}") in paths]:
                        found.setdefault(provided, []).extend(kept)
            return found

        tree = Tree(paths, lambda path: usable_manifest(path, view.read(path)), providers)
        tree.installed = {name: folder[:-1] for name, folder in folders.items()}
        return load_resolver(module, tree)


def _key(source: Import) -> tuple[object, ...]:
    """A resolver may fill in an import's alias."""
    return source.specifier, source.line, source.column, source.name
