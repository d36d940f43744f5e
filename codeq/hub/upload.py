"""Writes the documents of an indexed checkout that the engine lacks."""

import os
from collections.abc import Iterator, Mapping
from hashlib import blake2b
from typing import NamedTuple

from codeq.core.errors import CodeqError
from codeq.core.limits import MAX_PARSED_BYTES
from codeq.core.observer import observer
from codeq.core.workers import Failure, batched, run_batches
from codeq.hub.catalog import pack_catalog
from codeq.hub.commit_log import pack_log
from codeq.hub.documents import (
    LOG_FIELD,
    Documents,
    Parsed,
    new_numbers,
    parsed_field,
    stored,
    text_field,
)
from codeq.hub.engine import Json
from codeq.hub.grams import grams_of
from codeq.hub.sources import Checkout
from codeq.hub.terms import NO_TEXT, terms_of
from codeq.index.classify.roles import is_secret
from codeq.index.store.records import BINARY, UNREADABLE, FileRecord, pack_links, unpack_facts
from codeq.index.store.tokens import symbol_tokens, text_tokens
from codeq.index.view import View
from codeq.workspace.reader import Reader
from codeq.workspace.secrets import masked
from codeq.workspace.settings import Settings
from codeq.workspace.text import decode

_FEW_FILES = 40  # are prepared here, as starting workers would take longer
_BYTES_AT_ONCE = 32 << 20  # workers would otherwise run far ahead of the engine


class Uploaded(NamedTuple):
    catalog: int
    numbers: set[int]  # of every document of the commit
    written: int  # files
    size: int
    withheld: int


class _Job(NamedTuple):
    record: FileRecord
    digest: bytes | None
    facts: bytes | None


def upload(
    documents: Documents,
    checkout: Checkout,
    settings: Settings,
    known: Mapping[bytes, int],
    view: View,
) -> Uploaded:
    """`known` has the numbers of documents that may be kept, by key. The view hides secrets."""
    store, fresh = view.store, new_numbers()
    catalog, digests, links = next(fresh), store.files.digests(), _packed_links(view)
    version = repr((store.meta("version"), view.place.formats.encoding)).encode()
    keys = {
        each.id: _key(version, each, digests[path], links.get(each.id))
        for path, each in view.files.items()
    }
    numbers = {file: known.get(key) or next(fresh) for file, key in keys.items()}
    changed = [view.by_id[file] for file, key in keys.items() if key not in known]

    log = _packed_log(checkout, view)

    def new_documents() -> Iterator[tuple[int, Json]]:
        for done, (record, fields) in enumerate(_prepared(view, changed, digests), 1):
            parsed = Parsed(*store.symbols.packed(record.id), links.get(record.id))
            yield numbers[record.id], fields | {"parsed": parsed_field(parsed)}
            observer().progress("Storing", done, len(changed))
        packed = pack_catalog(view, settings, numbers, keys)
        yield catalog, {"catalog": stored(packed), LOG_FIELD: stored(log)}

    documents.add(new_documents())
    size = sum(each.size for each in view.files.values())
    return Uploaded(catalog, {catalog, *numbers.values()}, len(changed), size, view.withheld)


def _packed_log(checkout: Checkout, view: View) -> bytes:
    root, commit, log_folder = checkout
    if not (commit and log_folder):
        return b""
    try:
        folder = log_folder()
    except CodeqError as error:  # the code is worth serving without it
        observer().notice(f"warning: {error.message}")
        return b""
    return pack_log(folder, commit, os.path.join(root, ".git", "codeq-log.db"), view.files)


def _packed_links(view: View) -> dict[int, bytes]:
    """By file, less those to secret files."""
    store = view.store
    links = store.links.packed()
    for secret in filter(None, map(store.files.id_of, view.hidden)):
        for file in view.by_id.keys() & store.links.importers(secret):
            links[file] = pack_links(view.links(view.by_id[file].path))
    return links


def _key(version: bytes, record: FileRecord, digest: bytes | None, links: bytes | None) -> bytes:
    """Of all that a file's document is made from. Another file's coming can change its links."""
    read_as = repr((record.language, record.roles, record.problem, record.size)).encode()
    parts = (version, os.fsencode(record.path), read_as, digest or b"", links or b"")
    return blake2b(b"\0".join(parts), digest_size=10).digest()


def _prepared(
    view: View, records: list[FileRecord], digests: Mapping[str, bytes | None]
) -> Iterator[tuple[FileRecord, Json]]:
    for some in batched(records, lambda each: each.size, _BYTES_AT_ONCE, overhead=0):
        jobs = [_Job(e, digests[e.path], view.store.symbols.packed(e.id)[0]) for e in some]
        outcomes = (
            ((job, _fields(view.reader, job)) for job in jobs)
            if len(jobs) <= _FEW_FILES
            else run_batches(_fields, view.reader, batched(jobs, lambda job: job.record.size))
        )
        for job, fields in outcomes:
            if fields is None or isinstance(fields, Failure):
                raise CodeqError("sync", f"{job.record.path} changed, or could not be read")
            yield job.record, fields


def _fields(reader: Reader, job: _Job) -> Json | None:
    """None if the file is no longer as it was indexed."""
    record, text = job.record, None
    if not str(record.problem).startswith(UNREADABLE):
        try:
            contents = reader.contents(record.path)
        except OSError:
            return None
        if contents.digest() != job.digest:
            return None
        text = decode(contents.data, reader.formats.encoding) if contents.whole else None
    if text is not None:
        text = None if is_secret(record.path, text) else masked(text)
    is_ranked = record.size <= MAX_PARSED_BYTES
    tokens = text_tokens(record.path, text if text and is_ranked else "", is_ranked).terms
    if job.facts:
        tokens += " " + symbol_tokens(unpack_facts(job.facts)).symbols
    terms = terms_of(record, tokens)
    if text is None:
        return {"terms": terms if record.problem == BINARY else f"{terms} {NO_TEXT}"}
    return {"terms": terms, "text": text_field(text), "grams": grams_of(text)}
