"""How to run the project, and its routes, tables and the like in brief."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from codeq.features.inventory.items import Item
from codeq.features.inventory.kinds import KINDS
from codeq.features.inventory.listing import inventory_of
from codeq.index.paths import is_within
from codeq.index.view import View

_PURPOSES = ("run", "build", "test")
_BRIEFED = ("routes", "tables", "jobs")
_MAX_NAMES = 8
_COMMANDS_A_PURPOSE = 2


class Brief(NamedTuple):
    kind: str
    total: int
    names: list[str]


def main_commands(view: View, part: str) -> list[Item]:
    """For each purpose the plainest, from the files nearest the top."""
    commands = sorted(_items(view, "commands", part), key=_plainest_first)
    chosen: list[Item] = []
    for purpose in _PURPOSES:
        by_file = {e.place.path: e for e in reversed(commands) if e.details["purpose"] == purpose}
        chosen += sorted(by_file.values(), key=_plainest_first)[:_COMMANDS_A_PURPOSE]
    return chosen


def briefs(view: View, part: str) -> list[Brief]:
    found = ((kind, _items(view, kind, part)) for kind in _BRIEFED if kind in KINDS)
    return [Brief(kind, len(items), _names(items)) for kind, items in found if items]


def unread_routes(view: View) -> Sequence[str]:
    return inventory_of(view, "routes").blind_spots


def _items(view: View, kind: str, part: str) -> Sequence[Item]:
    return inventory_of(view, kind, (lambda path: is_within(path, part)) if part else None).items


def _plainest_first(command: Item) -> tuple[int, bool, int]:
    """A container is the last resort. A subcommand's function may lie anywhere."""
    depth = command.place.path.count("/")
    return (
        min(depth, 1) if command.place.symbol else depth,
        command.name.startswith("docker"),
        len(command.name),
    )


def _names(items: Sequence[Item]) -> list[str]:
    """The most used; of routes, the commonest starts of their paths, such as `/api/v1/notes`."""
    weights: Counter[str] = Counter()
    for each in items:
        start = re.match(r"(?:/(?:api|rest|v\d+)(?=/))*/[\w.-]*", str(each.details.get("pattern")))
        weights[start[0] if start else each.name] += 1 + len(each.uses)
    return [name for name, _ in weights.most_common(_MAX_NAMES)]
