"""`list settings`: environment variables and configuration keys, with their defaults."""

from codeq.core.sites import CONFIGURATION, ENVIRONMENT, EXAMPLE, PROVIDES, SETTING, Site
from codeq.features.inventory.bound_settings import bound_settings
from codeq.features.inventory.items import Inventory, Item
from codeq.features.inventory.listing import is_aside
from codeq.features.inventory.named_sites import Sites, by_name, item_of
from codeq.index.view import View

_NONE = "any settings here are read in a way unknown to codeq"


def inventory(view: View) -> Inventory:
    sites = (*view.sites(SETTING), *bound_settings(view))
    declared = {(path, site.name) for path, site in sites if site.role == PROVIDES}
    items = [_item(view, each) for each in by_name(view, sites) if not _is_detail(each, declared)]
    return Inventory(items, [] if any(not is_aside(view, e.place.path) for e in items) else [_NONE])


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
    details = {
        "default": _unquoted(default) if default else None,
        "source": ENVIRONMENT if is_variable else CONFIGURATION,
    }
    return item_of(view, sites)._replace(summary=f"= {default}" if default else "", details=details)


def _unquoted(literal: str) -> str:
    return literal[1:-1] if literal[0] == literal[-1] and literal[0] in "\"'" else literal
