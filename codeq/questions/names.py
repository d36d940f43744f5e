"""Plans for questions about one named symbol, setting or file."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from codeq.core.facts import TYPE_KINDS
from codeq.core.query import Query
from codeq.core.requests import CallsRequest, HistoryRequest, ImpactRequest
from codeq.core.sites import CONSUMES, SETTING
from codeq.index.paths import as_argument, file_named, files_meant, is_within, readings
from codeq.index.view import View
from codeq.languages.catalog import BY_NAME, CODE, FOLDER_STEMS
from codeq.languages.detection import detect
from codeq.questions.keys import nested_key
from codeq.questions.phrasings import IMPLICIT_TYPE_LINE, SUBTYPE_LINE, TYPE_LINE
from codeq.questions.plans import Asked, Plan
from codeq.questions.presence import is_defined, is_own_code, last_name, occurs, share_a_file

if TYPE_CHECKING:
    from codeq.symbols.model import Symbol

_MAX_NAMED_SUBTYPES = 30
_IMPORT_LINE = r"""(^\s*(import|from|#include|use|using)\b.*|\b(from|require)[ (]["'].*)"""


def imports(asked: Asked) -> Iterator[Plan]:
    if path := _file(asked):
        yield Plan(Query(deps=path, relation="imports"), final=True)
    yield from _no_such_file(asked)


def importers(asked: Asked) -> Iterator[Plan]:
    if path := _file(asked):
        # Templates and images are not imported, but named.
        language = detect(path)
        is_code = language in CODE and bool(BY_NAME[language].family)
        yield Plan(Query(deps=path, relation="imported-by"), final=is_code)
        yield Plan(Query(content=path.rpartition("/")[2], fixed_strings=True), final=True)
    elif is_defined(asked.view, asked.subject) and _is_name(asked):
        yield Plan(Query(export=asked.subject, relation="uses"))
    yield from _importers_of_library(asked)
    yield from _no_such_file(asked)


def _importers_of_library(asked: Asked) -> Iterator[Plan]:
    library = re.escape(asked.subject)
    yield Plan(Query(content=rf"{_IMPORT_LINE}\b{library}\b"))


def uses(asked: Asked) -> Iterator[Plan]:
    def plan(name: str) -> Plan:
        return Plan(Query(export=name, relation="uses"), final=is_defined(asked.view, name))

    if _is_read_by_string(asked):
        yield from variable(asked)
    if _is_symbol(asked):
        yield from _spelt_right(asked, plan)
    elif _file(asked):
        yield from importers(asked)
    elif _is_name(asked):
        # Perhaps a key such as `app.debug`, or a variable of the environment.
        if re.fullmatch(r"\w+(?:\.\w+)+|[A-Z\d]+(?:_[A-Z\d]+)+", asked.subject):
            yield plan(asked.subject)
            yield from spelt_out(asked)
        yield from _spelt_right(asked, plan)
    else:
        yield from _importers_of_library(asked)


def _is_read_by_string(asked: Asked) -> bool:
    """Its reads are then no uses of a symbol, even where a type or a constant has its name."""
    view, name = asked.view, asked.subject
    reads = (path for path, site in view.sites(SETTING, name) if site.role == CONSUMES)
    homes = {path for path, each in view.definitions(name) if not each.container}
    paths = set(reads) if name.isupper() else set()
    return bool(paths) and paths.isdisjoint(homes)


def defines(asked: Asked) -> Iterator[Plan]:
    if not _is_path(asked) and (_is_name(asked) or _is_symbol(asked)):
        yield from _spelt_right(asked, lambda name: Plan(Query(export=name, relation="defines")))


def model(asked: Asked) -> Iterator[Plan]:
    """The "user model" is a type among the database's files, and no variable called `user`."""
    for name in dict.fromkeys((asked.subject, asked.subject.title())):
        if _is_type(asked, name):
            yield Plan(Query(export=name, relation="defines", tags=("database",)))


def _is_type(asked: Asked, name: str) -> bool:
    return any(each.kind in TYPE_KINDS for _, each in asked.view.definitions(name))


def subtypes(asked: Asked) -> Iterator[Plan]:
    name = last_name(asked.subject)
    if not _is_name(asked):
        return
    heirs, is_ours = _heirs(asked.view, name), _is_type(asked, name)
    if is_ours and (unnamed := _implicit_heirs(asked.view, name)):
        names = "|".join(sorted({re.escape(each.short_name) for each in unnamed}))
        paths = tuple(sorted({as_argument(asked.view, each.path) for each in unnamed}))
        yield Plan(Query(content=IMPLICIT_TYPE_LINE.replace("NAMES", names), paths=paths))
    if 0 < len(heirs) <= _MAX_NAMED_SUBTYPES:
        # A heading may span lines, so the types are sought by their own names.
        lines = TYPE_LINE.replace("NAMES", "|".join(map(re.escape, heirs)))
        yield Plan(Query(export=name if is_ours else None, content=lines))
    if heirs or is_ours:
        yield Plan(Query(content=SUBTYPE_LINE.replace("NAME", re.escape(name))))
        yield Plan(Query(export=asked.subject, relation="uses"))


def _implicit_heirs(view: View, name: str) -> "list[Symbol]":
    """The types that implement an interface by having its methods."""
    from codeq.symbols.graph import SymbolGraph
    from codeq.symbols.model import Symbol

    graph = SymbolGraph(view)
    interfaces = (Symbol(path, each.qualified_name) for path, each in view.definitions(name))
    return [each for interface in interfaces for each in graph.implicit_subtypes(interface)]


def _heirs(view: View, name: str) -> list[str]:
    """The types that give this name as a supertype."""
    from codeq.languages.name_rules import rules_of

    heirs: set[str] = set()
    for path in view.files_mentioning(name):
        if not rules_of(view.files[path].language).detached_bases:
            types = view.facts(path).definitions
            heirs.update(each.name for each in types if name in map(last_name, each.bases))
        if len(heirs) > _MAX_NAMED_SUBTYPES:
            break
    return sorted(heirs)


def spelt_out(asked: Asked) -> Iterator[Plan]:
    """A name that no code defines, such as a setting's or a command's, is sought as it is."""
    name = asked.subject
    is_written_as_code = re.fullmatch(r"[\w.:-]+", name) and re.search(
        r"\w[_.:]\w|^[a-z]{2,}[A-Z][a-z]", name
    )
    if is_written_as_code and not is_defined(asked.view, name) and not _is_path(asked):
        yield Plan(Query(query=name, content=name, fixed_strings=True, word_regexp=True))


def setting(asked: Asked) -> Iterator[Plan]:
    """Where it is configured: in the configuration files, or failing that anywhere."""

    def anywhere(name: str) -> Query:
        return Query(content=name, fixed_strings=not re.fullmatch(r"\w+", name))

    if _is_name(asked) and not (asked.subject.istitle() and asked.subject.isalpha()):
        for plan in _spelt_right(asked, lambda name: Plan(anywhere(name))):
            if not plan.final:
                yield plan._replace(request=plan.query._replace(tags=("config",)))
                if not plan.note:
                    yield from nested_key(asked.view, asked.subject)
            yield plan


def variable(asked: Asked) -> Iterator[Plan]:
    """Every line that declares, defaults or reads a setting, with its definition first."""
    if asked.subject.isupper() and asked.subject.lstrip("$").isidentifier():
        asked = asked._replace(subject=asked.subject.lstrip("$"))
        yield from _spelt_right(asked, lambda n: Plan(Query(n, content=n, word_regexp=True)))


def affected(request: type[ImpactRequest], asked: Asked) -> Iterator[Plan]:
    def plan(target: str) -> Plan:
        return Plan(request((target,)), final=is_defined(view, target))

    view, subject = asked.view, asked.subject
    parts = readings(view, subject) if "/" in subject else []
    if _is_symbol(asked):
        yield plan(subject)
    elif path := _file(asked):
        yield plan(path)._replace(final=True)
    elif any(is_within(path, part) for part in parts for path in view.paths):
        yield plan(subject)._replace(final=True)
    elif _is_name(asked) and re.fullmatch(r"\w+", subject):
        yield from _spelt_right(asked, plan)
    yield from _no_such_file(asked)


def history(asked: Asked) -> Iterator[Plan]:
    view, subject = asked.view, asked.subject
    parts = readings(view, subject) if "/" in subject else []
    if _is_symbol(asked) or any(is_within(path, part) for part in parts for path in view.paths):
        yield Plan(HistoryRequest(subject), final=True)
    elif path := _file(asked):
        yield Plan(HistoryRequest(path), final=True)


def calls(asked: Asked) -> Iterator[Plan]:
    """In "how does login reach the database?", the ends are topics, and no chain is sought."""
    ends = [asked._replace(subject=each) for each in (asked.subject, asked.goal) if each]
    if all(_is_symbol(each) or _is_path(each) or " /" in each.subject for each in ends):
        is_code = all(map(_is_name, ends))
        yield Plan(CallsRequest(asked.subject, asked.goal), final=is_code)
    elif asked.goal is None and _is_name(asked) and asked.subject.isidentifier():
        yield from _spelt_right(asked, lambda name: Plan(CallsRequest(name)), as_given=False)


def misspelt(asked: Asked) -> Iterator[Plan]:
    if asked.subject.isidentifier() and _is_name(asked) and not occurs(asked.view, asked.subject):
        yield from _spelt_right(asked, lambda name: Plan(Query(query=name)), as_given=False)


def _spelt_right(
    asked: Asked, plan: Callable[[str], Plan], as_given: bool = True
) -> Iterator[Plan]:
    """The plan of a name as it was typed, then as it was probably meant."""
    view, subject, name = asked.view, asked.subject, last_name(asked.subject)
    if "/" in subject and not files_meant(view, subject.partition(":")[0]):
        return
    if as_given:
        yield plan(subject)
    from codeq.questions.spelling import correction_note, name_meant

    is_known = occurs(view, name)
    if meant := name_meant(view, name, only_case=is_known):
        corrected = plan(subject.removesuffix(name) + meant)
        yield corrected._replace(note=correction_note({name: meant}))
    elif not is_known and not share_a_file(view, [name]):
        absent = Query(content=name, fixed_strings=True, ignore_case=True, word_regexp=True)
        nowhere = plan(subject) if as_given else Plan(absent)
        yield nowhere._replace(final=True, missing_words=(name,), near=name)


def _is_name(asked: Asked) -> bool:
    """Whether the subject is written as code, and not as a word of English."""
    return asked.is_code or not (
        asked.subject.replace("-", "").isalpha() and asked.subject.islower()
    )


def _is_symbol(asked: Asked) -> bool:
    """A plain word is not taken for a name just because some variable has it."""
    is_known = is_defined if _is_name(asked) else is_own_code
    return not _is_path(asked) and is_known(asked.view, asked.subject)


def _no_such_file(asked: Asked) -> Iterator[Plan]:
    name = asked.subject
    if re.fullmatch(r"\w[\w./-]*\.\w+", name) and detect(name) and not _is_path(asked):
        note = f"no file of this tree is called {name}"
        yield Plan(Query(globs=(f"**/{name}",)), final=True, note=note, near=name)


def _is_path(asked: Asked) -> bool:
    return not asked.subject.isidentifier() and bool(files_meant(asked.view, asked.subject))


def _file(asked: Asked) -> str | None:
    """The file that a path, or a module's name, means. An ambiguous path is an error."""
    view, subject = asked.view, asked.subject
    if files_meant(view, subject):
        return as_argument(view, file_named(view, subject))
    stems = (f"/{subject}", "/" + subject.replace(".", "/"))
    endings = (*stems, *(f"{stem}/{index}" for stem in stems for index in FOLDER_STEMS))
    modules = [
        path
        for path, record in view.files.items()
        if record.language in CODE and f"/{path}".rpartition(".")[0].endswith(endings)
    ]
    return as_argument(view, modules[0]) if len(modules) == 1 else None
