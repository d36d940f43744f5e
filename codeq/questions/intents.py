"""The searches that each kind of phrasing stands for. One that does not apply yields none."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from codeq.core.query import Query
from codeq.core.requests import HistoryRequest, ImpactRequest, ListRequest, MapRequest, TestsRequest
from codeq.features.inventory.kinds import KINDS
from codeq.index.paths import as_argument, files_meant, is_within, readings
from codeq.index.view import View
from codeq.languages import catalog
from codeq.questions import inventories, names, services
from codeq.questions.auth import auth
from codeq.questions.phrasings import (
    FLAG_LINE,
    VERSION_LINE,
)
from codeq.questions.plans import Asked, Plan
from codeq.questions.presence import is_defined, occurs
from codeq.questions.settings import readers_through_keys
from codeq.workspace.folders import work_tree_of

_MAX_WORDS_AFTER_TAG = 2


def lone_word(asked: Asked) -> Iterator[Plan]:
    yield from _file_by_name(asked)
    yield from names.spelt_out(asked)
    yield from names.misspelt(asked)


def _literal(asked: Asked) -> Iterator[Plan]:
    # Unquoted, "files containing passwords" may be after the idea and not the word.
    yield Plan(Query(content=asked.subject, fixed_strings=True), final=asked.is_code)


def _message(asked: Asked) -> Iterator[Plan]:
    if " " in asked.subject:
        yield Plan(Query(query=asked.subject, read_as="message"))


def _route(asked: Asked) -> Iterator[Plan]:
    if not files_meant(asked.view, asked.subject):
        yield Plan(Query(query=asked.subject, read_as="route"))
        if " " in asked.subject:  # with a method, it is surely a request
            note = "no route that codeq can read fits this request, so its words were searched"
            yield Plan(Query(query=asked.subject), note=note, final=True)


def _flag(asked: Asked) -> Iterator[Plan]:
    name = asked.subject.lstrip("-")
    pattern = FLAG_LINE.replace("NAME", name)
    if len(words := re.findall(r"[^\W_]+", name)) > 1:  # `--dry-run` becomes dry_run or dryRun
        pattern = f"(?i:{'[-_]?'.join(words)})(?![a-z])"
    yield Plan(Query(query=f"{name} {asked.owner or ''}".strip(), content=pattern))


def _table(asked: Asked) -> Iterator[Plan]:
    yield Plan(Query(query=asked.subject, read_as="table"))


def _version(asked: Asked) -> Iterator[Plan]:
    line = VERSION_LINE.replace("NAME", re.escape(asked.subject))
    yield Plan(Query(tags=("config",), content=line))


def _some_tests(asked: Asked) -> Iterator[Plan]:
    word = re.sub(r"end.to.end", "e2e", asked.subject.lower())
    yield Plan(ListRequest("commands", match=word))


def _map(asked: Asked) -> Iterator[Plan]:
    yield Plan(MapRequest())


def _has_history(view: View) -> bool:
    return any(work_tree_of(each.root) for each in view.parts.values() or [view])


def _history_of_topic(asked: Asked) -> Iterator[Plan]:
    if _has_history(asked.view):
        yield Plan(HistoryRequest(query=asked.subject))


def _recent_history(asked: Asked) -> Iterator[Plan]:
    if _has_history(asked.view):
        yield Plan(HistoryRequest())


def _error_handling(asked: Asked) -> Iterator[Plan]:
    from codeq.languages.conventions import conventions_of

    present = {record.language for record in asked.view.files.values()}
    patterns = {
        name: pattern
        for name in catalog.BY_NAME
        if name in present and (pattern := conventions_of(name).error_handling)
    }
    if patterns:
        content = "|".join(dict.fromkeys(patterns.values()))
        yield Plan(Query(content=content, languages=tuple(patterns)))


def _hooks(asked: Asked) -> Iterator[Plan]:
    from codeq.frameworks.registry import frameworks

    every = (each.name for each in catalog.LANGUAGES)
    languages = [name for name in every if any(each.hook_call for each in frameworks(name))]
    content = "|".join(each.hook_call for each in frameworks() if each.hook_call)
    yield Plan(Query(content=content, languages=tuple(languages)), final=True)


def _listing(asked: Asked) -> Iterator[Plan]:
    view, subject = asked.view, asked.subject
    query = Query()
    if asked.folder is not None:
        if (folder := _folder(asked)) is None:
            return
        query = Query(paths=(as_argument(view, folder),))
    if not subject:
        yield Plan(query, final=True)
    elif re.fullmatch(r"[^\s*]*\*\S*|\.\w+", subject):
        if re.fullmatch(r"[\w*?./{},@+-]+", subject):
            glob = subject if "*" in subject else f"*{subject}"
            is_surely_glob = re.search(r"\*\.\w|\*/|/\*", glob) is not None  # not `*args`
            yield Plan(query._replace(globs=(glob,)), final=is_surely_glob)
    elif tag := _tag_named(asked, subject):
        yield Plan(query._replace(tags=(tag,)))
    elif language := catalog.named(subject):
        yield Plan(query._replace(languages=(language.name,)), final=language.category == "code")
    else:
        yield from _described_files(asked, query)


def _described_files(asked: Asked, query: Query) -> Iterator[Plan]:
    """As in "database schema files" and "Python test files"."""
    first, *rest = asked.subject.split()
    words, language = " ".join(rest), catalog.named(first)
    if language and (tag := _tag_named(asked, words)):
        yield Plan(query._replace(tags=(tag,), languages=(language.name,)))
    elif 0 < len(rest) <= _MAX_WORDS_AFTER_TAG and (tag := _tag_named(asked, first)):
        yield Plan(query._replace(tags=(tag,), query=words))
    if query.paths:
        yield Plan(query._replace(query=asked.subject))


def _topic(asked: Asked) -> Iterator[Plan]:
    """In "where is X implemented?" the words around X say nothing more."""
    subject = asked.subject.strip("`") if asked.subject.count("`") == 2 else asked.subject
    if subject.lower() == "routes":  # their table, before the controllers that share its tag
        words = " ".join(word for word in ("routes", "urlpatterns") if occurs(asked.view, word))
        yield Plan(Query(tags=("api",), query=words or None))
    yield from _tag(asked)
    if " " not in subject:
        yield from lone_word(asked._replace(subject=subject))
    if any(len(word) > 1 for word in re.findall(r"\w+", subject)):
        yield Plan(Query(query=subject), final=True)


def _tag(asked: Asked) -> Iterator[Plan]:
    subject = re.sub(r" (?:logic|code|implementation)$", "", asked.subject)
    tag = _tag_named(asked, subject)
    if tag and not (subject[0].isupper() and is_defined(asked.view, subject)):
        # A plural asks to see them all; a singular asks where the heart of it is.
        every = subject.lower().endswith("s") and not subject.lower().endswith(("ss", "settings"))
        words = tag if tag in subject.lower() else subject
        yield Plan(Query(tags=(tag,), query=None if every else words))


def _uses(asked: Asked) -> Iterator[Plan]:
    if "." in asked.subject:
        yield from inventories.bound_setting_users(asked)
    yield from readers_through_keys(asked)
    yield from names.uses(asked)


def _variable(asked: Asked) -> Iterator[Plan]:
    yield from readers_through_keys(asked)
    yield from names.variable(asked)


def _defines(asked: Asked) -> Iterator[Plan]:
    # "Where are the routes defined?" is not about a variable called `routes`.
    if asked.is_code or not (asked.subject.islower() and _tag_named(asked, asked.subject)):
        yield from names.defines(asked)


def _file_by_name(asked: Asked) -> Iterator[Plan]:
    name = asked.subject
    if re.fullmatch(r"[\w./-]*\.[A-Za-z]\w*", name) and files_meant(asked.view, name):
        yield Plan(Query(globs=(f"**/{name.removeprefix('./')}",)))


def _tag_named(asked: Asked, words: str) -> str | None:
    """The tag that all of these words name."""
    for rule in reversed(asked.view.place.tag_rules):
        if words and words.lower() in (
            rule.name,
            *rule.aliases.split(),
            *rule.subjects.split(", "),
        ):
            return rule.name
    return None


def _folder(asked: Asked) -> str | None:
    folders = readings(asked.view, asked.folder or "")
    paths = asked.view.paths
    return next((each for each in folders if any(is_within(path, each) for path in paths)), None)


BY_KIND: dict[str, Callable[[Asked], Iterator[Plan]]] = {
    "literal": _literal,
    "error-handling": _error_handling,
    "hooks": _hooks,
    "environment": inventories.environment,
    "model": names.model,
    "subtypes": names.subtypes,
    "message": _message,
    "route": _route,
    "senders": services.senders,
    "flag": _flag,
    "table": _table,
    "table-users": inventories.table_users,
    "routes-about": inventories.routes_about,
    "resolver": inventories.resolver,
    "list-fields": inventories.fields,
    **{f"list-{kind}": inventories.listing(kind) for kind in KINDS},
    **{
        f"how-to-{each}": inventories.listing("commands", each)
        for each in ("run", "build", "test", "lint")
    },
    "how-to-test-some": _some_tests,
    "version": _version,
    "name": names.spelt_out,
    "map": _map,
    "history": names.history,
    "history-of-topic": _history_of_topic,
    "recent-history": _recent_history,
    "tests": partial(names.affected, TestsRequest),
    "impact": partial(names.affected, ImpactRequest),
    "calls": names.calls,
    "services": services.between,
    "service-callers": services.callers,
    "imports": names.imports,
    "importers": names.importers,
    "variable": _variable,
    "uses": _uses,
    "defines": _defines,
    "setting": names.setting,
    "listing": _listing,
    "auth": auth,
    "topic": _topic,
    "tag": _tag,
}
