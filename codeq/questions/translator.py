"""Reads a question as searches to try, from the most exact to the widest."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from codeq.core.query import Query
from codeq.index.paths import as_argument, file_named, files_meant, is_within, readings
from codeq.index.view import View
from codeq.languages import catalog
from codeq.questions.phrasings import PARTS, PHRASINGS, POLITENESS, REACT_HOOKS

_MAX_PHRASED_CHARS = 300  # longer text is a report or a trace, not a sentence


class Reading(NamedTuple):
    query: Query
    final: bool = False  # finding nothing is the answer, so no wider search follows


class _Asked(NamedTuple):
    view: View
    subject: str
    folder: str | None


def translate(view: View, question: str) -> Iterator[Reading]:
    """Always ends with a ranked search, which is the widest."""
    sentence = " ".join(question.split())
    if len(sentence) > _MAX_PHRASED_CHARS:
        yield Reading(Query(query=question.strip()))
        return
    text = re.sub(
        f"(?i)^{POLITENESS}|(?:,? please)?[ ?]*$|(?<=[a-z]{{2}})[.!]$", "", question.strip()
    )
    text = text.replace("’", "'").replace("“", '"').replace("”", '"')
    for phrasing in PHRASINGS:
        if phrasing.cues and not any(cue in text.lower() for cue in phrasing.cues.split()):
            continue
        # Spaces inside quotes are part of what is sought.
        subject = text if phrasing.kind == "literal" else " ".join(text.split())
        if found := re.fullmatch(_expanded(phrasing.pattern), subject, re.IGNORECASE):
            parts = found.groupdict()
            asked = _Asked(view, parts.get("subject") or "", parts.get("folder"))
            yield from _KINDS[phrasing.kind](asked)
    yield Reading(Query(query=sentence))


def _expanded(pattern: str) -> str:
    return re.sub(r"\{([a-z]+)\}", lambda name: _expanded(PARTS[name[1]]), pattern)


def _literal(asked: _Asked) -> Iterator[Reading]:
    yield Reading(Query(content=asked.subject, fixed_strings=True), final=True)


def _error_handling(asked: _Asked) -> Iterator[Reading]:
    present = {record.language for record in asked.view.files.values()}
    languages = [each for each in catalog.LANGUAGES if each.name in present and each.error_handling]
    if languages:
        pattern = "|".join(dict.fromkeys(each.error_handling for each in languages))
        yield Reading(Query(content=pattern, languages=tuple(each.name for each in languages)))


def _hooks(asked: _Asked) -> Iterator[Reading]:
    yield Reading(Query(content=REACT_HOOKS, languages=("javascript", "typescript")), final=True)


def _imports(asked: _Asked) -> Iterator[Reading]:
    if path := _file(asked):
        yield Reading(Query(deps=path, relation="imports"), final=True)


def _importers(asked: _Asked) -> Iterator[Reading]:
    if path := _file(asked):
        yield Reading(Query(deps=path, relation="imported-by"), final=True)
    elif re.fullmatch(r"[\w$.]+", asked.subject):
        yield Reading(Query(export=asked.subject, relation="uses"))
    if not path:
        library = re.escape(asked.subject)
        yield Reading(
            Query(content=rf"\b(import|from|require|include|use|using)\b.*(?<!\w){library}\b")
        )


def _uses(asked: _Asked) -> Iterator[Reading]:
    if files_meant(asked.view, asked.subject) and "." in asked.subject:
        yield from _importers(asked)
    else:
        defined = bool(asked.view.definitions(re.split(r"[.:#]", asked.subject)[-1]))
        yield Reading(Query(export=asked.subject, relation="uses"), final=defined)


def _defines(asked: _Asked) -> Iterator[Reading]:
    if _tag(asked) is None or not asked.subject.islower():
        yield Reading(Query(export=asked.subject, relation="defines"))


def _setting(asked: _Asked) -> Iterator[Reading]:
    name = asked.subject
    if not (name.isalpha() and name[1:].islower()):
        plain = Query(content=name, fixed_strings=not re.fullmatch(r"\w+", name))
        yield Reading(plain._replace(tags=("config",)))
        yield Reading(plain)


def _listing(asked: _Asked) -> Iterator[Reading]:
    view, subject = asked.view, asked.subject
    query = Query()
    if asked.folder is not None:
        folder = _folder(view, asked.folder)
        if folder is None:
            return
        query = Query(paths=(as_argument(view, folder),))
    language = catalog.named(subject) if subject else None
    if not subject:
        yield Reading(query, final=True)
    elif re.fullmatch(r"\S*\*\S*|\.\w+", subject):
        glob = subject if "*" in subject else f"*{subject}"
        yield Reading(query._replace(globs=(glob,)), final=bool(re.search(r"\*\.\w|\*/|/\*", glob)))
    elif tag := _tag(asked):
        yield Reading(query._replace(tags=(tag,)))
    elif language is not None:
        yield Reading(query._replace(languages=(language.name,)), final=True)
    else:
        first, _, rest = subject.partition(" ")
        if rest and (tag := _tag(asked._replace(subject=first))):
            yield Reading(query._replace(tags=(tag,), query=rest))
        yield Reading(query._replace(query=subject))


def _topic(asked: _Asked) -> Iterator[Reading]:
    subject = asked.subject.strip("`")
    if tag := _tag(asked):
        # A plural asks to see them all; a singular asks where the heart of it is.
        every = subject.lower().endswith("s") and subject.lower() != "settings"
        yield Reading(Query(tags=(tag,), query=None if every else tag))
    elif re.fullmatch(r"[\w./-]+\.[A-Za-z]\w*", subject) and files_meant(asked.view, subject):
        yield Reading(Query(globs=(f"**/{subject}" if "/" in subject else subject,)))
    if subject.strip():
        yield Reading(Query(query=subject), final=True)


def _tag(asked: _Asked) -> str | None:
    """The tag that the whole subject names."""
    subject = asked.subject.lower()
    for rule in reversed(asked.view.place.tag_rules):
        if subject in (rule.name, *rule.aliases.split(), *rule.subjects.split(", ")) and subject:
            return rule.name
    return None


def _file(asked: _Asked) -> str | None:
    """The file that a path, or a module's name, means. An ambiguous path is an error."""
    view, subject = asked.view, asked.subject
    if files_meant(view, subject):
        return as_argument(view, file_named(view, subject))
    stems = (f"/{subject}", "/" + subject.replace(".", "/"))
    endings = tuple(stem + index for stem in stems for index in ("", "/__init__", "/index", "/mod"))
    modules = [
        path
        for path, record in view.files.items()
        if record.language
        and catalog.BY_NAME[record.language].category == "code"
        and f"/{path}".rpartition(".")[0].endswith(endings)
    ]
    return as_argument(view, modules[0]) if len(modules) == 1 else None


def _folder(view: View, given: str) -> str | None:
    folders = readings(view, given)
    return next((each for each in folders if any(is_within(p, each) for p in view.paths)), None)


_KINDS: dict[str, Callable[[_Asked], Iterator[Reading]]] = {
    "literal": _literal,
    "error-handling": _error_handling,
    "hooks": _hooks,
    "imports": _imports,
    "importers": _importers,
    "uses": _uses,
    "defines": _defines,
    "setting": _setting,
    "listing": _listing,
    "topic": _topic,
}
