"""Keeps recently used documents. They never change, so no answer depends on what is kept."""

from codeq.core.cache import Cache

_ENTRY_BYTES = 300


class Fields(Cache[bytes]):
    """Stored fields, by repository, document's number and field's name."""

    def keep(self, repo: str, number: int, field: str, value: bytes) -> None:
        self.put((repo, number, field), value, len(value) + _ENTRY_BYTES)
