"""Turns the matches of a language's tree-sitter query into `Facts`.

Every query uses the same captures:

| capture | on | meaning |
|---|---|---|
| `@definition.KIND`, `@name` | a definition, its name | may add `@body`, `@type`, `@container` |
| `@owner`, `@name` | a block like Rust's `impl` | contains members without being a definition |
| `@import` | a statement or call | handed to `Extractor.imports` |
| `@reference`, `@call` | an identifier | a use; `@receiver` beside it is what precedes the dot |
| `@scope` | a function or closure | holds local variables |
| `@local` | an identifier | binds a local; `@type` or `@value` beside it says what it holds |
| `@ignore` | any node | nothing inside it is a reference |
| `@other` | any node | handed to `Extractor.other` |

Of two patterns that define the same name node, the earlier wins. A variable or constant defined
inside a `@scope` is a local, and a function directly inside a type or an owner is a method.
"""

import re
from collections.abc import Iterable
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import ClassVar, NamedTuple

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from codeq.core.facts import (
    SELF,
    SUPER,
    TYPE_KINDS,
    UNKNOWN,
    Definition,
    Facts,
    Import,
    Reference,
)
from codeq.languages.comments import clean_doc, one_line
from codeq.languages.scopes import Scopes, Spans

Captures = dict[str, list[Node]]

# Deeper matches are dropped: on absurdly nested code a query's cost grows with the square of depth.
MAX_DEPTH = 400
_MAX_RECEIVER_BYTES = 200
_AFTER_EVERY_PATTERN = 1000
_NAME = r"[@$]*[^\W\d][\w$]*"
_CHAIN = re.compile(rf"{_NAME}(?:\(\))?(?:\.{_NAME}(?:\(\))?)*")
_SEPARATOR = re.compile(r"\s*(?:\?\.|!\.|&\.|\?->|->|::|\\|\.)\s*")
_ARGUMENTS = re.compile(r"\([^()]*\)")
_TYPE_ARGUMENTS = re.compile(r"\s*[<\[].*", re.DOTALL)
_position = attrgetter("line", "column", "name")


class Grammar(NamedTuple):
    parser: Parser
    query: Query


@cache
def load_grammar(pointer: object, *query_names: str) -> Grammar:
    """Compile `parsers/NAME.scm` files as one query. Pass the same `pointer` object each time."""
    language = Language(pointer)
    folder = Path(__file__).with_name("parsers")
    source = "\n".join((folder / f"{name}.scm").read_text("utf-8") for name in query_names)
    return Grammar(Parser(language), Query(language, source))


class Found(NamedTuple):
    """A definition as the query matched it."""

    node: Node
    name: Node
    kind: str  # "" for an owner
    captures: Captures
    pattern: int


class Extractor:
    """Extracts one file. A language overrides the hooks whose defaults do not suit it."""

    self_names: ClassVar[frozenset[str]] = frozenset({"self", "this"})
    super_names: ClassVar[frozenset[str]] = frozenset({"super", "super()"})
    # Nodes that wrap a definition and belong to its span, such as an `export` statement.
    wrappers: ClassVar[frozenset[str]] = frozenset()
    # Earlier siblings that belong to a definition, such as attributes.
    prefixes: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, grammar: Grammar, text: str, path: str) -> None:
        self.path = path
        self.source = text.encode("utf-8", "replace")
        self.root = grammar.parser.parse(self.source).root_node
        self.scopes = Scopes()
        self.found_imports: list[Import] = []
        self.found_references: list[Reference] = []
        self._query = grammar.query
        self._ascii = text.isascii()
        self._found: dict[int, Found] = {}
        self._uses: dict[int, Node] = {}
        self._calls: set[int] = set()
        self._receivers: dict[int, Node] = {}
        self._ignored: list[tuple[int, int]] = []
        self._locals: list[Captures] = []

    def extract(self) -> Facts:
        cursor = QueryCursor(self._query)
        cursor.set_max_start_depth(MAX_DEPTH)
        uses = self._uses
        for pattern, captures in cursor.matches(self.root):
            # Most matches are a lone identifier, so they skip the general dispatch.
            if len(captures) == 1 and (nodes := captures.get("reference")):
                for node in nodes:
                    uses[node.start_byte] = node
            else:
                self._collect(pattern, captures)
        for captures in self._locals:
            for node in captures["local"]:
                self.bind(node, captures)
        definitions = self._definitions()
        references = list(self._references())
        if self.found_references:
            references = list(dict.fromkeys((*references, *self.found_references)))
        references.sort(key=_position)
        imports = sorted(dict.fromkeys(self.found_imports), key=_position)
        return self.finish(Facts(definitions, tuple(imports), tuple(references), self.file_doc()))

    # Hooks.

    def imports(self, node: Node, captures: Captures) -> Iterable[Import]:
        return ()

    def other(self, node: Node, captures: Captures) -> None:
        """Handle an `@other` capture, typically by adding to `found_imports` or the like."""

    def name(self, found: Found) -> str:
        return self.text(found.name)

    def bases(self, found: Found) -> Iterable[Node]:
        return ()

    def exported(self, found: Found, name: str) -> bool:
        return True

    def is_local(self, found: Found, parent: Found | None) -> bool:
        """Whether a variable or constant is a local, and so no definition."""
        scope_start = self.scopes.start_of(found.name.start_byte)
        if scope_start is None:
            return False
        in_type = parent is not None and parent.kind in TYPE_KINDS
        return not (parent and in_type and parent.node.start_byte >= scope_start)

    def bind(self, node: Node, captures: Captures) -> None:
        """Bind one `@local`, once every scope is known."""
        self.scopes.bind(self.text(node), node.start_byte, self.held(captures))

    def refine(self, found: Found, definition: Definition) -> Definition | None:
        """A last word on one definition; None drops it."""
        return definition

    def finish(self, facts: Facts) -> Facts:
        """A last word on the whole file."""
        return facts

    def signature(self, found: Found) -> str:
        node = found.node
        body = first(found.captures, "body") or node.child_by_field_name("body")
        if body is not None and body.start_byte > found.name.start_byte:
            while (before := body.prev_sibling) and "comment" in before.type:
                body = before
            return one_line(self.between(node.start_byte, body.start_byte))
        line_end = self.source.find(b"\n", found.name.end_byte, node.end_byte)
        has_parameters = found.kind in ("function", "method")
        end = node.end_byte if line_end < 0 or has_parameters else line_end
        return one_line(self.between(node.start_byte, min(end, node.start_byte + 2000)))

    def doc(self, found: Found) -> str:
        """The comments that end on the line above the definition."""
        node = self.first_node(found.node)
        comments: list[str] = []
        while (above := node.prev_named_sibling) and "comment" in above.type:
            if self.last_line(above) < node.start_point[0] or not self.starts_line(above):
                break
            comments.append(self.text(above))
            node = above
        return clean_doc("\n".join(each.rstrip("\n") for each in reversed(comments)))

    def file_doc(self) -> str:
        """The first block of comments at the top of the file that is not a licence."""
        blocks: list[list[str]] = []
        previous_line = -1
        node = self.root.child(0) if self.root.child_count else None
        while node is not None and "comment" in node.type:
            if node.start_point[0] > previous_line:
                blocks.append([])
            blocks[-1].append(self.text(node).rstrip("\n"))
            previous_line = self.last_line(node)
            node = node.next_sibling
        docs = (clean_doc("\n".join(block)) for block in blocks)
        return next((doc for doc in docs if not re.search(r"(?i)copyright|licen[cs]e|^!", doc)), "")

    def type_name(self, node: Node) -> str:
        """A type as a dotted name without its arguments, or "" if it is not that simple."""
        text = self.text(node).lstrip(":&*\\ ").removeprefix("mut ").rstrip("?*& ")
        if text.endswith("[]") or "|" in text:
            return ""
        name = _SEPARATOR.sub(".", _TYPE_ARGUMENTS.sub("", text))
        return name if _CHAIN.fullmatch(name) else ""

    def chain(self, node: Node) -> str:
        """An expression in the form of `Reference.receiver`, before locals are looked up."""
        if node.end_byte - node.start_byte > _MAX_RECEIVER_BYTES:
            return UNKNOWN
        text = self.text(node)
        if text.isidentifier():
            return text
        if "(" in text:
            if text.startswith("(") and node.named_child_count == 1 and "parenthesi" in node.type:
                return self.chain(node.named_children[0])
            count = 1
            while count:
                text, count = _ARGUMENTS.subn("\0", text)
            text = text.replace("\0", "()").removeprefix("await ").removeprefix("new ")
        text = _SEPARATOR.sub(".", text).removeprefix(".")
        return text if _CHAIN.fullmatch(text) else UNKNOWN

    # Helpers for hooks.

    def text(self, node: Node | None) -> str:
        if node is None:
            return ""
        return self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def between(self, start_byte: int, end_byte: int) -> str:
        return self.source[start_byte:end_byte].decode("utf-8", "replace")

    def position(self, node: Node) -> tuple[int, int]:
        """The line and column where a node starts."""
        row, column = node.start_point
        if not self._ascii:
            column = len(self.between(node.start_byte - column, node.start_byte))
        return row + 1, column + 1

    @staticmethod
    def last_line(node: Node) -> int:
        row, column = node.end_point
        return row + 1 if column or row == node.start_point[0] else row

    def outer_node(self, node: Node) -> Node:
        while self.wrappers and (parent := node.parent) and parent.type in self.wrappers:
            node = parent
        return node

    def first_node(self, node: Node) -> Node:
        node = self.outer_node(node)
        while self.prefixes and (above := node.prev_named_sibling) and above.type in self.prefixes:
            node = above
        return node

    def receiver(self, node: Node) -> str:
        """`chain`, with the language's own words and typed locals replaced."""
        return self.rooted(self.chain(node), node.start_byte)

    def rooted(self, chain: str, offset: int, hops: int = 3) -> str:
        """A chain as seen from a byte offset, where its first step may be `self` or a local."""
        root, dot, rest = chain.partition(".")
        if root in self.self_names:
            return SELF + dot + rest
        if root in self.super_names:
            return SUPER + dot + rest
        held = self.scopes.lookup(root.removesuffix("()"), offset)
        if held is None:
            return chain
        if not held or not hops or root.endswith("()"):
            return UNKNOWN
        return self.rooted(held + dot + rest, offset, hops - 1)

    def held(self, captures: Captures) -> str:
        """What a binding holds, as a receiver, if its type or a call says so."""
        if (declared := first(captures, "type")) and (name := self.type_name(declared)):
            return f"{name}()"
        value = first(captures, "value")
        return chain if value and (chain := self.chain(value)).endswith("()") else ""

    def starts_line(self, node: Node) -> bool:
        return not self.source[node.start_byte - node.start_point[1] : node.start_byte].strip()

    def add_local(self, captures: Captures) -> None:
        """Do what a match with these captures, among them `@local`, would do."""
        self._locals.append(captures)

    def add_definition(self, node: Node, kind: str, captures: Captures) -> None:
        """Define `captures["name"]`, unless a pattern of the query does."""
        self._collect_definition(node, kind, captures, _AFTER_EVERY_PATTERN)

    def ignore(self, node: Node) -> None:
        self._ignored.append(node.byte_range)

    def is_defined_at(self, offset: int) -> bool:
        """Whether a definition's name starts at this byte."""
        return offset in self._found and bool(self._found[offset].kind)

    # The steps of `extract`.

    def _collect(self, pattern: int, captures: Captures) -> None:
        for label, nodes in captures.items():
            node = nodes[0]
            if label == "reference" or label == "call":
                self._collect_use(label, nodes, captures)
            elif label == "local":
                self._locals.append(captures)
            elif label == "scope":
                self.scopes.add(node.start_byte, node.end_byte)
            elif label == "ignore":
                self._ignored += [each.byte_range for each in nodes]
            elif label == "import":
                self.found_imports += self.imports(node, captures)
            elif label == "other":
                self.other(node, captures)
            elif label == "owner" or label.startswith("definition."):
                self._collect_definition(node, label.partition(".")[2], captures, pattern)

    def _collect_definition(self, node: Node, kind: str, captures: Captures, pattern: int) -> None:
        for name in captures.get("name", ()):
            known = self._found.get(name.start_byte)
            if known is None or pattern < known.pattern:
                self._found[name.start_byte] = Found(node, name, kind, captures, pattern)

    def _collect_use(self, label: str, nodes: list[Node], captures: Captures) -> None:
        for node in nodes:
            start = node.start_byte
            self._uses[start] = node
            if label == "call":
                self._calls.add(start)
            if "receiver" in captures:
                self._receivers[start] = captures["receiver"][0]

    def _definitions(self) -> tuple[Definition, ...]:
        definitions = []
        enclosing: list[tuple[Found, str, bool]] = []  # with its qualified name and visibility
        for found in sorted(self._found.values(), key=_outermost_first):
            node = found.node
            while enclosing and not _contains(enclosing[-1][0].node, node):
                enclosing.pop()
            parent, container, visible = enclosing[-1] if enclosing else (None, "", True)
            if found.kind in ("variable", "constant") and self.is_local(found, parent):
                self.bind(found.name, found.captures)
                continue
            if owner := first(found.captures, "container"):
                container = self.type_name(owner) or container
            if not found.kind:
                name = self.type_name(found.name)
                enclosing.append((found, f"{container}.{name}" if container else name, visible))
                continue
            in_type = parent is not None and (not parent.kind or parent.kind in TYPE_KINDS)
            definition = self.refine(found, self._define(found, container, in_type, visible))
            if definition is None or not definition.name:
                continue
            definitions.append(definition)
            is_callable = definition.kind in ("function", "method")
            enclosing.append((found, definition.qualified_name, visible and not is_callable))
        return tuple(sorted(definitions, key=_position))

    def _define(self, found: Found, container: str, in_type: bool, visible: bool) -> Definition:
        name = self.name(found)
        kind = found.kind
        if in_type or "container" in found.captures:
            kind = {"function": "method", "variable": "field"}.get(kind, kind)
        line, column = self.position(found.name)
        return Definition(
            name,
            kind,
            line,
            column,
            start_line=min(line, self.first_node(found.node).start_point[0] + 1),
            end_line=max(line, self.last_line(found.node)),
            container=container,
            signature=self.signature(found),
            doc=self.doc(found),
            exported=visible and self.exported(found, name),
            bases=tuple(filter(None, map(self.type_name, self.bases(found)))),
            type=self.held(found.captures).removesuffix("()"),
        )

    def _references(self) -> Iterable[Reference]:
        ignored = Spans(self._ignored)
        for start, node in self._uses.items():
            name = self.text(node)
            before = self._receivers.get(start)
            if not name or (before is None and self._is_local_name(name, start)):
                continue
            if start in ignored or self.is_defined_at(start):
                continue
            kind = "call" if start in self._calls else "reference"
            receiver = self.receiver(before) if before else ""
            yield Reference(name, *self.position(node), kind, receiver)

    def _is_local_name(self, name: str, offset: int) -> bool:
        return name in self.self_names or self.scopes.lookup(name, offset) is not None


def first(captures: Captures, label: str) -> Node | None:
    nodes = captures.get(label)
    return nodes[0] if nodes else None


def _outermost_first(found: Found) -> tuple[int, int, int]:
    return found.node.start_byte, -found.node.end_byte, found.name.start_byte


def _contains(outer: Node, inner: Node) -> bool:
    return inner.end_byte <= outer.end_byte and inner.byte_range != outer.byte_range
