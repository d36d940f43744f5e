"""Runs calls in this process."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any

from codeq.core.errors import CodeqError
from codeq.core.limits import DEFAULT_BUDGET, MAX_ANSWER_CHARS, MAX_TOOL_BUDGET
from codeq.core.query import Detail, Page, check_page, source_asked
from codeq.core.tree_state import State
from codeq.index.codebase import Codebase
from codeq.index.tree_context import TreeContext
from codeq.ops.calls import Call
from codeq.ops.context import Context
from codeq.ops.declarations import Operation, Request, Value
from codeq.ops.outcomes import Outcome, Printable, outcome_of
from codeq.ops.searcher import Folders, Searched, Searcher
from codeq.render.budget import Budget
from codeq.render.documents import Document
from codeq.render.pipelines import RECORD_FORMATS
from codeq.render.reports import Output, code_suffices, detail_for
from codeq.render.style import Style

_WHOLE = Page()


class LocalSearcher(Searcher):
    """Runs operations in this process."""

    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        self.folders = Folders(codebase.root, codebase.folder)

    def answer(self, call: Call, style: Style) -> Outcome:
        with self._output_for(call, style) as output:
            return outcome_of(self.printable(call, output), output)

    def ask_before_model(self, call: Call, style: Style) -> Searched:
        from codeq.ops.ask import ask_before_model

        with self._output_for(call, style) as output:
            found = ask_before_model(call.request, self.context(output.page))
        return Searched(*found, output)

    def confined(self, keep_folder: bool = False) -> Searcher:
        from codeq.ops.confinement import confined

        codebase = confined(self.codebase)
        folder = self.codebase.folder if keep_folder else codebase.folder
        return BoundedSearcher(codebase._replace(folder=folder))

    def state(self) -> State:
        from codeq.ops.confinement import visible_state

        return visible_state(self.codebase)

    def text(self, path: str) -> str | None:
        from codeq.ops.confinement import visible_text

        return visible_text(self.codebase, path)

    def default_budget(self) -> int | None:
        return self.codebase.settings().budget

    def prepare(self) -> str | None:
        from codeq.ops.index_commands import BUILD_INDEX, BuildRequest

        if not self.codebase.use_index:
            return None
        built = self.result(BUILD_INDEX, BuildRequest())
        return f"the index of {built.status.files} files is ready"

    def _output_for(self, call: Call, style: Style) -> AbstractContextManager[Output]:
        return nullcontext(self.output(call, style))

    def context(self, page: Page, room: int = 0) -> Context:
        return Context(self.codebase, page, room)

    def result(
        self, operation: Operation[Request, Value], request: Request, page: Page = _WHOLE
    ) -> Value:
        """The operation's plain data."""
        return self.context(page).run(partial(operation.run, request))

    def data(self, call: Call) -> dict[str, Any]:
        """What `--json` prints with no budget, for an operation that renders a `Document`."""
        output = self.output(call, Style("", ""))
        check_page(output.page)
        document = self.printable(call, output)
        assert isinstance(document, Document)
        return document.data(document.on(output.page))

    def output(self, call: Call, style: Style) -> Output:
        """How the call is to be printed, once this tree's settings are taken into account."""
        format, chars, tokens, limit, offset, explain, source, brief = call.printing
        has_default = call.operation.budgeted and format in ("text", "json")
        if chars is None and tokens is None and has_default:
            settings = self.codebase.settings()
            chars, tokens = settings.budget, settings.token_budget
            if chars is None and tokens is None:
                chars = DEFAULT_BUDGET
        budget = Budget(chars or 0, tokens or 0)
        style = style._replace(root=self.codebase.root, folder=self.codebase.folder)
        passages = source_asked(source, brief or format in RECORD_FORMATS)
        page = Page(limit, offset, detail_for(format), budget.room, explain, passages)
        page = page._replace(code_first=style.for_tool, for_tool=style.for_tool)
        return Output(format, budget, style, page)

    def printable(self, call: Call, output: Output) -> Printable:
        """The answer, before it is cut to the budget."""
        is_listed = output.format in RECORD_FORMATS.keys() - call.operation.own_formats

        def work(context: Context) -> Printable:
            result = call.operation.run(call.request, context)
            if is_listed and call.operation.listed:
                return context.report(call.operation.listed(result))
            answer = call.operation.render(result, output)
            if context.opened and call.operation.surveys and isinstance(answer, Document):
                answer = answer._replace(withheld=context.opened.withheld)
            return _for_tree(answer, context.opened.place) if context.opened else answer

        page = output.page._replace(code_suffices=code_suffices(output))
        return self.context(page, 0 if is_listed else output.budget.room).run(work)


def _for_tree(answer: Printable, place: TreeContext) -> Printable:
    """With the tree's warnings, which a `Report` has already."""
    if isinstance(answer, Outcome):
        return answer
    if place.is_partial and not (answer.found if isinstance(answer, Document) else answer.total):
        raise CodeqError("indexing", "nothing was found so far")  # and not "it is not here"
    if isinstance(answer, Document):
        return answer._replace(warnings=[*dict.fromkeys([*place.warnings, *answer.warnings])])
    return answer


class BoundedSearcher(LocalSearcher):
    # An answer with no budget can take a lot of memory, so these are worked out one at a time.
    _large_answer = threading.Lock()

    @contextmanager
    def _output_for(self, call: Call, style: Style) -> Iterator[Output]:
        output = self.output(call, style)
        # The room only spares work on what could not be sent, so an answer that fits is unchanged.
        room = min(output.page.room or MAX_ANSWER_CHARS, MAX_ANSWER_CHARS)
        is_large = room > MAX_TOOL_BUDGET and output.page.detail > Detail.PATHS
        with self._large_answer if is_large else nullcontext():
            yield output._replace(page=output.page._replace(room=room))
