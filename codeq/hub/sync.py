"""Brings repositories up to date in the engine, and removes them.

A sync writes new documents beside those in service, switches the pointer, and only then deletes
what the last commit alone had. A checkout and its index stay in the cache, as for any git URL, so
the next sync parses only what changed.
"""

import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from codeq.core.errors import CodeqError
from codeq.core.observer import Observer, observer, observing
from codeq.frameworks.tag_rules import BUILT_IN
from codeq.hub.catalog import Catalog
from codeq.hub.documents import Documents, Missing
from codeq.hub.engine import EngineFailure, NoIndex
from codeq.hub.layout import Hub
from codeq.hub.pointers import Claim, Pointer, nested_with
from codeq.hub.sources import Checkout, Source
from codeq.hub.upload import upload
from codeq.index.classify.tagging import tag_rules_key
from codeq.index.codebase import Codebase
from codeq.index.stages.refresh import SCHEMA
from codeq.index.store.records import Stage

# A repository that other code parsed or tagged is synced again, though its commit is the same.
# Raise the number when a sync stores more, in a way that earlier servers can still read.
_VERSION = f"1 {SCHEMA.version} {zlib.crc32(tag_rules_key(BUILT_IN).encode())}"


class Synced(NamedTuple):
    name: str
    status: str  # updated, unchanged or failed
    commit: str | None = None
    files: int = 0
    written: int = 0  # of those files
    seconds: float = 0
    error: str | None = None


class _AmongMany(Observer):
    """Shows one bar for the whole list, and beside it what is being done now."""

    def __init__(self, name: str, done: int, total: int) -> None:
        self._outer, self._name, self._place = observer(), name, (done, total)

    def progress(self, activity: str, done: int, total: int) -> None:
        count = f" {done}/{total}" if total else ""
        self._outer.progress(f"{self._name}: {activity}{count}", *self._place)

    def step(self, description: str) -> None:
        self._outer.step(f"{self._name}: {description}")

    def notice(self, message: str) -> None:
        self._outer.notice(f"{self._name}: {message}")


def sync_all(hub: Hub, sources: Sequence[Source], shards: int) -> Iterator[Synced]:
    """One repository's failure is reported as its own. The engine's ends the run."""
    hub.create(shards)
    hub.engine.refresh(hub.files())  # so that what a killed sync left is seen
    # Deleting these waits for the next repository, which lets most readers of them finish.
    retired: tuple[str, set[int]] = ("", set())
    for done, source in enumerate(sources):
        started, earlier = time.monotonic(), retired
        try:
            with observing(_AmongMany(source.name, done, len(sources))):
                observer().progress("Checking", 0, 0)
                synced, numbers = _sync(hub, source)
        except (EngineFailure, NoIndex):
            raise
        except Exception as error:
            known = isinstance(error, CodeqError)
            message = str(error) if known else f"{type(error).__name__}: {error}"
            synced, numbers = Synced(source.name, "failed", error=message), set()
        retired = source.name, numbers
        Documents(hub, earlier[0]).delete(earlier[1])
        yield synced._replace(seconds=round(time.monotonic() - started, 3))
    Documents(hub, retired[0]).delete(retired[1])


def _sync(hub: Hub, source: Source) -> tuple[Synced, set[int]]:
    """Also the documents that it took out of service."""
    with _claimed_checkout(hub, source) as (claim, checkout):
        root, commit, _ = checkout
        old, documents = claim.pointer, Documents(hub, source.name)
        if not old.catalog and (other := nested_with(hub, source.name)):
            message = f"its paths could not be told from those of {other}; rename or remove one"
            raise CodeqError("bad_root", message)
        if old.catalog and old.source != source.public:
            observer().notice(f"warning: it replaces the one from {old.source}")
        now = old._replace(source=source.public, commit=commit, version=_VERSION)
        is_tidy = bool(old.catalog) and documents.count() == old.files + 1
        known: dict[bytes, int] = {}
        is_same = commit is not None and (old.commit, old.version) == (commit, _VERSION)
        if not (is_same and is_tidy):
            known, is_whole = _reusable(claim, documents, is_tidy)
            is_same &= is_whole
        if is_same:
            claim.write(now._replace(synced=time.time()))
            return Synced(source.name, "unchanged", commit, old.files), set()
        codebase = Codebase(root, root, hide_secrets=True)
        settings = codebase.settings()
        for warning in settings.warnings:
            observer().notice(f"warning: {warning}")
        new = codebase.answer(Stage.LINKS, partial(upload, documents, checkout, settings, known))
        files = len(new.numbers) - 1
        now = now._replace(catalog=new.catalog, files=files, size=new.size, withheld=new.withheld)
        claim.write(now._replace(synced=time.time()))
    observer().step(f"stored {new.written} of {files} files")
    is_same = (commit, new.written, files) == (old.commit, 0, old.files) and old.catalog != 0
    synced = Synced(source.name, "unchanged" if is_same else "updated", commit, files, new.written)
    return synced, {old.catalog, *known.values()} - {0} - new.numbers


@contextmanager
def _claimed_checkout(hub: Hub, source: Source) -> Iterator[tuple[Claim, Checkout]]:
    """Fetches again if another sync switched commits meanwhile, as its commit may be the later."""
    while True:
        before = Claim(hub, source.name).pointer.commit
        with source.checked_out() as checkout:
            claim = Claim(hub, source.name)
            if claim.pointer.commit in (before, checkout.commit):
                yield claim, checkout
                return


def _reusable(claim: Claim, documents: Documents, is_tidy: bool) -> tuple[dict[bytes, int], bool]:
    """The documents in service by key, and whether none is lost. Deletes every other one."""
    catalog, known = claim.pointer.catalog, {}
    with suppress(Missing):
        if catalog and (packed := documents.fetch([catalog], "catalog")[catalog]):
            known = Catalog(packed).numbers_by_key()
    if is_tidy:
        return known, True
    # Whoever wrote the listed documents can no longer switch to them once the pointer is written.
    present, wanted = set(documents.numbers()), {catalog, *known.values()}
    claim.write(claim.pointer)
    documents.delete(present - wanted)
    return {key: n for key, n in known.items() if n in present}, wanted <= present


def remove(hub: Hub, pointer: Pointer) -> None:
    """The pointer goes last, so that a removal which is killed can be finished."""
    claim = Claim(hub, pointer.name, pointer.format)
    documents = Documents(hub, pointer.name, pointer.format)
    numbers = []
    with suppress(NoIndex):
        hub.engine.refresh(hub.files(pointer.format))
        numbers = documents.numbers()
    claim.write(Pointer(pointer.name, pointer.format))
    documents.delete(numbers)
    claim.delete()
