"""Starts a new index as a copy of one for a like tree, such as another work tree or clone.

The copy is then merely outdated, and a refresh mends it as it would after a change of branch.
"""

import os
from collections.abc import Sequence
from contextlib import closing, suppress
from glob import escape, glob

from codeq.core.observer import observer
from codeq.index.classify import roles
from codeq.index.location import Location, indexes_folder
from codeq.index.stages.declaration import FileChanges
from codeq.index.stages.refresh import STAGES
from codeq.index.store.database import DAMAGE, UNAVAILABLE, Schema, Store
from codeq.index.store.records import PARSER, Stage
from codeq.languages.catalog import FOLDER_STEMS
from codeq.workspace.listing import Listing

MANY_FILES = 20  # fewer are as quick to index
_SAMPLE = 60
_LEAST_SHARE = 0.5  # of either tree's files that the other has too
_MOST_TRIED = 50


def new_store(root: str, listing: Listing, location: Location, schema: Schema) -> Store:
    """The caller holds the lock."""
    if (source := _likest(root, listing, location, schema)) is not None:
        with suppress(*UNAVAILABLE, *DAMAGE), closing(Store.open(source, schema)) as like:
            store = Store.create(location.database, schema, like, lambda s: _adopt(s, listing))
            observer().step("started from the index of a like tree")
            return store
    return Store.create(location.database, schema)


def _adopt(store: Store, listing: Listing) -> bool:
    """Forgets what was true only of the other root. Returns whether that included secrets."""
    store.forget_root()
    secrets = {path: each.id for path, each in store.files.with_role(roles.SECRET).items()}
    if secrets:
        store.files.delete(secrets.values())
        for stage in STAGES:
            stage.forget(store, FileChanges([], {}, secrets))
    for each in store.files.with_problems().values():
        if (each.problem or "").startswith(PARSER):  # perhaps only as the machine was busy
            store.files.confirm_digest(each.id, None)
    # A root that is itself a package is imported by the name of its folder.
    if any(path.partition(".")[0] in FOLDER_STEMS for path in listing.files):
        store.links.invalidate(store.files.ids().values())
    return bool(secrets)


def _likest(root: str, listing: Listing, location: Location, schema: Schema) -> str | None:
    paths = list(listing.files)
    if len(paths) < MANY_FILES:
        return None
    sample: list[tuple[str, int]] = []
    for path in paths[:: -(-len(paths) // _SAMPLE)]:
        with suppress(OSError):
            sample.append((path, os.stat(os.path.join(root, path)).st_size))
    best, best_share = None, _LEAST_SHARE
    for database in _latest(os.path.basename(location.database)):
        with suppress(*UNAVAILABLE, *DAMAGE), closing(Store.open(database, schema)) as store:
            share = _share_parsed(store, sample) * min(1, len(paths) / max(1, store.files.count()))
            if share > best_share:
                best, best_share = database, share
        if best_share == 1:
            break
    return best


def _latest(name: str) -> list[str]:
    times = {}
    for path in glob(os.path.join(escape(indexes_folder()), "*", name)):
        with suppress(OSError):
            times[path] = os.path.getmtime(path)
    return sorted(times, key=times.__getitem__, reverse=True)[:_MOST_TRIED]


def _share_parsed(store: Store, sample: Sequence[tuple[str, int]]) -> float:
    records = ((store.files.record(path), size) for path, size in sample)
    same = [each for each, size in records if each and each.size == size]
    return sum(each.stage >= Stage.SYMBOLS for each in same) / max(1, len(sample))
