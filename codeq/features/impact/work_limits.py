"""How much work a change is followed for, unless a depth is given."""

from collections.abc import Container, Set

from codeq.core.facts import Link
from codeq.features.impact.test_conventions import is_runnable_test
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Symbol

# No further step is taken if it would bring the work past this, which is a few seconds' worth.
# Tracing a reference counts 1.
MAX_WORK = 100_000
_WORK_PER_FILE = 15
MAX_MENTIONERS = 10_000  # files; a commoner name is searched for only if it is the change itself
MANY_CHANGED_FILES = 200


class WorkLimit:
    def __init__(self, graph: SymbolGraph, changed: Container[Symbol]) -> None:
        self._graph, self._changed = graph, changed
        self.work = 0
        self.too_common: dict[str, None] = {}  # the affected names that were not searched for
        self._uncounted: list[list[Symbol]] = []

    def plan(self, symbols: list[Symbol]) -> None:
        """Notes a search, whose files are counted only when that is needed."""
        self._uncounted.append(symbols)

    def is_passed(self) -> bool:
        while self._uncounted and self.work <= MAX_WORK:
            enough = (MAX_WORK - self.work) // _WORK_PER_FILE + 1
            files = self._graph.files_to_search(self._uncounted.pop(0), enough)
            self.work += _WORK_PER_FILE * files
        return self.work > MAX_WORK

    def allows_search(self, symbol: Symbol) -> bool:
        if len(self._graph.view.files) <= MAX_MENTIONERS or symbol in self._changed:
            return True
        if is_too_common := self._graph.files_to_search([symbol]) > MAX_MENTIONERS:
            self.too_common[symbol.short_name] = None
        return not is_too_common


def plainly_affected_tests(graph: SymbolGraph, changed_files: Set[str]) -> set[str]:
    """In a wide change, those that import a part of it and lead nowhere.

    Their uses are most of the work, and would only order them.
    """
    view = graph.view

    def is_of_change(path: str, link: Link) -> bool:
        is_changed = len(link.files) == 1 and link.files[0] in changed_files
        return is_changed and not graph.takes_whole_file(path, link)

    if len(changed_files) <= MANY_CHANGED_FILES:
        return set()
    return {
        path
        for path, record in view.files.items()
        if not record.importers and is_runnable_test(view, path)
        if graph.file(path).siblings <= {path}
        if any(is_of_change(path, link) for link in view.links(path))
    }
