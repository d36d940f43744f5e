"""Starts a command, and turns whatever goes wrong into one line and an exit status."""

import gc
import os
import sys
from itertools import pairwise

from codeq import __version__
from codeq.cli.daemon.client import ask_daemon
from codeq.core.errors import CodeqError


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":
        # Arguments and file names would be mangled, and a search for "größe" would miss.
        command = [sys.executable, "-P", "-m", "codeq", *sys.argv[1:]]
        os.execve(sys.executable, command, os.environ | {"PYTHONUTF8": "1"})
    gc.set_threshold(200_000)  # a run is short, and makes many small objects but few cycles
    try:
        status = ask_daemon(sys.argv[1:])
        if status is None:
            status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    # Everything is flushed and closed by now, and freeing it all would only take time.
    gc.freeze()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    try:
        return _dispatch(arguments)
    except CodeqError as error:
        return _fail(error, arguments)
    except Exception as error:
        if os.environ.get("CODEQ_DEBUG"):
            raise
        message = f"internal error ({type(error).__name__}: {error}); CODEQ_DEBUG=1 shows where"
        return _fail(CodeqError("internal", message), arguments)


def _dispatch(arguments: list[str]) -> int:
    from codeq.cli import terminal
    from codeq.cli.arguments import choose_command, parse_plainly

    if arguments == ["--version"]:
        terminal.write(f"codeq {__version__}\n")
        return 0
    entry, rest = choose_command(arguments)
    values = parse_plainly(entry.command, rest) if arguments else None
    if values is None:
        from codeq.cli.typer_app import parse_with_typer

        values = parse_with_typer(entry.command, rest if arguments else ["--help"])
    return 0 if values is None else entry.run(values)


def _fail(error: CodeqError, arguments: list[str]) -> int:
    """The arguments may be what is wrong, so they are only glanced at."""
    from codeq.cli import terminal

    options = arguments[: arguments.index("--")] if "--" in arguments else arguments
    pairs = pairwise(options)
    as_json = "--json" in options or "--format=json" in options or ("--format", "json") in pairs
    budgeted = any(option.startswith(("--budget", "--token-budget")) for option in options)
    return terminal.fail(error, as_json, budgeted)
