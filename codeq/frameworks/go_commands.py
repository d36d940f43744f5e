"""Go's command lines: Cobra's subcommands, and the flags of pflag and the standard library."""

import re
from collections.abc import Iterator

from codeq.core.sites import (
    FLAG,
    GROUP,
    LOCAL,
    SETTING,
    SUBCOMMAND,
    UNKNOWN_PROGRAM,
    Site,
    Target,
)
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.settings import literal_in
from codeq.languages.common.calls import Value
from codeq.languages.common.source_file import SourceFile

_FLAG_TYPES = r"(?:String|Bool|U?[iI]nt|Float|Duration|IP)(?:\d+|Slice|Array|ToString)?(?:Var)?P?"


def _subcommands(source: SourceFile) -> Iterator[Site]:
    for fields in source.mappings("Use"):
        if (use := fields.get("Use")) and _is_command(fields):
            yield _command(source, fields, (use.string or "").partition(" ")[0])
    for call in source.calls("AddCommand"):
        parent = _named(source, call.receiver) if call.receiver else ""
        for each in call.arguments.items if parent else ():
            if name := _named(source, each):
                target = Target((name,))
                yield Site(SUBCOMMAND, "", call.line, target=target, router=parent, form=GROUP)


def _is_command(fields: Value) -> bool:
    kind = fields.node.prev_named_sibling
    return kind is not None and Value(fields.tree, kind).name == "cobra.Command"


def _command(source: SourceFile, fields: Value, name: str) -> Site:
    """The top command's name is the program's. Any other that is never added lacks its start."""
    holder, line = _holder(source, fields), fields.position[0]
    variable = _variable(source, line)
    is_run = variable and re.search(rf"\b{variable}\.Execute", source.text)
    is_top = is_run or re.search(r"(?i)root", f"{holder} {variable}")
    program = name if is_top or not name else f"{UNKNOWN_PROGRAM} {name}"
    form = "" if name and fields.get("Run RunE") else GROUP
    return Site(SUBCOMMAND, name, line, target=Target((holder,)), form=form, value=program)


def _variable(source: SourceFile, line: int) -> str:
    given = re.search(r"(\w+)(?: +\*[\w.]+)? *(?::?=|:) *&?cobra\.Command\{", source.line(line))
    return given[1] if given else ""


def _holder(source: SourceFile, literal: Value) -> str:
    """The name that other code has for a command: a package's variable, or the function that
    returns it. Any other is named after its place."""
    line = literal.position[0]
    variable, around = _variable(source, line), source.functions_around(line)
    if not around:
        return variable or f"{LOCAL}{line}"
    function = around[-1]
    returned = rf"\breturn {variable}\b(?![.(])" if variable else r"\breturn &?cobra\.Command\{"
    if re.search(returned, source.text_of(function) if variable else source.line(line)):
        return function.qualified_name
    return f"{function.qualified_name}{LOCAL}{line}"


def _named(source: SourceFile, value: Value) -> str:
    held = source.binding(value)
    value = held if held and not held.is_function else value
    if value.call:
        return value.typed_name.removesuffix("()")
    if re.match(r"&?cobra\.Command\{", source.line(value.position[0])[value.position[1] - 1 :]):
        return _holder(source, value)
    return value.name


def _flags(source: SourceFile) -> Iterator[Site]:
    """`flag.String(name, default, usage)`. `Var` puts a variable first, and `P` adds a letter."""
    for call in source.calls(_FLAG_TYPES):
        items = call.arguments.items[1 if "Var" in call.name else 0 :]
        has_letter = call.name.endswith("P") and call.name != "IP"
        on = call.receiver.text if call.receiver else ""
        is_flag = len(items) == 3 + has_letter and re.search(r"(?i)flag|^fs?$", on)
        if is_flag and re.fullmatch(r"\w[\w.-]+", name := items[0].string or ""):
            default = literal_in(items[-2].text)
            yield Site(SETTING, f"--{name}", call.line, call.column, form=FLAG, value=default)


FRAMEWORK = Framework(
    "Go's command lines",
    readers=(
        Reader(_subcommands, (r"spf13/cobra", r"\.AddCommand\(")),
        Reader(_flags, (r'flag"', r"Flags\(\)")),
    ),
)
