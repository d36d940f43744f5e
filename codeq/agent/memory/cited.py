"""The files that a note mentions, and whether they have changed since."""

import re
from contextlib import suppress
from hashlib import sha256
from itertools import islice

from codeq.core.limits import MAX_PARSED_BYTES
from codeq.workspace.reader import Reader
from codeq.workspace.secrets import is_secret_name

MAX_CITES = 50
_MAX_PATH_CHARS = 400
# Paths with spaces are in backticks; brackets and parentheses occur in route folders.
_MENTIONS = (r"`([^`\n:#]+)[`:#]", r"[\w@+./\[\]()$-]+", r"[\w@+./-]+")


class CitedFiles:
    """Make one for each look at the notes: it reads each file once."""

    def __init__(self, root: str) -> None:
        self._reader = Reader(root)
        self._digests: dict[str, str | None] = {}

    def mentioned_in(self, text: str) -> dict[str, str]:
        words = {word for pattern in _MENTIONS for word in re.findall(pattern, text)}
        paths = {word.lstrip("(").rstrip(".)").removeprefix("./") for word in words}
        found = ((path, digest) for path in sorted(paths) if (digest := self._digest(path)))
        return dict(islice(found, MAX_CITES))

    def changed(self, cites: dict[str, str]) -> list[str]:
        checked = islice(cites.items(), MAX_CITES)
        return [path for path, digest in checked if self._digest(path) != digest]

    def _digest(self, path: str) -> str | None:
        if path not in self._digests:
            text = self._text(path)
            # Of the decoded text, so that a checkout with other line ends changes nothing.
            data = (text or "").encode("utf-8", "replace")
            self._digests[path] = None if text is None else sha256(data).hexdigest()[:16]
        return self._digests[path]

    def _text(self, path: str) -> str | None:
        parts = set(re.split(r"[/\\]", path.lower()))
        if len(path) <= _MAX_PATH_CHARS and parts.isdisjoint({"", ".", "..", ".git"}):
            with suppress(ValueError):  # a NUL or a lone surrogate
                target = self._reader.target(path)
                if target and not is_secret_name(path) and not is_secret_name(target):
                    return self._reader.text(target, MAX_PARSED_BYTES)
        return None
