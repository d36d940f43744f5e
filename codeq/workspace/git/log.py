"""Reads the commit log. Only names are compared, so no file's content is needed."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from codeq.workspace.folders import work_tree_of
from codeq.workspace.git.process import run_git

ADDED, DELETED, RENAMED = "A", "D", "R"
FIELDS = "%H%x00%P%x00%aI%x00%an%x00%s%x00%b"
_MAX_SUBJECT_CHARS = 300
_MAX_BODY_CHARS = 2000
_TRAILER = (
    r"(?im)^[ \t]*(?:(?:[a-z]+(?:-[a-z]+)+|cc|link|closes|refs?|fixes):[ \t].*"
    r"|\(cherry picked from .*|this reverts commit .*)$"
)

Clean = Callable[[str], str]  # applied to a message before it is cut


class FileChange(NamedTuple):
    status: str  # git's letter
    path: str
    old_path: str  # differs only for a rename


class Commit(NamedTuple):
    hash: str
    parents: str
    date: str  # ISO 8601, in the author's time zone
    author: str
    subject: str
    body: str  # less trailers such as Signed-off-by
    changes: list[FileChange]  # below the root, and relative to it


class Ancestry(NamedTuple):
    parents: dict[str, str]  # each commit's, newest first; "" for a first commit
    is_shallow: bool


def ancestry(root: str, limit: int, head: str = "HEAD") -> Ancestry | None:
    """The latest commits that lead to `head`, merges apart. None if git can name none.

    The oldest commits of a shallow clone are left out: each would seem to add every file.
    """
    if work_tree_of(root) is None:
        return None
    arguments = ("--no-merges", "--parents", f"--max-count={limit}", head, "--")
    listed = run_git(root, "--no-replace-objects", "rev-list", *arguments)
    if listed is None:
        return None
    lines = (line.partition(" ") for line in listed.decode().splitlines())
    parents = {commit: parent for commit, _, parent in lines}
    if not is_shallow(root):
        return Ancestry(parents, False)
    return Ancestry({commit: parent for commit, parent in parents.items() if parent}, True)


def is_shallow(folder: str) -> bool:
    return run_git(folder, "rev-parse", "--is-shallow-repository") == b"true\n"


def read_commits(root: str, hashes: Sequence[str], clean: Clean = str) -> list[Commit] | None:
    """None if git lacks their trees, as in some partial clones.

    `diff-tree` is used because `log` obeys settings that change its output or run programs.
    """
    output = run_git(
        root,
        *("--no-replace-objects", "diff-tree", "--stdin", "--always", "--root", "-r", "-z"),
        *("--name-status", "-M100%", "--relative", "--encoding=UTF-8", f"--format={FIELDS}"),
        feed="".join(f"{each}\n" for each in hashes).encode(),
    )
    return None if output is None else list(parse_commits(output, clean))


def parse_commits(output: bytes, clean: Clean = str) -> Iterator[Commit]:
    """What git prints with `-z` for `FIELDS`, with or without `--name-status`."""
    at, fields = 0, output.split(b"\0")[:-1]
    while at < len(fields):
        name, parents, date, author, subject, body = (
            each.decode(errors="replace") for each in fields[at : at + 6]
        )
        at, changes = at + 6, []
        # What follows is a status, or else the next commit's hash, which is far longer.
        while at < len(fields) and len(status := fields[at].strip().decode()) <= len("R100"):
            last = at + 1 + (status[0] == RENAMED)
            changes.append(FileChange(status[0], *map(os.fsdecode, (fields[last], fields[at + 1]))))
            at = last + 1
        subject, body = clean(subject), clean(body)
        body = re.sub(_TRAILER, "", body[:_MAX_BODY_CHARS]).strip()
        yield Commit(name, parents, date, author, subject[:_MAX_SUBJECT_CHARS], body, changes)
