"""Lays text out for a terminal's width. Only white space changes."""

import re
from collections.abc import Iterator
from itertools import groupby

_NARROWEST = 30  # with fewer columns, folding does more harm than good
_TAB = 4
_COLOUR = r"\x1b\[[0-9;]*m"
_LINK = r"\x1b\]8;;file:.*?\x1b\]8;;\x1b\\"
_UNSEEN = re.compile(rf"{_COLOUR}|\x1b\]8;;[^\x1b]*\x1b\\")
# A line of code follows its number or span, which is always in colour.
_GUTTER = re.compile(r" *\x1b\[32m *[0-9-]+:?\x1b\[0m:? ?")
# Later rows of other lines hang under a list's item, or under a table's last column.
_LEAD = re.compile(rf"\x1b\[36m[^\x1b]*{_COLOUR} +[0-9]+  |(?:{_COLOUR})? *(?:- )?")
# A note such as "[in login]" is kept on one row, and so is a path with spaces.
_WORD = re.compile(rf"( *)(\x1b\[2m\[[^\x1b]{{1,28}}\]{_COLOUR}|(?:{_LINK}|[^ ])+)")
_PART = re.compile(rf"(?:{_LINK}|[^(,./])*[(,./]?")
_CHARACTER = re.compile(rf"(?:{_COLOUR})*+(?:{_LINK}|.|$)")


def laid_out(text: str, columns: int) -> str:
    """Aligns line numbers, and folds long lines between words under a hanging indent."""
    if columns < _NARROWEST:
        return text
    rows: list[str] = []
    for is_code, run in groupby(text.split("\n"), key=_is_code):
        rows += (_code_rows if is_code else _prose_rows)(list(run), columns)
    return "\n".join(rows)


def _is_code(line: str) -> bool:
    return bool(_GUTTER.match(line)) or _UNSEEN.sub("", line) == "  --"


def _code_rows(lines: list[str], columns: int) -> Iterator[str]:
    gutters = [found[0] if (found := _GUTTER.match(line)) else line for line in lines]
    widest = max(_cells(gutter.rstrip(" ")) for gutter in gutters)
    for gutter, line in zip(gutters, lines, strict=True):
        code = line[len(gutter) :].expandtabs(_TAB)
        lead = " " * (widest - _cells(gutter.rstrip(" "))) + gutter
        hang = min(widest + 3 + len(code) - len(code.lstrip(" ")), columns // 2)
        yield from _folded(lead, code, hang, columns, splits_words=True)


def _prose_rows(lines: list[str], columns: int) -> Iterator[str]:
    for line in lines:
        if _UNSEEN.sub("", line).startswith("Translation: "):
            yield line  # so that it can be copied and run
            continue
        lead = found[0] if (found := _LEAD.match(line)) else ""
        hang = min(_cells(lead), columns // 2) + (4 if lead.endswith("- ") else 0)
        yield from _folded(lead, line[len(lead) :], hang or 2, columns, splits_words=False)


def _folded(lead: str, text: str, hang: int, columns: int, splits_words: bool) -> Iterator[str]:
    """A word that no row can hold is split, or else left for the terminal to wrap."""
    if _cells(lead + text) <= columns:
        yield lead + text
        return
    row, used, room = lead, _cells(lead), columns - hang
    # Blanks that no word follows would be scanned again from each one.
    for gap, word in _WORD.findall(text.expandtabs(_TAB).rstrip(" ")):
        if row == lead:
            gap = gap[: max(hang - used, 0)]  # deep indentation may not fill the row
        for piece in _pieces(word, room) if splits_words else [word]:
            size = _cells(piece)
            if used + len(gap) + size > columns and 0 < size <= room:
                yield row
                row, used, gap = " " * hang, hang, ""
            row, used, gap = row + gap + piece, used + len(gap) + size, ""
            if used > columns:
                used %= columns
    yield row


def _pieces(word: str, room: int) -> Iterator[str]:
    for part in [word] if _cells(word) <= room else _PART.findall(word):
        yield from [part] if _cells(part) <= room else _CHARACTER.findall(part)


def _cells(text: str) -> int:
    """How many columns it takes."""
    seen = _UNSEEN.sub("", text)
    if seen.isascii():
        return len(seen)
    from unicodedata import combining, east_asian_width

    return sum(0 if combining(each) else 1 + (east_asian_width(each) in "WF") for each in seen)
