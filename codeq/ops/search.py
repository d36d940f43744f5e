"""The structured search, which runs when no command is named."""

from typing import TYPE_CHECKING, Any

from codeq.core.query import EXPORT_RELATIONS, IMPORT_RELATIONS, QUERY_KINDS, Query
from codeq.ops.declarations import Operation, Option, Reach, ToolForm, Values, as_it_is
from codeq.ops.options import (
    BRIEF,
    BUDGET,
    CONTEXT,
    CONTEXT_OPTIONS,
    GLOB,
    IN,
    LANG,
    LIMIT,
    LINES_PANEL,
    MATCHING_OPTIONS,
    OFFSET,
    REPORT_OPTIONS,
    SOURCE,
    TAG,
)

if TYPE_CHECKING:
    from codeq.core.results import Report
    from codeq.ops.context import Context

_SEARCH, _LINES = "Search", LINES_PANEL


def _search(query: Query, context: "Context") -> "Report":
    from codeq.search.engine import check_search, search_view, stage_needed

    check_search(query, context.page)
    if query.is_ranked:
        context.ranking_view(query.matching)
    return search_view(context.view(stage_needed(query)), query, context.page)


def _switch(name: str, short: str, text: str) -> Option:
    return Option(name, ("--" + name.replace("_", "-"), short), text, bool, panel=_LINES)


def _target(name: str, text: str, metavar: str, completes: str = "") -> Option:
    flags = (f"--{name}",)
    return Option(name, flags, text, str, metavar, once=True, completes=completes, panel=_SEARCH)


_QUERY = _target("query", "Rank files by these words; shows the best 20.", "TEXT")
_IGNORE_CASE = _switch("ignore_case", "-i", "Ignore letter case.")
_FIXED_STRINGS = _switch("fixed_strings", "-F", "The pattern is plain text, not a regex.")
_CONTEXT = CONTEXT._replace(reach=Reach.MODEL)
_TAG, _GLOB = TAG._replace(reach=Reach.MODEL), GLOB._replace(reach=Reach.MODEL)

_OPTIONS = (
    Option(
        "where",
        (),
        "Search only here; the same as --in.",
        metavar="PATH",
        many=True,
        shorthand_for=("paths",),
        completes="path",
    ),
    _QUERY,
    Option(
        "read_as",
        ("--as",),
        "Read --query as a stack trace, an error message, a URL route, a bug report, or the name "
        "of an environment variable or a table (* for all); table-use finds a table's users.",
        choices=QUERY_KINDS,
        panel=_SEARCH,
    ),
    _target(
        "export", "Files that define or re-export it, then those that use it.", "SYMBOL", "symbol"
    ),
    _target("deps", "What this file imports, and what imports it.", "FILE", "path"),
    Option("depth", ("--depth",), "Follow --deps this far.", int, "N", minimum=1, panel=_SEARCH),
    Option(
        "relation",
        ("--relation",),
        "Keep one side of --export or --deps.",
        choices=(*EXPORT_RELATIONS, *IMPORT_RELATIONS),
        panel=_SEARCH,
    ),
    Option(
        "content",
        ("--content", "-e"),
        "Lines that match.",
        metavar="REGEX",
        once=True,
        panel=_LINES,
    ),
    Option(
        "ast",
        ("--ast",),
        "Code of this shape, in ast-grep's syntax, such as 'open($PATH, $$$)'.",
        metavar="PATTERN",
        once=True,
        panel=_LINES,
    ),
    _IGNORE_CASE,
    _switch("smart_case", "-S", "Ignore letter case unless the pattern has a capital."),
    _FIXED_STRINGS,
    _switch("word_regexp", "-w", "Match only whole words."),
    _switch("invert_match", "-v", "Lines that do not match."),
    _switch("only_matching", "-o", "Print only the text that matches, a row for each."),
    Option(
        "files_without_match",
        ("--files-without-match",),
        "Print the paths of the files that have no match.",
        bool,
        panel=_LINES,
    ),
    *CONTEXT_OPTIONS,
    _TAG,
    _GLOB,
    LANG,
    IN,
    *MATCHING_OPTIONS,
    *REPORT_OPTIONS,
    SOURCE,
    BRIEF,
)

_PATTERN = Option("pattern", (), "", required=True)
_GLOB_PATTERN = _PATTERN._replace(metavar=GLOB.metavar, longest=GLOB.longest)


def _as_globs(pattern: str, **rest: Any) -> Values:
    from codeq.ops.loose_arguments import items_in

    return {"globs": items_in(_GLOB_PATTERN, pattern) or [pattern], "paths_only": True, **rest}


_TOOLS = (
    ToolForm(
        "search",
        "Start here: rank files by words or identifiers, with their best lines.",
        (_QUERY._replace(required=True), _TAG, IN, _GLOB, SOURCE, BUDGET, LIMIT, OFFSET),
    ),
    ToolForm(
        "glob",
        "List files by path, with gitignore rules, as in src/**/*.py.",
        (_GLOB_PATTERN, BUDGET, LIMIT, OFFSET),
        _as_globs,
    ),
    ToolForm(
        "grep",
        "Find lines by regex when you know the exact text. Grouped by file.",
        (_PATTERN, _IGNORE_CASE, _FIXED_STRINGS, _CONTEXT, IN, _GLOB, BUDGET, LIMIT, OFFSET),
        lambda pattern, **rest: {"content": pattern, "format": "grep", **rest},
    ),
)

SEARCH = Operation(
    "search",
    "Ask questions about a codebase, or search it with options that all hold at once.",
    Query,
    _OPTIONS,
    (
        'codeq ask "where is auth handled?"',
        "codeq --tag=api",
        "codeq --export login --relation uses",
        "codeq --deps src/user.ts --depth 2",
        "codeq --content TODO -t python -l | xargs wc -l",
    ),
    _search,
    as_it_is,
    tools=_TOOLS,
)
