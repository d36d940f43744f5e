"""Runs operations over several repositories on this machine."""

from contextlib import suppress

from codeq.core.errors import CodeqError
from codeq.core.query import Page
from codeq.core.repos import split_path
from codeq.core.tree_state import State
from codeq.index.combined.codebases import Codebases
from codeq.ops.calls import Call
from codeq.ops.confinement import confined, visible_state, visible_text
from codeq.ops.context import Context
from codeq.ops.local_searcher import BoundedSearcher, LocalSearcher
from codeq.ops.searcher import Searcher
from codeq.render.reports import Output
from codeq.render.style import Style

_INSTRUCTIONS = (
    "Read-only search of several repositories at once, always current. Call `ask` before you "
    "search or read files. Every answer is cut to `budget` characters and says what it left out. "
    "A path is REPO/path, where "
)


class ReposSearcher(LocalSearcher):
    """The first repository's settings give the budget. With no folder, a path is `REPO/path`."""

    def __init__(self, codebases: Codebases) -> None:
        self.codebases, self.codebase = codebases, codebases.first
        self.repos = {name: each.root for name, each in codebases.members.items()}
        self.instructions = _INSTRUCTIONS + "; ".join(map(" is ".join, self.repos.items()))

    def confined(self, keep_folder: bool = False) -> Searcher:
        folder = self.codebase.folder if keep_folder else ""
        return _Bounded(self.codebases.changed(lambda each: confined(each)._replace(folder=folder)))

    def state(self) -> State:
        members, changed = self.codebases.members, []
        for name, each in members.items():
            with suppress(CodeqError):  # the answer will say what is wrong with it
                changed += [f"{name}/{path}" for path in visible_state(each).changed]
        return State(f"the repositories {', '.join(members)}", None, changed)

    def text(self, path: str) -> str | None:
        repo, inside = split_path(self.codebases.members, path)
        return visible_text(self.codebases.members[repo], inside) if repo else None

    def output(self, call: Call, style: Style) -> Output:
        output = super().output(call, style)
        repos = self.repos if self.codebase.folder else dict.fromkeys(self.repos, "")
        style = output.style._replace(root=self.codebases.root, repos=repos)
        return output._replace(style=style)

    def context(self, page: Page, room: int = 0) -> Context:
        return Context(self.codebase, page, room, repos=self.codebases)


class _Bounded(ReposSearcher, BoundedSearcher):
    pass
