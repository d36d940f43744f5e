"""Brings the stored commits into line with the log, reading only those that are new."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from codeq.core.limits import MAX_COMMIT_FILES
from codeq.core.observer import observer
from codeq.index.classify.roles import is_secret
from codeq.index.store.history import Changes, HistoryTables, LogSummary, RawCommit
from codeq.workspace.git.log import (
    ADDED,
    DELETED,
    RENAMED,
    Ancestry,
    Commit,
    ancestry,
    read_commits,
)
from codeq.workspace.secrets import masked

_COMMITS_PER_READ = 2000
_BOT = re.compile(r"(?i)\[bot\]|\b(?:dependabot|renovate|greenkeeper|weblate|crowdin|transifex)\b")
_BUMP = re.compile(r"(?i)\b(?:bump|update|upgrade)s? \S+ (?:requirement )?from \S+ to \S*\d")


def store_log(
    tables: HistoryTables, root: str, limit: int, head: str = "HEAD", hide_secrets: bool = False
) -> None:
    """The caller holds a transaction. Where git cannot read the log, none is stored."""
    log = ancestry(root, limit + 1, head) or Ancestry({}, False)
    wanted = list(log.parents.items())[:limit]
    stored = tables.identities()
    tables.delete([stored[each] for each in stored.keys() - set(wanted)])
    new = [commit for commit, parent in wanted if (commit, parent) not in stored]
    for at in range(0, len(new), _COMMITS_PER_READ):
        observer().progress("Reading the commit log", at, len(new))
        commits = read_commits(
            root, new[at : at + _COMMITS_PER_READ], masked if hide_secrets else str
        )
        if commits is None:
            tables.delete(list(tables.identities().values()))
            wanted = []
            break
        if hide_secrets:
            commits = list(map(_unless_secret, commits))
        tables.add((c.hash, log.parents[c.hash], *_columns(c), c.changes) for c in commits)
    ids, raw = tables.identities(), tables.raw_commits()
    summary = _derive(tables, [raw[ids[each]] for each in wanted])
    tables.set_summary(summary._replace(is_shallow=log.is_shallow, is_cut=len(log.parents) > limit))
    observer().step(f"read {len(new)} commits")


def _unless_secret(commit: Commit) -> Commit:
    """A message about secret files alone may say what is in them."""
    is_withheld = commit.changes and all(is_secret(each.path) for each in commit.changes)
    return commit._replace(subject="", body="") if is_withheld else commit


def _columns(commit: Commit) -> tuple[str, str, str, bool, str]:
    is_routine = bool(_BOT.search(commit.author) or _BUMP.search(commit.subject))
    return commit.date, commit.author, commit.subject, is_routine, "" if is_routine else commit.body


def _derive(tables: HistoryTables, newest_first: Sequence[RawCommit]) -> LogSummary:
    """All that depends on later commits is worked out afresh, so no order of reading shows."""
    paths: dict[int, list[str]] = {}
    voters: dict[int, int] = {}
    exists: dict[str, bool] = {}
    commits: dict[str, list[int]] = defaultdict(list)
    subjects: dict[str, list[str]] = defaultdict(list)
    for commit, statuses in _with_latest_names(newest_first):
        paths[commit.id] = list(statuses)
        alive = [p for p, status in statuses.items() if exists.setdefault(p, status != DELETED)]
        for path in statuses:
            commits[path].append(commit.id)
        if alive and not commit.is_routine and len(statuses) <= MAX_COMMIT_FILES:
            voters[commit.id] = 1
            for path in alive:
                subjects[path].append(commit.subject)
    tables.set_paths(paths)
    tables.set_changed_paths({p: (ids, "\n".join(subjects[p])) for p, ids in commits.items()})
    return LogSummary(
        commits=len(newest_first),
        places=_by_id({each.id: place for place, each in enumerate(newest_first)}),
        voters=_by_id(dict.fromkeys(paths, 0) | voters),
        subject_lengths=_by_id({each.id: each.subject_length for each in newest_first}),
        body_lengths=_by_id({each.id: each.body_length for each in newest_first}),
        profile_lengths=_by_id(tables.profile_lengths()),
    )


def _with_latest_names(
    newest_first: Sequence[RawCommit],
) -> Iterator[tuple[RawCommit, dict[str, str]]]:
    """Each commit, with the status of each of its files."""
    latest: dict[str, str] = {}
    for commit in newest_first:
        moves = _moves(commit.changes)
        kept = (each for each in commit.changes if each[0] != DELETED or each[1] not in moves)
        yield commit, {latest.get(path, path): status for status, path, _ in kept}
        latest |= {old: latest.get(new, new) for old, new in moves.items()}


def _moves(changes: Changes) -> dict[str, str]:
    """New paths by old. A file that went as one of the same name came was moved and edited."""
    moves = {old: new for status, new, old in changes if status == RENAMED}
    if any(status == DELETED for status, _, _ in changes):
        added, deleted = _by_name(changes, ADDED), _by_name(changes, DELETED)
        moves |= {
            old[0]: added[name][0]
            for name, old in deleted.items()
            if len(old) == len(added[name]) == 1
        }
    return moves


def _by_name(changes: Changes, wanted: str) -> dict[str, list[str]]:
    """`user_list.js` and `UserList.tsx` have one name."""
    paths = defaultdict(list)
    for status, path, _ in changes:
        if status == wanted:
            name = path.rpartition("/")[2].lstrip(".").partition(".")[0]
            paths[name.lower().replace("_", "").replace("-", "")].append(path)
    return paths


def _by_id(values: Mapping[int, int]) -> list[int]:
    return [values.get(each, 0) for each in range(max(values, default=0) + 1)]
