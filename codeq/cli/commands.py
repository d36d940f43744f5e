"""Every command of the command line, with the function that runs it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from codeq.cli import asking, completion, mcp
from codeq.cli.daemon.command import DAEMON, run_daemon
from codeq.cli.memory import MEMORY
from codeq.ops.declarations import Command, Operation, Values
from codeq.ops.registry import OPERATIONS


class Entry(NamedTuple):
    command: Command
    run: Callable[[Values], int]  # returns the exit status


def _run_operation(operation: Operation, values: Values) -> int:
    from codeq.cli.running import run_operation

    return run_operation(operation, values)


def _entry(operation: Operation) -> Entry:
    return Entry(operation.command, partial(_run_operation, operation))


COMMANDS = {name: _entry(operation) for name, operation in OPERATIONS.items()}
SEARCH = COMMANDS.pop("search")  # what runs when no command is named
COMMANDS["ask"] = Entry(asking.ASK_COMMAND, asking.run_ask)
COMMANDS["memory"] = _entry(MEMORY)
COMMANDS["mcp"] = Entry(mcp.MCP, mcp.serve)
COMMANDS["daemon"] = Entry(DAEMON, run_daemon)
COMMANDS["completions"] = Entry(completion.COMPLETIONS, completion.print_script)
COMPLETE = Entry(completion.HELPER, completion.print_candidates)  # for scripts, so never listed
