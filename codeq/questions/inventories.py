"""Plans for questions about what `list` knows."""

import re
from collections.abc import Callable, Iterator

from codeq.core.query import Query
from codeq.core.requests import ListRequest
from codeq.index.paths import as_argument, is_within, readings
from codeq.index.view import View
from codeq.questions.plans import Asked, Plan

_OTHER_NAMES = {"frontend": "frontend ui web webapp client", "backend": "backend server"}
_ROOT_TYPES = {"queries": "Query.", "mutations": "Mutation.", "subscriptions": "Subscription."}


def listing(kind: str, match: str | None = None) -> Callable[[Asked], Iterator[Plan]]:
    def plans(asked: Asked) -> Iterator[Plan]:
        if asked.folder is None:
            yield Plan(ListRequest(kind, match=match), final=kind == "unused")
        elif part := _part_called(asked.view, asked.folder):
            path = as_argument(asked.view, part)
            yield Plan(ListRequest(kind, path, match), final=kind == "unused")

    return plans


def routes_about(asked: Asked) -> Iterator[Plan]:
    """The words as a path may spell them, or else the first of them."""
    words = asked.subject.split()
    spellings = (
        glue.join(text.split("-"))
        for text in ("-".join(words), words[0])
        for glue in ("-", "", "_")
    )
    for match in dict.fromkeys(spellings):
        yield Plan(ListRequest("routes", match=match))


def bound_setting_users(asked: Asked) -> Iterator[Plan]:
    """Code reads such a setting from the field that it is bound to, mostly through a getter."""
    from codeq.features.inventory.bound_settings import bound_settings

    for path, site in bound_settings(asked.view):
        if site.name == asked.subject:
            field = site.target.member.rpartition(".")[2]
            beside = asked.view.facts(path).definitions
            getter = f"(?:get|is){re.escape(field[0].upper() + field[1:])}"
            getters = [each.qualified_name for each in beside if re.fullmatch(getter, each.name)]
            owner = site.target.member.removesuffix(field)
            name = next((each for each in getters if each.startswith(owner)), site.target.member)
            export = f"{as_argument(asked.view, path)}:{name}"
            note = f"these use {name}, to which the setting is bound"
            yield Plan(Query(export=export, relation="uses"), note=note)


def environment(asked: Asked) -> Iterator[Plan]:
    yield Plan(ListRequest("settings"))
    yield Plan(Query(query="*", read_as="setting"))  # those whose names are computed


def fields(asked: Asked) -> Iterator[Plan]:
    yield Plan(ListRequest("rpcs", match=_ROOT_TYPES[asked.subject.lower()]))


def resolver(asked: Asked) -> Iterator[Plan]:
    yield Plan(ListRequest("rpcs", match=f".{asked.subject}"))


def table_users(asked: Asked) -> Iterator[Plan]:
    """Code reaches a table through its model or SQL; failing those, the lines that name it."""
    from codeq.features.inventory.listing import inventory_of

    view, name = asked.view, asked.subject.lower()
    tables = [each for each in inventory_of(view, "tables").items if each.name.lower() == name]
    for table in tables[:1]:
        yield Plan(Query(query=table.name, read_as="table-use"))
        yield Plan(Query(query=table.name, content=table.name, word_regexp=True))


def _part_called(view: View, name: str) -> str | None:
    """A path, or the one folder nearest the top that has this word in its name."""
    for part in readings(view, name):
        if any(is_within(path, part) for path in view.paths):
            return part
    names = (name, *_OTHER_NAMES.get(name.lower().replace("-", ""), "").split())
    return next(filter(None, (_folder_called(view, each) for each in names)), None)


def _folder_called(view: View, name: str) -> str | None:
    word = re.compile(rf"(?i)(?:[^/]+/){{0,2}}?(?:[^/]*[._-])?{re.escape(name)}(?=/)")
    folders = {found[0] for path in view.paths if (found := word.match(path))}
    top = min((each.count("/") for each in folders), default=0)
    nearest = [each for each in folders if each.count("/") == top]
    return nearest[0] if len(nearest) == 1 else None
