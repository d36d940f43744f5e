"""What to look for in plain text, for a symbol or a file."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from posixpath import basename, dirname
from typing import NamedTuple

from codeq.core.facts import DOCUMENT_KINDS, VALUE_KINDS, Definition
from codeq.core.words import spellings, split
from codeq.features.blind_spots.files import is_unparsed_code, may_name_code, why_untraced
from codeq.index.view import View
from codeq.languages.catalog import CODE, FOLDER_STEMS
from codeq.languages.name_rules import rules_of
from codeq.languages.unparsed import declared_module, guessed_definitions
from codeq.symbols.lookup import SymbolName
from codeq.symbols.model import Symbol

FILE, MODULE, MEMBER, NAME = "file", "module", "member", "name"
RESOURCE = "resource"  # a file's stem after its folder's name, as in `R.layout.home`
FOLDER = "folder"  # one that holds the file, as a path in a string
UNRESOLVED = "unresolved"  # a file's stem, at the end of an import that leads nowhere
_MIN_GUESSED_NAME = 4


class Lead(NamedTuple):
    """A word whose mention suggests a use."""

    word: str
    kind: str
    home: str = ""  # the file that has what it names, if that is known
    owner: str = ""  # its type, module or folder, which must be mentioned too if the word is common
    is_distinctive: bool = False
    in_traced_files: bool = False  # the graph does not know their uses of it either


class Leads:
    def __init__(self, view: View) -> None:
        self._view = view
        self._guessed: dict[str, list[Definition]] = {}

    def to_symbol(self, symbol: Symbol) -> Iterator[Lead]:
        """By its name; and a getter also as the property that templates and scripts read."""
        container, _, name = symbol.name.rpartition(".")
        owner = container.rpartition(".")[2] or self._module(symbol.path)
        name = name.partition(":")[0] or name  # other languages know a selector by its start
        if self._is_contracts_field(symbol):
            pascal = "".join(word[:1].upper() + word[1:] for word in name.split("_"))
            forms = (
                name,
                pascal,
                pascal[:1].lower() + pascal[1:],
                f"get{pascal}",
                f"Get{pascal}",
            )
            yield from (
                Lead(each, MEMBER, symbol.path, owner, False, True) for each in forms if each
            )
            return
        for other in sorted({*spellings(name)} - {name}):
            yield Lead(other, NAME, symbol.path, owner, True, True)
        getter = re.fullmatch(r"(?:get|is)([A-Z])([a-z]\w*)", name) if container else None
        for word in (name, getter[1].lower() + getter[2]) if getter else (name,):
            is_distinctive = len(split(word)) > 1 and self._is_only_in(symbol.path, name)
            yield Lead(word, MEMBER if container else NAME, symbol.path, owner, is_distinctive)

    def to_file(self, path: str) -> Iterator[Lead]:
        """By its name; unparsed code also as a module, or by what it seems to define."""
        record, name = self._view.files[path], basename(path)
        is_only = name not in self._repeated_names and "." in name
        folder = basename(dirname(path))
        yield Lead(name, FILE, path, folder, is_only, bool(why_untraced(record)))
        stem = name.partition(".")[0]
        if stem and folder and record.language not in CODE:
            yield Lead(stem, RESOURCE, path, folder.partition("-")[0], False, True)
        if not (is_unparsed_code(record) or record.language is None):
            return
        module = declared_module(self._view.read(path) or "")
        if module.replace("-", "_").endswith(stem):
            yield Lead(module, MODULE, path, "", True, True)
            return
        if stem:
            is_distinctive = is_only and record.language in CODE and len(split(stem)) > 1
            yield Lead(stem, MODULE, path, folder, is_distinctive and stem[0].isupper(), True)
        for each in self.guessed(path) if record.language else ():
            if (lead := self.to_guessed(path, each.name)).is_distinctive:
                yield lead

    def to_importers(self, path: str) -> Iterator[Lead]:
        """An alias that is worked out at run time leaves its imports unresolved."""
        stem = basename(path).partition(".")[0]
        if word := basename(dirname(path)) if stem in FOLDER_STEMS else stem:
            yield Lead(word, UNRESOLVED, path, "", True, True)

    def last_resorts(self, path: str) -> Iterator[Lead]:
        """Too weak to follow unless nothing else leads to a file."""
        record = self._view.files[path]
        if is_unparsed_code(record):
            names = (each.name for each in self.guessed(path))
            yield from (
                Lead(e, NAME, path, basename(path)) for e in names if len(e) >= _MIN_GUESSED_NAME
            )
        elif record.language not in CODE or "*" in rules_of(record.language).foreign_users:
            yield from (Lead(e, FOLDER, path, "", False, True) for e in path.split("/")[:-1])

    def to_guessed(self, path: str, name: str) -> Lead:
        """For what an unparsed file seems to define."""
        is_distinctive = len(split(name)) > 1 and self._is_only_in(path, name)
        return Lead(name, NAME, path, basename(path).partition(".")[0], is_distinctive, True)

    def guessed(self, path: str, text: str = "") -> list[Definition]:
        """`text` is the file's, if it has been read already."""
        if path not in self._guessed:
            self._guessed[path] = list(guessed_definitions(text or self._view.read(path) or ""))
        return self._guessed[path]

    def guessed_homes(self, request: SymbolName) -> list[tuple[str, Definition]]:
        """Where unparsed files seem to define a name."""
        view, owner = self._view, "".join(request.qualifier[-1:])
        found = [
            (path, each)
            for path in request.files or view.files_mentioning(request.name)
            if is_unparsed_code(record := view.files[path]) or record.language is None
            if request.files or may_name_code(record)
            if request.name in (text := view.read(path) or "")
            if not owner or owner in path or owner in text
            for each in self.guessed(path, text)
            if each.name in (request.name, request.written)
        ]
        return [pair for pair in found if owner.replace("-", "_") in pair[0]] or found

    def to_undefined(
        self, request: SymbolName, guessed_homes: Iterable[tuple[str, Definition]]
    ) -> list[Lead]:
        """For a name that no parsed code defines."""
        homes = dict.fromkeys((path, each.name) for path, each in guessed_homes)
        owner = "".join(request.qualifier[-1:])
        unknown = Lead(request.name, MEMBER if owner else NAME, "", owner)
        is_distinctive = not owner and len(split(request.name)) > 1
        for path, _ in homes if request.qualifier else ():
            if declared_module(self._view.read(path) or "") == request.written:
                return [Lead(request.written, MODULE, path, "", True, True)]
        guessed = [self.to_guessed(*each) for each in homes]
        if owner:
            guessed = [each._replace(kind=MEMBER, owner=owner) for each in guessed]
        return guessed or [unknown._replace(is_distinctive=is_distinctive)]

    def _is_contracts_field(self, symbol: Symbol) -> bool:
        return rules_of(self._view.files[symbol.path].language).is_contract and any(
            each.kind in VALUE_KINDS and each.qualified_name == symbol.name
            for each in self._view.facts(symbol.path).definitions
        )

    def _is_only_in(self, path: str, name: str) -> bool:
        """A header and its implementation count as one, as do scripts that replace each other."""
        view, rules = self._view, rules_of(self._view.files[path].language)
        is_replaced = rules.redefinitions and bool(rules.foreign_users)
        return not any(
            each.name == name and each.kind not in DOCUMENT_KINDS and not each.declaration
            for other in view.definers(name)
            if other != path and not (is_replaced and rules_of(view.files[other].language) == rules)
            for each in view.facts(other).definitions
        )

    def _module(self, path: str) -> str:
        if package := re.findall(r"\w+", self._view.facts(path).package):
            return str(package[-1])
        stem = basename(path).partition(".")[0]
        return basename(dirname(path)) if stem in FOLDER_STEMS else stem

    @cached_property
    def _repeated_names(self) -> set[str]:
        seen: set[str] = set()
        repeated: set[str] = set()
        for path in self._view.paths:
            name = path[path.rfind("/") + 1 :]
            (repeated if name in seen else seen).add(name)
        return repeated
