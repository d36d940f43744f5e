"""Reads one commit's files from the engine, many at a time where it can tell which come next."""

import zlib
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence

from codeq.core.errors import CodeqError
from codeq.core.limits import MAX_INDEXED_BYTES
from codeq.hub.cache import Fields
from codeq.hub.documents import LOG_FIELD, Documents, Parsed, parsed_in
from codeq.index.store.records import BINARY, FileRecord
from codeq.workspace.reader import Contents, Reader

_FIRST_BATCH, _LARGEST_BATCH = 8, 256  # files
_BATCH_BYTES = 4 << 20


class Quota:
    """How much of something one answer may read, in all its repositories."""

    def __init__(self, most_bytes: int, refusal: str) -> None:
        self._room, self._refusal = most_bytes, refusal
        self._counted: set[Hashable] = set()

    def take(self, key: Hashable, size: int) -> None:
        """What is read twice counts once."""
        self._room -= 0 if key in self._counted else size
        self._counted.add(key)
        if self._room < 0:
            raise CodeqError("too_broad", self._refusal)


class _ReadAhead:
    """Batches grow while files are asked for in order."""

    def __init__(self, paths: Sequence[str], least: int) -> None:
        self._paths, self._least = paths, least
        self.places = {path: at for at, path in enumerate(paths)}
        self._last: dict[str, tuple[int, int]] = {}  # by field: a batch's start and length

    def batch(self, path: str, field: str) -> Sequence[str]:
        at, (start, length) = self.places[path], self._last.get(field, (0, 0))
        is_in_order = start < at <= start + 2 * length
        length = min(2 * length, _LARGEST_BATCH) if is_in_order else self._least
        self._last[field] = at, length
        return self._paths[at : at + length]


class StoredReader(Reader):
    """For one answer. Its text is UTF-8, with plain line ends and with secrets masked."""

    is_on_disk = False

    def __init__(
        self,
        root: str,
        documents: Documents,
        files: Mapping[str, FileRecord],
        numbers: Mapping[int, int],
        cache: Fields,
        scan: Quota,
    ) -> None:
        super().__init__(root)
        self._documents, self._files, self._numbers = documents, files, numbers
        self._cache, self._scan = cache, scan
        self._expected: _ReadAhead | None = None
        self._every: _ReadAhead | None = None
        self.may_match: Container[int] | None = None  # documents, if the pattern is known

    def expect(self, paths: Sequence[str]) -> None:
        self._expected = _ReadAhead(paths, _FIRST_BATCH)

    def parsed(self, path: str) -> Parsed:
        return parsed_in(self._field(path, "parsed"))

    def log(self, catalog: int) -> bytes:
        key = self._documents.name, catalog, LOG_FIELD
        if (packed := self._cache.get(key)) is None:
            packed = self._documents.fetch([catalog], LOG_FIELD)[catalog]
            self._cache.keep(*key, packed)
        return packed

    def contents(self, path: str, limit: int = MAX_INDEXED_BYTES) -> Contents:
        if path not in self._files:
            raise FileNotFoundError(0, "no such file")
        if (size := self._files[path].size) > limit:
            return Contents(b"", size, 0)
        if not (packed := self._field(path, "text")):
            raise OSError(0, "its text is not stored")
        data = zlib.decompress(packed)
        return Contents(data, len(data), 0)

    def text(self, path: str, limit: int = MAX_INDEXED_BYTES) -> str | None:
        try:
            contents = self.contents(path, limit)
        except OSError:
            return None
        return contents.data.decode() if contents.whole else None

    def is_text(self, path: str) -> bool:
        record = self._files[path]
        return record.problem != BINARY and record.size <= MAX_INDEXED_BYTES

    def chunks(self, path: str, wanted: Callable[[bytes], bool] | None = None) -> Iterator[str]:
        record = self._files[path]
        number = self._numbers[record.id]
        is_ruled_out = self.may_match is not None and number not in self.may_match
        if is_ruled_out or record.problem == BINARY:
            return
        if not (contents := self.contents(path)).whole:
            raise OSError(0, "it is too large to store")
        self._scan.take(number, record.size)
        if contents.data and (wanted is None or wanted(contents.data)):
            yield contents.data.decode()

    def _field(self, path: str, field: str) -> bytes:
        """Empty if the document has none."""
        number, name = self._numbers[self._files[path].id], self._documents.name
        if (kept := self._cache.get((name, number, field))) is not None:
            return kept
        fetched = self._documents.fetch(self._batch(path, field), field)
        for each, value in fetched.items():
            self._cache.keep(name, each, field, value)
        return fetched[number]

    def _batch(self, path: str, field: str) -> list[int]:
        ahead = self._expected
        if ahead is None or path not in ahead.places:
            ahead = self._every = self._every or _ReadAhead(list(self._files), 1)
        numbers, room = list[int](), _BATCH_BYTES
        for record in map(self._files.__getitem__, ahead.batch(path, field)):
            if (room := room - record.size) < 0 and numbers:
                break
            numbers.append(self._numbers[record.id])
        return numbers
