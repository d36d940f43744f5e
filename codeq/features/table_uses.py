"""`--as table-use`: the code that uses a table, through its model or by its name."""

from collections.abc import Sequence
from functools import partial

from codeq.core.errors import quoted
from codeq.core.hits import Evidence, Finding, Hit, Mark
from codeq.core.sites import TABLE, TABLE_MODEL, Site
from codeq.features.inventory.items import Item
from codeq.features.inventory.listing import inventory_of
from codeq.features.inventory.tables import queries_of
from codeq.features.refs import USES, find_references
from codeq.index.classify import roles
from codeq.index.classify.own_code import standing
from codeq.index.paths import as_argument
from codeq.index.view import View


def find_table_uses(view: View, name: str, paths: Sequence[str]) -> Finding:
    """Files with queries come first, as no search for the model finds them."""
    key = name.strip().lower()
    tables = [each for each in inventory_of(view, "tables").items if each.name.lower() == key]
    model = next(filter(None, (_model_of(view, each) for each in tables)), None)
    by_model = find_references(view, model, USES) if model else Finding([], "")
    hits = {each.path: each for each in by_model.hits}
    queries: dict[str, list[Site]] = {}
    for path, site in queries_of(view, key, *(each.details["model"] for each in tables)):
        queries.setdefault(path, []).append(site)
    for path, sites in queries.items():
        hits[path] = Hit(path, partial(_evidence, sites, hits.get(path)), relation=USES)

    def order(hit: Hit) -> tuple[int, ...]:
        is_migration = bool(view.files[hit.path].roles & roles.MIGRATION)
        return hit.is_guess, standing(view, hit.path), is_migration, hit.path not in queries

    wanted = set(paths)
    found = sorted((each for each in hits.values() if each.path in wanted), key=order)
    context = f"that query the table {name.strip()}"
    context += f" or use {model.rpartition(':')[2]}" if model else ""
    unknown = [] if tables else [f"codeq knows no table {quoted(name.strip())}"]
    return Finding(found, context, [*unknown, *by_model.warnings])


def _model_of(view: View, table: Item) -> str | None:
    """As `path:name`: the member that holds the table's rows, or else its model."""
    model, (symbol, path, _) = table.details["model"], table.place
    sets = (each.target.member for each in view.sites_in(path) if each.kind == TABLE)
    if symbol and symbol.rpartition(".")[2] in sets:
        return f"{as_argument(view, path)}:{symbol}"
    homes = [where for where, each in view.sites(TABLE_MODEL) if model in each.target.names]
    homes = [each for each in homes if not view.files[each].roles & roles.MIGRATION]
    if not homes and isinstance(model, str):
        homes = [where for where, _ in view.definitions(model)]
    if path in homes or len(homes) == 1:
        return f"{as_argument(view, path if path in homes else homes[0])}:{model}"
    return None


def _evidence(sites: Sequence[Site], by_model: Hit | None) -> Evidence:
    own = by_model.evidence() if by_model else Evidence()
    marks = [*(Mark(each.line, each.column) for each in sites), *own.marks]
    why = [f"queries the table {sites[0].name}", *own.why]
    return Evidence(why, sorted(marks, key=lambda mark: mark.line))
