"""Runs the command line in this process, for speed, or any program on a terminal."""

import io
import os
import select
import struct
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout, suppress
from unittest.mock import patch

import pytest

from codeq.cli import entry
from tests.support import Run


def cli(*arguments, stdin="") -> Run:
    out, err = io.TextIOWrapper(io.BytesIO()), io.TextIOWrapper(io.BytesIO())
    given = io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode()))
    with redirect_stdout(out), redirect_stderr(err), patch.object(sys, "stdin", given):
        status = entry.run([str(each) for each in arguments])
    run = Run(status, _text_of(out), _text_of(err))
    assert "internal error" not in run.err, run.err
    return run


def _text_of(stream):
    stream.flush()
    return stream.buffer.getvalue().decode(errors="surrogateescape")


def assert_error(run, *words):
    """Status 2 and one line on standard error that holds all the words."""
    assert (run.status, run.out) == (2, ""), run
    assert run.err.startswith("codeq: error: ") and run.err.count("\n") == 1, run.err
    assert all(word in run.err for word in words), run.err


class Terminal:
    """A program whose standard streams are a pseudo-terminal."""

    def __init__(self, command, columns=100, **variables):
        fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")
        self._master, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 50, columns, 0, 0))
        environment = os.environ | {"TERM": "xterm", "COLUMNS": str(columns)} | variables
        self.process = subprocess.Popen(
            command, env=environment, preexec_fn=lambda: os.login_tty(theirs), close_fds=False
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def read(self, until=None):
        """What is shown next, up to some text or else to the program's end."""
        shown, deadline = b"", time.monotonic() + 60
        while until is None or until.encode() not in shown:
            assert time.monotonic() < deadline, shown
            if select.select([self._master], [], [], 1)[0]:
                data = b""
                with suppress(OSError):
                    data = os.read(self._master, 65536)
                if not data:
                    assert until is None, shown
                    break
                shown += data
        return shown.decode(errors="replace").replace("\r\n", "\n")
