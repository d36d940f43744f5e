"""The long fault runs: `python -m benchmarks.faults`. Linux only; exits 1 on any wrong answer.

Every answer is compared with a plain record of what was written, not with another run of codeq.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import apsw

from codeq.agent.memory import Memory
from codeq.core.errors import CodeqError
from codeq.core.query import Detail, Page, Query
from codeq.index.codebase import Codebase
from codeq.index.warm import Warm
from codeq.languages.parsing import parse
from codeq.ops.local_searcher import LocalSearcher
from codeq.ops.search import SEARCH

Tally = Counter[str]

_NAMES = [f"name{letter}" for letter in "abcdefgh"]
_SETTLE_SECONDS = 0.06
_PROCESSES = 8


class Tree:
    """A small git work tree in which each file defines one of a few names, all of one length."""

    def __init__(self, root: Path, files: int, chance: random.Random) -> None:
        self.root, self.chance = root, chance
        self.defines: dict[str, str] = {}
        self._made = 0
        subprocess.run(["git", "init", "-q", root], check=True)
        for _ in range(files):
            self.add()
        time.sleep(_SETTLE_SECONDS)

    def codebase(self, warm: Warm | None = None) -> Codebase:
        return Codebase(str(self.root), str(self.root), warm=warm)

    def expected(self, name: str) -> list[str]:
        return sorted(path for path, its in self.defines.items() if its == name)

    def is_right(self, codebase: Codebase, name: str, by_symbol: bool) -> bool:
        query = Query(export=name) if by_symbol else Query(content=name)
        report = LocalSearcher(codebase).result(SEARCH, query, Page(detail=Detail.PATHS))
        return sorted(result.path for result in report.results) == self.expected(name)

    # Each edit returns a name whose files it has changed.

    def overwrite(self) -> str:
        return self._write(self._any_file())

    def overwrite_keeping_times(self) -> str:
        path = self._any_file()
        before = (self.root / path).stat()
        name = self._write(path)
        os.utime(self.root / path, ns=(before.st_atime_ns, before.st_mtime_ns))
        return name

    def save_by_renaming(self) -> str:
        return self._write(self._any_file(), through="draft.tmp")

    def add(self) -> str:
        return self._write(self._new_file())

    def rename(self) -> str:
        old, new = self._any_file(), self._new_file()
        (self.root / old).rename(self.root / new)
        self.defines[new] = self.defines.pop(old)
        return self.defines[new]

    def delete(self) -> str:
        if len(self.defines) < len(_NAMES):
            return self.add()
        path = self._any_file()
        (self.root / path).unlink()
        return self.defines.pop(path)

    def _any_file(self) -> str:
        return self.chance.choice(list(self.defines))

    def _new_file(self) -> str:
        self._made += 1
        folder = f"part{self.chance.randrange(6)}"
        (self.root / folder).mkdir(exist_ok=True)
        return f"{folder}/module{self._made}.py"

    def _write(self, path: str, through: str | None = None) -> str:
        name = self.chance.choice([each for each in _NAMES if each != self.defines.get(path)])
        written = self.root / (through or path)
        written.write_text(f"import os\n\ndef {name}():\n    return os.sep\n")
        if through:
            written.replace(self.root / path)
        self.defines[path] = name
        return name


def edits(tree: Tree, count: int) -> Tally:
    """Ask straight after each edit, through one of three openers that share an index."""
    in_place = [tree.overwrite, tree.overwrite_keeping_times, tree.save_by_renaming]
    of_the_set = [tree.add, tree.rename, tree.delete]
    tally = Tally()
    tree.codebase().build(lambda view: None)
    with closing(Warm(watch=True)) as watching:
        openers = [watching, watching, Warm(), None]
        for number in range(count):
            moves_files = tree.chance.random() < 0.03
            name = tree.chance.choice(of_the_set if moves_files else in_place)()
            warm = tree.chance.choice(openers)
            tally["answered from events"] += bool(warm and warm.is_watching)
            tally["wrong"] += not tree.is_right(tree.codebase(warm), name, number % 100 == 0)
            tally["edits"] += 1
            if moves_files:
                # A listing is kept only once the folders are still, and kept ones are at issue.
                time.sleep(_SETTLE_SECONDS)
                for each in openers[1:]:
                    tally["wrong"] += not tree.is_right(tree.codebase(each), name, False)
    return tally


def killed_builds(tree: Tree, count: int) -> Tally:
    """Kill a first build or a refresh at a random moment, then ask."""
    tally, codebase = Tally(), tree.codebase()
    seconds = 0.2
    while tally["kills"] < count:
        name = [tree.overwrite() for _ in range(10)][-1]
        with _forked(partial(codebase.build, lambda view: None, tree.chance.random() < 0.5)) as pid:
            time.sleep(tree.chance.random() * seconds)
            killed = _kill(pid)
        # Aim so that about one build in five ends first, however fast the machine is.
        seconds *= 1.05 if killed else 0.8
        tally["kills" if killed else "ended first"] += 1
        tally["left behind"] += _survivors(pid)
        tally["wrong"] += sum(not tree.is_right(codebase, name, way) for way in (False, True))
    return tally


def killed_memory_writes(tree: Tree, count: int) -> Tally:
    """Kill a process that saves notes without pause. Each that it reported saved must be whole."""
    tally = Tally()
    for number in range(count):
        root = tree.root / f"project{number // 10}"
        root.mkdir(exist_ok=True)
        memory = Memory(str(root))
        reading, writing = os.pipe()
        with (
            _forked(partial(_save_notes, memory, number, reading, writing)) as pid,
            open(reading) as saved,
        ):
            os.close(writing)
            names = [saved.readline().strip()]
            time.sleep(tree.chance.random() / 100)
            tally["kills"] += _kill(pid)
            names += saved.read().split()
        tally["notes"] += len(names)
        tally["left behind"] += _survivors(pid)
        tally["wrong"] += sum(_text_of(memory, name) != name * 100 for name in names)
    return tally


def _save_notes(memory: Memory, writer: int, readers_end: int, report_to: int) -> None:
    os.close(readers_end)  # so that this process ends if the run does
    for number in range(sys.maxsize):
        name = f"note-{writer}-{number % 10}"
        memory.save(name, name * 100)
        os.write(report_to, f"{name}\n".encode())


def _text_of(memory: Memory, name: str) -> str | None:
    with suppress(CodeqError):
        return memory.show(name, "local").text
    return None


def crowds(tree: Tree, count: int) -> Tally:
    """Eight commands at once on an index that is out of date, or damaged."""
    tally = Tally()
    for number in range(count):
        name = [tree.overwrite() for _ in range(10)][-1]
        if number % 2:
            tree.chance.choice(_DAMAGE)(Path(tree.codebase().location.database), tree.chance)
        command = [sys.executable, "-P", "-m", "codeq", "--root", tree.root, "-l"]
        runs = [
            subprocess.Popen(
                [*command, f"--{option}={name}"],
                cwd=tree.root,
                stdout=subprocess.PIPE,
                text=True,
                start_new_session=True,
            )
            for option in ("export", "content") * (_PROCESSES // 2)
        ]
        for run in runs:
            tally["wrong"] += sorted(run.communicate()[0].split()) != tree.expected(name)
            tally["left behind"] += _survivors(run.pid)
            tally["answers"] += 1
    return tally


def _truncate(database: Path, chance: random.Random) -> None:
    os.truncate(database, chance.randrange(database.stat().st_size))


def _garble_a_page(database: Path, chance: random.Random) -> None:
    with database.open("r+b") as file:
        file.seek(4096 * chance.randrange(database.stat().st_size // 4096))
        file.write(chance.randbytes(4096))


def _make_newer(database: Path, chance: random.Random) -> None:
    with closing(apsw.Connection(str(database))) as connection:
        connection.execute("UPDATE meta SET value = '999 9.9' WHERE key = 'version'")


_DAMAGE: list[Callable[[Path, random.Random], None]] = [
    _truncate,
    _garble_a_page,
    _make_newer,
    lambda database, chance: database.unlink(),
]


def damaged_indexes(tree: Tree, count: int) -> Tally:
    """Damage a whole index, then ask anew or through an opener that knew it before."""
    tally = Tally()
    with closing(Warm(watch=True)) as watching:
        for number in range(count):
            codebase = tree.codebase(tree.chance.choice([watching, None]))
            codebase.build(lambda view: view.files, force=True)
            _DAMAGE[number % len(_DAMAGE)](Path(codebase.location.database), tree.chance)
            name = tree.overwrite() if tree.chance.random() < 0.5 else tree.chance.choice(_NAMES)
            tally["wrong"] += sum(not tree.is_right(codebase, name, way) for way in (False, True))
            tally["indexes"] += 1
    return tally


@contextmanager
def _forked(work: Callable[[], object]) -> Iterator[int]:
    """A process with a group of its own. Forking spares each of them Python's start."""
    pid = os.fork()
    if pid == 0:
        try:
            os.setsid()
            work()
        finally:
            os._exit(0)
    try:
        yield pid
    except BaseException:
        with suppress(OSError):
            _kill(pid)
        raise


def _kill(pid: int) -> bool:
    """Whether the process was still at work. Its workers are left to notice by themselves."""
    os.kill(pid, signal.SIGKILL)
    return os.WIFSIGNALED(os.waitpid(pid, 0)[1])


def _survivors(group: int) -> int:
    """How many of a process group still run after five seconds' grace."""
    deadline = time.monotonic() + 5
    while (living := sum(_lives_in(group, each) for each in Path("/proc").glob("[0-9]*"))) and (
        time.monotonic() < deadline
    ):
        time.sleep(0.02)
    return living


def _lives_in(group: int, process: Path) -> bool:
    with suppress(OSError):
        state, _, its_group = (process / "stat").read_text().rpartition(")")[2].split()[:3]
        return int(its_group) == group and state != "Z"
    return False


# Each run, how many times it strikes, and how many files its tree has.
_RUNS: list[tuple[Callable[[Tree, int], Tally], int, int]] = [
    (edits, 10_000, 30),
    (killed_builds, 150, 60),
    (killed_memory_writes, 50, 0),
    (crowds, 10, 60),
    (damaged_indexes, 100, 30),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, help="a share of each run's length")
    parser.add_argument("--only", nargs="+", choices=[run.__name__ for run, _, _ in _RUNS])
    options = parser.parse_args()
    parse("python", "", "a.py")  # so that forked workers need not load the grammar
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for name in ("CODEQ_CACHE_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            os.environ[name] = os.path.join(folder, name)
        for run, count, files in _RUNS:
            if options.only and run.__name__ not in options.only:
                continue
            tree = Tree(Path(folder).resolve() / run.__name__, files, random.Random(options.seed))
            started = sum(os.times()[:4])
            tally = run(tree, max(1, round(count * options.scale)))
            figures = ", ".join(f"{what}: {number}" for what, number in sorted(tally.items()))
            print(f"{run.__name__}: {figures} ({sum(os.times()[:4]) - started:.0f} s of CPU)")
            failures += tally["wrong"] + tally["left behind"]
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
