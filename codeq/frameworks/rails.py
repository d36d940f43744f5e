"""Rails: routes, associations and views, which its conventions tie to classes and methods."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codeq.core.facts import IMPLICIT, Import, Reference
from codeq.core.sites import ROUTE, TABLE_MODEL, Segment, Site, Target
from codeq.frameworks.framework import Finding, Framework, Reader
from codeq.frameworks.inflection import plural, singular, snake_case
from codeq.frameworks.routing import MAX_NESTING, VERBS, Segments, methods_in, path_site
from codeq.languages.common.calls import Call, Value
from codeq.languages.common.source_file import SourceFile

_MODEL_BASE = r"ApplicationRecord\b|ActiveRecord(?:::|\.)Base\b"
_ACTIONS = (
    ("index", "GET", "collection", ""),
    ("create", "POST", "collection", ""),
    ("new", "GET", "collection", "new"),
    ("edit", "GET", "member", "edit"),
    ("show", "GET", "member", ""),
    ("update", "PUT PATCH", "member", ""),
    ("destroy", "DELETE", "member", ""),
)
_BLOCKS = ("namespace", "scope", "member", "collection", "controller")
_MAX_OPTIONAL_PARTS = 4


class _Scope(NamedTuple):
    """What a block gives to the routes inside it."""

    prefixes: Segments = ()
    module: str = ""  # the controllers' folder, ending in "/"
    controller: str = ""
    collection: Segments = ()
    member: Segments = ()
    # The words that they give a route's name, as `admin_note` in `edit_admin_note_path`.
    name: str = ""
    collection_name: str = ""
    is_on_resource: bool = False  # a route's own word then comes first

    def on(self, part: str) -> "_Scope":
        if part == "collection":
            name = self.collection_name
            return self._replace(prefixes=self.collection, name=name, is_on_resource=True)
        return (
            self._replace(prefixes=self.member, is_on_resource=True) if part == "member" else self
        )

    def named(self, word: str) -> str:
        words = (word, self.name) if self.is_on_resource else (self.name, word)
        return "_".join(filter(None, words))

    @property
    def controller_path(self) -> str:
        """Such as `admin/users`. A leading slash leaves the module, which stands in for none."""
        is_absolute = self.controller.startswith("/")
        return (self.controller if is_absolute else self.module + self.controller).strip("/")


def _routes(source: SourceFile) -> Iterator[Finding]:
    scopes: dict[Call | None, _Scope] = {None: _Scope()}
    words = f"{VERBS.lower()}|match|root|mount|resources|resource|{'|'.join(_BLOCKS)}"
    for call, parent in source.nested_calls(words):
        scope = scopes[call] = scopes[parent]
        if call.receiver or len(scope.prefixes) > MAX_NESTING:
            continue
        if call.name in _BLOCKS:
            scopes[call] = _entered(scope, call)
        elif call.name in ("resources", "resource"):
            for name in (each for each in call.arguments.items if each.string):
                inner = scopes[call] = _resource(scope, call, name.string or "")
                yield from _actions(inner, call)
                yield from _links(inner, name)
        elif call.name == "mount":  # another application answers all below a path
            at = call.argument(None, "at") or next(
                (v for k, v in call.arguments.entries if k), None
            )
            if at and at.string:
                yield path_site(ROUTE, (*scope.prefixes, Segment(f"{at.string}/*", call.line)))
        else:
            yield from _single(scope.on(call.string(None, "on")), call)


def _entered(scope: _Scope, call: Call) -> _Scope:
    name = call.string(0)
    if call.name == "controller":
        return scope._replace(controller=name)
    if call.name not in ("namespace", "scope"):
        return scope.on(call.name)
    module = _option(call, "module", name if call.name == "namespace" else "")
    return scope._replace(
        prefixes=(*scope.prefixes, Segment(_option(call, "path", name), call.line)),
        module=_inside(scope.module, module),
        controller=_option(call, "controller", scope.controller),
        name=scope.named(_option(call, "as", name if call.name == "namespace" else "")),
    )


def _resource(scope: _Scope, call: Call, name: str) -> _Scope:
    path, key = _option(call, "path", name), _option(call, "param", "id")
    collection = (*scope.prefixes, Segment(path, call.line))
    member = (*scope.prefixes, Segment(f"{path}/:{key}", call.line))
    nested = (*scope.prefixes, Segment(f"{path}/:{singular(name)}_{key}", call.line))
    word = _option(call, "as", name)
    one, many = singular(word), word if singular(word) != word else f"{word}_index"
    if call.name == "resource":
        member, nested, name, one, many = collection, collection, plural(name), word, word
    module = _inside(scope.module, _option(call, "module"))
    inner = _Scope(nested, module, _option(call, "controller", name), collection, member)
    return inner._replace(name=scope.named(one), collection_name=scope.named(many))


def _actions(scope: _Scope, call: Call) -> Iterator[Site]:
    only, but = _listed(call, "only"), _listed(call, "except") or []
    for action, methods, on, tail in _ACTIONS:
        is_absent = action == "index" and call.name == "resource"
        is_left_out = (only is not None and action not in only) or action in but
        if not is_absent and not is_left_out:
            name = scope.on("member" if action == "new" else on).named(tail)
            yield from _sites(scope.on(on), Segment(tail, call.line), methods, action, name)


def _listed(call: Call, key: str) -> list[str] | None:
    """The actions that an option names; None if it is absent or computed."""
    value = call.argument(None, key)
    if value and value.call and value.call.name == "freeze":
        value = value.call.receiver
    is_literal = value and (value.strings or re.fullmatch(r"(?:%\w)?[\[(]\s*[\])]", value.text))
    return value.strings if value and is_literal else None


def _single(scope: _Scope, call: Call) -> Iterator[Finding]:
    """`get "/path" => "users#show"`, the same with `to:`, or `get :show` inside a resource."""
    if not call.arguments.entries:
        return
    key, first = call.arguments.entries[0]
    path = "/" if call.name == "root" else (key or first).string
    if path is None:
        return
    to = call.argument(None, "to") or (first if key or call.name == "root" else None)
    if to and "#" in (to.string or ""):
        controller, _, action = (to.string or "").partition("#")
    elif to and not to.string and not call.argument(None, "action"):
        controller = action = ""  # a redirect or a Rack application
    else:  # `post "stories/preview"` is stories#preview
        folder, _, name = path.strip("/").rpartition("/")
        controller = _option(call, "controller") or scope.controller or folder
        to = call.argument(None, "action") or to
        action = (to.string if to else None) or name.replace("-", "_")
    scope = scope._replace(controller=controller or scope.controller)
    via = call.argument(None, "via")
    methods = " ".join(via.strings) if via else call.name.replace("root", "get")
    spelt = re.sub(r"[/-]", "_", path.strip("/")) if re.fullmatch(r"[\w/-]+", path) else ""
    word = _option(call, "as", "root" if call.name == "root" else spelt)
    yield from _sites(scope, Segment(path, call.line), methods, action, word and scope.named(word))
    if re.fullmatch(r"\w+", action):
        yield from _links(scope, to or first, action)


def _sites(scope: _Scope, segment: Segment, methods: str, action: str, name: str) -> Iterator[Site]:
    file = f"controllers/{scope.controller_path}_controller.rb"
    target = Target(file=file, member=action) if action else Target()
    for text in dict.fromkeys(_spellings(segment.text.replace("(.:format)", ""))):
        segments = (*scope.prefixes, segment._replace(text=text))
        site = path_site(ROUTE, segments, target, methods=methods_in(methods))
        yield site._replace(takes_format=True, route_name=name)


def _links(scope: _Scope, written: Value, action: str = "") -> Iterator[Import | Reference]:
    """A route uses its controller and its action."""
    if re.fullmatch(r"[a-z][\w/]*", scope.controller_path):
        controller = _constant(f"{_camelised(scope.controller_path)}Controller", *written.position)
        yield controller
        if action:
            column = controller.column + max(0, written.text.rfind(action))
            yield Reference(action, controller.line, column, "string", controller.alias)


def _spellings(pattern: str, parts: int = _MAX_OPTIONAL_PARTS) -> Iterator[str]:
    """A pattern with and without each part in brackets."""
    optional = re.search(r"\(([^()]*)\)", pattern)
    if not optional or not parts:
        yield pattern
        return
    for kept in ("", optional[1]):
        yield from _spellings(pattern.replace(optional[0], kept, 1), parts - 1)


def _associations(source: SourceFile) -> Iterator[Finding]:
    """The method that `belongs_to :user` or `has_one :user` defines gives a `User`."""
    defined = {(each.line, each.name): each for each in source.facts.definitions}
    for call in source.calls("belongs_to|has_one"):
        name = call.argument(0)
        method = defined.get((name.position[0], name.string or "")) if name else None
        if name and method and not call.argument(None, "polymorphic through"):
            named = call.argument(None, "class_name")
            held = (named.string or named.name) if named else _camelised(method.name)
            yield method._replace(type=held.replace("::", "."))
            if not named:  # else the parser has seen the class's name
                yield _constant(held, *name.position)


def _actions_of(template: str) -> list[tuple[str, str]]:
    """An action or a mail renders the view that has its name."""
    if not (found := re.fullmatch(r"((?:.*/)?app)/views/(.+)/([^_./][^./]*)\.[^/]+", template)):
        return []
    app, owner, action = found.groups()
    paths = (f"{app}/controllers/{owner}_controller.rb", f"{app}/mailers/{owner}.rb")
    return [(path, action) for path in paths]


def _option(call: Call, key: str, default: str = "") -> str:
    value = call.argument(None, key)
    return default if value is None or value.string is None else value.string


def _inside(module: str, name: str) -> str:
    return f"{module}{name}/" if name else module


def _constant(name: str, line: int, column: int) -> Import:
    return Import(name, line, column, alias=name.replace("::", "."), form=IMPLICIT)


def _camelised(path: str) -> str:
    steps = ("".join(word.capitalize() for word in step.split("_")) for step in path.split("/"))
    return "::".join(steps)


def _models(source: SourceFile) -> Iterator[Site]:
    """`Order::Line` has `order_lines` if `Order` is a model or sets a prefix, and else `lines`."""
    if re.search(r"self\.(?:table_name|abstract_class) =", source.text):
        return
    for each in source.facts.definitions:
        if each.kind == "class" and re.search(_MODEL_BASE, " ".join(each.bases[:1])):
            *outer, last = map(snake_case, each.qualified_name.split("."))
            before, underscore, word = last.rpartition("_")
            plain = before + underscore + plural(word)
            name, model = "_".join((*map(singular, outer), plain)), Target((each.qualified_name,))
            yield Site(TABLE_MODEL, name, each.line, each.column, target=model, value=plain)


FRAMEWORK = Framework(
    "Rails",
    readers=(
        Reader(_routes, paths=r"(?:^|/)config/routes(?:/.+)?\.rb$"),
        Reader(_associations, ("belongs_to", "has_one")),
        Reader(_models, ("< ApplicationRecord", "< ActiveRecord::Base")),
    ),
    implicit_renderers=_actions_of,
    has_routes=True,
    private_folder=("config/application.rb", "lib/"),
)
