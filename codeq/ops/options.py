"""Options that several commands share."""

from codeq.core.limits import DEFAULT_BUDGET
from codeq.ops.declarations import Option

_TREE, _OUTPUT, _NARROWING = "Tree", "Output", "Narrowing"

ROOT = Option(
    "root",
    ("--root", "--project"),
    "A folder or a git URL. Default: the enclosing git work tree, else this folder.",
    metavar="DIR",
    completes="folder",
    panel=_TREE,
)
REF = Option(
    "ref", ("--ref",), "The branch, tag or commit of a git URL.", metavar="REV", panel=_TREE
)
REMOTE = Option(
    "remote",
    ("--remote",),
    "Ask a `codeq mcp --http` server, sending CODEQ_TOKEN.",
    metavar="URL",
    panel=_TREE,
)
NO_IGNORE = Option("no_ignore", ("--no-ignore",), "Include ignored files.", bool, panel=_TREE)
NO_INDEX = Option(
    "no_index", ("--no-index",), "Search the files directly; store nothing.", bool, panel=_TREE
)
JSON = Option("json", ("--json",), "Print JSON.", bool, panel=_OUTPUT)
VERBOSE = Option(
    "verbose", ("--verbose",), "Show steps and timings on standard error.", bool, panel=_OUTPUT
)


def _count(name: str, text: str, metavar: str = "N") -> Option:
    flag = "--" + name.replace("_", "-")
    return Option(name, (flag,), text, int, metavar, minimum=0, panel=_OUTPUT)


def _switch(name: str, text: str, *flags: str) -> Option:
    return Option(name, flags, text, bool, panel=_OUTPUT)


def answering(*formats: str) -> tuple[Option, ...]:
    """The options of every command that answers, given the formats that it can print."""
    return (
        ROOT,
        REF,
        REMOTE,
        NO_INDEX,
        NO_IGNORE,
        _count(
            "budget", f"Print at most this much; 0 is no limit. Default: {DEFAULT_BUDGET}.", "CHARS"
        ),
        _count("token_budget", "The same in tokens, by an estimate that errs high."),
        _count("limit", "Show at most N results; 0 shows all."),
        _count("offset", "Skip the first N results."),
        JSON,
        Option("format", ("--format",), "What to print.", choices=formats, panel=_OUTPUT),
        VERBOSE,
    )


DOCUMENT_OPTIONS = answering("text", "json")
PIPELINE_FORMATS = ("jsonl", "grep")
PIPELINE_SWITCHES = (
    _switch("paths_only", "Print only paths.", "--files-with-matches", "-l"),
    _switch("null", "Print only paths, each ended by a NUL.", "--null", "-0"),
    _switch("count", "Print path:count.", "--count", "-c"),
)
REPORT_OPTIONS = (
    *answering("text", "json", *PIPELINE_FORMATS),
    *PIPELINE_SWITCHES,
    _switch("explain", "Say why each file ranks where it does.", "--explain"),
)


def _narrowing(name: str, text: str, metavar: str, completes: str, *flags: str) -> Option:
    return Option(name, flags, text, str, metavar, True, completes=completes, panel=_NARROWING)


NARROWING = (
    _narrowing("tags", "Files with this tag; repeat to need several.", "NAME", "tag", "--tag"),
    _narrowing(
        "globs", "Paths that match, by gitignore rules; ! excludes.", "GLOB", "", "--glob", "-g"
    ),
    _narrowing("languages", "Files in this language.", "NAME", "language", "--lang", "-t"),
    _narrowing("paths", "This file, or the files under this folder.", "PATH", "path", "--in"),
)
