"""Follows a change by text alone, into and out of the files that the graph cannot trace."""

from collections.abc import Iterator
from itertools import islice
from math import inf

from codeq.core.facts import DOCUMENT_KINDS, TYPE_KINDS
from codeq.core.hits import Finding, Hit
from codeq.core.limits import MIB
from codeq.core.sites import EVENT
from codeq.features.blind_spots.files import (
    is_components_template,
    is_inert,
    is_untraced_code,
    listed,
    why_untraced,
)
from codeq.features.blind_spots.leads import Lead, Leads
from codeq.features.blind_spots.search import MentionSearch, guess_hit
from codeq.features.impact.propagation import Propagation
from codeq.index.broken_manifests import manifest_warnings
from codeq.index.classify import roles
from codeq.index.classify.own_code import is_own

_MAX_LEADS = 400  # in each round
MAX_LARGE_BYTES = 16 * MIB  # of files too large to parse, that are searched for the change's users


class ImpactGuesses:
    """`hits` are the files that mention affected code and were not traced, nearest first."""

    def __init__(self, propagation: Propagation) -> None:
        self._propagation, self._change = propagation, propagation.change
        self._view = view = propagation.view
        self._leads, self._search = Leads(view), MentionSearch(view)
        self._known = {*propagation.reached, *self._change.edited}
        self._via: dict[str, list[str]] = {}  # the files that lead to each, itself included
        self._is_cut = False
        self.hits: list[Hit] = []
        self._add(self._to_change(), only_code=False)
        if not self.hits and self._known <= {each.path for each in self._change.symbols}:
            whole = (each.path for each in self._change.symbols if not each.name)
            self._add((e for path in whole for e in self._leads.last_resorts(path)), only_code=True)
        # Configuration that names a mere user of the change is no longer a likely casualty.
        if any(map(is_untraced_code, view.files.values())):
            self._add(self._to_users(), only_code=True, max_large_bytes=MAX_LARGE_BYTES)
        self.hits.sort(key=lambda hit: hit.depth or 0)

    def added_to(self, finding: Finding, hits: list[Hit]) -> Finding:
        """With some of `self.hits` after its own, and with what there is to say of them."""
        view, change = self._view, self._change
        whole = [view.files[each.path] for each in change.symbols if not each.name]
        untraced = [each.path for each in whole if why_untraced(each) and not is_inert(each)]
        untraced = [each for each in untraced if not is_components_template(view, each)]
        notes = list(change.untraced_notes)
        if untraced:
            notes.append(f"codeq cannot trace all uses of {listed(view, untraced)}")
        others = self._search.warnings(() if notes else (hit.path for hit in hits))
        if self._is_cut and any(map(is_untraced_code, view.files.values())):
            others.append(f"untraced files were searched for only {_MAX_LEADS} of the names")
        if view.has_sites(EVENT):
            from codeq.features.wires.unsent import unsent_warnings

            affected = {each for each in self._propagation.affected if is_own(view, each.path)}
            notes += unsent_warnings(self._propagation.graph, affected)
        context = finding.context + ("; then guesses, which only mention it" if hits else "")
        if not (hits or finding.hits):
            context = "; ".join([context, *notes])
        warnings = [*finding.warnings, *notes, *others, *manifest_warnings(view)]
        return Finding([*finding.hits, *hits], context, warnings)

    def _add(self, leads: Iterator[Lead], only_code: bool, max_large_bytes: float = inf) -> None:
        limit = self._propagation.max_depth
        sought = list(islice(leads, _MAX_LEADS))
        self._is_cut |= next(leads, None) is not None
        found = self._search.find(sought, self._known, only_code, max_large_bytes)
        for path, mentions in found.items():
            homes = dict.fromkeys(each.lead.home for each in mentions)
            via = min((self._via.get(home, [home] if home else []) for home in homes), key=len)
            if path not in homes and (limit is None or len(via) <= limit):
                self.hits.append(guess_hit(path, mentions)._replace(depth=len(via) or 1, via=via))
                self._known.add(path)
                self._via[path] = [*via, path]

    def _to_change(self) -> Iterator[Lead]:
        """Files and types first, as they are what other languages name most."""
        leads, graph = self._leads, self._propagation.graph
        for request in self._change.undefined:
            yield from leads.to_undefined(request, leads.guessed_homes(request))
        for symbol in self._change.symbols:
            yield from () if symbol.name else leads.to_file(symbol.path)
        for path in dict.fromkeys(each.path for each in self._change.symbols):
            yield from leads.to_importers(path)
        changed = [
            (symbol, definitions[0])
            for symbol, step in self._propagation.affected.items()
            if symbol.name and not step.depth and (definitions := graph.definitions(symbol))
            if step.cause is None or step.edge
        ]
        for symbol, each in sorted(changed, key=lambda pair: pair[1].kind not in TYPE_KINDS):
            if each.kind not in DOCUMENT_KINDS:
                yield from leads.to_symbol(symbol)

    def _to_users(self) -> Iterator[Lead]:
        files = self._view.files
        for hit in list(self.hits):
            if is_untraced_code(files[hit.path]) and not files[hit.path].roles & roles.TEST:
                yield from self._leads.to_file(hit.path)
        for symbol, step in self._propagation.affected.items():
            is_named = symbol.name not in ("", "main")  # scripts run a program by another name
            if is_named and step.depth and not files[symbol.path].roles & roles.TEST:
                self._via.setdefault(symbol.path, [*step.files_before(), symbol.path])
                yield from self._leads.to_symbol(symbol)
