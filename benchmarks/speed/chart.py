"""The results as an SVG chart: each bar is a figure as a share of its target."""

from collections.abc import Sequence
from html import escape

from benchmarks.speed import figures
from benchmarks.speed.rows import Row

# Middle tones and no background, so that it reads on a light page and a dark one.
_INK, _MET, _MISSED = "#767d86", "#2f8fd6", "#d9731a"
_WIDTH, _TOP, _ROW_HEIGHT = 1060, 52, 22
_BARS_LEFT, _TARGET_WIDTH = 490, 130
_LONGEST = 2  # targets; a longer bar ends in an arrow


def svg(rows: Sequence[Row]) -> str:
    shown = [row for row in rows if row.target is not None]
    bottom, line = _TOP + _ROW_HEIGHT * len(shown), _BARS_LEFT + _TARGET_WIDTH
    title = "codeq against its speed targets (shorter is better)"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom + 10}" role="img"'
        f' font-family="sans-serif" font-size="12" fill="{_INK}">',
        f"<title>{title}</title>",
        f'<text x="10" y="22" font-size="15" font-weight="bold">{title}</text>',
        *(_bar(row, _TOP + _ROW_HEIGHT * at) for at, row in enumerate(shown)),
        f'<text x="{line}" y="{_TOP - 10}" text-anchor="middle">target</text>',
        f'<path d="M{line} {_TOP - 5}V{bottom}" stroke="{_INK}" stroke-dasharray="4 3"/>',
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _bar(row: Row, top: int) -> str:
    share = row.share_of_target or 0
    length = max(1, round(min(share, _LONGEST) * _TARGET_WIDTH))
    end = "l8 7l-8 7" if share > _LONGEST else "v14"
    work = escape(row.work.replace("`", ""))
    result = escape(f"{figures.summary(row)} ({figures.target(row)}): {figures.verdict(row)}")
    return (
        f'<text x="{_BARS_LEFT - 8}" y="{top + 11}" text-anchor="end">{work}</text>'
        f'<path d="M{_BARS_LEFT} {top}h{length}{end}h-{length}z"'
        f' fill="{_MET if row.met else _MISSED}"/>'
        f'<text x="{_BARS_LEFT + _LONGEST * _TARGET_WIDTH + 14}" y="{top + 11}">{result}</text>'
    )
