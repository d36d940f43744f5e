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


def run_git(folder: str, *arguments: str) -> bytes | None:
    """Git's output, or None if git is absent, hangs or fails."""
    import subprocess

    environment = {
        name: value for name, value in os.environ.items() if name not in _FOREIGN_VARIABLES
    }
    try:
        done = subprocess.run(
            ["git", "-C", folder, *_SAFE_OPTIONS, *arguments],
            env={**environment, "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout if done.returncode == 0 else None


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
