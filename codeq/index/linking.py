"""The last stage: resolves each file's raw imports to files, and stores the edges."""

import marshal
from collections.abc import Mapping
from hashlib import blake2b

from codeq.core.facts import Facts, Link
from codeq.core.observer import observer
from codeq.index.currency import has_changes
from codeq.index.doubts import settle_changes
from codeq.index.records import FileRecord, pack_links, unpack_facts
from codeq.index.resolvers import Resolvers
from codeq.index.store import Store
from codeq.languages.resolution import unresolved
from codeq.workspace.reader import Reader

_FILES_PER_COMMIT = 10_000


def link_files(store: Store, reader: Reader) -> bool:
    """Returns whether every manifest was, when read, as the index says."""
    changed = has_changes(store)
    if not changed and not (pending := _pending(store)):
        return True
    ids = store.by_path("id")
    resolvers = Resolvers(store, reader, ids)
    if changed:
        with store.writing():
            settle_changes(store, resolvers)
            _note_manifests(store, resolvers, ids)
        pending = _pending(store)
    for start in range(0, len(pending), _FILES_PER_COMMIT):
        with store.writing():
            retargeted: set[int] = set()
            for done, record in enumerate(pending[start : start + _FILES_PER_COMMIT], start + 1):
                retargeted |= _write_links(store, record, _resolve(store, resolvers, record), ids)
                if done % 200 == 0 or done == len(pending):
                    observer().progress("Resolving imports", done, len(pending))
            _note_manifests(store, resolvers, ids)
            store.set_meta("linked", True)
            count_importers(store, retargeted)
    observer().step(f"resolved the imports of {len(pending)} files")
    sql = "SELECT digest FROM files WHERE id = ?"
    return all(store.value(sql, ids[path]) is not None for path in resolvers.digests)


def _note_manifests(store: Store, resolvers: Resolvers, ids: Mapping[str, int]) -> None:
    store.executemany(
        "INSERT OR IGNORE INTO manifests VALUES (?, ?)",
        [(ids[p], name) for name, each in resolvers.loaded.items() for p in each.tree.manifests],
    )
    # If a manifest changed between the stages, make the next run read it again.
    store.executemany(
        "UPDATE files SET signature = 0, digest = NULL WHERE id = ? AND digest IS NOT ?",
        [(ids[path], digest) for path, digest in resolvers.digests.items()],
    )


def count_importers(store: Store, files: set[int]) -> None:
    store.executemany(
        "UPDATE files SET importers = (SELECT count(*) FROM edges WHERE target = ?1) WHERE id = ?1",
        [(file,) for file in files],
    )


def _pending(store: Store) -> list[FileRecord]:
    """Most edits leave a file's imports alone, and then its links stand with no resolver loaded."""
    records = store.records("stage < 3 AND stage = 2").values()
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
