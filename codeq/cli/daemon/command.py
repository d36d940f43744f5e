"""The declaration of `codeq daemon`."""

from codeq.ops.declarations import Command, Option, Values
from codeq.ops.options import JSON, ROOT

DEFAULT_IDLE_SECONDS = 1800
_ACTIONS = ("start", "stop", "status")

DAEMON = Command(
    "daemon",
    "Keep this root warm in the background, so that every command answers sooner.",
    (
        Option("action", (), "What to do.", metavar="ACTION", required=True, choices=_ACTIONS),
        Option(
            "idle",
            ("--idle",),
            f"Exit after this long with no command. Default: {DEFAULT_IDLE_SECONDS}.",
            float,
            "SECONDS",
            minimum=1,
        ),
        ROOT,
        JSON,
    ),
    ("codeq daemon start", "codeq daemon status", "codeq daemon stop"),
)


def run_daemon(values: Values) -> int:
    from codeq.cli.daemon.control import control
    from codeq.ops.execution import check_values

    check_values(DAEMON, values)
    return control(values)
