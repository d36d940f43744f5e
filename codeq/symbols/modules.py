"""What a module offers under a name, through any chain of re-exports."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from codeq.core.facts import EVERYTHING, Definition, Link
from codeq.core.shared_tuple import MANY, shared
from codeq.index.view import View
from codeq.symbols.file_scope import FileNames
from codeq.symbols.model import DEFAULT, OUTSIDE, Meaning, Symbol, united
from codeq.symbols.module_groups import ModuleGroup

# Lookups that lean on each other more deeply than this give up, well before Python's stack does.
_MAX_NESTING = 40
MOST_DEFINERS = 100  # of a name, that are read without first being narrowed


Lookup = TypeVar("Lookup", bound=Callable[..., tuple[Any, ...]])


def remembered(lookup: Lookup) -> Lookup:
    """Caches a method of `Modules`. A lookup that comes back to itself finds nothing there."""

    @wraps(lookup)
    def cached(self: "Modules", *arguments: Hashable) -> tuple[Any, ...]:
        key = (lookup, *arguments)
        if (found := self.known.get(key)) is not None:
            return found
        if key in self.tentative or self.nesting >= _MAX_NESTING:
            self.shortcuts += 1
            return self.tentative.get(key, ())
        self.tentative[key], shortcuts = (), self.shortcuts
        self.nesting += 1
        found = self.tentative[key] = lookup(self, *arguments)
        self.nesting -= 1
        if self.shortcuts == shortcuts:
            self.known[key] = self.tentative.pop(key)
        return found

    return cast(Lookup, cached)


class Modules:
    """Lookups across files. One instance serves one view, and remembers what it has found.

    What is found through a cycle depends on where the cycle was entered. Such results stay with
    this instance, so that a server's earlier questions change no answer.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        self.known: dict[tuple[Any, ...], tuple[Any, ...]] = view.memo("lookups")
        self.tentative: dict[tuple[Any, ...], tuple[Any, ...]] = {}
        self.shortcuts = 0  # how often a result has depended on the lookups before it
        self.nesting = 0
        self.traced = 0  # how many references have been looked at
        self._files: dict[str, FileNames] = {}
        self._definers: dict[str, dict[str, None]] = view.memo("definers")
        self._groups: dict[tuple[str, ...], ModuleGroup] = view.memo("module groups")
        self._through_wildcards: dict[str, dict[str, Meaning]] = {}

    def file(self, path: str) -> FileNames:
        if path not in self._files:
            self._files[path] = FileNames(self.view, path)
        return self._files[path]

    def definers(self, name: str) -> dict[str, None]:
        """The files, in order, that may define a name. Asking spares reading all the others."""
        if name not in self._definers:
            self._definers[name] = dict.fromkeys(self.view.definers(name))
        return self._definers[name]

    def mentioners(self, name: str) -> list[str]:
        """The files, in order, that may hold a name."""
        return self.view.files_mentioning(name)

    def count_definers(self, name: str, user: str) -> int:
        """Of those that a file could mean. An unrelated repository makes no name commoner."""
        found, view = self.definers(name), self.view
        return sum(view.may_use(user, each) for each in found) if view.parts else len(found)

    def possible_users(self, name: str, symbols: Iterable[Symbol]) -> list[str]:
        """The mentioners that may use some symbols, or call what those implement."""
        found, view = self.mentioners(name), self.view
        if not view.parts:
            return found
        paths = (each.path for each in symbols)
        homes = {(view.repo_of(each), view.language(each)): each for each in paths}.values()
        return [p for p in found if any(view.may_use(p, e) or view.may_use(e, p) for e in homes)]

    def definitions(self, symbol: Symbol) -> list[Definition]:
        return self.file(symbol.path).defined.get(symbol.name, []) if symbol.path else []

    def member(self, owner: Symbol, name: str) -> Meaning:
        """What a module or definition holds under a name. `Binder` adds what types bring."""
        if owner == OUTSIDE:
            return (OUTSIDE,)
        if owner.name:
            inner = Symbol(owner.path, f"{owner.name}.{name}")
            if self.definitions(inner):
                return (inner,)
            file = self.file(owner.path)
            links = (
                file.exported_links.get(inner.name, ()) if file.rules.imports_are_members else ()
            )
            return united(map(self.imported, links))  # a `use` inside one of Rust's inline modules
        found = self._offered(owner.path, name) or self._passed_on(owner.path, name)
        return found or self._submodule(owner.path, name)

    def imported(self, link: Link, member: str | None = None) -> Meaning:
        """What an import names; with `member`, what that dotted name in its files does."""
        if not link.files:
            return (OUTSIDE,) if link.status == "external" else ()
        member = link.member if member is None else member
        return self._inside(link.files, member.removesuffix(EVERYTHING).removesuffix("."))

    def bound_by(self, links: Sequence[Link]) -> Meaning:
        """What the imports of one name give it."""
        return self.imported(links[0]) if len(links) == 1 else united(map(self.imported, links))

    def narrowed(self, meaning: Meaning, name: str) -> Meaning:
        """Of a large package, only the files that may have a name. Anything else stays whole."""
        if len(meaning) <= MANY or not (paths := self._package_files(meaning)):
            return meaning
        return tuple(map(Symbol, self._may_offer(paths, name))) or meaning[:1]

    @remembered
    def _package_files(self, meaning: Meaning) -> tuple[str, ...]:
        is_package = all(each.path and not each.name for each in meaning)
        return shared(tuple(each.path for each in meaning)) if is_package else ()

    def from_wildcards(self, links: Iterable[Link], name: str) -> Meaning:
        found: list[Symbol] = []
        for link in links:
            for owner in self.narrowed(self.imported(link), name) if link.files else ():
                if owner != OUTSIDE and self._may_pass(owner.path, name):
                    found += self.member(owner, name)
        return united([found])

    @remembered
    def _inside(self, files: tuple[str, ...], member: str) -> Meaning:
        if not member:
            return shared(tuple(Symbol(path, "") for path in files))
        if "." in member:
            exact = [Symbol(path, member) for path in files if member in self.file(path).defined]
            if exact:
                return tuple(exact)
        outer, _, name = member.rpartition(".")
        owners = self.narrowed(self._inside(files, outer), name)
        return united(self.member(owner, name) for owner in owners)

    def _may_offer(self, paths: tuple[str, ...], name: str) -> Sequence[str]:
        if len(paths) <= MANY:
            return paths
        if paths not in self._groups:
            self._groups[paths] = ModuleGroup(paths, self.file)
        return self._groups[paths].may_offer(name, self.definers(name))

    @remembered
    def _offered(self, path: str, name: str) -> Meaning:
        """What a file defines or re-exports by name."""
        file = self.file(path)
        links = [each for each in file.exported_links.get(name, ()) if not file.function_of(each)]
        imported = united(map(self.imported, links))
        if name != DEFAULT and not file.is_read and path not in self.definers(name):
            return imported
        local = file.export_aliases.get(name, name)
        if local in file.defined:
            return self.with_fallbacks(Symbol(path, local), imported)
        if name in file.export_aliases:
            root, *steps = local.split(".")
            found = united(map(self.imported, file.aliases.get(root, ())))
            for step in steps:
                found = united(self.member(owner, step) for owner in found)
            return found or imported
        return imported

    def with_fallbacks(self, own: Symbol, imported: Meaning) -> Meaning:
        """A variable beside an import of its name is a fallback; anything else replaces it."""
        if imported and (
            self.definitions(own)[0].kind in ("variable", "constant")
            or self.file(own.path).rules.redefinitions
        ):
            return united([[own], imported])
        return (own,)

    def _passed_on(self, start: str, name: str) -> Meaning:
        """What a file has through its wildcards."""
        if name == DEFAULT or not self.file(start).passed_on:
            return ()
        if not (files := self._last_wildcards(start)):
            return self._search_wildcards(start, name)
        passing = [e for e in self._may_offer(files, name) if self._may_pass(e, name)]
        return united(self._offered(each, name) for each in passing)

    @remembered
    def _last_wildcards(self, path: str) -> tuple[str, ...]:
        """The files that one takes everything from, if they have no wildcards of their own."""
        file = self.file(path)
        files = file.whole_files
        is_last = not file.rules.textual_includes and not any(self.file(e).passed_on for e in files)
        return files if is_last else ()

    def _search_wildcards(self, start: str, name: str) -> Meaning:
        """Breadth first, reusing earlier searches: in C, a file may reach thousands of headers."""
        self.shortcuts += 1
        known = self._through_wildcards.setdefault(name, {})
        if start in known:
            return known[start]
        known[start] = ()
        came_from: dict[str, str] = {start: ""}
        queue = deque([start])
        while queue:
            path = queue.popleft()
            found: list[Symbol] = []
            for step in self._wildcard_steps(path, name):
                if not isinstance(step, str):
                    found += self.from_wildcards([step], name)
                elif step not in came_from and self._may_pass(step, name):
                    came_from[step] = path
                    found += self._offered(step, name) or known.get(step, ())
                    if step not in known:
                        queue.append(step)
            if found:
                while path:
                    known[path], path = united([found]), came_from[path]
                return known[start]
        known.update(dict.fromkeys(came_from.keys() - known.keys(), ()))
        return ()

    def _wildcard_steps(self, path: str, name: str) -> Sequence[str | Link]:
        """The files that one takes everything from; a wildcard on a type is given as its link."""
        file = self.file(path)
        if file.whole_files and not file.rules.textual_includes:
            return self._may_offer(file.whole_files, name)
        return file.whole_files or [
            each
            for link in file.passed_on
            for each in (link.files if link.member == EVERYTHING else [link])
        ]

    def _may_pass(self, path: str, name: str) -> bool:
        file = self.file(path)
        return not file.rules.wildcards_skip_private or file.shows_to_wildcards(name)

    def _submodule(self, path: str, name: str) -> Meaning:
        if not self.file(path).is_package:
            return ()
        package_file = self.file(path).rules.package_file
        stem = path.removesuffix(package_file) + name
        candidates = (f"{stem}/{package_file}", f"{stem}.{package_file.partition('.')[2]}")
        return tuple(Symbol(each, "") for each in candidates if each in self.view.files)[:1]
