"""The results as Markdown."""

from collections.abc import Sequence

from benchmarks.speed import figures
from benchmarks.speed.rows import Row, Skipped

_HEADINGS = ("work", "codeq", "against", "ratio", "worst case", "target", "result", "peak memory")


def markdown(rows: Sequence[Row], skipped: Sequence[Skipped], settings: Sequence[str]) -> str:
    lines = [_line(_HEADINGS), _line(["---"] * len(_HEADINGS)), *(_line(_cells(r)) for r in rows)]
    notes = [f"- {row.work}: {note}." for row in rows for note in row.notes]
    notes += [f"- Skipped {each.work}: {each.reason}." for each in skipped]
    measured = [f"Measured on {setting}." for setting in settings]
    return "\n\n".join("\n".join(part) for part in (lines, notes, measured) if part) + "\n"


def _cells(row: Row) -> list[str]:
    ratios = [case["ratio"] for case in row.cases if "ratio" in case]
    memory = figures.amount(row.memory, "bytes") if row.memory else ""
    if memory and row.peer_memory:
        memory += f" against {figures.amount(row.peer_memory, 'bytes')}"
    verdict = figures.verdict(row)
    return [
        row.work,
        figures.amount(row.value, row.unit),
        f"{row.peer}: {figures.amount(row.peer_value, row.unit)}" if row.peer_value else "",
        figures.times(row.ratio) if row.ratio else "",
        figures.times(max(ratios)) if ratios else "",
        figures.target(row),
        f"**{verdict}**" if verdict and not row.met else verdict,
        memory,
    ]


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"
