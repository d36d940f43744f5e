"""The text stage: each file's record, with its language and roles, and its words."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from codeq.core.observer import observer
from codeq.index.stages.declaration import FileChanges, Refresh, StageDeclaration
from codeq.index.store.database import Store
from codeq.index.store.files import FileTable
from codeq.index.store.records import Stage
from codeq.index.store.words import WordTables

if TYPE_CHECKING:
    from codeq.index.stages.analysis import TextAnalysis

_MANY_FILES = 500  # after which compacting the vocabulary is worth its time
_MAX_VOCABULARY_ROWS = 200


def _update(run: Refresh) -> None:
    from codeq.index.stages.analysis import analyse_texts

    store = run.store
    if gone := _ids(store, run.lag.gone):
        with store.writing():
            store.files.delete(gone.values())
            run.forget(FileChanges([], {}, gone))
    digest_of: Callable[[str], bytes | None] = store.files.digest_of
    if len(run.lag.changed) > _MANY_FILES:
        digest_of = store.files.digests().get
    jobs = [(path, digest_of(path)) for path in run.lag.changed]
    indexed = 0
    for batch in run.batches("Reading files", analyse_texts(run.reader, jobs), len(jobs)):
        with store.writing():
            indexed += _write(run, batch)
    if store.words.vocabulary_rows() > (1 if indexed > _MANY_FILES else _MAX_VOCABULARY_ROWS):
        with store.writing():
            store.words.compact_vocabulary()
    observer().step(f"read {len(jobs)} new or changed files")


def _write(run: Refresh, batch: "list[tuple[str, TextAnalysis | int]]") -> int:
    """Returns how many of the files have new content."""
    store, changed, touched = run.store, {}, {}
    for path, outcome in batch:
        if isinstance(outcome, int):
            signature = touched[path] = outcome
        else:
            signature, changed[path] = outcome.identity.signature, outcome
        run.agrees &= signature == run.listing.files[path]
    store.files.set_signatures(touched)
    edited = _ids(store, list(changed))
    run.forget(FileChanges([path for path in changed if path not in edited], edited, {}))
    ids = {p: store.files.put(p, each.identity, each.tokens.length) for p, each in changed.items()}
    store.words.add({ids[path]: each.tokens for path, each in changed.items()})
    return len(changed)


def _ids(store: Store, paths: list[str]) -> dict[str, int]:
    return {path: file for path in paths if (file := store.files.id_of(path)) is not None}


def _forget(store: Store, changes: FileChanges) -> None:
    store.words.delete([*changes.edited.values(), *changes.removed.values()])


STAGE = StageDeclaration(
    Stage.TEXT,
    version=7,
    needs=(),
    tables=(FileTable, WordTables),
    is_current=lambda store, place: True,
    update=_update,
    forget=_forget,
)
