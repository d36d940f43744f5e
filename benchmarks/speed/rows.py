"""One line of the results: what was measured, against what, and whether the target holds."""

from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class Row:
    work: str
    unit: str  # seconds or bytes
    value: float
    target: float | None  # a ratio if there is a peer, else in `unit`; None is for comparison only
    peer: str | None = None
    peer_value: float | None = None
    memory: int | None = None  # peak PSS over all processes
    peer_memory: int | None = None
    agrees: bool | None = None  # None where the two answers are of different kinds
    notes: list[str] = field(default_factory=list)
    cases: list[dict[str, Any]] = field(default_factory=list)

    @property
    def ratio(self) -> float | None:
        return self.value / self.peer_value if self.peer_value else None

    @property
    def share_of_target(self) -> float | None:
        return (self.ratio or self.value) / self.target if self.target else None

    @property
    def met(self) -> bool | None:
        """A quick answer that is wrong meets nothing."""
        share = self.share_of_target
        return None if share is None else share <= 1 and self.agrees is not False

    def to_json(self) -> dict[str, Any]:
        return {"ratio": self.ratio, "met": self.met, **asdict(self)}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Row":
        return cls(**{key: each for key, each in saved.items() if key not in ("ratio", "met")})


@dataclass(frozen=True)
class Skipped:
    work: str
    reason: str
