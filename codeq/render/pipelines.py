"""The formats that feed other programs: records and nothing else."""

from collections.abc import Callable

from codeq.core.results import Result
from codeq.render.json_output import json_line, result_fields
from codeq.render.style import Style, inert


def _grep(result: Result, style: Style) -> str:
    path = style.path(result.path)
    if not result.matches:
        return f"{path}:1:\n"  # so that an editor's list of places still has the file
    lines = {
        match.line: f"{path}{mark}{style.paint('line', str(match.line))}{mark}{inert(match.text)}\n"
        for match in result.matches
        for mark in ["-" if match.kind == "context" else ":"]
    }
    return "".join(lines.values())


RECORD_FORMATS: dict[str, Callable[[Result, Style], str]] = {
    "jsonl": lambda result, style: json_line(result_fields(result)),
    "grep": _grep,
    "paths": lambda result, style: style.path(result.path) + "\n",
    "nul": lambda result, style: style.openable(result.path) + "\0",
    "count": lambda result, style: f"{style.path(result.path)}:{result.match_count}\n",
}
