"""A file as a framework reads it: its text, its facts, and the calls in its syntax tree."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from codeq.core.facts import CALLABLE_KINDS, TYPE_KINDS, Definition, Facts
from codeq.core.regex_sieve import may_match
from codeq.languages.common.bindings import Bindings, assigned_to
from codeq.languages.common.calls import Call, SyntaxTree, Value, ancestors
from codeq.languages.common.outline import Positions

if TYPE_CHECKING:
    from tree_sitter import Node

_MAX_FOUND = 5000  # by one search of one file
_STRINGS = "string|heredoc|text|content"  # in the types of their nodes
_MAX_CLIMB = 4  # from a name to the call that it belongs to


class SourceFile:
    """Names are given as regexes. The text shows where to look, and the tree says what is there,
    so comments and strings are left out and nothing walks the whole tree."""

    def __init__(self, path: str, text: str, facts: Facts, tree: SyntaxTree | None = None) -> None:
        self.path, self.text, self.facts, self._tree = path, text, facts, tree
        self.has_calls = tree is not None  # if not, only `search` finds anything

    def calls(self, names: str) -> list[Call]:
        """The calls and annotations with these names, in order."""
        return list(islice(self._calls(names), _MAX_FOUND))

    def nested_calls(self, names: str) -> Iterator[tuple[Call, Call | None]]:
        """Each with the innermost of the others that has it in its arguments or its block."""
        around: list[Call] = []
        for call in self.calls(names):
            while around and not around[-1].contains(call):
                around.pop()
            yield call, around[-1] if around else None
            around.append(call)

    def mentions(self, names: str) -> list[Value]:
        return [Value(tree, node) for tree, node in islice(self._nodes(names), _MAX_FOUND)]

    def assigned(self, names: str) -> Iterator[Value]:
        """The values that variables, fields, keywords and keys with these names are given."""
        for tree, node in islice(self._nodes(names), _MAX_FOUND):
            if value := assigned_to(tree, node):
                yield value

    def mappings(self, keys: str) -> Iterator[Value]:
        """The literal mappings that have one of these keys, quoted or not."""
        if (tree := self._tree) is None:
            return
        seen: set[int] = set()
        for _, line, column in self.search(rf"""\b(?:{keys})["']? ?(?::|=>)"""):
            node = self._node_at(line, column)
            around = islice(ancestors(node), _MAX_CLIMB) if node else ()
            mapping = next((each for each in around if each.type in tree.syntax.collections), None)
            if mapping and mapping.id not in seen:
                seen.add(mapping.id)
                yield Value(tree, mapping)

    def value_of(self, definition: Definition) -> Value | None:
        tree, node = self._tree, self._node_at(definition.line, definition.column)
        return assigned_to(tree, node) if tree and node else None

    def binding(self, use: Value) -> Value | None:
        """The value that a plain name was last given, or the function whose parameter it is."""
        return self._bindings.of(use) if self._bindings and use.name.isidentifier() else None

    def search(self, pattern: str) -> Iterator[tuple[re.Match[str], int, int]]:
        """Matches in the text, strings included but not comments, each with its line and column."""
        for found in self._found(pattern):
            line, column = self._positions.of(found.start())
            node = self._node_at(line, column)
            if node is None or "comment" not in node.type:
                yield found, line, column

    def search_code(self, pattern: str) -> Iterator[tuple[re.Match[str], int, int]]:
        """The same, but for those that start in a string."""
        for found, line, column in self.search(pattern):
            node = self._node_at(line, column)
            if node is None or not re.search(_STRINGS, node.type):
                yield found, line, column

    def search_strings(self, pattern: str) -> Iterator[tuple[re.Match[str], int, int]]:
        """Only those that do. Without a tree to tell, all of them."""
        for found, line, column in self.search(pattern):
            node = self._node_at(line, column)
            if node is None or re.search(_STRINGS, node.type):
                yield found, line, column

    def search_comments(self, pattern: str) -> Iterator[tuple[re.Match[str], int]]:
        """Matches that start in a comment, each with its line."""
        for found in self._found(pattern):
            line, column = self._positions.of(found.start())
            if (node := self._node_at(line, column)) and "comment" in node.type:
                yield found, line

    def line(self, number: int) -> str:
        return self._lines[number - 1]

    def text_of(self, definition: Definition) -> str:
        return "\n".join(self._lines[definition.start_line - 1 : definition.end_line])

    def position(self, offset: int) -> tuple[int, int]:
        return self._positions.of(offset)

    def annotated(self, annotation: Call) -> Definition | None:
        """The function or the type that an annotation stands before."""
        place = (annotation.line, annotation.column)
        at = bisect_left(self._declared, place, key=lambda each: (each.line, each.column))
        return self._declared[at] if at < len(self._declared) else None

    def around(self, line: int) -> list[Definition]:
        """The definitions that span a line, outermost first."""
        return self._by_line.get(line, [])

    def functions_around(self, line: int) -> list[Definition]:
        return [each for each in self.around(line) if each.kind in CALLABLE_KINDS]

    @cached_property
    def top_level_names(self) -> set[str]:
        return {each.name for each in self.facts.definitions if not each.container}

    def _found(self, pattern: str) -> Iterable[re.Match[str]]:
        if not may_match(pattern, self.text):
            return ()
        return islice(re.finditer(pattern, self.text), _MAX_FOUND)

    def _node_at(self, line: int, column: int) -> Node | None:
        if self._tree is None:
            return None
        point = (line - 1, len(self._lines[line - 1][: column - 1].encode()))  # it counts bytes
        return self._tree.root.descendant_for_point_range(point, point)

    def _calls(self, names: str) -> Iterator[Call]:
        for tree, node in self._nodes(names):
            call = next(filter(None, map(tree.call, islice(ancestors(node), _MAX_CLIMB))), None)
            if call and call.name_start == node.start_byte:
                yield call

    def _nodes(self, names: str) -> Iterator[tuple[SyntaxTree, Node]]:
        if (tree := self._tree) is None:
            return
        for found in re.finditer(rf"(?:{names})(?!\w)".encode(), tree.reader.source):
            node = tree.root.named_descendant_for_byte_range(*found.span())
            is_whole = node is not None and node.byte_range == found.span()
            if node and is_whole and not re.search("string|comment|heredoc|text", node.type):
                yield tree, node

    @cached_property
    def _bindings(self) -> Bindings | None:
        return Bindings(self._tree) if self._tree else None

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _positions(self) -> Positions:
        return Positions(self.text)

    @cached_property
    def _declared(self) -> list[Definition]:
        kinds = CALLABLE_KINDS | TYPE_KINDS
        found = (each for each in self.facts.definitions if each.kind in kinds)
        return sorted(found, key=lambda each: (each.line, each.column))

    @cached_property
    def _by_line(self) -> dict[int, list[Definition]]:
        by_line: dict[int, list[Definition]] = {}
        for each in sorted(self.facts.definitions, key=lambda d: d.start_line - d.end_line):
            for line in range(each.start_line, each.end_line + 1):
                by_line.setdefault(line, []).append(each)
        return by_line
