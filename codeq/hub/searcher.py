"""Answers over a hub's repositories, for one token."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Self, TypeVar

from codeq.core.errors import CodeqError, usage_error
from codeq.core.limits import MIN_BUDGET
from codeq.core.lines import shortened
from codeq.core.query import Page, Query
from codeq.core.repos import PinnedRepos, split_path
from codeq.core.requests import ListRequest, PlannedRequest
from codeq.core.results import Report
from codeq.core.tree_state import State
from codeq.hub.access import Grant
from codeq.hub.admission import Admission
from codeq.hub.directory import Directory
from codeq.hub.documents import Missing
from codeq.hub.layout import Hub
from codeq.hub.pointers import Pointer
from codeq.hub.scope import Scope
from codeq.hub.shortlist import Shortlist, shortlist_for, with_users, within_paths
from codeq.hub.summaries import SHORT_COMMIT, repositories, status_document
from codeq.hub.views import NOWHERE, ROOT, Views
from codeq.index.codebase import Codebase
from codeq.index.store.records import Stage
from codeq.index.view import View
from codeq.ops.arguments import checked, schema_of
from codeq.ops.calls import Call
from codeq.ops.context import Context
from codeq.ops.local_searcher import BoundedSearcher
from codeq.ops.options import HUB_REPOS
from codeq.ops.outcomes import Outcome, Printable, outcome_of
from codeq.ops.searcher import Searched, Searcher
from codeq.ops.tools import ToolResult, ToolSpec
from codeq.render.reports import Output
from codeq.render.style import Style

Value = TypeVar("Value")

_COMMANDS = ("search", "ask", "read", "outline", "refs", "list", "status")
_TOOLS = {*_COMMANDS, "glob", "grep"}
_ATTEMPTS = 4
_FILES_IN_FLIGHT = 12_000  # that all the running answers have open
_COMMITS_NAMED, _COMMITS_NAMED_TO_TOOL = 20, 4


class Shared(NamedTuple):
    """What a server's searchers have in common."""

    directory: Directory
    views: Views
    admission: Admission

    @classmethod
    def of(cls, hub: Hub) -> "Shared":
        return cls(Directory(hub), Views(hub), Admission(_FILES_IN_FLIGHT))


class HubSearcher(Searcher):
    instructions = (
        "Read-only search of many repositories, each at its last synced commit. Call `ask` before "
        "you search or read files. Paths are REPO/path, and `repos` keeps a call to some "
        "repositories. Every answer is cut to `budget` characters and says what it left out."
    )

    def __init__(self, shared: Shared, grant: Grant, globs: Sequence[str] = ()) -> None:
        self._shared, self._grant, self._globs = shared, grant, globs

    def among(self, repos: Sequence[str]) -> Searcher:
        return HubSearcher(self._shared, self._grant, repos)

    def answer(self, call: Call, style: Style) -> Outcome:
        return self._read(call, lambda opened: opened.answer(call, style))

    def ask_before_model(self, call: Call, style: Style) -> Searched:
        return self._read(call, lambda opened: opened.ask_before_model(call, style))

    def confined(self, keep_folder: bool = False) -> Self:
        return self  # nothing that a client may not see was stored

    def state(self) -> State:
        scope, _ = self._shared.directory.scope(self._grant, self._globs)
        return State(f"a hub of {repositories(len(scope.pointers))}")

    def text(self, path: str) -> str | None:
        def read() -> str | None:
            scope, _ = self._shared.directory.scope(self._grant, self._globs)
            if (repo := split_path(scope.pointers, path)[0]) is None:
                return None
            return self._shared.views.combined(Shortlist([scope.pointers[repo]]), (), 0).read(path)

        return _retried(read)

    def prepare(self) -> str:
        return f"answering from {self.state().root}"

    def offered(self, tools: Mapping[str, ToolSpec]) -> Mapping[str, ToolSpec]:
        added = schema_of([HUB_REPOS])["properties"]
        return {
            name: spec._replace(input_schema=schema | {"properties": schema["properties"] | added})
            for name, spec in tools.items()
            if name in _TOOLS
            for schema in [spec.input_schema]
        }

    def call_tool(self, name: str, arguments: object) -> ToolResult:
        if not (isinstance(arguments, dict) and HUB_REPOS.name in arguments):
            return super().call_tool(name, arguments)
        rest = dict(arguments)
        given = checked(name, [HUB_REPOS], {HUB_REPOS.name: rest.pop(HUB_REPOS.name)})
        return self.among(given.get(HUB_REPOS.name, ())).call_tool(name, rest)

    def _read(self, call: Call, work: Callable[["_Opened"], Value]) -> Value:
        directory, views, admission = self._shared

        def opened(scope: Scope, shortlist: Shortlist) -> Value:
            withheld = sum(each.withheld for each in scope.pointers.values())
            while True:
                try:
                    with admission.opening(shortlist.files):
                        view = views.combined(shortlist, self._globs, withheld)
                        searcher = _Opened(view, scope, shortlist)
                        if isinstance(call.request, Query) and call.request.deps is not None:
                            searcher.check_plan(call.request)
                        return work(searcher)
                except _NeedsMore as wider:
                    shortlist = wider.shortlist

        def attempt() -> Value:
            scope, warnings = directory.scope(self._grant, self._globs)
            _check_supported(call, scope)
            scope = within_paths(scope, call)
            shortlist = shortlist_for(scope, call)
            shortlist = shortlist._replace(warnings=[*warnings, *shortlist.warnings])
            try:
                found = opened(scope, shortlist)
            except CodeqError as error:
                if error.code != "engine":  # "no such file" is an answer too
                    scope.confirm()
                raise
            scope.confirm()
            return found

        return _retried(attempt)


def _retried(attempt: Callable[[], Value]) -> Value:
    """If a sync retires a commit while it is read, the next attempt reads the new one."""
    for _ in range(_ATTEMPTS - 1):
        try:
            return attempt()
        except Missing:
            continue
    return attempt()


class _NeedsMore(Exception):
    """The call starts again, with more repositories open."""

    def __init__(self, shortlist: Shortlist) -> None:
        self.shortlist = shortlist


class _Opened(BoundedSearcher):
    """Runs one call as a local searcher does, in a view that is open already."""

    def __init__(self, view: View, scope: Scope, shortlist: Shortlist) -> None:
        self.codebase = Codebase(NOWHERE, "")
        self._view, self._scope, self._shortlist = view, scope, shortlist
        self._warn(shortlist.caveat)

    def _warn(self, caveat: str) -> None:
        warnings = [*self._shortlist.warnings, *filter(None, [caveat])]
        self._view.place = self._view.place._replace(warnings=warnings)

    def check_plan(self, request: PlannedRequest) -> None:
        _check_planned(self._scope, request)
        opened, needed = self._shortlist, None
        if opened.caveat and isinstance(request, Query):
            needed = with_users(self._scope, opened, self._view, request)
        if needed and len(needed.pointers) > len(opened.pointers):
            raise _NeedsMore(needed)
        self._warn("" if needed else opened.caveat)

    def context(self, page: Page, room: int = 0) -> Context:
        check = self.check_plan
        return Context(self.codebase, page, room, self._view, frozenset(Stage), check_plan=check)

    def output(self, call: Call, style: Style) -> Output:
        output = super().output(call, style)
        repos = PinnedRepos({name: self._scope.pointers[name].commit for name in self._view.parts})
        return output._replace(style=output.style._replace(root=ROOT, repos=repos))

    def answer(self, call: Call, style: Style) -> Outcome:
        with self._output_for(call, style) as output:
            if call.operation.name == "status":
                pointers = [each._replace(source=each.url) for each in self._scope.latest()]
                return outcome_of(status_document(pointers), output)
            answer = self.printable(call, output)
            notice = self._commits(answer, style)
            if style.for_tool:  # whose notices count against its budget
                notice = shortened(notice, output.budget.chars // 4)
                chars = max(output.budget.chars - len(notice) - len("[]\n"), MIN_BUDGET // 2)
                output = output._replace(budget=output.budget._replace(chars=chars))
            outcome = outcome_of(answer, output)
        return outcome._replace(notices=(*outcome.notices, notice))

    def _commits(self, answer: Printable, style: Style) -> str:
        pointers, names = self._scope.pointers, list(self._view.parts)
        if isinstance(answer, Report):
            names = list(dict.fromkeys(self._view.repo_of(each.path) for each in answer.results))
        most = _COMMITS_NAMED_TO_TOOL if style.for_tool else _COMMITS_NAMED
        if not names and len(pointers) > most:
            return f"searched {repositories(len(pointers))}; `status` has their commits"
        names = names or list(pointers)
        more = f", and {len(names) - most} more" if len(names) > most else ""
        return f"from {', '.join(_at_commit(pointers[name]) for name in names[:most])}{more}"


def _at_commit(pointer: Pointer) -> str:
    commit = pointer.commit
    return f"{pointer.name} " + (f"at {commit[:SHORT_COMMIT]}" if commit else "(no commit)")


def _check_supported(call: Call, scope: Scope) -> None:
    name, request = call.operation.name, call.request
    if name not in _COMMANDS:
        raise _needs_checkout(name, scope)
    if isinstance(request, ListRequest):
        _check_planned(scope, request)
    if getattr(request, "ast", None) is not None:
        raise _needs_checkout("--ast", scope, "a checkout")
    if hasattr(request, "matching") and request.matching.semantic:
        raise usage_error("--semantic cannot go with a hub, which stores no vectors")


def _check_planned(scope: Scope, request: PlannedRequest) -> None:
    if isinstance(request, ListRequest):
        if request.kind == "unused":
            raise _needs_checkout("list unused", scope)
    elif (kind := type(request).__name__).endswith("Request"):
        raise _needs_checkout(kind.removesuffix("Request").lower(), scope)


def _needs_checkout(command: str, scope: Scope, need: str = "") -> CodeqError:
    sources = [each.url for each in scope.pointers.values()]
    url = shlex.quote(sources[0]) if len(sources) == 1 and sources[0] else "URL"
    need = need or ("a checkout" if command in ("history", "tags") else "a whole graph")
    return CodeqError(
        "needs_checkout",
        f"`{command}` needs {need} of one repository, which a hub does not keep; "
        f"ask that repository by its URL: codeq {command} … --root {url}",
    )
