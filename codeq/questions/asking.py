"""Answers a question with the first of its plans that finds something."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from codeq.core.query import Narrowing, Page, Source, check_words
from codeq.core.requests import PlannedRequest
from codeq.core.results import Report
from codeq.index.view import View
from codeq.questions.absence import correct_or_reject
from codeq.questions.phrasings import FLOW
from codeq.questions.plans import Plan, narrowed
from codeq.questions.translator import translate

_NEAR_FILES = 5
_CHAINED_FUNCTIONS = 8
_ROOM_FOR_CHAIN = 5000  # in a smaller budget, the code comes first

Run = Callable[[PlannedRequest, Page], Report]


def answer_question(
    view: View, question: str, narrowing: Narrowing, page: Page, run: Run, by_meaning: bool = False
) -> Report:
    """The view has reached `Stage.LINKS`, and `run` answers a plan's request in it."""
    question = question.replace("\0", " ").strip()  # no argument list could hold a NUL
    check_words(question, "the question")
    reports = []
    for plan in translate(view, question):
        if (report := _tried(view, plan, narrowing, page, run)) is None:
            continue
        if better := correct_or_reject(view, plan, report.missing_words, question, by_meaning):
            plan, report = better, _tried(view, better, narrowing, page, run) or report
        reports.append(report)
        if report.total or report.commits or plan.final:
            break
    report = replace(reports[-1], query=question)
    has_room = not page.room or page.room >= _ROOM_FOR_CHAIN
    # A tool's passages already name what they call.
    if report.passages and has_room and not page.for_tool and re.search(FLOW, question):
        return _with_chain(view, report)
    return report


def _with_chain(view: View, report: Report) -> Report:
    from codeq.features.calls.connections import connections
    from codeq.search.callers import function_of
    from codeq.symbols.model import Symbol

    functions = ((each.path, function_of(view, each)) for each in report.passages)
    symbols = [Symbol(path, each.qualified_name) for path, each in functions if each]
    return replace(report, chain=connections(view, symbols[:_CHAINED_FUNCTIONS]))


def _tried(view: View, plan: Plan, narrowing: Narrowing, page: Page, run: Run) -> Report | None:
    """None if the plan cannot honour the user's options."""
    if (request := narrowed(view, plan.request, narrowing)) is None:
        return None
    report = run(request, page)
    if plan.note:
        report = replace(
            report,
            context=f"{plan.note}; {report.context}",
            warnings=[*report.warnings, plan.note],
        )
    if plan.near and not report.total:
        few = page._replace(limit=_NEAR_FILES, offset=0, source=Source.NONE)
        near = run(narrowing.query()._replace(query=plan.near), few).results
        context = plan.note or f"nothing in this tree mentions {' or '.join(plan.missing_words)}"
        report = replace(report, missing_words=list(plan.missing_words), near=near, context=context)
        report = replace(report, warnings=[*report.warnings, *_nearest(view, plan.missing_words)])
    return report


def _nearest(view: View, missing: Sequence[str]) -> list[str]:
    """A name of several words that nothing has was most likely misremembered."""
    from codeq.symbols.suggestions import nearest_names

    names = [each for each in missing[:1] if re.match(r"_*[a-z]+[_A-Z][a-z]", each)]
    found = ((each, ", ".join(nearest_names(view, each))) for each in names)
    return [f"names nearest to {each}: {nearest}" for each, nearest in found if nearest]
