"""Classes that are jobs because they extend an abstract one."""

from collections.abc import Iterator

from codeq.core.facts import CALLABLE_KINDS, SELF, Definition
from codeq.core.sites import INHERITED, PROVIDES, TASK, Site, Target
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Symbol


def inherited_tasks(graph: SymbolGraph) -> list[tuple[str, Site]]:
    """A site for each function that a concrete subtype runs as its job, its own first."""
    known: dict[str, list[tuple[str, Site]]] = graph.view.memo("inherited tasks")
    if TASK not in known:
        graph = SymbolGraph(graph.view)  # what is kept must owe nothing to earlier lookups
        sites = graph.view.sites(TASK)
        declared = {(path, site.name) for path, site in sites if site.role == PROVIDES}
        found = (
            (heir.path, _task(base, each, member))
            for path, base in sites
            if base.role == INHERITED
            for heir, each in _subtypes(graph, Symbol(path, base.target.names[0]))
            if "abstract" not in each.modifiers and (heir.path, each.name) not in declared
            for member in _members_run(graph, heir, base.target.member)
        )
        known[TASK] = list(dict.fromkeys(found))
    return known[TASK]


def _task(base: Site, heir: Definition, member: str) -> Site:
    target = Target((heir.name,), member=member)
    return Site(TASK, heir.name, heir.line, heir.column, target=target, form=base.form)


def _subtypes(graph: SymbolGraph, base: Symbol) -> Iterator[tuple[Symbol, Definition]]:
    view, found = graph.view, [base]
    for above in found:
        for path in view.files_mentioning(above.short_name):
            for each in view.facts(path).definitions:
                heir = Symbol(path, each.qualified_name)
                is_named = any(name.rpartition(".")[2] == above.short_name for name in each.bases)
                if is_named and heir not in found and above in graph.type_and_supertypes(heir):
                    found.append(heir)
                    yield heir, each


def _members_run(graph: SymbolGraph, heir: Symbol, entry: str) -> list[str]:
    """The abstract methods that an inherited entry calls, and the entry if it does any more.

    An entry that only passes the job on would tie each job's senders to all the others.
    """
    for owner in graph.type_and_supertypes(heir):
        for body in graph.definitions(Symbol(owner.path, f"{owner.name}.{entry}")):
            abstract = {
                each.name
                for each in graph.view.facts(owner.path).definitions
                if each.container == owner.name and each.kind in CALLABLE_KINDS
                if "abstract" in each.modifiers
            }
            if not abstract:
                return [entry]
            calls = (
                each.name if each.receiver in ("", SELF) and each.name in abstract else entry
                for each in graph.view.references(owner.path)
                if each.kind == "call" and body.line <= each.line <= body.end_line
            )
            return sorted(dict.fromkeys(calls), key=entry.__eq__) or [entry]
    return []
