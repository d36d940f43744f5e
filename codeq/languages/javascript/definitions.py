"""Definitions, including those that JavaScript makes by assignment and in object literals."""

from collections.abc import Iterable

from tree_sitter import Node

from codeq.core.facts import SELF, UNKNOWN, WRAPPER, Definition, Facts, Reference
from codeq.languages.common.comments import clean_doc, one_line
from codeq.languages.common.expressions import called_name
from codeq.languages.common.extractor import Captures, DefinitionMatch, Grammar
from codeq.languages.common.headers import Header
from codeq.languages.common.value_types import with_assigned_types
from codeq.languages.javascript.expressions import (
    EXPORTS,
    FUNCTIONS,
    first_child,
    user_of,
    value_of,
)
from codeq.languages.javascript.modules import DEFAULT, ModuleReader, destructured

_DECLARATIONS = frozenset({"lexical_declaration", "variable_declaration"})
_CLASSES = frozenset({"class", "class_declaration", "abstract_class_declaration"})
_NO_DEFINITION = frozenset({"computed_property_name", "number"})
_FIELDS = frozenset({"field_definition", "public_field_definition"})
_TAKE_HANDLERS = frozenset({"handler", "mutation", "query", "subscription"})  # as builders end
_HANDLERS = FUNCTIONS | {"call_expression", "identifier", "member_expression"}
_MAX_SIGNATURE_BYTES = 2000


class ScriptExtractor(ModuleReader):
    wrappers = _DECLARATIONS | {"export_statement", "expression_statement", "ambient_declaration"}
    prefixes = frozenset({"decorator"})

    def __init__(self, grammar: Grammar, text: str, path: str) -> None:
        super().__init__(grammar, text, path)
        self._destructurings: list[Node] = []
        self._assigned_fields: set[tuple[int, int]] = set()
        self._forwarded: list[
            tuple[Definition, str]
        ] = []  # a member, and the name that it is given

    def other(self, node: Node, captures: Captures) -> None:
        if node.type == "string":
            self.string(node)
        elif node.type == "pair":
            if self._wraps_handler(node.children[-1]):
                self.add_definition(node, "wrapped", captures)
        elif node.type == "variable_declarator":
            self._destructurings.append(node)
            self._bind_members(node.children[0], {"value": node.children[-1:]})
        elif node.type == "object_pattern":
            self._bind_members(node, {"type": captures["type"]})
        elif not self.wraps_module(node):
            self.scopes.add(node.start_byte, node.end_byte)

    def held(self, captures: Captures) -> str:
        held = super().held(captures)
        return f"{held}.{self.text(captures['key'][0])}" if held and "key" in captures else held

    def typed(self, node: Node, captures: Captures, definition: Definition) -> Definition:
        value = value_of(node)
        if value is not None and value.type in FUNCTIONS:
            return super().typed(value, {}, definition)
        is_part = node.type == "variable_declarator" and captures["name"][0] != node.children[0]
        if is_part or (value is not None and value.type in ("object", "class")):
            return definition
        held = node.child_by_field_name("value") or node.child_by_field_name("right")
        return super().typed(node, {"value": [held]} if held else {}, definition)

    def declared_type(self, node: Node, captures: Captures) -> Node | None:
        return node.child_by_field_name("return_type") or node.child_by_field_name("type")

    def returned_by(self, function: Node) -> list[Node]:
        body = function.child_by_field_name("body")
        return [body] if body and body.type != "statement_block" else super().returned_by(function)

    def name(self, found: DefinitionMatch) -> str:
        return "" if found.name.type in _NO_DEFINITION else self.key(found.name)

    def outer_node(self, node: Node) -> Node:
        is_later_declarator = node.type == "variable_declarator" and node.prev_named_sibling
        return node if is_later_declarator else super().outer_node(node)

    def parameters(self, found: DefinitionMatch) -> tuple[str, ...]:
        function = value_of(found.node) or found.node
        bare = function.children_by_field_name("parameter")  # as in `x => x`
        return tuple(map(self.parameter_name, bare or self.parameter_nodes(function)))

    def header(self, node: Node, name: Node) -> Header:
        header = super().header(node, name)
        value = value_of(node)
        if value and _is_async(value):
            return header._replace(modifiers=(*header.modifiers, "async"))
        return header

    def signature(self, found: DefinitionMatch) -> str:
        node = found.node
        parts = (each for each in node.children if each.type not in ("decorator", "comment"))
        start = next(parts, node).start_byte
        body = (value_of(node) or node).child_by_field_name("body")
        end = body.start_byte if body else node.end_byte
        end = min(end, start + _MAX_SIGNATURE_BYTES)
        if body is None and found.kind not in ("function", "method"):
            line_end = self.source.find(b"\n", found.name.end_byte, end)
            end = end if line_end < 0 else line_end
        declaration = node.parent if node.type == "variable_declarator" else None
        keyword = self.text(declaration.child(0)) if declaration else ""
        return one_line(f"{keyword} {self.between(start, end)}").removesuffix(" =>")

    def doc(self, found: DefinitionMatch) -> str:
        """A JSDoc block may stand a blank line above, unless it heads the file."""
        if doc := super().doc(found):
            return doc
        node = self.first_node(found.node)
        above = node.prev_named_sibling
        if above is None or above.type != "comment" or above.start_byte == self.root.start_byte:
            return ""
        is_near = self.last_line(above) + 1 == node.start_point[0]
        return clean_doc(text) if is_near and (text := self.text(above)).startswith("/**") else ""

    def bases(self, found: DefinitionMatch) -> Iterable[Node]:
        node = value_of(found.node) or found.node
        if node.type not in _CLASSES and node.type != "interface_declaration":
            return
        for heritage in node.children:
            if heritage.type in ("class_heritage", "extends_type_clause"):
                for each in heritage.named_children:
                    yield from each.named_children if each.type.endswith("_clause") else (each,)

    def exported(self, found: DefinitionMatch, name: str) -> bool:
        node = found.node
        if found.kind in ("field", "method", "property", "assigned"):
            modifiers = (each for each in node.children if each.type == "accessibility_modifier")
            return not name.startswith("#") and all(self.text(m) == "public" for m in modifiers)
        around = node.parent
        while around is not None and around.type in self.wrappers:
            if around.type == "export_statement":
                return True
            around = around.parent
        if around is None or around.type == "program":
            return not self.is_module  # a script's top level is global
        block = around.parent
        return block is not None and "ambient_declaration" in (block.type, _parent_type(block))

    def refine(self, found: DefinitionMatch, definition: Definition) -> Definition | None:
        if found.kind == "assigned":
            return self._assigned(found, definition)
        if found.kind == "property":
            return self._property(found, definition)
        if found.kind == "wrapped":
            return self._wrapped(found, definition)
        node = found.node
        if node.type == "variable_declarator":
            return self._variable(found, definition)
        if node.type.endswith("_parameter"):
            owner = definition.container.rpartition(".")[0]
            exported = self.exported(found, definition.name)
            return definition._replace(container=owner, type=self._type(node), exported=exported)
        is_overload = node.type == "function_signature" or (
            node.type == "method_signature" and _parent_type(node) == "class_body"
        )
        kind = "method" if _holds_function(node) else definition.kind
        return definition._replace(kind=kind, declaration=is_overload, type=self._type(node))

    def finish(self, facts: Facts) -> Facts:
        definitions, writes = self._without_repeated_fields(with_assigned_types(facts.definitions))
        functions = {each.qualified_name for each in definitions if each.kind == "function"}
        definitions += [each for each, name in self._forwarded if name in functions]
        public = {local for _, local in self.exports}
        definitions = [
            each._replace(exported=True) if each.qualified_name in public else each
            for each in definitions
        ]
        uses = sorted(
            {*facts.references, *writes, *self._destructured_uses()},
            key=lambda use: (use.line, use.column, use.name),
        )
        facts = facts._replace(definitions=tuple(definitions), references=tuple(uses))
        return self.with_exports(facts)

    def _type(self, node: Node) -> str:
        value = value_of(node)
        holder = value if value and value.type in FUNCTIONS else node
        declared = holder.child_by_field_name("return_type") or holder.child_by_field_name("type")
        if declared is not None:
            name = self.type_name(declared)
            is_parameter = self.scopes.lookup(name, declared.start_byte) is not None
            return "" if is_parameter else name
        return called_name(self.receiver(value)) if value else ""

    def _bind_members(self, pattern: Node, whole: Captures) -> None:
        written = whole["type"][0].named_children if "type" in whole else []
        in_place = {  # as in `({ cart }: { cart: Cart })`
            self.field(member, "name"): member.children_by_field_name("type")
            for each in written
            if each.type == "object_type"
            for member in each.named_children
        }
        for key, variable in destructured(pattern):
            if declared := in_place.get(self.text(key)):
                self.add_local({"local": [variable], "type": declared})
            elif key.type.endswith(("identifier", "pattern")):
                self.add_local({"local": [variable], "key": [key], **whole})

    def _variable(self, found: DefinitionMatch, definition: Definition) -> Definition | None:
        node = found.node
        if node.start_byte in self.import_bindings:
            return None
        is_local = self.scopes.start_of(node.start_byte) is not None
        if found.kind == "this" or (
            found.kind == "function" and is_local and not definition.container
        ):
            self.scopes.bind(
                definition.name, node.start_byte, "this" if found.kind == "this" else ""
            )
            return None
        value = node.child_by_field_name("value")
        while value is not None and value.type == "assignment_expression":
            if self.field(value, "left") == "module.exports":
                self.exports.append((DEFAULT, definition.name))
            value = value.child_by_field_name("right")
        kind = found.kind
        if _holds_function(node):
            kind = "function"
        elif kind == "variable" and self.field(node.parent, "kind") == "const":
            kind = "constant"
        is_whole = found.name == node.children[0]
        literal = value_of(node)
        if is_whole and not is_local and literal and literal.type == "object":
            definition = self._implementing(node, literal, definition)
        if value and value.type == "call_expression" and _only_takes_async(value):
            definition = definition._replace(modifiers=(*definition.modifiers, WRAPPER))
        return definition._replace(kind=kind, type=self._type(node) if is_whole else "")

    def _implementing(self, node: Node, literal: Node, definition: Definition) -> Definition:
        """`const api: Api = {…}` and `{…} satisfies Api` implement that type, as a class would."""
        written = node.child_by_field_name("type")
        if literal.parent and literal.parent.type == "satisfies_expression":
            written = literal.parent.children[-1]
        if written is None or not (base := self.type_name(written)):
            return definition
        for member in literal.named_children:
            key = member.child_by_field_name("key") or member
            value = member.child_by_field_name("value") or member
            if value.type in ("identifier", "shorthand_property_identifier"):
                name, (line, column) = self.key(key), self.position(key)
                method = Definition(name, "method", line, column, line, line, definition.name, name)
                span = method._replace(start_column=column, end_column=self.end_column(member))
                self._forwarded.append((span, self.text(value)))
        return definition._replace(bases=(base,))

    def _assigned(self, found: DefinitionMatch, definition: Definition) -> Definition | None:
        """`export default …`, or an assignment to a property."""
        node, value = found.node, value_of(found.node)
        target = node.child_by_field_name("left")
        owner = target.child_by_field_name("object") if target else None
        if value is None:
            return None
        if owner is None or self.text(target) == "module.exports":
            return self._default_export(node, value, definition)
        if self.text(owner) in EXPORTS:
            if self.export_value(definition.name, value) or self.text(value) == "void 0":
                return None
            return self._holding(node, definition, "")
        receiver = self.receiver(owner)
        if receiver == SELF and (container := _constructed(definition.container)):
            self._assigned_fields.add((definition.line, definition.column))
            return self._holding(node, definition, container, is_member=True)
        is_plain = receiver != UNKNOWN and "(" not in receiver and receiver.split(".")[0] != SELF
        is_top_level = self.scopes.start_of(node.start_byte) is None
        on_prototype = self.field(owner, "property") == "prototype"
        is_code = value.type in FUNCTIONS or value.type == "class"
        if is_plain and (on_prototype or (is_code and is_top_level)):
            return self._holding(node, definition, receiver, is_member=True)
        self.found_references.append(
            Reference(definition.name, definition.line, definition.column, receiver=receiver)
        )
        return None

    def _default_export(self, node: Node, value: Node, definition: Definition) -> Definition | None:
        if self.export_value(DEFAULT, value):
            return None
        is_commonjs = node.type == "assignment_expression"
        if is_commonjs and value.type == "object":
            self.export_members(value)
            return None
        user = node.parent
        while user is not None and user.type == "assignment_expression":
            user = user.parent
        if user is not None and user.type == "variable_declarator":
            return None
        if name := value.child_by_field_name("name"):
            line, column = self.position(name)
            definition = definition._replace(name=self.text(name), line=line, column=column)
        self.exports.append((DEFAULT, definition.name))
        return self._holding(node, definition, "")

    def _property(self, found: DefinitionMatch, definition: Definition) -> Definition | None:
        """A member of an object literal is a definition if the object has a name."""
        node = found.node
        literal, value = node.parent, value_of(node)
        if self.is_exports(literal):
            if value is not None and self.export_value(definition.name, value):
                return None
            user = user_of(literal) if literal else None
            is_named = user is not None and _parent_type(user) != "expression_statement"
            container = definition.container if is_named else ""
            return self._holding(node, definition, container, is_member=bool(container))
        container = self._owner(literal, definition.container)
        return self._holding(node, definition, container, is_member=True) if container else None

    def _wraps_handler(self, call: Node) -> bool:
        """`save: guarded(async () => {})` is a method, though a call stands around its function."""
        given = call.child_by_field_name("arguments")
        if given is None or not given.named_child_count:
            return False
        last = given.named_children[-1]
        if _is_async(last):
            return True
        callee = self.field(call.child_by_field_name("function"), "property")
        return callee in _TAKE_HANDLERS and last.type in _HANDLERS

    def _wrapped(self, found: DefinitionMatch, definition: Definition) -> Definition | None:
        is_top_level = self.scopes.start_of(found.node.start_byte) is None
        container = self._owner(found.node.parent, definition.container) if is_top_level else ""
        method = definition._replace(kind="method", container=container, exported=True)
        return method if container else None

    def _owner(self, literal: Node | None, enclosing: str) -> str:
        path = ""
        user = user_of(literal) if literal else None
        while user is not None and user.type == "pair" and user.parent:
            path = f".{self.key(user.children[0])}{path}"
            user = user_of(user.parent)
        if user is None:
            return ""
        is_top_level = self.scopes.start_of(user.start_byte) is None
        target = first_child(user) if user.type in ("arguments", "assignment_expression") else None
        if target is not None and self.field(target, "property") == "prototype":
            return self.chain(target).strip(UNKNOWN) and self.chain(target) + path
        if target is not None and self.text(target) == "module.exports":
            return path.removeprefix(".")
        is_kept = user.type in ("return_statement", "arrow_function", *_FIELDS)
        return enclosing + path if enclosing and (is_top_level or is_kept) else ""

    def _holding(
        self, node: Node, definition: Definition, container: str, *, is_member: bool = False
    ) -> Definition:
        """The definition, with the kind that its value gives it."""
        value = value_of(node)
        if value is None or value.type in FUNCTIONS:
            kind = "method" if is_member else "function"
        elif value.type == "class":
            kind = "class"
        else:
            kind = "field" if is_member else "constant" if definition.name.isupper() else "variable"
        exported = not definition.name.startswith("#")
        return definition._replace(
            kind=kind, container=container, exported=exported, type=self._type(node)
        )

    def _without_repeated_fields(
        self, definitions: tuple[Definition, ...]
    ) -> tuple[list[Definition], list[Reference]]:
        """`this.x = …` defines `x` only where nothing else does; otherwise it is a use."""
        assigned = self._assigned_fields
        seen = {
            each.qualified_name for each in definitions if (each.line, each.column) not in assigned
        }
        kept, writes = [], []
        for each in definitions:
            if (each.line, each.column) in assigned and each.qualified_name in seen:
                writes.append(Reference(each.name, each.line, each.column, receiver=SELF))
            else:
                kept.append(each)
                seen.add(each.qualified_name)
        return kept, writes

    def _destructured_uses(self) -> Iterable[Reference]:
        """`const { a } = b` reads `b.a`."""
        for node in self._destructurings:
            if node.start_byte not in self.import_bindings:
                receiver = self.receiver(node.children[-1])
                for key, _ in destructured(node.children[0]):
                    if key.type.endswith(("identifier", "pattern")):
                        yield Reference(self.text(key), *self.position(key), receiver=receiver)


def _parent_type(node: Node) -> str:
    parent = node.parent
    return parent.type if parent else ""


def _holds_function(node: Node) -> bool:
    value = value_of(node)
    return value is not None and value.type in FUNCTIONS


def _only_takes_async(call: Node) -> bool:
    given = call.children[-1].named_children
    return len(given) == 1 and _is_async(given[0])


def _is_async(node: Node) -> bool:
    return node.type in FUNCTIONS and node.children[0].type == "async"


def _constructed(function: str) -> str:
    """The class that a function constructs: by its name, `constructor`, or a capital letter."""
    owner, _, name = function.rpartition(".")
    return owner if name == "constructor" else function if name[:1].isupper() else ""
