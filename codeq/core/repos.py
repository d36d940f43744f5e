"""Paths in an answer over several repositories.

Until it is printed or returned, such an answer spells each path `REPO/path`, as if the
repositories were the folders of one tree. Only then is `repo` set apart.
"""

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from codeq.core.errors import CodeqError

Value = TypeVar("Value")
# Each repository's folder by its name, which may hold a "/". "" if it is not on this machine.
Repos = Mapping[str, str]


class PinnedRepos(dict[str, str]):
    """Repositories that are not on this machine, each read at one commit."""

    def __init__(self, commits: Mapping[str, str | None]) -> None:
        super().__init__(dict.fromkeys(commits, ""))
        self.commits = commits


@contextmanager
def naming(repo: str) -> Iterator[None]:
    """An error says which repository it is about."""
    try:
        yield
    except CodeqError as error:
        raise CodeqError(error.code, f"{repo}: {error.message}") from error


def split_path(repos: Container[str], path: str) -> tuple[str | None, str]:
    """The repository and the path inside it, which is "" for all of it."""
    end = len(path)
    while end > 0:
        if path[:end] in repos:
            return path[:end], path[end + 1 :]
        end = path.rfind("/", 0, end)
    return None, path


def with_repo_keys(repos: Repos, value: Value) -> Value:
    """JSON values or a result's dataclasses, with `repo` beside each `path`."""
    from dataclasses import fields, is_dataclass, replace

    def changed(each: Any) -> Any:
        if isinstance(each, dict):
            return {key: changed(item) for key, item in each.items()} | _apart(repos, each)
        if isinstance(each, list):
            return list(map(changed, each))
        if is_dataclass(each) and not isinstance(each, type):
            return replace(each, **changed({f.name: getattr(each, f.name) for f in fields(each)}))
        return each

    result: Value = changed(value)
    return result


def _apart(repos: Repos, record: dict[str, Any]) -> dict[str, Any]:
    if isinstance(path := record.get("path"), str):
        repo, inside = split_path(repos, path)
        commit = {"commit": repos.commits[repo]} if repo and isinstance(repos, PinnedRepos) else {}
        return {"path": inside or ".", "repo": repo, **commit} if repo else {}
    pairs = [split_path(repos, each) for each in record.get("paths", ())]  # a commit's
    if pairs and pairs[0][0]:
        return {"paths": [inside for _, inside in pairs], "repo": pairs[0][0]}
    return {}
