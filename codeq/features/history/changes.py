"""The commits that changed a target. They come from git itself, which follows every rename."""

from typing import NamedTuple

from codeq.core.errors import CodeqError
from codeq.core.limits import MAX_COMMITS, MAX_SHOWN_BODY_CHARS
from codeq.core.lines import shortened
from codeq.core.results import Commit
from codeq.features.history.targets import Target
from codeq.features.read import Excerpt
from codeq.workspace.git import log, path_log
from codeq.workspace.git.process import run_git, work_tree_of

SHALLOW = "this clone is shallow, so older commits are missing; `git fetch --unshallow` gets them"


class Changes(NamedTuple):
    commits: list[Commit]
    warnings: list[str]


def changes_to(root: str, target: Target) -> Changes:
    if target.file is not None:
        return _of_file(root, target.file)
    if target.folder is not None:
        return _of_folder(root, target.folder)
    parts = [_of_lines(root, each) for each in target.excerpts]
    by_hash: dict[str, Commit] = {}
    for commit in (each for part in parts for each in part.commits):
        if by_hash.setdefault(commit.hash, commit).paths[-1] != commit.paths[0]:
            by_hash[commit.hash].paths.extend(commit.paths)
    warnings = dict.fromkeys(each for part in parts for each in part.warnings)
    return Changes(list(by_hash.values()), list(warnings))


def check_repository(folder: str) -> None:
    if work_tree_of(folder) is None or run_git(folder, "rev-parse", "--verify", "HEAD") is None:
        raise CodeqError("git", f"history needs git, and a repository with commits: {folder}")


def _located(root: str, path: str) -> tuple[str, str]:
    base, path = path_log.repository_of(root, path)
    check_repository(base)
    return base, path


def _of_file(root: str, file: str) -> Changes:
    base, path = _located(root, file)
    found, warnings = path_log.file_log(base, path), []
    if found is None:
        found = path_log.file_log(base, path, exact_renames=True)
        warnings.append("git lacks old contents, so only exact renames were followed")
    kept = _checked(base, found, warnings)
    return Changes([_commit(each, [file]) for each in kept], warnings)


def _of_folder(root: str, folder: str) -> Changes:
    base, path = _located(root, folder)
    prefix = f"{base[len(root) + 1 :]}/".lstrip("/")
    warnings: list[str] = []
    kept = _checked(base, path_log.folder_log(base, path), warnings)
    return Changes([_commit(c, [prefix + each.path for each in c.changes]) for c in kept], warnings)


def _of_lines(root: str, excerpt: Excerpt) -> Changes:
    base, path = _located(root, excerpt.path)
    lines = path_log.lines_at_head(base, path, excerpt.file_lines, excerpt.line, excerpt.end_line)
    if lines is None:
        return Changes([], [f"{excerpt.path}:{excerpt.line}-{excerpt.end_line} is not committed"])
    if (found := path_log.lines_log(base, path, *lines)) is None:
        commits, said = _of_file(root, excerpt.path)
        unsure = f"git could not follow the lines, so these are all the commits of {excerpt.path}"
        return Changes(commits, [f"{unsure}; the clone may be partial", *said])
    warnings: list[str] = []
    kept = _checked(base, found, warnings)
    return Changes([_commit(each, [excerpt.path]) for each in kept], warnings)


def _checked(base: str, found: list[log.Commit] | None, warnings: list[str]) -> list[log.Commit]:
    """Less the oldest commits of a shallow clone, each of which seems to add every line."""
    if found is None:
        message = "git could not read that history: it took too long, or the clone is partial"
        raise CodeqError("git", message)
    if len(found) == MAX_COMMITS:
        warnings.append(f"only the latest {MAX_COMMITS:,} commits were read")
    if log.is_shallow(base) and not all(each.parents for each in found):
        warnings.append(SHALLOW)
        return [each for each in found if each.parents]
    return found


def _commit(found: log.Commit, paths: list[str]) -> Commit:
    body = shortened(found.body, MAX_SHOWN_BODY_CHARS)
    return Commit(found.hash, found.date, found.author, found.subject, body, paths)
