"""The tables that a view reads, answered from a catalog and the engine in place of SQLite."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Any

from codeq.core.facts import Facts, Link
from codeq.core.sites import Site
from codeq.core.words import MAX_WORD, terms
from codeq.hub.catalog import Catalog
from codeq.hub.documents import Documents, Parsed
from codeq.hub.engine import Json
from codeq.hub.grams import may_hold
from codeq.hub.reader import Quota, StoredReader
from codeq.hub.terms import counts_in
from codeq.index.classify.tagging import tag_rules_key
from codeq.index.derived import Records
from codeq.index.store.database import Store
from codeq.index.store.files import FileTable
from codeq.index.store.links import LinkTables
from codeq.index.store.records import (
    BINARY,
    FileRecord,
    PackedReferences,
    unpack_facts,
    unpack_links,
    unpack_references,
    unpack_site,
)
from codeq.index.store.sites import SiteTable
from codeq.index.store.symbols import SymbolTables
from codeq.index.store.tokens import Posting, definition_token
from codeq.index.store.words import WordTables

_TERMS_AT_ONCE = 200


class Commit:
    """One commit of one repository, for one answer. `records` may be only some of its files."""

    def __init__(
        self,
        catalog: Catalog,
        records: Records,
        documents: Documents,
        reader: StoredReader,
        quota: Quota,
    ) -> None:
        self.catalog, self.records, self.documents = catalog, records, documents
        self._reader, self._quota = reader, quota
        self._found: dict[str, list[int]] = {}

    def files(self, condition: Json) -> list[int]:
        """The engine also has other commits' documents, which are left out."""
        by_id = self.records.by_id
        if (key := repr(condition)) not in self._found:
            ids = map(self.catalog.ids.get, self.documents.numbers(condition))
            self._found[key] = [file for file in ids if file is not None and file in by_id]
        self._reader.expect(sorted(by_id[file].path for file in self._found[key]))
        return self._found[key]

    def parsed(self, file: int) -> Parsed:
        return self._reader.parsed(self.records.by_id[file].path)

    def keep(self, file: int, part: str, blob: bytes | None) -> None:
        """Counts what the answer will hold, unpacked, until it ends."""
        self._quota.take((self.catalog.numbers[file], part), len(blob or b""))


class _Stored:
    def __init__(self, commit: Commit) -> None:
        self._commit, self._catalog = commit, commit.catalog


class _Files(_Stored, FileTable):
    def with_problems(self) -> dict[str, FileRecord]:
        records = self._commit.records.by_path.items()
        return {p: e for p, e in records if e.problem and (e.problem != BINARY or e.language)}

    def with_stray_bytes(self) -> dict[str, FileRecord]:
        return {}  # they were decoded before they were stored


class _Words(_Stored, WordTables):
    def __init__(self, commit: Commit, likely_terms: Collection[str]) -> None:
        super().__init__(commit)
        self._likely = likely_terms
        self._fetched: dict[str, list[tuple[int, int]]] = {}

    def postings(self, term: str) -> list[Posting]:
        """Those of names and doc comments too."""
        if term not in self._fetched:
            rest = [each for each in self._likely if each != term and each not in self._fetched]
            wanted = [term, *rest[:_TERMS_AT_ONCE]] if term in self._likely else [term]
            self._fetched |= zip(wanted, self._commit.documents.frequencies(wanted), strict=True)
        ids, grouped = self._catalog.ids, defaultdict(list)
        for number, frequency in self._fetched[term]:
            for count in counts_in(frequency) if number in ids else ():
                grouped[count].append(ids[number])
        return [Posting(*count, sorted(files)) for count, files in sorted(grouped.items())]

    def files_with_term(self, term: str) -> list[int]:
        return self._commit.files({"term": {"terms": term}})

    def files_with_text(
        self, literal: str, vocabulary: Callable[[], Iterable[bytes]]
    ) -> list[int] | None:
        if len(self._commit.records.by_id) < len(self._catalog.numbers):
            return None  # the files are narrowed already
        condition = holding(literal)
        return None if condition is None else self._commit.files(condition)


def holding(literal: str) -> Json | None:
    """As for `View.files_holding`, in which any mark or space only ends a word."""
    words = "".join(c if c.isalnum() or c == "_" else " " for c in literal).split()
    longest = sorted(dict.fromkeys(words), key=len, reverse=True)[:4]
    return {"bool": {"filter": f}} if (f := list(filter(None, map(may_hold, longest)))) else None


def naming(name: str) -> Json | None:
    """A query for the parsed files that may have this whole identifier."""
    is_short = len(name) <= MAX_WORD
    whole = terms(name)[-1:] if name.isascii() and name.isidentifier() and is_short else ()
    conditions = [*filter(None, [holding(name)]), *({"term": {"terms": each}} for each in whole)]
    return {"bool": {"filter": conditions}} if conditions else None


class _Symbols(_Stored, SymbolTables):
    def facts(self, file: int, with_definitions: bool = True) -> Facts:
        blob = self._commit.parsed(file).facts
        if with_definitions:
            self._commit.keep(file, "facts", blob)
        return unpack_facts(blob, with_definitions) if blob else Facts()

    def references(self, file: int) -> PackedReferences:
        blob = self._commit.parsed(file).references
        self._commit.keep(file, "references", blob)
        return unpack_references(blob) if blob else {}

    def postings(self, term: str) -> list[Posting]:
        return []  # they come with those of the words

    def files_defining(self, name: str) -> list[int]:
        token = definition_token(name)
        is_known = token[1:] in self._catalog.names
        return self._commit.files({"term": {"terms": token}}) if is_known else []

    def defined_names(self, prefix: str) -> list[str]:
        start = definition_token(prefix)[1:]
        return [name for name in self._catalog.names if name.startswith(start)]

    def providers(self) -> dict[str, list[str]]:
        return self._catalog.providers()


class _Sites(_Stored, SiteTable):
    def of_kind(self, kind: str, name: str | None = None) -> list[tuple[int, Site]]:
        rows = self._catalog.sites.get(kind, ())
        return [(file, unpack_site(row)) for file, row in rows if name in (None, row[1])]

    def mentioning(self, kind: str, text: str) -> list[tuple[int, Site]]:
        rows, wanted = self._catalog.sites.get(kind, ()), text.encode(errors="surrogatepass")
        return [(file, unpack_site(row)) for file, row in rows if wanted in row[3]]

    def counts(self, kind: str) -> dict[int, int]:
        return Counter(file for file, _ in self._catalog.sites.get(kind, ()))

    def has_kind(self, kind: str) -> bool:
        return kind in self._catalog.sites

    def of_file(self, file: int) -> list[Site]:
        return self._catalog.sites_of(file)


class _Links(_Stored, LinkTables):
    def of(self, file: int) -> list[Link]:
        blob = self._commit.parsed(file).links
        return unpack_links(blob) if blob else []

    def importers(self, file: int) -> list[int]:
        return self._catalog.importers.get(file, [])

    def imported(self, file: int) -> list[int]:
        return self._catalog.imported.get(file, [])

    def edges(self) -> list[tuple[int, int]]:
        return self._catalog.edges

    def broken_manifests(self) -> list[str]:
        return self._catalog.broken_manifests()

    def manifests_read_by(self, resolver: str) -> list[str]:
        return []  # that is only for telling which edit outdates links


class EngineStore(Store):
    """It has no connection: only what a view reads."""

    def __init__(self, commit: Commit, likely_terms: Collection[str]) -> None:
        """`likely_terms` are fetched together, once one of them is asked for."""
        self._catalog = commit.catalog
        self.files = _Files(commit)
        self.words = _Words(commit, likely_terms)
        self.symbols = _Symbols(commit)
        self.sites = _Sites(commit)
        self.links = _Links(commit)

    def meta(self, key: str) -> Any:
        return tag_rules_key(self._catalog.tag_rules) if key == "tag_rules" else None
