"""One worker process, seen from both ends of its pipes."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any, NamedTuple

from codeq.core.errors import CodeqError

_READY = "ready"
_BOOTSTRAP = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer);"
    "from codeq.core.worker_process import serve_standard_streams; serve_standard_streams()"
)
WATCHDOG_STATUS = 1  # what faulthandler exits with


class Failure(NamedTuple):
    """Stands for the outcome of an item that raised, crashed its worker or ran out of time."""

    reason: str


class Worker:
    """Its task is a function and the context that it is called with, before each item."""

    def __init__(self, task: tuple[Any, ...], may_fork: bool = True) -> None:
        self._status: int | None = None
        self._ready = False
        try:
            if may_fork and can_fork():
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
        command = [sys.executable, "-P", "-c", _BOOTSTRAP]
        process = Popen(command, 0x10000, None, PIPE, PIPE, DEVNULL, cwd=os.sep)
        assert process.stdin is not None and process.stdout is not None
        self._jobs, self._results = process.stdin, process.stdout
        self._kill, self._wait = process.kill, process.wait
        home = __file__.rsplit(os.sep, 3)[0]
        _send(self._jobs, [*(folder for folder in sys.path if os.path.isabs(folder)), home])
        _send(self._jobs, task)

    def run(self, batch: Sequence[Any], seconds: float) -> list[Any] | None:
        """The batch's outcomes, or None if the worker died."""
        try:
            self._ready = self._ready or pickle.load(self._results) == _READY
            _send(self._jobs, (batch, seconds))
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

    function, context = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides, and kills us
    gc.freeze()
    gc.set_threshold(100_000)
    _send(results, _READY)
    with suppress(EOFError, BrokenPipeError):
        while True:
            batch, seconds = pickle.load(jobs)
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
