"""A structured search, and how much of its answer is wanted."""

import os
from enum import IntEnum

from codeq.core.errors import CodeqError, usage_error
from codeq.core.limits import MAX_QUESTION_CHARS
from codeq.core.tuples import NamedTuple

EXPORT_RELATIONS = ("defines", "reexports", "uses")
IMPORT_RELATIONS = ("imports", "imported-by")
SITE_KINDS = ("setting", "table", "table-use")  # sought by name
QUERY_KINDS = ("trace", "message", "route", "report", *SITE_KINDS)
DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"
PROVIDER_PREFIX = "litellm/"


class Matching(NamedTuple):
    """What words are matched with, beyond the code's own. Ranking gets it settled by `over`."""

    semantic: bool = False
    no_semantic: bool = False
    embedding_model: str | None = None
    no_history: bool = False

    def over(self, defaults: "Matching") -> "Matching":
        """These options, with the defaults where they are silent. Naming a model turns it on."""
        is_asked = self.semantic or self.embedding_model is not None
        return Matching(
            semantic=(is_asked or defaults.semantic) and not self.no_semantic,
            embedding_model=self.embedding_model or defaults.embedding_model,
            no_history=self.no_history or defaults.no_history,
        )

    def located(self, folder: str) -> "Matching":
        """With the whole path of a model's folder, which may have been given from this one."""
        name = self.embedding_model
        if name is None or not is_model_folder(name):
            return self
        path = os.path.join(folder, os.path.expanduser(name))
        return self._replace(embedding_model=os.path.normpath(path))

    def arguments(self) -> list[str]:
        given = {"--" + name.replace("_", "-"): value for name, value in self._asdict().items()}
        return [
            flag if value is True else f"{flag}={value}" for flag, value in given.items() if value
        ]


DEFAULT_MATCHING = Matching()


class Query(NamedTuple):
    """Filters that all hold at once. Paths are as the user gave them."""

    query: str | None = None
    read_as: str | None = None
    content: str | None = None
    ignore_case: bool = False
    smart_case: bool = False
    fixed_strings: bool = False
    word_regexp: bool = False
    before: int = 0
    after: int = 0
    tags: tuple[str, ...] = ()
    export: str | None = None
    deps: str | None = None
    depth: int | None = None
    relation: str | None = None
    globs: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    matching: Matching = DEFAULT_MATCHING
    ast: str | None = None
    invert_match: bool = False
    only_matching: bool = False
    files_without_match: bool = False

    @property
    def pattern(self) -> str | None:
        return self.ast if self.content is None else self.content

    @property
    def is_ranked(self) -> bool:
        return self.query is not None and self.read_as in (None, "report")

    @property
    def finds_code(self) -> bool:
        """Whether it finds places in files, and not only files and their imports."""
        is_sought = (self.query, self.pattern, self.export) != (None, None, None)
        return is_sought and not self.files_without_match

    def arguments(self) -> list[str]:
        """The command-line arguments that ask for this search."""
        arguments = []
        for name, flag in _FLAGS.items():
            value = getattr(self, name)
            if value is True:
                arguments.append(flag)
            elif isinstance(value, tuple):
                arguments += [f"{flag}={each}" for each in value]
            elif value or value == "":
                arguments.append(f"{flag}={value}")
        return arguments + self.matching.arguments()


_FLAGS = {
    "tags": "--tag",
    "query": "--query",
    "read_as": "--as",
    "export": "--export",
    "deps": "--deps",
    "depth": "--depth",
    "relation": "--relation",
    "content": "--content",
    "ast": "--ast",
    "invert_match": "-v",
    "only_matching": "-o",
    "files_without_match": "--files-without-match",
    "fixed_strings": "-F",
    "ignore_case": "-i",
    "smart_case": "-S",
    "word_regexp": "-w",
    "before": "--before-context",
    "after": "--after-context",
    "globs": "--glob",
    "languages": "--lang",
    "paths": "--in",
}


class Narrowing(NamedTuple):
    """The filters that choose which files of any answer are shown."""

    tags: tuple[str, ...] = ()
    globs: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()

    def query(self) -> Query:
        return Query(**self._asdict())


class Detail(IntEnum):
    """How much is worked out about each file shown. Less is faster."""

    PATHS = 0
    LINES = 1
    FULL = 2  # also language, tags and enclosing symbols


class Source(IntEnum):
    """Which passages a report holds."""

    NONE = 0
    BEST = 1  # as many as make a short answer
    ALL = 2  # also the one around each match, where matches are exact


def source_asked(source: bool, brief: bool) -> Source | None:
    if source and brief:
        raise usage_error("choose one of --source and --brief")
    return Source.ALL if source else Source.NONE if brief else None


class Page(NamedTuple):
    limit: int | None = None  # None is the search's own default, and 0 is every file
    offset: int = 0
    detail: Detail = Detail.FULL
    room: int = 0  # characters that the output can hold, 0 for no limit: spares needless work
    explain: bool = False
    source: Source | None = None  # None leaves it to the operation
    code_first: bool = False  # tests come last, and are the first to be cut
    code_suffices: bool = False  # beside ranked passages, no file's matches or reasons are shown
    around: tuple[int, int] = (0, 0)  # lines of context to add before and after each match
    for_tool: bool = False  # passages name what they call, and the next best are named too

    def arguments(self) -> list[str]:
        limit = [] if self.limit is None else [f"--limit={self.limit}"]
        return limit + ([f"--offset={self.offset}"] if self.offset else [])


def is_model_folder(name: str) -> bool:
    """Told by its form alone, so that no folder of a tree can stand in for a model of the hub."""
    return name.startswith((".", "~")) or os.path.isabs(name)


def check_words(text: str, name: str) -> None:
    if len(text) > MAX_QUESTION_CHARS:
        raise CodeqError(
            "too_long", f"{name} is over the limit of {MAX_QUESTION_CHARS:,} characters"
        )
    if not text.strip():
        raise usage_error(f"{name} is empty")


def check_matching(matching: Matching) -> None:
    if matching.embedding_model is not None and not matching.embedding_model.strip():
        raise usage_error("--embedding-model is empty")
    if matching.no_semantic and (matching.semantic or matching.embedding_model):
        flag = "--semantic" if matching.semantic else "--embedding-model"
        raise usage_error(f"{flag} cannot go with --no-semantic")


def check_page(page: Page) -> None:
    for flag, value in (("--limit", page.limit or 0), ("--offset", page.offset)):
        if value < 0:
            raise usage_error(f"{flag} cannot be negative")
