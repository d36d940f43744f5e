"""Opens commits that are in the engine as views, which the local operations then answer from."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from codeq.core.cache import Cache
from codeq.core.limits import MAX_HUB_PARSED_BYTES, MIB
from codeq.core.workers import batched
from codeq.hub.cache import Fields
from codeq.hub.catalog import Catalog
from codeq.hub.commit_log import StoredLog
from codeq.hub.documents import Documents, Missing
from codeq.hub.layout import Hub
from codeq.hub.pointers import Pointer
from codeq.hub.reader import Quota, StoredReader
from codeq.hub.scope import Scope
from codeq.hub.shortlist import Shortlist
from codeq.hub.store import Commit, EngineStore
from codeq.index.combined.view import CombinedView
from codeq.index.derived import Derived
from codeq.index.store.history import CommitLog
from codeq.index.tree_context import TreeContext
from codeq.index.view import View

ROOT = "hub"  # what an answer gives as its root
# Nothing can be below it, so no path of a client's leads to a file of this machine.
NOWHERE = os.path.join(os.devnull, "hub")
# What a server keeps: catalogs as they are stored, the same unpacked, and files' texts and facts.
_PACKED_BYTES, _UNPACKED_BYTES, _FIELD_BYTES = 24 * MIB, 64 * MIB, 24 * MIB
_CATALOG_FILES_AT_ONCE = 20_000
_FEW_MATCHES, _FEW_BYTES = 64, 4 * MIB
_TOO_MANY_SYMBOLS = "this needs the symbols of too many files at once; narrow it with --repo"


class Views:
    """Safe to share between threads."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._packed, self._fields = Fields(_PACKED_BYTES), Fields(_FIELD_BYTES)
        self._unpacked = Cache[Catalog](_UNPACKED_BYTES)

    def combined(self, shortlist: Shortlist, globs: Sequence[str], withheld: int) -> View:
        # One repository is never refused, as nothing would be left to narrow.
        most = MAX_HUB_PARSED_BYTES if len(shortlist.pointers) > 1 else sys.maxsize
        scan, parsed = Quota(*shortlist.scan_limit), Quota(most, _TOO_MANY_SYMBOLS)
        batches = batched(shortlist.pointers, lambda e: e.files, _CATALOG_FILES_AT_ONCE, overhead=0)
        parts = {
            pointer.name: self._view(pointer, catalog, shortlist, scan, parsed)
            for some in batches
            for pointer, catalog in self._catalogs(some, keep=not shortlist.only_matches)
        }
        if shortlist.only_matches and len(parts) > 1:
            self._fetch_texts(Scope(self._hub, shortlist.pointers), parts)
        view = _Combined(ROOT, {each.name: parts[each.name] for each in shortlist.pointers})
        view.place = view.place._replace(repos=globs or ["*"])
        view.secret_files = withheld
        return view

    def _view(
        self, pointer: Pointer, catalog: Catalog, shortlist: Shortlist, scan: Quota, parsed: Quota
    ) -> "_Stored":
        documents = Documents(self._hub, pointer.name)
        matching = None if shortlist.matches is None else shortlist.matches.get(pointer.name, set())
        matches = None if matching is None else catalog.records_of(matching)
        if matches is not None and shortlist.only_matches:
            records, listing, derived = matches, catalog.listing_of(matches), Derived(matches)
        else:
            records, listing, derived = catalog.records, catalog.listing, catalog.derived
        root = os.path.join(NOWHERE, pointer.name)
        reader = StoredReader(root, documents, records.by_path, catalog.numbers, self._fields, scan)
        if matches is not None:
            reader.may_match = matching
            reader.expect(list(matches.by_path))
        store = EngineStore(Commit(catalog, records, documents, reader, parsed), shortlist.terms)
        # No secret was stored, so there is none to hide.
        place = TreeContext(root, "", catalog.tag_rules, True, False, ())
        view = _Stored(place, listing, store, None, "built", derived)
        view.reader, view.numbers = reader, catalog.numbers
        view.log = StoredLog(partial(reader.log, pointer.catalog), records)
        return view

    def _catalogs(
        self, pointers: Sequence[Pointer], keep: bool
    ) -> Iterator[tuple[Pointer, Catalog]]:
        """A text search needs little of each of many, so those that it unpacks are not kept."""
        absent = []
        for each in pointers:
            key = each.name, each.catalog, "catalog"
            if catalog := self._unpacked.get(key):
                yield each, catalog
            elif packed := self._packed.get(key):
                yield each, self._opened(each, packed, keep)
            else:
                absent.append(each)
        numbers = [each.catalog for each in absent]
        fetched = Scope(self._hub, absent).fetch(numbers, "catalog") if absent else {}
        for each in absent:
            if not (packed := fetched.get((each.name, each.catalog))):
                raise Missing
            self._packed.keep(each.name, each.catalog, "catalog", packed)
            yield each, self._opened(each, packed, keep)

    def _opened(self, pointer: Pointer, packed: bytes, keep: bool) -> Catalog:
        catalog = Catalog(packed)
        if keep:
            self._unpacked.put((pointer.name, pointer.catalog, "catalog"), catalog, catalog.weight)
        return catalog

    def _fetch_texts(self, scope: Scope, parts: Mapping[str, "_Stored"]) -> None:
        """A few, in one round trip. Each repository's reader would make its own."""
        if sum(len(each.files) for each in parts.values()) > _FEW_MATCHES:
            return
        sizes = {
            number: record.size
            for name, view in parts.items()
            for record in view.files.values()
            if self._fields.get((name, number := view.numbers[record.id], "text")) is None
        }
        if sizes and sum(sizes.values()) <= _FEW_BYTES:
            for (name, number), text in scope.fetch(list(sizes), "text").items():
                self._fields.keep(name, number, "text", text)


class _Stored(View):
    log: CommitLog
    numbers: Mapping[int, int]  # of each file's document

    @property
    def history(self) -> CommitLog:
        return self.log


class _Combined(CombinedView):
    secret_files = 0

    @property
    def withheld(self) -> int:
        return self.secret_files
