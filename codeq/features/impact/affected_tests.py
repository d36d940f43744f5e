"""Which tests to run after a change."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from codeq.core.hits import GUESS, Evidence, Finding, Hit
from codeq.features.impact.affected_files import (
    chain_text,
    hit_for,
    strongest_first,
    warnings_for,
)
from codeq.features.impact.broad_ties import broad_ties
from codeq.features.impact.guesses import ImpactGuesses
from codeq.features.impact.indirect_tests import (
    Setup,
    owners_of_data,
    same_package,
    users_of_double,
)
from codeq.features.impact.propagation import Propagation, Step
from codeq.features.impact.targets import ChangeSet
from codeq.features.impact.test_conventions import (
    Namesakes,
    has_inline_tests,
    is_runnable_test,
)
from codeq.index.classify.own_code import standing

_FAR = 1 << 30


class _Convention(NamedTuple):
    """A tie between a test and an affected file that no import or use shows."""

    test: str
    via: list[str]
    why: str
    is_namesake: bool = False


def find_tests(propagation: Propagation) -> Finding:
    """The tests that a change reaches or that convention ties to it, nearest first."""
    change, view, depth = propagation.change, propagation.view, propagation.max_depth
    setup = Setup(view)
    traced = {
        path: steps
        for path, steps in propagation.reached.items()
        if is_runnable_test(view, path) or has_inline_tests(view, path)
        if not setup.configurations_of(path)
    }
    ties: dict[str, _Convention] = {}
    for tie in sorted(_conventions(propagation, setup), key=lambda each: len(each.via)):
        if tie.test in view and (depth is None or len(tie.via) <= depth):
            ties.setdefault(tie.test, tie)
    ranked = [_ranked(change, path, traced.get(path, []), ties.get(path)) for path in traced | ties]
    hits = [hit for _, hit in sorted(ranked, key=lambda pair: pair[0])]
    hits += _broadly_tied(propagation, {hit.path for hit in hits})
    context = f"tests that may be affected by {change.description}, nearest first"
    guesses = ImpactGuesses(propagation)
    known = {hit.path for hit in hits}
    guessed = [
        hit for hit in guesses.hits if hit.path not in known and is_runnable_test(view, hit.path)
    ]
    if not (hits or guessed) and change.symbols:
        context += "; none names this code, though one may reach it by a URL or a subprocess"
    return guesses.added_to(Finding(hits, context, warnings_for(propagation)), guessed)


def _broadly_tied(propagation: Propagation, known: set[str]) -> list[Hit]:
    """These say little of any one test, so they come after the rest whatever their depth."""
    hits: dict[str, Hit] = {}
    for test, step, why in broad_ties(propagation):
        via, limit = [*step.files_before(), step.holder.path], propagation.max_depth
        if test in propagation.view and test not in known and (limit is None or len(via) <= limit):
            evidence = partial(Evidence, [why])
            hits.setdefault(test, Hit(test, evidence, relation=GUESS, depth=len(via), via=via))
    return list(hits.values())


def _ranked(
    change: ChangeSet, path: str, steps: list[Step], tie: _Convention | None
) -> tuple[tuple[int | str, ...], Hit]:
    traced_depth = steps[0].depth if steps else _FAR
    if tie is None or traced_depth < len(tie.via):
        hit, tie = hit_for(change, path, steps), None
    elif steps:
        hit = hit_for(change, path, steps, [tie.why])
        hit = hit if traced_depth == len(tie.via) else hit._replace(depth=len(tie.via), via=tie.via)
    else:
        hit = Hit(path, partial(Evidence, [tie.why]), depth=len(tie.via), via=tie.via)
    # After an edit to one function, a namesake that never calls it is the weaker lead.
    is_whole = tie is not None and bool(tie.via) and (tie.via[0], "") in change.symbols
    is_caller = bool(steps) and not any(each.only_tests for each in steps[0].chain())
    leads = tie is not None and tie.is_namesake and (is_caller or is_whole)
    strength = strongest_first(steps) if steps else (tie is None or not tie.is_namesake, 0)
    is_vendored = standing(change.view, path) > 1
    return (hit.depth or 0, is_vendored, not leads, traced_depth, *strength, path), hit


def _conventions(propagation: Propagation, setup: Setup) -> Iterator[_Convention]:
    change = propagation.change
    view, namesakes = change.view, Namesakes(change.view)
    changed = dict.fromkeys(symbol.path for symbol in change.symbols)
    affected = _names_by_file(propagation)
    for path in changed:
        if is_runnable_test(view, path) and not setup.configurations_of(path):
            yield _Convention(path, [], "is part of the change")
        elif has_inline_tests(view, path):
            yield _Convention(path, [], "holds its own tests")
        for test in namesakes.tests_of(path):
            yield _Convention(test, [path], f"is named after {path}", True)
    for path in changed:
        ties = [*owners_of_data(view, path), *setup.tests_under(path, affected[path])]
        ties += users_of_double(view, path)
        package = list(same_package(view, path))
        # The tests that call a changed function say more than its package does.
        if "" in affected[path] or not any(test in propagation.reached for test, _ in package):
            ties += package
        yield from (_Convention(test, [path], why) for test, why in ties)
    for path, steps in propagation.reached.items():
        uses = [each for each in steps if each.edge and each.edge.kind != "import"]
        leads = uses or list(filter(_follows_side_effect, steps))
        # Whatever a setup file loads, it loads for the tests' sake.
        leads = leads or (steps if setup.configurations_of(path) else [])
        if path in changed or not leads:
            continue
        via = [*leads[0].files_before(), path]
        for test, why in setup.tests_under(path, dict.fromkeys(e.holder.name for e in leads)):
            yield _Convention(test, via, why)
        for test in namesakes.tests_of(path):
            # What a test takes from a file that it imports has been traced already.
            if not uses or path not in propagation.graph.file(test).linked:
                why = f"is named after {path}: {chain_text(change, leads[0])}"
                yield _Convention(test, via, why)


def _names_by_file(propagation: Propagation) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for symbol in propagation.affected:
        found.setdefault(symbol.path, []).append(symbol.name)
    return found


def _follows_side_effect(step: Step) -> bool:
    """Whether the chain has an import that takes no name, and so is there to run top-level code."""
    return any(each.is_for_effect for each in step.chain()) or any(
        each.cause and not each.cause.holder.name and not (link.source.alias or link.source.name)
        for each in step.chain()
        if each.edge and each.edge.kind == "import" and (link := each.edge.link)
    )
