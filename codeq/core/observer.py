"""How long work tells its caller what it is doing. An observer may raise to cancel the work."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Observer:
    """Ignores everything; front ends override what they show."""

    def progress(self, activity: str, done: int, total: int) -> None:
        """Called often during any long activity, and last with `done == total`."""

    def step(self, description: str) -> None:
        """A step has just ended."""

    def notice(self, message: str) -> None:
        """Something that the user should know now, such as why codeq is waiting."""


_SILENT = Observer()
_current: ContextVar[Observer] = ContextVar("observer", default=_SILENT)


def observer() -> Observer:
    return _current.get()


@contextmanager
def observing(listener: Observer) -> Iterator[None]:
    token = _current.set(listener)
    try:
        yield
    finally:
        _current.reset(token)
