"""Checks that codeq's `--content` finds the same lines as ripgrep, for generated patterns.

The two differ by contract in these ways, and no other difference is excused:
  files       codeq searches git's set, which has tracked files that an ignore rule matches.
              ripgrep is given that set by name, less the binary files.
  CRLF        `$` matches before it in codeq. ripgrep gets --crlf for such files.
  Latin-1     codeq decodes what is not UTF-8. ripgrep gets --encoding for such files.
  long lines  codeq shows a window, which must be part of ripgrep's line.
A file that no flag makes ripgrep read as codeq does is left out, and named.
"""

import argparse
import codecs
import json
import os
import re
import shlex
import sys
import tempfile
from base64 import b64decode
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.speed import checks, patterns, peers
from benchmarks.speed.bench import FOUND_OR_NOT, default_work_folder
from benchmarks.speed.checks import Lines
from benchmarks.speed.patterns import Pattern
from benchmarks.speed.processes import Failed, Unavailable, run
from codeq import CodeqError, Project
from codeq.core.lines import counted
from codeq.workspace.text import encoding_of

_PATHS_PER_RUN = 8000
_SAMPLED_FILES = 500


class Comparison:
    def __init__(self, tree: Path, ripgrep: Path) -> None:
        self._project, self._ripgrep = Project(tree), ripgrep
        self._root = Path(self._project.root)
        self._project.build_index()
        self.by_flags: dict[tuple[str, ...], list[str]] = {}
        self.left_out: set[str] = set()
        for result in self._project.search(globs="*", limit=0).results:
            file = self._root / result.path
            data = file.read_bytes() if file.is_file() else b""
            if not data or (encoding := encoding_of(data)) is None:
                continue
            if (flags := _flags_for(data, encoding[0])) is None:
                self.left_out.add(result.path)
            else:
                self.by_flags.setdefault(flags, []).append(result.path)

    def sample_lines(self, seed: int) -> list[str]:
        random, lines = Random(seed), []
        for paths in self.by_flags.values():
            for path in random.sample(paths, min(len(paths), _SAMPLED_FILES)):
                text = (self._root / path).read_text("utf-8", "ignore")
                usable = [*filter(patterns.usable, text.splitlines())]
                lines += random.sample(usable, min(len(usable), 50))
        return lines

    def ours(self, pattern: Pattern) -> Lines:
        report = self._project.search(
            content=pattern.text,
            ignore_case="-i" in pattern.flags,
            word_regexp="-w" in pattern.flags,
            fixed_strings="-F" in pattern.flags,
            limit=0,
        )
        return {
            (result.path, match.line): match.text
            for result in report.results
            if result.path not in self.left_out
            for match in result.matches
        }

    def theirs(self, pattern: Pattern) -> Lines:
        lines = {}
        for flags, paths in self.by_flags.items():
            command = [str(self._ripgrep), "--no-config", "--json", "--text", *flags]
            command += [*pattern.flags, f"--regexp={pattern.text}", "--"]
            for at in range(0, len(paths), _PATHS_PER_RUN):
                some = paths[at : at + _PATHS_PER_RUN]
                output = run([*command, *some], self._root, statuses=FOUND_OR_NOT).output
                for event in map(json.loads, output.splitlines()):
                    if event["type"] == "match":
                        found = event["data"]
                        text = re.sub(r"\r?\n\Z", "", _text(found["lines"]))
                        lines[_text(found["path"]), found["line_number"]] = text
        return lines


def _text(field: dict[str, str]) -> str:
    return field["text"] if "text" in field else os.fsdecode(b64decode(field["bytes"]))


def _flags_for(data: bytes, encoding: str) -> tuple[str, ...] | None:
    """What makes ripgrep read a file as codeq does, or None if nothing can."""
    flags = []
    text = data.decode(encoding, "replace")
    if encoding == "utf-32":
        return None
    if encoding.startswith("utf-8") and data.decode(errors="ignore").encode() != data:
        if not data.decode(errors="ignore").isascii():
            return None  # partly UTF-8
        flags.append("--encoding=windows-1252")
    elif not encoding.startswith("utf-") and not data.isascii():
        if codecs.lookup(encoding).name not in ("iso8859-1", "cp1252"):
            return None  # a `coding:` line, in a name that ripgrep may not know
        flags.append("--encoding=windows-1252")
    if re.search(r"\r(?!\n)", text) and ("\r\n" in text or "\n" not in text):
        return None  # the two would split its lines differently at a lone CR
    return (*flags, "--crlf") if "\r\n" in text else tuple(flags)


def compare(tree: Path, ripgrep: Path, count: int, seed: int) -> bool:
    comparison = Comparison(tree, ripgrep)
    for flags, paths in comparison.by_flags.items():
        print(counted(len(paths), "text file") + (f" with {' '.join(flags)}" if flags else ""))
    for path in sorted(comparison.left_out):
        print(f"left out for its encoding or line ends: {path}")
    if not (sample := comparison.sample_lines(seed)):
        raise Unavailable(f"{tree} has no text to make patterns from")
    agreed = matching = lines = 0
    for pattern in islice(patterns.generate(sample, seed), count):
        expected = comparison.theirs(pattern)
        try:
            fault = checks.differences(comparison.ours(pattern), expected)
        except CodeqError as error:
            fault = f"codeq refused it: {error}"
        if fault:
            print(f"{shlex.join([*pattern.flags, '-e', pattern.text])}: {fault}", flush=True)
        agreed += not fault
        matching += bool(expected)
        lines += len(expected)
    print(
        f"{agreed:,} of {count:,} patterns gave the same lines as ripgrep"
        f" (seed {seed}; {matching:,} matched, {lines:,} lines in all)"
    )
    return agreed == count


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed.agreement",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("tree", type=Path)
    parser.add_argument("--patterns", type=int, default=1000, metavar="N", help="(%(default)s)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="(%(default)s)")
    parser.add_argument("--rg", metavar="PROGRAM")
    parser.add_argument("--work", type=Path, default=default_work_folder(), metavar="DIR")
    options = parser.parse_args()
    if options.patterns < 1:
        parser.error("--patterns must be at least 1")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["CODEQ_CACHE_DIR"] = cache
        try:
            ripgrep = peers.locate("rg", options.work.resolve(), options.rg)
            return 0 if compare(options.tree, ripgrep, options.patterns, options.seed) else 1
        except (CodeqError, Failed, Unavailable, OSError) as error:
            print(f"error: {error}", file=sys.stderr)
            return 2


if __name__ == "__main__":
    sys.exit(main())
