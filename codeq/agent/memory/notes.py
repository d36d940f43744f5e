"""One note: its name, and its text with the front matter that codeq adds."""

import json
import re
from typing import NamedTuple

from codeq.core.errors import CodeqError, quoted
from codeq.core.lines import shortened

FORMAT = 1
MAX_NOTE_BYTES = 64 * 1024
_SUMMARY_CHARS = 160
_NAME = r"\w(?:[\w. -]{0,62}\w)?"
_DEVICE = r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?"  # Windows cannot check these out
_FIELD = re.compile(r"([\w-]+)[ \t]*:(.*)")


class Note(NamedTuple):
    text: str
    cites: dict[str, str]  # path -> digest of the file when the note was saved
    format: int = FORMAT
    description: str = ""
    other_fields: tuple[str, ...] = ()  # front matter written by hand, as it stood

    @property
    def summary(self) -> str:
        lines = (line.strip("# \t") for line in (self.description, *self.text.split("\n")))
        return shortened(" ".join(next(filter(None, lines), "").split()), _SUMMARY_CHARS)


def is_name(name: str) -> bool:
    return bool(re.fullmatch(_NAME, name)) and not re.fullmatch(_DEVICE, name)


def checked_name(name: object, what: str) -> str:
    if not isinstance(name, str) or not is_name(name):
        raise CodeqError(
            "bad_note",
            f"{quoted(str(name))} cannot name {what}: use up to 64 letters, digits, spaces, "
            "'-', '_' and '.', with a letter or digit at each end",
        )
    return name


def parse_note(source: str) -> Note:
    """Any text is a note: what is not front matter is its body."""
    header, body = _split(source)
    fields, others = {}, []
    for line in header:
        found = _FIELD.match(line)
        key = found[1].lower() if found else ""
        if found:
            fields[key] = found[2].strip()
        if key not in ("format", "cites"):
            others.append(line)
    version = re.match(r"['\"]?([0-9]{1,9})", fields.get("format", ""))
    return Note(
        body.strip("\n"),
        _cites(fields.get("cites", "")),
        int(version[1]) if version else FORMAT,
        fields.get("description", "").strip("'\""),
        tuple(others),
    )


def note_source(note: Note) -> str:
    cites = [f"cites: {json.dumps(note.cites)}"] if note.cites else []
    return "\n".join(["---", f"format: {FORMAT}", *note.other_fields, *cites, "---", note.text, ""])


def _split(source: str) -> tuple[list[str], str]:
    lines = source.lstrip().split("\n")
    fences = [at for at, line in enumerate(lines) if line.rstrip() == "---"]
    if len(fences) > 1 and fences[0] == 0:
        header = lines[1 : fences[1]]
        if any(map(_FIELD.match, header)):  # otherwise they are two horizontal rules
            return header, "\n".join(lines[fences[1] + 1 :])
    return [], source


def _cites(value: str) -> dict[str, str]:
    try:
        cites, _ = json.JSONDecoder().raw_decode(value)  # a comment may follow
    except (ValueError, RecursionError):
        return {}
    return {path: str(digest) for path, digest in cites.items()} if isinstance(cites, dict) else {}
