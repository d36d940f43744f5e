"""One consistent look at a tree and its index: every lookup that answers are built from."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from codeq.core.facts import Definition, Facts, Link, Reference
from codeq.core.limits import MAX_INDEXED_BYTES, MAX_PARSED_BYTES
from codeq.core.words import MAX_WORD, terms
from codeq.index import roles
from codeq.index.derived import Derived, Records
from codeq.index.records import (
    BINARY,
    MINIFIED,
    UNREADABLE,
    FileRecord,
    unpack_facts,
    unpack_links,
    unpack_references,
)
from codeq.index.store import Store, decode_paths
from codeq.index.tag_rules import TagRule
from codeq.index.tokens import BODY, COUNTS, definition_token
from codeq.index.vocabulary import files_with_words
from codeq.languages.catalog import BY_NAME
from codeq.languages.detection import detect, needs_text
from codeq.workspace.listing import Listing
from codeq.workspace.reader import Reader
from codeq.workspace.secrets import holds_private_key, is_secret_name

if TYPE_CHECKING:
    from codeq.core.workers import Standby
    from codeq.index.resolvers import Resolvers

Value = TypeVar("Value")

_WORTH_A_LOOK = f"problem IS NOT NULL AND (problem != '{BINARY}' OR language IS NOT NULL)"


class Place(NamedTuple):
    """Where and how a tree is being looked at."""

    root: str
    folder: str  # absolute; where the user's relative paths start
    tag_rules: Sequence[TagRule]
    use_ignores: bool
    hide_secrets: bool
    warnings: Sequence[str]
    standby: "Standby | None" = None


class Posting(NamedTuple):
    """The files that have a term about this many times in one field."""

    field: str
    times: int
    files: list[int]


class View:
    """Valid only inside the `Codebase.answer` call that made it.

    `paths` is the tree as it is now. `files` has the records of those that the index is current
    for: all of them, unless the view was asked for with no stage. It is loaded on first use, which
    a text search avoids.
    """

    def __init__(
        self,
        place: Place,
        listing: Listing,
        store: Store,
        files: dict[str, FileRecord] | None,
        status: str,
        derived: Derived | None = None,
    ) -> None:
        """`files` is None if the store agrees with the listing on every file."""
        self.place, self.listing, self.store, self.status = place, listing, store, status
        self.root = place.root
        self.reader = Reader(place.root)
        self._given_files = files
        self._derived = derived or Derived(None if files is None else Records.of(files))
        self._facts: dict[str, Facts] = {}
        self._links: dict[str, list[Link]] = {}
        self.hidden = self.derived("hidden", self._secret_paths) if place.hide_secrets else set()

    @cached_property
    def files(self) -> dict[str, FileRecord]:
        return self.derived("visible", self._visible_records).by_path

    @cached_property
    def by_id(self) -> dict[int, FileRecord]:
        return self.derived("visible", self._visible_records).by_id

    @cached_property
    def paths(self) -> list[str]:
        """In order."""
        hidden, paths = self.hidden, self.listing.files
        return [path for path in paths if path not in hidden] if hidden else list(paths)

    def record(self, path: str) -> FileRecord | None:
        """One file's record, without loading them all."""
        if self._derived.records:
            return self.files.get(path)
        return self.store.record(path) if path in self else None

    def _visible_records(self) -> Records:
        records = self._derived.records = self._derived.records or Records.of(self.store.records())
        hidden = [records.by_path[path] for path in self.hidden if path in records.by_path]
        return records.without(hidden) if hidden else records

    def _current(self, condition: str) -> list[FileRecord]:
        """The current records that meet an SQL condition."""
        given = self._given_files
        return [
            r for r in self.store.records(condition).values() if given is None or r.path in given
        ]

    @cached_property
    def _unknown(self) -> set[str]:
        """The paths that have no current record."""
        given = self._given_files
        return set() if given is None else self.listing.files.keys() - given.keys()

    @cached_property
    def _with_problems(self) -> list[FileRecord]:
        return self.derived("problems", lambda: self._current(_WORTH_A_LOOK))

    def __contains__(self, path: str) -> bool:
        return path in self.listing.files and path not in self.hidden

    def derived(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """A value worked out from the index alone, which a server keeps until the index changes.

        It must hold no view or store, and must not be changed.
        """
        return self._derived.get((key, self.place.hide_secrets), compute)

    def skipped(self) -> dict[str, str]:
        """Why each file is not fully indexed, unless its name says so, as `a.min.js` does."""
        problems = {
            each.path: str(each.problem)
            for each in self._with_problems
            if each.path in self and not (each.problem == MINIFIED and ".min." in each.path)
        }
        return problems | self.listing.skipped

    # Files.

    def read(self, path: str) -> str | None:
        """A file's text as it is now; None if it is binary, huge, unreadable or withheld."""
        text = self.reader.text(path) if path in self else None
        return None if text and self.place.hide_secrets and holds_private_key(text) else text

    def language(self, path: str) -> str | None:
        if path in self.files:
            return self.files[path].language
        text = self.reader.text(path, MAX_PARSED_BYTES) if needs_text(path) else None
        return detect(path, text or "")

    # Words.

    def files_holding(self, literal: str) -> set[str] | None:
        """Paths that may hold this text in some letter case, or None if any might.

        A file outside the set surely does not. The text starts or ends mid-word unless it has
        a space or a punctuation mark there.
        """
        found = files_with_words(self.store, lambda: self._vocabulary, literal)
        return None if found is None else {*self._paths_of(found), *self._unindexed}

    def files_mentioning(self, name: str) -> list[str]:
        """Paths, sorted, that may hold this whole identifier."""
        found = self.files_holding(f" {name} ")
        if found is None:
            return self.paths
        if "_" in name and name.isascii() and name.isidentifier() and len(name) <= MAX_WORD:
            # Its words may stand apart in a file, but its last ranking term is the whole of it.
            for term in terms(name)[-1:]:
                holders = self._paths_of(self.store.matching("terms", f'"{term}:{BODY}"*'))
                found &= {*holders, *self._unknown, *(each.path for each in self._with_problems)}
        return sorted(found)

    def postings(self, term: str) -> list[Posting]:
        """Where a ranking term occurs. The ids may include files that are not in `by_id`."""
        return [
            Posting(token[-2], COUNTS[int(token[-1])], list(map(int, files.split(","))))
            for table in ("terms_posted", "symbols_posted")
            for token, files in self.store.execute(
                f"""SELECT term, group_concat(doc) FROM {table}
                WHERE term >= ?1 || ':' AND term <= ?1 || ';' GROUP BY term""",
                (term,),
            )
        ]

    # Symbols.

    def facts(self, path: str) -> Facts:
        """What was parsed from a file, but for its references."""
        if path not in self._facts:
            blob = self._blob("facts", path)
            self._facts[path] = unpack_facts(blob) if blob else Facts()
        return self._facts[path]

    def references(self, path: str, name: str | None = None) -> list[Reference]:
        """A file's uses of one name, or of every name, in order."""
        record = self.files[path]
        if record.language and BY_NAME[record.language].scanner and record.problem is None:
            from codeq.languages.parsing import scan_references

            return scan_references(record.language, self.read(path) or "", self.facts(path), name)
        blob = self._blob("uses", path)
        return unpack_references(blob, None if name is None else [name]) if blob else []

    def references_to(self, path: str, names: set[str]) -> list[Reference]:
        """A file's uses of any of these names, in order. Quicker than asking for each."""
        language = self.files[path].language
        if language and BY_NAME[language].scanner:
            found = self.references(path, min(names) if len(names) == 1 else None)
            return [each for each in found if each.name in names]
        blob = self._blob("uses", path)
        return unpack_references(blob, names) if blob else []

    def definers(self, name: str) -> list[str]:
        """Paths, sorted, that may define or export this name in some letter case."""
        return sorted(self._paths_of(self.store.matching("symbols", f'"{definition_token(name)}"')))

    def definitions(self, name: str) -> list[tuple[str, Definition]]:
        """Every definition with exactly this name, by path and line."""
        return [
            (path, definition)
            for path in self.definers(name)
            for definition in self.facts(path).definitions
            if definition.name == name
        ]

    def defined_names(self, prefix: str = "") -> list[str]:
        """The names, in lower case, that are defined anywhere and start this way."""
        start = definition_token(prefix)
        sql = "SELECT substr(term, 2) FROM symbols_listed WHERE term >= ? AND term <= ?"
        names = self.store.column(sql, start, start + "\U0010ffff")
        return [name for name in names if self.definers(name)] if self.hidden else names

    # Imports.

    def links(self, path: str) -> list[Link]:
        if path not in self._links:
            blob = self._blob("links", path)
            links = unpack_links(blob) if blob else []
            self._links[path] = [link for link in links if self.hidden.isdisjoint(link.files)]
        return self._links[path]

    def importers(self, path: str) -> list[str]:
        """The files, sorted, with a link of any kind to this one."""
        return self._neighbours("SELECT source FROM edges WHERE target = ?", path)

    def imported(self, path: str) -> list[str]:
        return self._neighbours("SELECT target FROM edges WHERE source = ?", path)

    def edges(self) -> list[tuple[str, str]]:
        """Every (importer, imported) pair, sorted."""
        by_id = self.by_id
        return sorted(
            (by_id[source].path, by_id[target].path)
            for source, target in self.store.execute("SELECT source, target FROM edges")
            if source in by_id and target in by_id
        )

    def siblings(self, path: str) -> list[str]:
        """Files whose top-level names this one sees with no import, as in a Go package."""
        resolver = self._resolvers.for_language(self.files[path].language)
        found = resolver.siblings(path, self.facts(path)) if resolver else ()
        return sorted(each for each in found if each != path and each in self.files)

    @cached_property
    def _resolvers(self) -> "Resolvers":
        from codeq.index.resolvers import Resolvers

        return Resolvers(self.store, self.reader, self.files)

    @cached_property
    def _vocabulary(self) -> list[bytes]:
        return self.derived("vocabulary", lambda: self.store.column("SELECT words FROM vocabulary"))

    @cached_property
    def _unindexed(self) -> list[str]:
        """The paths whose words the index does not know."""
        unread = [
            each.path
            for each in self._with_problems
            if each.size > MAX_INDEXED_BYTES or str(each.problem).startswith(UNREADABLE)
        ]
        return [path for path in (*unread, *self._unknown) if path not in self.hidden]

    def _blob(self, table: str, path: str) -> Any:
        record = self.record(path)
        if record is None:
            raise KeyError(path)
        return self.store.value(f"SELECT data FROM {table} WHERE file = ?", record.id)

    def _neighbours(self, sql: str, path: str) -> list[str]:
        return sorted(self._paths_of(self.store.column(sql, self.files[path].id)))

    def _paths_of(self, ids: Iterable[int]) -> list[str]:
        if not self._derived.records:
            sql = "SELECT path FROM files WHERE id IN (SELECT value FROM json_each(?))"
            paths = decode_paths(self.store.column(sql, str(list(ids))))
            return [path for path in paths if path not in self.hidden]
        by_id = self.by_id
        return [by_id[file].path for file in ids if file in by_id]

    def _secret_paths(self) -> set[str]:
        secret = {each.path for each in self._current(f"roles & {roles.SECRET}")}
        secret.update(filter(is_secret_name, self._unknown))
        links = self.listing.links.items()
        # What a link named .env leads to is that secret, under another name.
        secret.update(target for link, target in links if is_secret_name(link))
        return secret | {link for link, target in links if target in secret}
