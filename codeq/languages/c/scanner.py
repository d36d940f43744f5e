"""Finds the references in C text on demand, since a large C tree has too many to store."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from codeq.core.facts import UNKNOWN, Definition, Facts, Reference
from codeq.languages.c.lexer import (
    COMMENT,
    KEYWORDS,
    LITERAL,
    NAME,
    PARENTHESES,
    STATEMENTS,
    TAGS,
    Lines,
    blank,
)

_NOT_CODE = re.compile(
    rf"{COMMENT}|{LITERAL}|\#[ \t]*+(?:(?:include|import|error|warning|pragma)[^\n/]*+"
    r"(?:/(?![/*])[^\n/]*+)*+|(?:define|undef|if|ifn?def|elif|else|endif)\b)",
    re.DOTALL,
)
_ANY_NAME = re.compile(rf"\b{NAME}")
_CALL = re.compile(r"\s*+\(")
_QUALIFIER = r"(?:const|volatile|restrict|register|static|unsigned|signed|long|short|__\w++)\b"
_DECLARATION = re.compile(
    rf"[;{{}}(,][\s\\]*+(?:{_QUALIFIER}\s++)*(?:(?:struct|union|enum)\s++)?(?P<type>{NAME})"
    rf"(?:[\s*]*+\(\s*+\*\s*+(?P<pointer>{NAME})(?=\)\s*\()"
    rf"|(?:[\s*]++{_QUALIFIER})*[\s*]++(?P<name>{NAME})(?=\s*+(?:[;,)\[]|=[^=]|__\w)))"
)
_NEXT_DECLARATOR = re.compile(rf"(?:[^,;(){{}}]++|{PARENTHESES})*+,[\s*]*+({NAME})(?=\s*[;,=\[])")
_LABEL = re.compile(rf"goto\s++({NAME})")
# Matched against reversed text, to read `a->b[1].c.` from right to left.
_REVERSED_STEP = re.compile(r"\s*+(?:\.(?!\.)|>-)\s*+(?:\][^\[\]]*+\[)*+(\)[^()]*+\()?(\w*+)")
_MAX_RECEIVER = 160
_SCOPE_KINDS = frozenset({"function", "macro", "field", "type"})


def _blanked(match: re.Match[str]) -> str:
    return blank(match[0])


class Scanner:
    """`facts.definitions` says what is a definition, and where each function is."""

    def __init__(self, text: str, facts: Facts) -> None:
        self._code = _NOT_CODE.sub(_blanked, text)
        self._definitions = facts.definitions
        self._locals: dict[int, dict[str, str]] = {}

    def references(self, name: str | None = None) -> list[Reference]:
        """The uses of one name, or of all."""
        found = _ANY_NAME.finditer(self._code) if name is None else self._places_of(name)
        return list(self._references(found))

    def _places_of(self, name: str) -> Iterator[re.Match[str]]:
        """To compile a pattern for a name costs more than to search most files for it."""
        at = -1
        while name and (at := self._code.find(name, at + 1)) >= 0:
            if (match := _ANY_NAME.match(self._code, at)) and match[0] == name:
                yield match

    def _references(self, names: Iterable[re.Match[str]]) -> Iterator[Reference]:
        code, lines, own_names = self._code, Lines(self._code), self._own_names
        for match in names:
            name, start = match[0], match.start()
            if name in KEYWORDS or (position := lines.position(start)) in own_names:
                continue
            line, column = position
            before = code[max(0, start - _MAX_RECEIVER) : start].rstrip()
            receiver = ""
            if before.endswith((".", "->")) and not before.endswith(("..", "-->")):
                receiver = self._receiver(before[::-1], line)
            elif self._is_local(name, before, line):
                continue
            kind = "call" if _CALL.match(code, match.end()) else "reference"
            yield Reference(name, line, column, kind, receiver)

    def _is_local(self, name: str, before: str, line: int) -> bool:
        # In `struct inode *inode`, only the second is the local.
        return name in self._locals_at(line) and not before.endswith(tuple(TAGS))

    def _receiver(self, reversed_code: str, line: int) -> str:
        steps: list[str] = []
        done = 0
        while step := _REVERSED_STEP.match(reversed_code, done):
            word = step[2][::-1]
            if not word.isidentifier() or word in KEYWORDS:
                return UNKNOWN
            steps.append(word + "()" if step[1] else word)
            done = step.end()
        held = self._locals_at(line).get(steps[-1]) if steps else ""
        if held == "":
            return UNKNOWN
        if held:
            steps[-1] = f"{held}()"
        return ".".join(reversed(steps))

    def _locals_at(self, line: int) -> dict[str, str]:
        """The locals of the definition around a line, each with its type or ""."""
        starts, scopes = self._scopes
        at = bisect_right(starts, line) - 1
        if at < 0 or scopes[at].end_line < line:
            return {}
        if at not in self._locals:
            scope = scopes[at]
            lines = self._lines[scope.line - 1 : scope.end_line]
            self._locals[at] = _declared("\n".join(lines), scope)
        return self._locals[at]

    @cached_property
    def _own_names(self) -> set[tuple[int, int]]:
        return {(each.line, each.column) for each in self._definitions}

    @cached_property
    def _lines(self) -> list[str]:
        return self._code.split("\n")

    @cached_property
    def _scopes(self) -> tuple[list[int], list[Definition]]:
        """Definitions that can have parameters. A macro inside a function shares its scope."""
        scopes: list[Definition] = []
        for each in self._definitions:
            is_nested = scopes and each.end_line <= scopes[-1].end_line
            if each.kind in _SCOPE_KINDS and not is_nested:
                scopes.append(each)
        return [each.line for each in scopes], scopes


def _declared(code: str, scope: Definition) -> dict[str, str]:
    names = dict.fromkeys(_LABEL.findall(code), "")
    after_name = scope.column - 1 + len(scope.name)
    if scope.kind == "macro" and code.startswith("(", after_name):
        parameters = code[after_name:].partition(")")[0]
        names.update(dict.fromkeys(_ANY_NAME.findall(parameters), ""))
    body = code.find("{") if scope.kind == "function" and not scope.declaration else len(code)
    for match in _DECLARATION.finditer(code):
        declared = [match["name"] or match["pointer"]]
        if match["type"] in STATEMENTS or match["type"] in TAGS:
            continue
        if match[0][0] not in "(,":
            offset = match.end()
            while following := _NEXT_DECLARATOR.match(code, offset):
                declared.append(following[1])
                offset = following.end()
        elif (match.start() > body or scope.kind == "macro") and not _starts_loop(code, match):
            continue  # `f(a * b)` is a product
        held = "" if match["type"] in KEYWORDS or match["pointer"] else match["type"]
        for name in declared:
            names[name] = held if names.get(name, held) == held else ""
    return names


def _starts_loop(code: str, match: re.Match[str]) -> bool:
    return code.endswith(("for", "for "), 0, match.start())
