"""Signals and events: Django's and Blinker's, those of NestJS and Spring, and .NET's buses."""

import re
from collections.abc import Iterator

from codeq.core.facts import CALLABLE_KINDS
from codeq.core.sites import CONSUMES, EVENT, Site
from codeq.frameworks.annotations import annotations_of
from codeq.frameworks.framework import Finding, Framework, Reader
from codeq.frameworks.listeners import by_parameter, keys_given, listening
from codeq.frameworks.messaging import (
    at,
    by_name,
    declared,
    keyed,
    member_of,
    sent,
    subtypes,
)
from codeq.languages.common.source_file import SourceFile

_MARKS = "receiver|OnEvent|EventPattern|MessagePattern|SubscribeMessage"
_TYPED_MARKS = "(?:Transactional)?EventListener|Subscribe"
_HANDLERS = r"I(?:Notification|Request|(?:Integration|Domain)?Event|Command)Handler$|IConsumer$"


def _signals(source: SourceFile) -> Iterator[Finding]:
    for call in source.calls("a?send(?:_robust)?|connect"):
        signal = call.receiver.name if call.receiver and source.path.endswith(".py") else ""
        if not (site := by_name(at(EVENT, call), signal)) or signal.startswith("self"):
            continue
        if call.name != "connect":
            yield site._replace(role=CONSUMES)
        elif (receiver := call.argument(0, "receiver")) and receiver.name:
            yield from listening(source, site, receiver, "")
    for each in source.facts.definitions:
        for name in each.decorators:
            signal, _, last = name.rpartition(".")
            if last in ("connect", "connect_via"):
                yield from filter(None, [by_name(declared(EVENT, each, ""), signal)])


def _marked(source: SourceFile) -> Iterator[Site]:
    for each, calls in annotations_of(source, f"{_MARKS}|{_TYPED_MARKS}").items():
        site = declared(EVENT, each, "")
        for call in calls if each.kind in CALLABLE_KINDS else ():
            given = call.argument(0, "signal classes value")
            if given:
                keys = keys_given(given, "name event")
                yield from filter(None, (keyed(source, site, each) for each in keys))
            elif re.fullmatch(_TYPED_MARKS, call.name):
                yield from by_parameter(source, site, each)


def _handlers(source: SourceFile) -> Iterator[Site]:
    for each in subtypes(source, f"{_HANDLERS}|ApplicationListener$"):
        if entry := member_of(source, each, "Handle(?:Async)?|Consume|onApplicationEvent"):
            yield from by_parameter(source, declared(EVENT, entry, ""), entry)


def _published(source: SourceFile) -> Iterator[Site]:
    for call in source.calls(r"publishEvent|Publish\w*|AddDomainEvent|Send"):
        if call.name != "Send" or re.search(r"(?i)mediator|sender|bus", call.root):
            yield from (
                e for e in sent(source, EVENT, call, call.argument(0)) if e.name[0].isupper()
            )


FRAMEWORK = Framework(
    "Signals and typed events",
    readers=(
        Reader(_signals, (r"signal", r"Signal\(", r"\.send(?:_robust)?\(\s*+sender")),
        Reader(_marked, (rf"@(?:{_MARKS}|{_TYPED_MARKS})\b",)),
        Reader(_handlers, (r"Handler<", r"IConsumer<", "ApplicationListener<")),
        Reader(_published, (r"publishEvent\(", r"\.Publish", "AddDomainEvent", r"\.Send\(")),
    ),
)
