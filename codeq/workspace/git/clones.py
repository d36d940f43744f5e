"""Keeps a shallow clone in the cache for each git URL and ref that is given as a root."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from glob import escape, glob
from pathlib import Path

from codeq.core.errors import CodeqError, quoted, usage_error
from codeq.core.observer import observer
from codeq.workspace.folders import (
    PROJECT_NOTES,
    cache_folder,
    folder_name_for,
    make_private_folder,
)
from codeq.workspace.git.fetching import GitFailure, git_in_clone
from codeq.workspace.git.urls import GitUrl
from codeq.workspace.lock import FileLock

# A name or a hash: nothing that git would read as an option, a refspec or a range.
_REF = re.compile(r"(?![-+/])(?!.*(?:\.\.|@\{))[^\s:~^?*\[\\]{1,250}")
_HASH = re.compile(r"[0-9a-f]{7,64}")
_LOCK_FILE = ".lock"
# Names the commit only while the files are whole, so a killed run is noticed.
_STAMP = os.path.join(".git", "codeq-commit")
_FETCHED = "refs/codeq/fetched"
_FETCH_OPTIONS = ("--progress", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules")
# These attributes outrank the repository's own, which could name a filter that the user has set up.
_ATTRIBUTES = "* -filter -ident\n"
# How long a silent host is waited for, without and with a copy to fall back on.
_FIRST_PATIENCE, _REFRESH_PATIENCE = 60, 10


class Clone:
    def __init__(self, url: GitUrl, ref: str | None) -> None:
        if ref is not None and not (ref.isprintable() and _REF.fullmatch(ref)):
            raise usage_error(f"--ref must be a branch, a tag or a commit, not {quoted(ref)}")
        self._url, self._ref = url, ref or "HEAD"
        key = folder_name_for(f"{url.public}\n{self._ref}/{url.name}")
        self._folder = os.path.join(_clones_folder(), key)
        self.root = os.path.join(self._folder, url.name)
        self._stamp = Path(self.root, _STAMP)
        self._git = partial(git_in_clone, self.root, url)

    def refresh(self) -> None:
        """Bring `root` up to date. If the host cannot be reached, an earlier copy will do."""
        try:
            with _locked(self._folder):
                self._refresh()
        except OSError as error:
            if not self._commit():
                message = f"cannot keep a clone in {self._folder}: {error.strerror}"
                raise CodeqError("cache", message) from error
            self._say_stale(str(error.strerror))

    @contextmanager
    def held(self) -> Iterator[str]:
        """Brings `root` up to date or fails, and keeps it at the commit that it gives."""
        with _locked(self._folder):
            self._refresh(may_be_stale=False)
            yield self._commit()

    def fetch_log(self, depth: int) -> str:
        """A repository with the ref's latest commits, and no files' contents if the host can leave
        them out. It is apart from `root`, which stays shallow. Call it while `held`.
        """
        folder = os.path.join(self.root, ".git", "codeq-log")
        git = partial(git_in_clone, folder, self._url)
        wanted = ("--filter=blob:none", "--", self._url.public, f"+{self._ref}:{_FETCHED}")
        try:
            if not os.path.isdir(folder):
                os.mkdir(folder)
                object_format = self._git("rev-parse", "--show-object-format")
                git("--work-tree=.", "init", "-q", "--template=", "--object-format", object_format)
            _remove_locks(folder)
            try:
                git("fetch", *_FETCH_OPTIONS, f"--depth={depth}", *wanted, patience=_FIRST_PATIENCE)
            except GitFailure as failure:
                if "does not support shallow" not in str(failure):
                    raise
                git("fetch", *_FETCH_OPTIONS, *wanted, patience=_FIRST_PATIENCE)
        except GitFailure as failure:
            shutil.rmtree(folder, ignore_errors=True)
            message = f"cannot fetch the log of {self._url.public}: {failure}"
            raise CodeqError("bad_root", message) from None
        return folder

    def _refresh(self, may_be_stale: bool = True) -> None:
        if had := self._commit():
            if _HASH.fullmatch(self._ref) and had.startswith(self._ref):
                return
            try:
                self._update(_REFRESH_PATIENCE)
            except GitFailure as failure:
                if not self._is_sound():
                    self._stamp.unlink(missing_ok=True)
                elif may_be_stale:
                    self._say_stale(str(failure))
                else:
                    message = f"cannot refresh {self._url.public}: {failure}"
                    raise CodeqError("bad_root", message) from None
        if not self._commit():
            self._clone()
        observer().step(f"fetched {self._url.public}")

    def _clone(self, object_format: str = "sha1") -> None:
        shutil.rmtree(self.root, ignore_errors=True)
        os.makedirs(os.path.join(self.root, ".git", "info"))
        Path(self.root, ".git", "info", "attributes").write_text(_ATTRIBUTES)
        try:
            options = ("--quiet", "--template=", f"--object-format={object_format}")
            self._git("--work-tree=.", "init", *options)
            self._update(_FIRST_PATIENCE)
        except GitFailure as failure:
            if object_format == "sha1" and "mismatched algorithms" in str(failure):
                self._clone("sha256")  # unlike `git clone`, a fetch cannot adopt the host's
                return
            shutil.rmtree(self.root, ignore_errors=True)
            at = "" if self._ref == "HEAD" else f" at {quoted(self._ref)}"
            raise CodeqError(
                "bad_root", f"cannot clone {self._url.public}{at}: {failure}"
            ) from None

    def _update(self, patience: float) -> None:
        _remove_locks(self.root)
        commit = self._git("rev-parse", "--verify", self._fetch(patience) + "^{commit}")
        if commit != self._commit():
            self._stamp.unlink(missing_ok=True)
            self._git("checkout", "--progress", "--force", "--detach", commit)
            self._stamp.write_text(commit)

    def _fetch(self, patience: float) -> str:
        """Fetch the ref, and return a name for it."""
        fetch = partial(self._git, "fetch", *_FETCH_OPTIONS, patience=patience)
        wanted = ("--", self._url.public, f"+{self._ref}:{_FETCHED}")
        try:
            fetch("--depth=1", *wanted)
        except GitFailure as failure:
            if "does not support shallow" in str(failure):
                fetch(*wanted)
            elif _HASH.fullmatch(self._ref) and re.search("remote ref|unadvertised", str(failure)):
                # A host cannot be asked for an abbreviated hash, so it takes the whole history.
                names = (f"+refs/{kind}/*:refs/codeq/{kind}/*" for kind in ("heads", "tags"))
                fetch("--", self._url.public, *names)
                with suppress(GitFailure):
                    return self._git("rev-parse", "--verify", self._ref + "^{commit}")
                raise
            else:
                raise
        return _FETCHED

    def _is_sound(self) -> bool:
        try:
            return self._git("rev-parse", "--verify", "HEAD^{commit}") == self._commit()
        except GitFailure:
            return bool(self._commit()) and not shutil.which("git")

    def _commit(self) -> str:
        try:
            return self._stamp.read_text(errors="replace")
        except OSError:
            return ""

    def _say_stale(self, cause: str) -> None:
        observer().notice(
            f"warning: cannot refresh {self._url.public} ({cause}); "
            f"using the offline copy in the cache, at commit {self._commit()[:12]}"
        )


def _remove_locks(root: str) -> None:
    for left_by_a_killed_run in glob(escape(root) + "/.git/*.lock"):
        os.remove(left_by_a_killed_run)


def delete_clones(root: str | None) -> int:
    """Delete the clone that this root is, or every clone. Returns how many went."""
    count = 0
    # Only what codeq made: the cache may be a folder that has other things too.
    for lock in glob(os.path.join(escape(_clones_folder()), "*", _LOCK_FILE)):
        folder = os.path.dirname(lock)
        if root is not None and os.path.dirname(root) != folder:
            continue
        if glob(os.path.join(escape(folder), "*", PROJECT_NOTES, "*")):
            observer().notice(f"kept the clone in {folder}, as it holds project notes")
        else:
            try:
                with _locked(folder):
                    # The stamp goes first, so that half a clone is never taken for a whole one.
                    for stamp in glob(os.path.join(escape(folder), "*", _STAMP)):
                        os.remove(stamp)
                        count += 1
                    shutil.rmtree(folder)
            except OSError as error:
                raise CodeqError("cache", f"cannot delete {folder}: {error.strerror}") from error
    return count


@contextmanager
def _locked(folder: str) -> Iterator[None]:
    lock = FileLock(os.path.join(folder, _LOCK_FILE))
    while True:
        make_private_folder(folder)  # each time, since the lock's holder may be deleting it
        if lock.try_acquire():
            break
        observer().progress("Waiting for another codeq", 0, 0)
        time.sleep(0.05)
    try:
        yield
    finally:
        lock.release()


def _clones_folder() -> str:
    return os.path.join(os.path.realpath(cache_folder()), "clones")
