"""The shapes in which commands and options are declared."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from codeq.core.results import Report
    from codeq.index.codebase import Codebase
    from codeq.render.documents import Document
    from codeq.render.reports import Output

# Checked option values by name. One that was not given is None, False or an empty list.
Values = Mapping[str, Any]


class Option(NamedTuple):
    name: str
    flags: tuple[str, ...]  # none for a positional argument
    help: str
    type: Callable[[str], Any] = str  # str, int, float or bool
    metavar: str = ""
    many: bool = False
    required: bool = False
    choices: tuple[str, ...] = ()
    minimum: float | None = None
    # What "-" reads from standard input: "text" is all of it, and "lines" is a value a line.
    standard_input: str = ""
    once: bool = False  # a second value would be meant as well as the first, so it is warned of
    completes: str = ""  # path, folder, tag, language or symbol
    panel: str = "Options"

    @property
    def default(self) -> Any:
        return [] if self.many else False if self.type is bool else None


class Command(NamedTuple):
    name: str
    summary: str
    options: tuple[Option, ...]
    examples: tuple[str, ...] = ()
    free_text: bool = False  # its words may start with a dash

    def defaults(self) -> dict[str, Any]:
        return {option.name: option.default for option in self.options}


class Call(NamedTuple):
    codebase: "Codebase"
    values: Values
    output: "Output"


class Operation(NamedTuple):
    """A command that works on one tree. `run` imports what it needs, so declaring costs nothing."""

    command: Command
    run: Callable[[Call], "Report | Document"]
    answers: bool = True  # it only reads, so models and remote clients may call it
    budgeted: bool = True  # false if it feeds other programs, and so has no default budget
    # If not, it runs in any folder, and a git URL is not fetched.
    needs_tree: Callable[[Values], bool] = lambda values: True
