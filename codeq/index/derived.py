"""Values worked out from one state of an index, which a server keeps until the index changes."""

from collections.abc import Callable, Collection, Hashable
from typing import Any, TypeVar

from codeq.core.tuples import NamedTuple
from codeq.index.memos import Memos
from codeq.index.store.database import Store
from codeq.index.store.records import FileRecord
from codeq.workspace.listing import Listing

Value = TypeVar("Value")


class Records(NamedTuple):
    by_path: dict[str, FileRecord]
    by_id: dict[int, FileRecord]

    @classmethod
    def of(cls, by_path: dict[str, FileRecord]) -> "Records":
        return cls(by_path, {each.id: each for each in by_path.values()})

    def without(self, files: Collection[FileRecord]) -> "Records":
        by_path, by_id = self.by_path.copy(), self.by_id.copy()
        for each in files:
            del by_path[each.path], by_id[each.id]
        return Records(by_path, by_id)

    def after(self, store: Store, written: Collection[int]) -> "Records":
        """As they are once those with these ids were added, changed or deleted."""
        records = self.without([self.by_id[file] for file in written if file in self.by_id])
        fresh = Records.of(store.files.with_ids(written))
        records.by_path.update(fresh.by_path)
        records.by_id.update(fresh.by_id)
        return records


class Derived:
    """Threads may share one, so no value is ever changed. With `memos`, it keeps those too."""

    def __init__(
        self, records: Records | None = None, memos: dict[Hashable, Memos] | None = None
    ) -> None:
        self.memos = memos  # by what a view may see
        self.records = records  # of every file, once something has needed them
        self.listing: Listing | None = None  # one that the index is known to agree with
        self._values: dict[Hashable, Any] = {}

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        if key not in self._values:
            self._values[key] = compute()
        value: Value = self._values[key]
        return value

    def memos_for(self, visibility: Hashable) -> Memos:
        if self.memos is None:
            return Memos()
        memos = self.memos.get(visibility)
        if memos is None or memos.is_full():
            memos = self.memos[visibility] = Memos()
        return memos

    def after(self, store: Store, written: Collection[int]) -> "Derived":
        """What is left once the files with these ids were added, changed or deleted."""
        if self.records is None:
            return Derived(memos={})
        changed = [self.records.by_id[file].path for file in written if file in self.records.by_id]
        memos = {key: each.after(changed) for key, each in (self.memos or {}).copy().items()}
        return Derived(self.records.after(store, written), memos)
