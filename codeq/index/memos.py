"""What has been looked up in one state of an index, so that nothing is looked up twice."""

from collections.abc import Collection
from typing import Any

from codeq.core.cache import Cache

# These hold, by path, what comes from one file alone, and so outlast changes to other files.
FACTS, USES = "facts", "uses"
LINKS = "links"
# A server starts afresh once it holds the facts or uses of this many files.
MAX_FILES = 4000
_MAX_LINKED_FILES = 20_000  # imports are small, and one C file may include thousands of headers
_LIMITS = {FACTS: MAX_FILES, USES: MAX_FILES, LINKS: _MAX_LINKED_FILES}
_MAX_ENTRIES = 300_000  # of any other table
MAX_PATHS = 4_000_000  # in all the lists of a cache


def weight_of_paths(paths: Collection[str]) -> int:
    return len(paths) + 40  # an entry itself takes about the room of that many


class Memos:
    """An entry must be the same whichever question makes it, and hold no view or store.

    Entries are only ever added, so threads may share them.
    """

    def __init__(self) -> None:
        self._tables: dict[str, dict[Any, Any]] = {}
        self._caches: dict[str, Cache[Any]] = {}

    def table(self, name: str) -> dict[Any, Any]:
        return self._tables.setdefault(name, {})

    def cache(self, name: str, capacity: int) -> Cache[Any]:
        """For entries that are too large to be bounded by their number."""
        return self._caches.setdefault(name, Cache(capacity))

    def is_full(self) -> bool:
        return any(
            len(table) > _LIMITS.get(name, _MAX_ENTRIES)
            for name, table in self._tables.copy().items()
        )

    def after(self, changed: Collection[str]) -> "Memos":
        """What still holds once these files have changed or gone."""
        memos = Memos()
        for name in (FACTS, USES):
            table = memos._tables[name] = self.table(name).copy()
            for path in changed:
                table.pop(path, None)
        return memos
