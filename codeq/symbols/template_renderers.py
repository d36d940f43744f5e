"""Finds the code that renders a template, and the templates that include or extend it."""

import re
from collections.abc import Iterator

from codeq.frameworks.registry import frameworks
from codeq.languages.catalog import BY_NAME
from codeq.languages.common.outline import Positions
from codeq.languages.templates import template_of
from codeq.symbols.binder import Binder
from codeq.symbols.model import NAME_ONLY, RESOLVED, Edge, Symbol

# Frameworks name a template from one of these folders, the outermost or the innermost.
_ROOT = r"(?i)(?<![^/])(?:views|templates|jinja2|pages)/"
_RENDERING = re.compile(r"(?i)render|view|template|partial|include|extend|layout|component")


def renderers_of(binder: Binder, template: str) -> Iterator[Edge]:
    view, targets = binder.view, (Symbol(template),)
    folder, _, name = template.rpartition("/")
    stem = name.partition(".")[0].lstrip("_")
    if not stem:
        return
    full = {n for root in re.finditer(_ROOT, template) for n in _names(template[root.end() :])}
    beside = _names(name)
    quoted = rf"""["'`](?:\./|/|[\w-]+::)?([\w./-]{{0,200}}{re.escape(stem)}[\w.]*)["'`]"""
    holders = {path for each in full for path in view.files_mentioning(each)}
    for path in view.files_mentioning(stem):
        is_beside = path.rpartition("/")[0] == folder
        if not (is_beside or path in holders):
            continue
        language = view.files[path].language
        can_render = template_of(path) or (language and BY_NAME[language].category == "code")
        if path == template or not (can_render and view.may_use(path, template)):
            continue
        text = binder.file(path).text
        names = full | beside if is_beside else full
        if not any(map(text.__contains__, names)):
            continue
        positions = Positions(text)
        for found in (each for each in re.finditer(quoted, text) if each[1] in names):
            before = text[max(0, found.start() - 200) : found.start()].rpartition("\n")[2]
            # With its extension it is a file's name; without, only what is done with it tells.
            is_file_name = found[1].endswith(name)
            if is_file_name or "/" in found[1] or _RENDERING.search(before):
                certainty = RESOLVED if is_file_name or found[1] != stem else NAME_ONLY
                line, column = positions.of(found.start(1))
                source = binder.file(path).symbol_at(line, column)
                yield Edge(source, targets, line, column, "string", certainty)
    for path, action in (pair for one in frameworks() for pair in one.implicit_renderers(template)):
        for each in view.facts(path).definitions if path in view else ():
            if each.name == action:
                yield Edge(
                    Symbol(path, each.qualified_name), targets, each.line, each.column, "reference"
                )


def _names(relative: str) -> set[str]:
    """With or without its extensions and a partial's underscore, and as each framework has it."""
    folder, slash, name = relative.rpartition("/")
    stem = name.partition(".")[0]
    bare = {folder + slash + each for each in (stem, stem.lstrip("_"), name.rpartition(".")[0])}
    return {relative, *bare, *(n for each in frameworks() for n in each.template_names(relative))}
