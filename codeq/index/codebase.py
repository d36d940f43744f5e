"""A tree together with its index: makes sure that every answer is read from a fresh view."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import NamedTuple, TypeVar

from codeq.core.errors import CodeqError
from codeq.core.observer import observer
from codeq.index.location import Location
from codeq.index.lock import FileLock
from codeq.index.records import FileRecord, Stage
from codeq.index.store import DAMAGE, UNAVAILABLE, Store
from codeq.index.tagging import rules_with, tag_rules_key
from codeq.index.view import Place, View
from codeq.workspace.folders import cache_folder, make_private_folder
from codeq.workspace.listing import Listing, list_files
from codeq.workspace.reader import relative_to
from codeq.workspace.settings import Settings, load_settings

Value = TypeVar("Value")

# A text search reads more changed files than this directly, sooner than index them first.
_MAX_QUICK_REFRESH = 2000
# How long to wait for another process's refresh that has stopped making progress.
_PATIENCE_SECONDS = 45.0


class Codebase(NamedTuple):
    """Holds no open files, so it is safe to keep and to share between threads."""

    root: str  # absolute, with links resolved
    folder: str  # absolute; where the user's relative paths start
    use_index: bool = True
    use_ignores: bool = True
    hide_secrets: bool = False

    @property
    def location(self) -> Location:
        return Location.of(self.root, self.use_ignores)

    def settings(self) -> Settings:
        return load_settings(self.root)

    def answer(self, stage: Stage | None, read: Callable[[View], Value]) -> Value:
        """Call `read` with a view whose files have all reached `stage`.

        With no stage nothing is built or waited for, and the index only helps where it can.
        `read` is called again if the index turns out to be damaged, so it must change nothing.
        """
        visit = _Visit(self, stage)
        if not self.use_index:
            return visit.in_memory(read)
        try:
            try:
                return visit.on_disk(read)
            except DAMAGE as error:
                observer().step(f"discarding the index: {error}")
                return visit.on_disk(read, discard=True)
        except (*UNAVAILABLE, *DAMAGE) as error:
            visit.warn(f"cannot use the index in {self.location.folder}: {_cause(error)}")
            return visit.in_memory(read, from_index=not isinstance(error, DAMAGE))

    def build(self, read: Callable[[View], Value], force: bool = False) -> Value:
        """Build or refresh the whole index, with no falling back to memory."""
        visit = _Visit(self, Stage.LINKS)
        try:
            if not force:
                with suppress(*DAMAGE):
                    return visit.on_disk(read)
            return visit.on_disk(read, discard=True)
        except (*UNAVAILABLE, *DAMAGE) as error:
            message = f"cannot write the index in {self.location.folder}: {_cause(error)}"
            raise CodeqError("cache", message) from error


def _cause(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


class _Visit:
    """One answer's listing of the tree, and the ways to get a view that agrees with it."""

    def __init__(self, codebase: Codebase, stage: Stage | None) -> None:
        settings = codebase.settings()
        self._stage = stage
        self._location = codebase.location
        self._place = Place(
            codebase.root,
            codebase.folder,
            rules_with(settings.tags),
            codebase.use_ignores,
            codebase.hide_secrets,
            settings.warnings,
        )
        self._listing = _listing_of(codebase, settings)
        observer().step(f"listed {len(self._listing.files)} files ({self._listing.source})")

    def warn(self, message: str) -> None:
        self._place = self._place._replace(warnings=(*self._place.warnings, message))

    def on_disk(self, read: Callable[[View], Value], discard: bool = False) -> Value:
        with ExitStack() as cleanup:
            view = None if discard else self._unlocked_view(cleanup)
            if view is None:
                cleanup.close()
                view = self._refreshed_view(cleanup, discard)
            return read(view)

    def in_memory(self, read: Callable[[View], Value], from_index: bool = False) -> Value:
        """Answer from a private index that starts as a copy of the stored one, or empty."""
        with ExitStack() as cleanup:
            if from_index:
                with suppress(*UNAVAILABLE, *DAMAGE):
                    stored = _closing(cleanup, Store.open(self._location.database))
                    if self._stage is None:
                        stored.begin_reading()
                        return read(self._view(stored, "stale"))
                    return read(self._filled(_closing(cleanup, Store.in_memory(stored)), "stale"))
            return read(self._filled(_closing(cleanup, Store.in_memory()), "missing"))

    def _unlocked_view(self, cleanup: ExitStack) -> View | None:
        """A view that needs no writing, if there is one."""
        if not os.path.exists(self._location.database):
            return (
                None if self._stage else self._view(_closing(cleanup, Store.in_memory()), "missing")
            )
        store = _closing(cleanup, Store.open(self._location.database))
        store.begin_reading()
        records = store.records()
        current = self._current(records)
        observer().step("compared the tree with the index")
        behind = len(self._listing.files) - len(current)
        if not behind and len(records) == len(current) and self._has_stage(store, records):
            return View(self._place, self._listing, store, records, "built")
        if self._stage is None and behind > _MAX_QUICK_REFRESH:
            return View(self._place, self._listing, store, current, "stale")
        return None

    def _refreshed_view(self, cleanup: ExitStack, discard: bool) -> View:
        make_private_folder(self._location.folder)
        lock = FileLock(self._location.lock)
        if not lock.try_acquire():
            if self._stage is None and not discard:
                store = _closing(cleanup, Store.open(self._location.database))
                store.begin_reading()
                return self._view(store, "stale")
            self._wait_for(lock)
        try:
            path = self._location.database
            reuse = os.path.exists(path) and not discard
            store = _closing(cleanup, Store.open(path) if reuse else Store.create(path))
            self._refresh(store, self._stage or Stage.TEXT)
            store.begin_reading()
            return View(self._place, self._listing, store, store.records(), "built")
        finally:
            lock.release()

    def _wait_for(self, lock: FileLock) -> None:
        started = last_change = time.monotonic()
        activity, told = self._location.activity(), False
        while not lock.try_acquire():
            time.sleep(0.02)
            observer().progress("Waiting for another codeq", 0, 0)
            now = time.monotonic()
            if activity != (activity := self._location.activity()):
                last_change = now
            elif now - last_change > _PATIENCE_SECONDS:
                raise OSError(0, "another process holds it and is making no progress")
            if now - started > 2 and not told:
                observer().notice("waiting for another codeq that is indexing this tree")
                told = True

    def _filled(self, store: Store, status: str) -> View:
        if self._stage is None:
            return self._view(store, status)
        self._refresh(store, self._stage)
        return View(self._place, self._listing, store, store.records(), status)

    def _refresh(self, store: Store, stage: Stage) -> None:
        from codeq.index.refresh import Refresh

        refresh = Refresh(store, self._place.root, self._listing, self._place.tag_rules)
        refresh.run(store.records(), stage)

    def _view(self, store: Store, status: str) -> View:
        """A view that trusts the store only for the files that have not changed."""
        return View(self._place, self._listing, store, self._current(store.records()), status)

    def _current(self, records: dict[str, FileRecord]) -> dict[str, FileRecord]:
        signature = self._listing.files.get
        return {path: each for path, each in records.items() if each.signature == signature(path)}

    def _has_stage(self, store: Store, records: dict[str, FileRecord]) -> bool:
        stage = self._stage or Stage.TEXT
        if stage >= Stage.SYMBOLS and store.meta("tag_rules") != tag_rules_key(
            self._place.tag_rules
        ):
            return False
        return stage == Stage.TEXT or all(each.stage >= stage for each in records.values())


def _closing(cleanup: ExitStack, store: Store) -> Store:
    cleanup.callback(store.close)
    return store


def _listing_of(codebase: Codebase, settings: Settings) -> Listing:
    listing = list_files(codebase.root, use_ignores=codebase.use_ignores, ignore=settings.ignore)
    cache = relative_to(codebase.root, os.path.realpath(cache_folder()))
    if cache is not None:
        own = f"{cache}/" if cache else "indexes/"
        for path in [each for each in listing.files if each.startswith(own)]:
            del listing.files[path]
    return listing
