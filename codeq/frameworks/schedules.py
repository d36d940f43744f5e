"""Work that runs by the clock: cron libraries, annotations, tickers, and files of schedules."""

import re
from collections.abc import Iterator

from codeq.core.sites import SCHEDULE, Site, Target
from codeq.frameworks.annotations import annotations_of
from codeq.frameworks.framework import Finding, Framework, Reader
from codeq.frameworks.keys import keys_in, value_of
from codeq.frameworks.listeners import listening
from codeq.frameworks.messaging import arguments_text, at, declared, schedule_text
from codeq.languages.common.calls import Value
from codeq.languages.common.source_file import SourceFile

_CRON = r"(?:[\d*/,?LW#A-Za-z-]+ +){4,5}[\d*/,?LW#A-Za-z-]+|@(?:every \w+|\w+ly|reboot)"
_CRONTAB = r"(?m)^((?:[\d*/,-]++[ \t]++){4}[\w*/,-]++|@\w++)[ \t]++(\S.*+)"
_TIMES = ("cron", "schedule", "every", "interval")


def _annotated(source: SourceFile) -> Iterator[Site]:
    for each, calls in annotations_of(source, "Scheduled|Cron|Interval").items():
        yield declared(SCHEDULE, each, f"@{calls[0].name}")._replace(value=arguments_text(calls[0]))


def _registered(source: SourceFile) -> Iterator[Finding]:
    for call in source.calls("schedule|scheduleJob|CronJob|Cron|AddFunc|AddJob|Add|MustAdd"):
        items = call.arguments.items
        chain = " ".join((call.name, call.root, *(each.name for each in call.earlier)))
        is_cron = re.search(r"(?i)cron|^scheduleJob|^AddFunc", chain)
        when = next((each for each in items[:2] if re.fullmatch(_CRON, each.string or "")), None)
        if len(items) < 2 or call.is_annotation or not (when or is_cron):
            continue
        # A job's own name may come first, as in `Add(id, when, run)`.
        has_id = when is items[1] if when else len(items) == 3 and call.name.endswith("Add")
        name = _string_of(source, items[0]) if has_id else ""
        site = at(SCHEDULE, call, "cron")
        site = site._replace(name=name, value=schedule_text(when or items[has_id]))
        named = (each for each in items[1 + has_id :] if each.name or each.call)
        if run := next((e for e in items if e.is_function), None) or next(named, None):
            yield from listening(source, site, run, f"scheduled {name or site.value}")


def _string_of(source: SourceFile, value: Value) -> str:
    """A literal, or a constant of the same file."""
    return (source.binding(value) or value).string or ""


def _chained(source: SourceFile) -> Iterator[Finding]:
    """`every(5).minutes.do(job)`, as schedule, gocron and clokwerk have it."""
    for call in source.calls("do|Do|run"):
        before = " ".join(call.receiver.text.split()).replace(" .", ".") if call.receiver else ""
        when = re.search(r"\b[eE]very\(.*", before)
        if when and (run := call.argument(0)):
            site = at(SCHEDULE, call)._replace(value=when[0])
            name = " ".join(re.findall(r"[\w:]*\w", re.sub(r"\w+::", "", when[0])))
            yield from listening(source, site, run, f"scheduled {name}")


def _decorated(source: SourceFile) -> Iterator[Site]:
    """`@repeat(every(5).minutes)`, or a project's own decorator that takes such a time."""
    names = {
        re.escape(name.rpartition(".")[2])
        for each in source.facts.definitions
        for name in each.decorators
    }
    for each, calls in annotations_of(source, "|".join(sorted(names))).items() if names else ():
        for call in calls:
            when = schedule_text(call.argument(0))
            if re.match(r"(?:\w+\.)?every\(", when):
                yield declared(SCHEDULE, each, "", call.string(None, "name"))._replace(value=when)


def _tickers(source: SourceFile) -> Iterator[Site]:
    """The job is the function that waits for the ticks."""
    for call in source.calls("Tick|NewTicker|interval"):
        around = source.functions_around(call.line)
        if call.root in ("time", "tokio.time") and around:
            site = declared(SCHEDULE, around[-1], "ticker")
            yield site._replace(value=f"every {arguments_text(call)}")


def _configured(source: SourceFile) -> Iterator[Site]:
    """Solid Queue's, sidekiq-cron's and sidekiq-scheduler's entries, and a CronJob's manifest."""
    entries: dict[str, dict[str, str]] = {}
    keys = {each.qualified_name: each for each in keys_in(source)}
    for key in keys.values():
        entries.setdefault(key.container, {})[key.name] = value_of(source, key)
    for name, entry in entries.items():
        if name not in keys or not (when := next(filter(None, map(entry.get, _TIMES)), "")):
            continue
        key = keys[name]
        site = Site(SCHEDULE, key.name, key.line, key.column, value=when)
        if "jobTemplate" in entry:
            yield site._replace(name=entries.get("metadata", {}).get("name", ""), form="CronJob")
        elif "command" in entry and "class" not in entry:
            yield site
        elif re.fullmatch(r"[A-Z][\w:]+", job := entry.get("class", key.name)):
            yield site._replace(target=Target((job.replace("::", "."),), member="perform"))


def _vercel(source: SourceFile) -> Iterator[Site]:
    for found, line, column in source.search(r'\{[^{}]*?"schedule"\s*+:\s*+"([^"]++)"[^{}]*+\}'):
        if path := re.search(r'"path"\s*:\s*"([^"]+)"', found[0]):
            yield Site(SCHEDULE, f"GET {path[1]}", line, column, form="Vercel", value=found[1])


def _crontab(source: SourceFile) -> Iterator[Site]:
    for found, line, column in source.search(_CRONTAB):
        yield Site(SCHEDULE, found[2].strip(), line, column, form="crontab", value=found[1])


FRAMEWORK = Framework(
    "Schedules",
    readers=(
        Reader(_annotated, (r"@(?:Scheduled|Cron|Interval)\(",)),
        Reader(_registered, (r"""cron(?<=["'/-]cron)""", r"Cron(?:\(\))?\.", "node-schedule")),
        Reader(_tickers, (r"time(?:\.Tick|\.NewTicker|::interval)\(",)),
        Reader(_chained, (r"very\((?<=[eE]very\()(?s:.{0,120}?)\.(?:do|Do|run)\(",)),
        Reader(_decorated, (r"every\((?<=[(\s]every\()", r"schedule\.every\(")),
        Reader(
            _configured, ("kind: CronJob",), r"(?:recurring|schedule|sidekiq|cron)[\w-]*\.ya?ml$"
        ),
        Reader(_vercel, paths=r"(?:^|/)vercel\.json$"),
        Reader(_crontab, paths=r"(?:^|/)(?:[\w.-]*crontab|cron\.d/[\w-]+|[\w-]+\.cron)$"),
    ),
)
