"""Jobs that an object describes: Inngest's, Trigger.dev's, and a project's own in that form."""

import re
from collections.abc import Iterator

from codeq.core.sites import CONSUMES, SCHEDULE, TASK, Site, Target
from codeq.frameworks.annotations import annotations_of
from codeq.frameworks.framework import Finding, Framework, Reader
from codeq.frameworks.listeners import entries_of, keys_given, listening
from codeq.frameworks.messaging import at, declared, keyed, schedule_text
from codeq.languages.common.calls import Value
from codeq.languages.common.source_file import SourceFile

_RUNS = ("handler", "run", "execute", "process", "perform")
_JOB = r"(?i:job|task|cron)s?(?![a-z])"
_QUEUES = r"(?:batchT|t)rigger(?:AndWait|Job|Task)?|(?:en)?queue(?:Job|Task)?|(?:add|dispatch)Job"
_MADE = r"(?:\(\{|(?:: [\w<>]+)? = \{)"
_SYSTEMS = {"@trigger.dev/": "Trigger.dev", "inngest": "Inngest"}


def _system(source: SourceFile) -> str:
    specifiers = [each.specifier for each in source.facts.imports]
    return next((name for part, name in _SYSTEMS.items() if any(part in s for s in specifiers)), "")


def _objects(source: SourceFile) -> Iterator[Finding]:
    """A constant that is called a job, or is made by a call that is, and has a name and a body."""
    for each in source.facts.definitions:
        value = source.value_of(each) if each.kind == "constant" and not each.container else None
        maker = value.call if value else None
        row = maker.argument(0) if maker else value
        if row is None or not re.search(_JOB, maker.name if maker else each.name):
            continue
        members = dict(entries_of(source, row))
        run = next((name for name in _RUNS if name in members), None)
        trigger = row.get("trigger")
        key = (trigger.get("name event") if trigger else None) or row.get("id name")
        site = Site(TASK, "", each.line, each.column, form=_system(source))
        if run and (named := _named(source, site, key)):
            when = (trigger.get("cron") if trigger else None) or row.get("cron schedule")
            yield from _job(source, named, members[run], run, when)


def _functions(source: SourceFile) -> Iterator[Finding]:
    for call in source.calls("createFunction"):
        options, site = call.argument(0), at(TASK, call, "Inngest")
        if options is None or len(call.arguments.items) < 2:
            continue
        given = options.get("triggers") or call.arguments.items[1]
        name = _named(source, site, options.get("id name") or options)
        for trigger in given.items or [given] if name else ():
            named = _named(source, site, trigger.get("event")) or name
            if named and name:
                run, when = call.argument(-1), trigger.get("cron")
                yield from _job(source, named, run, f"process {name.name}", when)


def _named(source: SourceFile, site: Site, key: Value | None) -> Site | None:
    """None if a variable gives the name."""
    held = source.binding(key) if key else None
    named = keyed(source, site, held if held and held.string else key)
    return (
        named if named and (not named.value or re.match(r"(?:.*\.)?[A-Z]", named.value)) else None
    )


def _job(
    source: SourceFile, site: Site, run: Value | None, name: str, when: Value | None
) -> Iterator[Finding]:
    for each in listening(source, site, run, name):
        yield each
        if when and isinstance(each, Site):
            yield each._replace(kind=SCHEDULE, value=schedule_text(when.get("pattern") or when))


def _marked(source: SourceFile) -> Iterator[Site]:
    for each, calls in annotations_of(source, "OnJob|Job").items():
        given = calls[0].argument(0)
        key = (given.get("name") or given) if given else None
        if each.kind == "method" and (site := keyed(source, declared(TASK, each, ""), key)):
            yield site


def _queued(source: SourceFile) -> Iterator[Site]:
    for call in source.calls(f"{_QUEUES}|send|sendEvent"):
        site = at(TASK, call)._replace(role=CONSUMES)
        if call.name.startswith("send") and not re.search(r"(?i)inngest|^step$", call.root):
            continue
        if not re.search(rf"{_JOB}|(?i:queue)|^send", f"{call.name} {call.root}"):
            continue
        given = call.argument(-1 if call.name == "sendEvent" else 0)
        for each in keys_given(given, "name") if given else ():
            yield from filter(None, [_named(source, site, each)])


def _triggered(source: SourceFile) -> Iterator[Site]:
    """`resize.trigger(payload)` names the constant that holds the task."""
    for call in source.calls("(?:batchT|t)rigger(?:AndWait)?"):
        if call.root and not call.string(0) and not call.earlier:
            yield at(TASK, call)._replace(role=CONSUMES, target=Target((f"{call.root}.run",)))


FRAMEWORK = Framework(
    "Jobs as objects",
    readers=(
        Reader(
            _objects, (r"JOB\w* ?[:=]", *(f"{each}{_MADE}" for each in ("Job", "Task", "task")))
        ),
        Reader(_functions, (r"\.createFunction\(",)),
        Reader(_marked, (r"@(?:On)?Job\(",)),
        Reader(_queued, (rf"\.(?:{_QUEUES})[(<]", r"nngest\.send\(", r"step\.sendEvent\(")),
        Reader(_triggered, (r"\.(?:batchT|t)rigger(?:AndWait)?\(\s*+[{\[]",)),
    ),
)
