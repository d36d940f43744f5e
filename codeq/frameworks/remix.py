"""Remix and React Router, where a route is a module with a loader, an action or a component."""

import posixpath
import re
from collections.abc import Iterator

from codeq.core.sites import MOUNT, ROUTE, Segment, Site, Target
from codeq.frameworks.file_routes import exported, file_route
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.routing import MAX_NESTING, methods_in, path_site, target_at
from codeq.languages.common.calls import Value
from codeq.languages.common.source_file import SourceFile

_FILE = r"(?:^|/)app/routes/(?P<name>.+)\.[jt]sx?$"
# With one of these, the names of the files spell the routes.
_BY_FILE = (
    "@react-router/fs-routes",
    "@remix-run/dev",
    "@remix-run/node",
    "@remix-run/react",
    "remix-flat-routes",
)
_OF_FOLDER = ("index", "page", "route")


def _ends(source: SourceFile) -> Iterator[Site]:
    """A page's loader stands for it. An action takes the methods that its module names."""
    names = exported(source)
    is_page = "default" in names and source.path.endswith("x")
    if "loader" in names or is_page:
        yield _end(source, "loader" if "loader" in names else "default", ("GET",))
    if "action" in names:
        named = re.findall(r"""=== ?["'](\w+)|case ["'](\w+)""", source.text)
        others = (each for pair in named for each in pair if each in ("PUT", "PATCH", "DELETE"))
        yield _end(source, "action", methods_in("POST", *others))


def _end(source: SourceFile, name: str, methods: tuple[str, ...]) -> Site:
    handler = exported(source)[name]
    segment = Segment("", handler.line if handler else 1)
    return path_site(ROUTE, (segment,), target_at(handler), methods=methods)


def _by_file(source: SourceFile) -> Iterator[Site]:
    found = re.search(_FILE, source.path)
    name = found["name"].replace("+/", ".") if found else ""
    is_served = not exported(source).keys().isdisjoint(("loader", "action"))
    is_beside = "/" in name and name.rpartition("/")[2] not in _OF_FOLDER and not is_served
    if not name or is_beside or (url := _url(name)) is None:
        return
    for each in _ends(source):
        handler = each.target, each.line
        yield file_route(url, *handler, each.methods, _BY_FILE)


def _url(name: str) -> str | None:
    """None for a layout, which only stands around other routes."""
    steps = re.findall(r"(?:\[[^\]]*\]|[^./\[])+", name)
    if steps[-1] in _OF_FOLDER and (len(steps) > 1 or steps[-1] == "index"):
        steps.pop()
    if steps and steps[-1] != "_index" and re.fullmatch(r"_.*|server|client", steps[-1]):
        return None
    return "/" + "/".join(_step(each) for each in steps if not each.startswith("_"))


def _step(text: str) -> str:
    optional = re.fullmatch(r"\((.*)\)", text)
    text = optional[1] if optional else text.removesuffix("_")
    text = "*" if text == "$" else re.sub(r"^\$", ":", text)
    return re.sub(r"[\[\]]", "", text) + "?" * bool(optional)


def _when_listed(source: SourceFile) -> Iterator[Site]:
    for each in _ends(source):
        yield each._replace(needs_mount=True, requires=("package.json", "@react-router/dev"))


def _listed(source: SourceFile) -> Iterator[Site]:
    """`routes.ts` mounts each module."""
    for call, around in source.nested_calls("route|index|layout|prefix"):
        if around is None and not call.receiver:
            yield from _mounts(source, call.result, ())


def _mounts(source: SourceFile, value: Value, above: tuple[Segment, ...]) -> Iterator[Site]:
    if value.node.type == "spread_element":
        value = value.tree.value(value.node.children[-1])
    if (call := value.call) is None or len(above) > MAX_NESTING:
        return
    has_path = call.name in ("route", "prefix")
    above = (*above, Segment(call.string(0) if has_path else "", call.line))
    if call.name in ("route", "index") and (module := call.string(int(has_path))):
        file = posixpath.normpath(posixpath.join(posixpath.dirname(source.path), module))
        yield path_site(MOUNT, above, Target(module=module, file=file))
    children = call.argument(-1)
    for each in children.items if children else ():
        yield from _mounts(source, each, above)


FRAMEWORK = Framework(
    "Remix and React Router",
    readers=(
        Reader(_by_file, paths=_FILE),
        Reader(_when_listed, (r"/\+types/", r"function (?:loader|action)\("), _FILE),
        Reader(_listed, ("@react-router/dev/routes",)),
    ),
    has_routes=True,
)
