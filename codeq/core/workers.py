"""Runs a function over many items in worker processes that are allowed to crash or hang.

`multiprocessing` will not do: its pools cannot tell which item killed a worker, and its `spawn`
runs the calling program's main module again.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from codeq.core.errors import CodeqError
from codeq.core.worker_process import WATCHDOG_STATUS, Failure, Worker, can_fork

__all__ = ["Failure", "Standby", "batched", "can_fork", "core_count", "run_batches"]

Context = TypeVar("Context")
Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def core_count() -> int:
    chosen = os.environ.get("CODEQ_WORKERS", "")
    if chosen.isdecimal() and int(chosen):
        return min(int(chosen), 256)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_batches(
    function: Callable[[Context, Item], Outcome],
    context: Context,
    batches: Sequence[Sequence[Item]],
    seconds: float = 0,
) -> Iterator[tuple[Item, Outcome | Failure]]:
    """Yield every item with its outcome, in order. `seconds` limits each item; 0 does not."""
    task = (function, context)
    jobs: SimpleQueue[int | None] = SimpleQueue()
    results: list[SimpleQueue[Any]] = [SimpleQueue() for _ in batches]
    slots: list[_Slot] = []
    threads: list[threading.Thread] = []
    waiting = deque(range(len(batches)))
    try:
        for _ in range(min(core_count(), len(batches))):
            slots.append(slot := _Slot(task, seconds))
            arguments = (jobs, batches, results)
            threads.append(threading.Thread(target=slot.drain, args=arguments, daemon=True))
        # Forking is safe only before there are threads, so every worker has started first.
        for thread in threads:
            thread.start()
        for number, batch in enumerate(batches):
            # Staying only a little ahead of the consumer bounds memory.
            while waiting and waiting[0] < number + 24 * len(slots):
                jobs.put(waiting.popleft())
            outcomes = results[number].get()
            if isinstance(outcomes, BaseException):
                raise outcomes
            yield from zip(batch, outcomes, strict=True)
    finally:
        _shut_down(jobs, slots, threads)


def _shut_down(
    jobs: "SimpleQueue[int | None]", slots: list["_Slot"], threads: list[threading.Thread]
) -> None:
    with suppress(Empty):
        while True:
            jobs.get_nowait()
    for slot in slots:
        jobs.put(None)
        slot.cancel()
    for thread in threads:
        if thread.ident is not None:
            thread.join()
    for slot in slots:
        slot.worker.reap()


def batched(
    items: Iterable[Item],
    size_of: Callable[[Item], int],
    most: int = 400_000,
    overhead: int = 4_000,
) -> list[list[Item]]:
    """Each ends once it has `most`: by default, worth a round trip but easy to share out evenly."""
    batches: list[list[Item]] = []
    room = 0
    for item in items:
        if room <= 0:
            batches.append([])
            room = most
        batches[-1].append(item)
        room -= size_of(item) + overhead
    return batches


class Standby:
    """A worker that a server keeps, since starting one takes longer than parsing an edited file."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._worker: Worker | None = None

    def run(
        self,
        function: Callable[[Context, Item], Outcome],
        context: Context,
        items: Sequence[Item],
        seconds: float,
    ) -> Iterable[tuple[Item, Outcome | Failure]]:
        """As `run_batches` does for one batch. That takes over if this worker is busy or dies."""
        outcomes = None
        if self._lock.acquire(blocking=False):
            try:
                # A forked one would make the server copy every page that it then writes to.
                self._worker = self._worker or Worker((_apply, None), may_fork=False)
                outcomes = self._worker.run([(function, context, each) for each in items], seconds)
            finally:
                if outcomes is None:
                    self.close()
                self._lock.release()
        if outcomes is None:
            return run_batches(function, context, [items], seconds)
        return zip(items, outcomes, strict=True)

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker is not None:
            worker.kill()
            worker.reap()


def _apply(_: None, job: tuple[Callable[[Any, Any], Any], Any, Any]) -> Any:
    function, context, item = job
    return function(context, item)


class _Slot:
    """One thread's worker, replaced whenever it dies."""

    def __init__(self, task: tuple[Any, ...], seconds: float) -> None:
        self._task, self._seconds = task, seconds
        self._lock = threading.Lock()
        self._cancelled = False
        self.worker = Worker(task)

    def drain(
        self,
        jobs: "SimpleQueue[int | None]",
        batches: Sequence[Sequence[Any]],
        results: list["SimpleQueue[Any]"],
    ) -> None:
        while (number := jobs.get()) is not None:
            try:
                results[number].put(self._run(batches[number]))
            except Exception as error:
                results[number].put(error)

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            self.worker.kill()

    def _run(self, batch: Sequence[Any]) -> list[Any]:
        outcomes = self.worker.run(batch, self._seconds)
        if outcomes is not None:
            return outcomes
        with self._lock:
            if self._cancelled:
                raise CodeqError("workers", "cancelled")
            status = self.worker.reap()
            self.worker = Worker(self._task)
        if len(batch) == 1:
            return [Failure("ran out of time" if status == WATCHDOG_STATUS else "crashed")]
        return [outcome for item in batch for outcome in self._run([item])]
