"""Laravel's jobs, schedule and events, Symfony's like, and the consumers of PHP's queues."""

import re
from collections.abc import Iterator

from codeq.core.facts import Definition
from codeq.core.sites import CONSUMES, EVENT, ON_DEMAND, SCHEDULE, TASK, Site, Target
from codeq.frameworks.annotations import annotations_of
from codeq.frameworks.framework import Finding, Framework, Reader
from codeq.frameworks.listeners import by_parameter, listening
from codeq.frameworks.messaging import (
    arguments_text,
    at,
    by_name,
    class_task,
    declared,
    keyed,
    member_of,
    schedule_text,
    sent,
    subtypes,
)
from codeq.languages.common.calls import Call, Value
from codeq.languages.common.source_file import SourceFile

_ENTRY = "handle|__invoke"
_MAIL_ENTRY = "toMail|build|content"
_DISPATCHES = r"dispatch(?:Sync|Now|If|Unless|AfterResponse|_sync)?"
_NOT_TIMES = r"name|description|with\w+|on\w+|run\w+|\w+Output\w*|when|skip|after|before|then\w*"
_SUBSCRIPTION = r"""([\w\\]+::\w+|'[\w.-]+'|"[\w.-]+")\s*+=>[\s\[]*+['"](\w+)['"]"""
# What a queue's consumer implements: the method that takes a message, and the library's name.
_CONSUMERS = {
    r"OldSound\RabbitMqBundle\RabbitMq\ConsumerInterface": ("execute", "RabbitMQ"),
    r"OldSound\RabbitMqBundle\RabbitMq\BatchConsumerInterface": ("batchExecute", "RabbitMQ"),
    r"Interop\Queue\Processor": ("process", "Enqueue"),
    r"Simpleue\Job\Job": ("manage", "Simpleue"),
}


def _workers(source: SourceFile) -> Iterator[Site]:
    for each in subtypes(source, "ShouldQueue"):
        is_mail = any(base.endswith(("Mailable", "Notification")) for base in each.bases)
        yield from class_task(source, each, _MAIL_ENTRY if is_mail else _ENTRY, "Laravel")


def _consumers(source: SourceFile) -> Iterator[Site]:
    for imported in source.facts.imports:
        if known := _CONSUMERS.get(imported.specifier):
            for each in subtypes(source, f"^{re.escape(imported.alias)}$"):
                yield from class_task(source, each, *known)


def _timed(source: SourceFile) -> Iterator[Site]:
    """Symfony's scheduler runs a method, a service or a console command."""
    for each, calls in annotations_of(source, "AsCronTask|AsPeriodicTask").items():
        for call in calls:
            names = re.escape(call.string(None, "method")) or "__invoke|execute"
            if entry := member_of(source, each, names) if each.kind == "class" else each:
                when = schedule_text(call.argument(0, "expression frequency"))
                site = declared(SCHEDULE, entry, "Symfony Scheduler", each.qualified_name)
                yield site._replace(value=when)


def _mail_senders(source: SourceFile) -> Iterator[Site]:
    for call in source.calls("send|queue|notify"):
        if call.name == "notify" or call.root in ("Mail", "Notification"):
            yield from sent(source, TASK, call, call.argument(-1))


def _commands(source: SourceFile) -> Iterator[Site]:
    """Code and schedules run a command by its name."""
    for found, line, _ in source.search_code(r"""protected \$signature = ["']([\w:-]++)"""):
        for owner in (each for each in source.around(line) if each.kind == "class"):
            if entry := member_of(source, owner, _ENTRY):
                yield declared(TASK, entry, ON_DEMAND, found[1])


def _command_calls(source: SourceFile) -> Iterator[Site]:
    for call in source.calls("artisan|call|callSilently|queue"):
        is_nested = call.root == "$this" and "$signature" in source.text
        is_command = call.name == "artisan" or call.root == "Artisan" or is_nested
        if is_command and (name := re.match(r"[\w:-]+(?= |$)", call.string(0))):
            yield at(TASK, call)._replace(name=name[0], role=CONSUMES)


def _marked(source: SourceFile) -> Iterator[Site]:
    """Those whose parameter says what they take."""
    marks = annotations_of(source, "AsMessageHandler|AsEventListener")
    kinds = {each: TASK if "Message" in calls[0].name else EVENT for each, calls in marks.items()}
    kinds |= dict.fromkeys(subtypes(source, "MessageHandlerInterface"), TASK)
    if "/Listeners/" in source.path:
        kinds |= {each: EVENT for each in source.facts.definitions if each.kind == "class"}
    for each, kind in kinds.items():
        if entry := member_of(source, each, _ENTRY) if each.kind == "class" else each:
            yield from by_parameter(source, declared(kind, entry, "Messenger"), entry)


def _senders(source: SourceFile) -> Iterator[Site]:
    for call in source.calls(f"{_DISPATCHES}|event|broadcast"):
        site = at(EVENT, call)._replace(role=CONSUMES)
        if call.root[:1].isupper() and call.root not in ("Bus", "Event"):
            found = [by_name(site, call.root)]
        else:
            found = [keyed(source, site, each) for each in call.arguments.items[:2]]
        for each in filter(None, found):
            yield each
            if each.value and call.name.startswith("dispatch"):
                yield each._replace(kind=TASK)
    for call in source.calls("push|later|chain|batch"):
        for given in call.arguments.items if call.root in ("Queue", "Bus") else ():
            for job in given.items or [given]:
                yield from sent(source, TASK, call, job)


def _listeners(source: SourceFile) -> Iterator[Finding]:
    for table in source.assigned(r"\$listen"):
        for key, listeners in table.entries:
            for each in listeners.items or [listeners]:
                if site := keyed(source, Site(EVENT, "", *each.position), key):
                    yield site._replace(target=_class_in(each))
    for call in source.calls("listen|addListener"):
        if (site := keyed(source, at(EVENT, call), call.argument(0))) and (by := call.argument(1)):
            if by.is_function:
                yield from listening(source, site, by, f"on {site.name}")
            else:
                yield site._replace(target=_class_in(by))


def _class_in(value: Value) -> Target:
    """`Listener::class`, or `[Listener::class, 'method']`."""
    owner, *rest = value.items or [value]
    member = rest[0].string if rest else None
    return Target((owner.name.removesuffix(".class"),), member=member or "handle")


def _subscribed(source: SourceFile) -> Iterator[Site]:
    for found, line, column in source.search(_SUBSCRIPTION):
        around: list[Definition] = source.around(line)
        if len(around) > 1 and around[-1].name == "getSubscribedEvents":
            target = Target((around[-2].name,), member=found[2])
            site = Site(EVENT, found[1].strip("'\""), line, column, target=target)
            yield by_name(site, found[1]) or site if "::" in found[1] else site


def _schedules(source: SourceFile) -> Iterator[Finding]:
    for call in source.calls("command|job|call|exec"):
        if call.root.lower().lstrip("$") != "schedule" or not (given := call.argument(0)):
            continue
        times = (_time(each) for each in call.later if not re.fullmatch(_NOT_TIMES, each.name))
        # A project's own wrapper of the scheduler may take the times as arguments.
        further = (each for each in call.arguments.items[1:] if not each.entries)
        when = " ".join(times) or " ".join(map(schedule_text, further))
        site = at(SCHEDULE, call, "Laravel")._replace(value=when)
        named = None if given.string or given.is_function else keyed(source, site, given)
        if given.is_function:
            yield from listening(source, site, given, f"scheduled {site.value}".strip())
        elif named:
            yield site._replace(name=named.name, target=Target((named.value,), member="handle"))
        else:
            yield site._replace(name=schedule_text(given))


def _time(call: Call) -> str:
    return f"{call.name} {arguments_text(call)}".strip()


FRAMEWORK = Framework(
    "PHP's queues and events",
    readers=(
        Reader(_workers, ("ShouldQueue",)),
        Reader(_consumers, tuple(map(re.escape, _CONSUMERS))),
        Reader(_timed, ("AsCronTask", "AsPeriodicTask")),
        Reader(_mail_senders, (r"Mail::", "Notification::", r"->notify\(")),
        Reader(_commands, (r"protected \$signature = ",)),
        Reader(_command_calls, (r"Artisan::", r"->artisan\(", r"protected \$signature = ")),
        Reader(_marked, (r"As(?:MessageHandler|EventListener)", "MessageHandlerI"), "/Listeners/"),
        Reader(_senders, ("dispatch", r"event\(", r"broadcast\(", "Queue::", "Bus::")),
        Reader(_listeners, (r"\$listen\b", r"::listen\(", r"->(?:listen|addListener)\(")),
        Reader(_subscribed, ("getSubscribedEvents",)),
        Reader(_schedules, (r"\$schedule->", "Schedule::")),
    ),
)
