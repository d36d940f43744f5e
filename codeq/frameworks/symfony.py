"""Symfony: routes, the container's parameters, console commands and Twig's extensions."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from codeq.core.facts import CALLABLE_KINDS, TYPE_KINDS, Definition
from codeq.core.sites import (
    COMMAND,
    CONFIGURATION,
    ENVIRONMENT,
    ROUTE,
    SETTING,
    TEMPLATE_TAG,
    Segment,
    Site,
    Target,
)
from codeq.frameworks.annotations import annotated_routes, annotations_of
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.keys import keys_in, value_of
from codeq.frameworks.messaging import subtypes
from codeq.frameworks.routing import (
    Segments,
    methods_in,
    methods_of,
    path_site,
    prefixes_in,
    target_at,
)
from codeq.frameworks.settings import read_at
from codeq.languages.common.source_file import SourceFile

_COMMENT = r'\* *+@Route\([\s*]*+(?:path ?= ?)?"([^"]*+)"((?:[^")]|"[^"]*+"){0,500}+)'
_INJECTED = r"(?m)^[^#\n%]*+%([a-z][\w.]*+)%"
_PARAMETER = (
    r"""(?:(?:\$this|ontainer(?:\(\))?)->getParameter\(|\bAutowire\((?:param: |(?=["']%)))"""
    r"""["']%?([a-z][\w.]*+)%?["']"""
)
_INLINE_DEFAULT = r"\{(\w+)(?:<[^<>]*>)?\?"
_CONSOLE = "bin/console"
_COMMAND_NAME = (
    r"(?:\$defaultName = |\$this\s*+(?:->(?!setName)\w++\([^;\n]*+\s*+){0,20}->setName\()"
    r"""["']([\w:|-]++)["']"""
)
_TWIG_CALLABLE = (
    r"""new Twig(?:Filter|Function)\(\s*+["'](\w++)["'],\s*+"""
    r"""(?:\$this->(\w++)\(\.\.\.\)|\[\$this, ["'](\w++)["'])"""
)


def _attributes(source: SourceFile) -> Iterator[Site]:
    routes = list(annotated_routes(source, "Route"))
    marked = annotations_of(source, "Route")
    by_line = {call.line: (call, below) for below, calls in marked.items() for call in calls}
    for route in routes:
        call, below = by_line[route.line]
        listed = call.argument(None, "defaults")
        yield route._replace(
            defaults=_defaults(source, route, listed.text if listed else "", below)
        )
    # With no route on a method, the class's own is that of its `__invoke`.
    for below, calls in marked.items() if not routes else ():
        for call in calls:
            for each in prefixes_in(source, call.argument(0, "path"), call.line):
                target = Target((below.name,), member="__invoke", supplied_by=())
                yield path_site(ROUTE, (each,), target, methods=methods_of(call))


def _comments(source: SourceFile) -> Iterator[Site]:
    declared = [
        each for each in source.facts.definitions if each.kind in CALLABLE_KINDS | TYPE_KINDS
    ]
    prefixes: dict[str, Segments] = {}
    for found, line in source.search_comments(_COMMENT):
        at = bisect_right(declared, line, key=lambda each: each.line)
        for below in declared[at : at + 1]:
            segments = (*prefixes.get(below.container, ()), Segment(found[1], line))
            if below.kind in TYPE_KINDS:
                prefixes[below.qualified_name] = segments
            else:
                methods = methods_in(*re.findall(r'methods ?= ?(?:\{[^}]*|"\w+)', found[2]))
                route = path_site(ROUTE, segments, target_at(below), methods=methods)
                name = re.search(r'\bname ?= ?"([^"]*)', found[2])
                listed = "".join(re.findall(r"defaults ?= ?\{([^}]*)", found[2]))
                defaults = _defaults(source, route, listed, below)
                yield route._replace(route_name=name[1] if name else "", defaults=defaults)


def _defaults(source: SourceFile, route: Site, listed: str, handler: Definition) -> tuple[str, ...]:
    """They are given in the path, in a list beside it, or by the handler's own parameters."""
    parameters = source.text_of(handler).partition(f"function {handler.name}")[2].partition("{")[0]
    return (
        *re.findall(_INLINE_DEFAULT, route.name),
        *re.findall(r"""(\w+)["'] *[=:]""", listed),
        *re.findall(r"\$(\w+) *=", parameters),
    )


def _configured(source: SourceFile) -> Iterator[Site]:
    values = {each.qualified_name: value_of(source, each) for each in keys_in(source)}
    for key in keys_in(source):
        if key.name == "path" and (path := values[key.qualified_name]).startswith("/"):
            named = (
                values.get(f"{key.container}.{k}") for k in ("controller", "defaults._controller")
            )
            owner, _, action = next(filter(None, named), "").partition("::")
            names = (owner.replace("\\", ".").strip("."),)
            target = Target(names, member=action or "__invoke") if owner else Target()
            methods = methods_in(values.get(f"{key.container}.methods", ""))
            route = path_site(ROUTE, (Segment(path, key.line),), target, methods=methods)
            listed = re.findall(r"(\w+) *:", values.get(f"{key.container}.defaults", ""))
            defaults = [
                name
                for name in re.findall(r"\{(\w+)", path)
                if name in listed or f"{key.container}.defaults.{name}" in values
            ]
            defaults += re.findall(_INLINE_DEFAULT, path)
            yield route._replace(route_name=key.container, defaults=tuple(defaults))


def _parameters(source: SourceFile) -> Iterator[Site]:
    for key in keys_in(source, "parameters"):
        value = value_of(source, key)
        site = Site(SETTING, key.name, key.line, key.column, value="" if "%" in value else value)
        if variable := re.fullmatch(r"env\((\w+)\)", key.name):
            yield site._replace(name=variable[1], form=ENVIRONMENT)
        else:
            yield site._replace(form=CONFIGURATION)
    for found, _, _ in source.search(_INJECTED):
        yield read_at(source, found[1], found, CONFIGURATION)._replace(value="")


def _parameter_reads(source: SourceFile) -> Iterator[Site]:
    for found, _, _ in source.search_code(_PARAMETER):
        yield read_at(source, found[1], found, CONFIGURATION)._replace(value="")


def _commands(source: SourceFile) -> Iterator[Site]:
    """Laravel builds on the same library, and runs its commands with a program of its own."""
    if "Illuminate\\" in source.text:
        return
    marked = annotations_of(source, "AsCommand")
    named = [(calls[0].string(0, "name"), calls[0].line) for calls in marked.values()]
    unmarked = set(subtypes(source, "Command$")).difference(marked)
    for found, line, _ in source.search_code(_COMMAND_NAME) if unmarked else ():
        if not unmarked.isdisjoint(source.around(line)):
            named.append((found[1], line))
    for name, line in named:
        if first := name.strip("|").partition("|")[0]:  # aliases may follow
            yield Site(COMMAND, f"php {_CONSOLE} {first}", line, form=_CONSOLE)


def _twig_callables(source: SourceFile) -> Iterator[Site]:
    for found, line, column in source.search_code(_TWIG_CALLABLE):
        target = Target(member=found[2] or found[3])
        yield Site(TEMPLATE_TAG, found[1], line, column, target=target)
    for each, calls in annotations_of(source, "AsTwigFilter|AsTwigFunction").items():
        for call in calls:
            name = call.string(0, "name") or each.name
            yield Site(TEMPLATE_TAG, name, call.line, target=target_at(each))


FRAMEWORK = Framework(
    "Symfony",
    readers=(
        Reader(_attributes, (r"#\[Route\(",)),
        Reader(_comments, (r"@Route\(",)),
        Reader(_configured, paths=r"(?:^|/)config/(?:routes|routing)[\w/]*\.ya?ml$"),
        Reader(_parameters, paths=r"(?:^|/)config/(?:services|parameters)\w*\.ya?ml$"),
        Reader(_parameter_reads, (r"getParameter\(", r"Autowire\(")),
        Reader(_commands, (r"AsCommand\(", r"extends [\w\\]*Command\b")),
        Reader(_twig_callables, (r"TwigF(?:ilter|unction)\(",)),
    ),
    has_routes=True,
)
