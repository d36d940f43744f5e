"""Each repository's pointer: the one document that says which of its commits is in service."""

import os
import secrets
from typing import NamedTuple

from codeq.core.errors import CodeqError
from codeq.hub.engine import Conflict, Json
from codeq.hub.layout import FORMAT, Hub


class Pointer(NamedTuple):
    name: str
    format: str = FORMAT
    source: str = ""
    commit: str | None = None  # None for a folder that is no repository
    catalog: int = 0  # its document's number; 0 while no commit is in service
    version: str = ""  # of the code that parsed it
    files: int = 0
    size: int = 0  # in bytes
    withheld: int = 0  # secret files
    synced: float = 0  # when it was last found to be up to date
    stamp: int = 0  # changes with `catalog`, so that a sum of stamps shows any change

    @property
    def key(self) -> str:
        return f"{self.format}:{self.name}"

    @property
    def url(self) -> str:
        """Its source as a client may see it: "" for a path on the machine that synced it."""
        is_path = os.path.isabs(self.source) or self.source.lower().startswith("file:")
        return "" if is_path else self.source


class Claim:
    """A pointer as it was read. Writing it fails if anyone else has written it since."""

    def __init__(self, hub: Hub, name: str, format: str = FORMAT) -> None:
        self._hub, self.pointer = hub, Pointer(name, format)
        self._condition: Json = {"op_type": "create"}
        if found := hub.engine.get(hub.pointers, self.pointer.key):
            self.pointer, self._condition = _pointer(found), _unchanged(found)

    def write(self, pointer: Pointer) -> None:
        engine, index = self._hub.engine, self._hub.pointers
        if pointer.catalog != self.pointer.catalog:
            pointer = pointer._replace(stamp=secrets.randbits(32))
        document = pointer._asdict() | {"key": pointer.key, "write": secrets.token_hex(8)}
        try:
            written = engine.put(index, pointer.key, document, self._condition)
        except Conflict:
            # If a node died before it replied, the conflict is with this very write.
            found = engine.get(index, pointer.key)
            if found is None or found["_source"].get("write") != document["write"]:
                raise _overtaken() from None
            written = found
        self.pointer, self._condition = pointer, _unchanged(written)

    def delete(self) -> None:
        engine, index = self._hub.engine, self._hub.pointers
        try:
            engine.delete(index, self.pointer.key, self._condition)
        except Conflict:
            if engine.get(index, self.pointer.key):
                raise _overtaken() from None


def every_pointer(hub: Hub) -> list[Pointer]:
    """Of every format, by name."""
    return sorted(map(_pointer, hub.engine.every_hit(hub.pointers, {}, "key")))


def nested_with(hub: Hub, name: str) -> str | None:
    """A name that starts this one, or that it starts: `acme/api/a.py` could be a file of either."""
    owner = Pointer(name.rpartition("/")[0])
    either = [{"prefix": {"key": f"{Pointer(name).key}/"}}, {"term": {"key": owner.key}}]
    body = {"size": 1, "query": {"bool": {"should": either}}}
    hits = hub.engine.search(hub.pointers, body)["hits"]["hits"]
    return _pointer(hits[0]).name if hits else None


def fingerprint(hub: Hub) -> tuple[int, int]:
    """Equal to `fingerprint_of` the pointers while they name the same commits."""
    body = {"size": 0, "aggs": {"stamps": {"stats": {"field": "stamp"}}}}
    stamps = hub.engine.search(hub.pointers, body)["aggregations"]["stamps"]
    return stamps["count"], int(stamps["sum"])


def fingerprint_of(pointers: list[Pointer]) -> tuple[int, int]:
    return len(pointers), sum(each.stamp for each in pointers)


def _pointer(hit: Json) -> Pointer:
    return Pointer(**{k: v for k, v in hit["_source"].items() if k in Pointer._fields})


def _unchanged(reply: Json) -> Json:
    return {"if_seq_no": reply["_seq_no"], "if_primary_term": reply["_primary_term"]}


def _overtaken() -> CodeqError:
    return CodeqError("conflict", "another sync or removal of it took over meanwhile")
