"""Objective-C, read from tokens, since Apple's macros derail a grammar. C's parser takes the rest.

A method's name is its whole selector, as in `store:forKey:`.
"""

import re
from collections.abc import Iterator
from operator import attrgetter

from codeq.core.facts import EVERYTHING, IMPLICIT, UNKNOWN, Definition, Facts, Import
from codeq.languages.c import parser as c
from codeq.languages.c.lexer import Span, blank_spans
from codeq.languages.c.preprocessor import Preprocessed
from codeq.languages.c.scanner import Scanner
from codeq.languages.common.comments import one_line
from codeq.languages.common.expressions import called_name
from codeq.languages.common.outline import Positions
from codeq.languages.objc.plain_c import without_annotations
from codeq.languages.objc.resolver import MODULE, TYPE_NAME
from codeq.languages.objc.uses import ObjectiveCUses

_TOKEN = re.compile(r'@?"|@?[^\W\d]\w*+|\d[\w.]*+|->|::|[=!<]=|&&|\S')
_CONTAINERS = frozenset({"@interface", "@implementation", "@protocol"})
_ENDS_MEMBER = frozenset({";", "{", "@end"})
_CPP = re.compile(r"(?m)^[ \t]*+(?:namespace|template|class)\b")
_position = attrgetter("line", "column")


def parse(text: str, path: str) -> Facts:
    source = Preprocessed(text)
    code = without_annotations(source.code)
    reader = _Reader(source, code)
    reader.read_declarations()
    plain = _plain_definitions(blank_spans(code, reader.read_spans), source, path)
    reader.add_plain(plain)
    reader.read_uses()
    # A macro's body has uses too.
    in_macros = Scanner(_only(text, source.directives), Facts(tuple(source.macros))).references()
    types = (each for each in reader.definitions if each.kind in ("class", "interface"))
    return Facts(
        tuple(sorted((*reader.definitions, *source.macros), key=_position)),
        (*source.imports, *reader.imports),
        tuple(sorted((*reader.references, *in_macros), key=_position)),
        source.file_doc(),
        provides=tuple(
            dict.fromkeys(TYPE_NAME + each.name for each in types if path.endswith(".h"))
        ),
    )


def _only(text: str, spans: list[Span]) -> str:
    edges = [0, *(edge for span in sorted(spans) for edge in span), len(text)]
    return blank_spans(text, zip(edges[::2], edges[1::2], strict=True))


def _plain_definitions(code: str, source: Preprocessed, path: str) -> Iterator[Definition]:
    """The functions, variables and types of C or C++, with their comments."""
    code = code.replace("(^", "(*").replace("@", " ").replace('"', "0")
    if not path.endswith(".m") and _CPP.search(code):
        from codeq.languages.cpp.parser import parse as parse_cpp

        facts = parse_cpp(code, path.replace(".mm", ".cpp"))
    else:
        facts = c.parse(code, path)
    lines, positions = source.text.split("\n"), Positions(source.text)
    for each in facts.definitions:
        # As it is written, where that takes one line.
        line = re.split(r" //|/\*|\{", lines[each.line - 1])[0].rstrip(", ")
        is_alone = each.start_line == each.line and not (each.start_column or each.end_column)
        is_whole = is_alone and line.count("(") == line.count(")") and each.kind != "field"
        yield each._replace(
            signature=one_line(line) if is_whole else each.signature,
            doc=source.doc_above(positions.offset(each.start_line, 1)),
        )


class _Reader(ObjectiveCUses):
    def __init__(self, source: Preprocessed, code: str) -> None:
        tokens = list(_TOKEN.finditer(code))
        words = [each[0].replace('@"', '"') for each in tokens]
        super().__init__(code, words, [each.start() for each in tokens])
        self.imports: list[Import] = []
        self.read_spans: list[Span] = []  # what is not plain C
        self._source = source
        self._implemented = set(re.findall(r"@implementation\s++(\w++)", code))
        self._owner: int | None = None  # the index of the open container's definition

    def read_declarations(self) -> None:
        words, at = self.words, 0
        while at < self.count:
            word, last = words[at], None
            if (
                word == "@import"
                or word == "@class"
                or (word == "@protocol" and words[at + 2] in (";", ","))
            ):
                last = self._import(at)
            elif word in _CONTAINERS and self.is_name(at + 1):
                last = self._container(at)
            elif self._owner is not None:
                last = self._member(at, self.definitions[self._owner])
            if last is None:
                at = at + 1 if words[at - 1] == '"' else self.after(at)  # into `extern "C" {`
            else:
                last = min(last, self.count - 1)
                self.read_spans.append((self.starts[at], self.starts[last] + len(words[last])))
                at = max(at, last) + 1

    def add_plain(self, definitions: Iterator[Definition]) -> None:
        plain = list(definitions)
        self.definitions += plain
        places = set(map(_position, plain))
        names = {each.name for each in plain}
        self.not_uses.update(
            at for at in range(self.count) if self.words[at] in names and self.place(at) in places
        )

    def _member(self, at: int, owner: Definition) -> int | None:
        """Gives its last token, or None for plain C."""
        word = self.words[at]
        if word == "@end" and self._owner is not None:
            self.definitions[self._owner] = owner._replace(end_line=self.place(at)[0], end_column=0)
            self._owner = None
            return at
        if word in ("-", "+") and (self.words[at - 1] in (";", "}") or self._starts_line(at)):
            return self._method(at, owner)
        if word == "@property":
            return self._variables(
                self.after(at + 1) if self.words[at + 1] == "(" else at + 1, at, owner
            )
        if word in ("@synthesize", "@dynamic"):
            self.not_uses.update(range(at, last := self.find(_ENDS_MEMBER, at)))
            return last
        return at if word in ("@optional", "@required") else None

    def _starts_line(self, at: int) -> bool:
        return self.place(at - 1)[0] < self.place(at)[0]

    def _import(self, at: int) -> int:
        """A module, or names that are declared ahead of their header."""
        last = self.find((";",), at)
        if self.words[at] == "@import":
            name = "".join(self.words[at + 1 : last])
            self.imports.append(
                Import(name, *self.place(at), "import", EVERYTHING, "", EVERYTHING, MODULE)
            )
            self.not_uses.update(range(at, last))
            return last
        for each in range(at + 1, last):
            if self.is_name(each) and self.words[each - 1] in (self.words[at], ","):
                name = self.words[each]
                self.imports.append(
                    Import(name, *self.place(each), "type", name, name, "", IMPLICIT)
                )
        return last

    def _container(self, first: int) -> int:
        """A category stands for the class that it adds to, which may be a library's."""
        words, at = self.words, first + 2
        kind = "interface" if words[first] == "@protocol" else "class"
        bases: list[str] = []
        while words[at] in (":", "<", "("):
            end = (
                at + 2
                if words[at] == ":"
                else self.find((">",), at) + 1
                if words[at] == "<"
                else self.after(at)
            )
            if words[at] == "(":
                is_own = end == at + 2 and words[first + 1] in self._implemented
                kind = kind if is_own else "type"
                self.not_uses.add(at + 1)
            elif words[end] not in (":", "(") or words[at] == ":":
                bases += [words[each] for each in range(at + 1, end) if self.is_name(each)]
            at = min(end, self.count)
        found = self._define(words[first + 1], kind, first + 1, first, at - 1, at)._replace(
            bases=tuple(bases), declaration=words[first] == "@interface" or kind == "type"
        )
        self._owner = len(self.definitions)
        self.definitions.append(found)
        if words[at] != "{":
            return at - 1
        member, close = at + 1, self.after(at) - 1
        while member < close:
            member += words[member].startswith("@")
            member = self._variables(member, member, found) + 1
        return close

    def _define(
        self, name: str, kind: str, at: int, first: int, last: int, head_end: int
    ) -> Definition:
        start = self.starts[first]
        return self.spanning(name, kind, at, first, last)._replace(
            signature=re.sub(r"(?<=\() | (?=[,)])", "", one_line(self.written(first, head_end))),
            doc=self._source.doc_above(self.code.rfind("\n", 0, start) + 1),
        )

    def _method(self, first: int, owner: Definition) -> int | None:
        words = self.words
        at = name = self.after(first + 1) if words[first + 1] == "(" else first + 1
        if not words[name].isidentifier():
            return None
        selector, parameters = "", []
        while words[at + 1] == ":" and words[at].isidentifier():
            self.not_uses.add(at)
            selector += f"{words[at]}:"
            parameters.append(self.after(at + 2) if words[at + 2] == "(" else at + 2)
            at = min(parameters[-1] + 1, self.count)
        end = self.find(_ENDS_MEMBER, name)
        body = end + (words[end : end + 2] == [";", "{"])
        last = self.after(body) - 1 if words[body] == "{" else end - (words[end] == "@end")
        self.scopes.add(first, last + 1)
        self.parameters += parameters
        method = self._define(selector or words[name], "method", name, first, last, end)
        self.definitions.append(
            _giving(method, self.typed_value(first + 2, name - 1), owner)._replace(
                declaration=words[body] != "{" and owner.kind != "interface",
                modifiers=("+", "static") if words[first] == "+" else ("-",),
                parameters=tuple(words[each] for each in parameters),
            )
        )
        return last

    def _variables(self, start: int, first: int, owner: Definition) -> int:
        """Properties or instance variables, whose type starts at `start`. Gives the last token."""
        words, last = self.words, self.find((";", "@end"), start)
        self.not_uses.update(range(first, start))
        declared, depth = "", 0
        for at in self.outermost(start, last):
            depth += (words[at] == "<") - (words[at] == ">")
            is_block = words[at] == "(" and words[at + 1] in ("^", "*")
            is_plain = at > start and (
                words[at + 1] in (",", ";", ":", "[") or _is_macro(words[at + 1])
            )
            name = self.after(at) - 2 if is_block else at
            if (
                (is_block or is_plain)
                and not depth
                and self.is_name(name)
                and not (declared and _is_macro(words[at]))
            ):
                declared = declared or self.typed_value(start, name)
                field = self._define(words[name], "field", name, first, last, last)
                # A property's getter may be written out in the implementation.
                field = field._replace(declaration=words[first] == "@property")
                self.definitions.append(_giving(field, declared, owner))
        return last - (words[last] == "@end")


def _is_macro(word: str) -> bool:
    return word.isupper() and "_" in word.strip("_")


def _giving(member: Definition, chain: str, owner: Definition) -> Definition:
    member = member._replace(container=owner.name)
    if chain == UNKNOWN:
        return member
    name = "" if chain == "self()" else called_name(chain)
    return member._replace(type=name, gives="" if name else chain)
