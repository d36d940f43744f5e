"""What every group of tables is built on."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import apsw

from codeq.index.store.tokens import COUNTS, Posting

FULL_TEXT = """fts5(tokens, content='', contentless_delete=1, detail=none,
    tokenize="ascii tokenchars ':=_'")"""
# Takes one parameter: the `id_list` of some files.
AMONG = "IN (SELECT value FROM json_each(?))"


class Tables:
    """Some tables, and a named method for each way to read or write them. A file is its id."""

    SCHEMA: ClassVar[str]

    def __init__(self, connection: apsw.Connection) -> None:
        self._connection = connection
        self._execute = connection.execute
        self._execute_many = connection.executemany

    def _rows(self, sql: str, *parameters: Any) -> list[Any]:
        return self._execute(sql, parameters).fetchall()

    def _value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self._execute(sql, parameters).fetchall()
        return rows[0][0] if rows else None

    def _column(self, sql: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self._execute(sql, parameters)]

    def _delete(self, tables: Iterable[str], key: str, files: Iterable[int]) -> None:
        rows = [(file,) for file in sorted(files)]
        for table in tables:
            self._execute_many(f"DELETE FROM {table} WHERE {key} = ?", rows)

    def _add_tokens(self, table: str, rows: Iterable[tuple[int, str | bytes]]) -> None:
        # FTS5 writes out its buffer whenever row ids go down or another statement intervenes.
        self._execute_many(f"INSERT INTO {table} (rowid, tokens) VALUES (?, ?)", sorted(rows))

    def _matching(self, table: str, expression: str) -> list[int]:
        """The files that a full-text query finds."""
        return split_ids(self._value(f"SELECT group_concat(rowid) FROM {table}(?)", expression))

    def _postings(self, table: str, term: str) -> list[Posting]:
        sql = f"""SELECT term, group_concat(doc) FROM {table}
            WHERE term >= ?1 || ':' AND term <= ?1 || ';' GROUP BY term"""
        return [posting_of(*row) for row in self._execute(sql, (term,))]


def posting_of(token: str, joined: str) -> Posting:
    return Posting(token[-2], COUNTS[int(token[-1])], split_ids(joined))


def id_list(files: Iterable[int]) -> str:
    return str(list(files))  # which is JSON


def split_ids(joined: str | None) -> list[int]:
    """Reading one `group_concat` is quicker than reading a row for each file."""
    return list(map(int, joined.split(","))) if joined else []


def decode_paths(paths: Sequence[bytes]) -> list[str]:
    """All in one call, which is several times faster than one by one."""
    return os.fsdecode(b"\0".join(paths)).split("\0") if paths else []
