"""C++. The grammar sees the text with its directives and its noisy macros blanked out."""

import re
from collections.abc import Iterable
from operator import attrgetter

import tree_sitter_cpp
from tree_sitter import Node

from codeq.core.facts import UNKNOWN, Definition, Facts, Reference
from codeq.languages.c.lexer import blank_spans
from codeq.languages.c.preprocessor import Preprocessed
from codeq.languages.c.scanner import Scanner
from codeq.languages.common.extractor import (
    Captures,
    DefinitionMatch,
    Extractor,
    first,
    load_grammar,
)
from codeq.languages.cpp.declarators import declared, in_block, is_unscoped, unqualified
from codeq.languages.cpp.macros import macro_spans

_LANGUAGE = tree_sitter_cpp.language()
_NAMES = frozenset(
    {"identifier", "field_identifier", "type_identifier", "destructor_name"}
    | {"operator_name", "operator_cast"}
)
_PARAMETERS = frozenset({"parameter_declaration", "optional_parameter_declaration"})
_WITH_BODY = frozenset({"function_definition", "lambda_expression", "catch_clause"})
_CASTS = frozenset({"static_cast", "dynamic_cast", "const_cast", "reinterpret_cast"})
_SMART_POINTER = re.compile(r"(?:std::)?(?:unique|shared)_ptr<\s*(?:const\s+)?([\w:]+)")
_SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".cu")
_MAX_QUALIFIERS = 16
_POSITION = attrgetter("line", "column")


def parse(text: str, path: str) -> Facts:
    source = Preprocessed(text)
    hidden = [*source.directives, *source.skipped, *macro_spans(source.code)]
    visible = blank_spans(text, hidden)
    facts = CppExtractor(source, visible, path).extract()
    # What the grammar did not see still has uses in it.
    rest = blank_spans(text, _gaps(hidden, len(text)))
    unseen = Scanner(rest, Facts(tuple(source.macros))).references()
    return facts._replace(
        definitions=tuple(sorted((*facts.definitions, *source.macros), key=_POSITION)),
        imports=tuple(source.imports),
        references=tuple(sorted((*facts.references, *unseen), key=_POSITION)),
        doc=source.file_doc(),
    )


def _gaps(spans: list[tuple[int, int]], length: int) -> Iterable[tuple[int, int]]:
    done = 0
    for start, end in sorted(spans):
        yield done, max(done, start)
        done = max(done, end)
    yield done, length


class CppExtractor(Extractor):
    recovers = False
    self_names = frozenset({"this"})
    super_names = frozenset()
    wrappers = frozenset({"template_declaration", "friend_declaration"})

    def __init__(self, source: Preprocessed, text: str, path: str) -> None:
        super().__init__(load_grammar(_LANGUAGE, "cpp/query.scm"), text, path)
        # A library's namespace is commonly the folder of its headers.
        folders = (each.specifier.split("/")[:-1] for each in source.imports)
        self._namespaces = {name for names in folders for name in names[:1]}
        self._package: list[str] = []
        self._unnamed: list[tuple[int, int]] = []
        self._type_parameters: set[str] = set()
        self._qualifiers: dict[tuple[int, int], tuple[str, bool]] = {}  # and whether it is called
        self._private: dict[int, list[tuple[int, bool]]] = {}

    def other(self, node: Node, captures: Captures) -> None:
        if parameter := first(captures, "_parameter"):
            self._type_parameters.add(self.text(parameter))
        elif node.type == "namespace_definition":
            self._namespace(node)
        elif node.type == "qualified_identifier":
            self._qualify(node)
        elif node.type == "using_declaration":
            words = re.findall(r"\w+", self.text(node))
            if words[1:2] == ["namespace"]:
                self._namespaces.update(set(words[2:]) - {"std"})
        else:
            for declarator in node.children_by_field_name("declarator"):
                self._declare(node, declarator)

    def name(self, found: DefinitionMatch) -> str:
        text = " ".join(self.text(found.name).split())
        return text.partition("(")[0].strip() if found.name.type == "operator_cast" else text

    def bases(self, found: DefinitionMatch) -> Iterable[Node]:
        if found.kind == "type":
            return found.captures.get("type", ())
        clauses = (each for each in found.node.children if each.type == "base_class_clause")
        return [
            base
            for clause in clauses
            for base in clause.named_children
            if base.type != "access_specifier"
        ]

    def exported(self, found: DefinitionMatch, name: str) -> bool:
        node = self.outer_node(found.node)
        if node.parent and node.parent.type == "field_declaration":
            node = node.parent
        if node.parent and node.parent.type == "field_declaration_list":
            return not self._is_private(node.parent, node.start_byte)
        if not self.path.endswith(_SOURCE_SUFFIXES):
            return True
        is_static = "static" in self.header(found.node, found.name).modifiers
        return not is_static and not any(a < node.start_byte < b for a, b in self._unnamed)

    def parameters(self, found: DefinitionMatch) -> tuple[str, ...]:
        listed = first(found.captures, "parameters")
        if listed is None or listed.type != "parameter_list":
            return ()
        given = [each for each in listed.children if each.type.endswith(("_declaration", "..."))]
        return tuple(self.parameter_name(each) for each in given if self.text(each) != "void")

    def parameter_name(self, parameter: Node) -> str:
        declarator = parameter.child_by_field_name("declarator")
        return super().parameter_name(declared(declarator)[0]) if declarator else ""

    def first_node(self, node: Node) -> Node:
        parent = node.parent
        if parent and parent.type in ("field_declaration", "type_definition", "declaration"):
            return parent
        return super().first_node(node)

    def type_name(self, node: Node) -> str:
        if pointer := _SMART_POINTER.match(self.text(node)[:200]):
            return self._without_namespaces(pointer[1].replace("::", "."))
        if node.type.endswith("_specifier") or node.type == "type_descriptor":
            inner = node.child_by_field_name("name") or node.child_by_field_name("type")
            return self.type_name(inner) if inner else ""
        if node.type == "primitive_type":
            return ""
        return self._without_namespaces(super().type_name(node))

    def refine(self, found: DefinitionMatch, definition: Definition) -> Definition | None:
        node, name = found.node, found.name
        if found.kind in ("class", "struct", "enum") and name.type != "type_identifier":
            name, scopes = unqualified(name)
            line, column = self.position(name)
            definition = definition._replace(name=self.text(name), line=line, column=column)
            found.captures["scopes"] = scopes
        if owner := self._owner(found.captures.get("scopes", ())):
            kind = {"function": "method", "variable": "field"}.get(definition.kind, definition.kind)
            definition = definition._replace(container=owner, kind=kind)
        elif node.type == "enumerator" and is_unscoped(node):
            enum = node.parent.parent if node.parent else None
            if enum and enum.child_by_field_name("name"):
                definition = definition._replace(container=definition.container.rpartition(".")[0])
        elif node.parent and node.parent.type == "friend_declaration":
            if node.type != "function_definition":
                return None
            definition = definition._replace(container="", kind="function", exported=True)
        if found.kind == "function":
            return definition._replace(declaration=node.type != "function_definition")
        return definition._replace(declaration="extern" in definition.modifiers)

    def finish(self, facts: Facts) -> Facts:
        defined = {_POSITION(each) for each in facts.definitions}
        self._namespaces -= {each.name for each in facts.definitions}
        dropped = self._namespaces | self._type_parameters | _CASTS | {"std"}
        uses = (self._qualified(use) for use in facts.references if _POSITION(use) not in defined)
        references = tuple(use for use in uses if use.receiver or use.name not in dropped)
        return facts._replace(references=references, package=".".join(self._package))

    def _namespace(self, node: Node) -> None:
        names = re.findall(r"\w+", self.text(node.child_by_field_name("name")))
        self._namespaces.update(set(names) - {"std"})
        if not names:
            self._unnamed.append(node.byte_range)
        elif not self._package:
            self._package = names

    def _declare(self, node: Node, declarator: Node) -> None:
        name, function = declared(declarator)
        name, scopes = unqualified(name)
        if name.type not in _NAMES:
            return
        captures: Captures = {"name": [name], "scopes": scopes}
        if declared_type := node.child_by_field_name("type"):
            captures["type"] = [declared_type]
        if node.type in _PARAMETERS or node.type == "for_range_loop":
            self._parameter(node, name, declared_type or node)
            return
        if node.type == "type_definition":
            kind = "type"
        elif function and (node.type == "function_definition" or not in_block(node)):
            kind = "function"
            captures["parameters"] = [function]
            if not declared_type and not scopes and self._is_macro(name, node):
                # `TEST(Suite, name) {…}` defines `Suite.name`; with no body, nothing is known.
                arguments = [each.child(0) for each in function.named_children[:2]]
                names = [each for each in arguments if each and each.type == "type_identifier"]
                if node.type != "function_definition" or not names:
                    return
                captures = {"name": names[-1:], "scopes": names[:-1]}
        else:
            words = self.source[node.start_byte : name.start_byte].rpartition(b"*")[2].split()
            is_field = node.type == "field_declaration" and b"static" not in words
            is_constant = not is_field and not {b"const", b"constexpr"}.isdisjoint(words)
            kind = "constant" if is_constant else "variable"
        # After the query's own patterns, so that `typedef struct {…} name` stays a structure.
        captures = {label: nodes for label, nodes in captures.items() if nodes}
        self.add_definition(node, kind, captures)

    def _parameter(self, node: Node, name: Node, declared_type: Node) -> None:
        owner = node.parent
        if owner and owner.type == "template_parameter_list":
            self._type_parameters.add(self.text(name))
            return
        while owner and owner.type.endswith(("_declarator", "parameter_list")):
            owner = owner.parent
        if node.type in _PARAMETERS and owner and owner.type not in _WITH_BODY:
            self.scopes.add(*node.byte_range)
        self.add_local({"local": [name], "type": [declared_type]})

    def _is_macro(self, name: Node, node: Node) -> bool:
        """A name in capitals with no type before it is a macro, unless it is a constructor."""
        text = self.text(name)
        is_member = node.parent is not None and node.parent.type == "field_declaration_list"
        return text.isupper() and ("_" in text or not is_member)

    def _qualify(self, node: Node) -> None:
        """Note the receiver of each step of `a::b::c`."""
        parent = node.parent
        if parent is None or parent.type == "qualified_identifier":
            return
        name, scopes = unqualified(node)
        steps = [*(unqualified(each)[0] for each in scopes), name]
        is_call = parent.type in ("call_expression", "new_expression")
        for at in range(1, min(len(steps), _MAX_QUALIFIERS)):
            names = [self.text(each) for each in steps[:at]]
            receiver = ".".join(names) if all(map(str.isidentifier, names)) else UNKNOWN
            self._qualifiers[self.position(steps[at])] = receiver, is_call and at == len(scopes)

    def _qualified(self, use: Reference) -> Reference:
        if (qualifier := self._qualifiers.get((use.line, use.column))) is None:
            return use
        receiver = self._without_namespaces(qualifier[0] + ".")[:-1]
        return use._replace(receiver=receiver, kind="call" if qualifier[1] else use.kind)

    def _owner(self, scopes: Iterable[Node]) -> str:
        names = "".join(self.text(unqualified(each)[0]) + "." for each in scopes)
        return self._without_namespaces(names)[:-1]

    def _without_namespaces(self, dotted: str) -> str:
        """Namespaces are not containers, so names are looked up without them."""
        root, dot, rest = dotted.partition(".")
        while dot and root in self._namespaces:
            dotted = rest
            root, dot, rest = dotted.partition(".")
        return dotted

    def _is_private(self, members: Node, offset: int) -> bool:
        if members.start_byte not in self._private:
            is_class = members.parent is not None and members.parent.type == "class_specifier"
            self._private[members.start_byte] = [(0, is_class)] + [
                (each.start_byte, self.text(each) == "private")
                for each in members.children
                if each.type == "access_specifier"
            ]
        return [private for start, private in self._private[members.start_byte] if start <= offset][
            -1
        ]
