"""The links stage: each file's imports, resolved to files."""

from codeq.index.stages.declaration import FileChanges, Refresh, StageDeclaration
from codeq.index.store.changes import ChangeLog
from codeq.index.store.database import Store
from codeq.index.store.links import LinkTables
from codeq.index.store.records import Stage
from codeq.index.tree_context import TreeContext


def _is_current(store: Store, place: TreeContext) -> bool:
    return not store.files.at_stage(Stage.SYMBOLS, limit=1) and store.changes.is_empty()


def _update(run: Refresh) -> None:
    from codeq.index.stages.linking import link_files

    run.agrees &= link_files(run.store, run.reader)


def _forget(store: Store, changes: FileChanges) -> None:
    """An edited file keeps its links for now, since most edits leave its imports alone."""
    from codeq.index.stages.invalidation import note_changes

    if store.changes.is_started():
        gone = changes.removed.values()
        imported = {target for file in gone for target in store.links.imported(file)}
        store.links.invalidate({each for file in gone for each in store.links.importers(file)})
        store.links.delete(gone)
        store.links.count_importers(imported)
        note_changes(store, changes)


STAGE = StageDeclaration(
    Stage.LINKS,
    version=7,
    needs=(Stage.SYMBOLS,),
    tables=(LinkTables, ChangeLog),
    is_current=_is_current,
    update=_update,
    forget=_forget,
)
