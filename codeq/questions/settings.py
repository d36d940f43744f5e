"""Plans for a variable of the environment that code reads through a key of its configuration."""

import re
from collections.abc import Iterator

from codeq.core.query import Query
from codeq.core.sites import CONFIGURATION, CONSUMES, PROVIDES, SETTING, SETTING_READ
from codeq.index.view import View
from codeq.questions.plans import Asked, Plan


def readers_through_keys(asked: Asked) -> Iterator[Plan]:
    view, name = asked.view, asked.subject
    if name.isupper() and (keys := _keys_set_from(view, name)):
        content = "|".join(map(re.escape, (name, *keys)))
        note = f"{name} sets {' and '.join(keys)}, whose uses are included"
        yield Plan(Query(" ".join((name, *keys)), content=content, word_regexp=True), note=note)


def _keys_set_from(view: View, variable: str) -> list[str]:
    """Those that are declared on a line which reads it, and are read somewhere themselves."""
    keys = dict.fromkeys(
        each.name
        for path, read in view.sites(SETTING, variable)
        for each in view.sites_in(path)
        if (each.kind, each.role, each.form) == (SETTING, PROVIDES, CONFIGURATION)
        and each.line == read.line
        and each.name != variable
    )
    return [each for each in keys if _is_read(view, each)]


def _is_read(view: View, key: str) -> bool:
    sites = (*view.sites(SETTING, key), *view.sites(SETTING_READ, key))
    return any(site.role == CONSUMES for _, site in sites)
