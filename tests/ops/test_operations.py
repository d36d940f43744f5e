"""One declaration is all that the command line, the tools and a remote client need."""

import json
from typing import NamedTuple

import pytest

from codeq import CodeqError
from codeq.cli.commands import COMMANDS
from codeq.index.codebase import Codebase
from codeq.mcp_server.commands import reply_to
from codeq.ops.calls import Printing, call_from, values_of
from codeq.ops.declarations import Operation, Option, Reach, as_it_is
from codeq.ops.local_searcher import LocalSearcher
from codeq.ops.options import NARROWING, answering, listing
from codeq.ops.outcomes import Outcome
from codeq.ops.registry import OPERATIONS
from codeq.ops.searcher import TreeChoice
from codeq.ops.tools import tools_of
from codeq.remote import wire
from tests.cli.support import cli


class CountRequest(NamedTuple):
    suffix: str = ""
    label: str = "files"
    times: int = 1


COUNT = Operation(
    "count-files",
    "Count files.",
    CountRequest,
    (
        Option("suffix", ("--suffix",), "Only names that end so.", panel="Tree"),
        Option("label", ("--label",), "What to call them.", reach=Reach.CLIENT),
        Option("times", ("--times",), "Multiply.", int, reach=Reach.LOCAL),
        *answering(),
    ),
    ("codeq count-files",),
    lambda request, context: (
        request.times * sum(path.endswith(request.suffix) for path in context.view().paths),
        request.label,
    ),
    lambda result, output: Outcome("{} {}\n".format(*result)),
)


@pytest.fixture
def searcher(tree, monkeypatch):
    for registry in (OPERATIONS, COMMANDS):
        monkeypatch.setitem(registry.places, COUNT.name, f"{__name__}:COUNT")
    root = str(tree({"a.py": "", "b.py": "", "c.md": ""}))
    return LocalSearcher(Codebase(root, root))


def test_a_registered_operation_is_a_command(searcher):
    assert cli("count-files", "--suffix=.py", "--times=3").out == "6 files\n"
    assert "count-files" in cli("--help").out
    assert "--suffix" in cli("completions", "bash").out


def test_an_options_reach_decides_who_may_set_it_whatever_its_heading(searcher):
    def remotely(**options):
        return reply_to(searcher, wire.RUN, json.dumps({"command": COUNT.name, "options": options}))

    (tool,) = tools_of(COUNT)
    assert tool.call(searcher, {"suffix": ".md"}).text == "1 files\n"
    assert remotely(suffix=".py", label="modules")["text"] == "2 modules\n"
    with pytest.raises(CodeqError, match="no argument 'label'"):
        tool.call(searcher, {"label": "modules"})
    with pytest.raises(CodeqError, match="no argument 'times'"):
        remotely(times=2)


def field_names(record):
    for name in record._fields:
        default = record._field_defaults.get(name)
        yield from field_names(type(default)) if hasattr(default, "_fields") else [name]


@pytest.mark.parametrize("name", sorted({*OPERATIONS, *COMMANDS}))
def test_every_option_sets_a_field_and_every_field_has_an_option(name):
    operation = OPERATIONS.get(name) or COMMANDS[name]
    fields = set(field_names(operation.request))
    own = [each for each in operation.options if not each.shorthand_for]
    # These two take a group of options, less one that would mean nothing to them.
    left_out = {"build-index": {"no_history"}, "mcp": {"follow_up"}}.get(name, set())
    assert fields - {each.name for each in own} == left_out
    shared = {*Printing._fields, *TreeChoice._fields, "remote", "verbose", "no_pager"}
    shared |= {"json", "paths_only", "null", "count"}
    assert {each.name for each in own if each.panel != "Model"} <= fields | shared


def cannot_list(operation):
    takes_listing = any(each.name == "paths_only" for each in operation.options)
    return takes_listing and operation.listed is None and operation.render is not as_it_is


def test_whatever_takes_the_options_of_a_listing_can_list_its_result():
    assert [name for name, each in {**OPERATIONS, **COMMANDS}.items() if cannot_list(each)] == []
    assert cannot_list(COUNT._replace(options=listing()))


def test_a_call_survives_the_trip_to_a_server():
    given = {each.name: [each.name] for each in NARROWING}
    given |= {"where": ["src"], "content": "x", "context": 2, "after": 0, "null": True, "limit": 0}
    call = call_from(OPERATIONS["search"], given)
    assert (call.request.before, call.request.after, call.request.paths) == (2, 0, ("paths", "src"))
    assert call_from(call.operation, json.loads(json.dumps(values_of(call)))) == call
