"""Bounds the memory of the answers in flight, which grows with the files that they open."""

import gc
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from codeq.core.observer import observer

_FEW_FILES = 300  # such answers do not queue here: the server's limit on calls bounds them
_POLL_SECONDS = 0.1


class Admission:
    """First come, first served. An answer larger than the capacity runs alone."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._changed = capacity, threading.Condition()
        self._queue: deque[object] = deque()
        self._open = self._uncollected = 0

    @contextmanager
    def opening(self, files: int) -> Iterator[None]:
        if files <= _FEW_FILES:
            yield
            return
        self._enter(files)
        try:
            observer().checkpoint()
            yield
        finally:
            with self._changed:
                self._open -= files
                self._uncollected += files
                self._changed.notify_all()

    def _enter(self, files: int) -> None:
        ticket = object()
        with self._changed:
            self._queue.append(ticket)
            try:
                while self._queue[0] is not ticket or 0 < self._open > self._capacity - files:
                    observer().progress("Waiting for other answers", 0, 0)
                    self._changed.wait(_POLL_SECONDS)
            finally:
                self._queue.remove(ticket)
                self._changed.notify_all()
            self._open += files
            if self._uncollected > self._capacity // 2:
                # A view is full of cycles, and old by its end, so Python would long keep it.
                self._uncollected = 0
                gc.collect()
