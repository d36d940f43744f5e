"""Joins the groups and subcommands of a project's own programs into what one types."""

import re
from collections.abc import Iterator
from posixpath import splitext

from codeq.core.sites import COMMAND, GROUP, SHARED, SUBCOMMAND, UNKNOWN_PROGRAM, Site
from codeq.index.view import View
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Symbol

_MAX_DEPTH = 6


def subcommands(view: View) -> Iterator[tuple[str, Site]]:
    """Each that is no group, named in full. A program without subcommands is left out."""
    sites = view.sites(SUBCOMMAND)
    groups = _Groups(view, sites) if sites else None
    for path, site in sites:
        words = groups.words(path, site) if groups and site.form != GROUP else []
        if words[1:] or "".join(words).startswith(f"{UNKNOWN_PROGRAM} "):
            yield path, site._replace(name=" ".join(words))


class _Groups:
    def __init__(self, view: View, sites: list[tuple[str, Site]]) -> None:
        self._view, self._graph = view, SymbolGraph(view)
        self._sites: dict[Symbol, list[tuple[str, Site]]] = {}
        for path, site in sites:
            symbol = self._symbol(path, site, site.target.names[0])
            self._sites.setdefault(symbol, []).append((path, site))

    def words(self, path: str, site: Site) -> list[str]:
        """From the program to the subcommand."""
        symbol = self._symbol(path, site, site.target.names[0])
        own, words = [(path, site), *self._sites[symbol]], list[str]()
        for _ in range(_MAX_DEPTH):
            if not (added := [each for each in own if each[1].router]):
                return [self._program(symbol.path, own), *words]
            path, site = added[0]
            words[:0] = [each.name for _, each in (*added, *own) if each.name][:1]
            if site.router.startswith(SHARED):
                return [site.router.removeprefix(SHARED), *words]
            symbol = self._symbol(path, site, site.router)
            own = self._sites.get(symbol, [])
        return [UNKNOWN_PROGRAM, *words]

    def _symbol(self, path: str, site: Site, name: str) -> Symbol:
        return next(iter(self._graph.resolve(path, site.line, name)), Symbol(path, name))

    def _program(self, path: str, own: list[tuple[str, Site]]) -> str:
        """The script that a manifest starts in this file, or else the way to run the file."""
        module = f"/{splitext(path)[0]}"
        for _, script in self._view.sites(COMMAND):
            start = re.fullmatch(r"([\w.]+):[\w.]+", script.value)
            named = start[1].replace(".", "/") if start else None
            if named and re.search(rf"/{named}(?:/__init__)?$", module):
                return script.name
        return next((site.value for _, site in own if site.value), UNKNOWN_PROGRAM)
