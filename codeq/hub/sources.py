"""The repositories that a sync is given: their names, and a checkout of each."""

import os
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from codeq.core.errors import CodeqError, quoted, usage_error
from codeq.core.limits import MAX_COMMITS
from codeq.workspace.folders import checked_root, folders_matched, work_tree_of
from codeq.workspace.git.clones import Clone
from codeq.workspace.git.process import run_git
from codeq.workspace.git.urls import GitUrl, git_url
from codeq.workspace.text import decode

_MAX_NAME = 200


class Checkout(NamedTuple):
    root: str
    commit: str | None = None  # None for a folder that is no repository
    log_folder: Callable[[], str] | None = None  # gives a repository that has the commit's log


class Source(NamedTuple):
    name: str
    url: GitUrl | None
    folder: str = ""  # absolute, if it has no URL

    @property
    def public(self) -> str:
        return self.url.public if self.url else self.folder

    @contextmanager
    def checked_out(self) -> Iterator[Checkout]:
        """A folder with its default branch. Any other folder is taken as it is."""
        url, ref = self.url, None
        if url is None:
            try:
                folder = checked_root(self.folder)
            except CodeqError as error:
                raise CodeqError(error.code, _without_root(error)) from error
            if not _is_repository(folder):
                yield Checkout(folder)
                return
            address = "file://" + folder.replace("%", "%25")
            url, ref = GitUrl(address, address), _default_branch(folder)
        clone = Clone(url, ref)
        with clone.held() as commit:
            yield Checkout(clone.root, commit, partial(self._log_folder, clone))

    def _log_folder(self, clone: Clone) -> str:
        if self.url is None and work_tree_of(folder := os.path.realpath(self.folder)) == folder:
            return folder
        return clone.fetch_log(MAX_COMMITS + 2)  # the oldest is unusable, and one more shows a cut


def sources_of(given: Sequence[str], folder: str) -> tuple[list[Source], list[tuple[str, str]]]:
    """Also what to call each that is refused, and why it is. `folder` is the current one."""
    by_name: dict[str, Source] = {}
    refused = []
    for place, text in enumerate(given, 1):
        try:
            matched = [text] if git_url(text) else folders_matched(text, folder)
            found = [_source_of(each, folder) for each in matched]
        except CodeqError as error:  # the text may hold a password
            refused.append((f"repository {place}", _without_root(error)))
            continue
        for each in found:
            if (first := by_name.setdefault(each.name, each)).public != each.public:
                refused.append((each.name, f"{each.public} has the same name as {first.public}"))
    return list(by_name.values()), refused


def _without_root(error: CodeqError) -> str:
    """A sync has no --root."""
    return error.message.replace(" given as the root", "").removeprefix("the root ")


def _source_of(given: str, folder: str) -> Source:
    if url := git_url(given):
        path = url.public.split("://")[1].partition("/")[2] if "://" in url.public else None
        path = url.public.rpartition(":")[2] if path is None else path
        parts = path.removesuffix("/.git").removesuffix(".git").strip("/").split("/")
        source = Source("/".join(parts[-2:]), url)
    else:
        path = os.path.normpath(os.path.join(folder, os.path.expanduser(given)))
        path = path.removesuffix(os.sep + ".git")
        source = Source(os.path.basename(path).removesuffix(".git"), None, path)
    name = source.name
    is_odd = not name.isprintable() or len(name.encode()) > _MAX_NAME
    if not given.strip() or is_odd or not {"", ".", ".."}.isdisjoint(name.split("/")):
        raise CodeqError("bad_root", f"{quoted(name)} cannot be a repository's name")
    return source


def listed_in(path: str) -> list[str]:
    """A file's lines, less blank ones and comments."""
    try:
        with open(path, "rb") as file:
            text = decode(file.read())
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", "a bad path")
        raise usage_error(f"cannot read {quoted(path)}: {cause}") from error
    if text is None:
        raise usage_error(f"{quoted(path)} is not text")
    lines = (re.split(r"(?:^|\s)#", each)[0].strip() for each in text.split("\n"))
    return list(filter(None, lines))


def part_of(sources: Sequence[Source], part: str | None) -> Sequence[Source]:
    """By a hash of the name, so each keeps its machine, and that its cache, as the list changes."""
    if part is None:
        return sources
    found = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", part)
    if not (found and 1 <= int(found[1]) <= int(found[2])):
        raise usage_error(f"--part needs K/N with K from 1 to N, as in 2/8, not {quoted(part)}")
    own, parts = int(found[1]) - 1, int(found[2])
    return [each for each in sources if zlib.crc32(each.name.encode()) % parts == own]


def _is_repository(folder: str) -> bool:
    is_bare = all(os.path.exists(os.path.join(folder, n)) for n in ("HEAD", "objects", "refs"))
    return is_bare or os.path.exists(os.path.join(folder, ".git"))


def _default_branch(folder: str) -> str | None:
    """None for its HEAD. A work tree's may be on whichever branch someone is working on."""
    if not os.path.exists(os.path.join(folder, ".git")):
        return None
    usual = ["refs/heads/main", "refs/heads/master"]
    listing = ("for-each-ref", "--format=%(refname) %(symref)")
    lines = run_git(folder, *listing, "refs/heads", "refs/remotes/origin/HEAD") or b""
    refs = dict(line.split(" ") for line in os.fsdecode(lines).split("\n") if line)
    if remote := refs.get("refs/remotes/origin/HEAD"):
        local = remote.replace("refs/remotes/origin/", "refs/heads/", 1)
        return local if local in refs else remote
    return next((each for each in usual if each in refs), None)
