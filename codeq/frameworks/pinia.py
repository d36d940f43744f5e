"""Pinia's stores. An action that is written under `actions` is called on the store itself."""

import re
from collections.abc import Iterator

from codeq.core.facts import Definition, Reference
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.source_file import SourceFile


def _members(source: SourceFile) -> Iterator[Definition]:
    stores = "|".join(re.escape(each.assigned_to) for each in source.calls("defineStore"))
    for each in source.facts.definitions if stores else ():
        container = re.sub(rf"^({stores})\.(?:actions|getters)\b", r"\1", each.container)
        if container != each.container:
            yield each._replace(container=container)


def _mapped(source: SourceFile) -> Iterator[Reference]:
    """`mapActions(useCart, ["save"])` makes them a component's own."""
    for call in source.calls("mapActions"):
        store, names = call.argument(0), call.argument(1)
        for _, value in names.entries if store and store.name and names else ():
            if store and value.string:
                line, column = value.position
                yield Reference(value.string, line, column + 1, "call", f"{store.name}()")


FRAMEWORK = Framework(
    "Pinia",
    readers=(Reader(_members, (r"defineStore\b",)), Reader(_mapped, (r"mapActions\(\s*+use",))),
)
