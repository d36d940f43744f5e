"""Constants that may be part of a route's path, such as `API_PREFIX = "/api/v1"`."""

import re
from collections.abc import Iterator

from codeq.core.facts import VALUE_KINDS
from codeq.core.sites import CONSTANT, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.routing import paths_in
from codeq.languages.common.source_file import SourceFile

_BEFORE_STRING = r"""=[\s\[({]*+(?:[\w.:$]++ ?[+.] ?)?[a-z@$]?["'`]"""
_START = r"[/a-z^{<:$]|\w++/"
_PATH = rf"(?={_START})[^\s\"'`]{{1,200}}"
_NAME_OF_PATH = r"(?i)path|prefix|route|url|base|api"
_MAX_PATHS = 8  # in a list


def _constants(source: SourceFile) -> Iterator[Site]:
    """A value with no slash counts only if its name is a constant's or a path's.

    The site has a segment for each string of a list.
    """
    has_slash = re.search(rf"{_BEFORE_STRING}[\w^{{}}<>:.$-]*+/", source.text)
    for each in source.facts.definitions:
        if each.kind not in VALUE_KINDS:
            continue
        is_likely = each.name[0].isupper() or re.search(_NAME_OF_PATH, each.name)
        value = source.value_of(each) if is_likely or has_slash else None
        if value is None or len(value.entries) > _MAX_PATHS or not re.search("[\"'`]", value.text):
            continue
        segments = tuple(paths_in(source, value, each.line))
        needs_slash = not is_likely or len(segments) > 1
        texts = [segment.text for segment in segments]
        if texts and all(re.fullmatch(_PATH, t) and ("/" in t or not needs_slash) for t in texts):
            yield Site(CONSTANT, each.name, each.line, each.column, segments=segments)


FRAMEWORK = Framework(
    "Constants", readers=(Reader(_constants, (f"{_BEFORE_STRING}(?:{_START})",)),)
)
