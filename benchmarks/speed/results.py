"""The output folder: JSON that later runs add to, and the table and chart made from it."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from benchmarks.speed import chart, table
from benchmarks.speed.plan import PLAN
from benchmarks.speed.processes import Failed
from benchmarks.speed.rows import Row, Skipped


class Results:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "speed.json"
        self._measurements: dict[str, Any] = {}
        folder.mkdir(parents=True, exist_ok=True)
        if self._file.exists():
            try:
                self._measurements = dict(json.loads(self._file.read_bytes())["measurements"])
            except (ValueError, KeyError, TypeError) as error:
                raise Failed(f"{self._file} does not hold this benchmark's results") from error

    def record(self, name: str, found: Sequence[Row | Skipped], setting: dict[str, object]) -> None:
        """Replaces a measurement, unless that would swap earlier figures for none."""
        rows = [each.to_json() for each in found if isinstance(each, Row)]
        skipped = [asdict(each) for each in found if isinstance(each, Skipped)]
        if rows or not self._measurements.get(name, {}).get("rows"):
            self._measurements[name] = {**setting, "rows": rows, "skipped": skipped}
        self._write()

    def _write(self) -> None:
        ordered = {name: self._measurements[name] for name in PLAN if name in self._measurements}
        entries = ordered.values()
        rows = [Row.from_json(row) for entry in entries for row in entry["rows"]]
        skipped = [Skipped(**each) for entry in entries for each in entry["skipped"]]
        settings = _settings([entry for entry in entries if entry["rows"]])
        texts = {
            ".json": json.dumps({"schema": 1, "measurements": ordered}, indent=1) + "\n",
            ".md": table.markdown(rows, skipped, settings),
            ".svg": chart.svg(rows),
        }
        for suffix, text in texts.items():
            self._file.with_suffix(suffix).write_text(text, "utf-8")


def _settings(entries: Sequence[dict[str, Any]]) -> list[str]:
    """One description for each machine that gave figures."""
    programs: dict[str, set[str]] = {}
    for entry in entries:
        machine = f"{entry['cores']} cores of {entry['processor']}, Python {entry['python']}"
        programs.setdefault(machine, set()).update(
            said if name in said.lower() or " " in said else f"{name} {said}"
            for name, said in entry["versions"].items()
        )
    return [f"{machine}, with {', '.join(sorted(used))}" for machine, used in programs.items()]
