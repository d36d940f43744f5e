"""The row about the first query after an edit."""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.speed import queries, trees, workloads
from benchmarks.speed.bench import Bench
from benchmarks.speed.clients import Client, Request, Route
from benchmarks.speed.processes import Failed, Outcome, Unavailable
from benchmarks.speed.rows import Row
from benchmarks.speed.timing import Case, timed

_SIZE_RANKS = (0.5, 0.75, 0.9, 0.97)  # of the edited files, among the tree's Python files
_SETTLING_SECONDS = 0.1  # codeq rereads a file whose times are too recent to trust


def after_an_edit(route: Route, bench: Bench) -> Iterator[Row]:
    tree = bench.indexed("django")
    paths = [path for path, size in trees.file_sizes(tree).items() if size and path.endswith(".py")]
    if not paths:
        raise Unavailable(f"{tree} has no Python file to edit")
    edited = [paths[int(rank * len(paths))] for rank in _SIZE_RANKS]
    asked = [
        *map(queries.question, workloads.DJANGO_QUESTIONS[:3]),
        queries.search(workloads.DJANGO_SEARCHES[0]),
    ]
    with route.connect(bench, tree) as client, _restoring([tree / path for path in edited]):
        cases = [
            Case(
                f"{query.label} after editing {path}",
                partial(_edit_then_ask, client, query.request, tree / path),
                partial(client, query.request),
            )
            for query, path in zip(asked, edited, strict=True)
        ]
        work = f"First query after editing a file of Django, {route.name}"
        yield timed(bench, work, "a warm one", 1.5, cases)


def _edit_then_ask(client: Client, request: Request, file: Path, watch: int | None) -> Outcome:
    name = f"added_{uuid.uuid4().hex}"
    with file.open("a") as stream:
        stream.write(f"\n\ndef {name}():\n    return None\n")
    outcome = client(request, watch)
    time.sleep(_SETTLING_SECONDS)
    # This also leaves the index settled, so that the next query is a warm one.
    definition = client(queries.question(f"Where is {name} defined?").request, None)
    if f"def {name}()".encode() not in definition.output:
        raise Failed(f"an edit to {file} was not seen")
    return outcome


@contextmanager
def _restoring(files: list[Path]) -> Iterator[None]:
    originals = {file: file.read_bytes() for file in files}
    try:
        yield
    finally:
        for file, data in originals.items():
            file.write_bytes(data)
