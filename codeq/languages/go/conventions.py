"""The conventions of Go."""

import posixpath
import re
from collections.abc import Iterator

from codeq.languages.conventions import (
    COMMAND,
    LIBRARY,
    MAIN_MODULE,
    Conventions,
    EntryPoint,
    Indexed,
    Manifest,
)
from codeq.languages.packaging import Packaging
from codeq.languages.resolution import Tree
from codeq.languages.traces import FrameFormat, Runtime

_SUPPORT = (
    "help|util|fixture|mock|fake|stub|data|suite|setup|support|common|case|env|context|server|db"
)


def _released(index: Indexed, tree: Tree, path: str) -> Iterator[EntryPoint]:
    """The programs that GoReleaser builds."""
    for build in re.split(r"(?m)^ *- (?=\w+:)", index.read(path) or ""):
        keys = dict(re.findall(r"""(?m)^ *(main|binary): *["']?([\w./-]+)""", build))
        if "main" not in keys or "binary" not in keys:
            continue
        main = posixpath.normpath(posixpath.join(posixpath.dirname(path), keys["main"]))
        for file, each in index.definitions("main"):
            if main in (file, posixpath.dirname(file) or ".") and not each.container:
                yield EntryPoint(file, COMMAND, keys["binary"], each.name, each.line)


CONVENTIONS = Conventions(
    error_handling=r"\berr != nil|\brecover\(\)",
    manifests=(Manifest("go.mod", r"^module\s+\"?([^\s\"]+)"),),
    packaging=Packaging(((r"go\.mod", r"([\w./~-]+)\"? v\d"),)),
    package_docs=("doc.go",),
    entry_paths=((LIBRARY, rf"{MAIN_MODULE}\.go"),),
    entry_readers=((".goreleaser.yaml", _released), (".goreleaser.yml", _released)),
    product_names=rf"test[_-](?!.*(?:{_SUPPORT}|_test\.go))",
    package_tests="_test.go",
    runtime=Runtime(
        "Go",
        (
            FrameFormat(
                ".go:",
                r"(?P<path>(?:[A-Za-z]:)?[^:]+\.go):(?P<line>\d{1,9})(?: \+0x.*)?$",
                name_above=r"(?:created by )?(?P<name>\S+?)(?:\([^()]*\)| in goroutine \d+)?$",
                renamings=((r"\.(?:func|gowrap)\d[\d.]*$", ""),),
            ),
        ),
        boilerplate=r"goroutine \d|panic:|\[signal|exit status",
        library=r"/(?:go|go-[\d.]+|libexec)/src/(?![^/]+\.\w+/)",
        installed=r"(?:.*/pkg/mod/)?(?P<package>[^@]+)@v\d[^/]*/(?P<inner>.+\.go)",
    ),
)
