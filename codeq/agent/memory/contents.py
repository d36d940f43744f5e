"""`MEMORY.md`: a line for each note, among whatever people have written there."""

import re
from collections.abc import Mapping

from codeq.agent.memory.notes import FORMAT

INDEX_FILE = "MEMORY.md"
_MARK = re.compile(r"\s*<!--\s*codeq memory, format ([0-9]{1,9})\s*-->\s*", re.IGNORECASE)
_ENTRY = re.compile(r"- \[([^\]]{1,64})\]\(<?\1\.md>?\):(.*)", re.IGNORECASE)


def format_of(lines: list[str]) -> int:
    return max((int(found[1]) for line in lines if (found := _MARK.fullmatch(line))), default=0)


def entry_of(line: str) -> tuple[str, str] | None:
    """The name and summary on a line that has the shape which codeq writes."""
    found = _ENTRY.match(line)
    return (found[1], found[2].strip()) if found else None


def is_remark(line: str) -> bool:
    return bool(line.strip()) and not entry_of(line) and not _MARK.fullmatch(line)


def reconciled(lines: list[str], summaries: Mapping[str, str], saved: str = "") -> list[str]:
    """The lines with one entry for each note, and the `saved` note's summary renewed."""
    unlisted = {name.casefold(): name for name in summaries}
    kept = [] if format_of(lines) else [f"<!-- codeq memory, format {FORMAT} -->"]
    for line in lines:
        entry = entry_of(line)
        if entry is None:
            kept.append(line)
        elif name := unlisted.pop(entry[0].casefold(), None):
            kept.append(_entry(name, summaries[name]) if name == saved else line)
    return kept + [_entry(name, summaries[name]) for name in unlisted.values()]


def _entry(name: str, summary: str) -> str:
    link = f"<{name}.md>" if " " in name else f"{name}.md"
    return f"- [{name}]({link}): {summary}".rstrip()
