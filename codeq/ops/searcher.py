"""Where a call runs. Front ends hold a `Searcher`, and need not know where its files are."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from codeq.core.errors import CodeqError, usage_error
from codeq.core.repos import Repos
from codeq.core.tree_state import State
from codeq.core.tuples import NamedTuple
from codeq.ops.calls import Call
from codeq.ops.outcomes import Outcome
from codeq.render.style import Style
from codeq.workspace.folders import checked_root, default_root, resolved

if TYPE_CHECKING:  # a server's client needs no index, and renders nothing
    from codeq.core.results import Report
    from codeq.index.codebase import Codebase
    from codeq.ops.tools import ToolResult, ToolSpec
    from codeq.render.reports import Output


class Searched(NamedTuple):
    """`ask` without a model. It runs before one, so bad usage is found before anything is sent."""

    report: "Report"
    refusal: CodeqError | None  # of the question's words, which a model may yet understand
    output: "Output"


class Folders(NamedTuple):
    root: str
    current: str  # where the user's relative paths start


class Searcher(ABC):
    """All that a front end may ask. Methods raise CodeqError, and are called from many threads."""

    folders: Folders | None = None  # if it searches one tree, on this machine
    repos: Repos = MappingProxyType({})  # if it searches several, on this machine
    instructions: str | None = None  # for an MCP client, in place of the usual ones

    @abstractmethod
    def answer(self, call: Call, style: Style) -> Outcome:
        """The searcher puts its own root and folder into the style."""

    @abstractmethod
    def ask_before_model(self, call: Call, style: Style) -> Searched:
        """The report of a call of `ask`, and how the call would print it."""

    @abstractmethod
    def confined(self, keep_folder: bool = False) -> "Searcher":
        """For a model or a client: no ignored or secret files, and no answer of any size.

        Paths start at the root, unless the user's folder is kept.
        """

    @abstractmethod
    def state(self) -> State:
        """The tree as it is now, less the files that a model may not see."""

    @abstractmethod
    def text(self, path: str) -> str | None:
        """A whole file. None if it is absent, binary or withheld from models."""

    def among(self, repos: Sequence[str]) -> "Searcher":
        """Kept to the repositories of a hub that these names or globs choose."""
        raise usage_error("--repo cannot go with --remote here: the server is not a hub")

    def offered(self, tools: "Mapping[str, ToolSpec]") -> "Mapping[str, ToolSpec]":
        """Those of a server's tools that it answers, as it takes them."""
        return tools

    def default_budget(self) -> int | None:
        """In characters, if the settings give one."""
        return None

    def prepare(self) -> str | None:
        """Do now what the first question would wait for. Returns a line for a server's log."""
        return None

    def tools(self) -> "Sequence[ToolSpec]":
        """Those that an agent may call."""
        from codeq.ops.tools import TOOLS

        return list(TOOLS.values())

    def call_tool(self, name: str, arguments: object) -> "ToolResult":
        from codeq.ops.tools import call_tool

        return call_tool(self, name, arguments)


class TreeChoice(NamedTuple):
    """The options that choose a tree on this machine."""

    root: str | None = None
    ref: str | None = None
    no_index: bool = False
    no_ignore: bool = False
    repos: tuple[str, ...] = ()

    def codebase(self, folder: str, needs_tree: bool = True) -> "Codebase":
        """`folder` is the current one. A git URL is cloned or refreshed if the tree is needed."""
        from codeq.index.codebase import Codebase

        if self.root and ":" in self.root and (clone := _cloned(self.root, self.ref, needs_tree)):
            root = clone
        elif self.ref is not None:
            raise usage_error("--ref needs a git URL as --root; file:///PATH is one")
        elif self.root is not None:
            indexed = None if needs_tree else _indexed_root(self.root, folder)
            root = indexed or checked_root(self.root, folder)
        else:
            root = default_root(folder, any_folder=not needs_tree)
        return Codebase(root, folder, not self.no_index, not self.no_ignore)


def _indexed_root(given: str, start: str) -> str | None:
    """The root, if it has an index. It may be gone, and `clean` still takes it."""
    from codeq.index.location import Location

    root = resolved(given, start)
    return root if given and root and os.path.isdir(Location.of(root).folder) else None


def _cloned(given: str, ref: str | None, fetch: bool) -> str | None:
    """The clone's folder, or None if what was given is not a URL."""
    from codeq.workspace.git.urls import git_url

    url = git_url(given)
    if url is None:
        return None
    from codeq.workspace.git.clones import Clone

    clone = Clone(url, ref)
    if fetch:
        clone.refresh()
    return clone.root
