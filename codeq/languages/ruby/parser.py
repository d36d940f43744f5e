"""Ruby."""

import re
from collections.abc import Iterable
from typing import ClassVar

import tree_sitter_ruby
from tree_sitter import Node

from codeq.core.chains import LIST, MAP, QUERY, TEXT, generic
from codeq.core.facts import (
    EVERYTHING,
    SELF,
    SINGLETON,
    UNKNOWN,
    Definition,
    Facts,
    Import,
    Reference,
)
from codeq.languages.common.comments import one_line
from codeq.languages.common.expressions import INDEXED, Suffix
from codeq.languages.common.extractor import (
    Captures,
    DefinitionMatch,
    Extractor,
    Grammar,
    load_grammar,
)
from codeq.languages.common.headers import Header
from codeq.languages.common.scopes import NULL
from codeq.languages.common.value_types import with_assigned_types
from codeq.languages.ruby.paths import static_path

_LANGUAGE = tree_sitter_ruby.language()
_CONSTANT_PATH = re.compile(r"(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*")
_NEW = re.compile(r"\.new(?:\(\))?(?=\.|$)")
_CLASS_FACTORY = re.compile(r"(?:::)?(?:Class\.new|Struct\.new|Data\.define)\b")
_MAGIC_COMMENT = re.compile(
    r"(?:frozen_string_literal|(?:en)?coding|typed|warn_indent|:markup): \S+ ?|-\*-.*?-\*- ?"
)
_CLASS_NAME = re.compile(r"class_name(?::| ?=>) ?[\"']([A-Z:][\w:]*)")
# Whether each gives many rows.
_ASSOCIATIONS = {
    "belongs_to": False,
    "has_one": False,
    "has_many": True,
    "has_and_belongs_to_many": True,
}
_NAMESPACES = ("class", "module")
_MIXERS = frozenset({"include", "extend", "prepend"})
_HIDERS = frozenset({"private", "protected", "private_constant", "private_class_method"})
# Calls whose symbol argument is the name of a method.
_METHOD_TAKER = re.compile(
    r"(?:public_|__)?send(?:__)?|(?:instance_|helper_|alias_)?method|respond_to\?|try!?|validate"
    r"|(?:skip_|prepend_)?(?:before|after|around)_\w+"
)


def parse(text: str, path: str) -> Facts:
    return RubyExtractor(load_grammar(_LANGUAGE, "ruby/query.scm"), text, path).extract()


class RubyExtractor(Extractor):
    self_names = frozenset({"self"})
    functions = frozenset({"method", "singleton_method"})
    suffixes: ClassVar = {
        "call": Suffix("receiver", "method"),
        "element_reference": Suffix("object", ending=INDEXED),
        "assignment": Suffix("right"),
        "operator_assignment": Suffix("right"),
        "return": Suffix(),
        "argument_list": Suffix(),
    }
    literals: ClassVar = {
        "nil": NULL,
        "string": f"{TEXT}()",
        "array": f"{LIST}()",
        "hash": f"{MAP}()",
    }

    def __init__(self, grammar: Grammar, text: str, path: str) -> None:
        super().__init__(grammar, text, path)
        self._constants: dict[str, Import] = {}
        self._variables: list[Reference] = []
        self._mixins: dict[int, list[Node]] = {}  # by class or module
        self._hidden: set[tuple[int, str]] = set()  # body and name, as in `private :name`
        self._sections: dict[int, list[Node]] = {}  # each body's bare `private` and `public`

    def imports(self, node: Node, captures: Captures) -> Iterable[Import]:
        loader = self.text(captures["_loader"][0])
        arguments = captures["arguments"][0].named_children
        if not arguments or self.text(node.child_by_field_name("receiver")) not in ("", "Kernel"):
            return
        argument = arguments[-1 if loader == "autoload" else 0]
        if loader == "autoload" and argument.type == "simple_symbol":
            # Active Support derives the path from the constant's name.
            self._use_constant(self.text(argument)[1:], argument)
        elif (path := static_path(argument)) and (loader != "load" or "." in path):
            kind = "dynamic" if loader in ("autoload", "load") else "import"
            form = "relative" if loader == "require_relative" else ""
            yield Import(path, *self.position(argument), kind, EVERYTHING, "", EVERYTHING, form)

    def other(self, node: Node, captures: Captures) -> None:
        if node.type == "constant":
            self._constant(node)
        elif node.type == "string":
            self._string(node)
        elif node.type == "call":
            self._macro(node, self.text(captures["method"][0]), captures["arguments"][0])
        elif node.type == "identifier":
            self._sections.setdefault(_parent_id(node), []).append(node)
        else:
            self._variables.append(Reference(self.text(node), *self.position(node), receiver=SELF))

    def name(self, found: DefinitionMatch) -> str:
        return self.text(found.name).removeprefix(":")

    def bases(self, found: DefinitionMatch) -> Iterable[Node]:
        superclass = found.node.child_by_field_name("superclass")
        return [
            *(superclass.named_children if superclass else ()),
            *self._mixins.get(found.node.id, ()),
        ]

    def exported(self, found: DefinitionMatch, name: str) -> bool:
        statement = self.outer_node(found.node)
        body = _parent_id(statement)
        if name.startswith("@") or (body, name) in self._hidden:
            return False
        if statement != found.node:
            return self.text(statement.child_by_field_name("method")) not in _HIDERS
        if found.node.type not in ("method", "call"):
            return True
        above = [
            each for each in self._sections.get(body, ()) if each.end_byte < statement.end_byte
        ]
        return not above or self.text(above[-1]) == "public"

    def outer_node(self, node: Node) -> Node:
        """A `def` may be the argument of a modifier, as in `private def name`."""
        parent = node.parent
        return (parent.parent or node) if parent and parent.type == "argument_list" else node

    def header(self, node: Node, name: Node) -> Header:
        statement = self.outer_node(node)
        method = statement.child_by_field_name("method") if statement != node else None
        modifiers = [self.text(method)] if method and node.type.endswith("method") else []
        if node.type == "singleton_method" or (node.type == "method" and _in_singleton(statement)):
            modifiers.append(SINGLETON)
        return Header(tuple(modifiers))

    def signature(self, found: DefinitionMatch) -> str:
        node = found.node
        if node.type in ("method", "singleton_method", *_NAMESPACES):
            last = node.child_by_field_name("parameters") or node.child_by_field_name("superclass")
            return one_line(self.between(node.start_byte, (last or found.name).end_byte))
        arguments = found.name.parent if found.name.type == "simple_symbol" else None
        if arguments and sum(each.type == "simple_symbol" for each in arguments.children) > 1:
            macro = self.text(node.child_by_field_name("method"))
            if macro.endswith(("attr", "reader", "writer", "accessor")):  # each has its own line
                return f"{macro} {self.text(found.name)}"
        return super().signature(found._replace(kind="field"))

    def doc(self, found: DefinitionMatch) -> str:
        node = self.outer_node(found.node)
        parent = node.parent
        # The grammar puts the comments above a body's first statement outside the body.
        if parent and parent.type == "body_statement" and parent.start_byte == node.start_byte:
            found = found._replace(node=parent)
        return _MAGIC_COMMENT.sub("", super().doc(found))

    def file_doc(self) -> str:
        return _MAGIC_COMMENT.sub("", super().file_doc())

    def chain(self, node: Node) -> str:
        chain = super().chain(node)
        if chain.startswith("@"):
            chain = f"{SELF}.{chain}"
        elif chain == "self.class" or chain.startswith("self.class."):
            chain = SELF + chain.removeprefix("self.class")
        return _NEW.sub("()", chain) if ".new" in chain and chain[0].isupper() else chain

    def receiver(self, node: Node) -> str:
        """A local of unknown type keeps its name, which often says what it holds."""
        found = super().receiver(node)
        is_named = found == UNKNOWN and node.type == "identifier"
        return f"{UNKNOWN}.{self.text(node)}" if is_named else found

    def refine(self, found: DefinitionMatch, definition: Definition) -> Definition | None:
        if found.name.type == "constant" and found.kind != "method":
            return self._constant_definition(found, definition)
        if definition.name.startswith("@"):
            owner = self._owner_of_variable(found.node, definition.container)
            return definition._replace(container=owner) if owner else None
        if found.name.type.endswith("symbol"):
            return definition._replace(column=definition.column + 1)
        if found.node.type == "method" and not definition.container:
            return definition._replace(kind="function")
        return definition

    def typed(self, node: Node, captures: Captures, definition: Definition) -> Definition:
        macro = self.text(captures["_macro"][0]) if "_macro" in captures else ""
        if macro in ("attr_reader", "attr_accessor"):
            return definition._replace(gives=f"{SELF}.@{definition.name}")
        if macro == "scope":
            return definition._replace(gives=f"{generic(QUERY, [SELF])}()")
        if macro in _ASSOCIATIONS:
            model = self._associated(node, definition.name, _ASSOCIATIONS[macro])
            written = generic(QUERY, [model]) if _ASSOCIATIONS[macro] else model
            return definition._replace(gives=f"{written}()" if model else "")
        return super().typed(node, captures, definition)

    def finish(self, facts: Facts) -> Facts:
        """Keep the first assignment to each instance variable; the later ones are uses of it."""
        variables: dict[str, Definition] = {}
        definitions = tuple(
            each
            for each in with_assigned_types(facts.definitions)
            if each.name[0] != "@" or variables.setdefault(each.qualified_name, each) is each
        )
        defined = {(each.line, each.column) for each in definitions}
        uses = (*facts.references, *self._variables)
        references = [use for use in uses if (use.line, use.column) not in defined]
        references.sort(key=lambda use: (use.line, use.column))
        return facts._replace(
            definitions=definitions,
            references=tuple(references),
            provides=_provided(definitions),
        )

    def _associated(self, macro: Node, name: str, is_many: bool) -> str:
        """The model of an association: the one that it names, or the one that it is named after."""
        text = self.text(macro)
        if named := _CLASS_NAME.search(text):
            written = named[1]
        elif "polymorphic" in text or "source" in text:
            return ""
        else:
            singular = re.sub(r"(?<=ch|sh|ss)es$|s$", "", re.sub(r"ies$", "y", name))
            written = (singular if is_many else name).title().replace("_", "")
        alias = written.removeprefix("::").replace("::", ".")
        if written not in self._constants:
            use = Import(written, *self.position(macro), "string")
            if named:  # the string is an import already, but one that binds no name
                line, column = self.position_at(
                    macro.start_byte + len(text[: named.start(1)].encode())
                )
                use = use._replace(line=line, column=column)
                self.found_imports = [each for each in self.found_imports if each != use]
            self._constants[written] = use._replace(alias=alias, form="implicit")
            self.found_imports.append(self._constants[written])
        return alias

    def _constant_definition(self, found: DefinitionMatch, definition: Definition) -> Definition:
        path = found.name.parent
        if path and path.type == "scope_resolution":
            written = self.text(path).removeprefix("self::")
            outer = "" if written.startswith("::") else definition.container
            container = ".".join(filter(None, (outer, *written.split("::")[:-1])))
            definition = definition._replace(container=container)
        if found.kind != "field":
            return definition
        if _CLASS_FACTORY.match(self.text(found.captures["value"][0])):
            return definition._replace(kind="class", type="")
        return definition._replace(kind="constant")

    def _owner_of_variable(self, node: Node, container: str) -> str:
        """An instance variable belongs to the class, not to the method that assigns it."""
        container = container.partition(".@")[0]
        while (parent := node.parent) and parent.type not in _NAMESPACES:
            if parent.type in ("method", "singleton_method"):
                return container.rpartition(".")[0]
            node = parent
        return container

    def _constant(self, node: Node) -> None:
        parent = node.parent
        is_last = parent and parent.type == "scope_resolution" and parent.end_byte == node.end_byte
        path = parent if parent and is_last else node
        if self.text(path) in self._constants:
            return
        holder = path.parent
        fields = ("name", "method", "left") if holder and holder.type != "binary" else ()
        if not any(holder and holder.child_by_field_name(field) == path for field in fields):
            self._use_constant(self.text(path), node)

    def _use_constant(self, written: str, node: Node) -> None:
        if written not in self._constants and _CONSTANT_PATH.fullmatch(written):
            alias = written.removeprefix("::").replace("::", ".")
            use = Import(written, *self.position(node), alias=alias, form="implicit")
            self._constants[written] = use
            self.found_imports.append(use)

    def _string(self, node: Node) -> None:
        """A string may name a class: `"Admin::User"`, `class_name: "User"`."""
        if node.end_byte - node.start_byte > 200:
            return
        value = self.text(node)[1:-1]
        if not _CONSTANT_PATH.fullmatch(value):
            return
        before = self.source[max(0, node.start_byte - 20) : node.start_byte]
        after = self.source[node.end_byte : node.end_byte + 20]
        if "::" in value or b"class_name" in before or b"constantize" in after:
            line, column = self.position(node)
            self.found_imports.append(Import(value, line, column + 1, "string"))

    def _outside_hook(self, body: Node) -> Node:
        """What a concern mixes in from `included do` is beside it in every class that has it."""
        hook = body.parent.parent if body.parent and body.parent.type == "do_block" else None
        is_hook = hook and self.text(hook.child_by_field_name("method")) == "included"
        return (hook.parent or body) if hook and is_hook else body

    def _macro(self, call: Node, method: str, arguments: Node) -> None:
        target = call.child_by_field_name("receiver")
        if method in _MIXERS and target is None:
            if (body := call.parent) is not None:
                mixins = self._mixins.setdefault(_parent_id(self._outside_hook(body)), [])
                mixins.extend(arguments.named_children)
        elif method in _HIDERS:
            body_id = _parent_id(call)
            self._hidden |= {(body_id, self.text(each)[1:]) for each in arguments.named_children}
        elif _METHOD_TAKER.fullmatch(method):
            symbols = [each for each in arguments.named_children if each.type == "simple_symbol"]
            takes_one = "send" in method or method.startswith("try")
            for symbol in symbols[:1] if takes_one else symbols:
                line, column = self.position(symbol)
                # Locals are not bound yet, so only a receiver that cannot be one is kept.
                receiver = self.chain(target) if target else SELF
                known = receiver if receiver[0].isupper() or receiver == SELF else UNKNOWN
                use = Reference(self.text(symbol)[1:], line, column + 1, "string", known)
                self.found_references.append(use)


def _in_singleton(statement: Node) -> bool:
    """Whether it stands in `class << self`."""
    body = statement.parent
    return bool(body and body.parent and body.parent.type == "singleton_class")


def _parent_id(node: Node) -> int:
    parent = node.parent
    return parent.id if parent else 0


def _provided(definitions: tuple[Definition, ...]) -> tuple[str, ...]:
    """`ruby:A.B` for each constant with content here, and `ruby:A.` for each namespace opened."""
    with_members = {each.container for each in definitions if each.kind not in _NAMESPACES}
    containers = {each.container for each in definitions}
    names = set()
    for each in definitions:
        if each.kind in (*_NAMESPACES, "constant"):
            name = each.qualified_name
            if name in with_members or name not in containers or each.bases:
                names.add(f"ruby:{name}")
            steps = name.split(".")
            names.update(f"ruby:{'.'.join(steps[:end])}." for end in range(1, len(steps)))
    return tuple(sorted(names))
