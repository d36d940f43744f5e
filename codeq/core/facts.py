"""What a parser learns from one file, and what its imports turn out to mean.

These are named tuples because a large tree has millions of them. Lines and columns count from 1,
and columns count characters.
"""

from codeq.core.tuples import NamedTuple

TYPE_KINDS = frozenset({"class", "interface", "struct", "enum", "trait", "type"})
CALLABLE_KINDS = frozenset({"function", "method", "macro"})
OWNER_KINDS = TYPE_KINDS | {"module"}  # what has members
VALUE_KINDS = frozenset({"constant", "variable", "field"})
DOCUMENT_KINDS = frozenset({"heading", "key"})
DEFINITION_KINDS = TYPE_KINDS | CALLABLE_KINDS | VALUE_KINDS | DOCUMENT_KINDS | {"module"}

# Roots of `Reference.receiver` that mean the same in every language.
SELF = "self"
SUPER = "super"
UNKNOWN = "?"
# In a template: the component that it belongs to, and what holds the elements that it may use.
# Implicit imports bind them, and where those lead nowhere the names are not the project's.
HOST = "%host"
ELEMENTS = "%elements"

EVERYTHING = "*"

# The modifier of a method that its type has and instances lack, where no keyword says so.
SINGLETON = "singleton"
# That of a function with no name of its own, such as a route's handler, which is used in place.
INLINE = "in place"
# That of a method which a tool generates to read or write a field. It has the field's place.
ACCESSOR = "accessor of a field"
# That of a definition outside the code, such as an SQL statement, which is bound to it by name.
BOUND = "bound by name"
# That of an alias of a type: a framework runs what it names, to fill a parameter of that type.
INJECTED = "injected"
# That of a constant which holds what a call makes of a function, as `guarded(async () => {})`.
WRAPPER = "wraps a function"


class Definition(NamedTuple):
    name: str
    kind: str
    line: int
    column: int
    start_line: int  # includes decorators and attributes
    end_line: int
    container: str = ""  # enclosing or owning definitions, joined by dots
    signature: str = ""  # one line, without the body; only for display
    doc: str = ""
    exported: bool = True
    bases: tuple[str, ...] = ()  # supertypes and mixins as written, joined by dots
    type: str = ""  # a value's type or a callable's return type, when it is a plain name
    declaration: bool = False  # a prototype or overload whose body is elsewhere
    modifiers: tuple[str, ...] = ()  # keywords as written: "static", "async", "pub(crate)"
    decorators: tuple[str, ...] = ()  # also annotations and attributes: dotted, without arguments
    parameters: tuple[str, ...] = ()  # a callable's, by name; "" for one that has no name
    extension_of: str = ""  # the plain name of the type on which it is called like a member
    # Of the span's first and last characters; 0 where it has that end of its line to itself.
    start_column: int = 0
    end_column: int = 0
    # What a value holds or a callable returns, as a chain, where that says more than `type`.
    gives: str = ""
    generic_bases: tuple[str, ...] = ()  # those of `bases` that have arguments, with them
    type_parameters: tuple[str, ...] = ()  # each a name, or "name:bound"

    @property
    def qualified_name(self) -> str:
        return f"{self.container}.{self.name}" if self.container else self.name

    @property
    def only_extends(self) -> bool:
        """Whether it only adds members to a type that is defined elsewhere, as a category does."""
        return self.declaration and self.kind == "type"


IMPLICIT = "implicit"  # the form of an import that no statement spells out
PROVIDED = "provided"  # that of one whose specifier is in some file's `Facts.provides`


class Import(NamedTuple):
    """One name, module or file that a statement brings in, as written."""

    specifier: str
    line: int
    column: int = 1
    kind: str = "import"  # import, type, dynamic or string
    name: str = ""  # the member taken: "" for the module itself, EVERYTHING for a wildcard
    alias: str = ""  # the local name that it binds, if any
    exported_as: str = ""  # the name other files can import it by; EVERYTHING for all its names
    form: str = ""  # a note from a language's parser to its resolver


class Reference(NamedTuple):
    """A use of a name that is not a local variable.

    `receiver` is what stands before the name, joined by dots: "" for a bare name, "os.path",
    "self.repo". A step ending in "()" is the result of calling it, or a value of that type, so
    both `User().save()` and `user.save()` on a parameter declared as `User` give "User()".
    "?.user" is a local of that name and of unknown type. `core.chains` has the rest of this
    notation.
    """

    name: str
    line: int
    column: int
    kind: str = "reference"  # call, reference or string
    receiver: str = ""


class Facts(NamedTuple):
    definitions: tuple[Definition, ...] = ()
    imports: tuple[Import, ...] = ()
    references: tuple[Reference, ...] = ()
    doc: str = ""  # the file's own doc comment
    package: str = ""  # the package, namespace or module that the file declares
    provides: tuple[str, ...] = ()  # names by which a resolver may look this file up
    # (public name, local name) where they differ, as in `export { a as b }` or `export default a`.
    export_aliases: tuple[tuple[str, str], ...] = ()


class Link(NamedTuple):
    """An import together with what it resolves to."""

    source: Import
    status: str  # internal, external or unresolved
    files: tuple[str, ...] = ()
    member: str = ""  # the dotted name meant inside `files`: "" for the module, or EVERYTHING
