"""`list tables`: those that models name, and those that are left after every migration."""

import re
from collections import Counter
from collections.abc import Iterator

from codeq.core.enclosing import enclosing
from codeq.core.facts import CALLABLE_KINDS, TYPE_KINDS
from codeq.core.sites import (
    CONVENTION,
    DROPPED,
    MODEL,
    RENAMED,
    TABLE,
    TABLE_MODEL,
    TABLE_USE,
    Site,
)
from codeq.features.inventory.items import Inventory, Item, Place, place_at
from codeq.features.inventory.listing import is_aside
from codeq.features.inventory.named_sites import Sites, item_of
from codeq.frameworks import tool_files
from codeq.index.classify import roles
from codeq.index.view import View

_MODELS = (MODEL, CONVENTION)
_NONE = "any tables here are of a database library unknown to codeq, or are made elsewhere"


def inventory(view: View) -> Inventory:
    sites = sorted(_as_named(view.sites(TABLE)), key=_in_order_of_migration)
    changing = {path for path, site in sites if site.form in (DROPPED, RENAMED)}
    declared: dict[str, Sites] = {}  # by models and by whole schemas
    migrated: dict[str, Sites] = {}
    dropped: set[str] = set()
    for path, site in sites:
        key = site.name.lower()
        is_migration = path in changing or view.files[path].roles & roles.MIGRATION
        if site.form not in (DROPPED, RENAMED):
            # A migration's model is a copy, as it once was.
            kept = site._replace(form="") if is_migration else site
            (migrated if is_migration else declared).setdefault(key, []).append((path, kept))
        elif not is_aside(view, path):
            migrated.pop(key, None)
            dropped.add(key)
            if site.value:
                renamed = site._replace(name=site.value)
                migrated.setdefault(site.value.lower(), []).append((path, renamed))
    groups = ([*declared.get(key, ()), *migrated.get(key, ())] for key in declared | migrated)
    sizes = Counter(path for path, site in sites if not site.form and path not in changing)
    implied = _implied_models(view, declared.keys() | migrated.keys())
    gone = dropped - migrated.keys()
    items = [_item(view, each, sizes, implied) for each in groups]
    # A schema file may be the start of the migrations, or a dump of their end.
    items = [
        each._replace(doubt="a migration drops or renames it")
        if each.name.lower() in gone and not each.details["model"]
        else each
        for each in items
    ]
    return Inventory(items, [] if any(not is_aside(view, e.place.path) for e in items) else [_NONE])


def queries_of(view: View, *names: object) -> Sites:
    """Where code names a table. Some clients know it by its model's name."""
    keys = dict.fromkeys(each.lower() for each in names if isinstance(each, str))
    return [each for key in keys for each in view.sites(TABLE_USE, key)]


def _implied_models(view: View, tables: set[str]) -> dict[str, str]:
    """By table, the model that is named after it. A migration's own model is only a copy."""
    sites = [s for p, s in view.sites(TABLE_MODEL) if not view.files[p].roles & roles.MIGRATION]
    by_last_name = {each.value: each.target.names[0] for each in sites if each.name not in tables}
    return by_last_name | {each.name: each.target.names[0] for each in sites}


def _as_named(sites: Sites) -> Iterator[tuple[str, Site]]:
    """What a convention would call a model's table gives way to the name that it is given, or to
    another spelling that is seen to be created."""
    created = {site.name for _, site in sites if not site.form}
    spellings = {_plain(each): each for each in sorted(created)}
    given = {site.target.names: site.name for _, site in sites if site.form == MODEL}
    for path, site in sites:
        is_renamed = site.form == CONVENTION and site.target.names and site.target.names in given
        if is_renamed:
            yield path, site._replace(name=given[site.target.names])
        elif site.form == CONVENTION and site.name not in created:
            yield path, site._replace(name=spellings.get(_plain(site.name), site.name))
        else:
            yield path, site


def _plain(name: str) -> str:
    return name.lower().replace("_", "").removesuffix("s")


def _item(view: View, sites: Sites, sizes: Counter[str], implied: dict[str, str]) -> Item:
    """It stands at its model, or else in the file that makes the most tables."""

    def order(pair: tuple[str, Site]) -> tuple[int, ...]:
        path, site = pair
        is_model, is_set = site.form in _MODELS, bool(site.target.member)
        is_apart = is_aside(view, path), _is_copy(path)
        return *is_apart, not is_model, not is_set, site.form == RENAMED, -sizes[path]

    sites = sorted(sites, key=order)
    item, forms = item_of(view, sites), {site.form for _, site in sites}
    first = sites[0][1]
    model = _model_at(view, item.place) if first.form in _MODELS else None
    model = next(iter(first.target.names), model) or implied.get(item.name.lower())
    in_copy = "only in a backup or an old schema" if _is_copy(sites[0][0]) else ""
    queries = (place_at(view, path, site.line) for path, site in queries_of(view, item.name, model))
    return item._replace(
        uses=list(dict.fromkeys((*item.uses, *queries))),
        summary=f"model {model}" if model and model != item.name else "",
        details={"model": model},
        doubt="named after its model" if forms == {CONVENTION} else in_copy,
    )


def _is_copy(path: str) -> bool:
    return bool(re.search(tool_files.OLD_SCHEMAS, path))


def _model_at(view: View, place: Place) -> str | None:
    """The type that a line is in, be it in one of its members."""
    around = enclosing(view.facts(place.path).definitions, place.line)
    if around is None or (around.kind in CALLABLE_KINDS and not around.container):
        return None
    return around.name if around.kind in TYPE_KINDS else around.container or around.name


def _in_order_of_migration(pair: tuple[str, Site]) -> tuple[str, int, int]:
    """`V2` comes before `V10`."""
    path, site = pair
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path), site.line, site.column
