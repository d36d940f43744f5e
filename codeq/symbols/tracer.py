"""Turns a file's imports and references into edges, and decides how certain each one is.

An edge is resolved if scopes, imports and types lead to its target. If they lead nowhere, it is
a name-only edge to whatever the name could mean. If they lead to a member that the target
overrides, it is a name-only dispatch. If they lead anywhere else, there is no edge.
"""

from collections.abc import Container, Iterable, Iterator

from codeq.core.facts import EVERYTHING, HOST, IMPLICIT, SELF, SUPER, UNKNOWN, Link, Reference
from codeq.core.shared_tuple import MANY
from codeq.languages.templates import template_of
from codeq.symbols.binder import Binder
from codeq.symbols.dispatch import overridden, replacements
from codeq.symbols.extensions import extends_outside, meaning_of
from codeq.symbols.guesses import Guesser
from codeq.symbols.link_index import taken_by
from codeq.symbols.model import (
    DEFAULT,
    DISPATCH,
    NAME_ONLY,
    NAMED_VALUES,
    OUTSIDE,
    OVERRIDE,
    RESOLVED,
    Edge,
    Meaning,
    Symbol,
    syntax_of,
)
from codeq.symbols.modules import MOST_DEFINERS
from codeq.symbols.targets import TargetSet
from codeq.symbols.template_uses import template_references, template_targets, template_words

Imports = list[tuple[Edge, Link]]
_Lead = tuple[Meaning, str, str]  # an edge's targets, certainty and indirection


class Tracer:
    """Gives the edges to some symbols, the surest for each place; with None, every edge.

    With `is_apart`, a place gives its surest edge to each of them.
    """

    def __init__(
        self, binder: Binder, symbols: Iterable[Symbol] | None, is_apart: bool = False
    ) -> None:
        self._binder, self._view = binder, binder.view
        self.targets = TargetSet(binder, symbols)
        self.names = None if symbols is None else set(self.targets.by_name)
        self._is_apart = is_apart or symbols is None
        self._guesses = Guesser(binder, self.targets).candidates
        self._members = {each.short_name for each in self.targets.symbols or () if "." in each.name}
        self._overriding: dict[str, list[Symbol]] = {}
        self._unlikely: dict[tuple[str, str], bool] = {}  # by file and name

    def imports(
        self,
        path: str,
        names: set[str] | None,
        values: Container[str] = (),
        lines: range | None = None,
    ) -> Imports:
        """Of the imports that take these names, or the single value of one of these modules."""
        found: Imports = []
        file = self._binder.file(path)
        for link in self._view.links(path) if names is None or values else file.links.taking(names):
            source = link.source
            if lines is not None and source.line not in lines:
                continue
            steps = taken_by(link).split(".")
            counts = [
                count
                for count, step in enumerate(steps, 1)
                if (step not in ("", EVERYTHING) if names is None else step in names)
            ]
            may_be_value = names is None or (values and any(each in values for each in link.files))
            if may_be_value and link.files and self._takes_value(path, link):
                counts = [1]
            for count in reversed(counts):
                meaning = self._binder.imported(link, ".".join(steps[:count]))
                receiver = ".".join(steps[: count - 1])
                use = Reference(
                    steps[count - 1], source.line, source.column, syntax_of(link), receiver
                )
                if targets := self.targets.among(meaning) if meaning else self._guesses(path, use):
                    edge = self._edge(path, use, targets, RESOLVED if meaning else NAME_ONLY)
                    whole = link if count == len(steps) else None
                    found.append((edge._replace(receiver="", link=whole), link))
        return found

    def edges(
        self,
        path: str,
        names: set[str] | None,
        imports: Imports,
        lines: range | None = None,
        only_likely: bool = False,
    ) -> Iterator[Edge]:
        """From the places that write these names, or those that the imports bind.

        `lines` is only for every name. With `only_likely`, unlikely guesses may be left out.
        """
        yield from self._overrides(path, names, lines)
        yield from self._in_template(path, names)
        used, file = set(), self._binder.file(path)
        anywhere: dict[tuple[str, str], list[_Lead]] = {}  # what holds throughout the file
        # Even an unlikely guess takes the place of an implied import on its line.
        only_likely &= not (template_of(path) or any(e.source.form == IMPLICIT for _, e in imports))
        for use in self.counted_references(path, names, imports, lines):
            if (leads := anywhere.get((use.receiver, use.name))) is None:
                asked, leads = file.lines_asked, list(self._traced(path, use, only_likely))
                if file.lines_asked == asked:
                    anywhere[use.receiver, use.name] = leads
            for lead in leads:
                used.add(use.line)
                yield self._edge(path, use, *lead)
        for edge, link in imports:
            if link.source.form != IMPLICIT or (
                edge.line not in used and link.source.alias != HOST
            ):
                yield edge

    def counted_references(
        self, path: str, names: set[str] | None, imports: Imports, lines: range | None = None
    ) -> list[Reference]:
        found = self._references(path, names, imports, lines)
        self._binder.traced += len(found)
        return found

    def sample(self, path: str) -> Iterator[Edge]:
        """One edge for each way that a name is written, but none through a value."""
        file = self._binder.file(path)
        # In one namespace a name is a fair guess, and thousands of headers are slow to trace.
        is_pooled = file.rules.one_namespace
        imports = [] if is_pooled else self.imports(path, None)
        yield from (edge for edge, _ in imports if edge.certainty == RESOLVED)
        uses = {
            (each.receiver, each.name): each for each in self._references(path, self.names, imports)
        }
        for (receiver, name), use in uses.items():
            if "(" in receiver or receiver.partition(".")[0] in (SELF, SUPER, UNKNOWN):
                continue
            if not is_pooled:
                targets = self.targets.among(meaning_of(self._binder, path, use))
            else:
                is_own = not all(each.exported for each in file.defined.get(name, ()))
                targets = () if receiver or is_own else self._guesses(path, use)
            if targets:
                yield self._edge(path, use, targets, NAME_ONLY if is_pooled else RESOLVED)

    def _references(
        self, path: str, names: set[str] | None, imports: Imports, lines: range | None = None
    ) -> list[Reference]:
        if names is None:
            uses = self._view.uses(path)
            return uses.all() if lines is None else uses.on_lines(lines)
        aliases = {
            edge.link.source.alias.rpartition(".")[2]
            for edge, _ in imports
            if edge.link and edge.certainty == RESOLVED
        }
        aliases = {each for each in aliases if each and each not in names}
        return self._view.references_to(path, names | aliases if aliases else names)

    def _traced(self, path: str, use: Reference, only_likely: bool) -> Iterator[_Lead]:
        meaning = meaning_of(self._binder, path, use)
        if meaning in ((), (OUTSIDE,)):
            if self._is_too_common(use) or (only_likely and self._is_unlikely(path, use)):
                return
            if targets := self._added_outside(path, use) if meaning else self._guesses(path, use):
                yield targets, NAME_ONLY, ""
            return
        if targets := self.targets.among(meaning):
            yield targets, RESOLVED, ""
        may_be_replaced = (not targets or self._is_apart) and not self._is_too_common(use)
        if may_be_replaced and (found := self._replacing(path, use, meaning)):
            yield found, NAME_ONLY, DISPATCH

    def _is_unlikely(self, path: str, use: Reference) -> bool:
        if use.receiver == SELF:
            return False
        if use.receiver.startswith(NAMED_VALUES):
            from codeq.symbols.likelihood import named_by_variable

            if named_by_variable(use.receiver, self.targets.named(use.name, path)):
                return False
        if (found := self._unlikely.get((path, use.name))) is None:
            from codeq.symbols.likelihood import may_guess_likely

            found = not may_guess_likely(self._binder, path, self.targets.named(use.name, path))
            self._unlikely[path, use.name] = found
        return found

    def _is_too_common(self, use: Reference) -> bool:
        """To guess what a mere mention of `flags` means, thousands of files would be read."""
        is_open = self.names is None and use.kind != "call"
        return is_open and len(self._binder.definers(use.name)) > MOST_DEFINERS

    def _edge(
        self, path: str, use: Reference, targets: Meaning, certainty: str, indirection: str = ""
    ) -> Edge:
        _, line, column, syntax, receiver = use[:5]
        source = self._binder.file(path).symbol_at(line, column)
        return Edge(source, targets, line, column, syntax, certainty, receiver, None, indirection)

    def _overrides(self, path: str, names: set[str] | None, lines: range | None) -> Iterator[Edge]:
        binder, sought = self._binder, self.targets.symbols or ()
        if names is not None:
            names = names & self._members
            if len(names) <= MANY:  # reading the file's definitions costs more than asking
                names = {name for name in names if path in binder.definers(name)}
        for each in self._view.facts(path).definitions if names != set() else ():
            is_wanted = (
                (lines is None or each.line in lines) if names is None else each.name in names
            )
            if is_wanted and each.line:
                symbol = Symbol(path, each.qualified_name)
                if symbol not in sought and (
                    found := self.targets.among(overridden(binder, symbol))
                ):
                    yield Edge(
                        symbol, found, each.line, each.column, "reference", indirection=OVERRIDE
                    )

    def _in_template(self, path: str, names: set[str] | None) -> Iterator[Edge]:
        if not (template := template_of(path)) or HOST in self._binder.file(path).aliases:
            return
        if names is None:
            names = template_words(self._binder.file(path).text)
        names = {name for name in names if self.targets.named(name, path)}
        for use in template_references(self._view, path, names):
            namesakes = self.targets.named(use.name, path)
            if targets := template_targets(self._binder, path, template, use, namesakes):
                yield self._edge(path, use._replace(receiver=""), targets, NAME_ONLY)

    def _takes_value(self, path: str, link: Link) -> bool:
        """`require()` gives a module's single value, but `import * as name` does not."""
        if link.member or link.source.kind == "string":
            return link.member == DEFAULT
        return link.source.form == "require" or self._binder.file(path).rules.imports_take_value

    def _added_outside(self, path: str, use: Reference) -> Meaning:
        """The members that the project adds to a type of another project."""
        rules = self._binder.file(path).rules
        if not use.receiver or not (rules.extensions or rules.open_types):
            return ()
        found = tuple(s for s in self._guesses(path, use) if extends_outside(self._binder, s))
        if found and rules.open_types and use.receiver.replace(".", "").isidentifier():
            # `String::from` is no `from` that the project gives to some other type.
            last = use.receiver.rpartition(".")[2]
            if self._binder.outside_name_of(path, use) == last:
                return tuple(s for s in found if s.name.split(".")[-2:-1] == [last])
        return found

    def _replacing(self, path: str, use: Reference, meaning: Meaning) -> Meaning:
        """The members that may run in place of the one that a use leads to."""
        if not any("." in each.name for each in meaning):
            return ()
        if use.name not in self._overriding:
            namesakes = self.targets.named(use.name, path)
            self._overriding[use.name] = [s for s in namesakes if overridden(self._binder, s)]
        return replacements(self._binder, path, use, meaning, self._overriding[use.name])
