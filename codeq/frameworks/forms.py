"""The forms of templates whose action is a route's name: Twig's, Jinja's and Django's."""

import re
from collections.abc import Iterator

from codeq.core.sites import BY_NAME, CONSUMES, HTTP_CALL, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.routing import methods_in
from codeq.languages.common.source_file import SourceFile

_COMMENT = r"(?s)\{#.{0,5000}?#\}|<!--.{0,5000}?-->"
_FORM = r"(?s)<form\b(?:\{\{.{0,500}?\}\}|\{%.{0,500}?%\}|[^>]){0,1000}+|\bform_start\([^\n]*+"
_ACTION = r"""\baction["']?\s*+[=:]\s*+["']?(?:\{[{%]-?\s*+)?"""
# What stands before the name says which application or blueprint has the route.
_NAMES = (
    r"""(?:path|url)\(\s*+["']()([\w.-]++)["']""",
    r"""url_for\(\s*+["'](?:([\w.]*)\.)?(\w++)["']""",
    r"""url\s++["'](?:([\w:-]+):)?([\w.-]++)["']""",
)
_METHOD = r"""(?i)\bmethod["']?\s*+[=:]\s*+["']?(\w*+)"""
_OVERRIDE = r"""name=["']_method["'][^>]{0,100}?value=["'](\w++)"""
_MAX_BODY = 5000  # characters


def _forms(source: SourceFile) -> Iterator[Site]:
    text = re.sub(_COMMENT, lambda found: " " * len(found[0]), source.text)
    for form in re.finditer(_FORM, text):
        body = text[form.end() : form.end() + _MAX_BODY].partition("</form")[0]
        given = re.search(_OVERRIDE, body) or re.search(_METHOD, form[0])
        usual = "GET" if form[0].startswith("<") else "POST"
        methods = methods_in(given[1] if given else usual)
        for named in filter(None, (re.search(_ACTION + each, form[0]) for each in _NAMES)):
            line, column = source.position(form.start() + named.start(2))
            site = Site(HTTP_CALL, named[2], line, column, CONSUMES, form=BY_NAME)
            yield site._replace(methods=methods, value=named[1] or "")


FRAMEWORK = Framework(
    "Forms of templates",
    readers=(
        Reader(
            _forms,
            (r"<form\b", "form_start"),
        ),
    ),
)
