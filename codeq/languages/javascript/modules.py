"""Imports and exports, in ES module and CommonJS syntax."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from codeq.core.facts import EVERYTHING, Facts, Import
from codeq.languages.common.extractor import Captures, Grammar
from codeq.languages.javascript.expressions import (
    EXPORTS,
    ScriptReader,
    first_child,
    unwrapped,
    user_of,
)

DEFAULT = "default"

_TYPE_ONLY = re.compile(rb"(?:import|export)\s+type\b(?!\s*(?:,|=|from\s*['\"]))")
_DIRECTIVE = re.compile(r"///\s*<reference\s+(path|types)\s*=\s*['\"]([^'\"]+)")
_PATH = re.compile(r"(?:\.\.?/)+[\w@][\w@./-]*|[\w@][\w@./-]*\.(?:[cm]?[jt]sx?|json|vue|svelte)")
_MAX_PATH_BYTES = 200
_MODULE_TAKERS = re.compile(
    r"(?:jest|vi|vitest)\.(?:\w*[mM]ock\w*|(?:require|import)Actual)"
    r"|(?:require|import\.meta)\.resolve|mock\.module|proxyquire|rewire"
)
_LAZY = re.compile(rb"(?:(?:React\.)?lazy\w*|dynamic|loadable|defineAsyncComponent)[(<]")
_PICKED = re.compile(r"\s*\.then\(\s*\(?(\w+)\)? =>[\s({]*(?:default: )?\1\.(?P<name>\w+)")
_MAX_LAZY_DEPTH = 6  # from the import to its variable
_TYPE_POSITION = re.compile(r"type_\w+|\w+_type|constraint")


class ModuleReader(ScriptReader):
    def __init__(self, grammar: Grammar, text: str, path: str) -> None:
        super().__init__(grammar, text, path)
        self.is_module = False
        self.exports: list[tuple[str, str]] = []  # public name, local name
        self.import_bindings: set[int] = set()  # where a variable only names an import
        self._specifiers: set[int] = set()

    def imports(self, node: Node, captures: Captures) -> Iterable[Import]:
        if node.type == "comment":
            directive = _DIRECTIVE.match(self.text(node))
            form = "directive" if directive and directive[1] == "path" else ""
            return (
                [Import(directive[2], *self.position(node), "type", form=form)] if directive else ()
            )
        if node.type == "module":
            base = self._import_of(node.child_by_field_name("name"), "type")
            return [base._replace(form="augmentation")] if base else ()
        if node.type == "call_expression":
            return self._call(node)
        self.is_module |= node.start_point[1] == 0 or node.parent == self.root
        return self._statement(node)

    def string(self, node: Node) -> None:
        """A string may name a module to a test tool, or a file."""
        value = self.literal(node) if node.end_byte - node.start_byte < _MAX_PATH_BYTES else ""
        if not value or " " in value:
            return
        follows_bracket = self.source[max(node.start_byte - 40, 0) : node.start_byte].rstrip()
        form = "path" if _PATH.fullmatch(value) else ""
        if follows_bracket.endswith(b"(") and (arguments := node.parent):
            callee = arguments.prev_named_sibling
            if callee and callee.type == "type_arguments":
                callee = callee.prev_named_sibling
            is_short = callee is not None and callee.end_byte - callee.start_byte < 40
            form = "module" if is_short and _MODULE_TAKERS.fullmatch(self.text(callee)) else form
        if form and node.start_byte not in self._specifiers:
            self.found_imports.append(Import(value, *self.position(node), "string", form=form))

    def export_value(self, public: str, value: Node) -> bool:
        """Record an export of a name or a `require`; False if the value is something new."""
        self.is_module = True
        if value.type == "identifier":
            self.exports.append((public, self.text(value)))
            return True
        if value.type == "member_expression":
            value = value.children[0]
        return value.type == "call_expression" and self.field(value, "function") == "require"

    def export_members(self, literal: Node) -> None:
        """The names listed in `module.exports = {…}`."""
        self.is_module = True
        for member in literal.named_children:
            if member.type == "shorthand_property_identifier":
                self.exports.append((self.text(member), self.text(member)))

    def with_exports(self, facts: Facts) -> Facts:
        """An exported name that was imported is a re-export; any other may be an alias."""
        public: dict[str, list[str]] = {}
        for name, local in dict.fromkeys(self.exports):
            public.setdefault(local, []).append(name)
        imported = {each.alias for each in facts.imports}
        imports = tuple(
            each._replace(exported_as=name)
            for each in facts.imports
            for name in public.get(each.alias, (each.exported_as,))
        )
        aliases = tuple(
            (name, local)
            for local, names in public.items()
            for name in names
            if name != local and local not in imported
        )
        return facts._replace(imports=imports, export_aliases=aliases)

    def _import_of(self, string: Node | None, kind: str) -> Import | None:
        specifier = self.literal(string)
        if string is None or not specifier:
            return None
        self._specifiers.add(string.start_byte)
        return Import(specifier, *self.position(string), kind)

    def _at(self, base: Import, node: Node, name: str, alias: str = "", public: str = "") -> Import:
        return Import(
            base.specifier, *self.position(node), base.kind, name, alias, public, base.form
        )

    # ES modules.

    def _statement(self, node: Node) -> Iterable[Import]:
        clause = first_child(node)
        is_require = clause is not None and clause.type == "import_require_clause"
        source = (clause if clause and is_require else node).child_by_field_name("source")
        if source is None:
            self._local_exports(node)
            return ()
        kind = "type" if _TYPE_ONLY.match(self.source, node.start_byte) else "import"
        base = self._import_of(source, kind)
        if base is None or clause is None:
            return ()
        if is_require:
            alias = clause.children[0]
            return [self._at(base._replace(form="require"), alias, "", self.text(alias))]
        if node.type == "import_statement":
            return list(self._imported(base, clause)) or [base]
        if clause.type == "namespace_export":
            return [self._at(base, clause.children[-1], "", public=self.key(clause.children[-1]))]
        if clause.type != "export_clause":
            return [base._replace(name=EVERYTHING, exported_as=EVERYTHING)]
        named = self._named(base, clause)
        return [each._replace(alias="", exported_as=each.alias) for each in named] or [base]

    def _imported(self, base: Import, clause: Node) -> Iterable[Import]:
        for part in clause.named_children:
            if part.type == "identifier":
                yield self._at(base, part, DEFAULT, self.text(part))
            elif part.type == "namespace_import":
                yield self._at(base, part.children[-1], "", self.text(part.children[-1]))
            elif part.type == "named_imports":
                yield from self._named(base, part)

    def _named(self, base: Import, clause: Node) -> Iterable[Import]:
        for item in clause.named_children:
            if name := item.child_by_field_name("name"):
                alias = item.child_by_field_name("alias") or name
                found = self._at(base, name, self.key(name), self.key(alias))
                yield found._replace(kind="type") if item.children[0].type == "type" else found

    def _local_exports(self, node: Node) -> None:
        declaration = node.child_by_field_name("declaration")
        keywords = {child.type for child in node.children}
        value = first_child(node)
        if declaration is not None:
            if DEFAULT in keywords and (name := self.field(declaration, "name")):
                self.exports.append((DEFAULT, name))
        elif value is not None and "=" in keywords:
            self.export_value(DEFAULT, value)
            if value.type == "object":
                self.export_members(value)
        elif value is not None and value.type == "export_clause":
            for item in value.named_children:
                if name := self.field(item, "name"):
                    self.exports.append((self.key(item.child_by_field_name("alias")) or name, name))

    # `require()` and `import()`.

    def _call(self, call: Node) -> Iterable[Import]:
        is_require = call.children[0].type != "import"
        self.is_module |= is_require
        kind = "import" if is_require else "type" if _is_type(call) else "dynamic"
        base = self._import_of(first_child(call.child_by_field_name("arguments")), kind)
        if base is None:
            return ()
        user = user_of(call)
        if is_require:
            base = base._replace(form="require")
        elif kind == "dynamic" and not (call.parent and call.parent.type == "await_expression"):
            return self._lazily_bound(base, call) or [base]
        if user and user.type == "member_expression":
            member = user.children[-1]
            base, user = self._at(base, member, self.text(member)), user_of(user)
        return (user and list(self._bound(base, user))) or [base]

    def _lazily_bound(self, base: Import, call: Node) -> list[Import]:
        """`const Page = lazy(() => import("./page"))` stands for what that module exports."""
        declarator = call
        for _ in range(_MAX_LAZY_DEPTH):
            if declarator.type != "variable_declarator" and declarator.parent:
                declarator = declarator.parent
        if declarator.type != "variable_declarator" or declarator.children[0].type != "identifier":
            return []
        value = declarator.children[-1]
        if value.type != "call_expression" or not _LAZY.match(self.source, value.start_byte):
            return []
        after = self.between(call.end_byte, min(value.end_byte, call.end_byte + _MAX_PATH_BYTES))
        picked = _PICKED.match(after)
        if after.lstrip().startswith(".") and not picked:
            return []
        if (statement := declarator.parent) and _is_exported(statement):
            self.exports.append((name := self.text(declarator.children[0]), name))
        taken = base._replace(name=picked["name"] if picked else DEFAULT)
        return list(self._declared(taken, declarator))

    def _bound(self, base: Import, user: Node) -> Iterable[Import]:
        """The names under which a loaded module is kept or passed on."""
        everything = base._replace(name=EVERYTHING, exported_as=EVERYTHING)
        if user.type == "variable_declarator":
            yield from self._declared(base, user)
        elif user.type == "assignment_expression" and (target := user.children[0]):
            if self.text(target) == "module.exports":
                yield base._replace(name=base.name or DEFAULT, exported_as=DEFAULT)
                yield from () if base.name else (everything,)
            elif self.field(target, "object") in EXPORTS:
                yield base._replace(exported_as=self.field(target, "property"))
        elif user.type in ("pair", "spread_element") and self.is_exports(user.parent):
            public = self.key(user.child_by_field_name("key"))
            yield base._replace(exported_as=public) if public else everything

    def _declared(self, base: Import, declarator: Node) -> Iterable[Import]:
        target = declarator.children[0]
        self.import_bindings.add(declarator.start_byte)
        if target.type == "identifier":
            self.scopes.unbind(self.text(target), target.start_byte)
            yield self._at(base, target, base.name, self.text(target))
        for key, local in destructured(target):
            self.scopes.unbind(self.text(local), local.start_byte)
            name = f"{base.name}.{self.key(key)}".removeprefix(".")
            yield self._at(base, key, name, self.text(local))

    def is_exports(self, literal: Node | None) -> bool:
        user = user_of(literal) if literal else None
        return (
            self.field(user, "left") == "module.exports" and unwrapped(user or self.root) == literal
        )


def destructured(pattern: Node) -> Iterable[tuple[Node, Node]]:
    """Each property that an object pattern takes, with the variable that gets it."""
    for item in pattern.named_children if pattern.type == "object_pattern" else ():
        if item.type == "object_assignment_pattern":
            item = item.children[0]
        if item.type == "shorthand_property_identifier_pattern":
            yield item, item
        elif item.type == "pair_pattern" and item.children[-1].type == "identifier":
            yield item.children[0], item.children[-1]


def _is_exported(statement: Node) -> bool:
    return statement.parent is not None and statement.parent.type == "export_statement"


def _is_type(call: Node) -> bool:
    # The grammar reads `import("a").B<C>` as an error or as a comparison.
    around = call.parent
    while around and around.type in ("member_expression", "instantiation_expression", "ERROR"):
        around = around.parent
    if around is not None and around.type in ("as_expression", "satisfies_expression"):
        return around.start_byte < call.start_byte
    return around is not None and bool(_TYPE_POSITION.fullmatch(around.type))
