"""The symbols stage: each file's definitions, raw imports, references, sites and tags."""

from typing import TYPE_CHECKING

from codeq.core.limits import MAX_PARSED_BYTES
from codeq.core.observer import observer
from codeq.index.classify.tagging import reasons_for_tags, tag_rules_key
from codeq.index.stages.declaration import FileChanges, Refresh, StageDeclaration
from codeq.index.store.database import Store
from codeq.index.store.records import FileIdentity, Stage
from codeq.index.store.sites import SiteTable
from codeq.index.store.symbols import SymbolTables
from codeq.index.tree_context import TreeContext

if TYPE_CHECKING:
    from codeq.index.stages.analysis import SymbolAnalysis


def tags_are_current(store: Store, place: TreeContext) -> bool:
    return bool(store.meta("tag_rules") == tag_rules_key(place.tag_rules))


def _is_current(store: Store, place: TreeContext) -> bool:
    return tags_are_current(store, place) and not store.files.at_stage(Stage.TEXT, limit=1)


def _update(run: Refresh) -> None:
    from codeq.index.stages.cached_parsing import analyses_of

    store, place = run.store, run.place
    if not tags_are_current(store, place):
        with store.writing():
            _retag(store, place)
    ids, files = store.files.unparsed()
    for batch in run.batches("Parsing", analyses_of(run, files), len(ids)):
        with store.writing():
            _write(run, [(ids[path], files[path], analysis) for path, analysis in batch])
    observer().step(f"parsed and tagged {len(ids)} files")


def _write(run: Refresh, batch: "list[tuple[int, FileIdentity, SymbolAnalysis]]") -> None:
    store, provided = run.store, set()
    for file, known, analysis in batch:
        store.files.set_parsed(file, analysis.tags, *analysis.tokens[1:], analysis.identity.problem)
        if known.size <= MAX_PARSED_BYTES:
            run.agrees &= store.files.confirm_digest(file, analysis.identity.digest)
        store.symbols.add_packed(file, analysis.facts, analysis.references)
        store.sites.add(file, analysis.sites)
        provided |= store.symbols.replace_provided(file, analysis.provides)
    store.symbols.add_tokens({file: each.tokens.symbols for file, _, each in batch if each.facts})
    store.changes.note("provided", provided)


def _retag(store: Store, place: TreeContext) -> None:
    """Apply changed tag rules to the stored facts, with no parsing."""
    for path, each in store.files.records().items():
        if each.stage >= Stage.SYMBOLS:
            facts, sites = store.symbols.facts(each.id), store.sites.of_file(each.id)
            tags = reasons_for_tags(place.tag_rules, path, each.language, each.roles, facts, sites)
            store.files.set_tags(each.id, " ".join(tags))
    store.set_meta("tag_rules", tag_rules_key(place.tag_rules))


def _forget(store: Store, changes: FileChanges) -> None:
    files = [*changes.edited.values(), *changes.removed.values()]
    store.symbols.delete(files)
    store.sites.delete(files)
    for file in changes.removed.values():
        store.changes.note("provided", store.symbols.replace_provided(file, ()))


STAGE = StageDeclaration(
    Stage.SYMBOLS,
    version=30,
    needs=(Stage.TEXT,),
    tables=(SymbolTables, SiteTable),
    is_current=_is_current,
    update=_update,
    forget=_forget,
)
