"""Background work: asynq, Hangfire, Oban, Spring Batch, and classes that are jobs by supertype."""

import re
from collections.abc import Iterator

from codeq.core.sites import CONSUMES, SCHEDULE, TASK, Site, Target
from codeq.frameworks.framework import Finding, Framework, Reader
from codeq.frameworks.listeners import listening
from codeq.frameworks.messaging import (
    at,
    class_task,
    declared,
    keyed,
    member_of,
    schedule_text,
    sent,
    subtypes,
)
from codeq.languages.common.calls import Call
from codeq.languages.common.source_file import SourceFile

_JOB_TYPES = (
    r"(?:(?:Scheduled|Background|Recurring|Periodic|Cron)(?:Task|Job)|QuartzJobBean|Reconciler)$"
)
_ENTRIES = "execute|(?i:execute|run|reconcile)(?:Async|Internal)?"


def is_task_mux(source: SourceFile, call: Call) -> bool:
    """asynq's has the methods of net/http's."""
    name = re.escape(call.root.rpartition(".")[2])
    return "asynq." in source.text and bool(
        re.search(rf"\b{name}(?: \*|:| :?=) *asynq\.(?:New)?ServeMux", source.text)
    )


def _asynq(source: SourceFile) -> Iterator[Finding]:
    for call in source.calls("NewTask"):
        yield from sent(source, TASK, call, call.argument(0))
    for call in source.calls("HandleFunc") if source.path.endswith(".go") else ():
        site = keyed(source, at(TASK, call, "asynq"), call.argument(0))
        if site and is_task_mux(source, call):
            yield from listening(source, site, call.argument(1), f"process {site.name}")


def _hangfire(source: SourceFile) -> Iterator[Site]:
    """The job is the call inside a lambda."""
    for call in source.calls("Enqueue|Schedule|ContinueJobWith|AddOrUpdate"):
        items = call.arguments.items
        place = next((at for at, each in enumerate(items) if each.is_function), None)
        if place is None or "job" not in call.root.lower():
            continue
        function = items[place]
        if not (run := function.tree.value(function.tree.children(function.node)[-1]).call):
            continue
        owner = run.receiver.typed_name if run.receiver else ""
        generic = source.line(call.line)[call.column - 1 + len(call.name) :]
        if generic.startswith("<"):
            owner = generic[1:].partition(">")[0] + "()"
        target = Target((f"{owner}.{run.name}".lstrip("."),))
        site = at(TASK, run, "Hangfire")._replace(role=CONSUMES, target=target)
        yield site
        if call.name == "AddOrUpdate":
            when = schedule_text(call.argument(place + 1)).removeprefix("() => ")
            yield site._replace(kind=SCHEDULE, value=when)


def _hosted(source: SourceFile) -> Iterator[Site]:
    for each in subtypes(source, r"\b(?:BackgroundService|IHostedService|IJob)$"):
        yield from class_task(source, each, "ExecuteAsync|Execute|StartAsync", "hosted service")


def _by_supertype(source: SourceFile) -> Iterator[Site]:
    """Quartz's jobs, controllers' reconcilers, and the tasks of a project's own scheduler."""
    for each in subtypes(source, _JOB_TYPES):
        if each.kind == "class":
            base = next(base for base in each.bases if re.search(_JOB_TYPES, base))
            yield from class_task(source, each, _ENTRIES, base)


def _spring_batch(source: SourceFile) -> Iterator[Site]:
    """The job is the method that builds it."""
    built = r"""\b(?:JobBuilder|[jJ]obBuilder(?:Factory|s)\s*+\.get)\(\s*+("[^"]++"|[\w.]++)"""
    for found, line, column in source.search_code(built):
        for each in source.functions_around(line)[-1:]:
            written = re.fullmatch(r'"(.+)"|(?:\w+\.)*([A-Z][A-Z\d_]+)(?:\.\w+)?', found[1])
            name = (written[1] or written[2]) if written else each.name
            yield declared(TASK, each, "Spring Batch", name)._replace(line=line, column=column)


def _oban(source: SourceFile) -> Iterator[Site]:
    for _, line, _ in source.search_code(r"use Oban\.(?:Pro\.)?Worker"):
        for each in source.around(line)[-1:]:
            if entry := member_of(source, each, "perform|process"):
                yield declared(TASK, entry, "Oban", each.name)._replace(line=each.line)


FRAMEWORK = Framework(
    "Other job queues",
    readers=(
        Reader(_asynq, (r"asynq\.(?:New|ServeMux)",)),
        Reader(_hangfire, ("Hangfire", "BackgroundJob", "RecurringJob")),
        Reader(_hosted, ("BackgroundService", "IHostedService", r"IJob\b")),
        Reader(_by_supertype, (r"Task\b", r"Job(?:Bean)?\b", "Reconciler")),
        Reader(_spring_batch, (r"springframework\.batch",)),
        Reader(_oban, ("use Oban",)),
    ),
)
