"""Parses ordinary command lines without importing Typer, which takes longer than most answers.

Anything unusual gives None, and goes to Typer, which reads the same declarations.
"""

from collections.abc import Iterator
from typing import Any

from codeq.cli.commands import COMMANDS, COMPLETE, SEARCH, Entry
from codeq.ops.declarations import Command, Option

_COMMAND_FLAGS = {"--build-index": "build-index"}


class _Unusual(Exception):
    pass


def choose_command(arguments: list[str]) -> tuple[Entry, list[str]]:
    """The command that the first plain word names, else the search, and its arguments."""
    if arguments[:1] == [COMPLETE.command.name]:
        return COMPLETE, arguments[1:]
    flags = _flags(SEARCH.command)
    for at, _ in _unclaimed(arguments, flags):
        name = _COMMAND_FLAGS.get(arguments[at], arguments[at])
        if name in COMMANDS:
            entry, rest = COMMANDS[name], arguments[:at] + arguments[at + 1 :]
            return entry, _with_text_set_apart(entry.command, rest)
        if not name.startswith("-"):
            break
    return SEARCH, arguments


def _flags(command: Command) -> dict[str, Option]:
    return {flag: option for option in command.options for flag in option.flags}


def _unclaimed(arguments: list[str], flags: dict[str, Option]) -> Iterator[tuple[int, str]]:
    """The arguments before any "--" that are neither known options nor their values."""
    at = 0
    while at < len(arguments) and arguments[at] != "--":
        try:
            pairs = _option_values(arguments[at], flags)
        except _Unusual:
            yield at, arguments[at]
        else:
            at += pairs[-1][1] is None
        at += 1


def _with_text_set_apart(command: Command, arguments: list[str]) -> list[str]:
    """Move a question's words behind "--", so that `-rf` in one is not taken for options."""
    if not command.free_text:
        return arguments
    words = {
        at: word
        for at, word in _unclaimed(arguments, _flags(command))
        if word != "-h" and (not word.startswith("--") or len(word.split()) > 1)
    }
    end = arguments.index("--") if "--" in arguments else len(arguments)
    options = [each for at, each in enumerate(arguments[:end]) if at not in words]
    if options and options[-1] in _flags(command) and _flags(command)[options[-1]].type is not bool:
        return arguments  # an option lacks its value, which Typer will report
    return [*options, "--", *words.values(), *arguments[end + 1 :]]


def _option_values(argument: str, flags: dict[str, Option]) -> list[tuple[Option, Any]]:
    """The options in one argument. A value of None is in the argument that follows."""
    if argument.startswith("--"):
        flag, equals, value = argument.partition("=")
        option = flags.get(flag)
        if option is None or (equals and option.type is bool):
            raise _Unusual
        return [(option, True if option.type is bool else value if equals else None)]
    if not argument.startswith("-") or argument == "-":
        raise _Unusual
    pairs: list[tuple[Option, Any]] = []
    for at, letter in enumerate(argument[1:], 2):
        option = flags.get(f"-{letter}")
        if option is None:
            raise _Unusual
        if option.type is not bool:
            return [*pairs, (option, argument[at:] or None)]
        pairs.append((option, True))
    return pairs


def parse_plainly(command: Command, arguments: list[str]) -> dict[str, Any] | None:
    flags, values = _flags(command), command.defaults()
    words: list[str] = []
    pending = iter(arguments)
    try:
        for argument in pending:
            if argument == "--":
                words += pending
            elif argument == "-" or not argument.startswith("-"):
                words.append(argument)
            else:
                for option, value in _option_values(argument, flags):
                    _store(values, option, next(pending) if value is None else value)
        for option in command.options:
            while words and not option.flags and (option.many or values[option.name] is None):
                _store(values, option, words.pop(0))
    except (_Unusual, StopIteration):
        return None
    return None if words else values


def _store(values: dict[str, Any], option: Option, value: Any) -> None:
    if option.type in (int, float):
        digits = value.replace(".", "", option.type is float)
        if not (digits.isascii() and digits.isdigit() and len(digits) < 19):
            raise _Unusual
        value = option.type(value)
    if option.many:
        values[option.name].append(value)
    else:
        values[option.name] = value
