"""Which functions receive a task or an event."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from codeq.core.facts import CALLABLE_KINDS
from codeq.core.sites import CONSTANT, CONSUMES, PROVIDES, QUEUE, TASK, Site
from codeq.core.words import split
from codeq.features.routes.patterns import Route
from codeq.features.routes.targets import Targets
from codeq.features.wires.heirs import inherited_tasks
from codeq.index.classify.own_code import is_own
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Meaning, Symbol, united

Placed = tuple[str, Site]


class Delivery(NamedTuple):
    functions: Meaning
    label: str
    is_guess: bool = False


class Receivers:
    """A sender gives the key that its receivers are registered under, or names the function."""

    def __init__(self, graph: SymbolGraph, kind: str) -> None:
        self._graph, self._view, self._targets = graph, graph.view, Targets(graph)
        sites = graph.view.sites(kind)
        self.registered = [each for each in sites if each[1].role == PROVIDES]
        self.registered += inherited_tasks(graph) if kind == TASK else ()
        self.senders = [each for each in sites if each[1].role == CONSUMES]

    def of(self, path: str, site: Site) -> Delivery:
        if any(site.target) and not site.value:
            found = self.functions(path, site)
            owners = site.target.names if site.target.member else ()
            names = iter((*owners, *(each.name for each in found)))
            return Delivery(found, next(names, ""))
        key = self.key(path, site)
        under = dict.fromkeys(each for one in self.keys(path, site) for each in self._under(one))
        fitting = [each for each in under if self._takes(path, site, *each)]
        sure = [each for each in fitting if self._is_sure(path, site, *each)]
        found = united(self.functions(*each) for each in sure or fitting)
        return Delivery(found, " ".join((key, *site.methods)), not sure)

    def functions(self, path: str, site: Site) -> Meaning:
        located = self._targets.handlers(Route(path, site, ()))
        return tuple(Symbol(p, d.qualified_name) for p, d in located if d.kind in CALLABLE_KINDS)

    def key(self, path: str, site: Site) -> str:
        """A variable that holds a queue stands for the queue's name."""
        held = self._queues.get(site.name, ()) if site.kind == TASK and site.value else ()
        homes = {path, *(each.path for each in self._meaning(path, site))} if held else ()
        names = [name for where, name in held if where in homes] or [name for _, name in held]
        return names[0] if len(set(names)) == 1 else site.name

    def keys(self, path: str, site: Site) -> tuple[str, ...]:
        """Its key, and the string that a constant of that name holds."""
        named = self._view.sites(CONSTANT, site.name) if site.value else []
        meant = self._meaning(path, site) if named else ()
        places = {(each.path, d.line) for each in meant for d in self._graph.definitions(each)}
        held = (one.segments[0].text for where, one in named if (where, one.line) in places)
        return self.key(path, site), *held

    def _under(self, key: str) -> Iterator[Placed]:
        yield from self._by_key.get(key, ())
        # A task that has no name of its own is known by its module's and its function's.
        module, _, name = key.rpartition(".")
        for path, site in self._by_key.get(name, ()) if module else ():
            if f"/{module.replace('.', '/')}" in f"/{path}":
                yield path, site

    def _takes(self, path: str, site: Site, where: str, receiver: Site) -> bool:
        if receiver.methods and site.methods and receiver.methods != site.methods:
            return False
        if any(site.target):  # it is the function itself, or its class, if that is a task
            functions = self.functions(where, receiver)
            owners = [Symbol(each.path, each.name.rpartition(".")[0]) for each in functions]
            meant = set(self._meaning(path, site))
            return not meant.isdisjoint((*functions, *(each for each in owners if each.name)))
        if self._are_other_constants((path, site), (where, receiver)):
            return False
        if self._is_apart(path, where) and len(split(site.name)) < 2 and site.kind != TASK:
            return False  # every program has a "change" or an "error" of its own
        return path == where or is_own(self._view, where)

    def _are_other_constants(self, sent: Placed, taken: Placed) -> bool:
        """As `UserEvents.CREATED` and `OrderEvents.CREATED` are, unless they hold one string."""
        if sent[1].value == taken[1].value or "." not in sent[1].value or "." not in taken[1].value:
            return False
        names = [{each.name for each in self._meaning(*end) if each.path} for end in (sent, taken)]
        return all(names) and names[0].isdisjoint(names[1]) and not self._shared_text(sent, taken)

    def _shared_text(self, sent: Placed, taken: Placed) -> str:
        """The string that both ends give, be it written out or held by a constant."""
        first, second = (self.keys(*end)[bool(end[1].value) :] for end in (sent, taken))
        return next((each for each in first if each in second), "")

    def _is_apart(self, path: str, where: str) -> bool:
        """In repositories that share no code, which only a broker could join."""
        return not (self._view.may_use(path, where) or self._view.may_use(where, path))

    def _is_sure(self, path: str, site: Site, where: str, receiver: Site) -> bool:
        """Any two emitters may use one word, and any two modules one name."""
        if self._is_apart(path, where):
            return False
        if any(site.target) or site.name in self._queues:
            return True
        if not site.value:
            return site.kind == TASK or len(split(site.name)) > 1
        if len(split(self._shared_text((path, site), (where, receiver)))) > 1:
            return True
        meant, taken = self._meaning(path, site), self._meaning(where, receiver)
        if meant and not receiver.value:
            return any(each.path == where for each in meant)
        return not set(meant).isdisjoint(taken)

    def _meaning(self, path: str, site: Site) -> Meaning:
        """A key of an object has no definition, so the object's stands for it."""
        graph, (owner, _, last) = self._graph, site.value.rpartition(".")
        found = graph.resolve(path, site.line, site.value) if site.value else ()
        owners = graph.resolve(path, site.line, owner) if owner and not found else ()
        return found or tuple(Symbol(each.path, f"{each.name}.{last}") for each in owners)

    @cached_property
    def _by_key(self) -> dict[str, list[Placed]]:
        found: dict[str, list[Placed]] = {}
        for path, site in self.registered:
            own = (site.target.member,) if site.kind == TASK else ()
            for key in filter(None, dict.fromkeys((*self.keys(path, site), *own))):
                found.setdefault(key, []).append((path, site))
        return found

    @cached_property
    def _queues(self) -> dict[str, list[tuple[str, str]]]:
        """By the variable that holds one: its file and its name."""
        found: dict[str, list[tuple[str, str]]] = {}
        for path, site in self._view.sites(QUEUE):
            found.setdefault(site.value, []).append((path, site.name))
        return found
