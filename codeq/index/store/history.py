"""The commit log: each commit, the terms of its message, and the commits of each path.

A path here is a file's latest name, and may be one that the tree no longer has.
"""

import marshal
import os
import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol
from zlib import crc32

from codeq.core.limits import MAX_SHOWN_BODY_CHARS
from codeq.core.lines import shortened
from codeq.core.tuples import NamedTuple
from codeq.index.store.tables import AMONG, FULL_TEXT, Tables, id_list, split_ids
from codeq.index.store.tokens import Posting, field_tokens

SUBJECT, BODY = "s", "b"

Changes = Sequence[tuple[str, str, str]]  # as `workspace.git.log.FileChange`


class StoredCommit(NamedTuple):
    id: int
    hash: str
    date: str
    author: str
    subject: str
    body: str  # its start
    paths: list[str]


class RawCommit(NamedTuple):
    """What holds for a commit whichever others follow it."""

    id: int
    subject: str
    is_routine: bool
    subject_length: int
    body_length: int
    changes: Changes


class LogSummary(NamedTuple):
    """Each array is indexed by a commit's id, but for the last, which is by a path's."""

    commits: int = 0
    is_shallow: bool = False
    is_cut: bool = False  # older commits are beyond the limit
    places: Sequence[int] = ()  # 0 for the newest
    voters: Sequence[int] = ()  # 1 if its message says something about its files
    subject_lengths: Sequence[int] = ()
    body_lengths: Sequence[int] = ()
    profile_lengths: Sequence[int] = ()


class CommitLog(Protocol):
    """What ranking reads of a log."""

    def summary(self) -> LogSummary: ...
    def message_postings(self, term: str) -> list[Posting]: ...
    def profile_postings(self, term: str) -> list[Posting]: ...
    def commits(self, ids: Sequence[int]) -> list[StoredCommit]: ...
    def commits_of(self, path: str) -> list[int]: ...
    def files_at(self, paths: Iterable[int]) -> dict[int, int]: ...


class HistoryTables(Tables):
    SCHEMA = f"""
    CREATE TABLE commits (
        id INTEGER PRIMARY KEY,
        hash TEXT NOT NULL,
        parent TEXT NOT NULL,
        date TEXT NOT NULL,
        author TEXT NOT NULL,
        subject TEXT NOT NULL,
        body TEXT NOT NULL,
        is_routine INTEGER NOT NULL,
        subject_length INTEGER NOT NULL,
        body_length INTEGER NOT NULL,
        paths BLOB NOT NULL,  -- by their latest names
        changes BLOB NOT NULL
    );
    CREATE TABLE changed_paths (
        id INTEGER PRIMARY KEY,
        path BLOB NOT NULL UNIQUE,
        commits TEXT NOT NULL,  -- newest first
        profile_digest INTEGER NOT NULL,
        profile_length INTEGER NOT NULL
    );
    CREATE TABLE log_summary (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE VIRTUAL TABLE messages USING {FULL_TEXT};
    CREATE VIRTUAL TABLE messages_posted USING fts5vocab(messages, instance);
    -- For each path, the subjects of its commits as one text.
    CREATE VIRTUAL TABLE profiles USING {FULL_TEXT};
    CREATE VIRTUAL TABLE profiles_posted USING fts5vocab(profiles, instance);
    """

    def summary(self) -> LogSummary:
        data = self._value("SELECT data FROM log_summary")
        if data is None:
            return LogSummary()
        values = marshal.loads(data)
        return LogSummary._make(array("I", v) if isinstance(v, bytes) else v for v in values)

    def message_postings(self, term: str) -> list[Posting]:
        """Of commits' ids."""
        return self._postings("messages_posted", term)

    def profile_postings(self, term: str) -> list[Posting]:
        """Of paths' ids."""
        return self._postings("profiles_posted", term)

    def commits(self, ids: Sequence[int]) -> list[StoredCommit]:
        """In the order given."""
        sql = f"SELECT id, hash, date, author, subject, body, paths FROM commits WHERE id {AMONG}"
        found = {
            row[0]: StoredCommit._make((*row[:-1], _unpacked(row[-1])))
            for row in self._rows(sql, id_list(ids))
        }
        return [found[each] for each in ids]

    def commits_of(self, path: str) -> list[int]:
        """Newest first."""
        sql = "SELECT commits FROM changed_paths WHERE path = ?"
        return split_ids(self._value(sql, os.fsencode(path)))

    def files_at(self, paths: Iterable[int]) -> dict[int, int]:
        """The file that each of these paths now names, if any does."""
        sql = f"""SELECT changed_paths.id, files.id FROM changed_paths JOIN files USING (path)
            WHERE changed_paths.id {AMONG}"""
        return dict(self._rows(sql, id_list(paths)))

    # For a hub, which stores them whole. Ids are joined, as `split_ids` takes them.

    def message_tokens(self) -> list[tuple[str, str]]:
        return self._rows("SELECT term, group_concat(doc) FROM messages_posted GROUP BY term")

    def profile_tokens(self) -> list[tuple[str, str]]:
        return self._rows("SELECT term, group_concat(doc) FROM profiles_posted GROUP BY term")

    def changed_paths(self) -> list[tuple[int, str, str]]:
        """Each with its id and its commits."""
        rows = self._rows("SELECT id, path, commits FROM changed_paths")
        return [(own, os.fsdecode(path), commits) for own, path, commits in rows]

    # For the stage.

    def identities(self) -> dict[tuple[str, str], int]:
        """Ids by hash and parent."""
        rows = self._rows("SELECT hash, parent, id FROM commits")
        return {(name, parent): commit for name, parent, commit in rows}

    def raw_commits(self) -> dict[int, RawCommit]:
        sql = "SELECT id, subject, is_routine, subject_length, body_length, changes FROM commits"
        return {
            row[0]: RawCommit._make((*row[:-1], marshal.loads(row[-1]))) for row in self._rows(sql)
        }

    def add(self, commits: Iterable[tuple[str, str, str, str, str, bool, str, Changes]]) -> None:
        """Each is a hash, parent, date, author, subject, `is_routine`, body and changes."""
        tokens: list[tuple[int, str | bytes]] = []
        sql = "INSERT INTO commits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, x'', ?)"
        for *facts, subject, is_routine, body, changes in commits:
            subject_tokens, subject_length = field_tokens(subject, SUBJECT)
            body_tokens, body_length = field_tokens(re.sub(r"https?://\S+", "", body), BODY)
            packed = marshal.dumps(list(map(tuple, changes)))
            message = subject, shortened(body, MAX_SHOWN_BODY_CHARS)
            self._execute(sql, (*facts, *message, is_routine, subject_length, body_length, packed))
            tokens.append((self._connection.last_insert_rowid(), subject_tokens + body_tokens))
        self._add_tokens("messages", tokens)

    def delete(self, commits: Sequence[int]) -> None:
        self._delete(["commits", "messages"], "rowid", commits)

    def set_paths(self, paths: Mapping[int, Sequence[str]]) -> None:
        """Each commit's. Only those that differ are written."""
        rows = [(os.fsencode("\0".join(each)), commit) for commit, each in sorted(paths.items())]
        self._execute_many("UPDATE commits SET paths = ?1 WHERE id = ?2 AND paths != ?1", rows)

    def set_changed_paths(self, wanted: Mapping[str, tuple[Sequence[int], str]]) -> None:
        """Each path's commits and the text of its profile. Only those that differ are written."""
        rows = {
            (os.fsencode(path), ",".join(map(str, commits)), crc32(text.encode())): text
            for path, (commits, text) in wanted.items()
        }
        stored = self._rows("SELECT id, path, commits, profile_digest FROM changed_paths")
        outdated = [row[0] for row in stored if rows.pop(row[1:], None) is None]
        self._delete(["changed_paths", "profiles"], "rowid", outdated)
        profiles: list[tuple[int, str | bytes]] = []
        for row, text in rows.items():
            tokens, length = field_tokens(text, SUBJECT)
            self._execute("INSERT INTO changed_paths VALUES (NULL, ?, ?, ?, ?)", (*row, length))
            if length:
                profiles.append((self._connection.last_insert_rowid(), tokens))
        self._add_tokens("profiles", profiles)

    def profile_lengths(self) -> dict[int, int]:
        return dict(self._rows("SELECT id, profile_length FROM changed_paths"))

    def set_summary(self, summary: LogSummary) -> None:
        values = [each if isinstance(each, int) else array("I", each).tobytes() for each in summary]
        self._execute("INSERT OR REPLACE INTO log_summary VALUES (1, ?)", (marshal.dumps(values),))


def _unpacked(paths: bytes) -> list[str]:
    return os.fsdecode(paths).split("\0") if paths else []
