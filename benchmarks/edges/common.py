"""Compares codeq's import edges with those of a language's own tool."""

import json
import os
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

Edge = tuple[str, str]


def codeq_graph(root: Path) -> list[dict[str, Any]]:
    """The edges that `codeq graph --json` prints, from an index of its own."""
    with TemporaryDirectory() as cache:
        command = [sys.executable, "-m", "codeq", "graph", "--json", "--root", str(root)]
        environment = os.environ | {"CODEQ_CACHE_DIR": cache}
        run = subprocess.run(command, env=environment, capture_output=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(run.stderr.decode(errors="replace").strip())
    edges: list[dict[str, Any]] = json.loads(run.stdout)["edges"]
    return edges


def codeq_edges(root: Path, suffixes: tuple[str, ...], kinds: Collection[str]) -> set[Edge]:
    """Edges of these kinds from files with these suffixes, as paths relative to the root."""
    return {
        (edge["from"], edge["to"])
        for edge in codeq_graph(root)
        if edge["kind"] in kinds and edge["from"].endswith(suffixes)
    }


def report(label: str, found: set[Edge], expected: set[Edge], target: float) -> bool:
    """Print precision, recall and the first differences; say whether both meet the target."""
    agreed = len(found & expected)
    precision, recall = agreed / max(len(found), 1), agreed / max(len(expected), 1)
    for heading, edges in (("only codeq", found - expected), ("only the peer", expected - found)):
        for source, destination in sorted(edges)[:15]:
            print(f"  {heading}: {source} -> {destination}")
    print(f"{label}: precision {precision:.4f}, recall {recall:.4f}, {len(expected)} edges")
    return min(precision, recall) >= target
