"""What the readers of settings share."""

import re

from codeq.core.sites import CONSUMES, ENVIRONMENT, SETTING, Site
from codeq.languages.common.source_file import SourceFile

VARIABLE = r"[A-Z][A-Z\d_]*+"
LITERAL = (
    r"""(?:"[^"\n]{0,200}+"|'[^'\n]{0,200}+'|-?\d[\d._]*+|[Tt]rue|[Ff]alse|None|null|nil)"""
    r"(?=[ \t]*+(?:[,;)}#.]|//|$))"
)
# After a name: a further argument, an `or`, or a block.
_DEFAULT = (
    r"(?m)(?:\s*+,\s*+(?:(?:\w++=[\w.]++,\s*+){0,3}?(?:default|fallback)\w*+ ?[=:] ?)?"
    r"|(?:\s*+[)\]])?\s*+(?:\|\||\?\?|\?:|or\b|\{|\.unwrap_or\w*+\((?:\|_?\|)?)\s*+)"
    rf"({LITERAL})"
)


def read_at(source: SourceFile, name: str, found: re.Match[str], form: str = ENVIRONMENT) -> Site:
    """The read that a match spells out, with the default that follows it."""
    after = source.text[found.end() : found.end() + 300]
    # After `env.NAME`, a comma belongs to whatever holds the read.
    is_over = found[0].endswith(f".{name}") and after.lstrip().startswith(",")
    default = None if is_over else re.match(_DEFAULT, after)
    line, column = source.position(found.start())
    return Site(
        SETTING, name, line, column, CONSUMES, form=form, value=default[1] if default else ""
    )


def literal_in(text: str) -> str:
    """The text, if it is a literal and no more."""
    return text if re.fullmatch(LITERAL, text) else ""
