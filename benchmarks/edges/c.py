"""Compares direct C and C++ includes with those that gcc follows.

    python -m benchmarks.edges.c TREE [-DCMAKE_OPTION=VALUE ...]

Needs gcc and cmake (Debian: `apt-get install gcc g++ cmake`). CMake configures TREE in a temporary
folder, which gives each file's real flags; codeq never sees that folder. Each file is preprocessed
with `gcc -E -dI`. Unlike `-MM`, that says which file includes which, and unlike `-H` it also shows
an include that a guard then skips. Such a one is looked up in gcc's own search path (`-v`).

gcc sees one platform, and codeq reports the includes of all. So there are two results:

- "active includes" has the target. It judges the `#include` lines that gcc reached.
- "all includes of those files" also counts every edge from an inactive `#if` branch as wrong.

Files that gcc never reads here (other platforms, failed commands) have no answer to compare with.
They are counted and left out of both. Headers generated outside the tree are no edges.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.edges.common import Edge, codeq_graph, report
from codeq.languages.detection import detect

TARGET = 0.95
_EVENT = re.compile(r'^# \d+ "(.*)"|^#(include(?:_next)?) ([<"])(.*)[>"]', re.M)

Include = tuple[str, str]  # the including file, and the header as written


def compile_commands(root: Path, build: str, options: list[str]) -> list[dict[str, str]]:
    command = ["cmake", "-S", str(root), "-B", build, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    subprocess.run([*command, *options], check=True, stdout=subprocess.DEVNULL)
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    return list({entry["file"]: entry for entry in entries}.values())


def followed(entry: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    """Each include that gcc reaches: the including file, the header as written, and its file."""
    arguments = shlex.split(entry["command"])
    output = arguments.index("-o")
    command = [*arguments[:output], *arguments[output + 2 :], "-E", "-dI", "-v"]
    result = subprocess.run(
        command, cwd=entry["directory"], capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        print(f"  gcc fails on {entry['file']}")
        return
    listing = result.stderr.partition("search starts here:")[2].partition("End of search list")[0]
    search = [line.strip() for line in listing.splitlines() if line.startswith(" ")]
    current = ""
    for marker, directive, quote, header in _EVENT.findall(result.stdout):
        if marker:
            current = os.path.normpath(os.path.join(entry["directory"], marker))
            continue
        folders = [os.path.dirname(current), *search] if quote == '"' else search
        paths = (os.path.normpath(os.path.join(each, header)) for each in folders)
        files = (each for each in paths if directive == "include" or each != current)
        yield current, header, next(filter(os.path.isfile, files), "")


def codeq_includes(root: Path, sources: set[str]) -> dict[Include, str]:
    """The file that codeq gives each include. The header is read from the edge's line."""
    found = {}
    for edge in codeq_graph(root):
        if edge["from"] in sources and edge["kind"] == "import":
            line = (root / edge["from"]).read_text("utf-8", "replace").split("\n")[edge["line"] - 1]
            header = re.search(r'[<"](.*?)[>"]', line)
            found[edge["from"], header[1] if header else line] = edge["to"]
    return found


def main(tree: str, *options: str) -> int:
    root = Path(tree).resolve()
    files = {str(each): str(each.relative_to(root)) for each in root.rglob("*") if each.is_file()}
    reached: set[Include] = set()
    expected: set[Edge] = set()
    with tempfile.TemporaryDirectory() as build:
        for entry in compile_commands(root, build, list(options)):
            for source, header, target in followed(entry):
                if source in files:
                    reached.add((files[source], header))
                    if target in files and target != source:
                        expected.add((files[source], files[target]))
    sources = {source for source, _ in reached} | {target for _, target in expected}
    total = sum(detect(path) in ("c", "cpp") for path in files.values())
    print(f"gcc read {len(sources)} of {total} C and C++ files")
    found = codeq_includes(root, sources)
    everything = {(source, file) for (source, _), file in found.items()}
    active = {(include[0], file) for include, file in found.items() if include in reached}
    report("all includes of those files", everything, expected, TARGET)
    return 0 if report("active includes", active, expected, TARGET) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
