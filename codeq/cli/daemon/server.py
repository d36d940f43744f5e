"""The daemon's process. It answers one request at a time, as the command would itself."""

import gc
import os
import signal
import sys
import time
from contextlib import closing, suppress
from functools import partial
from socket import socket
from typing import Any, NamedTuple

from codeq.cli.arguments import choose_command, parse_plainly
from codeq.cli.daemon.channel import Channel, at_address, new_socket, socket_path, stamp
from codeq.cli.daemon.relay import CLIENT_SECONDS, Relay
from codeq.cli.running import advised_outcome, failure, may_page, with_standard_input
from codeq.cli.terminal import answer_bytes, notice_bytes
from codeq.core.errors import CodeqError
from codeq.core.observer import observing
from codeq.core.query import PROVIDER_PREFIX, Matching
from codeq.index.codebase import Codebase
from codeq.index.warm import Warm
from codeq.ops.calls import call_from, typed
from codeq.ops.declarations import AnyOperation, Reach, Values
from codeq.ops.local_searcher import LocalSearcher
from codeq.ops.searcher import Searcher, TreeChoice
from codeq.ops.warming import warm_up
from codeq.render.style import Style
from codeq.workspace.lock import FileLock

_CHECK_SECONDS = 5.0  # how often an idle daemon looks whether it is still wanted
_HARMLESS_LOCAL_OPTIONS = ("root", "no_llm", "no_pager")


class Request(NamedTuple):
    """A command line, with all that its answer takes from the process that it was given to."""

    arguments: list[str]
    folder: str
    environment: dict[str, str]  # its `CODEQ_*` variables
    to_screen: bool
    colour: bool
    columns: int
    notices_in_colour: bool


class Daemon:
    def __init__(self, root: str, idle_seconds: float) -> None:
        self._root, self._idle_seconds = root, idle_seconds
        self._path = socket_path(root)
        self._stamp = stamp()
        self._started = time.time()
        self._answered = 0
        self._last_used = 0.0
        self._warm = Warm(watch=True)

    def serve(self) -> None:
        if not FileLock(f"{self._path}.lock").try_acquire():
            return
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        warm_up(Codebase(self._root, self._root, warm=self._warm))
        gc.freeze()
        gc.set_threshold(200_000)
        with suppress(FileNotFoundError):
            os.unlink(self._path)
        with socket(fileno=new_socket().detach()) as listener:
            at_address(listener.bind, self._path)
            self._socket_file = os.stat(self._path)
            try:
                listener.listen(64)
                listener.settimeout(min(_CHECK_SECONDS, self._idle_seconds))
                self._accept_until_unwanted(listener)
            finally:
                self._warm.close()
                if self._owns_socket():
                    with suppress(OSError):
                        os.unlink(self._path)

    def _owns_socket(self) -> bool:
        """The cache may have been deleted, and another daemon started in this one's place."""
        with suppress(OSError):
            return os.path.samestat(os.stat(self._path), self._socket_file)
        return False

    def _accept_until_unwanted(self, listener: socket) -> None:
        self._last_used = time.monotonic()
        while time.monotonic() - self._last_used < self._idle_seconds:
            try:
                connection = listener.accept()[0]
            except TimeoutError:
                if not (self._owns_socket() and os.path.isdir(self._root)):
                    return
                continue
            # A caller that gets no reply runs the command itself, and so reports any fault in it.
            with closing(connection), suppress(Exception, KeyboardInterrupt):
                connection.settimeout(CLIENT_SECONDS)
                link = Channel(connection)
                kind, *request = link.receive()
                if kind == "run":
                    if request[0] == self._stamp:
                        with self._warm.postponing():
                            self._run(link, Request(*request[1:]))
                else:
                    link.send("status", self._status())
                    if kind == "stop":
                        return

    def _status(self) -> dict[str, Any]:
        return {
            "pid": os.getpid(),
            "stamp": self._stamp,
            "started": self._started,
            "answered": self._answered,
            "watching": self._warm.is_watching,
        }

    def _run(self, link: Channel, request: Request) -> None:
        operation, rest = choose_command(request.arguments, request.folder)
        values = parse_plainly(operation, rest) if request.arguments else None
        if values is None or (searcher := self._searcher(operation, values, request)) is None:
            return
        link.send("accepted")
        style = Style("", "", request.colour, request.columns)
        relay = Relay(link, bool(values.get("verbose")))
        try:
            values = with_standard_input(operation, values, partial(_callers_input, link))
            with relay, observing(relay):
                outcome = advised_outcome(searcher, call_from(operation, values), values, style)
        except CodeqError as error:
            outcome = failure(error, request.arguments)
        self._answered += 1
        self._last_used = time.monotonic()
        notices = (*relay.unsent(), *outcome.notices)
        errors = b"".join(notice_bytes(each, request.notices_in_colour) for each in notices)
        answer = answer_bytes(outcome.text, request.to_screen)
        link.send("done", answer, errors, outcome.status, may_page(values))

    def _searcher(
        self, operation: AnyOperation, values: Values, request: Request
    ) -> Searcher | None:
        """None unless the request only reads this root's index, with no model."""
        local = {each.name for each in operation.options if each.reach == Reach.LOCAL}
        given = {each.name for each in operation.options if values[each.name] != each.default}
        if not operation.answers or (local & given).difference(_HARMLESS_LOCAL_OPTIONS):
            return None
        if ":" in (values["root"] or ""):
            return None
        try:
            codebase = TreeChoice(values["root"]).codebase(request.folder)
            codebase = codebase._replace(warm=self._warm, environment=request.environment)
            asks_a_model = _asks_a_model(codebase, values)
        except CodeqError:
            return None
        return LocalSearcher(codebase) if codebase.root == self._root and not asks_a_model else None


def _asks_a_model(codebase: Codebase, values: Values) -> bool:
    """A provider's key and address are in the caller's environment, which the daemon lacks."""
    if "semantic" not in values:  # only `ask` and the search use a model of either kind
        return False
    settings = codebase.settings()
    matching = typed(Matching, values).over(settings.matching)
    if matching.semantic and (matching.embedding_model or "").startswith(PROVIDER_PREFIX):
        return True
    return "model" in values and not values["no_llm"] and bool(settings.model)


def _callers_input(link: Channel, size: int) -> bytes:
    link.send("input", size)
    link.connection.settimeout(None)  # someone may be typing it
    data: bytes = link.receive()[1]
    link.connection.settimeout(CLIENT_SECONDS)
    return data


if __name__ == "__main__":
    Daemon(sys.argv[1], float(sys.argv[2])).serve()
