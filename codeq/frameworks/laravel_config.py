"""Laravel's settings: the arrays that `config/*.php` return, and `config("file.key")`."""

import re
from collections.abc import Iterator
from posixpath import basename

from codeq.core.sites import CONFIGURATION, SETTING, Site
from codeq.frameworks.framework import Reader
from codeq.frameworks.settings import literal_in, read_at
from codeq.languages.common.calls import Value
from codeq.languages.common.source_file import SourceFile

_FILE = r"(?:^|/)[cC]onfig/[\w-]+\.php$"
_GETTER = r"(?:get|has|string|integer|float|boolean|array|collection)"
_READ = (
    rf"(?:(?<![\w>:$])config|\bConfig::{_GETTER}|\bconfig(?:\(\))?->{_GETTER})"
    r"""\(\s*+["']([\w-]++(?:\.[\w-]++)++)["']"""
)
_MAX_DEPTH = 6


def _declared(source: SourceFile) -> Iterator[Site]:
    for mapping in source.mappings(r"[\w-]++"):
        if (around := mapping.node.parent) and around.type == "return_statement":
            is_in_function = around.parent and around.parent.parent
            if not is_in_function:
                yield from _keys(mapping, (basename(source.path).removesuffix(".php"),))
                return


def _keys(mapping: Value, above: tuple[str, ...]) -> Iterator[Site]:
    for key, value in mapping.entries:
        if key and key.string and re.fullmatch(r"[\w-]+", key.string):
            steps = (*above, key.string)
            own = Site(SETTING, ".".join(steps), *key.position, form=CONFIGURATION)
            yield own._replace(value=_default(value))
            yield from _keys(value, steps) if len(steps) < _MAX_DEPTH else ()


def _default(value: Value) -> str:
    """A literal, or the one that stands in for a variable of the environment."""
    variable = re.fullmatch(r"(?:\(\w+\) ?)?env\([^,()]+,\s*(.*)\)", value.text)
    return literal_in(variable[1] if variable else value.text)


def _reads(source: SourceFile) -> Iterator[Site]:
    for found, _, _ in source.search_code(_READ):
        yield read_at(source, found[1], found, CONFIGURATION)


READERS = (
    Reader(_declared, paths=_FILE),
    Reader(_reads, (r"config(?:\(|->)", "Config::")),
)
