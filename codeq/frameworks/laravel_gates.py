"""Laravel's authorization: gates and policies, and the checks that name their abilities."""

import re
from collections.abc import Iterator

from codeq.core.sites import ABILITY, CONSUMES, Site
from codeq.frameworks.framework import Finding, Reader
from codeq.frameworks.listeners import listening
from codeq.frameworks.messaging import at, declared
from codeq.languages.common.source_file import SourceFile

_CHECKS = "authorize|can|cannot|cant"
_OF_THE_GATE = "allows|denies|check|inspect"


def _gates(source: SourceFile) -> Iterator[Finding]:
    for call in source.calls("define"):
        name, rule = call.string(0), call.argument(1)
        if call.root == "Gate" and name and rule and rule.is_function:
            yield from listening(
                source, at(ABILITY, call)._replace(name=name), rule, f"gate {name}"
            )


def _policies(source: SourceFile) -> Iterator[Site]:
    """A site's value is the model that it is about."""
    for each in source.facts.definitions:
        model = each.container.removesuffix("Policy")
        if each.kind == "method" and each.exported and model != each.container:
            yield declared(ABILITY, each, "", each.name)._replace(value=model)


def _checks(source: SourceFile) -> Iterator[Site]:
    """A site's value is what is asked about: its type if that is known, or else its name."""
    for call in source.calls(f"{_CHECKS}|{_OF_THE_GATE}"):
        is_check = call.root == "Gate" or re.fullmatch(_CHECKS, call.name)
        if is_check and (name := call.string(0)):
            given = call.argument(1)
            given = (given.items or [given])[0] if given else None
            typed = given.typed_name if given and given.typed_name.endswith("()") else ""
            subject = typed or (given.name.removesuffix(".class") if given else "")
            yield at(ABILITY, call)._replace(name=name, role=CONSUMES, value=subject)


READERS = (
    Reader(_gates, ("Gate::define",)),
    Reader(_policies, paths=r"(?:^|/)Policies/.*Policy\.php$"),
    Reader(_checks, ("Gate::", rf"->(?:{_CHECKS})\(")),
)
