"""Answers a question with the first of its readings that finds something."""

from dataclasses import replace

from codeq.core.query import Page, Query
from codeq.core.results import Report
from codeq.index.codebase import Codebase
from codeq.index.records import Stage
from codeq.index.view import View
from codeq.questions.translator import translate
from codeq.search.checks import check_query, check_words
from codeq.search.engine import search_view


def ask(codebase: Codebase, question: str, narrowing: Query, page: Page) -> Report:
    """`narrowing` holds the tags, globs, languages and paths that the user gave as options."""
    check_words(question, "the question")
    check_query(narrowing, page)
    question = question.replace("\0", " ")  # no argument list could hold one
    return codebase.answer(Stage.LINKS, lambda view: _answer(view, question, narrowing, page))


def _answer(view: View, question: str, narrowing: Query, page: Page) -> Report:
    for reading in translate(view, question):
        query = reading.query._replace(
            tags=reading.query.tags + narrowing.tags,
            globs=reading.query.globs + narrowing.globs,
            languages=narrowing.languages or reading.query.languages,
            paths=narrowing.paths or reading.query.paths,
        )
        report = search_view(view, query, page)
        if report.total or reading.final:
            break
    return replace(report, query=question.strip())
