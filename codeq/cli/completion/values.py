"""What an option's value can be, in terms that every shell's script understands."""

from codeq.languages.catalog import BY_NAME
from codeq.ops.declarations import Option

NOTICE = "# Completion for codeq. Made by `codeq completions`: do not edit."


def value_of(option: Option) -> tuple[str, str]:
    """A kind (words, path, folder, tag, symbol, target or nothing), and the words if any.

    A target is a path or a symbol.
    """
    if option.metavar == "TARGET":
        return "target", ""
    words = sorted(BY_NAME) if option.completes == "language" else option.choices
    return ("words", " ".join(words)) if words else (option.completes or "nothing", "")
