"""`list settings`: environment variables, configuration keys and flags, with their defaults."""

import re
from collections.abc import Iterator

from codeq.core.sites import (
    CONFIGURATION,
    ENVIRONMENT,
    EXAMPLE,
    FLAG,
    PROVIDES,
    SETTING,
    TABLE,
    Site,
)
from codeq.features.inventory.bound_settings import bound_settings
from codeq.features.inventory.items import Inventory, Item
from codeq.features.inventory.listing import is_aside
from codeq.features.inventory.named_sites import Sites, by_name, item_of
from codeq.index.view import View

_NONE = "any settings here are read in a way unknown to codeq"
_TABLE_OF_SETTINGS = r"(?i)_?(?:(?:app|site|system)_?)?(?:setting|config|configuration|param)s?"


def inventory(view: View) -> Inventory:
    sites = (*view.sites(SETTING), *bound_settings(view))
    declared = {(path, site.name) for path, site in sites if site.role == PROVIDES}
    items = [_item(view, each) for each in by_name(view, sites) if not _is_detail(each, declared)]
    none = [] if any(not is_aside(view, e.place.path) for e in items) else [_NONE]
    return Inventory(items, [*none, *_stored(view)])


def _stored(view: View) -> Iterator[str]:
    tables = {
        site.name
        for path, site in view.sites(TABLE)
        if re.fullmatch(_TABLE_OF_SETTINGS, site.name) and not is_aside(view, path)
    }
    if tables:
        yield f"any settings kept in the database ({', '.join(sorted(tables))}) are not listed"


def _is_detail(sites: Sites, declared: set[tuple[str, str]]) -> bool:
    """A key that no code reads is covered by the one around it, if that is listed."""
    return all(
        site.role == PROVIDES and (path, site.name.rpartition(".")[0]) in declared
        for path, site in sites
    )


def _item(view: View, sites: Sites) -> Item:
    """It stands where its default is given. What an example file sets is no default."""

    def order(pair: tuple[str, Site]) -> tuple[bool, ...]:
        return is_aside(view, pair[0]), pair[1].form == EXAMPLE, not pair[1].value

    sites = sorted(sites, key=order)
    default = sites[0][1].value
    is_variable = any(site.form != CONFIGURATION for _, site in sites)
    source = ENVIRONMENT if is_variable else CONFIGURATION
    details = {
        "default": _unquoted(default) if default else None,
        "source": FLAG if sites[0][1].form == FLAG else source,
    }
    return item_of(view, sites)._replace(summary=f"= {default}" if default else "", details=details)


def _unquoted(literal: str) -> str:
    return literal[1:-1] if literal[0] == literal[-1] and literal[0] in "\"'" else literal
