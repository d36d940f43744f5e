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
folder, *packages = sys.argv[1:]
sys.path.insert(0, folder)
graph = grimp.build_graph(*packages, cache_dir=None)
print(json.dumps({m: sorted(graph.find_modules_directly_imported_by(m)) for m in graph.modules}))
"""


def grimp_edges(root: Path, python: str) -> tuple[set[str], set[Edge]]:
    """The files that grimp reads, and the edges among them."""
    files: set[str] = set()
    edges: set[Edge] = set()
    for folder in (root, root / "src"):
        packages = sorted(init.parent.name for init in folder.glob("*/__init__.py"))
        if not packages:
            continue
        command = [python, "-I", "-B", "-c", _PEER, str(folder), *packages]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode:
            sys.exit(f"grimp failed: {run.stderr.strip().splitlines()[-1]}")
        graph = json.loads(run.stdout)
        file_of = {module: _file(folder, module).relative_to(root).as_posix() for module in graph}
        files.update(file_of.values())
        edges.update((file_of[a], file_of[b]) for a in graph for b in graph[a] if a != b)
    return files, edges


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
