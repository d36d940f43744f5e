"""The tables that SQL reads and writes, mostly from inside strings.

A query is often built from pieces, so each clause is read by itself. A name counts only if the
project has such a table, which is checked when a question needs it.
"""

import re
from collections.abc import Iterator

from codeq.core.sites import CONSUMES, TABLE_USE, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.source_file import SourceFile

_OPEN, _CLOSE = r"""(?:\{\{|\\?["`\[]?)""", r"""(?:\}\}|\\?["`\]])?"""
_TABLE = rf"(?:{_OPEN}\w++{_CLOSE}\.){{0,2}}{_OPEN}([A-Za-z_]\w*+)(?![.{{$%])"
_CLAUSE = rf"\b(?i:from|join|into|update)\s++(?=(?:ONLY )?{_TABLE})"
_LISTED = rf"{_CLOSE}(?: (?i:as )?\w++)?,\s*+{_TABLE}"  # `FROM a, b`
_ALIAS = rf"{_CLOSE}(?:\s++(?:as\s++)?\w++)?"
# In lower case the keywords are everyday words. Each needs SQL before it, or after the name.
_SHAPES = {
    "from": (
        r"(?:\bdelete|\bselect(?:\s+distinct)?\s+\S+|[*)]|\w\.\w+|,\s*\w+|\bas\s+\w+)\s+\Z",
        rf"""{_ALIAS}\s++(?:where|join|left|inner|(?:order|group) by|limit)\b| \w{{1,4}} ["']""",
    ),
    "join": (r"\b(?:left|right|inner|outer|cross)\s+\Z", rf"{_ALIAS}\s++(?:on|using)\b"),
    "into": (r"\b(?:insert|ignore|replace|merge)\s+\Z", rf"{_CLOSE}\s++values\b"),
    "update": (r"(?!)", rf"{_ALIAS}\s++set\b"),
}
_CONTEXT = 80  # characters
_CUES = (
    r"FROM\s",
    r"INTO\s",
    r"JOIN\s",
    r"UPDATE\s",
    r"""select\s++(?:\*|distinct\s|[\w."`*]++(?:\(|\s*+,|\s++(?:from|as)\s))""",
    r"insert (?:\w++ ){0,2}into\s",
    r"update \S++(?: \w++)?\s++set\s",
    r"join \S++(?: \w++){0,2}\s++on\s",
    r"""from (?:(?<=["']from )|(?<=["'] from )|(?<=delete from ))""",
)


def _queries(source: SourceFile) -> Iterator[Site]:
    """A script may have thousands of statements, so only its first use of each table is kept."""
    text, is_script, seen = source.text, source.path.endswith(".sql"), set()
    for found, _, _ in source.search_strings(_CLAUSE):
        named = found if _is_sql(text, found) else None
        while named:
            if not (is_script and named[1] in seen):
                seen.add(named[1])
                yield Site(TABLE_USE, named[1].lower(), *source.position(named.start(1)), CONSUMES)
            is_list = found[0].lower().startswith("from")
            named = re.compile(_LISTED).match(text, named.end(1)) if is_list else None


def _is_sql(text: str, clause: re.Match[str]) -> bool:
    if (keyword := clause[0].rstrip()).isupper():
        return True
    before, after = _SHAPES[keyword.lower()]
    start, end = clause.start(), clause.end(1)
    return bool(
        re.match(after, text[end : end + _CONTEXT], re.IGNORECASE)
        or re.search(before, text[max(0, start - _CONTEXT) : start], re.IGNORECASE)
    )


FRAMEWORK = Framework("SQL queries", readers=(Reader(_queries, _CUES),))
