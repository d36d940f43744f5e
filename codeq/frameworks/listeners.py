"""The function that a call hands over, to be run for a message."""

import re
from collections.abc import Iterator

from codeq.core.facts import Definition
from codeq.core.sites import Site
from codeq.frameworks.framework import Finding
from codeq.frameworks.handlers import defined_in_place, handler_in
from codeq.frameworks.routing import target_at, target_in
from codeq.languages.common.calls import Value
from codeq.languages.common.source_file import SourceFile


def listening(source: SourceFile, site: Site, value: Value | None, name: str) -> Iterator[Finding]:
    """The site, with its target. A function written in place becomes a definition of this name."""
    if value and value.call and value.call.name == "bind":
        value = value.call.receiver
    functions = (each for each in value.leaves() if each.is_function) if value else iter(())
    spanning = source.around(value.position[0]) if value else ()
    if own := [e for e in spanning if value and (e.name, e.line) == (name, value.position[0])]:
        yield site._replace(target=target_at(own[0]))
    elif function := next(functions, None):
        name = name.replace(".", " ")  # a dot would make it a member
        made = defined_in_place(source, function, site)._replace(name=name, signature=name)
        yield made
        yield site._replace(target=target_at(made))
    else:
        target = handler_in(value)
        yield site._replace(target=target if target.names else target_in(value))


def entries_of(source: SourceFile, mapping: Value) -> Iterator[tuple[str, Value]]:
    """An object's members by name, be they pairs, methods or bare names."""
    for key, value in mapping.entries:
        line, column = (key or value).position
        if named := re.match(r"(?:async +)?[\"']?(\w+)", source.line(line)[column - 1 :]):
            yield named[1], value


def keys_given(value: Value, fields: str) -> list[Value]:
    """The key of a message or of each in a list. An object has it in one of these fields."""
    messages = [value] if value.get(fields) else value.items or [value]
    return [each.get(fields) or each for each in messages]


def by_parameter(source: SourceFile, site: Site, function: Definition) -> Iterator[Site]:
    """The site, named for the type of a function's first parameter."""
    after = (
        each
        for each in source.facts.references
        if (function.line, function.column) < (each.line, each.column)
        and each.line <= function.line + 1
        and each.name[0].isupper()
        and each.name != "ConsumeContext"
    )
    if function.parameters and (first := next(after, None)):
        yield site._replace(name=first.name, value=first.name)
