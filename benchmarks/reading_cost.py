"""How many characters an agent reads before it opens a right file, with codeq and with ripgrep.

    python -m benchmarks.reading_cost TREES LABELS [--rg PATH]

LABELS is a folder of NAME.jsonl files, each line a {"query", "relevant"} about TREES/NAME.

Both agents search once and read all that the search prints. They then open its files in order,
reading up to 2,000 lines of each, until they come to a relevant one or have opened ten. The
relevant file is not counted, as both must read it. A miss costs all that was read.

- codeq: the MCP tool `ask`, given only the question.
- plain ripgrep: the 20 files with the most lines that hold any word of the question, stop words
  aside (`rg -c -i -F`). Only that list is read, not the matching lines.
- careful ripgrep: the same, but without tests, docs and data, and ordered by how many of the words
  a file holds, with two more for each that is in its path.
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from codeq.index.codebase import Codebase
from codeq.index.warm import Warm
from codeq.ops.local_searcher import LocalSearcher

TARGET = 0.2
_MOST_FILES, _MOST_LINES, _LISTED = 10, 2000, 20
_NOT_SOURCE = [
    f"--iglob=!{glob}"
    for glob in """test tests __tests__ *_test.* *.test.* docs docs_src doc examples benchmarks
    *.md *.rst *.txt *.json *.lock *.map *.svg *.html""".split()
]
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
    printed, shown = LocalSearcher(codebase).call_tool("ask", {"question": question})
    return Search(printed, list(dict.fromkeys(each.path for each in shown or ())))


def _counts(rg: str, root: Path, words: Sequence[str], *options: str) -> Counter[str]:
    patterns = [part for word in words for part in ("-e", word)]
    command = [rg, "--no-config", "--no-require-git", "-c", "-i", "-F", *options, *patterns]
    done = subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True)
    rows = (line.rpartition(":") for line in done.stdout.decode(errors="replace").splitlines())
    return Counter({path: int(count) for path, _, count in rows})


def _with_ripgrep(rg: str, root: Path, question: str) -> tuple[Search, Search]:
    """The plain search and the careful one."""
    found = dict.fromkeys(re.findall(r"\w+", question.lower()))
    words = [word for word in found if word not in _STOP_WORDS] or [question]
    lines = _counts(rg, root, words)
    held = Counter(path for word in words for path in _counts(rg, root, [word], *_NOT_SOURCE))

    def promise(path: str) -> tuple[int, int]:
        return held[path] + 2 * sum(word in path.lower() for word in words), lines[path]

    def listed(paths: Collection[str], key: Callable[[str], Any]) -> Search:
        best = sorted(sorted(paths), key=key, reverse=True)[:_LISTED]
        return Search("".join(f"{path}:{lines[path]}\n" for path in best), best)

    return listed(lines, lines.get), listed(held, promise)


def _cost(search: Search, root: Path, relevant: Collection[str]) -> Cost:
    read = 0
    for path in search.paths[:_MOST_FILES]:
        if path in relevant:
            return Cost(len(search.printed), read, True)
        lines = (root / path).read_text("utf-8", "replace").splitlines(keepends=True)
        read += sum(map(len, lines[:_MOST_LINES]))
    return Cost(len(search.printed), read, False)


def _print_table(costs: dict[str, list[Cost]]) -> None:
    print(f"Characters a question, over {len(costs['codeq'])}. The aim is a ratio of {TARGET}.\n")
    print("| method | search | wrong files | mean | median | reached | codeq's mean over this |")
    print("|---" * 7 + "|")
    ours = statistics.fmean(cost.total for cost in costs["codeq"])
    for method, each in costs.items():
        search, wrong, reached = map(statistics.fmean, zip(*each, strict=True))
        median = statistics.median(cost.total for cost in each)
        figures = " | ".join(f"{n:,.0f}" for n in (search, wrong, search + wrong, median))
        print(f"| {method} | {figures} | {reached:.0%} | {ours / (search + wrong):.2f} |")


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
    costs: dict[str, list[Cost]] = {"codeq": [], "plain ripgrep": [], "careful ripgrep": []}
    for file in files:
        root = (options.trees / file.stem).resolve()
        codebase = Codebase(str(root), str(root), warm=Warm())
        for row in map(json.loads, filter(str.strip, file.read_text("utf-8-sig").split("\n"))):
            searches = (_with_codeq(codebase, row["query"]), *_with_ripgrep(rg, root, row["query"]))
            for each, search in zip(costs.values(), searches, strict=True):
                each.append(_cost(search, root, row["relevant"]))
    _print_table(costs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
