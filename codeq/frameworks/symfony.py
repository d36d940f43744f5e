"""Symfony: routes in attributes, in doc comments and in YAML, and the container's parameters."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from codeq.core.facts import CALLABLE_KINDS, TYPE_KINDS
from codeq.core.sites import CONFIGURATION, ROUTE, SETTING, Segment, Site, Target
from codeq.frameworks.annotations import annotated_routes, annotations_of
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.keys import keys_in, value_of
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


def _attributes(source: SourceFile) -> Iterator[Site]:
    routes = list(annotated_routes(source, "Route"))
    yield from routes
    # With no route on a method, the class's own is that of its `__invoke`.
    for below, calls in annotations_of(source, "Route").items() if not routes else ():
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
                yield route._replace(route_name=name[1] if name else "")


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
            yield route._replace(route_name=key.container)


def _parameters(source: SourceFile) -> Iterator[Site]:
    for key in keys_in(source, "parameters"):
        if not key.name.startswith("env("):
            value = value_of(source, key)
            default = "" if "%" in value else value
            yield Site(SETTING, key.name, key.line, key.column, form=CONFIGURATION, value=default)
    for found, _, _ in source.search(_INJECTED):
        yield read_at(source, found[1], found, CONFIGURATION)._replace(value="")


def _parameter_reads(source: SourceFile) -> Iterator[Site]:
    for found, _, _ in source.search_code(_PARAMETER):
        yield read_at(source, found[1], found, CONFIGURATION)._replace(value="")


FRAMEWORK = Framework(
    "Symfony",
    readers=(
        Reader(_attributes, (r"#\[Route\(",)),
        Reader(_comments, (r"@Route\(",)),
        Reader(_configured, paths=r"(?:^|/)config/(?:routes|routing)[\w/]*\.ya?ml$"),
        Reader(_parameters, paths=r"(?:^|/)config/(?:services|parameters)\w*\.ya?ml$"),
        Reader(_parameter_reads, (r"getParameter\(", r"Autowire\(")),
    ),
    has_routes=True,
)
