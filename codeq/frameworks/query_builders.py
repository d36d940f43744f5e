"""The tables that builders of queries use. Laravel's, Knex's and Kysely's are given a table's name,
and Prisma's client has a member for each model."""

from collections.abc import Iterator

from codeq.core.sites import CONSUMES, TABLE_USE, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.source_file import SourceFile

_NAME = r"""\(\s*+["'](\w++)"""
_FINDS = r"\.find(?:Many|First|Unique)"
_CLIENT = r"\b(?:_?[pP]risma\w*+|db|tx|trx|client)"
_CHANGES = r"(?:create|update|delete)(?:Many\w*+)?|upsert|count|aggregate|groupBy"


def _reader(pattern: str, *cues: str) -> Reader:
    def read(source: SourceFile) -> Iterator[Site]:
        for found, _, _ in source.search_code(pattern):
            yield Site(TABLE_USE, found[1].lower(), *source.position(found.start(1)), CONSUMES)

    return Reader(read, cues)


FRAMEWORK = Framework(
    "Query builders",
    readers=(
        _reader(rf"\.(\w++)\s*+{_FINDS}(?:OrThrow)?\(", r"find(?:Many|First|Unique)"),
        _reader(rf"{_CLIENT}\s*+\.(\w++)\s*+\.(?:{_CHANGES})\(", "risma", r"db\.\w++\.", r"tx\."),
        _reader(rf"DB::table{_NAME}", "DB::table"),
        _reader(rf"knex{_NAME}", r"knex\("),
        _reader(
            rf"\.(?:selectFrom|insertInto|updateTable|deleteFrom){_NAME}",
            r"From\((?<=selectFrom\(|deleteFrom\()",
            r"insertInto\(",
            r"updateTable\(",
        ),
    ),
)
