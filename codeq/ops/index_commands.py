"""Commands about the index itself: `build-index`, `status`, `tags` and `clean`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from codeq.core.errors import CodeqError
from codeq.core.lines import counted
from codeq.core.observer import observer
from codeq.core.query import Matching, check_matching
from codeq.index.codebase import Codebase
from codeq.index.store.records import Stage
from codeq.index.summary import Status, Tag, combined_status, status_of, tags_of
from codeq.index.view import View
from codeq.ops.context import Context
from codeq.ops.declarations import Operation, Option
from codeq.ops.options import JSON, NO_IGNORE, REF, REPO, ROOT, SEMANTIC_OPTIONS, VERBOSE, answering
from codeq.render.summaries import built_document, cleaned_document, status_document, tags_document


class BuildRequest(NamedTuple):
    force: bool = False
    matching: Matching = Matching()


class CleanRequest(NamedTuple):
    all: bool = False


class EmptyRequest(NamedTuple):
    pass


class Setup(NamedTuple):
    status: Status
    model: str | None  # that the settings name


class TagList(NamedTuple):
    tags: list[Tag]
    warnings: Sequence[str]


class Cleaned(NamedTuple):
    indexes: int
    size: int  # bytes


def _build_index(request: BuildRequest, context: Context) -> Setup:
    codebase = context.codebase
    check_matching(request.matching)

    def built(each: Codebase) -> Status:
        return each.build(partial(_completed, each, request.matching), request.force)

    repos = context.repos
    status = combined_status(repos.root, repos.each(built)) if repos else built(codebase)
    return Setup(status, codebase.settings().model)


def _completed(codebase: Codebase, asked: Matching, view: View) -> Status:
    """Adds the vectors, if questions will need them."""
    matching, warnings = asked.over(view.place.matching), []
    if matching.semantic:
        from codeq.index.vectors.entry import embed_tree

        try:
            embed_tree(view, matching)
        except CodeqError as error:
            warnings.append(f"the vectors are not ready: {error.message}")
    status = status_of(codebase, view)
    return replace(status, warnings=[*status.warnings, *warnings])


def _status(request: EmptyRequest, context: Context) -> Setup:
    view, model = context.view(), context.codebase.settings().model
    if not (repos := context.repos):
        return Setup(status_of(context.codebase, view), model)
    each = {name: status_of(repos.members[name], part) for name, part in view.parts.items()}
    return Setup(combined_status(view.root, each), model)


def _tags(request: EmptyRequest, context: Context) -> TagList:
    view = context.view(Stage.SYMBOLS)
    return TagList(tags_of(view), view.place.warnings)


def _clean(request: CleanRequest, context: Context) -> Cleaned:
    from codeq.index.upkeep import delete_indexes, prune_indexes
    from codeq.workspace.conversation_files import delete_conversations
    from codeq.workspace.git.clones import delete_clones

    root = None if request.all else context.codebase.root
    cleaned = Cleaned(*delete_indexes(root))
    if pruned := prune_indexes():
        observer().notice(f"deleted {counted(pruned, 'index')} whose root is gone")
    if conversations := delete_conversations(root):
        observer().notice(f"deleted {counted(conversations, 'conversation')} from the cache")
    if clones := delete_clones(root):
        observer().notice(f"deleted {counted(clones, 'clone')} from the cache")
    return cleaned


BUILD_INDEX = Operation(
    "build-index",
    "Build or refresh the index now. Any question does so when it must.",
    BuildRequest,
    (
        Option("force", ("--force",), "Start from nothing, but for the vectors.", bool),
        ROOT,
        REPO,
        REF,
        NO_IGNORE,
        *SEMANTIC_OPTIONS,
        JSON,
        VERBOSE,
    ),
    ("codeq build-index", "codeq build-index --force --root ../shop"),
    _build_index,
    lambda setup, output: built_document(*setup),
    answers=False,
    budgeted=False,
)

STATUS = Operation(
    "status",
    "Show the root, the index, the languages, and which files were skipped and why.",
    EmptyRequest,
    answering(),
    ("codeq status", "codeq status --json"),
    _status,
    lambda setup, output: status_document(*setup),
    advice="The project's root, index, languages and skipped files.",
)

TAGS = Operation(
    "tags",
    "List each tag, its file count and its meaning.",
    EmptyRequest,
    answering("jsonl"),
    ("codeq tags",),
    _tags,
    lambda found, output: tags_document(*found),
    advice="The tags that search can filter by, with file counts.",
)

CLEAN = Operation(
    "clean",
    "Delete this root's index, vectors, last conversation and clone, and the parsing that roots "
    "share. Never settings or memory.",
    CleanRequest,
    (Option("all", ("--all",), "Delete those of every root.", bool), ROOT, REF, JSON),
    ("codeq clean", "codeq clean --all"),
    _clean,
    lambda cleaned, output: cleaned_document(*cleaned),
    answers=False,
    budgeted=False,
    needs_tree=lambda request: False,
)
