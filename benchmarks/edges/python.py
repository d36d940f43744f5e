"""Python import edges against grimp's.

    pip install grimp
    python -m benchmarks.edges.python TREE [--python INTERPRETER_WITH_GRIMP]

grimp reads the top-level packages found in TREE and TREE/src, and imports none of them. It does not
enter folders that lack `__init__.py`, so edges are compared among the modules that it lists. It
sees import statements only, those for type checkers included, so dynamic imports and strings are
left out on codeq's side. codeq is given the whole tree and no hint of where the packages are.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from benchmarks.edges.common import Edge, codeq_edges, report

TARGET = 0.99
_PEER = """
import json, sys, grimp
root, src, *packages = sys.argv[1:]
sys.path[:0] = src, root
graph = grimp.build_graph(*packages, cache_dir=None)
print(json.dumps({m: sorted(graph.find_modules_directly_imported_by(m)) for m in graph.modules}))
"""


def grimp_edges(root: Path, python: str) -> tuple[set[str], set[Edge]]:
    """The files that grimp reads, and the edges among them."""
    folders = (root, root / "src")
    homes = {init.parent.name: each for each in folders for init in each.glob("*/__init__.py")}
    command = [python, "-I", "-B", "-c", _PEER, *map(str, folders), *sorted(homes)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode:
        sys.exit(f"grimp failed: {run.stderr.strip().splitlines()[-1]}")
    graph = json.loads(run.stdout)
    file_of = {
        module: _file(homes[module.partition(".")[0]], module).relative_to(root).as_posix()
        for module in graph
    }
    edges = {(file_of[a], file_of[b]) for a in graph for b in graph[a] if a != b}
    return set(file_of.values()), edges


def _file(folder: Path, module: str) -> Path:
    stem = folder.joinpath(*module.split("."))
    return stem / "__init__.py" if (stem / "__init__.py").exists() else stem.with_suffix(".py")


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare Python import edges with grimp's.")
    parser.add_argument("tree", type=Path)
    parser.add_argument("--python", default=sys.executable, help="an interpreter that has grimp")
    options = parser.parse_args()
    root = options.tree.resolve()
    files, expected = grimp_edges(root, options.python)
    edges = codeq_edges(root, (".py",), {"import", "type"})
    found = {edge for edge in edges if files.issuperset(edge)}
    outside = sum(source in files and target not in files for source, target in edges)
    print(f"{len(files)} modules; not compared: {outside} edges to files that grimp does not list")
    return 0 if report(root.name, found, expected, TARGET) else 1


if __name__ == "__main__":
    sys.exit(main())
