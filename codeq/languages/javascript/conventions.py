"""The conventions of JavaScript."""

import posixpath
import re
from collections.abc import Iterator

from codeq.core.facts import Facts, Import
from codeq.languages.common.manifests import read_table, strings, table
from codeq.languages.conventions import (
    COMMAND,
    LIBRARY,
    MAIN_MODULE,
    MAIN_SCRIPT,
    PROGRAM,
    TRY_CATCH,
    Conventions,
    EntryPoint,
    Indexed,
    Manifest,
)
from codeq.languages.packaging import Packaging
from codeq.languages.resolution import Tree, load_resolver
from codeq.languages.traces import FrameFormat, Runtime

_PATH = r"(?P<path>(?:[A-Za-z]:|[a-z-]+:/)?[^:]+\.\w+)(?:\?[^:]*)?"
_BUILD_FOLDERS = r"(?<![^/])(?:dist|build|out|lib)(?=/)"


def _package_entries(index: Indexed, tree: Tree, manifest: str) -> Iterator[EntryPoint]:
    """Each target is resolved as an import, so an unbuilt `dist/` leads to its source."""
    package, resolver = read_table(tree, manifest), load_resolver("javascript", tree)
    name = next(iter(strings(package.get("name"))), "")
    commands = table(package.get("bin")) or {name.rpartition("/")[2]: package.get("bin")}
    wanted = [
        (COMMAND, command, f"./{target}")
        for command, targets in commands.items()
        for target in strings(targets)
    ]
    if package.get("exports") is None:
        wanted.append((LIBRARY, name, "."))
    else:
        subpaths = [each for each in table(package["exports"]) if each.startswith(".")] or ["."]
        wanted += [(LIBRARY, name + each[1:], name + each[1:]) for each in subpaths]
    importer = posixpath.join(posixpath.dirname(manifest), "index.ts")
    is_unpublished = package.get("private") is True or package.get("version") == "0.0.0"
    for kind, label, specifier in wanted:
        is_internal = is_unpublished and kind == LIBRARY and "/" in manifest
        for link in resolver.resolve(importer, Facts(imports=(Import(specifier, 1),))):
            yield from (EntryPoint(p, kind, label, is_internal=is_internal) for p in link.files)


def _as_source(path: str) -> str:
    """A trace names the JavaScript that TypeScript became."""
    path, is_script = re.subn(r"\.[cm]?[jt]sx?$", ".js", path)
    return re.sub(_BUILD_FOLDERS, "src", path) if is_script else path


CONVENTIONS = Conventions(
    error_handling=TRY_CATCH,
    manifests=(Manifest("package.json"),),
    packaging=Packaging(((r"package\.json", r'"([@\w./-]+)"\s*:\s*"'),)),
    package_docs=("index.ts",),
    entry_paths=(
        (PROGRAM, rf"{MAIN_SCRIPT}\.[jt]sx?"),
        (PROGRAM, r"(?:src/)?(?:app/layout|pages/_app)\.[jt]sx?"),
        (PROGRAM, r"apps/[^/]+/(?:src|server)/(?:main|server)\.[jt]sx?"),
        (LIBRARY, rf"{MAIN_MODULE}\.[jt]s"),
    ),
    entry_readers=(("package.json", _package_entries),),
    test_names=r"test\.[jt]sx?",
    runtime=Runtime(
        "Node",
        (
            FrameFormat(
                "at ",
                r"at (?:async )?(?:new )?(?:(?P<name>[^\s(]+)(?: \[as \S+\])? \((?:\(\w+\))?)?"
                r"(?:webpack-internal:///(?:\(\w+\)/)?)?"
                rf"{_PATH}:(?P<line>\d{{1,9}})(?::\d+)?\)?(?: \{{)?$",
                is_loose=True,
            ),
            FrameFormat("@", rf"(?P<name>[\w$.<>/]*)@(?:\w+://[^/]*){_PATH}:(?P<line>\d{{1,9}}):"),
        ),
        chained=r"\[cause\]",
        boilerplate=r"Node\.js v|(?:code|errno|syscall|path|address|port): ",
        library=r"^node:|^internal/.*js$",
        installed=r"(?:.*/)?node_modules/(?P<package>(?:@[^/]+/)?[^/]+)/(?P<inner>.+)",
        normalise=_as_source,
    ),
)
