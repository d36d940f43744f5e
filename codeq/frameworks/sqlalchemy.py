"""SQLAlchemy's tables, and the models whose base class computes their tables' names."""

import re
from collections.abc import Iterator

from codeq.core.sites import CONSUMES, CONVENTION, MODEL, TABLE, TABLE_USE, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.inflection import snake_case
from codeq.languages.common.source_file import SourceFile

_COLUMN = r"= (?:\w+\.)?(?:Column|mapped_column)\("
_NOT_IMPLIED = r"__table(?:name)?__|__abstract__|table=True"
_BASE = r"(?:Base|Model)$"


def _tables(source: SourceFile) -> Iterator[Site]:
    """One that is loaded from the database was made elsewhere."""
    for call in source.calls("Table|table"):
        name = call.string(0)
        if not re.fullmatch(r"\w+", name):
            continue
        if call.name == "table" or call.argument(None, "autoload_with autoload"):
            yield Site(TABLE_USE, name.lower(), call.line, call.column, CONSUMES)
        elif len(call.arguments.entries) > 1:
            yield Site(TABLE, name, call.line, call.column, form=MODEL)


def _models(source: SourceFile) -> Iterator[Site]:
    """A mixin has columns too, and a subclass of a model shares its table unless it has a key."""
    for each in source.facts.definitions:
        if each.kind != "class" or re.search(r"Base$|^Base|Mixin", each.name):
            continue
        text = source.text_of(each)
        has_key = "primary_key=True" in text and set(each.bases) - {"object"}
        is_model = has_key or any(re.search(_BASE, base) for base in each.bases)
        if is_model and re.search(_COLUMN, text) and not re.search(_NOT_IMPLIED, text):
            yield Site(TABLE, snake_case(each.name), each.line, each.column, form=CONVENTION)


FRAMEWORK = Framework(
    "SQLAlchemy", readers=(Reader(_tables, ("sqlalchemy",)), Reader(_models, ("sqlalchemy",)))
)
