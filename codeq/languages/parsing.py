"""Hands a file to its language's parser, which is imported on first use."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from codeq.core.facts import Facts, Reference
from codeq.languages.catalog import BY_NAME
from codeq.languages.common.calls import CallSyntax, SyntaxTree, tree_receiver
from codeq.languages.templates import template_of


def parse(language: str, text: str, path: str) -> Facts:
    """Parse decoded text whose lines end in "\\n". A grammar may crash: call this in a worker."""
    module = import_module(f"codeq.languages.{BY_NAME[language].parser}.parser")
    facts: Facts = module.parse(text, path)
    return facts


def parse_with_tree(language: str, text: str, path: str) -> tuple[Facts, SyntaxTree | None]:
    """The facts, and the tree that they were read from if its calls can be read."""
    # A template's grammar takes its code for markup.
    if not _calls_module(language) or template_of(path):
        return parse(language, text, path), None
    syntax: CallSyntax = import_module(_calls_module(language)).SYNTAX
    trees: list[SyntaxTree] = []
    token = tree_receiver.set(lambda root, reader: trees.append(SyntaxTree(root, reader, syntax)))
    try:
        return parse(language, text, path), trees[-1] if trees else None
    finally:
        tree_receiver.reset(token)


@cache
def _calls_module(language: str) -> str:
    name = f"codeq.languages.{BY_NAME[language].parser}.calls"
    return name if find_spec(name) else ""


def scanner_of(language: str, text: str, facts: Facts) -> Callable[[str | None], list[Reference]]:
    """Gives the uses of one name, or of all, in a language that finds them on demand."""
    module = import_module(f"codeq.languages.{BY_NAME[language].scanner}.scanner")
    scan: Callable[[str | None], list[Reference]] = module.Scanner(text, facts).references
    return scan
