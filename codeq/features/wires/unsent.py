"""Listeners whose event no code of the tree is seen to send, as when a framework does."""

from collections.abc import Collection

from codeq.core.sites import EVENT
from codeq.features.wires.model_hooks import Join
from codeq.features.wires.receivers import Receivers
from codeq.symbols.graph import SymbolGraph
from codeq.symbols.model import Symbol

_MAX_NAMED = 3


def unsent_warnings(graph: SymbolGraph, functions: Collection[Symbol]) -> list[str]:
    receivers, names = Receivers(graph, EVENT), {each.short_name for each in functions}
    sent = {key for each in receivers.senders for key in receivers.keys(*each)}
    hooks = Join(graph)
    found = dict.fromkeys(
        f"{each.name} runs on the event {site.name}, and what sends that "
        + ("is only guessed" if any(hooks.to([each])) else "was not traced")
        for path, site in receivers.registered
        if site.target.member in names
        or any(name.rpartition(".")[2] in names for name in site.target.names)
        if sent.isdisjoint(receivers.keys(path, site))
        for each in receivers.functions(path, site)
        if each in functions
    )
    return list(found)[:_MAX_NAMED]
