"""Times codeq beside its peers, and writes speed.json, speed.md and speed.svg.

Trees, peers and indexes stay in the work folder, and are reused. Results are merged into any that
the output folder has. A missed target is a result; the exit status is 1 only if a program failed
or two tools disagreed. Memory is read from /proc, so this needs Linux.
"""

import argparse
import os
import sys
import time
from fnmatch import fnmatchcase
from pathlib import Path

from benchmarks.speed import figures
from benchmarks.speed.bench import Bench, default_work_folder
from benchmarks.speed.peers import PEERS
from benchmarks.speed.plan import PLAN
from benchmarks.speed.processes import Failed, Unavailable
from benchmarks.speed.results import Results
from benchmarks.speed.rows import Row, Skipped


def main() -> int:
    options = _parser().parse_args()
    chosen = {name for names in options.only or [PLAN] for name in names}
    out = options.out or options.work / "results"
    try:
        if not Path("/proc/self/smaps_rollup").exists():
            raise Unavailable("this needs Linux, as it reads memory from /proc")
        bench, results = Bench(options), Results(out)
        sound = [_measure(name, bench, results) for name in PLAN if name in chosen]
    except (Failed, Unavailable, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(f"results are in {out}")
    return 0 if all(sound) else 1


def _measure(name: str, bench: Bench, results: Results) -> bool:
    """Says whether everything ran and agreed."""
    started, load = time.monotonic(), os.getloadavg()[0]
    failed = False
    found: list[Row | Skipped]
    try:
        found = list(PLAN[name](bench))
    except (Failed, Unavailable) as error:
        failed = isinstance(error, Failed)
        found = [Skipped(name, str(error))]
    print(f"{name} ({time.monotonic() - started:.0f} s)")
    for each in found:
        print(f"  {_described(each)}", flush=True)
    moment = {"date": time.strftime("%Y-%m-%d", time.gmtime()), "load_before": round(load, 2)}
    results.record(name, found, {**moment, **bench.setting()})
    return not failed and all(row.agrees is not False for row in found if isinstance(row, Row))


def _described(found: Row | Skipped) -> str:
    if isinstance(found, Skipped):
        return f"skipped {found.work}: {found.reason}"
    value = f"{figures.amount(found.value, found.unit)}, " if found.peer else ""
    result = f"{figures.summary(found)} {figures.target(found)} {figures.verdict(found)}"
    return "\n    ".join([f"{found.work}: {value}{result}".strip(), *found.notes])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed", description=__doc__, epilog=f"Names: {', '.join(PLAN)}."
    )
    add = parser.add_argument
    add("--work", type=Path, default=default_work_folder(), metavar="DIR", help="(%(default)s)")
    add("--out", type=Path, metavar="DIR", help="(`results` in the work folder)")
    add("--only", type=_matching, nargs="+", metavar="NAME", help="names, or globs such as '*-mcp'")
    add("--repeats", type=_count, default=7, metavar="N", help="timed runs of a query (7)")
    add(
        "--case-seconds",
        type=float,
        default=2,
        metavar="S",
        help="stop repeating a query once it and its peer have taken this long (2)",
    )
    add("--build-repeats", type=_count, default=3, metavar="N", help="of Django (3); Linux has 1")
    for tree in ("django", "linux"):
        add(f"--{tree}", type=_folder, metavar="DIR", help="copy this, if the work folder has none")
    add("--codeq", type=Path, default=Path(sys.executable).with_name("codeq"), metavar="PROGRAM")
    for peer in PEERS:
        add(f"--{peer}", metavar="PROGRAM")
    return parser


def _matching(pattern: str) -> list[str]:
    if names := [name for name in PLAN if fnmatchcase(name, pattern)]:
        return names
    raise argparse.ArgumentTypeError(f"{pattern!r} matches none of: {', '.join(PLAN)}")


def _count(text: str) -> int:
    if text.isdecimal() and int(text) > 0:
        return int(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")


def _folder(text: str) -> Path:
    if Path(text).is_dir():
        return Path(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a folder")


if __name__ == "__main__":
    sys.exit(main())
