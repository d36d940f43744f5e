"""Answers `--remote`: runs a command as the command line would at the root."""

import json
import threading
from contextlib import nullcontext
from typing import Any

from codeq.core.errors import CodeqError, quoted, usage_error
from codeq.core.query import Detail
from codeq.index.codebase import Codebase
from codeq.ops.arguments import checked
from codeq.ops.declarations import Operation
from codeq.ops.execution import Outcome, outcome_of, prepare
from codeq.ops.registry import OPERATIONS
from codeq.ops.tools import MAX_TOOL_BUDGET, is_local
from codeq.remote.wire import MAX_ANSWER_CHARS
from codeq.render.style import Style

# An answer with no budget can take a lot of memory, so these are worked out one at a time.
_large_answer = threading.Lock()


def run_command(codebase: Codebase, request: str) -> Outcome:
    operation, values, colour = _read(request)
    call = prepare(operation, values, codebase, Style(codebase.root, codebase.root, colour))
    page = call.output.page
    # The room only spares work on what could not be sent, so an answer that fits is unchanged.
    page = page._replace(room=min(page.room or MAX_ANSWER_CHARS, MAX_ANSWER_CHARS))
    call = call._replace(output=call.output._replace(page=page))
    large = page.room > MAX_TOOL_BUDGET and page.detail > Detail.PATHS
    with _large_answer if large else nullcontext():
        outcome = outcome_of(operation.run(call), call.output)
    if len(outcome.text) > MAX_ANSWER_CHARS:
        raise CodeqError(
            "too_long",
            f"the answer is over a server's limit of {MAX_ANSWER_CHARS:,} characters; "
            "use --budget, or --limit and --offset",
        )
    return outcome


def _read(request: str) -> tuple[Operation, dict[str, Any], bool]:
    try:
        fields = json.loads(request)
        name, options = str(fields["command"]), fields["options"]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise usage_error("the request needs a command and its options") from error
    operation = OPERATIONS.get(name)
    if operation is None or not operation.answers:
        raise usage_error(f"the server does not run {quoted(name)}")
    allowed = {each.name: each for each in operation.command.options if not is_local(each)}
    return operation, checked(name, allowed, options), fields.get("colour") is True
