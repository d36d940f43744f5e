"""Buses of any make, on which one call publishes under a string or a constant, and one listens."""

import re
from collections.abc import Iterator

from codeq.core.facts import CALLABLE_KINDS
from codeq.core.sites import CONSUMES, EVENT, Site
from codeq.frameworks.annotations import annotations_of
from codeq.frameworks.framework import Finding, Framework, Reader
from codeq.frameworks.listeners import keys_given, listening
from codeq.frameworks.messaging import at, declared, keyed
from codeq.languages.common.calls import Call, Value
from codeq.languages.common.source_file import SourceFile

# The platform sends these, so code that also does says nothing of who listens.
_BUILT_IN = re.compile(
    r"abort|blur|change|click|close|connect(?:ion)?|data|disconnect|done|drain|end|error|exit"
    r"|finish|input|listening|load|message|open|readable|ready|request|resize|response|scroll"
    r"|start|stop|submit|timeout|update|upgrade|DOMContentLoaded|contextmenu|copy|cut|dblclick"
    r"|drop|offline|online|paste|popstate|storage|unload|wheel|[a-z]+change"
    r"|(?:animation|before|composition|drag|focus|key|mouse|pointer|touch|transition)[a-z]*"
)
_BUS = (
    r"(?i)socket|emitter|bus|event|hub|pub_?sub|broker|dispatcher|notifications|hooks"
    r"|^(?:this\.)?io$"
)
# These say what they do on any receiver. The others are common words, and count only on a bus.
_EMITS = r"\$?emit|emitAsync|Emit|(?:dispatch|emit|fire|publish|trigger)(?:Event|_event)|do_action"
_ONS = r"\$?(?:on|once)|On|add(?:Event)?Listener|add_(?:listener|action)"
_PUBLISHES = r"[pP]ublish(?:Sync|Async)?|[dD]ispatch|[fF]ire|[tT]rigger|broadcast|instrument"
_SUBSCRIBES = r"[sS]ubscribe(?:Async|Once)?|[lL]isten"
_MARKS = r"on|once|subscribe|listen|listener"
_KEY_START = r"""(?:ctx, )?(?:["':{\[A-Z]|\w++\.[A-Z])"""
_MAX_POSITION = 2  # of the event, after a context


def _calls(source: SourceFile) -> Iterator[Finding]:
    for call in source.calls(f"{_EMITS}|{_ONS}|{_PUBLISHES}|{_SUBSCRIBES}"):
        start = f"{call.root} {' '.join(each.name for each in call.earlier)}".strip()
        is_bus = bool(re.search(_BUS, start))
        is_plain = bool(re.fullmatch(f"{_EMITS}|{_ONS}", call.name))
        has_owner = call.receiver is not None or len(call.name) > len("$emit")
        if call.is_annotation or not (is_bus or (is_plain and has_owner)):
            continue
        for site in _events(source, call):
            if re.fullmatch(f"{_EMITS}|{_PUBLISHES}", call.name):
                # A component's own `$emit` goes to its parent's template.
                yield from [site._replace(role=CONSUMES)] * (start != "this" or call.name[0] != "$")
            elif listener := _listener(call):
                is_own = is_bus or (call.name.startswith("add") and not site.name.isalpha())
                if listener.name or is_own or (listener.call and listener.call.name == "bind"):
                    yield from listening(source, site, listener, f"on {site.name}")


def _events(source: SourceFile, call: Call) -> Iterator[Site]:
    given = (each for each in call.arguments.items[:_MAX_POSITION] if each.name != "ctx")
    if (first := next(given, None)) is None:
        return
    if first.call and first.call.name in ("CustomEvent", "Event"):
        first = first.call.argument(0) or first
    for each in keys_given(first, "name type event eventName topic"):
        site = keyed(source, at(EVENT, call), each)
        is_variable = site and site.value and not site.name[0].isupper()
        if site and not _BUILT_IN.fullmatch(site.name) and not is_variable:
            yield site


def _listener(call: Call) -> Value | None:
    items = [each for each in call.arguments.items if each.name != "ctx"]
    return items[1] if len(items) > 1 else None


def _marked(source: SourceFile) -> Iterator[Site]:
    """`@bus.on("paid")` above a function."""
    for each, calls in annotations_of(source, _MARKS).items():
        for call in calls if each.kind in CALLABLE_KINDS else ():
            for site in _events(source, call):
                yield declared(EVENT, each, "", site.name)._replace(value=site.value)


FRAMEWORK = Framework(
    "Emitters and buses",
    readers=(
        Reader(
            _calls,
            (
                rf"\.(?:{_EMITS}|{_ONS})\(",
                rf"\.(?:{_PUBLISHES}|{_SUBSCRIBES})\(\s*+{_KEY_START}",
                r"_action\(",
            ),
        ),
        Reader(_marked, (rf"@[\w.]*\b(?:{_MARKS})\(",)),
    ),
)
