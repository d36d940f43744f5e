"""Gin, and Echo and httprouter, which declare routes as it does."""

import re
from collections.abc import Iterator

from codeq.core.sites import ROUTE
from codeq.frameworks.framework import Finding, Framework, Reader
from codeq.frameworks.go_http import handled_by, router_variables
from codeq.frameworks.routers import Routers
from codeq.frameworks.routing import VERBS, methods_in, path_site
from codeq.languages.common.calls import Call
from codeq.languages.common.source_file import SourceFile

_METHODS_FIRST = ("Match", "Handle", "Add", "Handler", "HandlerFunc")
_FOLDERS = ("Static", "StaticFS")
_FILES = ("StaticFile", "StaticFileFS", "File", "FileFS")


def _routes(source: SourceFile) -> Iterator[Finding]:
    routers = Routers(source, "Group")
    packages = {each.alias for each in source.facts.imports}
    for call in source.calls("|".join((VERBS, "Any", *_METHODS_FIRST, *_FOLDERS, *_FILES))):
        # `slog.Any("error", err)` is a package's function, and no router's method.
        if call.start and call.start.typed_name not in packages and len(call.arguments.items) > 1:
            yield from _declared(routers, call)
    yield from routers.groups()
    yield from routers.passed(router_variables(source.text, "Group"))


def _declared(routers: Routers, call: Call) -> Iterator[Finding]:
    first, *rest = items = call.arguments.items
    if call.name in _FOLDERS + _FILES:
        for route in routers.unhandled(call, first, ("GET",)) if first.string else ():
            *outer, own = route.segments
            own = own._replace(text=own.text.rstrip("/") + "/*") if call.name in _FOLDERS else own
            yield path_site(ROUTE, (*outer, own), router=route.router, methods=route.methods)
        return
    methods = methods_in(first.text if call.name in _METHODS_FIRST else call.name)
    path, *handlers = rest if call.name in _METHODS_FIRST else items
    if handlers and (methods or call.name == "Any") and " " not in (path.string or ""):
        # Echo takes middleware after the handler, and Gin before it.
        handler = handlers[0 if re.search(r"labstack/echo", routers.source.text) else -1]
        yield from handled_by(routers.source, routers.unhandled(call, path, methods), handler)


_CUES = (r"gin\b(?<!\wgin)", r"echo\b", r"httprouter\b", rf"\.(?:{VERBS})\(\"[/\"]")

FRAMEWORK = Framework("Gin", readers=(Reader(_routes, _CUES),), has_routes=True)
