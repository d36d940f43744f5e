"""The last stage: resolves each file's raw imports to files, and stores the edges."""

import marshal
import os
from collections.abc import Iterable, Mapping
from hashlib import blake2b

from codeq.core.facts import Facts, Link
from codeq.core.limits import MAX_PARSED_BYTES
from codeq.core.observer import observer
from codeq.index.records import FileRecord, pack_links, unpack_facts
from codeq.index.store import Store
from codeq.languages.catalog import BY_NAME
from codeq.languages.resolution import BaseResolver, Tree, load_resolver, unresolved
from codeq.workspace.listing import unreadable
from codeq.workspace.reader import Reader
from codeq.workspace.text import decode
from codeq.workspace.toml_cost import is_costly_toml

_FILES_PER_COMMIT = 10_000


class Resolvers:
    """Each language's resolver over the files of an index, made on first use."""

    def __init__(self, store: Store, reader: Reader, paths: Iterable[str]) -> None:
        self._store = store
        self._resolvers: dict[str, BaseResolver] = {}
        self._reader = reader
        self.digests: dict[str, bytes | None] = {}  # of each manifest, as it was read
        self.tree = Tree(paths, self._read, self._providers, os.path.basename(reader.root))

    def for_language(self, language: str | None) -> BaseResolver | None:
        module = BY_NAME[language].resolver if language else ""
        if module and module not in self._resolvers:
            self._resolvers[module] = load_resolver(module, self.tree)
        return self._resolvers.get(module)

    def _read(self, path: str) -> str | None:
        try:
            contents = self._reader.contents(path, MAX_PARSED_BYTES)
        except OSError as error:
            self.digests[path] = unreadable(error).encode()
            return None
        if not contents.whole:
            return None
        self.digests[path] = contents.digest()
        return usable_manifest(path, decode(contents.data))

    def _providers(self) -> dict[str, list[str]]:
        providers: dict[str, list[str]] = {}
        for name, path in self._store.execute(
            "SELECT name, path FROM providers JOIN files ON id = file ORDER BY name, path"
        ):
            providers.setdefault(name, []).append(os.fsdecode(path))
        return providers


def usable_manifest(path: str, text: str | None) -> str | None:
    """Resolvers run outside the workers, so nothing would stop one that a manifest holds up."""
    return None if text and path.endswith(".toml") and is_costly_toml(text) else text


def relink_everything(store: Store) -> None:
    """Call inside the transaction that changes what imports may resolve to."""
    store.execute("UPDATE files SET stage = 2 WHERE stage = 3; DELETE FROM resolved")


def link_files(store: Store, reader: Reader) -> bool:
    """Returns whether every manifest was, when read, as the index says."""
    pending = _without_unchanged(store, list(store.records("stage < 3 AND stage = 2").values()))
    if not pending:
        return True
    ids = store.by_path("id")
    resolvers = Resolvers(store, reader, ids)
    for start in range(0, len(pending), _FILES_PER_COMMIT):
        with store.writing():
            retargeted: set[int] = set()
            for done, record in enumerate(pending[start : start + _FILES_PER_COMMIT], start + 1):
                retargeted |= _write_links(store, record, _resolve(store, resolvers, record), ids)
                if done % 200 == 0 or done == len(pending):
                    observer().progress("Resolving imports", done, len(pending))
            store.executemany(
                "INSERT OR IGNORE INTO manifests VALUES (?)",
                [(ids[path],) for path in resolvers.tree.manifests],
            )
            # If a manifest changed between the stages, make the next run read it again.
            store.executemany(
                "UPDATE files SET signature = 0, digest = NULL WHERE id = ? AND digest IS NOT ?",
                [(ids[path], digest) for path, digest in resolvers.digests.items()],
            )
            count_importers(store, retargeted)
    observer().step(f"resolved the imports of {len(pending)} files")
    sql = "SELECT digest FROM files WHERE id = ?"
    return all(store.value(sql, ids[path]) is not None for path in resolvers.digests)


def count_importers(store: Store, files: set[int]) -> None:
    store.executemany(
        "UPDATE files SET importers = (SELECT count(*) FROM edges WHERE target = ?1) WHERE id = ?1",
        [(file,) for file in files],
    )


def _without_unchanged(store: Store, records: list[FileRecord]) -> list[FileRecord]:
    """Most edits leave a file's imports alone, and then its links stand with no resolver loaded."""
    unchanged = set()
    for record in records:
        known = store.value("SELECT inputs FROM resolved WHERE file = ?", record.id)
        if known is not None and known == _inputs(record, _facts_of(store, record)):
            unchanged.add(record.id)
    if unchanged:
        with store.writing():
            store.executemany("UPDATE files SET stage = 3 WHERE id = ?", [(n,) for n in unchanged])
    return [record for record in records if record.id not in unchanged]


def _facts_of(store: Store, record: FileRecord, with_definitions: bool = False) -> Facts:
    blob = store.value("SELECT data FROM facts WHERE file = ?", record.id)
    return unpack_facts(blob, with_definitions) if blob else Facts()


def _inputs(record: FileRecord, facts: Facts) -> bytes:
    """A digest of all that a resolver is told about a file, definitions apart."""
    told = (record.language, list(map(tuple, facts.imports)), *facts[3:])
    return blake2b(marshal.dumps(told, 2), digest_size=12).digest()


def _resolve(store: Store, resolvers: Resolvers, record: FileRecord) -> list[Link]:
    facts = _facts_of(store, record)
    try:
        resolver = resolvers.for_language(record.language) if facts.imports else None
        if resolver and resolver.reads_definitions:
            store.execute("DELETE FROM resolved WHERE file = ?", (record.id,))
            facts = _facts_of(store, record, with_definitions=True)
        else:
            inputs = _inputs(record, facts)
            store.execute("REPLACE INTO resolved VALUES (?, ?)", (record.id, inputs))
        return list(resolver.resolve(record.path, facts)) if resolver else []
    except (RecursionError, ValueError):  # one absurd manifest must not cost every answer
        return [unresolved(each) for each in facts.imports]


def _write_links(
    store: Store, record: FileRecord, links: list[Link], ids: Mapping[str, int]
) -> set[int]:
    """Store a file's links, and return the files that gained or lost it as an importer."""
    store.execute("UPDATE files SET stage = 3 WHERE id = ?", (record.id,))
    packed = pack_links(links) if links else None
    if packed == store.value("SELECT data FROM links WHERE file = ?", record.id):
        return set()
    store.execute("DELETE FROM links WHERE file = ?", (record.id,))
    if packed:
        store.execute("INSERT INTO links VALUES (?, ?)", (record.id, packed))
    known = set(store.column("SELECT target FROM edges WHERE source = ?", record.id))
    targets = {ids[path] for link in links for path in link.files} - {record.id}
    store.executemany(
        "DELETE FROM edges WHERE source = ? AND target = ?",
        [(record.id, target) for target in known - targets],
    )
    store.executemany(
        "INSERT INTO edges VALUES (?, ?)", [(record.id, target) for target in targets - known]
    )
    return known ^ targets
