"""An answer as it is printed: its text, its notices and its exit status."""

from typing import TYPE_CHECKING, TypeAlias

from codeq.core.lines import shortened
from codeq.core.tuples import NamedTuple
from codeq.render.lines import ShownLine
from codeq.render.style import Style, inert

if TYPE_CHECKING:  # a server's client renders nothing
    from codeq.core.results import Report
    from codeq.render.documents import Document
    from codeq.render.reports import Output

FOUND, NOTHING_FOUND, ERROR = 0, 1, 2

_NOTHING = "Nothing found.\n"


class Outcome(NamedTuple):
    text: str  # for standard output
    notices: tuple[str, ...] = ()  # for standard error
    status: int = FOUND
    shown: tuple[ShownLine, ...] = ()  # the lines of files in `text`, if the style `cites`


Printable: TypeAlias = "Report | Document | Outcome"


def outcome_of(answer: Printable, output: "Output") -> Outcome:
    if not output.style.for_tool:
        outcome = _rendered(answer, output)
        notices = map(output.style.with_openable_paths, outcome.notices)
        return outcome._replace(notices=tuple(notices))
    room = output.budget.chars
    outcome = _with_brief_notices(_rendered(answer, output), output.style, room)
    while (excess := len(tool_text(outcome)) - room) > 0:
        output = output._replace(budget=output.budget._replace(chars=len(outcome.text) - excess))
        outcome = _with_brief_notices(_rendered(answer, output), output.style, room)
    return outcome


def tool_text(outcome: Outcome) -> str:
    return (outcome.text or _NOTHING) + "".join(f"[{notice}]\n" for notice in outcome.notices)


def _with_brief_notices(outcome: Outcome, style: Style, room: int) -> Outcome:
    width = room // 3 // max(len(outcome.notices), 1)
    notices = [shortened(inert(style.worded(each)), max(width, 60)) for each in outcome.notices]
    return outcome._replace(notices=tuple(notices[-(room // 200) :]))


def _rendered(answer: Printable, output: "Output") -> Outcome:
    from codeq.render.documents import Document, render_document
    from codeq.render.reports import render_report

    if isinstance(answer, Outcome):
        return answer
    if isinstance(answer, Document):
        text, notices, shown = render_document(answer, output)
        return Outcome(text, notices, FOUND if answer.found else NOTHING_FOUND, shown)
    text, notices, shown = render_report(answer, output)
    is_found = answer.total or answer.commits
    status = ERROR if answer.timed_out else FOUND if is_found else NOTHING_FOUND
    return Outcome(text, notices, status, shown)
