"""The subcommands of Click, Typer and Flask's command line."""

import re
from collections.abc import Iterator

from codeq.core.sites import GROUP, SHARED, SUBCOMMAND, Site, Target
from codeq.frameworks.annotations import annotations_of
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.calls import Call
from codeq.languages.common.source_file import SourceFile

_LIBRARIES = ("", "click", "rich_click", "asyncclick")


def _subcommands(source: SourceFile) -> Iterator[Site]:
    for each, calls in annotations_of(source, "command|group").items():
        call = calls[0]
        name = call.string(0, "name") or each.name.lower().replace("_", "-")
        site = _below(source, call, Site(SUBCOMMAND, name, each.line, target=Target((each.name,))))
        yield site._replace(form=GROUP) if call.name == "group" else site
    for call in source.calls("Typer|AppGroup"):
        if held := call.assigned_to:
            site = Site(SUBCOMMAND, call.string(0, "name"), call.line, target=Target((held,)))
            yield site._replace(form=GROUP, value=_as_script(source))
    for call in source.calls("add_command|add_typer"):
        if (given := call.argument(0)) and given.name:
            site = Site(SUBCOMMAND, call.string(1, "name"), call.line, target=Target((given.name,)))
            yield _below(source, call, site)._replace(form=GROUP)


def _below(source: SourceFile, call: Call, site: Site) -> Site:
    if re.search(r"app\.cli$", call.root):
        return site._replace(router=f"{SHARED}flask")
    if call.root in _LIBRARIES:
        return site._replace(value=_as_script(source))
    return site._replace(router=call.root)


def _as_script(source: SourceFile) -> str:
    return f"python {source.path}" if "__main__" in source.text else ""


FRAMEWORK = Framework(
    "Python's command lines",
    readers=(Reader(_subcommands, (r"click\b", r"typer\b", r"\.cli\.(?:add_)?command\(")),),
)
