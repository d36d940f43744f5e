"""Runs a program, timing it and watching the memory of all its processes through /proc."""

import os
import re
import shlex
import subprocess
import tempfile
import threading
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

_SHORTEST_PAUSE = 0.002
# A look at memory costs CPU, so a timed run rests this many times as long between looks.
GENTLY, CLOSELY = 40, 1


class Unavailable(Exception):
    """Something is not on this machine, so the rows that need it are skipped."""


class Failed(Exception):
    """A program ended in an error."""


@dataclass
class Memory:
    """Peaks in bytes."""

    total: int = 0  # PSS summed over the processes, so that a shared page counts once
    largest: int = 0  # the resident size of any one process


@dataclass(frozen=True)
class Outcome:
    seconds: float
    output: bytes
    memory: Memory


def run(
    command: Command,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    *,
    statuses: Collection[int] = (0,),
    watch: int | None = None,
    helpers: Collection[int] = (),
) -> Outcome:
    """`watch` is GENTLY or CLOSELY; `helpers` are running processes whose memory counts too."""
    words = [str(word) for word in command]
    # Files, not pipes: this process then takes no CPU from the one being timed.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        try:
            child = subprocess.Popen(
                words,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
            )
        except OSError as error:
            raise Unavailable(f"cannot run {words[0]}: {error.strerror}") from error
        with child, watching([child.pid, *helpers], watch) as memory:
            status = child.wait()
            seconds = time.perf_counter() - started
        if status not in statuses:
            errors.seek(0)
            said = " ".join(errors.read().decode(errors="replace").split())[-400:]
            shown = shlex.join([Path(words[0]).name, *words[1:]])[:200]
            raise Failed(f"`{shown}` exited with status {status}: {said}")
        output.seek(0)
        return Outcome(seconds, output.read(), memory)


def text_of(command: Command, folder: Path | None = None) -> str:
    return os.fsdecode(run(command, folder).output).strip()


@contextmanager
def watching(roots: Collection[int], rest: int | None) -> Iterator[Memory]:
    """The peak memory of these processes and their descendants while the block runs."""
    memory = Memory()
    if rest is None:
        yield memory
        return
    finished = threading.Event()

    def sample() -> None:
        strangers: set[int] = set()
        while True:
            started = time.thread_time()
            family = _family(roots, strangers)
            total = sum(_field(pid, "smaps_rollup", "Pss") for pid in family)
            memory.total = max(memory.total, total)
            memory.largest = max(memory.largest, *(_field(p, "status", "VmHWM") for p in family))
            if finished.wait(max(_SHORTEST_PAUSE, rest * (time.thread_time() - started))):
                return

    thread = threading.Thread(target=sample, daemon=True)
    thread.start()
    try:
        yield memory
    finally:
        finished.set()
        thread.join()


def _family(roots: Collection[int], strangers: set[int]) -> set[int]:
    """`strangers` remembers unrelated processes, so that each is looked at only once."""
    parents = {}
    for pid in {int(name) for name in os.listdir("/proc") if name.isdigit()} - strangers:
        with suppress(OSError):
            parents[pid] = int(
                Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[1]
            )
    family = set(roots)
    while children := {pid for pid, parent in parents.items() if parent in family} - family:
        family |= children
    strangers.update(parents.keys() - family)
    return family


def _field(pid: int, file: str, name: str) -> int:
    try:
        listing = Path(f"/proc/{pid}/{file}").read_text(errors="replace")
    except OSError:
        return 0
    found = re.search(rf"^{name}:\s+(\d+) kB", listing, re.MULTILINE)
    return int(found[1]) * 1024 if found else 0
