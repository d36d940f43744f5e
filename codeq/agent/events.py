"""What a run tells its listeners, and what it ends with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from codeq.agent.messages import Message, ToolCall
from codeq.core.results import Answer, Usage

Status = Literal["idle", "running", "waiting", "completed", "error", "canceled", "closed"]
EventType = Literal[
    "status",
    "task_start",
    "task_end",
    "turn_start",
    "turn_end",
    "text_delta",
    "tool_start",
    "tool_end",
    "activity",
    "history",
    "child",
]


@dataclass(frozen=True)
class RunResult:
    status: Status  # completed, error or canceled
    answer: Answer | None
    steps: int
    history: list[Message] = field(repr=False)
    usage: Usage
    error: str | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def success(self) -> bool:
        return self.answer is not None


@dataclass(frozen=True)
class Event:
    """`docs/library.md` says which fields each type has."""

    type: EventType
    step: int = 0
    text: str = ""
    status: Status | None = None
    call: ToolCall | None = None
    message: Message | None = None
    result: RunResult | None = None
    child: "Event | None" = None


Hook = Callable[[Event], object]


@dataclass(frozen=True, kw_only=True)
class Hooks:
    """Each gets its event. `before_tool` cancels the call by returning False or a reason."""

    before_task: Hook | None = None
    after_task: Hook | None = None
    before_turn: Hook | None = None
    after_turn: Hook | None = None
    before_tool: Hook | None = None
    after_tool: Hook | None = None
    on_event: Hook | None = None


_HOOK_NAMES: dict[EventType, str] = {
    "task_start": "before_task",
    "task_end": "after_task",
    "turn_start": "before_turn",
    "turn_end": "after_turn",
    "tool_start": "before_tool",
    "tool_end": "after_tool",
}


def call_hooks(hooks: Hooks, event: Event) -> object:
    """Returns what the event's own hook does."""
    if hooks.on_event is not None:
        hooks.on_event(event)
    hook = getattr(hooks, _HOOK_NAMES[event.type]) if event.type in _HOOK_NAMES else None
    return hook(event) if hook else None
