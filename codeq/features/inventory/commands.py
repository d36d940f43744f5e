"""`list commands`: the ways to run, build and test the project."""

import re
from collections.abc import Iterator
from posixpath import basename, dirname, join

from codeq.core.sites import COMMAND, LOCAL, UNKNOWN_PROGRAM, Site
from codeq.features.inventory.items import Inventory, Item, Place
from codeq.features.inventory.subcommands import subcommands
from codeq.frameworks.registry import frameworks
from codeq.index.view import View

# What a command is for, by the words of its name. The first that fits counts.
PURPOSES = {
    "lint": r"lint|format|fmt|typecheck|clippy|prettier",
    "test": r"tests?|pytest|rspec|phpunit|tox|nox|e2e|spec|coverage",
    "build": r"build|compile|package|dist",
    "run": r"run|bootRun|start|serve|server|runserver|dev|up|watch",
}
OTHER = "other"


def inventory(view: View) -> Inventory:
    """What a workspace's members repeat is listed once, with them as its other places."""
    workspaces = {name for each in frameworks() for name in each.workspaces}
    items: dict[tuple[str, str], Item] = {}
    for path, site in sorted(view.sites(COMMAND), key=lambda each: each[0].count("/")):
        if _is_replaced(view, path, site.name):
            continue
        item, name = _item(view, path, site), basename(path)
        is_shared = name in workspaces and item.details["purpose"] != "run"
        folders = _folders_with(view, path, name) if is_shared else ()
        above = ((join(each, name), site.name) for each in folders)
        if key := next((each for each in above if each in items), None):
            items[key] = items[key]._replace(uses=[*items[key].uses, item.place])
        else:
            items[path, site.name] = item
    return Inventory([*items.values(), *(_subcommand(*each) for each in subcommands(view))])


def _subcommand(path: str, site: Site) -> Item:
    is_run = re.fullmatch(f"{PURPOSES['run']}|develop", site.name.rpartition(" ")[2])
    details = {"folder": ".", "purpose": "run" if is_run else OTHER, "runs": None}
    doubt = "its program was not found" if site.name.startswith(UNKNOWN_PROGRAM) else ""
    place = Place(site.target.names[0].partition(LOCAL)[0] or None, path, site.line)
    return Item(site.name, place, "", details, doubt=doubt)


def _is_replaced(view: View, path: str, name: str) -> bool:
    others = (other for each in frameworks() for usual, other in each.replaced if usual == name)
    folders = (dirname(where) for each in others for where, _ in view.sites(COMMAND, each))
    return any(not each or path.startswith(f"{each}/") for each in folders)


def _item(view: View, path: str, site: Site) -> Item:
    """A site's form names the file in whose folder it is run, if that is not its own."""
    folder = next(_folders_with(view, path, site.form), None) if site.form else dirname(path)
    doubt = f"{site.form} was not found" if folder is None and site.form in site.name else ""
    name = _as_run(view, path, site.name)
    words = re.sub(r"^\S+ run (?=\w)", "", site.name)
    words = basename(words).replace("_", " ") if words.startswith("./") else words
    fitting = (each for each, said in PURPOSES.items() if re.search(rf"\b(?:{said})\b", words))
    details = {"folder": folder or ".", "purpose": next(fitting, OTHER), "runs": site.value or None}
    summary = f"# {site.value}" if site.value else ""
    # `scripts/test.sh` runs the tests, and is none of them. Nor is the manifest of their package.
    is_own = site.form == path or bool(re.search(r"\be2e\b", words))
    return Item(name, Place(None, path, site.line), summary, details, is_own=is_own, doubt=doubt)


def _as_run(view: View, path: str, name: str) -> str:
    """A lock file or a wrapper says which program the project runs its commands with."""
    for usual, marker, runner in (row for each in frameworks() for row in each.runners):
        if f"{name} ".startswith(f"{usual} "):
            for folder in _folders_with(view, path, marker):
                up = "../" * (path.count("/") - f"{folder}/".lstrip("/").count("/"))
                return re.sub(r"^\./", up or "./", runner) + name.removeprefix(usual)
    return name


def _folders_with(view: View, path: str, name: str) -> Iterator[str]:
    """Of those around a file, the nearest first."""
    while path:
        path = dirname(path)
        if join(path, name) in view:
            yield path
