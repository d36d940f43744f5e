"""Opens commits that are in the engine as views, which the local operations then answer from."""

import os
from collections.abc import Collection, Sequence
from functools import partial

from codeq.core.limits import MIB
from codeq.hub.cache import Cache
from codeq.hub.catalog import Catalog
from codeq.hub.commit_log import StoredLog
from codeq.hub.documents import Documents
from codeq.hub.layout import Hub
from codeq.hub.pointers import Pointer
from codeq.hub.reader import Scan, StoredReader
from codeq.hub.shortlist import Shortlist
from codeq.hub.store import Commit, EngineStore
from codeq.index.combined.view import CombinedView
from codeq.index.derived import Derived, Records
from codeq.index.store.history import CommitLog
from codeq.index.tree_context import TreeContext
from codeq.index.view import View

ROOT = "hub"  # what an answer gives as its root
# Nothing can be below it, so no path of a client's leads to a file of this machine.
NOWHERE = os.path.join(os.devnull, "hub")
_CACHED_FILES, _CACHED_BYTES = 100_000, 32 * MIB


class Views:
    """Safe to share between threads."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._catalogs = Cache[Catalog](_CACHED_FILES)
        self._fields = Cache[bytes](_CACHED_BYTES)

    def combined(self, shortlist: Shortlist, globs: Sequence[str], withheld: int) -> View:
        scan = Scan(*shortlist.scan_limit)
        parts = {each.name: self._view(each, shortlist, scan) for each in shortlist.pointers}
        view = _Combined(ROOT, parts)
        view.place = view.place._replace(repos=globs or ["*"])
        view.secret_files = withheld
        return view

    def _view(self, pointer: Pointer, shortlist: Shortlist, scan: Scan) -> View:
        documents = Documents(self._hub, pointer.name)
        catalog = self._catalog(pointer, documents)
        records, listing, derived = catalog.records, catalog.listing, catalog.derived
        matching = None if shortlist.matches is None else shortlist.matches.get(pointer.name, set())
        if matching is not None and shortlist.only_matches:
            records = _only(catalog, matching)
            listing = listing._replace(files=dict.fromkeys(records.by_path, 0))
            derived = Derived(records)
        root = os.path.join(NOWHERE, pointer.name)
        reader = StoredReader(root, documents, records.by_path, catalog.numbers, self._fields, scan)
        if matching is not None:
            reader.may_match = matching
            reader.expect(list(_only(catalog, matching).by_path))
        store = EngineStore(Commit(catalog, records, documents, reader), shortlist.terms)
        # No secret was stored, so there is none to hide.
        place = TreeContext(root, "", catalog.tag_rules, True, False, ())
        view = _Stored(place, listing, store, None, "built", derived)
        view.reader = reader
        view.log = StoredLog(partial(reader.log, pointer.catalog), catalog.records)
        return view

    def _catalog(self, pointer: Pointer, documents: Documents) -> Catalog:
        key = pointer.name, pointer.catalog
        if (catalog := self._catalogs.get(key)) is None:
            catalog = Catalog(documents.fetch([pointer.catalog], "catalog")[pointer.catalog])
            self._catalogs.put(key, catalog, pointer.files + 50)
        return catalog


class _Stored(View):
    log: CommitLog

    @property
    def history(self) -> CommitLog:
        return self.log


class _Combined(CombinedView):
    secret_files = 0

    @property
    def withheld(self) -> int:
        return self.secret_files


def _only(catalog: Catalog, numbers: Collection[int]) -> Records:
    ids, by_id = catalog.ids, catalog.records.by_id
    found = sorted((by_id[ids[each]] for each in numbers if each in ids), key=lambda e: e.path)
    return Records.of({each.path: each for each in found})
