"""How a language's projects are laid out, started and tested, and how its programs fail."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple, Protocol

from codeq.core.facts import Definition, Facts, Link
from codeq.languages.catalog import BY_NAME, LANGUAGES
from codeq.languages.common.manifests import parse_table, strings
from codeq.languages.packaging import Packaging
from codeq.languages.resolution import Tree
from codeq.languages.traces import Runtime

COMMAND, PROGRAM, LIBRARY = "command", "program", "library"
_MANIFEST_HEAD = 30_000

# Patterns that several languages share.
TRY_CATCH = r"\b(try|catch)\s*[({]"
TEST_CLASS = r".*[a-z0-9](?:Tests?|Spec|IT)\.\w+"
MAIN_SCRIPT = r"(?:(?:src|app|NAME)/)?(?:main|app|server|[aw]sgi)"
MAIN_MODULE = r"(?:src/)?NAME"


class Indexed(Protocol):
    """What a hook may ask of the index."""

    def read(self, path: str) -> str | None: ...
    def facts(self, path: str) -> Facts: ...
    def links(self, path: str) -> Sequence[Link]: ...
    def definitions(self, name: str) -> Iterable[tuple[str, Definition]]: ...


class EntryPoint(NamedTuple):
    path: str
    kind: str  # COMMAND has a name to run it by, and LIBRARY one to import it by
    name: str = ""
    symbol: str = ""
    line: int | None = None
    is_internal: bool = False  # a library that is not published


class Manifest(NamedTuple):
    pattern: str  # a glob for the file's name
    name: str = ""  # regexes whose last group is the value; a JSON manifest needs none
    description: str = ""
    section: str = ""  # a regex for the part of the file that they apply to

    def names(self, path: str, text: str) -> list[str]:
        return self.name_and_description(text)[:1]

    def name_and_description(self, text: str) -> list[str]:
        if not self.name:
            table = parse_table(text)
            return [next(iter(strings(table.get(key))), "") for key in ("name", "description")]
        text = text[:_MANIFEST_HEAD]
        if self.section:
            text = "\n".join(re.findall(self.section, text, re.MULTILINE))
        patterns = (self.name, self.description)
        found = [re.search(each, text, re.MULTILINE) if each else None for each in patterns]
        return [each.groups()[-1] if each else "" for each in found]


def quoted(before: str) -> str:
    return rf"{before}[ \t]*\(?\s{{0,40}}(\"\"\"|[\"'])((?s:.){{1,600}}?)\1"


def toml_manifest(pattern: str, tables: str) -> Manifest:
    section = rf"^\[(?:{tables})\].*(?:\n(?!\[).*)*"
    return Manifest(pattern, quoted("^name *="), quoted("^description *="), section)


class Conventions(NamedTuple):
    """A language's `conventions.py` declares these as `CONVENTIONS`; else its family's apply."""

    error_handling: str = ""  # a regex for lines that handle errors
    manifests: tuple[Manifest, ...] = ()
    packaging: Packaging | None = None  # by which one repository's imports lead to another
    package_docs: tuple[str, ...] = ()  # files whose doc comment describes their folder

    # (kind, regex) for paths in lower case. NAME is the last word of the project's name.
    entry_paths: tuple[tuple[str, str], ...] = ()
    applications: tuple[str, ...] = ()  # endings of programs that the rest of their code names
    build_scripts: str = ""  # a regex for the paths of programs that only the build runs
    is_called_from_outside: Callable[[Definition], bool] | None = None  # so it is never unused

    test_names: str = ""  # a regex for the names of test files, beyond those of every language
    product_names: str = "(?!)"  # and one for the start of those that only look like a test's
    not_tests: str = ""  # a regex for paths that no runner takes, though they lie among tests
    tests_by_name: bool = False  # the runner takes only what is named like a test
    fixtures_file: str = ""  # gives its definitions, by name, to the tests below it
    package_tests: str = ""  # the ending of tests that are built with their folder's code
    has_inline_tests: Callable[[Indexed, str], bool] | None = None

    # These two are read from a family's folder only, whatever languages the project has.
    # (file name, what reads the entry points from such a file)
    entry_readers: tuple[tuple[str, Callable[[Indexed, Tree, str], Iterable[EntryPoint]]], ...] = ()
    runtime: Runtime | None = None


@cache
def conventions_of(language: str | None) -> Conventions:
    row = BY_NAME.get(language or "")
    return _declared(row.parser, row.family) if row and row.family else Conventions()


@cache
def family_conventions() -> list[Conventions]:
    """Those of every family. This imports a module for each."""
    families = dict.fromkeys(each.family for each in LANGUAGES if each.family)
    return [_declared(each) for each in families]


def _declared(*folders: str) -> Conventions:
    for folder in folders:
        if find_spec(module := f"codeq.languages.{folder}.conventions"):
            conventions: Conventions = import_module(module).CONVENTIONS
            return conventions
    return Conventions()
