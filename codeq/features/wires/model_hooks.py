"""From where a model's row is saved or deleted to the functions that its framework then runs.

Each edge is a guess: the function may be disconnected, or look only at some rows.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from codeq.core.sites import EVENT, MODEL_HOOK, MODEL_WRITE, Site
from codeq.features.wires.edges import BaseJoin, only_to, wire
from codeq.features.wires.receivers import Receivers
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Edge, Meaning, Symbol


class Join(BaseJoin):
    def __init__(self, graph: SymbolGraph) -> None:
        super().__init__(graph)
        self._edges: dict[str, list[Edge]] = {}

    def senders(self) -> Iterator[str]:
        return iter(self._writes)

    def from_file(self, path: str) -> list[Edge]:
        if path not in self._edges:
            writes = (e for e in self._graph.view.sites_in(path) if e.kind == MODEL_WRITE)
            self._edges[path] = [edge for each in writes for edge in self._sent(path, each)]
        return self._edges[path]

    def to(self, targets: Sequence[Symbol]) -> Iterator[Edge]:
        if any(each in targets for *_, functions in self._hooks for each in functions):
            for path in self._writes:
                yield from only_to(targets, self.from_file(path))

    def _sent(self, path: str, write: Site) -> Iterator[Edge]:
        found = (self._types(path, write.line, write.value + each) for each in ("", ".first()"))
        types = next(filter(None, found), ())
        # With no type, the name must say it: `user.save()`, `User.objects.create()`.
        written = write.value.partition(".objects")[0].replace("get_user_model", "User")
        names = {_plain(each.name) for each in types} or {_plain(written)}
        for hook, models, functions in self._hooks:
            fits = set(types) & set(models) if types and models else _plain(hook.value) in names
            if fits and functions and hook.form == write.form:
                label = f"{hook.name} {hook.value.rpartition('.')[2]}"
                place = path, write.line, write.column
                yield wire(self._graph, *place, functions, EVENT, label, is_guess=True)

    def _types(self, path: str, line: int, chain: str) -> Meaning:
        return tuple(each for each in self._graph.type_of(path, line, chain) if each.path)

    @cached_property
    def _hooks(self) -> list[tuple[Site, Meaning, Meaning]]:
        """Each with its model, if that is the project's, and its function."""
        receivers = Receivers(self._graph, MODEL_HOOK)
        return [
            (site, self._types(path, site.line, f"{site.value}()"), receivers.functions(path, site))
            for path, site in receivers.registered
        ]

    @cached_property
    def _writes(self) -> dict[str, list[Site]]:
        found: dict[str, list[Site]] = {}
        for path, site in self._graph.view.sites(MODEL_WRITE):
            found.setdefault(path, []).append(site)
        return found


def _plain(name: str) -> str:
    return name.rpartition(".")[2].removesuffix("()").replace("_", "").lower()
