"""Shell completion: a script for each shell, and the helper that the scripts call."""

from importlib import import_module

from codeq.ops.declarations import Command, Option, Values

SCRIPT_FILES = {"bash": "codeq.bash", "zsh": "_codeq", "fish": "codeq.fish"}

COMPLETIONS = Command(
    "completions",
    "Print the completion script for a shell.",
    (Option("shell", (), "The shell.", str, "SHELL", required=True, choices=(*SCRIPT_FILES,)),),
    ('eval "$(codeq completions bash)"', "codeq completions fish | source"),
)

HELPER = Command(
    "__complete",
    "Print the tags or symbols that start with a prefix, for the command line that follows.",
    (Option("kind", (), ""), Option("prefix", (), ""), Option("line", (), "", many=True)),
)


def script_for(shell: str) -> str:
    script: str = import_module(f"{__name__}.{shell}").script()
    return script


def print_script(values: Values) -> int:
    from codeq.cli import terminal
    from codeq.ops.execution import check_values

    check_values(COMPLETIONS, values)
    terminal.write(script_for(values["shell"]))
    return 0


def print_candidates(values: Values) -> int:
    from codeq.cli import terminal
    from codeq.cli.completion.candidates import candidates

    found = candidates(values["kind"], values["prefix"] or "", values["line"])
    terminal.write("".join(f"{each}\n" for each in found))
    return 0
