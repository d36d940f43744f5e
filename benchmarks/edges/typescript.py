"""Compares JavaScript and TypeScript import edges with the compiler's own resolution.

    npm install --prefix PEER typescript@5
    python -m benchmarks.edges.typescript TREE --compiler PEER/node_modules/typescript

The compiler parses every script in the tree and resolves each specifier with `resolveModuleName`,
under the tsconfig.json that governs the file. Edges to scripts and JSON files are compared; the
compiler resolves no other kind, such as style sheets. Nothing in the tree is installed or run, so
options show the compiler what an install and a build would have left:
`--packages 'packages/*'` links those folders into node_modules, and `--built dist src` makes
`dist/X.d.ts` of a linked package stand for its `src/X.ts`. `--conditions` adds `customConditions`
for a published package that lacks its tsconfig.json. codeq is told none of this. The "classic" and
"node10" modes, which ignore `exports`, are replaced by "bundler".
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from benchmarks.edges.common import Edge, codeq_edges, report

SCRIPTS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
TARGET = 0.99


def compiler_edges(root: Path, options: argparse.Namespace) -> set[Edge]:
    manifests = [path for glob in options.packages for path in root.glob(f"{glob}/package.json")]
    request = {
        "compiler": str(options.compiler.resolve()),
        "root": str(root),
        "files": [
            str(path)
            for path in root.rglob("*")
            if path.suffix in SCRIPTS and path.is_file() and _is_own(path.relative_to(root))
        ],
        "packages": [str(path.parent) for path in manifests],
        "built": options.built,
        "conditions": options.conditions,
    }
    command = ["node", str(Path(__file__).with_name("typescript_peer.js"))]
    output = subprocess.check_output(command, input=json.dumps(request), text=True)
    return {(a, b) for a, b in json.loads(output) if a != b and _is_own(Path(b))}


def _is_own(path: Path) -> bool:
    return not {"..", ".git", "node_modules"} & set(path.parts)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tree", type=Path)
    parser.add_argument("--compiler", type=Path, required=True, help="the typescript package")
    parser.add_argument("--packages", nargs="+", default=[], metavar="GLOB")
    parser.add_argument("--built", nargs=2, action="append", default=[], metavar=("OUT", "SOURCE"))
    parser.add_argument("--conditions", nargs="+", default=[], metavar="NAME")
    options = parser.parse_args()
    root = options.tree.resolve()
    found = codeq_edges(root, SCRIPTS, ("import", "type", "dynamic"))
    found = {edge for edge in found if edge[1].endswith((*SCRIPTS, ".json"))}
    return 0 if report(root.name, found, compiler_edges(root, options), TARGET) else 1


if __name__ == "__main__":
    sys.exit(main())
