"""Entity Framework's tables: a context's sets, and the names that `ToTable` gives."""

from collections.abc import Iterator

from codeq.core.sites import CONVENTION, MODEL, TABLE, Site, Target
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.source_file import SourceFile

_ENTITY_OR_TABLE = (
    r'\b(?:Entity|EntityTypeBuilder|OwnsOne|OwnsMany)(?:<|\(")(?P<model>[\w.]++)'
    r'|\b(?P<owned>Owns\w++|UsingEntity)\(|\bToTable\((?:name: )?"(?P<table>\w++)"'
)


def _sets(source: SourceFile) -> Iterator[Site]:
    for found, line, column in source.search_code(r"\bDbSet<([\w.]++)>\??\s++(\w++)\s*+(?:\{|=>)"):
        model = Target((found[1].rpartition(".")[2],), member=found[2])
        yield Site(TABLE, found[2], line, column, target=model, form=CONVENTION)


def _named(source: SourceFile) -> Iterator[Site]:
    """A migration's designer file holds the model as it was then."""
    if "BuildTargetModel" in source.text:
        return
    model = ""
    for found, line, column in source.search_code(_ENTITY_OR_TABLE):
        if not found["table"]:
            model = (found["model"] or "").rpartition(".")[2]
        else:
            form, target = (MODEL, Target((model,))) if model else ("", Target())
            yield Site(TABLE, found["table"], line, column, target=target, form=form)


FRAMEWORK = Framework(
    "Entity Framework", readers=(Reader(_sets, ("DbSet<",)), Reader(_named, (r"ToTable\(",)))
)
