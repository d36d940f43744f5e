"""What the index holds about a file, and how its facts are packed for storage."""

import marshal
import zlib
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from itertools import repeat
from typing import Any

from codeq.core.facts import Definition, Facts, Import, Link, Reference
from codeq.core.shared_tuple import MANY, SharedTuple
from codeq.core.sites import Segment, Site, Target
from codeq.core.tuples import NamedTuple

BINARY = "binary"
MINIFIED = "minified, so not parsed"
PARSER = "the parser"  # starts the `problem` of a file that crashed or hung one
UNREADABLE = "unreadable"  # starts the `problem` of a file that could not be read

PackedReferences = dict[str, list[Any]]  # by name: the other fields of each, end to end


class Stage(IntEnum):
    """The stages' names. An answer waits only for the stages that it needs.

    A file goes through the first three in order, and its record says how far it has come. Any
    later one stands apart: its number implies nothing, and its declaration says what it needs.
    """

    TEXT = 1  # language, roles and words
    SYMBOLS = 2  # definitions, raw imports, references, sites and tags
    LINKS = 3  # imports resolved to files
    HISTORY = 4  # the commit log


class FileIdentity(NamedTuple):
    """What one reading of a file shows it to be."""

    signature: int
    digest: bytes | None  # None if the file is too large to read whole
    size: int
    language: str | None
    roles: int
    problem: str | None
    has_stray_bytes: bool = False  # it is not UTF-8, and nothing says what it is


class FileRecord(NamedTuple):
    id: int
    path: str
    signature: int
    stage: int
    size: int
    language: str | None
    roles: int  # flags from `index.classify.roles`
    problem: str | None  # why it is not fully indexed
    tags: str  # separated by spaces
    body_length: int  # in terms, as are the next two
    name_length: int
    doc_length: int
    importers: int  # how many files import it


class IndexDamaged(Exception):
    """What is stored cannot be trusted, so the index must be built again."""


def pack_facts(facts: Facts) -> bytes:
    """All but the references. Definitions are packed apart, as most resolvers need none."""
    head = _pack((_columns(facts.imports), *facts[3:]))
    return (
        len(head).to_bytes(4)
        + head
        + _pack(tuple(map(_shared, _columns(facts.definitions))), version=4)
    )


def unpack_facts(blob: bytes, with_definitions: bool = True) -> Facts:
    end = 4 + int.from_bytes(blob[:4])
    imports, *rest = _unpack(blob[4:end])
    definitions = _rows(Definition, _unpack(blob[end:])) if with_definitions else ()
    return Facts(definitions, _rows(Import, imports), (), *rest)


def references_named(name: str, values: list[Any]) -> list[Reference]:
    fields = iter(values)
    rows = zip(repeat(name), fields, fields, fields, fields, strict=False)
    return list(map(tuple.__new__, repeat(Reference), rows))


def pack_references(references: Iterable[Reference]) -> bytes:
    """By name, so that looking for one name builds no others."""
    by_name: PackedReferences = {}
    for reference in references:
        by_name.setdefault(reference.name, []).extend(reference[1:])
    return _pack(by_name, version=4)


def unpack_references(blob: bytes) -> PackedReferences:
    by_name: PackedReferences = _unpack(blob)
    return by_name


def pack_links(links: Iterable[Link]) -> bytes:
    return _pack(
        [(tuple(link.source), link.status, tuple(link.files), link.member) for link in links]
    )


def unpack_links(blob: bytes) -> list[Link]:
    new = tuple.__new__
    return [
        new(Link, (new(Import, source), status, _one_copy(files) if files[MANY:] else files, name))
        for source, status, files, name in _unpack(blob)
    ]


@lru_cache(maxsize=256)
def _one_copy(files: tuple[str, ...]) -> tuple[str, ...]:
    """Every importer of a package lists all its files."""
    return SharedTuple(files)


SiteRow = tuple[str, str, str, bytes]  # the kind, name and role, and the rest packed


def pack_site(site: Site) -> SiteRow:
    kind, name, line, column, role, target, segments, *rest = site
    plain: Any = (line, column, tuple(target), [tuple(each) for each in segments], *rest)
    return kind, name.encode(errors="replace").decode(), role, marshal.dumps(plain, 2)


def unpack_site(row: SiteRow) -> Site:
    kind, name, role, blob = row
    try:
        line, column, target, segments, *rest = marshal.loads(blob)
    except (ValueError, EOFError, TypeError) as error:
        raise IndexDamaged(str(error)) from error
    segments = tuple(Segment(*each) for each in segments)
    return Site(kind, name, line, column, role, Target(*target), segments, *rest)


def _columns(rows: Iterable[tuple[Any, ...]]) -> tuple[Any, ...]:
    return tuple(zip(*rows, strict=True))


def _shared(column: tuple[Any, ...]) -> tuple[Any, ...]:
    """With equal values as one object, which is stored and unpacked only once."""
    return tuple(map({}.setdefault, column, column))


def _rows(kind: type[tuple[Any, ...]], columns: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(map(tuple.__new__, repeat(kind), zip(*columns, strict=True)))


def _pack(value: Any, version: int = 2) -> bytes:
    # Version 2 shares no objects, so equal values give equal bytes.
    return zlib.compress(marshal.dumps(value, version), 1)


def _unpack(blob: bytes) -> Any:
    try:
        return marshal.loads(zlib.decompress(blob))
    except (zlib.error, ValueError, EOFError, TypeError) as error:
        raise IndexDamaged(str(error)) from error
