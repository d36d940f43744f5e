"""Runs a function over many items in worker processes that are allowed to crash or hang.

`multiprocessing` will not do: its pools cannot tell which item killed a worker, and its `spawn`
runs the calling program's main module again.
"""

import faulthandler
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, NamedTuple, TypeVar

from codeq.core.errors import CodeqError

Context = TypeVar("Context")
Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_READY = "ready"
_BOOTSTRAP = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer);"
    "from codeq.core.workers import serve_standard_streams; serve_standard_streams()"
)
_WATCHDOG_STATUS = 1  # what faulthandler exits with


class Failure(NamedTuple):
    """Stands for the outcome of an item that raised, crashed its worker or ran out of time."""

    reason: str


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
    task = (function, context, seconds)
    jobs: SimpleQueue[int | None] = SimpleQueue()
    results: list[SimpleQueue[Any]] = [SimpleQueue() for _ in batches]
    slots: list[_Slot] = []
    threads: list[threading.Thread] = []
    waiting = deque(range(len(batches)))
    try:
        for _ in range(min(core_count(), len(batches))):
            slots.append(slot := _Slot(task))
            arguments = (jobs, batches, results)
            threads.append(threading.Thread(target=slot.drain, args=arguments, daemon=True))
        # Forking is safe only before there are threads, so every worker has started first.
        for thread in threads:
            thread.start()
        for number, batch in enumerate(batches):
            # Staying only a little ahead of the consumer bounds memory.
            while waiting and waiting[0] < number + 6 * len(slots):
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


def batched(items: Iterable[Item], size_of: Callable[[Item], int]) -> list[list[Item]]:
    """Groups large enough to be worth a round trip, and small enough to share out evenly."""
    batches: list[list[Item]] = []
    room = 0
    for item in items:
        if room <= 0:
            batches.append([])
            room = 400_000
        batches[-1].append(item)
        room -= size_of(item) + 4_000
    return batches


class _Slot:
    """One thread's worker, replaced whenever it dies."""

    def __init__(self, task: tuple[Any, ...]) -> None:
        self._task = task
        self._lock = threading.Lock()
        self._cancelled = False
        self.worker = _Worker(task)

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
        outcomes = self.worker.run(batch)
        if outcomes is not None:
            return outcomes
        with self._lock:
            if self._cancelled:
                raise CodeqError("workers", "cancelled")
            status = self.worker.reap()
            self.worker = _Worker(self._task)
        if len(batch) == 1:
            return [Failure("ran out of time" if status == _WATCHDOG_STATUS else "crashed")]
        return [outcome for item in batch for outcome in self._run([item])]


class _Worker:
    def __init__(self, task: tuple[Any, ...]) -> None:
        self._status: int | None = None
        self._ready = False
        try:
            if can_fork():
                self._fork(task)
            else:
                self._spawn(task)
        except OSError as error:
            raise CodeqError("workers", f"cannot start a worker process: {error}") from error

    def _fork(self, task: tuple[Any, ...]) -> None:
        (job_read, job_write), (result_read, result_write) = os.pipe(), os.pipe()
        try:
            pid = os.fork()
        except OSError:
            for descriptor in (job_read, job_write, result_read, result_write):
                os.close(descriptor)
            raise
        if pid == 0:
            try:
                _keep_only(job_read, result_write)
                _serve(open(job_read, "rb"), open(result_write, "wb"), task)  # noqa: SIM115
            finally:
                os._exit(0)
        os.close(job_read)
        os.close(result_write)
        self._jobs: IO[bytes] = open(job_write, "wb")  # noqa: SIM115
        self._results: IO[bytes] = open(result_read, "rb")  # noqa: SIM115
        self._kill: Callable[[], None] = lambda: os.kill(pid, signal.SIGKILL)
        self._wait: Callable[[], int] = lambda: os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

    def _spawn(self, task: tuple[Any, ...]) -> None:
        from subprocess import DEVNULL, PIPE, Popen

        # -P and the filter keep the current folder, which may be the explored tree, off the path.
        process = Popen(
            [sys.executable, "-P", "-c", _BOOTSTRAP], 0x10000, None, PIPE, PIPE, DEVNULL
        )
        assert process.stdin is not None and process.stdout is not None
        self._jobs, self._results = process.stdin, process.stdout
        self._kill, self._wait = process.kill, process.wait
        home = __file__.rsplit(os.sep, 3)[0]
        _send(self._jobs, [*(folder for folder in sys.path if os.path.isabs(folder)), home])
        _send(self._jobs, task)

    def run(self, batch: Sequence[Any]) -> list[Any] | None:
        """The batch's outcomes, or None if the worker died."""
        try:
            self._ready = self._ready or pickle.load(self._results) == _READY
            _send(self._jobs, batch)
            outcomes: list[Any] = pickle.load(self._results)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            if not self._ready:
                raise CodeqError("workers", "a worker process failed to start") from error
            return None
        return outcomes

    def kill(self) -> None:
        if self._status is None:
            with suppress(OSError):
                self._kill()

    def reap(self) -> int:
        if self._status is None:
            for stream in (self._jobs, self._results):
                with suppress(OSError):
                    stream.close()
            self._status = 0
            with suppress(ChildProcessError):  # the host program may ignore SIGCHLD
                self._status = self._wait()
        return self._status


def can_fork() -> bool:
    if os.environ.get("CODEQ_START_METHOD") == "spawn":
        return False
    return sys.platform == "linux" and threading.active_count() == 1


def _keep_only(*descriptors: int) -> None:
    """Let go of the parent's files, so that its locks and pipes end when it does."""
    null = os.open(os.devnull, os.O_RDWR)
    for standard in {0, 1, 2} - set(descriptors):
        os.dup2(null, standard)
    low = 3
    for kept in sorted(descriptors):
        os.closerange(low, kept)
        low = max(low, kept + 1)
    os.closerange(low, os.sysconf("SC_OPEN_MAX"))


def serve_standard_streams() -> None:
    _serve(sys.stdin.buffer, sys.stdout.buffer, pickle.load(sys.stdin.buffer))


def _serve(jobs: IO[bytes], results: IO[bytes], task: tuple[Any, ...]) -> None:
    import gc

    function, context, seconds = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides, and kills us
    gc.freeze()
    gc.set_threshold(100_000)
    _send(results, _READY)
    with suppress(EOFError, BrokenPipeError):
        while True:
            batch = pickle.load(jobs)
            if seconds:
                # This watchdog is a C thread, so it ends a parser that never returns to Python.
                faulthandler.dump_traceback_later(seconds, exit=True, file=2)
            outcomes = [_attempt(function, context, item) for item in batch]
            faulthandler.cancel_dump_traceback_later()
            _send(results, outcomes)


def _attempt(function: Callable[[Any, Any], Any], context: Any, item: Any) -> Any:
    try:
        return function(context, item)
    except Exception as error:
        return Failure(f"failed with {type(error).__name__}")


def _send(stream: IO[bytes], value: object) -> None:
    stream.write(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
    stream.flush()
