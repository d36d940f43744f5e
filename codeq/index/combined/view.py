"""The views of several repositories as one, in which each path is `REPO/path`.

Every lookup goes to each repository's own index. Ranking therefore weighs a word by its rarity in
all of them, which is what makes their scores compare.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from codeq.core.facts import Facts, Link, Reference
from codeq.core.repos import split_path
from codeq.core.shared_tuple import shared
from codeq.core.sites import Site
from codeq.core.words import terms
from codeq.index.combined.history import CombinedLog, shifted
from codeq.index.combined.reader import CombinedReader
from codeq.index.derived import Derived
from codeq.index.file_uses import FileUses
from codeq.index.file_view import INDEX_STATES
from codeq.index.store.history import CommitLog
from codeq.index.store.records import FileRecord
from codeq.index.store.tokens import FOLDER, Posting
from codeq.index.view import View
from codeq.workspace.listing import Listing
from codeq.workspace.reader import relative_to

if TYPE_CHECKING:
    from codeq.index.combined.links import CrossLinks

Value = TypeVar("Value")


class CombinedView(View):
    """It has no `store`. What needs one, or git, works through `parts`."""

    def __init__(self, root: str, views: Mapping[str, View], given: Sequence[str] = ()) -> None:
        holders = {name: _holder_of(each, views) for name, each in views.items()}
        # In this order, paths that are sorted within each repository are sorted throughout.
        kept = sorted((name for name in views if not holders[name]), key="{}/".format)
        self.parts = parts = {name: views[name] for name in kept}
        warnings = [f"{name}: {w}" for name, each in parts.items() for w in each.place.warnings]
        warnings += [
            f"{name} is inside {outer}, so it was read as a part of that"
            for name, outer in holders.items()
            if outer
        ]
        self.root = root
        self.place = next(iter(views.values())).place._replace(
            root=root,
            tag_rules=_distinct(each.place.tag_rules for each in parts.values()),
            warnings=warnings,
            repos=given,
            is_partial=any(each.place.is_partial for each in parts.values()),
        )
        self.status = max((each.status for each in parts.values()), key=INDEX_STATES.index)
        self.reader = CombinedReader(root, {name: each.reader for name, each in parts.items()})
        self.hidden = set(self._all(lambda each: each.hidden))
        self.listing = Listing(
            self._merged(lambda each: each.listing.files),
            self._merged(lambda each: each.listing.skipped),
            {},
            "repositories",
            tuple(self._all(lambda each: each.listing.restored)),
        )
        self._derived, self._visibility = Derived(), None

    def with_parts(self, parts: Mapping[str, View]) -> View:
        view = CombinedView(self.root, {**self.parts, **parts})
        view.place = self.place
        return view

    def repo_of(self, path: str) -> str:
        return split_path(self.parts, path)[0] or ""

    def may_use(self, user: str, path: str) -> bool:
        repo = self.repo_of(path)
        return repo == self.repo_of(user) or self._across.may_use(user, repo)

    def owner_of(self, path: str) -> tuple[View, str]:
        repo, inside = split_path(self.parts, path)
        return (self.parts[repo], inside) if repo else (self, path)

    # Files.

    @cached_property
    def files(self) -> dict[str, FileRecord]:
        return {
            (path := f"{name}/{each.path}"): FileRecord(each.id + first, path, *each[2:])
            for name, first in self._first_ids.items()
            for each in self.parts[name].files.values()
        }

    @cached_property
    def by_id(self) -> dict[int, FileRecord]:
        return {each.id: each for each in self.files.values()}

    def record(self, path: str) -> FileRecord | None:
        return self.files.get(path)

    def skipped(self) -> dict[str, str]:
        return self._merged(lambda each: each.skipped())

    def not_utf8(self) -> list[str]:
        return self._all(lambda each: each.not_utf8())

    def turns_out_withheld(self, path: str) -> bool:
        view, inside = self._part(path)
        return view.turns_out_withheld(inside)

    def secret_paths(self) -> set[str]:
        return set(self._all(lambda each: each.secret_paths()))

    def read(self, path: str) -> str | None:
        view, inside = self.owner_of(path)
        return None if view is self else view.read(inside)

    def language(self, path: str) -> str | None:
        view, inside = self._part(path)
        return view.language(inside)

    # Words.

    def files_holding(self, literal: str) -> set[str] | None:
        def holding(view: View) -> Iterable[str]:
            found = view.files_holding(literal)
            return view.paths if found is None else found

        return set(self._all(holding))

    def files_mentioning(self, name: str) -> list[str]:
        return self._all(lambda each: each.files_mentioning(name))

    def postings(self, term: str) -> list[Posting]:
        if term not in self._postings:
            found = [_postings_in(name, each, term) for name, each in self.parts.items()]
            self._postings[term] = shifted(found, self._first_ids.values())
        return self._postings[term]

    @property
    def history(self) -> CommitLog:
        logs = {name: each.history for name, each in self.parts.items()}
        return self.derived("log", lambda: CombinedLog(logs, self._first_ids))

    # Symbols.

    def facts(self, path: str) -> Facts:
        if path not in self._facts:
            view, inside = self._part(path)
            self._facts[path] = view.facts(inside)
        return self._facts[path]

    def references(self, path: str, name: str | None = None) -> list[Reference]:
        view, inside = self._part(path)
        return view.references(inside, name)

    def references_to(self, path: str, names: set[str]) -> list[Reference]:
        view, inside = self._part(path)
        return view.references_to(inside, names)

    def uses(self, path: str) -> FileUses:
        view, inside = self._part(path)
        return view.uses(inside)

    def definers(self, name: str) -> list[str]:
        return self._all(lambda each: each.definers(name))

    def defined_names(self, prefix: str = "") -> list[str]:
        return sorted({name for each in self.parts.values() for name in each.defined_names(prefix)})

    # Sites.

    def sites(self, kind: str, name: str | None = None) -> list[tuple[str, Site]]:
        return self._placed(lambda each: each.sites(kind, name))

    def sites_mentioning(self, kind: str, text: str) -> list[tuple[str, Site]]:
        return self._placed(lambda each: each.sites_mentioning(kind, text))

    def has_sites(self, kind: str) -> bool:
        return any(each.has_sites(kind) for each in self.parts.values())

    def sites_in(self, path: str) -> list[Site]:
        view, inside = self._part(path)
        return view.sites_in(inside)

    # Imports.

    def links(self, path: str) -> list[Link]:
        if path not in self._links:
            view, inside = self._part(path)
            own = [
                each._replace(files=shared(tuple(self._beside(path, each.files))))
                for each in view.links(inside)
            ]
            self._links[path] = self._across.completed(path, own)
        return self._links[path]

    def importers(self, path: str) -> list[str]:
        view, inside = self._part(path)
        return sorted([*self._beside(path, view.importers(inside)), *self._across.importers(path)])

    def imported(self, path: str) -> list[str]:
        view, inside = self._part(path)
        return sorted({*self._beside(path, view.imported(inside)), *self._across.imported(path)})

    def edges(self) -> list[tuple[str, str]]:
        own = [
            (f"{name}/{source}", f"{name}/{target}")
            for name, view in self.parts.items()
            for source, target in view.edges()
        ]
        return sorted([*own, *self._across.edges()])

    def siblings(self, path: str) -> frozenset[str]:
        view, inside = self._part(path)
        repo, found = self.repo_of(path), view.siblings(inside)
        known: dict[tuple[str, frozenset[str]], frozenset[str]] = self.memo("siblings")
        if (repo, found) not in known:
            known[repo, found] = frozenset(self._beside(path, found))
        return known[repo, found]

    @cached_property
    def _across(self) -> "CrossLinks":
        from codeq.index.combined.links import CrossLinks

        return CrossLinks(self)

    @cached_property
    def _first_ids(self) -> dict[str, int]:
        """What is added to the ids of each repository's files. A deleted file's is negative."""
        found, end = {}, 0
        for name, view in self.parts.items():
            found[name] = end - min([0, *view.by_id])
            end = found[name] + max(view.by_id, default=0) + 1
        return found

    def _part(self, path: str) -> tuple[View, str]:
        view, inside = self.owner_of(path)
        if view is self:
            raise KeyError(path)
        return view, inside

    def _beside(self, path: str, others: Iterable[str]) -> list[str]:
        """Paths inside the repository of `path`, as this view spells them."""
        repo = self.repo_of(path)
        return [f"{repo}/{each}" for each in others]

    def _all(self, paths_of: Callable[[View], Iterable[str]]) -> list[str]:
        return [f"{name}/{path}" for name, each in self.parts.items() for path in paths_of(each)]

    def _placed(
        self, pairs_of: Callable[[View], Iterable[tuple[str, Value]]]
    ) -> list[tuple[str, Value]]:
        parts = self.parts.items()
        return [(f"{name}/{path}", value) for name, each in parts for path, value in pairs_of(each)]

    def _merged(self, by_path: Callable[[View], Mapping[str, Value]]) -> dict[str, Value]:
        return dict(self._placed(lambda each: by_path(each).items()))


def _holder_of(inner: View, views: Mapping[str, View]) -> str | None:
    """The repository, if any, whose own files take in those of this one."""
    for name, outer in views.items():
        folder = relative_to(outer.root, inner.root)
        if folder and any(path.startswith(f"{folder}/") for path in outer.listing.files):
            return name
    return None


def _postings_in(name: str, view: View, term: str) -> list[Posting]:
    """A repository's name counts as a folder's. A stray id would pass for another one's file."""
    found = view.postings(term)
    if view.hidden or view.status != "built":
        found = [each._replace(files=list(view.by_id.keys() & each.files)) for each in found]
    return [Posting(FOLDER, 1, list(view.by_id)), *found] if term in terms(name) else found


def _distinct(groups: Iterable[Iterable[Value]]) -> list[Value]:
    return list({id(each): each for group in groups for each in group}.values())
