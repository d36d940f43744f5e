"""Runs the small programs that ask a compiler for its edges."""

import subprocess
import sys
from pathlib import Path

from benchmarks.edges.common import Edge


def output(root: Path, *command: str | Path) -> str:
    try:
        done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        sys.exit(f"{command[0]} is not on PATH")
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{(done.stderr or done.stdout)[-2000:]}")
    return done.stdout


def printed_edges(root: Path, *command: str | Path) -> set[Edge]:
    """The pairs of different files that a command prints, one a line, with a tab between them."""
    pairs = (line.split("\t") for line in output(root, *command).splitlines())
    return {(source, target) for source, target in pairs if source != target}
