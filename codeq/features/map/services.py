"""Which part of the project calls which across a wire."""

import posixpath
from collections import Counter
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from codeq.features.wires.graph import Wires
from codeq.index.classify.own_code import is_own
from codeq.index.paths import is_within
from codeq.index.view import View
from codeq.languages.conventions import conventions_of
from codeq.languages.resolution import Tree, ancestors
from codeq.symbols.model import HTTP, RESOLVED, RPC

_MAX_SENDERS = 400  # files
_MAX_SIBLINGS = 3  # folders of one package that are named as services


class ServiceLink(NamedTuple):
    caller: str  # a folder
    callee: str
    kind: str
    places: int
    is_guess: bool  # at each of them


def service_links(view: View, tree: Tree, part: str) -> list[ServiceLink]:
    """A service is a folder with a manifest, or else the folder where two paths part."""

    @cache
    def package_of(path: str) -> str:
        patterns = [each.pattern for each in conventions_of(view.files[path].language).manifests]
        for folder in ancestors(path):
            names = map(posixpath.basename, tree.files_in(folder))
            if any(fnmatchcase(name, pattern) for name in names for pattern in patterns):
                return folder
        return ""

    wires, counts = Wires(view), Counter[tuple[str, str, str]]()
    sure: set[tuple[str, str, str]] = set()
    packages_seen: set[str] = set()
    senders = [each for each in wires.senders() if is_own(view, each)]
    for path in senders[:_MAX_SENDERS]:
        for edge in wires.from_file(path):
            for other in dict.fromkeys(each.path for each in edge.targets):
                packages = package_of(path), package_of(other)
                packages_seen.add(packages[1])
                # A task or an event mostly stays inside one program.
                if packages[0] == packages[1] and (packages[0] or edge.kind not in (HTTP, RPC)):
                    continue
                ends = packages[0] or _branch(path, other), packages[1] or _branch(other, path)
                if ends[0] != ends[1] and any(is_within(each, part) for each in (path, other)):
                    counts[*ends, edge.kind] += 1
                    sure |= {(*ends, edge.kind)} if edge.certainty == RESOLVED else set()
    links = [ServiceLink(*key, count, key not in sure) for key, count in counts.most_common()]
    return _folded(links, packages_seen)


def _folded(links: list[ServiceLink], packages: set[str]) -> list[ServiceLink]:
    """A front end that lies inside its server calls that server, and not each folder beside it."""
    groups: dict[tuple[str, str, str], list[ServiceLink]] = {}
    for each in links:
        parent = posixpath.dirname(each.callee)
        is_part = parent and each.callee not in packages and is_within(each.caller, parent)
        key = each.caller, parent if is_part else each.callee, each.kind
        groups.setdefault(key, []).append(each)
    folded: list[ServiceLink] = []
    for key, group in groups.items():
        whole = ServiceLink(*key, sum(e.places for e in group), all(e.is_guess for e in group))
        folded += [whole] if len(group) > _MAX_SIBLINGS else group
    return sorted(folded, key=lambda each: -each.places)


def _branch(path: str, other: str) -> str:
    """The outermost folder that holds one path and not the other."""
    folders = [each for each in ancestors(path) if not is_within(other, each)]
    return folders[-1] if folders else posixpath.dirname(path) or "."
