"""What may break when some files or symbols change."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from codeq.core.hits import GUESS, Evidence, Finding, Hit
from codeq.features.impact.guesses import ImpactGuesses
from codeq.features.impact.propagation import Propagation, Step
from codeq.features.impact.targets import ChangeSet
from codeq.index.classify.own_code import standing
from codeq.symbols.model import DISPATCH, IMPLEMENTS, NAME_ONLY, OVERRIDE, WIRE_KINDS, Symbol

_VERBS = {"call": "calls", "reference": "uses", "import": "imports", "string": "names"}
_VERBS |= {OVERRIDE: "overrides", IMPLEMENTS: "implements"}
_WHICH = ", which "
_MAX_CLAUSES = 6


def find_impact(propagation: Propagation) -> Finding:
    """The files that a change reaches, nearest first. The changed files are not among them."""
    change, view = propagation.change, propagation.view
    changed = set(change.symbols)
    reached = {
        path: outside
        for path, steps in propagation.reached.items()
        if path not in change.edited
        and (outside := [each for each in steps if not _is_changed(changed, each)])
    }

    def nearest_first(path: str) -> tuple[int | str, ...]:
        steps = reached[path]
        return steps[0].depth, standing(view, path), *strongest_first(steps), path

    hits = [hit_for(change, path, reached[path]) for path in sorted(reached, key=nearest_first)]
    context = f"files that may be affected by {change.description}, nearest first"
    guesses = ImpactGuesses(propagation)
    return guesses.added_to(Finding(hits, context, warnings_for(propagation)), guesses.hits)


def _is_changed(changed: set[Symbol], step: Step) -> bool:
    """A class's use of its own members is part of the change, and no effect of it."""
    path, name = step.holder
    outer = accumulate(name.split("."), "{}.{}".format)
    return not step.depth and any(Symbol(path, each) in changed for each in outer)


def strongest_first(steps: Sequence[Step]) -> tuple[bool, int]:
    """Traced before guessed, then by how many uses are as near as the nearest."""
    uses = {each.edge for each in steps if each.depth == steps[0].depth and each.edge}
    return steps[0].is_guess, -sum(use.kind != "import" for use in uses)


def hit_for(change: ChangeSet, path: str, steps: Sequence[Step], notes: Sequence[str] = ()) -> Hit:
    evidence = partial(_evidence, change, steps, notes)
    relation = GUESS if not notes and all(each.is_untraced for each in steps) else None
    return Hit(path, evidence, relation=relation, depth=steps[0].depth, via=_Via(steps[0]))


class _Via:
    """In a long cycle, the ways to all the files would add up to the square of its length."""

    def __init__(self, step: Step) -> None:
        self._step = step

    def __iter__(self) -> Iterator[str]:
        return iter(self._step.files_before())


def warnings_for(propagation: Propagation) -> list[str]:
    cuts = []
    if (depth := propagation.stopped_at) is not None and propagation.max_depth is None:
        cuts.append(f"the change spreads widely, so it was followed only to depth {depth}")
    if names := ", ".join(propagation.limit.too_common):
        cuts.append(f"too many files mention {names}, so uses in other files were not followed")
    return [*propagation.change.warnings, *(f"{each}; --depth goes further" for each in cuts)]


def chain_text(change: ChangeSet, step: Step) -> str:
    """For example "login calls check (auth.py), which calls verify (hash.py)"."""
    clauses = [_clause(change, each, each.cause) for each in step.chain() if each.cause]
    if len(clauses) > _MAX_CLAUSES:
        clauses[2:-2] = [f"takes {len(clauses) - 4} more steps to code that "]
    return f"{step.holder.name} {''.join(clauses)}".lstrip().removesuffix(_WHICH)


def _clause(change: ChangeSet, step: Step, cause: Step) -> str:
    """What one step does to its cause, worded so that the cause's own clause can follow."""
    path, name = cause.holder
    where = f"{path}, now gone" if _is_gone(change, cause) else path
    edge = step.edge
    if edge is None:
        return f"has {name}{_WHICH}"
    verb = _VERBS.get(edge.kind) or _VERBS[edge.syntax]
    if not name:
        return f"{verb} {where}{_WHICH}"
    if not edge.targets[0].name:  # it takes the whole file
        return f"{verb} {where}, " + (f"whose {name} " if cause.cause else f"which has {name}")
    what = name if where == step.holder.path else f"{name} ({where})"
    if edge.kind in WIRE_KINDS:
        what += f" by {edge.kind} {edge.label}" + " (a guess)" * (edge.certainty == NAME_ONLY)
    elif edge.certainty == NAME_ONLY:
        what += " through a supertype" if edge.kind == DISPATCH else " by name only"
    return f"{verb} {what}{_WHICH}"


def _is_gone(change: ChangeSet, step: Step) -> bool:
    path, name = step.holder
    definitions = change.view.facts(path).definitions
    return path in change.deleted or any(
        not each.line and each.qualified_name == name for each in definitions
    )


def _evidence(change: ChangeSet, steps: Sequence[Step], notes: Sequence[str]) -> Evidence:
    marks = {
        step.edge.mark[:2]: step.edge.mark
        for step in reversed(steps)
        if step.edge and step.depth == steps[0].depth
    }
    return Evidence([*notes, chain_text(change, steps[0])], [marks[at] for at in sorted(marks)])
