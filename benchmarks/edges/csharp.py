"""Compares C# edges with Roslyn's: `python -m benchmarks.edges.csharp TREE`.

The peer is the compiler inside the .NET SDK (conda-forge's `dotnet-sdk`), with `dotnet` on PATH.
RoslynEdges.cs says what counts as an edge. It compiles the tree as one project, with no packages
and no preprocessor symbols, so code under `#if` is seen by codeq alone and counts against it.
"""

import argparse
import json
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.edges.common import codeq_edges, report
from benchmarks.edges.compilers import output, printed_edges

TARGET = 0.95


def build_peer(folder: Path) -> Path:
    """Compile RoslynEdges.cs against the SDK's own files, so that no package is needed."""
    sdk_version, sdks = _newest(folder, "--list-sdks", "")
    version, runtimes = _newest(folder, "--list-runtimes", "Microsoft.NETCore.App ")
    roslyn = Path(sdks, sdk_version, "Roslyn", "bincore")
    libraries = [roslyn / f"Microsoft.CodeAnalysis{part}.dll" for part in ("", ".CSharp")]
    for library in libraries:
        shutil.copy(library, folder)
    libraries += Path(runtimes, version).glob("System*.dll")
    program = folder / "peer.dll"
    source = Path(__file__).resolve().with_name("RoslynEdges.cs")
    references = (f"-r:{library}" for library in libraries)
    output(folder, "dotnet", roslyn / "csc.dll", f"-out:{program}", *references, source)
    framework = {"name": "Microsoft.NETCore.App", "version": version}
    settings = json.dumps({"runtimeOptions": {"framework": framework}})
    program.with_suffix(".runtimeconfig.json").write_text(settings, "utf-8")
    return program


def _newest(folder: Path, option: str, prefix: str) -> tuple[str, str]:
    """The last version that `dotnet` lists, and the folder that holds it."""
    listed = re.findall(rf"^{prefix}(\S+) \[(.*)\]$", output(folder, "dotnet", option), re.M)
    if not listed:
        sys.exit("no .NET SDK is installed")
    version, home = listed[-1]
    return version, home


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare C# edges with Roslyn's.")
    parser.add_argument("tree", type=Path)
    root = parser.parse_args().tree.resolve()
    sources = [str(path.relative_to(root)) for path in sorted(root.rglob("*.cs"))]
    if not sources:
        parser.error(f"no C# files in {root}")
    with TemporaryDirectory() as folder:
        listing = Path(folder, "sources.txt")
        listing.write_text("\n".join(sources), "utf-8")
        expected = printed_edges(root, "dotnet", build_peer(Path(folder)), listing)
    found = codeq_edges(root, (".cs",), {"import"})
    return 0 if report(f"{root.name} against Roslyn", found, expected, TARGET) else 1


if __name__ == "__main__":
    sys.exit(main())
