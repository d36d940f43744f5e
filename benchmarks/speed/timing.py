"""Times cases against a peer, in turn, and sums them up as a row."""

import time
from collections.abc import Callable, Iterable
from statistics import mean, median
from typing import NamedTuple

from benchmarks.speed.bench import Bench
from benchmarks.speed.processes import CLOSELY, Outcome
from benchmarks.speed.rows import Row

# Takes how to watch memory.
Trial = Callable[[int | None], Outcome]
Check = Callable[[bytes, bytes], str]

_NOTHING = (b"\nFound: 0 files", b"Nothing found.\n")


class Case(NamedTuple):
    label: str
    ours: Trial
    theirs: Trial
    check: Check | None = None


def timed(bench: Bench, work: str, peer: str, target: float | None, cases: Iterable[Case]) -> Row:
    """A row's time is the mean of its cases' medians, so that one slow case shows."""
    measured, notes, verdicts = [], [], []
    memory = peer_memory = 0
    for case in cases:
        # The first run warms caches, and gives the output and the memory; it is not timed.
        ours, theirs = case.ours(CLOSELY), case.theirs(CLOSELY)
        memory, peer_memory = max(memory, ours.memory.total), max(peer_memory, theirs.memory.total)
        if case.check:
            fault = case.check(ours.output, theirs.output)
            verdicts.append(not fault)
            notes += [f"`{case.label}` disagrees: {fault}"] if fault else []
        if not ours.output or any(words in ours.output for words in _NOTHING):
            notes.append(f"`{case.label}` found nothing")
        seconds, peer_seconds = _samples(bench, case)
        measured.append((case.label, seconds, peer_seconds, ours.output.count(b"\n")))
    return Row(
        work,
        "seconds",
        mean(median(seconds) for _, seconds, _, _ in measured),
        target,
        peer,
        mean(median(peer_seconds) for _, _, peer_seconds, _ in measured),
        memory or None,
        peer_memory or None,
        all(verdicts) if verdicts else None,
        notes,
        [
            {
                "case": label,
                "ratio": median(seconds) / median(peer_seconds),
                "seconds": seconds,
                "peer_seconds": peer_seconds,
                "lines": lines,
            }
            for label, seconds, peer_seconds, lines in measured
        ],
    )


def _samples(bench: Bench, case: Case) -> tuple[list[float], list[float]]:
    ours, theirs = [], []
    deadline = time.monotonic() + bench.options.case_seconds
    for _ in range(bench.options.repeats):
        ours.append(round(case.ours(None).seconds, 5))
        theirs.append(round(case.theirs(None).seconds, 5))
        if time.monotonic() > deadline:
            break
    return ours, theirs
