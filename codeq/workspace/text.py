"""Decodes files as people really save them. Decoded text always ends its lines with "\\n"."""

import codecs
import re

SNIFFED_BYTES = 8000  # as many as git looks at

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODING_LINE = rb"(?:[^\n]*\n)?[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+)"
_STRAY_BYTES = "codeq-stray-bytes"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY_BYTES, _as_windows_1252)


def encoding_of(head: bytes) -> tuple[str, str] | None:
    """The codec and error handler for a file that starts this way, or None if it is binary."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding, _STRAY_BYTES if encoding == "utf-8-sig" else "replace"
    if head.find(b"\0", 0, SNIFFED_BYTES) >= 0:
        return None
    declared = _declared_encoding(head) if head.find(b"coding", 0, 300) >= 0 else None
    return (declared, "replace") if declared else ("utf-8", _STRAY_BYTES)


def decode(data: bytes) -> str | None:
    """A file's text, or None if it is binary."""
    encoding = encoding_of(data)
    return None if encoding is None else with_plain_newlines(data.decode(*encoding))


def is_plain(data: bytes) -> bool:
    """Whether decoding leaves every ASCII byte as it is."""
    return b"\r" not in data and encoding_of(data) == ("utf-8", _STRAY_BYTES)


def with_plain_newlines(text: str) -> str:
    if "\r" not in text:
        return text
    # A lone CR ends a line only in files that have no LF at all, as in most editors.
    return text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")


def _declared_encoding(head: bytes) -> str | None:
    found = re.match(_CODING_LINE, head[:300])
    if found is None:
        return None
    try:
        name = codecs.lookup(found[1].decode()).name
        # Rules out what cannot be a source file's encoding: UTF-16, EBCDIC, rot13, escapes.
        probe = b"#\\u0041\\n+AGE-\n"
        return name if name != "utf-8" and probe.decode(name, "replace") == probe.decode() else None
    except (LookupError, ValueError):
        return None
