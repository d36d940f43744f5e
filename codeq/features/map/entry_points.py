"""Finds where a project's programs start, and the files through which its users import it."""

import posixpath
import re
from collections.abc import Iterator

from codeq.core.facts import CALLABLE_KINDS
from codeq.features.map.sources import Sources
from codeq.frameworks.registry import UNKNOWN, frameworks
from codeq.index.classify import roles
from codeq.index.classify.own_code import standing
from codeq.index.paths import is_within
from codeq.index.view import View
from codeq.languages.conventions import (
    COMMAND,
    LIBRARY,
    PROGRAM,
    EntryPoint,
    conventions_of,
    family_conventions,
)
from codeq.languages.resolution import Tree

_MAX_MANIFESTS = 40
_MAX_MAIN_FILES = 200
_TOOLING = re.compile(r"(?:^|/)(?:\.[^/]+|scripts?|tools?|tooling|hack|ci|contrib|\w*templates?)/")
_EXECUTABLE = r"exe/[^/.]+"


def entry_points(
    view: View, tree: Tree, part: str, sources: Sources, name: str
) -> list[EntryPoint]:
    """What manifests declare, then what convention suggests; nearest the top first."""
    inside = {each.path: each.path.removeprefix(part).lstrip("/") for each in sources.own}
    own = {path: each for path, each in inside.items() if not _is_tooling(view, path, each)}
    declared = [
        entry
        for family in family_conventions()
        for basename, read in family.entry_readers
        for path in _shallowest([each for each in tree.named(basename) if is_within(each, part)])
        for entry in read(view, tree, path)
        if entry.path in own or _is_shipped_example(view, entry, path)
    ]
    mains = _main_functions(view, [path for path in view.definers("main") if path in own])
    found: dict[str, EntryPoint] = {}
    for group in (declared, [*mains, *_conventional(view, own, name)]):
        for entry in sorted(group, key=lambda each: (each.kind == LIBRARY, each.path.count("/"))):
            found.setdefault(entry.path, entry)
    return sorted(found.values(), key=lambda each: each.is_internal)


def _is_shipped_example(view: View, entry: EntryPoint, manifest: str) -> bool:
    """A command that the product's own manifest ships counts, though it lies among examples."""
    is_example = entry.path in view and view.files[entry.path].roles == roles.EXAMPLE
    return entry.kind == COMMAND and is_example and not standing(view, manifest)


def _is_tooling(view: View, path: str, relative: str) -> bool:
    pattern = conventions_of(view.files[path].language).build_scripts
    return bool(_TOOLING.search(relative) or (pattern and re.search(pattern, relative)))


def _shallowest(paths: list[str], count: int = _MAX_MANIFESTS) -> list[str]:
    return sorted(paths, key=lambda path: (path.count("/"), path))[:count]


def _main_functions(view: View, paths: list[str]) -> Iterator[EntryPoint]:
    for path in _shallowest(paths, _MAX_MAIN_FILES):
        # A module that others import is not a program, though its tests may import it.
        language = view.files[path].language or UNKNOWN
        endings = [end for each in frameworks(language) for end in each.applications]
        is_named = path.endswith((*conventions_of(language).applications, *endings))
        is_imported = not is_named and any(
            not standing(view, each) for each in view.importers(path)
        )
        for each in view.facts(path).definitions if not is_imported else ():
            is_started = each.kind in CALLABLE_KINDS and not each.declaration
            is_free = not each.container or "static" in each.modifiers
            if each.name in ("main", "Main") and is_started and is_free:
                yield EntryPoint(path, PROGRAM, "", each.qualified_name, each.line)


def _conventional(view: View, own: dict[str, str], project: str) -> list[EntryPoint]:
    """`own` gives each file's path from the folder being mapped."""
    word = re.escape(re.sub(r"/v\d+$", "", project).rpartition("/")[2].lower())
    by_language: dict[str, dict[str, str]] = {}
    for path, relative in own.items():
        by_language.setdefault(view.files[path].language or UNKNOWN, {})[path] = relative.lower()
    found: list[EntryPoint] = []
    for language, inside in by_language.items():
        used = frameworks(language)
        private = filter(None, (each.private_folder for each in used))
        hidden = tuple(folder for marker, folder in private if marker in inside.values())
        usual = [pair for each in used for pair in each.entry_paths]
        usual += conventions_of(language).entry_paths
        for kind, pattern in ((COMMAND, _EXECUTABLE), *usual):
            matches = re.compile(pattern.replace("NAME", word)).fullmatch
            found += [
                EntryPoint(path, kind, posixpath.basename(path) if kind == COMMAND else "")
                for path, relative in inside.items()
                if matches(relative) and not relative.startswith(hidden)
            ]
    return sorted(found, key=lambda each: each.kind != COMMAND)
