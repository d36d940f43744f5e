"""What is known of one commit as a whole: its files' records, and what joins them.

Files' documents never change. A catalog names those that make up its commit, so a reader who holds
one can see no mixture of two.
"""

import marshal
import zlib
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import Any

from codeq.core.sites import Site
from codeq.frameworks.tag_rules import TagRule
from codeq.index.classify.tagging import rules_with
from codeq.index.derived import Derived, Records
from codeq.index.store.records import FileRecord, SiteRow, unpack_site
from codeq.index.store.tokens import symbol_tokens
from codeq.index.view import View
from codeq.workspace.listing import Listing
from codeq.workspace.settings import CustomTag, Settings

# About what a catalog takes in memory once a question has used it.
_UNPACKED_TIMES, _BYTES_PER_FILE = 12, 700


def pack_catalog(
    view: View, settings: Settings, numbers: dict[int, int], keys: dict[int, bytes]
) -> bytes:
    """Of the view's files, so it names no secret one. `numbers` and `keys` are by a file's id."""
    store, visible = view.store, view.by_id
    providers = {
        name: kept
        for name, paths in store.symbols.providers().items()
        if (kept := [each for each in paths if each in view])
    }
    parts: dict[str, Any] = {
        "records": [tuple(view.files[path]._replace(signature=0)) for path in view.paths],
        "numbers": numbers,
        "keys": keys,
        "broken": [path for path in store.links.broken_manifests() if path in view],
        "tree": (view.skipped(), [tuple(each) for each in settings.tags]),
        "edges": [(a, b) for a, b in store.links.edges() if a in visible and b in visible],
        "sites": [row for row in store.sites.packed() if row[0] in visible],
        "names": _visible_names(view),
        "providers": providers,
    }
    return marshal.dumps({k: zlib.compress(marshal.dumps(v, 4), 1) for k, v in parts.items()}, 4)


def _visible_names(view: View) -> list[str]:
    """As `defined_names`, but asking only about those that a secret file has."""
    store = view.store
    hidden = filter(None, map(store.files.id_of, view.hidden))
    doubtful = {
        token[1:]
        for file in hidden
        for token in symbol_tokens(store.symbols.facts(file)).symbols.split()
    }
    return [n for n in store.symbols.defined_names("") if n not in doubtful or view.definers(n)]


class Catalog:
    """Each part is unpacked on first use. Threads may share one."""

    def __init__(self, packed: bytes) -> None:
        self._parts: dict[str, bytes] = marshal.loads(packed)
        self._skipped, tags = self._part("tree")
        self.tag_rules: tuple[TagRule, ...] = rules_with([CustomTag(*each) for each in tags])
        self.numbers: dict[int, int] = self._part("numbers")  # of each file's document, by id
        self.weight = _UNPACKED_TIMES * len(packed) + _BYTES_PER_FILE * len(self.numbers)

    def _part(self, name: str) -> Any:
        return marshal.loads(zlib.decompress(self._parts[name]))

    def numbers_by_key(self) -> dict[bytes, int]:
        return {key: self.numbers[file] for file, key in self._part("keys").items()}

    @cached_property
    def ids(self) -> dict[int, int]:
        """By number."""
        return {number: file for file, number in self.numbers.items()}

    @cached_property
    def records(self) -> Records:
        return Records.of({row[1]: FileRecord._make(row) for row in self._part("records")})

    def records_of(self, numbers: Collection[int]) -> Records:
        """Of those documents that are this commit's."""
        files = {file for file, number in self.numbers.items() if number in numbers}
        rows = self._part("records") if files else ()
        return Records.of({row[1]: FileRecord._make(row) for row in rows if row[0] in files})

    @cached_property
    def derived(self) -> Derived:
        return Derived(self.records)

    @cached_property
    def listing(self) -> Listing:
        return self.listing_of(self.records)

    def listing_of(self, records: Records) -> Listing:
        return Listing(dict.fromkeys(records.by_path, 0), self._unlisted, {}, "git")

    @cached_property
    def _unlisted(self) -> dict[str, str]:
        listed = {row[1] for row in self._part("records")} if self._skipped else ()
        return {path: why for path, why in self._skipped.items() if path not in listed}

    @cached_property
    def edges(self) -> list[tuple[int, int]]:
        return list(self._part("edges"))

    @cached_property
    def imported(self) -> dict[int, list[int]]:
        return _grouped(self.edges)

    @cached_property
    def importers(self) -> dict[int, list[int]]:
        return _grouped([(target, source) for source, target in self.edges])

    @cached_property
    def sites(self) -> dict[str, list[tuple[int, SiteRow]]]:
        """By kind, each with its file."""
        return _grouped([(row[1], (row[0], row[1:])) for row in self._part("sites")])

    def sites_of(self, file: int) -> list[Site]:
        return [unpack_site(row) for row in self._sites_by_file.get(file, ())]

    @cached_property
    def _sites_by_file(self) -> dict[int, list[SiteRow]]:
        return _grouped([(row[0], row[1:]) for row in self._part("sites")])

    @cached_property
    def names(self) -> dict[str, None]:
        """That are defined, in lower case and in order."""
        return dict.fromkeys(self._part("names"))

    def broken_manifests(self) -> list[str]:
        return list(self._part("broken"))

    def providers(self) -> dict[str, list[str]]:
        return dict(self._part("providers"))


def _grouped(pairs: list[tuple[Any, Any]]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)
