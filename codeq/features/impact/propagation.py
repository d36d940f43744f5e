"""Follows a change outward, from each affected definition to those that use it."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from codeq.core.facts import CALLABLE_KINDS, EVERYTHING, SELF, SUPER
from codeq.core.observer import observer
from codeq.core.sites import PROCEDURE, REGISTRATION, ROUTE, TASK
from codeq.features.impact.changes import INSTANCE_SIGIL
from codeq.features.impact.edits import REMOVED
from codeq.features.impact.targets import ChangeSet
from codeq.features.impact.template_tags import tag_uses
from codeq.features.impact.test_conventions import has_inline_tests
from codeq.features.impact.work_limits import WorkLimit, plainly_affected_tests
from codeq.features.wires.graph import wired_graph
from codeq.index.classify import roles
from codeq.languages.templates import template_of
from codeq.symbols.model import DISPATCH, HTTP, NAME_ONLY, OVERRIDE, Edge, Symbol, by_file

_MAX_NAMESAKES = 3
_SURER = (DISPATCH, HTTP)  # guesses that lead on, even after another
_CONSTRUCTORS = ("constructor", "__construct")


class Step(NamedTuple):
    """How a change reaches one place."""

    holder: Symbol  # what is affected; with no name, a file's top-level code
    depth: int  # how many files lie between it and the change, itself included
    cause: "Step | None" = None  # None for the change itself
    edge: Edge | None = None  # None where a member affects its type
    is_guess: bool = False  # some use on the way is name-only
    only_tests: bool = False  # of its users, only tests are affected
    is_for_effect: bool = False  # it imports its cause by name, but only so that it runs
    is_untraced: bool = False  # some use on the way is name-only, and not a call of a supertype's

    def chain(self) -> Iterator["Step"]:
        """From here back to the change."""
        step: Step | None = self
        while step:
            yield step
            step = step.cause

    def files_before(self) -> list[str]:
        """The files that lead to its own, starting with the changed one."""
        return [path for path, _ in groupby(each.holder.path for each in self.chain())][:0:-1]


class Propagation:
    """Spreads breadth first. `reached` has each file's steps, the nearest first."""

    def __init__(self, change: ChangeSet, max_depth: int | None, for_tests: bool = False) -> None:
        self._for_tests = for_tests  # a missed test costs more than a needless one
        self.view, self.graph = change.view, wired_graph(change.view)
        self.reached: dict[str, list[Step]] = {}
        self.stopped_at: int | None = None  # the last depth, if the change goes further
        self.affected: dict[Symbol, Step] = {}
        self._waiting: dict[int, list[Step]] = {}  # by depth
        self._rare: dict[str, bool] = {}  # by name
        self._used: set[Symbol] = set()
        self._used_elsewhere: set[str] = set()  # files
        self._rendered: set[Symbol] = set()  # used by a template, which leads no further
        self.change, self.max_depth = change, max_depth
        self._changed = set(change.symbols)
        removed = (Symbol(e.path, e.symbol or "") for e in change.listed if e.status == REMOVED)
        self._removed_variables = {e for e in removed if e.short_name.startswith(INSTANCE_SIGIL)}
        self.limit = WorkLimit(self.graph, self._changed)
        self._registrations = {(p, s.router, s.line) for p, s in self.view.sites(REGISTRATION)}
        self._unlisted = {  # files that change whole, and are no tests
            path
            for path, name in change.symbols
            if not (
                name
                or self.view.files[path].roles & roles.TEST
                or has_inline_tests(self.view, path)
            )
        }
        self._plain_tests: set[str] = set()
        if max_depth is None:
            self._plain_tests = plainly_affected_tests(self.graph, self._unlisted)
        self._untraced = self._unlisted | self._plain_tests
        for symbol in change.symbols:
            self._start(symbol)
        self._run(max_depth)
        for steps in self.reached.values():
            steps.sort(key=lambda step: (step.depth, step.is_guess, _is_import(step)))

    def _run(self, max_depth: int | None) -> None:
        depth = 0
        while self._waiting:
            steps = self._closed_within_files(depth)
            if not steps:
                depth += 1
                observer().step(f"{len(self.reached)} files affected within {depth} steps")
                continue
            self.limit.plan([each.holder for each in steps if _is_named(each.holder)])
            if depth and (self.limit.is_passed() if max_depth is None else depth >= max_depth):
                self.stopped_at = depth
                return
            self._spread(steps)

    def _ignored_for(self, causes: Iterable[Symbol]) -> Container[str]:
        """The files whose uses of some causes would tell nothing new, as they change whole.

        Whether a member is used decides whether its type is affected, unless it is already.
        """
        owners = (owner for each in causes if "." in each.name for owner in self.graph.owners(each))
        is_settled = all(Symbol(each.path) in self._changed for each in owners)
        return self._untraced if is_settled else ()

    def _closed_within_files(self, depth: int) -> list[Step]:
        """Takes the waiting steps of a depth, with all that they affect in their own files."""
        taken: list[Step] = []
        while steps := self._waiting.pop(depth, None):
            taken += steps
            causes_in: dict[str, dict[Symbol, Step]] = {}
            for step in steps:
                if _is_named(step.holder):
                    causes_in.setdefault(step.holder.path, {})[step.holder] = step
                elif step.holder.name:
                    self._affect_owners(step)
            for path, causes in causes_in.items():
                if path not in self._unlisted or not self._ignored_for(causes):
                    self._follow(self.graph.incoming(causes, within=path), causes)
        return taken

    def _start(self, symbol: Symbol) -> None:
        """A whole file or type changes with everything in it."""
        self._affect(Step(symbol, 0))
        if symbol.name and symbol.path in self.change.edited:
            return
        for name in self.graph.file(symbol.path).defined:
            if not symbol.name or name.startswith(f"{symbol.name}."):
                self._affect(Step(Symbol(symbol.path, name), 0))

    def _affect(self, step: Step) -> None:
        definitions = self.graph.definitions(step.holder)
        if definitions and all(each.only_extends for each in definitions):
            return  # the users of the type that it adds to need use nothing of it
        known = self.affected.get(step.holder)
        if known is None or (step.only_tests, step.depth) < (known.only_tests, known.depth):
            self.affected[step.holder] = step
            if not self._is_test_case(step.holder):
                self._waiting.setdefault(step.depth, []).append(step)

    def _is_test_case(self, symbol: Symbol) -> bool:
        return (
            bool(self.view.files[symbol.path].roles & roles.TEST)
            and symbol.short_name.lower().startswith("test")
            and all(each.kind in CALLABLE_KINDS for each in self.graph.definitions(symbol))
        )

    def _spread(self, steps: list[Step]) -> None:
        causes = {step.holder: step for step in steps if _is_named(step.holder)}
        traced = self.graph.traced
        sought = filter(self.limit.allows_search, causes) if self.max_depth is None else causes
        incoming = self.graph.incoming(sought, ignored=self._ignored_for(causes), only_likely=True)
        uses = [*tag_uses(self.graph, causes, self._plain_tests), *incoming]
        for edges in by_file(uses).values():
            self._follow(edges, causes)
        self.limit.work += self.graph.traced - traced
        for symbol, step in causes.items():
            # What generated code declares, it calls on behalf of clients, which are known.
            replaced = [s for s in self.graph.overridden(symbol) if not self._is_generated(s.path)]
            is_routed = symbol not in self._used and self._is_routed(symbol)
            is_called = is_routed or (symbol in self._used and not self._overrides_library(symbol))
            if symbol in self._removed_variables:
                continue  # it matters only to what still reads it
            if not is_called or any(map(self._may_call_subtypes, replaced)):
                self._affect_owners(step)
            elif replaced or is_routed or symbol in self._rendered:
                # Its callers are known, but a test may hand the type to any one of them.
                self._affect_owners(step, only_tests=True)
        # One cause a file is enough, and top-level code is the one that reaches furthest.
        widest: dict[str, Step] = {}
        for step in sorted(steps, key=lambda step: bool(step.holder.name)):
            widest.setdefault(step.holder.path, step)
        for step in widest.values():
            self._reach_importers(step)
            is_template = self._for_tests and template_of(step.holder.path)
            if is_template or all(template_of(each.holder.path) for each in step.chain()):
                self._reach_renderers(step)

    def _reach_renderers(self, cause: Step) -> None:
        for edge in self.graph.renderers(cause.holder.path):
            self._record(edge, cause)
            if template_of(edge.source.path):
                self._affect(self.reached[edge.source.path][-1])

    def _follow(self, edges: Iterable[Edge], causes: Mapping[Symbol, Step]) -> None:
        for edge in edges:
            if likely := self._likely(edge):
                if _shows_a_caller(edge):
                    self._used.update(likely)
                if template_of(edge.source.path):
                    self._rendered.update(likely)
                self._record(edge, min(map(causes.__getitem__, likely), key=_guessed))

    def _likely(self, edge: Edge) -> Sequence[Symbol]:
        """A template has no imports to speak for a guess, so a rare name must do."""
        is_rendered = self._for_tests and template_of(edge.source.path)
        if is_rendered and self._is_rare(edge.targets[0].short_name):
            return edge.targets
        return self.graph.likely(edge)

    def _is_surer(self, edge: Edge) -> bool:
        return edge.kind in _SURER or self.graph.is_named_by_receiver(edge)

    def _is_rare(self, name: str) -> bool:
        if name not in self._rare:
            facts = map(self.view.facts, self.view.definers(name))
            namesakes = (d for each in facts for d in each.definitions if d.name == name)
            self._rare[name] = next(islice(namesakes, _MAX_NAMESAKES, None), None) is None
        return self._rare[name]

    def _overrides_library(self, member: Symbol) -> bool:
        """Then the library calls it, whoever else does."""
        marks = (m for d in self.graph.definitions(member) for m in (*d.decorators, *d.modifiers))
        return "override" in map(str.lower, marks) and not self.graph.overridden(member)

    def _may_call_subtypes(self, member: Symbol) -> bool:
        """Whether the type that has a member may run what replaces it, as a base class does."""
        owner = Symbol(member.path, member.name.rpartition(".")[0])
        is_interface = any(each.kind == "interface" for each in self.graph.definitions(owner))
        return not (is_interface or self.graph.file(member.path).rules.implicit_interfaces)

    def _is_generated(self, path: str) -> bool:
        return bool(self.view.files[path].roles & roles.GENERATED)

    def _is_routed(self, member: Symbol) -> bool:
        sites = self.view.sites_in(member.path) if "." in member.name else ()
        kinds = {each.kind for each in sites if each.target.member == member.short_name}
        if TASK in kinds:
            # What names a job's class may queue it. What names a job's object only registers it.
            owners = (d for each in self.graph.owners(member) for d in self.graph.definitions(each))
            return ROUTE in kinds or any(each.kind == "constant" for each in owners)
        return ROUTE in kinds or PROCEDURE in kinds

    def _affect_owners(self, step: Step, only_tests: bool = False) -> None:
        """A member that is run without being named affects everything that uses its type."""
        for owner in self.graph.owners(step.holder):
            kinds = {each.kind for each in self.graph.definitions(owner)}
            if kinds - {"module"} or (
                kinds and self.graph.file(step.holder.path).rules.mixin_modules
            ):
                narrow = only_tests or step.only_tests
                through = Step(owner, step.depth, step, None, step.is_guess or narrow, narrow)
                self._affect(through._replace(is_untraced=step.is_untraced))

    def _reach_importers(self, cause: Step) -> None:
        """Top-level code affects every importer. A definition affects those that hide their use."""
        is_top_level = not cause.holder.name
        for edge in self.graph.single_imports(cause.holder.path):
            link, path = edge.link, edge.source.path
            if link and self.graph.takes_whole_file(path, link):
                self._reach_users_of_value(edge, cause)
                continue
            if not link or path in self.change.deleted or (link.member and not is_top_level):
                continue
            is_alone = len(link.files) == 1
            if not is_alone and link.source.alias:
                continue
            if (is_top_level and is_alone) or self.graph.file(path).hides_use_of(link):
                self._record(edge, cause, not link.member and self._is_only_run(cause))

    def _is_only_run(self, cause: Step) -> bool:
        """A changed module that nothing uses, where even an import for effect binds a name."""
        path, name = cause.holder
        if name or cause.depth or not self.graph.file(path).rules.imports_are_members:
            return False
        return path not in self._used_elsewhere

    def _reach_users_of_value(self, first: Edge, cause: Step) -> None:
        """Follows an import of a whole file to the uses of its name, through any re-exports."""
        pending, seen = [(first, cause, "")], set()
        for edge, before, taken in pending:
            path, link = edge.source.path, edge.link
            if link is None or path in self.change.deleted or (path, link) in seen:
                continue
            seen.add((path, link))
            count = len(self.reached.get(path, ()))
            self._record(edge, before)
            source, file = link.source, self.graph.file(path)
            for step in self.reached.get(path, [])[count:]:
                for use in self.view.references(path, source.alias) if source.alias else ():
                    self._affect(step._replace(holder=Symbol(path, file.holder(use.line))))
                name = taken if source.exported_as == EVERYTHING else source.exported_as
                for each in self.graph.incoming([Symbol(path)]) if name else ():
                    if each.link and each.link.member in (name, EVERYTHING, ""):
                        pending.append((each, step, name))

    def _record(self, edge: Edge, cause: Step, is_for_effect: bool = False) -> None:
        path, is_name_only = edge.source.path, edge.certainty == NAME_ONLY
        if cause.only_tests and not self.view.files[path].roles & roles.TEST:
            return
        file = self.graph.file(path)
        holder = Symbol(path, file.holder(edge.line))
        if _is_own_mention(holder, edge, cause):
            return
        depth = cause.depth + (path != cause.holder.path)
        is_guess = cause.is_guess or is_name_only
        is_untraced = cause.is_untraced or (is_name_only and edge.kind != DISPATCH)
        step = Step(holder, depth, cause, edge, is_guess, False, is_for_effect, is_untraced)
        self.reached.setdefault(path, []).append(step)
        if path != cause.holder.path and not _is_import(step):
            self._used_elsewhere.add(cause.holder.path)
        if edge.kind == HTTP and template_of(path):
            leads_on = False  # showing a form does not send it
        elif is_for_effect or (self._for_tests and template_of(path)):
            leads_on = True
        elif edge.kind == OVERRIDE or (
            is_name_only and cause.is_guess and not self._is_surer(edge)
        ):
            leads_on = False
        elif edge.kind == "import":
            leads_on = edge.link is not None and file.hides_use_of(edge.link)
        elif holder.name:
            leads_on = holder.name != file.rules.public_list
        else:
            # A name that merely stands at the top level may be there to be exported.
            may_export = edge.syntax == "string" or path == cause.holder.path or file.export_aliases
            leads_on = edge.syntax == "call" or edge.link is not None or not may_export
        if leads_on and (*holder, edge.line) in self._registrations:
            # A procedure's clients are known, so its router's other clients are not affected.
            self._affect(step._replace(is_guess=True, only_tests=True))
        elif leads_on:
            self._affect(step)


def _is_named(symbol: Symbol) -> bool:
    """False for top-level code, and for members that run whenever their type is used."""
    owner, _, name = symbol.name.rpartition(".")
    is_dunder = name.startswith("__") and name.endswith("__")
    is_special = is_dunder or name in (*_CONSTRUCTORS, owner.rpartition(".")[2])
    return not is_special if owner else name not in ("", "__all__")


def _shows_a_caller(edge: Edge) -> bool:
    """After these, a library may still be what calls the member."""
    is_untraced = edge.certainty == NAME_ONLY and edge.kind != DISPATCH
    is_on_self = edge.receiver == SUPER or (edge.receiver == SELF and is_untraced)
    return edge.kind != OVERRIDE and not is_on_self


def _is_own_mention(holder: Symbol, edge: Edge, cause: Step) -> bool:
    """A member that names its type, as its receiver or for a logger, runs none of the others."""
    is_through_member = cause.cause is not None and cause.edge is None
    is_beside = holder.path.rpartition("/")[0] == cause.holder.path.rpartition("/")[0]
    is_member = is_beside and holder.name.startswith(f"{cause.holder.name}.")
    return is_through_member and is_member and edge.syntax != "call"


def _guessed(step: Step) -> tuple[bool, bool]:
    return step.only_tests, step.is_guess


def _is_import(step: Step) -> bool:
    return step.edge is not None and step.edge.kind == "import"
