"""Compares Java edges with javac's or jdeps': `python -m benchmarks.edges.java TREE [--jdeps]`.

Both come with a JDK, 17 or later (Debian: `apt-get install default-jdk-headless`).

By default the peer is javac's own name resolution, read through its tree API by JavacEdges.java:
a file depends on each file that declares a type which it names, in code or in an import. So a
constant's class counts although the value is inlined, and so does an import that only Javadoc
needs, since the file does not compile without it. A name that stands only in a comment counts on
neither side. The tree's libraries need not be installed.

With `--jdeps` the tree is compiled, so it must need no library, and the peer is what the class
files mention. That is another question: class files lack Javadoc-only imports and annotations kept
only in source, and they add types that the source never names, such as that of `a.b()` in
`a.b().c()`. Nothing is filtered to make up for this.
"""

import argparse
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.edges.common import Edge, codeq_edges, report
from benchmarks.edges.compilers import output, printed_edges

TARGET = 0.95
_DEPENDENCY = re.compile(r"^\s+(\S+)\s+-> (\S+)", re.MULTILINE)


def javac_edges(root: Path, listing: Path) -> set[Edge]:
    return printed_edges(
        root, "java", Path(__file__).resolve().with_name("JavacEdges.java"), listing
    )


def jdeps_edges(root: Path, listing: Path) -> set[Edge]:
    """Class files are traced to their sources by the name that javac records in them."""
    classes = listing.with_name("classes")
    output(root, "javac", "-proc:none", "-encoding", "UTF-8", "-d", classes, f"@{listing}")
    sources = listing.read_text("utf-8").splitlines()
    homes = {}
    for path in classes.rglob("*.class"):
        name = path.relative_to(classes).with_suffix("")
        content = path.read_bytes()
        homes[".".join(name.parts)] = next(
            source
            for source in sources
            if f"/{Path(source).parent}".endswith(f"/{name.parent}")
            and _constant(Path(source).name) in content
        )
    pairs = _DEPENDENCY.findall(output(root, "jdeps", "-verbose:class", "-filter:none", classes))
    return {(homes[source], homes[target]) for source, target in pairs if target in homes}


def _constant(text: str) -> bytes:
    """A string as a class file stores it."""
    return len(text.encode()).to_bytes(2, "big") + text.encode()


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare Java edges with a JDK's.")
    parser.add_argument("tree", type=Path)
    parser.add_argument("--jdeps", action="store_true", help="compare with class files instead")
    arguments = parser.parse_args()
    root = arguments.tree.resolve()
    # With a module descriptor among the sources, javac would take them all for that one module.
    sources = [
        str(path.relative_to(root))
        for path in sorted(root.rglob("*.java"))
        if path.name != "module-info.java"
    ]
    if not sources:
        parser.error(f"no Java files in {root}")
    with TemporaryDirectory() as folder:
        listing = Path(folder, "sources.txt")
        listing.write_text("\n".join(sources), "utf-8")
        edges = (jdeps_edges if arguments.jdeps else javac_edges)(root, listing)
    expected = {(source, target) for source, target in edges if source != target}
    found = codeq_edges(root, (".java",), {"import"})
    label = f"{root.name} against {'jdeps' if arguments.jdeps else 'javac'}"
    return 0 if report(label, found, expected, TARGET) else 1


if __name__ == "__main__":
    sys.exit(main())
