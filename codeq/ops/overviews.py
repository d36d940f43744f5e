"""Commands that show code at some distance: `read`, `outline`, `map` and `graph`."""

from typing import TYPE_CHECKING

from codeq.ops.declarations import Call, Command, Operation, Option
from codeq.ops.options import DOCUMENT_OPTIONS

if TYPE_CHECKING:
    from codeq.render.documents import Document


def _read(call: Call) -> "Document":
    from codeq.graph.excerpts import read_target
    from codeq.render.excerpts import reading_document

    room = call.output.budget.room
    return reading_document(read_target(call.codebase, call.values["target"], room), room)


READ = Operation(
    Command(
        "read",
        "Print a file, some of its lines, or one symbol's source, with line numbers.",
        (
            Option(
                "target",
                (),
                "path, path:10-40, path:42 (the definition around that line) or a symbol.",
                metavar="TARGET",
                required=True,
                completes="path",
            ),
            *DOCUMENT_OPTIONS,
        ),
        ("codeq read src/user.ts:10-40", "codeq read src/user.ts:42", "codeq read User.save"),
    ),
    _read,
)
