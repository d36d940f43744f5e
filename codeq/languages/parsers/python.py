"""Python."""

import re
from collections.abc import Iterable

import tree_sitter_python
from tree_sitter import Node

from codeq.core.facts import EVERYTHING, Definition, Facts, Import, Reference
from codeq.languages.comments import plain_doc
from codeq.languages.extractor import Captures, Extractor, Found, load_grammar

_LANGUAGE = tree_sitter_python.language()
_DOTTED = re.compile(r"[^\W\d]\w*(?:[.:][^\W\d]\w*)+")
_DYNAMIC_IMPORTERS = frozenset({"import_module", "__import__"})
_ATTRIBUTE_TAKERS = frozenset({"getattr", "setattr", "hasattr", "delattr", "object"})


def parse(text: str, path: str) -> Facts:
    return PythonExtractor(load_grammar(_LANGUAGE, "python"), text, path).extract()


class PythonExtractor(Extractor):
    self_names = frozenset({"self", "cls"})
    super_names = frozenset({"super()"})
    wrappers = frozenset({"decorated_definition", "expression_statement"})

    def imports(self, node: Node, captures: Captures) -> Iterable[Import]:
        kind = "type" if self._only_for_type_checkers(node) else "import"
        is_from = node.type != "import_statement"
        module = self.text(node.child_by_field_name("module_name")) or "__future__"
        module = "".join(module.split())
        if any(child.type == "wildcard_import" for child in node.children):
            yield Import(module, *self.position(node), kind, EVERYTHING, exported_as=EVERYTHING)
        for item in node.children_by_field_name("name"):
            name = self.text(item.child_by_field_name("name") or item)
            alias = self.text(item.child_by_field_name("alias")) or name
            if is_from:
                yield Import(module, *self.position(item), kind, name, alias, alias)
            else:
                yield Import(name, *self.position(item), kind, alias=alias)

    def other(self, node: Node, captures: Captures) -> None:
        if node.type != "string":
            for name in node.named_children:
                self.scopes.unbind(self.text(name), node.start_byte)
        elif node.child_count == 3 and node.end_byte - node.start_byte < 200:
            self._string(node, node.children[1])

    def bases(self, found: Found) -> Iterable[Node]:
        arguments = found.node.child_by_field_name("superclasses")
        return arguments.named_children if arguments else ()

    def exported(self, found: Found, name: str) -> bool:
        return not name.startswith("_") or name.endswith("__")

    def doc(self, found: Found) -> str:
        return self._docstring(found.node.child_by_field_name("body")) or super().doc(found)

    def file_doc(self) -> str:
        return self._docstring(self.root) or super().file_doc()

    def type_name(self, node: Node) -> str:
        if node.named_child_count == 1 and node.named_children[0].type == "string":
            return name if (name := self.text(node).strip("'\"")).isidentifier() else ""
        return super().type_name(node)

    def refine(self, found: Found, definition: Definition) -> Definition | None:
        if found.kind == "field":
            # `self.x = …` belongs to the class, not to the method that it stands in.
            owner = definition.container.rpartition(".")[0]
            exported = self.exported(found, definition.name)
            return definition._replace(container=owner, exported=exported) if owner else None
        if found.kind == "variable" and definition.name.isupper():
            return definition._replace(kind="constant")
        if definition.start_line < definition.line:
            decorators = self.between(self.outer_node(found.node).start_byte, found.node.start_byte)
            return definition._replace(declaration=bool(re.search(r"\boverload\b", decorators)))
        return definition

    def finish(self, facts: Facts) -> Facts:
        """Keep the first assignment to each attribute; the later ones are uses of it."""
        seen: set[str] = set()
        definitions, writes = [], []
        for each in facts.definitions:
            if each.signature.startswith("self.") and each.qualified_name in seen:
                writes.append(Reference(each.name, each.line, each.column, receiver="self"))
            else:
                definitions.append(each)
                seen.add(each.qualified_name)
        references = sorted((*facts.references, *writes), key=lambda use: (use.line, use.column))
        return facts._replace(definitions=tuple(definitions), references=tuple(references))

    def _string(self, node: Node, content: Node) -> None:
        """A string may name a module, a symbol or an attribute."""
        value = self.text(content)
        dotted = _DOTTED.fullmatch(value.lstrip("."))
        parent = node.parent
        if parent is None or not (dotted or value.lstrip(".").isidentifier()):
            return
        call = parent.parent if parent.type == "argument_list" else None
        function = self.text(call.child_by_field_name("function")) if call else ""
        function = function.rpartition(".")[2]
        position = self.position(content)
        if function in _DYNAMIC_IMPORTERS and node == parent.named_children[0]:
            self.found_imports.append(Import(value, *position, "dynamic"))
        elif parent.type == "expression_statement" or value.startswith("."):
            return
        elif dotted:
            self.found_imports.append(Import(value, *position, "string"))
        elif parent.type == "type":
            self.found_references.append(Reference(value, *position))
        elif function in _ATTRIBUTE_TAKERS and parent.named_children[1:2] == [node]:
            receiver = self.chain(parent.named_children[0])
            self.found_references.append(Reference(value, *position, "string", receiver))

    def _only_for_type_checkers(self, node: Node) -> bool:
        while (parent := node.parent) is not None:
            if parent.type == "if_statement" and node.type == "block":
                condition = self.text(parent.child_by_field_name("condition"))
                if condition.rpartition(".")[2] == "TYPE_CHECKING" and " " not in condition:
                    return True
            node = parent
        return False

    def _docstring(self, body: Node | None) -> str:
        statement = body.named_child(0) if body and body.named_child_count else None
        while statement is not None and statement.type == "comment":
            statement = statement.next_named_sibling
        if statement is None or statement.type != "expression_statement":
            return ""
        string = statement.children[0]
        if string.type != "string" or string.child_count < 3:
            return ""
        return plain_doc(self.text(string.children[1]))
