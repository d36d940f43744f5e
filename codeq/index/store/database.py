"""The SQLite file: opening it, its version, and its transactions."""

import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import apsw

from codeq import __version__
from codeq.index.store.changes import ChangeLog
from codeq.index.store.files import FileTable
from codeq.index.store.history import HistoryTables
from codeq.index.store.library_versions import library_versions
from codeq.index.store.links import LinkTables
from codeq.index.store.records import IndexDamaged
from codeq.index.store.sites import SiteTable
from codeq.index.store.symbols import SymbolTables
from codeq.index.store.tables import Tables
from codeq.index.store.words import WordTables
from codeq.workspace.text import Formats

BUSY_MILLISECONDS = 5000

DAMAGE = (
    IndexDamaged,
    UnicodeDecodeError,
    apsw.ConstraintError,
    apsw.CorruptError,
    apsw.MismatchError,
    apsw.NotADBError,
    apsw.SQLError,
)
UNAVAILABLE = (OSError, apsw.Error)


class Schema:
    """The tables of an index, and its version. An index of another version is built again."""

    def __init__(self, tables: Sequence[type[Tables]], stage_versions: str) -> None:
        self._tables, self._stage_versions = tables, stage_versions
        self.sql = Store.SCHEMA + "".join(each.SCHEMA for each in tables)
        layout = zlib.crc32(self.sql.encode())
        self.version = f"{__version__} {layout} {stage_versions} {library_versions()}"

    def for_formats(self, formats: Formats) -> "Schema":
        """Files that are read another way are stored differently."""
        return Schema(self._tables, f"{self._stage_versions} {formats!a}") if any(formats) else self


class Store(Tables):
    """One connection to an index."""

    SCHEMA = """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
    -- One packed `workspace.listing_cache.CachedListing`, which spares listing the tree again.
    CREATE TABLE listing_cache (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    """

    def __init__(self, connection: apsw.Connection) -> None:
        super().__init__(connection)
        self.files = FileTable(connection)
        self.words = WordTables(connection)
        self.symbols = SymbolTables(connection)
        self.sites = SiteTable(connection)
        self.links = LinkTables(connection)
        self.changes = ChangeLog(connection)
        self.history = HistoryTables(connection)

    @classmethod
    def in_memory(cls, schema: Schema) -> "Store":
        store = cls(apsw.Connection(":memory:"))
        store._create_tables(schema)
        return store

    @classmethod
    def create(
        cls,
        path: str,
        schema: Schema,
        like: "Store | None" = None,
        adopt: "Callable[[Store], bool] | None" = None,
    ) -> "Store":
        """Replace whatever is at the path. The caller holds the lock.

        It is empty, or a copy of `like` that `adopt` changes before any reader can see it.
        If `adopt` returns true, no trace is left of what it deleted.
        """
        from codeq.workspace.file_systems import is_on_network

        delete_database(path)
        draft = f"{path}.new"
        delete_database(draft)
        os.close(os.open(draft, os.O_CREAT | os.O_WRONLY, 0o600))
        store = cls(apsw.Connection(draft))
        try:
            store._execute("PRAGMA synchronous = OFF; PRAGMA auto_vacuum = INCREMENTAL")
            if like and adopt:
                with store._connection.backup("main", like._connection, "main") as backup:
                    backup.step()
                with store.writing():
                    must_erase = adopt(store)
                if must_erase:
                    store._erase_deleted()
            else:
                store._create_tables(schema)
            if not is_on_network(os.path.dirname(path)):  # machines cannot share WAL's memory
                store._execute("PRAGMA journal_mode = WAL").fetchall()
        finally:
            store.close()
        os.replace(draft, path)  # so that no reader ever sees half a schema
        return cls.open(path, schema)

    @classmethod
    def open(cls, path: str, schema: Schema) -> "Store":
        """Open an existing index. Raises one of `DAMAGE` or `UNAVAILABLE`."""
        try:
            inode = os.stat(path).st_ino
            store = cls._checked(apsw.Connection(path, apsw.SQLITE_OPEN_READWRITE), schema)
            if os.path.exists(path) and os.stat(path).st_ino == inode:
                return store
            # SQLite opens the log by name and later, so it may be that of the file's replacement.
            store.close()
            return cls.open(path, schema)
        except (apsw.ReadOnlyError, apsw.CantOpenError):
            if os.access(os.path.dirname(path), os.W_OK) or os.path.exists(f"{path}-wal"):
                raise
        # WAL needs side files, which a read-only folder cannot take.
        from urllib.parse import quote

        flags = apsw.SQLITE_OPEN_READONLY | apsw.SQLITE_OPEN_URI
        address = f"file:{quote(os.fsencode(path))}?immutable=1"
        return cls._checked(apsw.Connection(address, flags), schema)

    @classmethod
    def _checked(cls, connection: apsw.Connection, schema: Schema) -> "Store":
        store = cls(connection)
        try:
            connection.set_busy_timeout(BUSY_MILLISECONDS)
            store._execute("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000")
            if store.meta("version") != schema.version:
                raise IndexDamaged("it is of another version")
        except BaseException:
            store.close()
            raise
        return store

    def _create_tables(self, schema: Schema) -> None:
        with self.writing():
            self._execute(schema.sql)
            self.set_meta("version", schema.version)

    def _erase_deleted(self) -> None:
        """Deleted words stay in the full-text tables' segments, the vocabulary and free pages."""
        tables = self._column("SELECT name FROM sqlite_schema")
        for table in (each for each in tables if f"{each}_idx" in tables):  # as FTS5's have
            self._execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")
        self.words.compact_vocabulary()
        self._execute("VACUUM")

    def check(self) -> None:
        """Look for damage that SQLite reads without complaint. Slow. Raises one of `DAMAGE`."""
        is_sound = self._value("PRAGMA integrity_check(1)") == "ok"
        if not is_sound or self.files.is_garbled() or self.words.is_garbled():
            raise IndexDamaged("its records are garbled")

    def copy_to_memory(self) -> "Store":
        copy = apsw.Connection(":memory:")
        with copy.backup("main", self._connection, "main") as backup:
            backup.step()
        return Store(copy)

    def size(self) -> int:
        return int(self._value("PRAGMA page_count") * self._value("PRAGMA page_size"))

    def shrink(self) -> None:
        self._rows("PRAGMA incremental_vacuum")

    def close(self) -> None:
        self._connection.close(force=True)

    @contextmanager
    def writing(self, fingerprint: str = "") -> Iterator[None]:
        """A transaction. Give a listing's `fingerprint` if the index will then agree with it."""
        self._execute("BEGIN IMMEDIATE")
        try:
            yield
            self.set_meta("fingerprint", fingerprint)
            self.set_meta("generation", os.urandom(8))
            self._execute("COMMIT")
        finally:
            self.end_transaction()

    @contextmanager
    def noting_written_files(self) -> Iterator[set[int]]:
        """Collects the ids of the records that this connection adds, changes or deletes."""
        written: set[int] = set()

        def note(_action: int, _database: str, table: str, row: int) -> None:
            if table == "files":
                written.add(row)

        self._connection.set_update_hook(note)
        try:
            yield written
        finally:
            self._connection.set_update_hook(None)

    def forget_root(self) -> None:
        """Drop all that vouches for the tree at a glance, or for its HEAD."""
        self._execute("DELETE FROM listing_cache; DELETE FROM meta WHERE key GLOB 'head_*'")

    def saved_listing(self) -> bytes | None:
        data: bytes | None = self._value("SELECT data FROM listing_cache")
        return data

    def save_listing(self, data: bytes) -> None:
        """Best effort: it only saves time, so it is not worth waiting or failing for."""
        self._connection.set_busy_timeout(0)
        with suppress(apsw.BusyError, apsw.ReadOnlyError, apsw.FullError, apsw.IOError):
            self._execute("INSERT OR REPLACE INTO listing_cache VALUES (1, ?)", (data,))
        self._connection.set_busy_timeout(BUSY_MILLISECONDS)

    def begin_reading(self) -> None:
        """See one state of the index until `end_transaction`, whatever other processes write."""
        self._execute("BEGIN")
        self.meta("generation")

    def end_transaction(self) -> None:
        if self._connection.in_transaction:
            self._execute("ROLLBACK")

    def meta(self, key: str) -> Any:
        return self._value("SELECT value FROM meta WHERE key = ?", key)

    def set_meta(self, key: str, value: str | bytes | float) -> None:
        self._execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


def delete_database(path: str) -> None:
    # The database goes first, so that no reader makes its side files anew.
    for suffix in ("", "-wal", "-shm", "-journal"):
        with suppress(FileNotFoundError):
            os.unlink(path + suffix)
