"""Vuex's actions and mutations, the modules that hold them, and the code that runs them."""

import re
from collections.abc import Iterator

from codeq.core.sites import CONSUMES, NAMESPACED, STORE_ACTION, STORE_MODULE, Site, Target
from codeq.frameworks.framework import Finding, Framework, Reader
from codeq.frameworks.listeners import entries_of, listening
from codeq.frameworks.routing import target_at
from codeq.languages.common.calls import Call, Value
from codeq.languages.common.source_file import SourceFile

# By what declares or sends it. A site's `value` is one of these.
_SORTS = {
    **dict.fromkeys(("actions", "dispatch", "mapActions"), "action"),
    **dict.fromkeys(("mutations", "commit", "mapMutations"), "mutation"),
}
_OWN_FILE = r"(?:^|/)(actions|mutations)\.[jt]s$"
_KEY = r"[\w/.-]+"


def _handlers(source: SourceFile) -> Iterator[Finding]:
    if "defineStore" in source.text:  # Pinia's are called like any method
        return
    form = NAMESPACED if "namespaced: true" in source.text else ""
    for section in ("actions", "mutations"):
        for name, value in (e for each in source.assigned(section) for e in _members(source, each)):
            site = Site(STORE_ACTION, name, *value.position, form=form, value=_SORTS[section])
            yield from listening(source, site, value, name)


def _members(source: SourceFile, mapping: Value) -> Iterator[tuple[str, Value]]:
    is_object = mapping.node.type == "object"
    return entries_of(source, mapping) if is_object else iter(())


def _exported(source: SourceFile) -> Iterator[Site]:
    """A module is often split into files that are named for its sections."""
    section = re.search(_OWN_FILE, source.path)
    is_vuex = re.search(r"\b(?:commit|dispatch)[,( ]|\(_?state\b", source.text)
    for each in source.facts.definitions if section and is_vuex else ():
        is_handler = each.container == "default" or (each.exported and not each.container)
        if section and is_handler and each.kind in ("function", "method"):
            site = Site(STORE_ACTION, each.name, each.line, each.column, target=target_at(each))
            yield site._replace(value=_SORTS[section[1]])


def _modules(source: SourceFile) -> Iterator[Site]:
    named = [each for table in source.assigned("modules") for each in _members(source, table)]
    for call in source.calls("registerModule"):
        if (name := call.string(0)) and (module := call.argument(1)):
            named.append((name, module))
    for name, value in named:
        yield Site(STORE_MODULE, name, *value.position, target=Target((value.name or name,)))


def _sent(source: SourceFile) -> Iterator[Site]:
    for call in source.calls("dispatch|commit"):
        if re.fullmatch(_KEY, key := call.string(0)):
            options = call.argument(2)
            is_root = "store" in call.root.lower() or bool(options and options.get("root"))
            yield _sender(call, key, call.line, call.column, "" if is_root else NAMESPACED)


def _mapped(source: SourceFile) -> Iterator[Site]:
    """Each is sent where it is mapped, for the template's sake, and where a method calls it."""
    usual = next((each.string(0) for each in source.calls("createNamespacedHelpers")), "")
    for call in source.calls("mapActions|mapMutations"):
        names, namespace = call.argument(-1), call.string(0) or usual
        if names is None or (len(call.arguments.items) > 1 and not namespace):
            continue
        for alias, value in names.entries:
            if not re.fullmatch(_KEY, name := value.string or ""):
                continue
            member = re.escape((alias.string or alias.text) if alias else name)
            calls = source.calls(member)
            places = [(each.line, each.column) for each in calls if each.root == "this"]
            for line, column in (value.position, *places):
                yield _sender(call, f"{namespace}/{name}".lstrip("/"), line, column, "")


def _sender(call: Call, key: str, line: int, column: int, form: str) -> Site:
    return Site(STORE_ACTION, key, line, column, CONSUMES, form=form, value=_SORTS[call.name])


FRAMEWORK = Framework(
    "Vuex",
    readers=(
        Reader(_handlers, (r"mutations\b", r"actions(?:: | = )\{(?s:.*?)\b(?:commit|dispatch)\b")),
        Reader(_exported, paths=_OWN_FILE),
        Reader(_modules, (r"modules: \{", r"registerModule\(")),
        Reader(_sent, (r"""dispatch\(\s*+["'`]""", r"""commit\(\s*+["'`]""")),
        Reader(_mapped, (r"map(?:Actions|Mutations)\(",)),
    ),
)
