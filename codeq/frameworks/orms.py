"""Tables, as the models of ORMs name them, or imply them by their own names."""

import re
from collections.abc import Iterator

from codeq.core.facts import Definition
from codeq.core.sites import CONVENTION, MODEL, TABLE, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.inflection import plural, snake_case
from codeq.languages.common.source_file import SourceFile

_NAME = r"""["'`]++(?:\w++\.)?(\w++)["'`]"""
# Each with its cue.
_NAMED = (
    (
        r"able_?name_* ?=",
        rf"(?:\b__tablename__|\bself\.table_name|#\[table_name) ?= ?{_NAME}",
    ),
    (r"tableName: ", rf"\btableName: {_NAME}"),  # Sequelize
    (r"TableName\(\) string", rf"\bTableName\(\) string \{{\s*+return {_NAME}"),  # GORM
    (r"\$table = ", rf"protected \$table = {_NAME}"),  # Eloquent
    (r"Table\(", rf"(?:[@\[]|ORM\\)Table\(\s*+(?:name ?[=:] ?)?{_NAME}"),  # JPA, Doctrine, .NET
    (r"Table\(", rf"\b(?:pg|mysql|sqlite)Table\(\s*+{_NAME}"),  # Drizzle
    (r"@Entity\(", rf"@Entity\(\s*+(?:\{{\s*+name: |tableName = )?{_NAME}"),  # TypeORM, Room
    (r"Ecto\.Schema", rf"\bschema {_NAME} do"),
    (r"table! ?\{", r"\btable! ?\{\s*+(?:(?://|use |#\[).*+\s*+)*+(?:\w++\.)?(\w++)"),  # Diesel
)
_GORM_KEY = r'gorm\.Model\b|gorm:"[^"]*?(?i:primary_?key|index|unique)'
_ELOQUENT_MARKS = {"Model", "Authenticatable", "HasFactory", "fillable", "guarded"}
_HAS_A_NAME = r"__tablename__|__abstract__|Table\(|@Entity\(\s*+[{\"'t]|@Inheritance"


def _named(source: SourceFile) -> Iterator[Site]:
    for _, pattern in _NAMED:
        for found, line, column in _annotations(source, pattern):
            yield Site(TABLE, found[1], line, column, form=MODEL)


def _joining(source: SourceFile) -> Iterator[Site]:
    """The table of a many-to-many relation has no model: JPA, Doctrine and TypeORM."""
    pattern = rf"(?:[@\[]|ORM\\)JoinTable\(\s*+(?:\{{\s*+)?(?:name ?[=:] ?)?{_NAME}"
    for found, line, column in _annotations(source, pattern):
        yield Site(TABLE, found[1], line, column)


def _annotations(source: SourceFile, pattern: str) -> Iterator[tuple[re.Match[str], int, int]]:
    """Doctrine's older form stands in a doc comment."""
    yield from source.search_code(pattern)
    for found, line in source.search_comments(pattern) if "@ORM\\" in source.text else ():
        if source.line(line).lstrip().startswith(("*", "/**")):
            yield found, line, 1


def _named_by_constant(source: SourceFile) -> Iterator[Site]:
    """`TableName` returns a constant of the same file."""
    for found, line, column in source.search_code(r"\bTableName\(\) string \{\s*+return (\w++)\s"):
        if name := next(filter(None, (each.string for each in source.assigned(found[1]))), ""):
            yield Site(TABLE, name, line, column, form=MODEL)


def _implied(model: Definition, name: str) -> Site:
    return Site(TABLE, name, model.line, model.column, form=CONVENTION)


def _gorm(source: SourceFile) -> Iterator[Site]:
    named = {each.container for each in source.facts.definitions if each.name == "TableName"}
    for each in source.facts.definitions:
        is_unnamed = each.kind == "struct" and each.name not in named
        if is_unnamed and re.search(_GORM_KEY, source.text_of(each)):
            yield _implied(each, plural(snake_case(each.name)))


def _classes(source: SourceFile) -> Iterator[Site]:
    """Those of JPA, TypeORM, SQLModel and Flask-SQLAlchemy."""
    for each in source.facts.definitions:
        if each.kind != "class" or re.search(_HAS_A_NAME, text := source.text_of(each)):
            continue
        if "Entity" in each.decorators or "db.Model" in each.bases:
            yield _implied(each, snake_case(each.name))
        elif "table=True" in text.partition("):")[0]:
            yield _implied(each, each.name.lower())._replace(form=MODEL)


def _eloquent(source: SourceFile) -> Iterator[Site]:
    """Below a base of the project's own, a model is known by what it declares."""
    for each in source.facts.definitions:
        if each.kind != "class" or not each.bases or "abstract" in each.modifiers:
            continue
        members = {d.name.lstrip("$") for d in source.facts.definitions if d.container == each.name}
        marks = {*members, *(base.rpartition(".")[2] for base in each.bases)}
        if marks & _ELOQUENT_MARKS and not members & {"table", "getTable"} and each.name != "Model":
            *start, last = snake_case(each.name).split("_")
            yield _implied(each, "_".join((*start, plural(last))))


def _prisma(source: SourceFile) -> Iterator[Site]:
    for found, line, column in source.search(r"(?m)^model (\w++) \{((?:\n(?!\}).*+)*+)"):
        mapped = re.search(rf"@@map\((?:name: )?{_NAME}", found[2])
        yield Site(TABLE, (mapped or found)[1], line, column, form=MODEL)


FRAMEWORK = Framework(
    "ORMs",
    readers=(
        Reader(_named, tuple(dict.fromkeys(cue for cue, _ in _NAMED))),
        Reader(_joining, (r"JoinTable\(",)),
        Reader(_named_by_constant, (r"TableName\(\) string",)),
        Reader(_gorm, (r'gorm(?:\.Model\b|:")',)),
        Reader(_classes, (r"@Entity\b", r"table=True", r"\(db\.Model\)")),
        Reader(_eloquent, (r"Eloquent\\(?:Model|Factories|Relations)\b", r"Auth\\User as")),
        Reader(_prisma, paths=r"\.prisma$"),
    ),
)
