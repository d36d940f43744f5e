"""Every word of the tree in a few long strings, for finding the words that hold a substring."""

from collections.abc import Iterable

from codeq.index.store import Store

_MAX_ROWS = 200


def add_words(store: Store, word_lists: Iterable[bytes]) -> None:
    """Append words, known or not: a stale or repeated one only costs a little time."""
    words = set(b" ".join(word_lists).split())
    if words:
        store.execute("INSERT INTO vocabulary VALUES (?)", (b" %b " % b" ".join(words),))


def compact_vocabulary(store: Store, force: bool) -> None:
    rows = store.value("SELECT count(*) FROM vocabulary")
    if rows > (1 if force else _MAX_ROWS):
        store.execute(
            """DELETE FROM vocabulary;
            INSERT INTO vocabulary
            SELECT CAST(' ' || coalesce(group_concat(term, ' '), '') || ' ' AS BLOB)
            FROM words_listed"""
        )


def words_holding(vocabulary: Iterable[bytes], part: str, limit: int) -> list[str] | None:
    """The words that hold `part`, in which a space marks an end; None if over `limit` do."""
    needle = part.encode()
    words: set[bytes] = set()
    for text in vocabulary:
        at = text.find(needle)
        while at >= 0:
            end = text.find(b" ", at + 1)
            words.add(text[text.rfind(b" ", 0, at + 1) + 1 : end])
            if len(words) > limit:
                return None
            at = text.find(needle, end)
    return sorted(word.decode() for word in words)
