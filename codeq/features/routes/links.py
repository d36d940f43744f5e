"""Guesses which route a page requests, when the server hands it the URL under some key."""

import re
from functools import cache

from codeq.core.sites import LINK, Site
from codeq.core.words import split
from codeq.features.routes.names import RouteNames
from codeq.features.routes.requests import Answer
from codeq.frameworks.inflection import singular
from codeq.index.classify.own_code import is_own
from codeq.index.view import View

_VAGUE = frozenset({"this", "prop", "data", "url", "local", "value", "index", "show", "page"})


class Links:
    def __init__(self, view: View, names: RouteNames) -> None:
        self._names = names
        self._by_key: dict[str, dict[str, set[str]]] = {}  # each route, with the files that give it
        for path, site in view.sites(LINK):
            if is_own(view, path):
                self._by_key.setdefault(site.name, {}).setdefault(site.value, set()).add(path)

    def names_for(self, request: Site) -> dict[str, set[str]]:
        """A bare `url` tells nothing, as any component may be handed one."""
        holder, _, key = request.name.rpartition(".")
        return self._by_key.get(key, {}) if key != "url" or _words(holder) else {}

    def answer(self, path: str, request: Site) -> Answer:
        """Of the routes given under its key, the one that shares the most words with it."""
        said, around = _words(request.name.rpartition(".")[0]), _words(path.rpartition(".")[0])
        ranked: dict[tuple[int, ...], list[Answer]] = {}
        for name, files in self.names_for(request).items():
            if (found := self._names.answer(request._replace(name=name))).matches:
                words = _words(name.rpartition(".")[0] or name)
                near = max(len(around & (words | _words(_stem(each)))) for each in files)
                rank = (near + 2 * len(said & words), -len(words - said - around))
                ranked.setdefault(rank, []).append(found)
        best = max(ranked, default=(0,))
        is_told = best[0] > 0 and len(ranked[best]) == 1
        return Answer(ranked[best][0].matches if is_told else [], True)


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]


@cache
def _words(text: str) -> frozenset[str]:
    words = (word for each in re.findall(r"\w+", text) for word in split(each))
    return frozenset(map(singular, words)) - _VAGUE
