"""Runs an answering operation on a server."""

import json
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from codeq.core.errors import CodeqError, usage_error
from codeq.core.observer import observer
from codeq.core.query import Page
from codeq.core.tree_state import State
from codeq.ops.calls import Call, values_of
from codeq.ops.outcomes import Outcome
from codeq.ops.searcher import Searched, Searcher, TreeChoice
from codeq.remote import wire
from codeq.remote.connection import Connection
from codeq.render.lines import ShownLine
from codeq.render.style import Style

if TYPE_CHECKING:  # what only an agent needs would double the time of a command
    from codeq.ops.tools import ToolResult, ToolSpec

# The tools that MCP adds would hand the question, or the whole task, back to the server.
_NOT_FOR_AN_AGENT = ("ask", "explore_task", "task_status", "task_cancel")


class RemoteSearcher(Searcher):
    """Sends only the options that were given, so that an earlier version answers what it can."""

    def __init__(self, url: str, tree: TreeChoice | None = None) -> None:
        tree = tree or TreeChoice()
        self._repos = {"repos": tree.repos} if tree.repos else {}  # of a hub
        for name, value in tree._asdict().items():
            if value not in (None, False) and name != "repos":
                flag = "--" + name.replace("_", "-")
                raise usage_error(f"{flag} cannot go with --remote: the server chooses its files")
        self.connection = Connection(url)

    def answer(self, call: Call, style: Style) -> Outcome:
        """What the command gives when it is run at the server's root, errors included."""
        request = {
            "command": call.operation.name,
            "options": _options(call) | self._repos,
            "colour": style.colour,
            "columns": style.columns,
        }
        outcome = self.connection.ask(wire.RUN, request, _outcome)
        observer().step("asked the server")
        return outcome

    def ask_before_model(self, call: Call, style: Style) -> Searched:
        """The server's `ask_before_model`, and how a run at its root would print the report."""
        request = {"options": _options(call) | self._repos}
        return self.connection.ask(wire.REPORT, request, partial(_searched, style))

    def confined(self, keep_folder: bool = False) -> Self:
        return self  # the server confines every client

    def state(self) -> State:
        return self.connection.ask(
            wire.STATE, {}, lambda reply: State(reply["root"], reply["branch"], reply["changed"])
        )

    def text(self, path: str) -> str | None:
        text = self.connection.ask(wire.TEXT, {"path": path}, lambda reply: reply["text"])
        return text if isinstance(text, str) else None

    def tools(self) -> "Sequence[ToolSpec]":
        return self.connection.request("tools/list", {}, _specs)

    def call_tool(self, name: str, arguments: object) -> "ToolResult":
        if self._repos and isinstance(arguments, dict):
            arguments = arguments | self._repos
        params = {"name": name, "arguments": arguments, "_meta": {wire.SHOWN: True}}
        return self.connection.request("tools/call", params, _tool_result)


def _options(call: Call) -> dict[str, Any]:
    options = values_of(call)
    if "embedding_model" in options:
        raise usage_error("--embedding-model cannot go with --remote: the server chooses its model")
    return options


def _outcome(reply: dict[str, Any]) -> Outcome:
    return Outcome(str(reply["text"]), tuple(map(str, reply["notices"])), int(reply["status"]))


def _searched(style: Style, reply: dict[str, Any]) -> Searched:
    from codeq.core.loading import loaded
    from codeq.core.results import Report
    from codeq.render.budget import Budget
    from codeq.render.reports import Output

    report = loaded(Report, reply["report"])
    page = Page(*reply["page"][: len(Page._fields)])
    style = style._replace(root=report.root, folder=report.root)
    refusal = CodeqError(*map(str, reply["refusal"])) if reply.get("refusal") else None
    return Searched(report, refusal, Output(reply["format"], Budget(*reply["budget"]), style, page))


def _specs(result: dict[str, Any]) -> "list[ToolSpec]":
    from codeq.ops.tools import ToolSpec

    return [
        ToolSpec(tool["name"], tool["description"], tool["inputSchema"])
        for tool in result["tools"]
        if tool["name"] not in _NOT_FOR_AN_AGENT
    ]


def _tool_result(result: dict[str, Any]) -> "ToolResult":
    from codeq.ops.tools import ToolResult

    text = "".join(part["text"] for part in result["content"])
    if result.get("isError"):
        raise CodeqError("tool", text)
    shown = (result.get("_meta") or {}).get(wire.SHOWN)
    if shown is None:  # version 0.1 sends only the text
        return ToolResult(text, None)
    return ToolResult(text, tuple(map(_shown_line, json.loads(shown["packed"]))))


def _shown_line(given: list[Any]) -> ShownLine:
    path, number, text, row = given[:4]
    return ShownLine(str(path), int(number), None if text is None else str(text), int(row))
