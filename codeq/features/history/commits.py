"""Chooses the commits that a request is about, and the files to name with each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from codeq.core.errors import CodeqError
from codeq.core.repos import naming
from codeq.core.results import Commit
from codeq.features.history.changes import Changes, changes_to
from codeq.features.history.targets import Target
from codeq.index.view import View


class History(NamedTuple):
    root: str
    commits: Sequence[Commit]
    context: str  # says which commits these are, after their number
    warnings: Sequence[str]
    lines: dict[str, int]  # where the target starts in each file, if it is not the whole of it
    is_of_one_file: bool = False


def history_of(view: View, target: Target) -> History:
    commits, warnings = (
        _changes_in_each(view, target) if view.parts else changes_to(view.root, target)
    )
    # git orders by when each was committed, which after a rebase is not the date that is shown.
    commits.sort(key=lambda each: datetime.fromisoformat(each.date), reverse=True)
    lines = {each.path: each.line for each in reversed(target.excerpts)}
    context = f"that changed {target.label}, newest first"
    is_one = target.folder is None and len(lines) <= 1
    return History(view.root, commits, context, [*target.warnings, *warnings], lines, is_one)


def _changes_in_each(view: View, target: Target) -> Changes:
    """One repository with no log is a warning, if the target is in others too."""
    targets = {name: own for name in view.parts if (own := _part_of(view, target, name))}
    commits, warnings, failures = list[Commit](), list[str](), list[CodeqError]()
    for name, own in targets.items():
        try:
            with naming(name):
                found = changes_to(view.parts[name].root, own)
        except CodeqError as error:
            failures.append(error)
            continue
        commits += [
            replace(c, paths=[f"{name}/{p}" for p in c.paths], repo=name) for c in found.commits
        ]
        warnings += [f"{name}: {each}" for each in found.warnings]
    if failures and len(failures) == len(targets):
        raise failures[0]
    return Changes(commits, [*warnings, *(each.message for each in failures)])


def _part_of(view: View, target: Target, repo: str) -> Target | None:
    def inside(path: str | None) -> str | None:
        return view.owner_of(path)[1] if path and view.repo_of(path) == repo else None

    excerpts = [e._replace(path=path) for e in target.excerpts if (path := inside(e.path))]
    folder = "" if target.folder == "" else inside(target.folder)
    own = target._replace(file=inside(target.file), folder=folder, excerpts=excerpts)
    return own if own.file or folder is not None or excerpts else None


def both(matching: History, changing: History) -> History:
    """The commits that match some words, among those that changed a target."""
    by_hash = {each.hash: each for each in changing.commits}
    return changing._replace(
        commits=[by_hash[each.hash] for each in matching.commits if each.hash in by_hash],
        context=f"{changing.context.rpartition(',')[0]} {matching.context}",
        warnings=list(dict.fromkeys([*changing.warnings, *matching.warnings])),
    )


def as_visible(view: View, history: History, is_shown: Callable[[str], bool] | None) -> History:
    """Only files that are in the tree now, and pass any filter, are named.

    A commit that names none is kept, unless it was narrowed away or may be about a secret.
    """
    needs_file = is_shown is not None or view.place.hide_secrets
    paths = {path for each in history.commits for path in each.paths if path in view}
    paths = set(filter(is_shown, paths))
    commits = [replace(c, paths=[p for p in c.paths if p in paths]) for c in history.commits]
    if view.parts:
        repos = (view.repo_of(c.paths[0]) if c.paths else c.repo for c in history.commits)
        commits = [replace(each, repo=repo) for each, repo in zip(commits, repos, strict=True)]
    return history._replace(
        commits=[each for each in commits if each.paths or not needs_file],
        warnings=[*view.place.warnings, *history.warnings],
    )
