"""The command line."""

from codeq.cli.entry import main

__all__ = ["main"]
