"""Many MCP clients query one server while the tree changes under it.

    python -m benchmarks.mcp_load DJANGO [--clients 16] [--seconds 60]

DJANGO is an unpacked Django, which is copied first. In each round a client renames a function in
a module of its own, asks at once for the new name or the old one, and then asks an everyday
question. The exit status is 1 on any error or stale answer, or if the server's resident memory is
over 10% higher in the last quarter of the run than in the second. It needs Linux and the tests.
"""

import argparse
import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from mcp import Client

from benchmarks.speed.trees import copied
from tests.mcp_server.support import http_client, http_server, wait_until
from tests.support import commit_all

MOST_GROWTH = 1.1
# A tool, its arguments, and text that a right answer holds.
_EVERYDAY: Sequence[tuple[str, dict[str, Any], str]] = (
    ("ask", {"question": "how are passwords hashed?"}, "hashers.py"),
    ("grep", {"pattern": r"def get_user_model\("}, "auth/__init__.py"),
    ("read", {"path": "django/http/request.py", "start_line": 1, "end_line": 90}, "HttpRequest"),
    ("search", {"query": "csrf middleware"}, "middleware/csrf.py"),
    ("refs", {"symbol": "make_password"}, "base_user.py"),
    ("glob", {"pattern": "django/db/**/query*.py"}, "models/query.py"),
    ("outline", {"path": "django/core/paginator.py"}, "class Page"),
)
_PROBES = (("grep", "pattern"), ("refs", "symbol"), ("search", "query"))


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    edits: int = 0
    errors: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)
    memory: list[int] = field(default_factory=list)

    async def call(self, client: Client, tool: str, arguments: dict[str, Any]) -> str:
        started = time.perf_counter()
        result = await client.call_tool(tool, arguments)
        self.seconds.append(time.perf_counter() - started)
        text = "".join(getattr(part, "text", "") for part in result.content)
        if result.is_error:
            self.errors.append(f"{tool}: {text}")
        return text


async def _client(number: int, url: str, module: Path, deadline: float, tally: Tally) -> None:
    original = module.read_text("utf-8")
    async with http_client(url, mode="legacy" if number % 2 else "auto") as client:
        for turn in count(number):
            if time.monotonic() > deadline:
                return
            old, new = (f"probe{number}x{version:04}" for version in (turn - 1, turn))
            module.write_text(f"{original}\n\ndef {new}():\n    pass\n", "utf-8")
            tally.edits += 1
            tool, argument = _PROBES[turn % len(_PROBES)]
            name = new if turn % 4 else old
            answer = await tally.call(client, tool, {argument: name})
            if f"def {old}" in answer or (name == new and f"def {new}" not in answer):
                tally.stale.append(f"{tool} {name}: {answer[:300]}")
            tool, arguments, expected = _EVERYDAY[turn % len(_EVERYDAY)]
            if expected not in await tally.call(client, tool, arguments):
                tally.errors.append(f"{tool}: the answer lacks {expected}")


async def _load(url: str, pid: int, modules: Sequence[Path], seconds: float) -> Tally:
    tally, deadline = Tally(), time.monotonic() + seconds
    clients = asyncio.gather(
        *(_client(number, url, each, deadline, tally) for number, each in enumerate(modules)),
        return_exceptions=True,
    )
    while time.monotonic() < deadline:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        tally.memory.append(pages * os.sysconf("SC_PAGE_SIZE"))
        await asyncio.sleep(0.25)
    tally.errors += [repr(error) for error in await clients if error]
    return tally


def _report(tally: Tally) -> bool:
    quarter = len(tally.memory) // 4
    memory = [statistics.median(tally.memory[n * quarter :][:quarter]) / 1e6 for n in range(4)]
    cuts = statistics.quantiles(tally.seconds, n=20)
    print(
        f"{len(tally.seconds)} calls and {tally.edits} edits; load average {os.getloadavg()[0]:.1f}"
    )
    print(f"seconds a call: median {cuts[9]:.2f}, 95th percentile {cuts[18]:.2f}")
    print("median resident MB by quarter:", *(f"{each:.0f}" for each in memory))
    print(f"{len(tally.errors)} errors, {len(tally.stale)} stale answers")
    for problem in [*tally.errors[:5], *tally.stale[:5]]:
        print(" ", problem)
    return not tally.errors and not tally.stale and memory[3] <= MOST_GROWTH * memory[1]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("django", type=Path, metavar="DJANGO")
    parser.add_argument("--clients", type=int, default=16, choices=range(1, 33), metavar="N")
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    if not (options.django / "django/utils").is_dir() or not options.seconds >= 5:
        parser.error("DJANGO must hold django/utils, and --seconds must be at least 5")
    with tempfile.TemporaryDirectory() as folder:
        root = copied(options.django, Path(folder, "django"))
        commit_all(root)
        modules = sorted(root.glob("django/utils/[a-z]*.py"))[: options.clients]
        environment = {**os.environ, "CODEQ_CACHE_DIR": f"{folder}/cache"}
        with http_server(root, environment=environment) as served:
            wait_until(lambda: "is ready" in served.log.read_text(), seconds=900)
            tally = asyncio.run(_load(served.url, served.process.pid, modules, options.seconds))
    return 0 if _report(tally) else 1


if __name__ == "__main__":
    sys.exit(main())
