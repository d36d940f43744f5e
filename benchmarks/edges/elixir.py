"""Compares Elixir edges with `mix xref graph`, between the `.ex` files of a project's `lib`.

Usage: python -m benchmarks.edges.elixir TREE

Mix compiles a temporary copy of the tree, which runs its code: use a tree that you trust, with its
dependencies (if any) fetched. Install Mix with conda-forge's or Debian's `elixir`.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.edges.common import Edge, codeq_edges, report

TARGET = 0.95


def mix_edges(root: Path) -> set[Edge]:
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(root, Path(folder, "tree"))
        command = ["mix", "xref", "graph", "--format", "dot"]
        environment = {**os.environ, "MIX_ENV": "prod"}
        if subprocess.run(command, cwd=copy, env=environment, stdin=subprocess.DEVNULL).returncode:
            sys.exit(f"mix could not compile {root}")
        return set(re.findall(r'"(.+?)" -> "(.+?)"', (copy / "xref_graph.dot").read_text()))


def in_lib(edges: set[Edge]) -> set[Edge]:
    return {edge for edge in edges if all(path.startswith("lib/") for path in edge)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    root = parser.parse_args().tree.resolve()
    if not shutil.which("mix"):
        parser.error("mix is not on PATH")
    found = codeq_edges(root, (".ex",), {"import"})
    return 0 if report(root.name, in_lib(found), in_lib(mix_edges(root)), TARGET) else 1


if __name__ == "__main__":
    sys.exit(main())
