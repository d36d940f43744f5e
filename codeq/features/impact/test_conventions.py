"""Which files are tests that can be run, and which source file each is named after."""

import re
from functools import cached_property

from codeq.core.facts import CALLABLE_KINDS
from codeq.core.words import text_terms
from codeq.index.classify import roles
from codeq.index.view import View
from codeq.languages.catalog import CODE, FOLDER_STEMS
from codeq.languages.conventions import conventions_of
from codeq.languages.name_rules import rules_of

_AFFIXES = re.compile(
    r"^(?:tests?[_-]|Test(?=[A-Z]))|(?:[._-](?:tests?|unittest|spec|cy|t|test-d)|(?:Tests?|Spec|IT))$"
)
_SUPPORT = re.compile(
    r"(?i)(?:^|/)_*(?:fixtures?|factories|test_?data|support|helpers?|mocks?|stubs?|snapshots)_*[/.]"
)
_CONTROLLER = "controller"
_MODEL_TESTS = re.compile(r"(?i)(?:^|/)models?/")
_FOLDER_MODULES = FOLDER_STEMS | {"tests", "test"}


def is_runnable_test(view: View, path: str) -> bool:
    """Fixtures and helpers lie among the tests, but there is nothing in them to run."""
    record, name = view.files[path], path.rpartition("/")[2]
    if not record.roles & roles.TEST or record.language not in CODE:
        return False
    runner = conventions_of(record.language)
    if name == runner.fixtures_file or (runner.not_tests and re.search(runner.not_tests, path)):
        return False
    if runner.package_tests:
        return name.endswith(runner.package_tests)
    if roles.roles_of(name, record.language, "", False) & roles.TEST:
        return True
    definitions = view.facts(path).definitions
    if any(each.kind in CALLABLE_KINDS and re.match("[tT]est", each.name) for each in definitions):
        is_package = name == rules_of(record.language).package_file
        return not runner.tests_by_name or not record.importers or is_package
    # Other runners take every file of a folder, or go by annotations.
    return not runner.tests_by_name and not record.importers and not _SUPPORT.search(path)


def is_same_family(view: View, *paths: str) -> bool:
    return len({rules_of(view.files[each].language).family for each in paths}) == 1


def has_inline_tests(view: View, path: str) -> bool:
    """Some languages keep unit tests in the file that they test."""
    has_them = conventions_of(view.files[path].language).has_inline_tests
    return has_them is not None and has_them(view, path)


class Namesakes:
    """Pairs `hashers.py` with `test_hashers.py`, `Cart.java` with `CartTest.java`, and so on."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._subjects: dict[str, list[str]] = {}  # of each test

    def tests_of(self, path: str) -> list[str]:
        return [*self._tests_by_name(path), *self._request_tests(path)]

    def _tests_by_name(self, path: str) -> list[str]:
        sources, tests = self._by_subject.get(self._key(path), ([], []))
        if path not in sources:
            return []
        return [
            test
            for test in tests
            if path in self._likeliest(test, sources) and is_runnable_test(self._view, test)
        ]

    def _request_tests(self, path: str) -> list[str]:
        """Tests reach `PostsController` by URL, and are named `posts_spec` or `PostsTest`."""
        family, subject = key = self._key(path)
        sources = self._by_subject.get(key, ([], []))[0]
        if not subject.endswith(_CONTROLLER) or path not in sources:
            return []
        tests = self._by_subject.get((family, subject.removesuffix(_CONTROLLER)), ([], []))[1]
        return [
            test
            for test in tests
            if _likeness(test, path) == max(_likeness(test, each) for each in sources)
            and not _MODEL_TESTS.search(test)
            and is_runnable_test(self._view, test)
        ]

    def _likeliest(self, test: str, sources: list[str]) -> list[str]:
        """Of several `utils.py`, a test is for those it imports, or else for the best placed."""
        if len(sources) == 1:
            return sources
        if test not in self._subjects:
            imported = set(self._view.imported(test))
            found = [each for each in sources if each in imported]
            self._subjects[test] = found or _best_placed(test, sources)
        return self._subjects[test]

    @cached_property
    def _by_subject(self) -> dict[tuple[str, str], tuple[list[str], list[str]]]:
        groups: dict[tuple[str, str], tuple[list[str], list[str]]] = {}
        for path, record in sorted(self._view.files.items()):
            if record.language in CODE:
                group = groups.setdefault(self._key(path), ([], []))
                group[bool(record.roles & roles.TEST)].append(path)
        return groups

    def _key(self, path: str) -> tuple[str, str]:
        record = self._view.files[path]
        folder, _, name = path.rpartition("/")
        stem = name.rpartition(".")[0] or name
        is_test = record.roles & roles.TEST
        for each in (stem, folder.rpartition("/")[2]):
            stem = _AFFIXES.sub("", each) if is_test else each
            if stem not in _FOLDER_MODULES:
                break
        return rules_of(record.language).family, stem.lower().replace("_", "").replace(
            "-", ""
        ).lstrip(".")


def _best_placed(test: str, sources: list[str]) -> list[str]:
    scores = {each: _likeness(test, each) for each in sources}
    best = max(scores.values())
    return [each for each in sources if scores[each] == best and best[0] + best[1]]


def _likeness(test: str, source: str) -> tuple[bool, int, int]:
    folders = [each.rpartition("/")[0] for each in (test, source)]
    one, other = (set(text_terms(folder)) for folder in folders)
    return folders[0] == folders[1], len(one & other), -len(other - one)
