"""Writes a row's numbers as text."""

from benchmarks.speed.rows import Row

_UNITS = {"seconds": ((1, "s"), (1e-3, "ms")), "bytes": ((1e9, "GB"), (1e6, "MB"), (1e3, "kB"))}


def amount(value: float, unit: str) -> str:
    scale, name = next((each for each in _UNITS[unit] if value >= each[0]), _UNITS[unit][-1])
    return f"{_rounded(value / scale)} {name}"


def times(ratio: float) -> str:
    return f"{_rounded(ratio)}×"


def target(row: Row) -> str:
    if row.target is None:
        return ""
    return f"≤ {row.target:g}×" if row.peer else f"≤ {amount(row.target, row.unit)}"


def verdict(row: Row) -> str:
    if row.agrees is False:
        return "results differ"
    return {True: "met", False: "missed", None: ""}[row.met]


def summary(row: Row) -> str:
    return f"{times(row.ratio)} {row.peer}" if row.ratio else amount(row.value, row.unit)


def _rounded(number: float) -> str:
    return f"{number:.0f}" if number >= 100 else f"{number:.{1 if number >= 10 else 2}f}"
