"""Explorations that run in the background, a bounded number at a time."""

import logging
import threading
import uuid
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from codeq.agent.signals import Signal, Stopped, start
from codeq.core.errors import CodeqError, quoted

MAX_RUNNING_TASKS = 4
MAX_KEPT_TASKS = 64

TaskStatus = Literal["pending", "completed", "failed", "canceled"]


@dataclass(frozen=True)
class Envelope:
    """How a task stands. It is `pending` until it ends, whether it is queued or running."""

    id: str
    status: TaskStatus = "pending"
    has_error: bool = False
    error_message: str | None = None
    response: str | None = None


# Returns the response, or raises. It should end soon after its signal is set.
Work = Callable[[Signal], str]
OnDone = Callable[[Envelope], object]


class Task:
    def __init__(self, on_done: OnDone | None) -> None:
        self.id = uuid.uuid4().hex[:16]
        self.envelope = Envelope(self.id)
        self._on_done = on_done
        self._signal = Signal()
        self._lock = threading.Lock()
        self._ended_by: threading.Thread | None = None
        self._done = threading.Event()

    def __repr__(self) -> str:
        return f"Task({self.id!r}, {self.status!r})"

    @property
    def status(self) -> TaskStatus:
        return self.envelope.status

    def cancel(self) -> None:
        """Does nothing to a task that has ended."""
        self._signal.set()
        self._end(Envelope(self.id, "canceled"))

    def wait(self, timeout: float | None = None) -> Envelope:
        """The outcome, once `on_done` has run; still `pending` if the time ran out."""
        if self._ended_by is not threading.current_thread():  # `on_done` itself may ask
            self._done.wait(timeout)
        return self.envelope

    def _perform(self, work: Work) -> None:
        try:
            self._signal.check()
            outcome = Envelope(self.id, "completed", response=work(self._signal))
        except Stopped:
            outcome = Envelope(self.id, "canceled")
        except Exception as error:
            outcome = Envelope(self.id, "failed", True, describe(error))
        self._end(Envelope(self.id, "canceled") if self._signal.is_set() else outcome)

    def _end(self, outcome: Envelope) -> None:
        with self._lock:
            if self._ended_by is not None:
                return
            self.envelope, self._ended_by = outcome, threading.current_thread()
        try:
            if self._on_done is not None:
                self._on_done(outcome)
        except Exception:
            logging.getLogger("codeq").exception("on_done failed for task %s", self.id)
        finally:
            self._done.set()


def describe(error: Exception) -> str:
    return error.message if isinstance(error, CodeqError) else f"{type(error).__name__}: {error}"


class Tasks:
    """Runs `max_running` at once and queues the rest. The oldest ended ones are forgotten."""

    def __init__(
        self, max_running: int = MAX_RUNNING_TASKS, max_kept: int = MAX_KEPT_TASKS
    ) -> None:
        self._max_running, self._max_kept = max_running, max_kept
        self._lock = threading.Lock()
        self._kept: dict[str, Task] = {}
        self._queue: deque[tuple[Task, Work]] = deque()
        self._running = 0

    def launch(self, work: Work, on_done: OnDone | None = None) -> Task:
        task = Task(on_done)
        with self._lock:
            self._make_room()
            self._kept[task.id] = task
            self._queue.append((task, work))
        self._start_next()
        return task

    def get(self, id: str) -> Task:
        task = self._kept.get(id)
        if task is None:
            message = f"no task has the id {quoted(id)}; only the last {self._max_kept} are kept"
            raise CodeqError("unknown_task", message)
        return task

    def cancel_all(self) -> None:
        with self._lock:
            tasks = list(self._kept.values())
        for task in reversed(tasks):  # the queued first, so that none starts in a freed place
            task.cancel()

    def _make_room(self) -> None:
        self._queue = deque(each for each in self._queue if each[0].status == "pending")
        if len(self._kept) < self._max_kept:
            return
        ended = next((task for task in self._kept.values() if task.status != "pending"), None)
        if ended is None:
            message = f"{self._max_kept} tasks are pending; wait for one or cancel one"
            raise CodeqError("busy", message)
        del self._kept[ended.id]

    def _start_next(self, ended: int = 0) -> None:
        with self._lock:
            self._running -= ended
            if not self._queue or self._running >= self._max_running:
                return
            task, work = self._queue.popleft()
            self._running += 1

        def perform() -> None:
            try:
                task._perform(work)
            finally:
                self._start_next(ended=1)

        start(perform, task._signal)
