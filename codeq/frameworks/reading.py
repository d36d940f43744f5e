"""Parses a file, and runs the readers of the frameworks that select it."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from operator import attrgetter

from codeq.core.facts import ACCESSOR, IMPLICIT, Definition, Facts, Import, Reference
from codeq.core.regex_sieve import RegexSieve
from codeq.core.sites import Site
from codeq.frameworks.framework import Finding, Provided, Reader
from codeq.frameworks.registry import UNKNOWN, frameworks
from codeq.languages.catalog import BY_NAME
from codeq.languages.common.source_file import SourceFile
from codeq.languages.parsing import parse_with_tree

_position = attrgetter("line", "column")


def is_read(language: str | None) -> bool:
    """Files that no parser reads may have sites too, as a template or a build script does."""
    return _has_sites(language) or bool(language and BY_NAME[language].parser)


def read_file(language: str | None, text: str, path: str) -> tuple[Facts, list[Site]]:
    """A grammar may crash: call this in a worker."""
    facts, tree = Facts(), None
    if language and BY_NAME[language].parser:
        facts, tree = parse_with_tree(language, text, path)
    source = SourceFile(path, text, facts, tree)
    readers = _readers(language).selecting(path, text)
    found = list(dict.fromkeys(each for reader in readers for each in reader.read(source)))
    sites = sorted((each for each in found if isinstance(each, Site)), key=_position)
    return facts if len(sites) == len(found) else _with(facts, found), sites


def _has_sites(language: str | None) -> bool:
    """What prose shows is only an example."""
    return language is None or BY_NAME[language].category in ("code", "data", "markup")


class _Readers:
    """Those of one language."""

    def __init__(self, language: str | None) -> None:
        self._readers = [r for each in frameworks(language or UNKNOWN) for r in each.readers]
        numbered = list(enumerate(self._readers))
        self._by_path = _Cues([(at, each.paths) for at, each in numbered if each.paths])
        cues = [(at, cue) for at, each in numbered for cue in each.cues]
        self._by_text = _Cues(cues if _has_sites(language) else [])

    def selecting(self, path: str, text: str) -> list[Reader]:
        chosen = self._by_path.met_by(path) | self._by_text.met_by(text)
        return [self._readers[at] for at in sorted(chosen)]


class _Cues:
    """Regexes, each with the place of its reader. A language has hundreds, and few match."""

    def __init__(self, cues: Sequence[tuple[int, str]]) -> None:
        self._cues, self._sieve = cues, RegexSieve([cue for _, cue in cues])

    def met_by(self, text: str) -> set[int]:
        chosen: set[int] = set()
        for place in self._sieve.possible(text) if self._cues else ():
            at, cue = self._cues[place]
            if at not in chosen and _compiled(cue).search(text):
                chosen.add(at)
        return chosen


_readers, _compiled = cache(_Readers), cache(re.compile)


def _place(each: Definition) -> tuple[int, int, str]:
    """An accessor stands beside its field, and does not replace it."""
    return each.line, each.column, each.name if ACCESSOR in each.modifiers else ""


def _with(facts: Facts, found: Iterable[Finding]) -> Facts:
    definitions = {_place(each): each for each in facts.definitions}
    imports, references = list(facts.imports), list(facts.references)
    provides = list(facts.provides)
    for each in found:
        if isinstance(each, Definition):
            definitions[_place(each)] = each
        elif isinstance(each, Import):
            imports.append(each)
        elif isinstance(each, Reference):
            references.append(each)
        elif isinstance(each, Provided):
            provides.append(each.name)
    # An import that a use implies is recorded once, at its first use.
    first: dict[Import, Import] = {}
    for each in sorted(imports, key=_position):
        first.setdefault(each._replace(line=0, column=0) if each.form == IMPLICIT else each, each)
    return facts._replace(
        definitions=tuple(sorted(definitions.values(), key=_position)),
        imports=tuple(first.values()),
        references=tuple(sorted(references, key=_position)),
        provides=tuple(provides),
    )
