"""Finds the routes that answer a request which code sends."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from posixpath import commonpath
from typing import NamedTuple

from codeq.core.sites import BASE_URL, WRAPPED
from codeq.features.routes.patterns import Pattern, Route, with_shorter
from codeq.features.routes.route_table import RouteTable
from codeq.features.routes.shapes import HOLE, REST, Fit, Shape, fit, request_shape, route_shapes
from codeq.index.classify.own_code import is_own
from codeq.index.view import View

# One of these is the application itself, or a service beside it. Any other is a stranger's.
_OWN_HOST = r"(?:[^.]*|127\.0\.0\.1|0\.0\.0\.0|.*\.(?:local|localhost|internal|svc))(?::[^.]*)?"
_MAX_PREFIX = 3  # steps that a base URL or a proxy may add
_MAX_GUESSES = 3
_VAGUE_WORDS = {"url", "api", "base", "service"}  # in a host's name


class Match(NamedTuple):
    route: Route
    pattern: Pattern
    shape: Shape


class Answer(NamedTuple):
    matches: list[Match]
    is_guess: bool = False


class RequestMatcher:
    def __init__(self, view: View, table: RouteTable) -> None:
        self._view = view
        self.all = [
            Match(route, pattern, shape)
            for route in table.routes
            for pattern in table.patterns(route)
            for form in with_shorter(route, pattern)
            for shape in route_shapes(form)
        ]
        self._by_word: dict[str, list[Match]] = {}
        for each in self.all:
            self._by_word.setdefault(last_word(each.shape), []).append(each)

    def answer(self, request: Route) -> Answer:
        known: dict[Route, Answer] = self._view.memo("answers to requests")
        if request not in known:
            known[request] = self._answer(request)
        return known[request]

    def _answer(self, request: Route) -> Answer:
        text = "/".join(each.text for each in request.pieces)
        origin = re.match(r"https?://([^/]*)", text)
        host, path = (origin[1], text[origin.end() :]) if origin else ("", text)
        if not re.fullmatch(_OWN_HOST, re.sub(r"\{[^{}]*\}", "x", host)) or not path:
            return Answer([])
        shape = tuple(e for e in request_shape(re.sub(r"^\{\w*\}", "", path)) if e != ".")
        start = request.site.name.partition("/")[0]
        is_open = "{" in host or (start.startswith("{") and not host)
        may_have_base = is_open or (request.site.form == WRAPPED and not host)
        words = dict.fromkeys((*shape, last_word(shape)))
        near = [m for w in words for m in self._by_word.get(w, ()) if self._may_answer(request, m)]
        names = _words_of(host or start) - _VAGUE_WORDS
        answer = partial(
            self._matches, request, shape, is_open=is_open, may_have_base=may_have_base
        )
        if self._view.parts:
            is_told = sum(HOLE not in step for step in shape) > 1 and not _names_a_service(host)
            matches, is_guess = self._among_repositories(request, names, near, answer, is_told)
        else:
            matches, is_guess = answer(near)
        matches = self._nearest(request, names, matches)
        places = {(each.route.path, each.route.site.target) for each in matches}
        return Answer(matches if len(places) <= _MAX_GUESSES else [], is_guess or len(places) > 1)

    def _among_repositories(
        self,
        request: Route,
        names: set[str],
        near: list[Match],
        answer: Callable[[list[Match]], Answer],
        is_told: bool,
    ) -> Answer:
        """A repository that the host names answers first, then its own, then any other.

        `is_told` if the request says enough to tell one application's route from another's.
        """
        view, own = self._view, self._view.repo_of(request.path)
        placed = [(view.repo_of(each.route.path), each) for each in near]
        named = answer([each for repo, each in placed if _is_named(repo, names)])
        if named.matches:
            return named
        at_home = answer([each for repo, each in placed if repo == own])
        # A test asks only its own application, unless it has a repository to itself.
        stays = not is_own(view, request.path) and own in self._serving
        if stays or any(each.shape[-1:] != (REST,) for each in at_home.matches):
            return at_home
        found = answer([m for repo, m in placed if repo != own and is_own(view, m.route.path)])
        if not found.matches or (found.is_guess and not is_told):
            return at_home
        return Answer(found.matches, found.is_guess or not is_told)

    def _matches(
        self, request: Route, shape: Shape, near: list[Match], is_open: bool, may_have_base: bool
    ) -> Answer:
        """`is_open` if the path follows something that is only known at run time."""
        is_test = not is_own(self._view, request.path)
        exact, best = _best((m, fit(shape, m.shape)) for m in near)
        longer = [m for m in near if 0 < len(m.shape) - len(shape) <= _MAX_PREFIX and shape]
        tails = [(m, fit(shape, m.shape[-len(shape) :])) for m in longer if may_have_base]
        tails = [(m, how) for m, how in tails if how and how.is_sure]
        based, _ = _best((m, how) for m, how in tails if m.shape[: -len(shape)] in self._bases)
        prefixed, most = _best((m, how) for m, how in tails if _is_prefix(m.shape[: -len(shape)]))
        is_tied = bool(best and most and most >= best and not is_test)
        if best and best.is_sure and not (is_tied and (based or exact[0].route.site.is_file)):
            # Any other server may have a path of one word too.
            return Answer(exact, is_tied or (is_open and best.words < 2 and not is_test))
        if based or prefixed:
            is_told = is_test or self._is_other_language(request, based or prefixed)
            if is_told or (most and most.words > 1):
                return Answer(based or prefixed, not based or not is_told)
        if best and (best.is_sure or best.words > 1 or is_test or exact[0].shape[-1] == REST):
            return Answer(exact, True)
        ends = ((m, fit(shape[-len(m.shape) :], m.shape)) for m in near if m.shape)
        proxied = (
            (m, f) for m, f in ends if f and f.is_sure and _is_prefix(shape[: -len(m.shape)])
        )
        found, _ = _best(proxied)
        return Answer(found if is_test or self._is_other_language(request, found) else [], True)

    def _may_answer(self, request: Route, match: Match) -> bool:
        """The routes of a test or an example answer only their like."""
        sent, taken = request.site.methods, match.route.site.methods
        if sent and taken and {*sent, sent[0].replace("HEAD", "GET")}.isdisjoint(taken):
            return False
        return is_own(self._view, match.route.path) or not is_own(self._view, request.path)

    def _is_other_language(self, request: Route, matches: list[Match]) -> bool:
        """Or a browser's code in the same one: a server seldom calls itself."""
        files = self._view.files
        return any(
            files[each.route.path].language != files[request.path].language
            or each.route.site.is_file
            or self._top_folder(each.route.path) != self._top_folder(request.path)
            for each in matches
        )

    def _top_folder(self, path: str) -> tuple[str, str]:
        return self._view.repo_of(path), self._view.owner_of(path)[1].partition("/")[0]

    def _nearest(self, request: Route, names: set[str], matches: list[Match]) -> list[Match]:
        """Of several services with such a path, the one that the host names, else the closest."""

        def closeness(match: Match) -> tuple[int, ...]:
            path, site = match.route.path, match.route.site
            shared = commonpath([path, request.path])
            return (
                sum(each in path.lower() for each in names),
                len(shared.split("/")) if shared else 0,
                path == request.path and site.line <= request.site.line and site.line,
                bool(site.methods),
            )

        best = max(map(closeness, matches), default=())
        return [each for each in matches if closeness(each) == best]

    @cached_property
    def _serving(self) -> set[str]:
        """The repositories that have routes."""
        return {self._view.repo_of(each.route.path) for each in self.all}

    @cached_property
    def _bases(self) -> set[Shape]:
        sites = self._view.sites(BASE_URL)
        return {request_shape(site.name) for path, site in sites if is_own(self._view, path)}


def last_word(shape: Shape) -> str:
    return next((each for each in reversed(shape) if HOLE not in each and each != REST), "")


def _words_of(host: str) -> set[str]:
    """Both `cartServiceAddr` and its parts."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", host)
    return set(re.findall(r"[a-z]{3,}", f"{host} {apart}".lower()))


def _is_named(repo: str, names: set[str]) -> bool:
    """As `cart-api` and `cartservice` are by `CART_URL`."""
    words = {each.removesuffix("service") for each in re.findall(r"[a-z]+", repo.lower())}
    return any(each.removesuffix("service") in words for each in names - {"app", "server", "http"})


def _names_a_service(host: str) -> bool:
    return bool(re.match(r"(?!localhost)[a-z]", host))


def _is_prefix(steps: Shape) -> bool:
    """Like `/api/v1` and `/api/v1/{tenant}`, and unlike `/api/users/{id}`."""
    path = re.sub(r"\b(api|v\d+)/\{\}$", r"\1", "/".join(steps))
    return HOLE not in path.split("/") and bool(re.search(r"api|rest|^v\d", path))


def _best(fits: Iterable[tuple[Match, Fit | None]]) -> tuple[list[Match], Fit | None]:
    found = [(match, how) for match, how in fits if how]
    best = max((how for _, how in found), default=None)
    return [match for match, how in found if how == best], best
