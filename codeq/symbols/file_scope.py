"""One file's definitions and imports, arranged for looking names up."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeVar

from codeq.core.enclosing import Nesting
from codeq.core.facts import (
    ACCESSOR,
    CALLABLE_KINDS,
    DOCUMENT_KINDS,
    EVERYTHING,
    IMPLICIT,
    Definition,
    Import,
    Link,
)
from codeq.core.shared_tuple import shared
from codeq.index.view import View
from codeq.languages.name_rules import rules_of
from codeq.symbols.link_index import LinkIndex, taken_by
from codeq.symbols.model import DEFAULT, Meaning, Symbol

Value = TypeVar("Value")


class _kept(Generic[Value]):
    """A `cached_property` of `FileNames` whose value a server keeps for later questions."""

    def __init__(self, compute: Callable[["FileNames"], Value]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, file: "FileNames", _: object = None) -> Value:
        value: Value = file.__dict__.setdefault(self._name, self._compute(file))
        file.kept[self._name] = value
        return value


class FileNames:
    """Everything is read on first use, as most files are asked only one thing."""

    def __init__(self, view: View, path: str) -> None:
        self._view = view
        self.path = path
        self.rules = rules_of(view.files[path].language)
        self.lines_asked = 0  # how often a lookup has depended on where in the file it was made
        self.kept: dict[str, Any] = view.memo("file names").setdefault(path, {})
        self.__dict__.update(self.kept)

    @_kept
    def meanings(self) -> dict[tuple[str, str, int], Meaning]:
        """Of what has been traced, by receiver, name and line; 0 if the line does not matter."""
        return {}

    @property
    def is_package(self) -> bool:
        """Whether it stands for its folder, as `__init__.py` does."""
        return self.path.rpartition("/")[2] == self.rules.package_file

    @property
    def is_read(self) -> bool:
        """Whether its definitions are at hand."""
        return "defined" in self.kept

    @property
    def may_have_single_value(self) -> bool:
        return self.rules.single_values and (
            DEFAULT in self.exported_links
            or DEFAULT in self.export_aliases
            or DEFAULT in self.defined
        )

    @_kept
    def defined(self) -> dict[str, list[Definition]]:
        """Code definitions by qualified name. Overloads and reassignments share one."""
        found: dict[str, list[Definition]] = {}
        for each in self._view.facts(self.path).definitions:
            if each.kind not in DOCUMENT_KINDS:
                found.setdefault(each.qualified_name, []).append(each)
        return found

    @_kept
    def accessors(self) -> dict[tuple[int, int], list[Definition]]:
        """Those that a tool generates, by the place of their field."""
        found: dict[tuple[int, int], list[Definition]] = {}
        for each in self._view.facts(self.path).definitions:
            if ACCESSOR in each.modifiers:
                found.setdefault((each.line, each.column), []).append(each)
        return found

    @_kept
    def containers(self) -> set[str]:
        return {each.container for each in self._view.facts(self.path).definitions}

    @_kept
    def inner_names(self) -> set[str]:
        """The names that are defined inside another definition."""
        return {name.rpartition(".")[2] for name in self.defined if "." in name}

    @_kept
    def type_parameters(self) -> set[str]:
        definitions = self._view.facts(self.path).definitions
        return {name.partition(":")[0] for each in definitions for name in each.type_parameters}

    def declarer_of(self, parameter: str, line: int) -> tuple[Definition, int, str] | None:
        """The definition that has a type parameter at a line; its place there, and its bound."""
        for each in self.enclosing(line):
            # A method may stand outside its generic type.
            for definition in (each, *self.defined.get(each.container, ())):
                for at, written in enumerate(definition.type_parameters):
                    name, _, bound = written.partition(":")
                    if name == parameter:
                        return definition, at, bound
        return None

    @_kept
    def export_aliases(self) -> dict[str, str]:
        return dict(self._view.facts(self.path).export_aliases)

    @_kept
    def public_names(self) -> set[str]:
        """The names in Python's `__all__`."""
        return set(re.findall(r"['\"](\w+)['\"]", self._public_list))

    def shows_to_wildcards(self, name: str) -> bool:
        if name in self.public_names or name in self.export_aliases:
            return True
        if self._lists_all_public_names:
            return False
        is_private = name in self.defined and not any(each.exported for each in self.defined[name])
        return not (is_private and self.rules.wildcards_skip_private)

    @_kept
    def _public_list(self) -> str:
        """The source of the assignment to `__all__`."""
        listings = self.defined.get(self.rules.public_list, ())
        lines = self._lines if listings else []
        return "\n".join(line for each in listings for line in lines[each.line - 1 : each.end_line])

    @_kept
    def _lists_all_public_names(self) -> bool:
        """False if the list is computed or added to, and so cannot be known."""
        if not self._public_list or self._view.references(self.path, self.rules.public_list):
            return False
        value = re.sub(r"#.*|['\"]\w+['\"]", "", self._public_list).partition("=")[2]
        return not re.search(r"\w", value)

    @_kept
    def wildcards(self) -> list[Link]:
        return [link for link in self._view.links(self.path) if is_wildcard(link)]

    @_kept
    def passed_on(self) -> list[Link]:
        """The wildcards whose names this file's importers get too."""
        return [
            link
            for link in self.wildcards
            if link.source.exported_as == EVERYTHING or self.rules.imports_are_members
        ]

    @_kept
    def whole_files(self) -> tuple[str, ...]:
        """The other files that `passed_on` takes, unless one of them takes a type's members."""
        links = self.passed_on
        if any(link.files and link.member != EVERYTHING for link in links):
            return ()
        files = dict.fromkeys(path for link in links for path in link.files if path != self.path)
        return shared(tuple(files))

    @_kept
    def linked(self) -> set[str]:
        """The files that this one imports."""
        return {path for link in self._view.links(self.path) for path in link.files}

    @_kept
    def siblings(self) -> frozenset[str]:
        return self._view.siblings(self.path)

    @_kept
    def links(self) -> LinkIndex:
        return LinkIndex(self._view.links(self.path))

    @_kept
    def aliases(self) -> dict[str, list[Link]]:
        found: dict[str, list[Link]] = {}
        for link in self._view.links(self.path):
            if link.source.alias:
                found.setdefault(link.source.alias, []).append(link)
        return found

    @_kept
    def exported_links(self) -> dict[str, list[Link]]:
        """Imports by the name under which other files can take them from this one."""
        found: dict[str, list[Link]] = {}
        for link in self._view.links(self.path):
            source = link.source
            name = source.exported_as or (source.alias if self.rules.imports_are_members else "")
            if name and name != EVERYTHING:
                found.setdefault(name, []).append(link)
        return found

    def imports_binding(self, alias: str, line: int) -> list[Link]:
        """An import inside a function binds only there, and hides those further out."""
        links = self.aliases.get(alias)
        if not links:
            return []
        if len(links) == 1 and self.function_of(links[0]) is None:
            return links
        functions = [each for each in self.enclosing(line) if each.kind in CALLABLE_KINDS]
        for function in (*functions, None):
            if found := [link for link in links if self.function_of(link) is function]:
                # A name that is imported by hand is not also looked for by convention.
                return [link for link in found if link.source.form != IMPLICIT] or found
        return []

    def offers_on_purpose(self, source: Import) -> bool:
        """Whether an import is plainly a re-export. In Python, any import is one technically."""
        if not self.rules.package_file:
            return bool(source.exported_as) and not self.rules.textual_includes
        return self.is_package or source.alias in self.public_names

    def exports_at(self, line: int) -> bool:
        """Whether a line is part of a statement that only lists what the file exports."""
        if not self.rules.export_list or self.holder(line):
            return False
        # The statement starts on the nearest line that is not indented.
        start = next((each for each in reversed(self._lines[:line]) if each[:1].strip()), "")
        return re.fullmatch(self.rules.export_list, start) is not None

    @cached_property
    def text(self) -> str:
        return self._view.read(self.path) or ""

    @_kept
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def holder(self, line: int) -> str:
        """The definition that others would use to run a line; "" for top-level code."""
        around = self.enclosing(line)
        for each in reversed(around):
            if each.kind in CALLABLE_KINDS:
                return each.qualified_name
        return around[0].qualified_name if around else ""

    def symbol_at(self, line: int, column: int) -> Symbol:
        """The innermost function around a place, or else definition, or else the file."""
        around = self.enclosing(line, column)
        for each in around:
            if each.kind in CALLABLE_KINDS:
                return Symbol(self.path, each.qualified_name)
        return Symbol(self.path, around[0].qualified_name if around else "")

    def hides_use_of(self, link: Link) -> bool:
        """Whether the file imports something and is not seen to use it, or to pass it on."""
        source = link.source
        if source.form == IMPLICIT or is_wildcard(link) or self.offers_on_purpose(source):
            return False
        local = source.alias.partition(".")[0]
        return not local or not self._view.references(self.path, local)

    def function_of(self, link: Link) -> Definition | None:
        """The function that an import statement stands in."""
        if link.source.form == IMPLICIT:
            return None
        for each in self._nesting.around(link.source.line):
            if each.kind in CALLABLE_KINDS:
                return each
        return None

    def enclosing(self, line: int, column: int = 0) -> Sequence[Definition]:
        """The definitions whose span holds a place, innermost first."""
        self.lines_asked += 1
        return self._nesting.around(line, column)

    @_kept
    def _nesting(self) -> Nesting:
        return Nesting(chain.from_iterable(self.defined.values()))


def is_wildcard(link: Link) -> bool:
    source = link.source
    takes_all = taken_by(link).endswith(EVERYTHING)
    return takes_all and not source.alias and source.exported_as in ("", EVERYTHING)
