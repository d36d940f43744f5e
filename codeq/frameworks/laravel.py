"""Laravel: `Route::` calls with their groups, resources and controllers; views."""

from collections.abc import Iterator
from typing import NamedTuple

from codeq.core.sites import METHODS, MOUNT, ROUTE, ROUTER, Segment, Target
from codeq.frameworks import laravel_config, laravel_gates
from codeq.frameworks.framework import Finding, Framework, Reader
from codeq.frameworks.handlers import handled
from codeq.frameworks.inflection import singular
from codeq.frameworks.routing import MAX_NESTING, Segments, methods_in, path_site
from codeq.languages.common.calls import Call, Value
from codeq.languages.common.source_file import SourceFile
from codeq.languages.conventions import COMMAND

_ROUTER = "routes"  # each file's one router
_VERBS = {*map(str.lower, METHODS), "any", "match", "view", "redirect"}
_ACTIONS = (
    ("index", "GET", ""),
    ("store", "POST", ""),
    ("create", "GET", "/create"),
    ("edit", "GET", "/{id}/edit"),
    ("show", "GET", "/{id}"),
    ("update", "PUT PATCH", "/{id}"),
    ("destroy", "DELETE", "/{id}"),
)

_Declared = tuple[str, str, Target, str]  # a route's path, methods, handler and implied name


class _Group(NamedTuple):
    call: Call | None
    prefixes: Segments
    controller: str = ""
    name: str = ""  # how the names of its routes start


def _routes(source: SourceFile) -> Iterator[Finding]:
    if f"/{source.path}".endswith("/routes/api.php"):  # below /api, unless a group says otherwise
        yield path_site(ROUTER, (Segment("api", 0),), Target((_ROUTER,)))
    groups = [_Group(None, ())]
    loaded = source.calls("base_path")
    for first in source.calls(r"(?<=\bRoute::)\w+"):
        groups = [each for each in groups if each.call is None or each.call.contains(first)]
        if len(groups) > MAX_NESTING:
            continue
        chain = {each.name: each for each in (first, *first.later)}
        group = _narrowed(groups[-1], first.line, chain)
        if group.call:
            groups.append(group)
            for file in (each.string(0) for each in loaded if group.call.contains(each)):
                segments = (Segment("", first.line), *group.prefixes)
                mount = path_site(MOUNT, segments, Target(module=file, file=file), _ROUTER)
                yield mount._replace(replaces_prefix=True)
        given = (each for name in _VERBS & chain.keys() for each in chain[name].arguments.items)
        closure = next((each for each in given if each.is_function), None)
        for text, methods, target, name in _declared(chain, group.controller):
            segments = (*group.prefixes, Segment(text, first.line))
            route = path_site(ROUTE, segments, target, _ROUTER, methods_in(methods))
            route = route._replace(route_name=group.name + name if name or "name" in chain else "")
            yield from handled(source, [route], closure) if closure else [route]


def _narrowed(group: _Group, line: int, chain: dict[str, Call]) -> _Group:
    options = chain["group"].argument(0) if "group" in chain else None
    prefixes = [chain["prefix"].argument(0) if "prefix" in chain else None]
    prefixes.append(options.get("prefix") if options else None)
    segments = (Segment(each.string, line) for each in prefixes if each and each.string)
    controller = _class(chain["controller"].argument(0)) if "controller" in chain else ""
    names = [chain[each].argument(0) for each in ("name", "as") if each in chain]
    names.append(options.get("as") if options else None)
    name = group.name + "".join(each.string or "" for each in names if each)
    controller = controller or group.controller
    return _Group(chain.get("group"), (*group.prefixes, *segments), controller, name)


def _declared(chain: dict[str, Call], controller: str) -> Iterator[_Declared]:
    for name, call in chain.items():
        if name in ("resource", "apiResource"):
            yield from _resource(chain, call, has_forms=name == "resource")
        elif name in _VERBS:
            verbs, path = call.argument(0), call.argument(int(name == "match"), "uri")
            methods = verbs.text if verbs and name == "match" else name.replace("view", "get")
            if path and path.string is not None:
                yield path.string, methods, _handler(call.argument(-1, "action"), controller), ""


def _resource(chain: dict[str, Call], call: Call, has_forms: bool) -> Iterator[_Declared]:
    only, but = (
        [text for each in chain[name].arguments.items for text in each.strings]
        if name in chain
        else []
        for name in ("only", "except")
    )
    but += [] if has_forms else ["create", "edit"]
    for action, methods, tail in _ACTIONS if (name := call.string(0)) else ():
        if action not in but and (not only or action in only):
            target = _action(_class(call.argument(1)), action)
            *parents, own = name.split(".")
            start = "".join(f"{each}/{{{_parameter(each)}}}/" for each in parents)
            path = start + own + tail.replace("id", _parameter(own))
            yield path, methods, target, f"{name.rpartition('/')[2]}.{action}"


def _parameter(resource: str) -> str:
    return singular(resource.rpartition("/")[2]).replace("-", "_")


def _handler(value: Value | None, controller: str) -> Target:
    """What `[Shop::class, "show"]`, `"Shop@show"`, `"show"` or an invokable `Shop::class` names."""
    if value is None:
        return Target()
    value = value.get("uses") or value
    if len(value.items) == 2:
        return _action(_class(value.items[0]), value.items[1].string or "__invoke")
    owner, at, action = (value.string or "").partition("@")
    if at:
        return _action(_dotted(owner), action)
    if value.string and not owner.endswith("Controller"):
        return _action(controller, owner)
    return _action(_class(value), "__invoke")


def _class(value: Value | None) -> str:
    if value and value.name.endswith(".class"):
        return value.name.removesuffix(".class")
    return _dotted(value.string or "") if value else ""


def _dotted(written: str) -> str:
    return ".".join(filter(None, written.split("\\")))


def _action(owner: str, name: str) -> Target:
    return Target((owner,), "", f"{owner.replace('.', '/')}.php", name) if owner else Target()


def _view_names(relative: str) -> list[str]:
    """`books/show.blade.php` is `books.show`."""
    folder, slash, name = relative.rpartition("/")
    return [(folder + slash + name.partition(".")[0]).replace("/", ".")]


FRAMEWORK = Framework(
    "Laravel",
    readers=(Reader(_routes, ("Route::",)), *laravel_config.READERS, *laravel_gates.READERS),
    has_routes=True,
    template_names=_view_names,
    entry_paths=((COMMAND, "artisan"),),
)
