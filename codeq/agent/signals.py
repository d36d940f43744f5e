"""Stops work early: on request, at a deadline, or when an outer signal is set."""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent import futures
from typing import Protocol, TypeVar

from codeq.core.observer import Observer, observing

Value = TypeVar("Value")

# An outside flag can only be polled.
_POLL_SECONDS = 0.02


class Flag(Protocol):
    """Such as a `threading.Event` or an `asyncio.Event`."""

    def is_set(self) -> bool: ...


class Stopped(BaseException):
    """Unwinds work whose signal is set. Like KeyboardInterrupt, it passes `except Exception`."""


class Signal:
    """Like a `threading.Event` that is also set by any outer flag, and when `seconds` are up."""

    def __init__(self, *outer: Flag | None, seconds: float | None = None) -> None:
        self._own = threading.Event()
        self._flags = [self._own, *(flag for flag in outer if flag is not None)]
        self._deadline = float("inf") if seconds is None else time.monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def set(self) -> None:
        self._own.set()

    def is_set(self) -> bool:
        return self.seconds_left <= 0 or any(flag.is_set() for flag in self._flags)

    def wait(self, timeout: float | None = None) -> bool:
        """Returns whether the signal was set before the time ran out."""
        pause = Signal(self, seconds=timeout)
        while not pause.is_set():
            self._own.wait(min(_POLL_SECONDS, pause.seconds_left))
        return self.is_set()

    def check(self) -> None:
        if self.is_set():
            raise Stopped


class _Watcher(Observer):
    def __init__(self, signal: Signal) -> None:
        self._signal = signal

    def progress(self, activity: str, done: int, total: int) -> None:
        self._signal.check()


def start(work: Callable[[], Value], signal: Signal) -> futures.Future[Value]:
    """Run work in a thread that can be abandoned: an executor's would hold up the exit."""
    future: futures.Future[Value] = futures.Future()

    def run() -> None:
        try:
            with observing(_Watcher(signal)):
                future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    future.set_running_or_notify_cancel()
    threading.Thread(target=run, name="codeq-agent", daemon=True).start()
    return future


def first_done(
    running: Iterable[futures.Future[Value]], signal: Signal
) -> set[futures.Future[Value]]:
    """Wait for any of them, or raise `Stopped`."""
    waiting = list(running)
    while True:
        done, _ = futures.wait(waiting, _POLL_SECONDS, futures.FIRST_COMPLETED)
        signal.check()
        if done:
            return done


def interruptible(work: Callable[[], Value], signal: Signal) -> Value:
    """Work's result, or `Stopped` as soon as the signal is set, even if the work is blocked."""
    signal.check()
    return first_done([start(work, signal)], signal).pop().result()
