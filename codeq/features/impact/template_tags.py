"""Where templates use a registered tag or filter, also those that a test writes as strings."""

import re
from collections.abc import Collection, Container, Iterator

from codeq.core.sites import TEMPLATE_TAG
from codeq.index.classify import roles
from codeq.languages.common.outline import Positions
from codeq.languages.templates import TAG_PLACE, template_of
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Edge, Symbol, by_path


def tag_uses(
    graph: SymbolGraph, functions: Collection[Symbol], ignored: Container[str]
) -> Iterator[Edge]:
    view = graph.view
    in_file = by_path(functions)
    for home, site in view.sites(TEMPLATE_TAG):
        targets = tuple(e for e in in_file.get(home, ()) if e.short_name == site.target.member)
        for path in view.files_mentioning(site.name) if targets else ():
            if path in ignored or not (template_of(path) or view.files[path].roles & roles.TEST):
                continue
            text = graph.file(path).text
            if site.name not in text or ("{%" not in text and "{{" not in text):
                continue
            positions = Positions(text)
            for found in re.finditer(rf"{TAG_PLACE}({re.escape(site.name)})\b", text):
                line, column = positions.of(found.start(1))
                source = graph.file(path).symbol_at(line, column)
                yield Edge(source, targets, line, column, "string")
