"""Stimulus: a page's `click->menu#open` runs `open` in `controllers/menu_controller.js`."""

import re
from collections.abc import Iterator

from codeq.core.sites import CONSUMES, PAGE_ACTION, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.source_file import SourceFile

_CONTROLLER = r"(?:^|/)(?:controllers|components)/(.+)[_-]controller\.[jt]s$"
_ACTION = r"""(?<=[\s"'>])([A-Za-z][\w-]*+)#(\w++)"""


def _controller(source: SourceFile) -> Iterator[Site]:
    if found := re.search(_CONTROLLER, source.path):
        yield Site(PAGE_ACTION, found[1].replace("/", "--").replace("_", "-"), 1)


def _actions(source: SourceFile) -> Iterator[Site]:
    """With no event before it, one looks like a route's handler or a link's fragment."""
    for found, line, column in source.search(_ACTION):
        if re.search(r"action\b|\w->\w", source.line(line)):
            yield Site(PAGE_ACTION, found[1], line, column, CONSUMES, value=found[2])


FRAMEWORK = Framework(
    "Stimulus",
    readers=(
        Reader(_controller, paths=_CONTROLLER),
        Reader(_actions, (r"action\b[^\n#]{1,200}#\w", r"->[\w-]+#\w")),
    ),
)
