"""Which files an answer sees, their records and their text."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from codeq.core.cache import Cache
from codeq.core.limits import MAX_PARSED_BYTES
from codeq.core.observer import observer
from codeq.index.classify import roles
from codeq.index.derived import Derived, Records
from codeq.index.memos import Memos
from codeq.index.store.database import Store
from codeq.index.store.records import MINIFIED, FileRecord
from codeq.index.tree_context import TreeContext
from codeq.languages.detection import detect, needs_text
from codeq.workspace.listing import Listing
from codeq.workspace.reader import Reader
from codeq.workspace.secrets import masked
from codeq.workspace.text import has_stray_bytes

Value = TypeVar("Value")

INDEX_STATES = ("built", "stale", "missing")  # of a view's `status`, the best first


class FileView:
    """Valid only inside the `Codebase.answer` call that made it.

    `paths` is the tree as it is now. `files` has the records of those that the index is current
    for: all of them, unless the view was asked for with no stage. It is loaded on first use, which
    a text search avoids.
    """

    def __init__(
        self,
        place: TreeContext,
        listing: Listing,
        store: Store,
        files: dict[str, FileRecord] | None,
        status: str,
        derived: Derived | None = None,
    ) -> None:
        """`files` is None if the store agrees with the listing on every file."""
        self.place, self.listing, self.store, self.status = place, listing, store, status
        self.root = place.root
        self.reader = Reader(place.root, place.formats)
        self._given_files = files
        self._derived = derived or Derived(None if files is None else Records.of(files))
        # What is withheld also depends on the listing, which can change while the index does not.
        self._visibility = (
            frozenset([listing.restored, *listing.links.items()]) if place.hide_secrets else None
        )
        self.hidden = self.derived("hidden", self.secret_paths) if place.hide_secrets else set()

    @cached_property
    def files(self) -> dict[str, FileRecord]:
        return self.derived("visible", self._visible_records).by_path

    @cached_property
    def by_id(self) -> dict[int, FileRecord]:
        return self.derived("visible", self._visible_records).by_id

    @cached_property
    def paths(self) -> list[str]:
        """In order."""
        hidden, paths = self.hidden, self.listing.files
        return [path for path in paths if path not in hidden] if hidden else list(paths)

    def record(self, path: str) -> FileRecord | None:
        """One file's record, without loading them all."""
        if self._derived.records:
            return self.files.get(path)
        return self.store.files.record(path) if path in self else None

    def _visible_records(self) -> Records:
        records = self._derived.records or Records.of(self.store.files.records())
        self._derived.records = records
        hidden = [records.by_path[path] for path in self.hidden if path in records.by_path]
        return records.without(hidden) if hidden else records

    def _current(self, records: dict[str, FileRecord]) -> list[FileRecord]:
        """Those of some stored records that the index is current for."""
        given = self._given_files
        return [each for each in records.values() if given is None or each.path in given]

    @cached_property
    def _unknown(self) -> set[str]:
        """The paths that have no current record."""
        given = self._given_files
        return set() if given is None else self.listing.files.keys() - given.keys()

    @cached_property
    def _with_problems(self) -> list[FileRecord]:
        return self.derived("problems", lambda: self._current(self.store.files.with_problems()))

    def __contains__(self, path: str) -> bool:
        return path in self.listing.files and path not in self.hidden

    def derived(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """A value worked out from the index alone, which a server keeps until the index changes.

        It must hold no view or store, and must not be changed.
        """
        return self._derived.get((key, self._visibility), compute)

    def memo(self, name: str) -> dict[Any, Any]:
        """A table to add to, as `Memos` says. A server keeps it until the index changes."""
        return self._memos.table(name)

    def cache(self, name: str, capacity: int) -> Cache[Any]:
        """Like `memo`, but it drops the entries that were used longest ago."""
        return self._memos.cache(name, capacity)

    @cached_property
    def _memos(self) -> Memos:
        return self._derived.memos_for(self._visibility)

    def skipped(self) -> dict[str, str]:
        """Why each file is not fully indexed, unless its name says so, as `a.min.js` does."""
        problems = {
            each.path: str(each.problem)
            for each in self._with_problems
            if each.path in self and not (each.problem == MINIFIED and ".min." in each.path)
        }
        unlisted = self.listing.skipped.items()
        return problems | {path: why for path, why in unlisted if path not in self.hidden}

    def not_utf8(self) -> list[str]:
        """The paths, sorted, of text whose encoding is unknown."""
        found = [each.path for each in self._current(self.store.files.with_stray_bytes())]
        for path in self._unknown:
            observer().checkpoint()
            with suppress(OSError):
                contents = self.reader.contents(path, MAX_PARSED_BYTES)
                if contents.whole and has_stray_bytes(contents.data, self.place.formats.encoding):
                    found.append(path)
        return sorted(path for path in found if path in self)

    def read(self, path: str) -> str | None:
        """A file's text as it is now; None if it is binary, huge, unreadable or withheld."""
        observer().checkpoint()
        text = self.reader.text(path) if path in self else None
        if text and self.place.hide_secrets:
            return None if roles.is_secret(path, text) else masked(text)
        return text

    def language(self, path: str) -> str | None:
        if path in self.files:
            return self.files[path].language
        text = self.reader.text(path, MAX_PARSED_BYTES) if needs_text(path) else None
        return detect(path, text or "", self.place.formats.languages)

    def _paths_of(self, ids: Iterable[int]) -> list[str]:
        if not self._derived.records:
            return [path for path in self.store.files.paths(ids) if path not in self.hidden]
        by_id = self.by_id
        return [by_id[file].path for file in ids if file in by_id]

    @property
    def withheld(self) -> int:
        """How many secret files are hidden. Ignored ones are not counted."""
        return len(self.hidden.difference(self.listing.restored))

    def turns_out_withheld(self, path: str) -> bool:
        """Whether its text makes it a secret, which `hidden` knows only once it is indexed."""
        is_unknown = self.place.hide_secrets and path in self._unknown
        return is_unknown and roles.is_secret(path, self.reader.text(path) or "")

    def secret_paths(self) -> set[str]:
        """Also those that git ignores and `.codeqignore` brings back."""
        secret = {each.path for each in self._current(self.store.files.with_role(roles.SECRET))}
        secret.update(filter(roles.is_secret, self._unknown), self.listing.restored)
        links = self.listing.links.items()
        # What a link named .env leads to is that secret, under another name.
        secret.update(target for link, target in links if roles.is_secret(link))
        return secret | {link for link, target in links if target in secret}
