"""The structured search, and `ask`."""

from typing import TYPE_CHECKING

from codeq.core.query import EXPORT_RELATIONS, IMPORT_RELATIONS, QUERY_KINDS, Query
from codeq.ops.declarations import Call, Command, Operation, Option, Values
from codeq.ops.options import NARROWING, REPORT_OPTIONS

if TYPE_CHECKING:
    from codeq.core.results import Report

_SEARCH, _LINES = "Search", "Matching lines"


def _switch(name: str, short: str, text: str) -> Option:
    return Option(name, ("--" + name.replace("_", "-"), short), text, bool, panel=_LINES)


def _lines(name: str, text: str, *flags: str) -> Option:
    return Option(name, flags, text, int, "N", minimum=0, panel=_LINES)


def _target(name: str, text: str, metavar: str, completes: str = "") -> Option:
    flags = (f"--{name}",)
    return Option(name, flags, text, str, metavar, once=True, completes=completes, panel=_SEARCH)


SEARCH_OPTIONS = (
    Option("where", (), "Search only here; the same as --in.", str, "PATH", True, completes="path"),
    _target("query", "Rank files by these words; shows the best 20.", "TEXT"),
    Option(
        "read_as",
        ("--as",),
        "Read --query as a stack trace, an error message, a URL route or a bug report.",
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
    _switch("ignore_case", "-i", "Ignore letter case."),
    _switch("smart_case", "-S", "Ignore letter case unless the pattern has a capital."),
    _switch("fixed_strings", "-F", "The pattern is plain text, not a regex."),
    _switch("word_regexp", "-w", "Match only whole words."),
    _lines("after", "Show N lines after each match.", "--after-context", "-A"),
    _lines("before", "Show N lines before each match.", "--before-context", "-B"),
    _lines("context", "Show N lines before and after each match.", "--context", "-C"),
    *NARROWING,
)


def query_from(values: Values) -> Query:
    """The search that some options ask for. Options that a command lacks keep their defaults."""
    given = {name: values[name] for name in Query._fields if values.get(name) is not None}
    given["paths"] = [*given.get("paths", ()), *values.get("where", ())]
    if values.get("context") is not None:
        given = {"before": values["context"], "after": values["context"]} | given
    fields = Query()._asdict() | given
    return Query._make(tuple(each) if isinstance(each, list) else each for each in fields.values())


def _search(call: Call) -> "Report":
    from codeq.search.engine import search

    return search(call.codebase, query_from(call.values), call.output.page)


def _ask(call: Call) -> "Report":
    from codeq.questions.asking import ask

    question = " ".join(call.values["question"])
    return ask(call.codebase, question, query_from(call.values), call.output.page)


SEARCH = Operation(
    Command(
        "search",
        "Ask questions about a codebase, or search it with options that all hold at once.",
        (*SEARCH_OPTIONS, *REPORT_OPTIONS),
        (
            'codeq ask "where is auth handled?"',
            "codeq --tag=api",
            "codeq --export login --relation uses",
            "codeq --deps src/user.ts --depth 2",
            "codeq --content TODO -t python -l | xargs wc -l",
        ),
    ),
    _search,
)

ASK = Operation(
    Command(
        "ask",
        "Answer a question in words, an error message or a stack trace.",
        (
            Option(
                "question",
                (),
                "Quotes are optional; - reads it from standard input.",
                metavar="QUESTION",
                many=True,
                required=True,
                standard_input="text",
            ),
            *NARROWING,
            *REPORT_OPTIONS,
        ),
        (
            'codeq ask "where is auth handled?"',
            "codeq ask who imports user.ts",
            "codeq ask - < traceback.txt",
        ),
        free_text=True,
    ),
    _ask,
)
