"""Answers a command line's options, for this process or for a daemon's caller."""

import os
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from codeq.cli.commands import COMMANDS
from codeq.core.errors import CodeqError, quoted, usage_error
from codeq.core.limits import MAX_QUESTION_CHARS, MIB
from codeq.core.query import DEFAULT_MATCHING, Matching
from codeq.ops.calls import Call, typed
from codeq.ops.declarations import AnyOperation, Values
from codeq.ops.outcomes import ERROR, Outcome
from codeq.ops.searcher import Searcher, TreeChoice
from codeq.render.style import Style
from codeq.workspace.folders import current_folder
from codeq.workspace.git.process import unquoted_path
from codeq.workspace.reader import relative_to
from codeq.workspace.text import decode

_INPUT_LIMITS = {"text": 4 * MAX_QUESTION_CHARS, "lines": 16 * MIB}


def searcher_for(call: Call, values: Values, matching: Matching = DEFAULT_MATCHING) -> Searcher:
    """`matching` is for the searches that a model will make."""
    tree = typed(TreeChoice, values)
    if values.get("remote") is None:
        from codeq.ops.choosing import local_searcher

        _check_not_expanded(call.operation, values)
        needs_tree = call.operation.needs_tree(call.request)
        return local_searcher(
            tree, current_folder(), lambda each: each._replace(matching=matching), needs_tree
        )
    from codeq.remote.searcher import RemoteSearcher

    return RemoteSearcher(values["remote"], tree)


def _check_not_expanded(operation: AnyOperation, values: Values) -> None:
    """A shell turns `--repo ../*` into one repository, and words that would join the question."""
    lists = (values[each.name] for each in operation.options if each.many and not each.flags)
    parents = {os.path.dirname(each.rstrip("/")) for each in values.get("repos", ())}
    words = [word for each in lists for word in each] if parents else []
    folders = [w for w in words if os.path.dirname(w.rstrip("/")) in parents and os.path.isdir(w)]
    given = {os.path.realpath(each) for each in values.get("repos", ())}
    for word in folders:
        is_path = "/" in word or os.path.lexists(os.path.join(word, ".git"))
        if is_path and not any(relative_to(e, os.path.realpath(word)) is not None for e in given):
            advice = "put a glob in quotes, or write --repo before each folder"
            raise usage_error(f"{quoted(word)} is not among the repositories; {advice}")


def advised_outcome(searcher: Searcher, call: Call, values: Values, style: Style) -> Outcome:
    """The searcher's answer, with the advice that only someone at a shell needs."""
    try:
        outcome = searcher.answer(call, style)
    except CodeqError as error:
        raise _with_hint(error, values) from None
    is_everywhere = "paths" in values and not (values["paths"] or values.get("where"))
    if is_everywhere and searcher.folders:
        root, folder = searcher.folders
        if relative_to(root, folder):
            notice = f"searched the whole root, {root}; `--in .` keeps to this folder"
            return outcome._replace(notices=(notice, *outcome.notices))
    return outcome


def may_page(values: Values) -> bool:
    """Only the commands that can be told not to."""
    return values.get("no_pager") is False


def with_standard_input(
    operation: AnyOperation, values: Values, read: Callable[[int], bytes]
) -> dict[str, Any]:
    """Replace each "-" that stands for standard input with what it holds."""
    values = dict(values)
    for option in operation.options:
        given = values[option.name]
        if option.standard_input == "text" and given == ["-"]:
            values[option.name] = [_read_input("text", read)]
        elif option.standard_input == "lines" and "-" in given:
            lines = map(unquoted_path, _read_input("lines", read).split("\n"))
            # An empty input is still an answer, so the "-" stays to say that one was given.
            values[option.name] = [each for each in (*given, *lines) if each.strip("- ")] or ["-"]
    return values


def _read_input(kind: str, read: Callable[[int], bytes]) -> str:
    limit = _INPUT_LIMITS[kind]
    data = read(limit + 1)
    if len(data) > limit:
        most = f"{MAX_QUESTION_CHARS:,} characters" if kind == "text" else f"{limit // MIB} MiB"
        raise CodeqError("too_long", f"standard input is over the limit of {most}")
    text = decode(data)
    if text is None and kind == "lines":
        text = decode(data.replace(b"\0", b"\n"))  # as `-0` and `git -z` write them
    if text is None:
        raise usage_error("standard input is not text")
    return text


def failure(error: CodeqError, arguments: list[str]) -> Outcome:
    """The arguments may be what is wrong, so they are only glanced at."""
    from codeq.render.json_output import error_json

    options = arguments[: arguments.index("--")] if "--" in arguments else arguments
    pairs = pairwise(options)
    as_json = "--json" in options or "--format=json" in options or ("--format", "json") in pairs
    budgeted = any(option.startswith(("--budget", "--token-budget")) for option in options)
    text = error_json(error, budgeted) if as_json else ""
    return Outcome(text, (f"error: {error.message}",), ERROR)


def _with_hint(error: CodeqError, values: Values) -> CodeqError:
    """A word that is no path was probably meant as a command, a question or a pattern."""
    words = values.get("where")
    if not words or error.unknown_path != words[0] or "/" in words[0]:
        return error
    from difflib import get_close_matches

    close = get_close_matches(words[0], COMMANDS, 1, 0.7)
    hint = f"did you mean `codeq {close[0]}`?" if close else "to find words, use `ask` or --content"
    return CodeqError(error.code, f"{error.message}; {hint}")
