"""Runs git for facts about a tree, in a way that the tree's own configuration cannot subvert."""

import os

# Settings that would run a program, write to the repository or reach the network.
_SAFE_OPTIONS = (
    "--no-optional-locks",
    *("-c", "core.fsmonitor=false"),
    *("-c", f"core.hooksPath={os.devnull}"),
    *("-c", "protocol.allow=never"),
)
# Hooks and scripts export these for their own repository, which need not be ours.
_FOREIGN_VARIABLES = frozenset(
    {
        "GIT_ALTERNATE_OBJECT_DIRECTORIES",
        "GIT_COMMON_DIR",
        "GIT_DIR",
        "GIT_INDEX_FILE",
        "GIT_OBJECT_DIRECTORY",
        "GIT_PREFIX",
        "GIT_WORK_TREE",
    }
)
_TIMEOUT_SECONDS = 60


def work_tree_of(folder: str) -> str | None:
    """The nearest folder at or above this one that holds a `.git`."""
    while not os.path.lexists(os.path.join(folder, ".git")):
        folder, child = os.path.dirname(folder), folder
        if folder == child:
            return None
    return folder


def run_git(folder: str, *arguments: str, feed: bytes = b"", fine: int = 0) -> bytes | None:
    """Git's output, or None if git is absent, hangs, or exits with a status above `fine`."""
    import subprocess

    environment = {
        name: value for name, value in os.environ.items() if name not in _FOREIGN_VARIABLES
    }
    try:
        done = subprocess.run(
            ["git", "-C", folder, *_SAFE_OPTIONS, *arguments],
            env={**environment, "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"},
            input=feed,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout if 0 <= done.returncode <= fine else None


def git_files(folder: str) -> list[str] | None:
    """Tracked and unignored paths below a folder, or None if git has no say there.

    A submodule or nested repository is one entry, and a deleted file is still named.
    """
    top = work_tree_of(folder)
    if top is None:
        return None
    if top != folder and run_git(folder, "check-ignore", "--quiet", "--no-index", ".") is not None:
        return None
    output = run_git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    if output is None:
        return None
    paths = os.fsdecode(output).split("\0")[:-1]
    if b"../" in output or b".git/" in output or b"\0/" in b"\0" + output:
        # Git trusts its index, which may have come in an archive.
        paths = [path for path in paths if not {"", "..", ".git"} & set(path.split("/")[:-1])]
    return paths


def ignored_among(folder: str, paths: list[str]) -> set[str] | None:
    """Those of the paths, relative to the folder, that an ignore rule matches."""
    feed = b"".join(b"./%b\0" % os.fsencode(path) for path in paths)
    output = run_git(folder, "check-ignore", "--no-index", "-z", "--stdin", feed=feed, fine=1)
    return None if output is None else {path[2:] for path in os.fsdecode(output).split("\0")}


def deciding_files(folder: str) -> list[str] | None:
    """The files outside a folder's own contents that `git_files` depends on, existing or not."""
    top = work_tree_of(folder) or folder
    names = ("index", "HEAD", "config", "config.worktree", "info/exclude")
    own = run_git(top, "rev-parse", *(word for name in names for word in ("--git-path", name)))
    settings = run_git(top, "config", "--list", "--show-origin", "-z")
    if own is None or settings is None:
        return None
    user = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    paths = [*os.fsdecode(own).splitlines(), f"{user}/git/config", f"{user}/git/ignore"]
    paths += ["~/.gitconfig", "/etc/gitconfig"]
    paths += filter(None, map(os.environ.get, ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM")))
    fields = os.fsdecode(settings).split("\0")
    for origin, setting in zip(fields[::2], fields[1::2], strict=False):
        source = origin.removeprefix("file:")
        key, _, value = setting.partition("\n")
        paths.append(source)
        if key == "core.excludesfile":
            paths.append(value)
        elif key.startswith("include") and key.endswith(".path"):
            paths.append(os.path.join(os.path.dirname(source), os.path.expanduser(value)))
    while folder != top:
        folder = os.path.dirname(folder)
        paths.append(os.path.join(folder, ".gitignore"))
    return sorted({os.path.join(top, os.path.expanduser(path)) for path in paths})
