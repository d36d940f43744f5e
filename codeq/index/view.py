"""One consistent look at a tree and its index: every lookup that answers are built from."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from codeq.core.cache import Cache
from codeq.core.facts import Definition, Facts, Link, Reference
from codeq.core.limits import MAX_INDEXED_BYTES
from codeq.core.observer import observer
from codeq.core.sites import Site
from codeq.core.words import MAX_WORD, terms
from codeq.index.file_uses import FileUses, ScannedUses, StoredUses
from codeq.index.file_view import FileView
from codeq.index.memos import FACTS, LINKS, MAX_FILES, MAX_PATHS, USES, weight_of_paths
from codeq.index.store.history import CommitLog
from codeq.index.store.records import UNREADABLE
from codeq.index.store.tokens import Posting
from codeq.languages.catalog import BY_NAME

if TYPE_CHECKING:
    from codeq.index.stages.resolvers import Resolvers


class View(FileView):
    """Adds the words, symbols, sites and imports that the index holds for the files."""

    # Several repositories. Only `index.combined.view` has any.

    parts: Mapping[str, "View"] = MappingProxyType({})  # the view of each, by its name

    def repo_of(self, path: str) -> str:
        return ""

    def owner_of(self, path: str) -> tuple["View", str]:
        """The view of the one repository that holds a path, and the path inside it."""
        return self, path

    def may_use(self, user: str, path: str) -> bool:
        """Whether one file's code can name what another defines."""
        return True

    def with_parts(self, parts: Mapping[str, "View"]) -> "View":
        """With other views in the place of some."""
        return self

    # Words.

    def files_holding(self, literal: str) -> set[str] | None:
        """Paths that may hold this text in some letter case, or None if any might.

        A file outside the set surely does not. The text starts or ends mid-word unless it has
        a space or a punctuation mark there.
        """
        found = self.store.words.files_with_text(literal, lambda: self._vocabulary)
        return None if found is None else {*self._paths_of(found), *self._unindexed}

    def files_mentioning(self, name: str) -> list[str]:
        """Paths, sorted, that may hold this whole identifier."""
        if (found := self._mentioning.get(name)) is None:
            found = self._files_mentioning(name)
            self._mentioning.put(name, found, weight_of_paths(found))
        return list(found)

    def _files_mentioning(self, name: str) -> list[str]:
        found = self.files_holding(f" {name} ")
        if found is None:
            return self.paths
        if "_" in name and name.isascii() and name.isidentifier() and len(name) <= MAX_WORD:
            # Its words may stand apart in a file, but its last ranking term is the whole of it.
            for term in terms(name)[-1:]:
                holders = self._paths_of(self.store.words.files_with_term(term))
                found &= {*holders, *self._unknown, *(each.path for each in self._with_problems)}
        return sorted(found)

    def postings(self, term: str) -> list[Posting]:
        """Where a ranking term occurs. The ids may include files that are not in `by_id`."""
        if term not in self._postings:
            observer().checkpoint()
            store = self.store
            self._postings[term] = store.words.postings(term) + store.symbols.postings(term)
        return self._postings[term]

    @property
    def history(self) -> CommitLog:
        return self.store.history

    # Symbols.

    def facts(self, path: str) -> Facts:
        """What was parsed from a file, but for its references."""
        if path not in self._facts:
            observer().checkpoint()
            self._facts.setdefault(path, self.store.symbols.facts(self._id(path)))
        return self._facts[path]

    def references(self, path: str, name: str | None = None) -> list[Reference]:
        """A file's uses of one name, or of every name, in order."""
        return list(self.uses(path).all()) if name is None else self.references_to(path, {name})

    def references_to(self, path: str, names: set[str]) -> list[Reference]:
        """A file's uses of any of these names, in order. Quicker than asking for each."""
        if len(names) != 1 or path in self._uses or not self._is_scanned(path):
            return self.uses(path).named(names)
        # One name may be sought in thousands of files, whose texts are too much to keep.
        key, known = (path, min(names)), self.memo("scanned")
        if key not in known:
            text = self.read(path) or ""
            known[key] = self._scanned(path, text).named(names) if key[1] in text else []
        return list(known[key])

    def uses(self, path: str) -> FileUses:
        observer().checkpoint()
        if (found := self._uses.get(path)) is None:
            if self._is_scanned(path):
                found = self._scanned(path, self.read(path) or "")
            else:
                found = StoredUses(self.store.symbols.references(self._id(path)))
            if len(self._uses) <= MAX_FILES:  # some questions read every file once
                self._uses[path] = found
        return found

    def _is_scanned(self, path: str) -> bool:
        """Whether its references are found in its text when they are needed, and not stored."""
        record = self.files[path]
        return bool(record.language and BY_NAME[record.language].scanner and not record.problem)

    def _scanned(self, path: str, text: str) -> FileUses:
        from codeq.languages.parsing import scanner_of

        return ScannedUses(scanner_of(self.files[path].language or "", text, self.facts(path)))

    def definers(self, name: str) -> list[str]:
        """Paths, sorted, that may define or export this name in some letter case."""
        return sorted(self._paths_of(self.store.symbols.files_defining(name)))

    def definitions(self, name: str) -> list[tuple[str, Definition]]:
        """Every definition with exactly this name, by path and line."""
        return [
            (path, definition)
            for path in self.definers(name)
            for definition in self.facts(path).definitions
            if definition.name == name
        ]

    def defined_names(self, prefix: str = "") -> list[str]:
        """The names, in lower case, that are defined anywhere and start this way."""
        names = self.store.symbols.defined_names(prefix)
        return [name for name in names if self.definers(name)] if self.hidden else names

    # Sites.

    def sites(self, kind: str, name: str | None = None) -> list[tuple[str, Site]]:
        """Those of a kind, or only those with exactly this name, each with its file, by path."""
        if name is not None:
            return self._by_path(self.store.sites.of_kind(kind, name))
        known = self.memo("sites")
        if kind not in known:
            known[kind] = self._by_path(self.store.sites.of_kind(kind, None))
        return list(known[kind])

    def sites_mentioning(self, kind: str, text: str) -> list[tuple[str, Site]]:
        """Those of a kind whose target may hold this text."""
        return self._by_path(self.store.sites.mentioning(kind, text))

    def has_sites(self, kind: str) -> bool:
        return self.store.sites.has_kind(kind)

    def sites_in(self, path: str) -> list[Site]:
        return self.store.sites.of_file(self._id(path))

    def _by_path(self, stored: list[tuple[int, Site]]) -> list[tuple[str, Site]]:
        by_id = self.by_id
        found = [(by_id[file].path, site) for file, site in stored if file in by_id]
        return sorted(found, key=lambda pair: pair[0])

    # Imports.

    def links(self, path: str) -> list[Link]:
        if path not in self._links:
            observer().checkpoint()
            links = self.store.links.of(self._id(path))
            if self.hidden:
                links = [link for link in links if self.hidden.isdisjoint(link.files)]
            self._links.setdefault(path, links)
        return self._links[path]

    def importers(self, path: str) -> list[str]:
        """The files, sorted, with a link of any kind to this one."""
        return sorted(self._paths_of(self.store.links.importers(self.files[path].id)))

    def imported(self, path: str) -> list[str]:
        return sorted(self._paths_of(self.store.links.imported(self.files[path].id)))

    def edges(self) -> list[tuple[str, str]]:
        """Every (importer, imported) pair, sorted."""
        by_id = self.by_id
        return sorted(
            (by_id[source].path, by_id[target].path)
            for source, target in self.store.links.edges()
            if source in by_id and target in by_id
        )

    def providers(self) -> Mapping[str, Sequence[str]]:
        """The files that list each name in `Facts.provides`."""
        return self._resolvers.tree.providers

    def siblings(self, path: str) -> frozenset[str]:
        """Files whose top-level names this one sees with no import, as in a Go package.

        It may be among them itself, and the files of a package share one set.
        """
        resolver = self._resolvers.for_language(self.files[path].language)
        return resolver.siblings(path, self.facts(path)) if resolver else frozenset()

    @cached_property
    def _postings(self) -> dict[str, list[Posting]]:
        return {}

    @cached_property
    def _facts(self) -> dict[str, Facts]:
        return self.memo(FACTS)

    @cached_property
    def _uses(self) -> dict[str, FileUses]:
        return self.memo(USES)

    @cached_property
    def _mentioning(self) -> Cache[list[str]]:
        return self.cache("mentioning", MAX_PATHS)

    @cached_property
    def _links(self) -> dict[str, list[Link]]:
        return self.memo(LINKS)

    @cached_property
    def _resolvers(self) -> "Resolvers":
        from codeq.index.stages.resolvers import Resolvers

        return Resolvers(self.store, self.reader, self.files)

    @cached_property
    def _vocabulary(self) -> list[bytes]:
        return self.derived("vocabulary", self.store.words.vocabulary)

    @cached_property
    def _unindexed(self) -> list[str]:
        """The paths whose words the index does not know."""
        unread = [
            each.path
            for each in self._with_problems
            if each.size > MAX_INDEXED_BYTES or str(each.problem).startswith(UNREADABLE)
        ]
        return [path for path in (*unread, *self._unknown) if path not in self.hidden]

    def _id(self, path: str) -> int:
        record = self.record(path)
        if record is None:
            raise KeyError(path)
        return record.id
