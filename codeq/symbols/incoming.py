"""Finds the files that may lead to some symbols, under whatever names they reach them by."""

from collections.abc import Container, Iterable, Iterator

from codeq.languages.catalog import BY_NAME
from codeq.languages.templates import template_of
from codeq.symbols.binder import Binder
from codeq.symbols.link_index import taken_by
from codeq.symbols.model import DEFAULT, RESOLVED, Edge, Symbol
from codeq.symbols.template_uses import template_words
from codeq.symbols.tracer import Tracer


class IncomingSearch:
    """Starts from the files that hold a name. Each export that it meets brings in more files."""

    def __init__(self, binder: Binder, symbols: Iterable[Symbol], is_apart: bool = False) -> None:
        self._binder, self._tracer = binder, Tracer(binder, symbols, is_apart)
        self._is_apart = is_apart
        self._pending: dict[str, set[str]] = {}  # the names to look for in each file
        self._asked: set[str] = set()
        self._values: set[str] = set()  # modules that stand for one of the symbols

    def edges(self, ignored: Container[str] = (), only_likely: bool = False) -> Iterator[Edge]:
        """The `ignored` files give no edges, but still pass names on and count as work."""
        tracer, view = self._tracer, self._binder.view
        if len(tracer.targets.by_name) > len(view.files) and not view.parts:
            self._look_everywhere(set(tracer.targets.by_name))
        for name in tracer.targets.by_name:
            self._look_for(name)
        for path in dict.fromkeys(symbol.path for symbol in tracer.targets.symbols or ()):
            self._follow_renamed_exports(path)
            self._follow_implied_names(path)
        seen: set[tuple[str, int, int, object]] = set()
        while self._pending:
            pending, self._pending = self._pending, {}
            for path, names in sorted(pending.items()):
                imports = tracer.imports(path, names, self._values)
                for edge, link in imports:
                    if edge.link and edge.certainty == RESOLVED and link.source.exported_as:
                        self._exported_as(path, link.source.exported_as)
                if path in ignored and not self._renamed_exports(path):
                    tracer.counted_references(path, names, imports)
                    continue
                edges = list(tracer.edges(path, names, imports, only_likely=only_likely))
                if any(edge.certainty == RESOLVED for edge in edges):
                    self._follow_renamed_exports(path)
                for edge in edges:
                    if (
                        place := (path, edge.line, edge.column, self._is_apart and edge.targets)
                    ) not in seen:
                        seen.add(place)
                        yield edge

    def _look_for(self, name: str) -> None:
        if name not in self._asked:
            self._asked.add(name)
            for path in self._binder.possible_users(name, self._tracer.targets.symbols or ()):
                if self._may_have_edges(path):
                    self._pending.setdefault(path, set()).add(name)

    def _look_everywhere(self, names: set[str]) -> None:
        """With more names than files, to ask each file is quicker than to ask for each name."""
        self._asked |= names
        for path in filter(self._may_have_edges, self._binder.view.files):
            if found := self._written_in(path, names):
                self._pending[path] = found

    def _written_in(self, path: str, names: set[str]) -> set[str]:
        view, file = self._binder.view, self._binder.file(path)
        found = set(view.uses(path).names() & names)
        found.update(each.name for each in view.facts(path).definitions)
        found.update(template_words(file.text) if template_of(path) else ())
        for link in view.links(path):
            written = f"{link.source.specifier} {link.source.name}"
            found.update(
                step
                for step in taken_by(link).split(".")
                if step in written or (step in names and path in self._binder.mentioners(step))
            )
        return found & names

    def _may_have_edges(self, path: str) -> bool:
        """A common word is also in thousands of translations and pages of prose."""
        language = self._binder.view.files[path].language
        return bool((language and BY_NAME[language].parser) or template_of(path))

    def _follow_implied_names(self, path: str) -> None:
        """`resources :posts` uses `PostsController`, which its file does not mention."""
        view, wanted = self._binder.view, self._tracer.targets.by_name
        is_implied = self._binder.file(path).rules.implied_names and path in view.files
        if is_implied and view.facts(path).provides:
            for importer in view.importers(path):
                taken = {link.member.rpartition(".")[2] for link in view.links(importer)}
                if names := taken & wanted.keys():
                    self._pending.setdefault(importer, set()).update(names)

    def _exported_as(self, path: str, name: str) -> None:
        if name != DEFAULT or not self._binder.file(path).rules.single_values:
            self._look_for(name)
        elif path not in self._values:
            self._values.add(path)
            for importer in self._binder.view.importers(path):
                self._pending.setdefault(importer, set())

    def _renamed_exports(self, path: str) -> list[str]:
        file = self._binder.file(path)
        return [*file.export_aliases, *([DEFAULT] if DEFAULT in file.defined else [])]

    def _follow_renamed_exports(self, path: str) -> None:
        for name in self._renamed_exports(path):
            if self._tracer.targets.among(self._binder.member(Symbol(path), name)):
                self._exported_as(path, name)
