"""What ranking reads of the commit log. It is stored in its catalog's document, so both are of one
commit. It has no authors, and names no file that the catalog lacks.
"""

import marshal
import os
import zlib
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from functools import cached_property
from typing import Any

from codeq.core.limits import MAX_COMMITS
from codeq.index.derived import Records
from codeq.index.stages.log_reading import store_log
from codeq.index.stages.refresh import SCHEMA
from codeq.index.store.database import DAMAGE, UNAVAILABLE, Store
from codeq.index.store.history import HistoryTables, LogSummary, StoredCommit
from codeq.index.store.records import FileRecord
from codeq.index.store.tables import posting_of, split_ids
from codeq.index.store.tokens import Posting

# A question unpacks only the buckets that have its words, its commits and its files.
_ENTRIES_PER_BUCKET = 200


def pack_log(folder: str, commit: str, database: str, files: Mapping[str, FileRecord]) -> bytes:
    """Of the commit in the folder's repository. `database` keeps what earlier syncs have read."""

    def packed(store: Store) -> bytes:
        with closing(store), store.writing():
            store_log(store.history, folder, MAX_COMMITS, commit, hide_secrets=True)
            return _packed(store.history, files)

    if os.path.exists(database):
        with suppress(*DAMAGE, *UNAVAILABLE):
            return packed(Store.open(database, SCHEMA))
    return packed(Store.create(database, SCHEMA))


def _packed(tables: HistoryTables, files: Mapping[str, FileRecord]) -> bytes:
    summary, changed = tables.summary(), tables.changed_paths()
    known = [(files[path].id, own, commits) for own, path, commits in changed if path in files]
    voters = tables.commits([commit for commit, votes in enumerate(summary.voters) if votes])
    parts: dict[str, Mapping[Any, Any]] = {
        "summary": {0: [each if isinstance(each, int) else list(each) for each in summary]},
        "messages": _by_term(tables.message_tokens()),
        "profiles": _by_term(tables.profile_tokens()),
        "voters": {
            each.id: (each.subject, [files[p].id if p in files else None for p in each.paths])
            for each in voters
        },
        "commits": {file: commits for file, _, commits in known},
        "files": {own: file for file, own, _ in known},
    }
    return marshal.dumps({name: _buckets(entries) for name, entries in parts.items()}, 4)


def _by_term(tokens: Iterable[tuple[str, str]]) -> dict[str, list[tuple[str, str]]]:
    found: dict[str, list[tuple[str, str]]] = {}
    for token, ids in tokens:
        found.setdefault(token[:-3], []).append((token[-2:], ids))
    return found


def _buckets(entries: Mapping[Any, Any]) -> list[bytes]:
    buckets: list[dict[Any, Any]] = [{} for _ in range(1 + len(entries) // _ENTRIES_PER_BUCKET)]
    for key, value in entries.items():
        buckets[_hash(key) % len(buckets)][key] = value
    return [zlib.compress(marshal.dumps(each, 4), 1) for each in buckets]


def _hash(key: int | str) -> int:
    return key if isinstance(key, int) else zlib.crc32(key.encode())


class StoredLog:
    """A `CommitLog` for one answer. `fetch` gives nothing for a folder that has no commits."""

    def __init__(self, fetch: Callable[[], bytes], records: Records) -> None:
        self._fetch, self._records = fetch, records
        self._unpacked: dict[tuple[str, int], dict[Any, Any]] = {}

    @cached_property
    def _parts(self) -> dict[str, list[bytes]]:
        return marshal.loads(packed) if (packed := self._fetch()) else {}

    def _get(self, part: str, key: int | str) -> Any:
        if not (buckets := self._parts.get(part)):
            return None
        place = part, _hash(key) % len(buckets)
        if place not in self._unpacked:
            self._unpacked[place] = marshal.loads(zlib.decompress(buckets[place[1]]))
        return self._unpacked[place].get(key)

    def summary(self) -> LogSummary:
        values: list[Any] = self._get("summary", 0) or []
        fields: list[Any] = [array("I", e) if isinstance(e, list) else e for e in values]
        return LogSummary(*fields)

    def message_postings(self, term: str) -> list[Posting]:
        return [posting_of(*each) for each in self._get("messages", term) or ()]

    def profile_postings(self, term: str) -> list[Posting]:
        return [posting_of(*each) for each in self._get("profiles", term) or ()]

    def commits(self, ids: Sequence[int]) -> list[StoredCommit]:
        """Only those that vote. A file that is gone or secret counts, as an empty path."""
        by_id = self._records.by_id
        return [
            StoredCommit(each, "", "", "", subject, "", paths)
            for each in ids
            for subject, files in [self._get("voters", each)]
            for paths in [[by_id[file].path if file in by_id else "" for file in files]]
        ]

    def commits_of(self, path: str) -> list[int]:
        return split_ids(self._get("commits", self._records.by_path[path].id))

    def files_at(self, paths: Iterable[int]) -> dict[int, int]:
        return {path: file for path in paths if (file := self._get("files", path)) is not None}
