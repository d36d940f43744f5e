"""Ask questions about a codebase. The names in `__all__` are the whole public API."""

# Nothing is imported until it is used: `python -m codeq` runs this file while the explored tree is
# still on the module path, and the command line should not pay for the library.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from codeq.agent.agent import Agent
    from codeq.agent.events import Event, Hooks, RunResult
    from codeq.agent.memory import Memory
    from codeq.agent.tools import Tool
    from codeq.core.errors import CodeqError
    from codeq.core.results import Match, Report, Result
    from codeq.project import Project

__version__ = "0.1.0"
__all__ = [
    "Agent",
    "CodeqError",
    "Event",
    "Hooks",
    "Match",
    "Memory",
    "Project",
    "Report",
    "Result",
    "RunResult",
    "Tool",
]

_HOMES = {
    "codeq.agent.agent": ("Agent",),
    "codeq.agent.events": ("Event", "Hooks", "RunResult"),
    "codeq.agent.memory": ("Memory",),
    "codeq.agent.tools": ("Tool",),
    "codeq.core.errors": ("CodeqError",),
    "codeq.core.results": ("Match", "Report", "Result"),
    "codeq.project": ("Project",),
}


def __getattr__(name: str) -> object:
    from importlib import import_module

    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'codeq' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
