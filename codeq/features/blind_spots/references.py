"""What `refs` adds for the files that it cannot trace."""

from collections.abc import Container, Sequence
from functools import partial
from typing import NamedTuple

from codeq.core.errors import quoted
from codeq.core.facts import Definition
from codeq.core.hits import Evidence, Hit, Mark
from codeq.features.blind_spots.files import is_unparsed_code, listed
from codeq.features.blind_spots.leads import Leads
from codeq.features.blind_spots.search import Mention, MentionSearch
from codeq.index.view import View
from codeq.symbols.lookup import SymbolName
from codeq.symbols.model import NAME_ONLY, Symbol

_MAX_SYMBOLS = 50  # of one name


class Guesses(NamedTuple):
    homes: Sequence[tuple[str, Definition]]  # where unparsed code seems to define the name
    mentions: dict[str, list[Mention]]  # without those definitions
    warnings: list[str]
    is_in_untraced: bool = False  # the definition is, as the first warning says


def guess_references(
    view: View, request: SymbolName, symbols: Sequence[Symbol], known: Container[str]
) -> Guesses:
    """`symbols` are what parsed code defines by that name, and `known` the files of their uses."""
    leads, search = Leads(view), MentionSearch(view)
    homes = [] if symbols else leads.guessed_homes(request)
    sought = [lead for each in symbols[:_MAX_SYMBOLS] for lead in leads.to_symbol(each)]
    if not symbols or (len(symbols) > 1 and not (request.qualifier or request.files)):
        # If every definition is meant, it does not matter that the name has several.
        sought += leads.to_undefined(request, leads.guessed_homes(request) if symbols else homes)
    defining = {(path, each.line) for path, each in homes}
    mentions = {
        path: uses
        for path, found in search.find(sought, known).items()
        if (uses := [each for each in found if (path, each.line) not in defining])
    }
    if symbols or not (note := unparsed_home(view, request, homes)):
        return Guesses(homes, mentions, search.warnings(mentions))
    return Guesses(homes, mentions, [note, *search.warnings(())], True)


def unparsed_home(view: View, request: SymbolName, homes: Sequence[tuple[str, Definition]]) -> str:
    """The warning for a name that no parsed code defines, if unparsed code may; else ""."""
    named = (path for path in request.files if is_unparsed_code(view.files[path]))
    if not (paths := [path for path, _ in homes] or list(named)):
        return ""
    return (
        f"{quoted(request.written)} may be defined in {listed(view, paths)}, "
        "where codeq cannot trace names and can only guess from the text"
    )


def definition_hits(guesses: Guesses, relation: str) -> list[Hit]:
    """Each file that seems to define the name, with its own mentions of it."""
    marks: dict[str, list[Mark]] = {}
    for path, each in guesses.homes:
        mark = Mark(each.line, each.column, "definition", NAME_ONLY, each.name)
        marks.setdefault(path, []).append(mark)
    for path, found in marks.items():
        found += (
            Mark(e.line, e.column, "match", NAME_ONLY) for e in guesses.mentions.get(path, ())
        )
    why = ["a guess: a line looks like its definition"]
    return [
        Hit(
            path,
            partial(Evidence, why, sorted(found, key=lambda mark: mark.line)),
            relation=relation,
            is_guess=True,
        )
        for path, found in marks.items()
    ]
