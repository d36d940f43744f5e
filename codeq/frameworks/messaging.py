"""What the readers of jobs and events share: the key by which a message finds its receiver."""

import re
from collections.abc import Iterator

from codeq.core.facts import TYPE_KINDS, Definition
from codeq.core.sites import CONSUMES, INHERITED, PROVIDES, TASK, Site, Target
from codeq.languages.common.calls import Call, Value
from codeq.languages.common.source_file import SourceFile

_MAX_SCHEDULE = 80  # characters


def keyed(source: SourceFile, site: Site, value: Value | None) -> Site | None:
    """Named for a string, a constant, a class or an instance's class. None if it is computed."""
    if value is None:
        return None
    if value.string is not None:
        is_fixed = re.fullmatch(r"[\w.:/ -]+", value.string)
        return site._replace(name=value.string) if is_fixed else None
    made = re.match(r"(?:new\s+([\w\\.]+)|&?([\w.]*[A-Z]\w*)\s*[({])", value.text)
    if not made and (held := source.binding(value)) and not held.is_function and not held.string:
        made = re.match(r"new\s+([\w\\.]+)()", held.text)
    name = (made[1] or made[2]) if made else value.name
    if not made and re.fullmatch(r"[A-Z][\w.]*\(\)", value.typed_name):
        name = value.typed_name.removesuffix("()")
    return by_name(site, name)


def by_name(site: Site, written: str) -> Site | None:
    steps = re.findall(r"\$?\w+", written)
    if steps[-1:] in (["class"], ["NAME"], ["name"]):
        steps.pop()
    if not steps or steps[-1].startswith("$"):
        return None
    return site._replace(name=steps[-1], value=".".join(steps))


def at(kind: str, call: Call, form: str = "") -> Site:
    """A site that receives."""
    return Site(kind, "", call.line, call.column, PROVIDES, form=form)


def sent(source: SourceFile, kind: str, call: Call, value: Value | None) -> Iterator[Site]:
    if site := keyed(source, at(kind, call)._replace(role=CONSUMES), value):
        yield site


def declared(kind: str, each: Definition, form: str, name: str = "") -> Site:
    target = Target(member=each.name, line=each.line)
    return Site(kind, name, each.line, each.column, target=target, form=form)


def class_task(source: SourceFile, job: Definition, entries: str, form: str) -> Iterator[Site]:
    """`entries` is a regex for the method that runs it. An abstract class may leave that to its
    subtypes, which are then taken to have the first of its alternatives."""
    entry = member_of(source, job, entries)
    if "abstract" in job.modifiers:
        target = Target(
            (job.qualified_name,), member=entry.name if entry else entries.split("|")[0]
        )
        yield Site(TASK, job.name, job.line, job.column, INHERITED, target, form=form)
    elif entry:
        yield declared(TASK, entry, form, job.name)._replace(line=job.line, column=job.column)


def member_of(source: SourceFile, owner: Definition, names: str) -> Definition | None:
    members = (each for each in source.facts.definitions if each.container == owner.qualified_name)
    return next((each for each in members if re.fullmatch(names, each.name)), None)


def subtypes(source: SourceFile, bases: str) -> Iterator[Definition]:
    for each in source.facts.definitions:
        if each.kind in TYPE_KINDS and any(re.search(bases, base) for base in each.bases):
            yield each


def schedule_text(value: Value | None) -> str:
    return " ".join((value.string or value.text).split())[:_MAX_SCHEDULE] if value else ""


def arguments_text(call: Call) -> str:
    entries = call.arguments.entries
    if len(entries) == 1 and entries[0][0] is None:
        return schedule_text(entries[0][1])
    return schedule_text(call.arguments)[1:].removesuffix(")").strip() if entries else ""
