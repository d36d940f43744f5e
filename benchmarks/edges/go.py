"""Compares Go import edges with `go list`.

    micromamba create -p ENV -c conda-forge go-nocgo
    python -m benchmarks.edges.go TREE --go ENV/bin/go

`go list -e -json` runs offline on a copy of the tree, once for each module. It says which folder
each import path means and which files make up each package; `go/parser` says what each file
imports. An edge runs from a file to each non-test file of a package that it imports.

codeq links the files of every platform, while `go list` builds for one, so a package's files
include those that it lists as left out by build constraints, unless they are tagged `ignore` or
declare another package. Files that `go list ./...` never visits (`testdata`, `_examples` with no
`go.mod`, `vendor`, modules that it cannot load offline) have no expected edges: codeq's edges from
them are counted and left out.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.edges.common import Edge, codeq_edges, report

TARGET = 0.95
SOURCE_LISTS = ("GoFiles", "CgoFiles", "IgnoredGoFiles", "TestGoFiles", "XTestGoFiles")

# Reads paths, and prints each file's package, imports and whether it is tagged `ignore`.
HEADER_READER = """
package main

import ("bufio"; "encoding/json"; "go/parser"; "go/token"; "os"; "strconv"; "strings")

type header struct { Package string; Imports []string; Ignored bool }

func main() {
    headers := map[string]header{}
    for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
        mode := parser.ImportsOnly | parser.ParseComments
        file, _ := parser.ParseFile(token.NewFileSet(), lines.Text(), nil, mode)
        found := header{Package: file.Name.Name, Imports: []string{}}
        for _, spec := range file.Imports {
            path, _ := strconv.Unquote(spec.Path.Value)
            found.Imports = append(found.Imports, path)
        }
        for _, group := range file.Comments {
            for _, comment := range group.List {
                if strings.HasPrefix(comment.Text, "//go:build ignore") { found.Ignored = true }
            }
        }
        headers[lines.Text()] = found
    }
    json.NewEncoder(os.Stdout).Encode(headers)
}
"""


class GoError(Exception):
    """The `go` command failed."""


def run_go(go: str, folder: Path, *arguments: str, stdin: str = "") -> Iterator[Any]:
    """The JSON values that a `go` command prints."""
    offline = {"GOPROXY": "off", "GOFLAGS": "", "GOTOOLCHAIN": "local", "CGO_ENABLED": "0"}
    done = subprocess.run(
        [go, *arguments],
        cwd=folder,
        env=os.environ | offline,
        input=stdin,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise GoError(done.stderr.strip())
    decoder, text, at = json.JSONDecoder(), done.stdout.rstrip(), 0
    while at < len(text):
        value, at = decoder.raw_decode(text, at)
        at += 1
        yield value


def source_files(package: dict[str, Any]) -> list[str]:
    return [f"{package['Dir']}/{name}" for key in SOURCE_LISTS for name in package.get(key, ())]


def module_edges(go: str, module: Path, headers: dict[str, Any]) -> tuple[set[Edge], set[str]]:
    """One module's edges and the files that they may start from, as absolute paths."""
    packages = run_go(go, module, "list", "-e", "-json", "./...")
    sources = {file for package in packages for file in source_files(package)}
    imported = sorted({path for file in sources for path in headers[file]["Imports"]} - {"C"})
    targets = {
        package["ImportPath"]: [
            file
            for file in source_files(package)
            if file in headers
            and not (file.endswith("_test.go") or headers[file]["Ignored"])
            and headers[file]["Package"] == package.get("Name", headers[file]["Package"])
        ]
        for package in run_go(go, module, "list", "-e", "-find", "-json", *imported)
    }
    edges = {
        (file, target)
        for file in sources
        for path in headers[file]["Imports"]
        for target in targets.get(path, ())
        if target != file
    }
    return edges, sources


def peer_edges(go: str, tree: Path) -> tuple[set[Edge], set[str]]:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        copy = shutil.copytree(tree, scratch / "tree", ignore=shutil.ignore_patterns(".git"))
        (scratch / "headers.go").write_text(HEADER_READER)
        paths = "\n".join(str(each) for each in copy.rglob("*.go") if each.is_file())
        headers = next(run_go(go, scratch, "run", "headers.go", stdin=paths))
        edges: set[Edge] = set()
        sources: set[str] = set()
        for manifest in sorted(copy.rglob("go.mod")):
            if {"testdata", "vendor"} & set(manifest.relative_to(copy).parts):
                continue
            try:
                found, visited = module_edges(go, manifest.parent, headers)
            except GoError as error:
                print(f"go list cannot load {manifest.relative_to(copy)}: {str(error)[:150]}")
                continue
            edges |= {(os.path.relpath(a, copy), os.path.relpath(b, copy)) for a, b in found}
            sources |= {os.path.relpath(each, copy) for each in visited}
        return edges, sources


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare Go import edges with `go list`.")
    parser.add_argument("tree", type=Path)
    parser.add_argument("--go", default="go", help="the go command")
    options = parser.parse_args()
    if not shutil.which(options.go):
        parser.error(f"{options.go} is not installed")
    tree = options.tree.resolve()
    expected, sources = peer_edges(options.go, tree)
    found = codeq_edges(tree, (".go",), {"import"})
    compared = {edge for edge in found if edge[0] in sources}
    print(f"{len(found - compared)} edges start in files that go list does not visit")
    return 0 if report(tree.name, compared, expected, TARGET) else 1


if __name__ == "__main__":
    sys.exit(main())
