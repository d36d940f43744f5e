"""The caps on a run, and whether it can afford another call to the model."""

import math
from dataclasses import dataclass

from codeq.agent.messages import added
from codeq.agent.model import Profile
from codeq.agent.signals import Signal
from codeq.core.errors import usage_error
from codeq.core.limits import DEFAULT_MAX_STEPS, DEFAULT_TIMEOUT
from codeq.core.lines import counted
from codeq.core.results import Usage

_TYPICAL_REPLY_TOKENS = 400
# Exploring goes on only while there is room for one more step and for the answer after it.
_CALLS_IN_RESERVE = 2
_MAX_FRUITLESS_STEPS = 3


@dataclass(frozen=True)
class Limits:
    max_steps: int = DEFAULT_MAX_STEPS
    timeout: float | None = DEFAULT_TIMEOUT
    max_cost: float | None = None
    step_delay: float = 0
    max_parallel_tools: int = 4

    def __post_init__(self) -> None:
        for name in ("max_steps", "max_parallel_tools"):
            if type(getattr(self, name)) is not int or getattr(self, name) < 1:
                raise usage_error(f"{name} must be a whole number of at least 1")
        for name in ("timeout", "max_cost"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int | float) and value > 0):
                raise usage_error(f"{name} must be a number above 0, or None")
        if not (isinstance(self.step_delay, int | float) and self.step_delay >= 0):
            raise usage_error("step_delay must be a number of at least 0")


class Meter:
    """What one run has used."""

    def __init__(self, limits: Limits, signal: Signal) -> None:
        self._limits, self._signal = limits, signal
        self.profile = Profile()
        self.steps = 0
        self.fruitless_steps = 0  # in a row, in which every call was a repeat
        self.usage = Usage()
        self._slowest = 0.0
        self._last = Usage()

    def count_call(self, usage: Usage, seconds: float) -> None:
        self.usage, self._last = added(self.usage, usage), usage
        self._slowest = max(self._slowest, seconds)

    @property
    def time_cap(self) -> str:
        return f"the time limit of {self._limits.timeout:g} s"

    @property
    def cost_cap(self) -> str:
        return f"the cost limit of ${self._limits.max_cost:g}"

    def cap_reached(self, prompt_tokens: int) -> str | None:
        """What forbids another step, if anything does."""
        if self.steps >= self._limits.max_steps:
            return f"the limit of {counted(self._limits.max_steps, 'step')}"
        if self.fruitless_steps >= _MAX_FRUITLESS_STEPS:
            return f"the limit of {_MAX_FRUITLESS_STEPS} steps that only repeat calls"
        if self._signal.seconds_left < _CALLS_IN_RESERVE * self._slowest:
            return self.time_cap
        return None if self.affords(prompt_tokens, _CALLS_IN_RESERVE) else self.cost_cap

    def affords(self, prompt_tokens: int, calls: int = 1) -> bool:
        each = self.profile.cost(prompt_tokens, _TYPICAL_REPLY_TOKENS) or 0
        return calls * max(each, self._last.cost or 0) <= self._money_left

    def left(self) -> str:
        parts = [counted(self._limits.max_steps - self.steps, "step")]
        if math.isfinite(self._signal.seconds_left):
            parts.append(f"{self._signal.seconds_left:.0f} s")
        if math.isfinite(self._money_left):
            parts.append(f"${self._money_left:.3f}")
        return ", ".join(parts)

    @property
    def _money_left(self) -> float:
        return (self._limits.max_cost or math.inf) - (self.usage.cost or 0)
