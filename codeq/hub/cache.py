"""Keeps recently used documents. They never change, so no answer depends on what is kept."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


_ENTRY_BYTES = 300


class Cache(Generic[Value]):
    """Safe to share between threads. The latest value stays, whatever its weight."""

    def __init__(self, capacity: int) -> None:
        self._room, self._lock = capacity, threading.Lock()
        self._entries: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: Hashable, value: Value, weight: int) -> None:
        with self._lock:
            self._room += self._entries.pop(key, (None, 0))[1] - weight
            self._entries[key] = value, weight
            while self._room < 0 and len(self._entries) > 1:
                self._room += self._entries.popitem(last=False)[1][1]


class Fields(Cache[bytes]):
    """Stored fields, by repository, document's number and field's name."""

    def keep(self, repo: str, number: int, field: str, value: bytes) -> None:
        self.put((repo, number, field), value, len(value) + _ENTRY_BYTES)
