"""Tables, as SQL and the libraries of migrations make, rename and drop them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from codeq.core.sites import CONSUMES, DROPPED, PROVIDES, RENAMED, TABLE, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.source_file import SourceFile

_NAME = r"""(?:[\w"`\[\]\\]++\.){0,2}(?:[:"'`\[\\]{0,2}|\{\{)(\w+)"""
_CLOSE = r"""["'`\]\\}]*+"""
# A temporary table is no part of the schema.
_TABLE = r"(?i:\s++(?:(?:or replace|unlogged|virtual|external|cached|memory)\s++){0,3}table)"
_CREATE = rf"(?i:create{_TABLE}(?:\s++if not exists)?+)"
_SQL_COMMENT = r"|--(?<![^\n]--).*"
_STATEMENT = rf"{_CREATE}[\s(]++{_NAME}{_SQL_COMMENT}"
_AFTER_NAME = rf"(?i){_CLOSE}\s*+(?:[()]|--|/\*|(?:as|like|partition of|using)\b)"
_KEYWORD = r"(?:name|table(?:_?[nN]ame)?|new_?[nN]ame|to) ?[:=] ?"
_QUOTED = rf"""(?:{_KEYWORD})?(?:table\()?[:"'](?:\w++\.)?(\w++)["']?"""
_CREATE_CALL = (
    r"(?:create_table[?!]?|[cC]reateTable(?:IfNotExists)?|Schema::create"
    r"|create_if_not_exists table)"
    rf"[ (]\s*+(?:new Table\(\{{\s*+)?{_QUOTED}(?![\w#$%{{])"
)
_DROP = (
    rf"(?i:drop\s++table(?:\s++if exists)?+)\s++{_NAME}"
    rf"|(?:drop_table|[dD]ropTable(?:IfExists)?|Schema::drop(?:IfExists)?|drop table)"
    rf"[ (]\s*+{_QUOTED}{_SQL_COMMENT}"
)
# After a closing quote, only a quoted name: anything else is the next argument of a call.
_FURTHER = rf"""(?:\s*+,\s*+|{_CLOSE}\s*+,\s*+(?=["`\[\\])){_NAME}"""
_RENAME = (
    rf"(?i:(?:alter|rename)\s++table(?:\s++if exists)?+)\s++{_NAME}{_CLOSE}"
    rf"\s++(?i:(?:rename\s++)?to)\s++{_NAME}"
    rf"|(?:rename_table|[rR]enameTable|Schema::rename|rename table)"
    rf"[ (]\s*+{_QUOTED}\)?,\s*+{_QUOTED}{_SQL_COMMENT}"
)
_MIGRATION = r"(?i)migrat|upgrade|dbupdate|changelog|(?:alembic|revisions)/"
_UNDOING_FILE = r"(?i)(?:^|[/._-])(?:down|undo|rollback|revert)\.\w+$"
_DIRECTION = (
    r"(?im)^(?:-- ?(?:\+goose |\+migrate |migrate:)"
    r"|[ \t]*+(?:\w++[ .]){0,4}?(?:safe)?)(up|down)(?:grade)?\b(?= ?[(=:]|$)"
)


def _created(source: SourceFile) -> Iterator[Site]:
    """By SQL in a file or in a string, or by a library's call."""
    for found, line, column in source.search(_STATEMENT):
        after = source.text[found.end() : found.end() + 200]
        # Prose has these words too: "failed to create table for user".
        is_code = found[0].startswith("CREATE") or "(" in found[0] or re.match(_AFTER_NAME, after)
        is_template = after.startswith("}") and not quotes_with_braces(source.text)
        is_computed = is_template or after.startswith(("%", "{", "$", "#{"))
        if found[1] and is_code and not is_computed and not _undoes(source, found):
            yield Site(TABLE, found[1], line, column, PROVIDES)
    for found, line, column in source.search(_CREATE_CALL):
        if not _undoes(source, found):
            yield Site(TABLE, found[1], line, column, PROVIDES)


def quotes_with_braces(text: str) -> bool:
    """Yii and dbx write `{{table}}` and `[[column]]`. Elsewhere braces are a template's."""
    return bool(re.search(r"\[\[\w++\]\]", text))


def _changed(source: SourceFile) -> Iterator[Site]:
    """Only a migration does so for good. Elsewhere it is a reset or a test."""
    if not re.search(_MIGRATION, source.path):
        return
    for form, pattern in ((DROPPED, _DROP), (RENAMED, _RENAME)):
        for found, line, column in source.search(pattern):
            names = list(filter(None, found.groups()))
            if names and not _undoes(source, found):
                new_name = "".join(names[1:])
                site = Site(TABLE, names[0], line, column, CONSUMES, form=form, value=new_name)
                yield site
                if form == DROPPED and found[1]:
                    yield from (site._replace(name=each) for each in _further_names(found))


def _further_names(statement: re.Match[str]) -> Iterator[str]:
    """`DROP TABLE a, b, c`."""
    end, further = statement.end(), re.compile(_FURTHER)
    while found := further.match(statement.string, end):
        end = found.end()
        yield found[1]


def _undoes(source: SourceFile, found: re.Match[str]) -> bool:
    """Whether it stands in the part of a migration that rolls it back."""
    if not re.search(_MIGRATION, source.path):
        return False
    starts, words = _directions(source.text)
    is_down = words[bisect_right(starts, found.start())] == "down"
    return is_down or bool(re.search(_UNDOING_FILE, source.path))


@lru_cache(maxsize=1)
def _directions(text: str) -> tuple[list[int], list[str]]:
    """Where each part starts, and the direction before it and after each."""
    found = list(re.finditer(_DIRECTION, text))
    return [each.start() for each in found], ["up", *(each[1].lower() for each in found)]


_CUES = (f"CREATE{_TABLE}", rf"reate(?:{_TABLE}|_table|Table|_if_not|(?<=Schema::create))")

FRAMEWORK = Framework("SQL", readers=(Reader(_created, _CUES), Reader(_changed, paths=_MIGRATION)))
