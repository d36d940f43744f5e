"""One file's references, by name and by line."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Set
from operator import attrgetter

from codeq.core.facts import Reference
from codeq.index.store.records import PackedReferences, references_named

_LINE, _PLACE = attrgetter("line"), attrgetter("line", "column")
_MAX_SEARCHES = 300  # of a text, one for each name, that are quicker than reading all its names


class FileUses(ABC):
    """A name's references are made when it is first asked for."""

    def __init__(self) -> None:
        self._named: dict[str, list[Reference]] = {}
        self._all: list[Reference] | None = None

    @abstractmethod
    def names(self) -> Set[str]: ...

    @abstractmethod
    def named(self, names: Set[str]) -> list[Reference]:
        """In order."""

    @abstractmethod
    def _find(self, name: str | None) -> list[Reference]:
        """Those of one name, or of all in order."""

    def all(self) -> list[Reference]:
        if self._all is None:
            self._all = self._find(None)
        return self._all

    def on_lines(self, lines: range) -> list[Reference]:
        found = self.all()
        start, stop = (bisect_left(found, line, key=_LINE) for line in (lines.start, lines.stop))
        return found[start:stop]

    def _in_order(self, names: Iterable[str]) -> list[Reference]:
        found: list[Reference] = []
        for name in names:
            if name not in self._named:
                self._named[name] = self._find(name)
            found += self._named[name]
        return sorted(found, key=_PLACE)


class StoredUses(FileUses):
    def __init__(self, packed: PackedReferences) -> None:
        super().__init__()
        self._packed = packed

    def names(self) -> Set[str]:
        return self._packed.keys()

    def named(self, names: Set[str]) -> list[Reference]:
        return self._in_order(sorted(self._packed.keys() & names))

    def _find(self, name: str | None) -> list[Reference]:
        packed = self._packed
        return self._in_order(packed) if name is None else references_named(name, packed[name])


class ScannedUses(FileUses):
    """Those of a language whose references are not stored, but found in the text."""

    def __init__(self, scan: Callable[[str | None], list[Reference]]) -> None:
        super().__init__()
        self._scan = scan

    def names(self) -> Set[str]:
        return {each.name for each in self.all()}

    def named(self, names: Set[str]) -> list[Reference]:
        if len(names) > _MAX_SEARCHES:
            return [each for each in self.all() if each.name in names]
        return self._in_order(names)

    def _find(self, name: str | None) -> list[Reference]:
        return self._scan(name)
