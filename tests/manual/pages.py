"""The pages of the manual, and their fenced blocks."""

import re
from pathlib import Path

TOP = Path(__file__).parents[2]
FOLDERS = ("docs", "benchmarks")
PAGES = {
    path.relative_to(TOP).as_posix(): path.read_text("utf-8")
    for path in [TOP / "README.md", *(p for f in FOLDERS for p in sorted((TOP / f).rglob("*.md")))]
}
FENCE = re.compile(r"(?ms)^```(\w*)\n(.*?)^```$")


def blocks(page, *languages):
    return [text for language, text in FENCE.findall(PAGES[page]) if language in languages]


def pages_with(*languages):
    return [page for page in PAGES if blocks(page, *languages)]
