"""How many characters an agent reads before it opens a right file, with codeq and with ripgrep.

    python -m benchmarks.reading_cost TREES LABELS [--rg PATH]

LABELS is a folder of NAME.jsonl files, each line a {"query", "relevant"} about TREES/NAME.

Both agents search once and read all that the search prints. They then open its files in order,
reading up to 2,000 lines of each, until they come to a relevant one or have opened ten. The
relevant file is not counted, as both must read it. A miss costs all that was read.

- codeq: the MCP tool `ask`, given only the question.
- ripgrep: `rg -c -i -F -e WORD... | sort by count | head -20`, for the question's words less
  stop words. That is kinder than reading the matching lines, which often run to megabytes.
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from codeq.index.codebase import Codebase
from codeq.index.warm import Warm
from codeq.ops.tools import ASK_TOOL, tool_text

TARGET = 0.2
_MOST_FILES, _MOST_LINES, _LISTED = 10, 2000, 20
_STOP_WORDS = frozenset(
    """a an and are as at be by can do does for from how in into is it its of on or that the this
    to what when where which who why with""".split()
)


class Search(NamedTuple):
    printed: str
    paths: Sequence[str]


class Cost(NamedTuple):
    search: int
    wrong_files: int
    reached: bool

    @property
    def total(self) -> int:
        return self.search + self.wrong_files


def _with_codeq(codebase: Codebase, question: str) -> Search:
    printed = tool_text(ASK_TOOL.call(codebase, {"question": question}))
    return Search(printed, re.findall(r"(?m)^- (.+?)(?: [(\[].*)?$", printed))


def _with_ripgrep(rg: str, root: Path, question: str) -> Search:
    words = [word for word in re.findall(r"\w+", question) if word.lower() not in _STOP_WORDS]
    patterns = [part for word in words or [question] for part in ("-e", word)]
    command = [rg, "--no-config", "--no-require-git", "-c", "-i", "-F", *patterns]
    done = subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True)
    rows = [line.rpartition(":") for line in done.stdout.decode(errors="replace").splitlines()]
    best = sorted(rows, key=lambda row: (-int(row[2]), row[0]))[:_LISTED]
    return Search("".join("".join(row) + "\n" for row in best), [row[0] for row in best])


def _cost(search: Search, root: Path, relevant: Collection[str]) -> Cost:
    read = 0
    for path in search.paths[:_MOST_FILES]:
        if path in relevant:
            return Cost(len(search.printed), read, True)
        lines = (root / path).read_text("utf-8", "replace").splitlines(keepends=True)
        read += sum(map(len, lines[:_MOST_LINES]))
    return Cost(len(search.printed), read, False)


def _print_table(costs: dict[str, list[Cost]]) -> None:
    print("| method | search | wrong files | mean | median | reached |\n|---|---|---|---|---|---|")
    for method, each in costs.items():
        search, wrong, reached = map(statistics.fmean, zip(*each, strict=True))
        median = statistics.median(cost.total for cost in each)
        figures = " | ".join(f"{n:,.0f}" for n in (search, wrong, search + wrong, median))
        print(f"| {method} | {figures} | {reached:.0%} |")
    ours, theirs = (sum(cost.total for cost in each) for each in costs.values())
    print(f"\n{len(costs['codeq'])} questions: {ours / theirs:.3f} of the baseline (aim: {TARGET})")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("trees", type=Path, metavar="TREES")
    parser.add_argument("labels", type=Path, metavar="LABELS")
    parser.add_argument("--rg", default="rg", metavar="PATH")
    options = parser.parse_args()
    files, rg = sorted(options.labels.glob("*.jsonl")), shutil.which(options.rg)
    if rg is None or not files:
        parser.error(f"{options.labels} has no .jsonl files" if rg else "ripgrep is not installed")
    if missing := [file.stem for file in files if not (options.trees / file.stem).is_dir()]:
        parser.error(f"{options.trees} lacks {', '.join(missing)}")
    costs: dict[str, list[Cost]] = {"codeq": [], "ripgrep": []}
    for file in files:
        root = (options.trees / file.stem).resolve()
        codebase = Codebase(str(root), str(root), warm=Warm())
        for row in map(json.loads, filter(str.strip, file.read_text("utf-8-sig").split("\n"))):
            question, relevant = row["query"], row["relevant"]
            costs["codeq"].append(_cost(_with_codeq(codebase, question), root, relevant))
            costs["ripgrep"].append(_cost(_with_ripgrep(rg, root, question), root, relevant))
    _print_table(costs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
