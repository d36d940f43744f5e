"""The files that Ruby loads by a pattern, as in `Dir["support/**/*.rb"].each { require _1 }`."""

import re
from collections.abc import Iterator

from codeq.core.facts import Import
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.source_file import SourceFile

_LOOP = (
    r"(?:Dir\[|\.glob\()(.{1,200}?)[\])](?:\.sort\w*+(?:\([^()]*+\))?)?\.each"
    r"\s*+(?:do|\{)\s*+(?:\|\w++\|\s*+)?(?:require|load)"
)


def _loaded(source: SourceFile) -> Iterator[Import]:
    for found, line, column in source.search_code(_LOOP):
        strings = re.findall(r"""["']([^"']++)["']""", re.sub(r"#\{[^{}]*+\}", "", found[1]))
        parts = [each.strip("/") for each in strings]
        if "expand_path" in found[1]:
            parts.reverse()
        if "*" in (pattern := "/".join(parts)):
            yield Import(pattern, line, column, "dynamic", form="glob")


FRAMEWORK = Framework("Ruby's globs", readers=(Reader(_loaded, (r"Dir\[", r"\.glob\(")),))
