"""A repository's documents in the engine: one for each file, and one for each catalog."""

import marshal
import secrets
import zlib
from base64 import b64decode, b64encode
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from codeq.core.errors import CodeqError
from codeq.hub.engine import Json
from codeq.hub.layout import FORMAT, WHOLE_FREQUENCY, Hub

LOG_FIELD = "parsed"  # of a catalog's document, which has no other use for it
_FILE_BITS = 20  # as `MAX_FILES` needs


class Parsed(NamedTuple):
    """Each is packed as the local index has it."""

    facts: bytes | None
    references: bytes | None
    links: bytes | None


class Missing(CodeqError):
    """A sync has removed a commit while it was being read, or else the engine has lost it."""

    def __init__(self) -> None:
        message = "the engine has lost documents, so the answer would be incomplete; sync again"
        super().__init__("engine", message)


def new_numbers() -> Iterator[int]:
    """For one sync's documents, the first for its catalog. JSON carries them exactly."""
    return count((1 + secrets.randbits(32)) << _FILE_BITS)


def text_field(text: str) -> str:
    return stored(zlib.compress(text.encode(errors="replace"), 1))


def stored(data: bytes) -> str:
    return b64encode(data).decode()


def field_in(fields: Json, name: str) -> bytes:
    return b64decode(fields[name][0]) if name in fields else b""


def parsed_field(parsed: Parsed) -> str:
    return stored(marshal.dumps(tuple(parsed), 2))


def parsed_in(field: bytes) -> Parsed:
    return Parsed(*marshal.loads(field)) if field else Parsed(None, None, None)


def routing_of(name: str) -> str:
    return f"{zlib.crc32(name.encode()):08x}"  # a comma in the name itself would split it


class Documents:
    """Every query is filtered by the repository, whose documents are all on one shard."""

    def __init__(self, hub: Hub, name: str, format: str = FORMAT) -> None:
        self._engine, self._index, self.name = hub.engine, hub.files(format), name
        self._routing = routing_of(name)

    def _query(self, *conditions: Json) -> Json:
        return {"bool": {"filter": [{"term": {"repo": self.name}}, *conditions]}}

    def count(self) -> int:
        return self._engine.count(self._index, self._query(), self._routing)

    def numbers(self, *conditions: Json) -> list[int]:
        """Of any commit."""
        body = {"query": self._query(*conditions), "stored_fields": "_none_"}
        hits = self._engine.every_hit(self._index, body, "number", self._routing)
        return [hit["sort"][0] for hit in hits]

    def fetch(self, numbers: Sequence[int], field: str) -> dict[int, bytes]:
        """Empty for a document that has none. Raises Missing."""
        body = {
            "query": self._query({"terms": {"number": numbers}}),
            "size": len(numbers),
            "stored_fields": [field],
            "docvalue_fields": ["number"],
        }
        hits = self._engine.search(self._index, body, self._routing)["hits"]["hits"]
        if len(hits) < len(numbers):
            raise Missing
        found = (hit["fields"] for hit in hits)
        return {f["number"][0]: field_in(f, field) for f in found}

    def frequencies(self, terms: Sequence[str]) -> list[list[tuple[int, int]]]:
        """For each term, the number of each document that has it, and its frequency there."""
        bodies = [self._frequencies(term) for term in terms]
        replies = self._engine.searches(self._index, bodies, self._routing)
        flat = [reply["aggregations"]["found"]["value"] for reply in replies]
        return [list(zip(each[::2], each[1::2], strict=True)) for each in flat]

    def _frequencies(self, term: str) -> Json:
        # Scripts gather them, as hits would take far longer to send.
        holding = {"term": {"terms": {"value": term, "boost": WHOLE_FREQUENCY}}}
        gather = {
            "init_script": "state.found = []",
            "map_script": "state.found.add(doc['number'].value); state.found.add((int) _score)",
            "combine_script": "state.found",
            "reduce_script": "def a = []; for (s in states) { a.addAll(s ?: []); } return a;",
        }
        return {
            "size": 0,
            "query": {"bool": {"filter": self._query(), "must": holding}},
            "aggs": {"found": {"scripted_metric": gather}},
        }

    def add(self, documents: Iterable[tuple[int, Json]]) -> None:
        """Searches see them once this returns."""
        self._engine.bulk(
            self._index,
            (
                ({"index": self._address(number)}, {"repo": self.name, "number": number, **fields})
                for number, fields in documents
            ),
        )
        self._engine.refresh(self._index)

    def delete(self, numbers: Collection[int]) -> None:
        """Catalogs go first, so a reader whose catalog is still there has missed no file."""
        catalogs = {each for each in numbers if each % (1 << _FILE_BITS) == 0}
        if catalogs:
            self._delete(catalogs)
            self._engine.refresh(self._index)
        self._delete(set(numbers) - catalogs)  # no catalog names them, so they may linger

    def _delete(self, numbers: Iterable[int]) -> None:
        self._engine.bulk(self._index, (({"delete": self._address(n)}, None) for n in numbers))

    def _address(self, number: int) -> Json:
        return {"_id": f"{self._routing}-{number:x}", "routing": self._routing}
