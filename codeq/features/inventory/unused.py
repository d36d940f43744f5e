"""`list unused`: the functions and types that nothing reaches.

A wrong row gets working code deleted. So a name counts as used wherever any file but prose writes
it, whatever it means there, and whatever a framework or another project may call is left out.
"""

import re
from posixpath import dirname

from codeq.core.facts import ACCESSOR, BOUND, CALLABLE_KINDS, INLINE, TYPE_KINDS, Definition
from codeq.core.words import split
from codeq.features.inventory.items import Inventory, Item, Place
from codeq.features.inventory.written_names import WrittenNames
from codeq.features.map.entry_points import entry_points
from codeq.features.map.sources import sources_in
from codeq.features.routes.route_table import RouteTable
from codeq.frameworks import tool_files, unnamed_uses
from codeq.index.classify import roles
from codeq.index.classify.own_code import is_own
from codeq.index.paths import is_within
from codeq.index.view import View
from codeq.languages.conventions import LIBRARY, EntryPoint, conventions_of
from codeq.languages.resolution import Tree
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Symbol

_LIMITS = "only names that no other code writes are listed, so more may be unused"
_MAX_NAMED = 5
_CALLED_FROM_OUTSIDE = frozenset(
    {"override", "abstract", "virtual", "extern", "native", INLINE, ACCESSOR, BOUND}
)


def inventory(view: View) -> Inventory:
    usage = _Usage(view)
    items = [
        Item(each.qualified_name, Place(each.qualified_name, path, each.line), each.kind, details)
        for path in usage.paths
        for each in view.facts(path).definitions
        if usage.is_unused(path, each)
        for details in [{"kind": each.kind, "end_line": each.end_line}]
    ]
    folders = ", ".join(sorted({each or "." for each in usage.libraries})[:_MAX_NAMED])
    exports = [f"a library's exports are left out, as others may use them: {folders}"]
    return Inventory(items, [_LIMITS, *exports * bool(folders)])


class _Usage:
    def __init__(self, view: View) -> None:
        self._view, self._graph, self._names = view, SymbolGraph(view), WrittenNames(view)
        sources = sources_in(view, "")
        own = [each.path for each in sources.own if not each.roles & roles.MIGRATION]
        self.paths = [each for each in own if not re.search(unnamed_uses.PATHS, each)]
        table = RouteTable(view)
        self._handlers = {found for each in table.routes for found in table.handlers(each)}
        entries = entry_points(view, Tree(view.paths, view.read, dict), "", sources, "")
        programs = [each.path for each in entries if each.kind != LIBRARY]
        # Other projects may use what a library exports.
        serving = {each.path for each in table.routes if is_own(view, each.path)}
        # An application's own packages are there only for it.
        offered = (each for each in entries if not (each.is_internal and serving))
        packages = (dirname(each.path) for each in offered if each.kind == LIBRARY)
        self.libraries = [e for e in packages if not _is_deployed(view, e, serving, programs)]
        if not serving and not _is_program(entries):
            self.libraries.append("")
        reached = (path for path in own if any(is_own(view, each) for each in view.importers(path)))
        self._reached_folders = set(map(dirname, (*reached, *programs)))

    def is_unused(self, path: str, each: Definition) -> bool:
        if each.kind not in CALLABLE_KINDS | TYPE_KINDS or self._names.is_written(path, each):
            return False
        if _is_marked(each) or (path, each) in self._handlers or self._is_public(path, each):
            return False
        is_reached = conventions_of(self._view.files[path].language).is_called_from_outside
        if is_reached and is_reached(each):
            return False
        symbol = Symbol(path, each.qualified_name)
        if each.kind in TYPE_KINDS:
            # A class may be found by its supertype, or be used only through its members.
            members = (d for d in self._view.facts(path).definitions if d.container == symbol.name)
            return not (each.bases or each.container) and not any(
                d.kind in CALLABLE_KINDS | TYPE_KINDS or d.decorators for d in members
            )
        return not each.container or self._only_its_name_calls(symbol, each)

    def _is_public(self, path: str, each: Definition) -> bool:
        if any(local == each.name for _, local in self._view.facts(path).export_aliases):
            return True
        is_offered = any(is_within(path, folder) for folder in self.libraries)
        return each.exported and (is_offered or dirname(path) not in self._reached_folders)

    def _only_its_name_calls(self, symbol: Symbol, member: Definition) -> bool:
        """Not if its type is marked or has a supertype from outside, or is only a literal."""
        graph = self._graph
        owners = [
            above for each in graph.owners(symbol) for above in graph.type_and_supertypes(each)
        ]
        types = [found for each in owners for found in graph.definitions(each)]
        if not types or any(each.kind not in TYPE_KINDS | {"module"} for each in types):
            return False
        # A class in a file of another name may reopen a library's.
        is_at_home = "".join(split(types[0].name)) in symbol.path.lower().replace("_", "")
        if graph.file(symbol.path).rules.reopened_types and not is_at_home:
            return False
        if "private" in member.modifiers:
            return True
        if member.exported and self._fits_an_interface(symbol.path, member, types[0]):
            return False
        is_inherited = any(each.kind in ("interface", "trait") for each in types[:1])
        is_foreign = any(
            not any(base.rpartition(".")[2] == other.name for other in types if other is not each)
            for each in types
            for base in each.bases
        )
        return not (is_inherited or is_foreign or any(map(_is_decorated, types)))

    def _fits_an_interface(self, path: str, member: Definition, owner: Definition) -> bool:
        """A library calls it, if its type is private or most of its methods are never named."""
        if not owner.exported:
            return True
        beside = (d for d in self._view.facts(path).definitions if d.container == member.container)
        methods = [each for each in beside if each.kind in CALLABLE_KINDS and not _is_marked(each)]
        return 2 * sum(self._names.is_written(path, each) for each in methods) < len(methods)


def _is_deployed(view: View, package: str, serving: set[str], programs: list[str]) -> bool:
    """An application is often packaged as a library is, only to be installed in its container."""
    has_all = all(any(is_within(path, package) for path in each) for each in (serving, programs))
    return has_all and any(each in view for each in tool_files.DEPLOYMENTS)


def _is_program(entries: list[EntryPoint]) -> bool:
    """One that starts near the top, and so is not a library's tool."""
    return any(each.kind != LIBRARY and each.path.count("/") < 3 for each in entries[:1])


def _is_marked(each: Definition) -> bool:
    """As something that a language or a framework calls."""
    return (
        each.declaration
        or _is_decorated(each)
        or not _CALLED_FROM_OUTSIDE.isdisjoint(each.modifiers)
        or bool(re.fullmatch(unnamed_uses.NAMES, each.name))
        or bool(re.search(unnamed_uses.GENERATED_TYPES, each.container))
    )


def _is_decorated(each: Definition) -> bool:
    return not unnamed_uses.HARMLESS_DECORATORS.issuperset(each.decorators)
