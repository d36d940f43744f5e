"""The repositories that one request is about, and the queries that go to all of them at once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from math import log

from codeq.hub.documents import Missing, field_in, routing_of
from codeq.hub.engine import PAGE, Json
from codeq.hub.layout import FORMAT, Hub
from codeq.hub.pointers import Pointer, every_pointer

_MAX_VALUES = 60_000  # in one `terms` query
_FEW_ROUTES = 16  # only their shards are asked
_FEW_HITS = 200
_FILES_COUNTED = 3


class Scope:
    """Each query is filtered by these repositories, so it can tell nothing of any other."""

    def __init__(self, hub: Hub, pointers: Iterable[Pointer]) -> None:
        self._hub, self._engine, self._index = hub, hub.engine, hub.files()
        self.pointers = {each.name: each for each in pointers}
        is_few = len(self.pointers) <= _FEW_ROUTES
        self._routing = ",".join(map(routing_of, self.pointers)) if is_few else None
        self._filter = _among("repo", list(self.pointers))

    def only(self, names: Iterable[str]) -> "Scope":
        return Scope(self._hub, map(self.pointers.__getitem__, sorted(set(names))))

    def latest(self) -> list[Pointer]:
        """A server keeps a pointer while its commit stands, so does not see it checked again."""
        every = every_pointer(self._hub)
        return [each for each in every if each.name in self.pointers and each.format == FORMAT]

    def _query(self, *conditions: Json) -> Json:
        return {"bool": {"filter": [self._filter, *conditions]}}

    def documents(self, condition: Json, most: int) -> dict[str, set[int]] | None:
        """Their numbers by repository, of any commit. None if there are more than `most`."""
        body = {
            "query": self._query(condition),
            "stored_fields": "_none_",
            "docvalue_fields": ["repo", "number"],
            "track_total_hits": False,
        }
        # Paging needs a sort, which a rare literal is quicker without.
        first = self._engine.search(self._index, body | {"size": _FEW_HITS}, self._routing)
        hits = iter(first["hits"]["hits"])
        if len(first["hits"]["hits"]) == _FEW_HITS:
            hits = self._engine.every_hit(self._index, body, "number", self._routing)
        found = defaultdict(set)
        for hit in islice(hits, most):
            found[hit["fields"]["repo"][0]].add(hit["fields"]["number"][0])
        return None if next(hits, None) else dict(found)

    def repositories(self, condition: Json) -> list[str]:
        """Those with such a document."""
        names = {"terms": {"field": "repo", "size": PAGE, "shard_size": PAGE}}
        body = {"size": 0, "query": self._query(condition), "aggs": {"names": names}}
        reply = self._engine.search(self._index, body, self._routing)
        return sorted(each["key"] for each in reply["aggregations"]["names"]["buckets"])

    def best(self, concepts: Sequence[Mapping[str, float]], most: int) -> list[str]:
        """By their best few files. Each concept has its terms, with their worth."""
        rarity = self._rarities({term for each in concepts for term in each})
        clauses = [
            {"dis_max": {"queries": queries, "tie_breaker": 0.2}}
            for concept in concepts
            if (
                queries := [
                    {"term": {"terms": {"value": term, "boost": worth * rarity[term]}}}
                    for term, worth in concept.items()
                    if worth and term in rarity
                ]
            )
        ]
        if not clauses:
            return []
        query = {"bool": {"filter": self._filter, "should": clauses, "minimum_should_match": 1}}
        body = {
            "query": query,
            "size": 50 * most,
            "sort": ["_score", "repo"],
            "stored_fields": "_none_",
            # Or the engine skips files, taking a lower frequency to mean a lower score.
            "track_total_hits": True,
        }
        scores = defaultdict(list)
        for hit in self._engine.search(self._index, body, self._routing)["hits"]["hits"]:
            scores[hit["sort"][1]].append(hit["sort"][0])
        totals = {
            name: sum(score / 4**place for place, score in enumerate(own[:_FILES_COUNTED]))
            for name, own in scores.items()
        }
        return sorted(totals, key=lambda name: -totals[name])[:most]

    def _rarities(self, terms: set[str]) -> dict[str, float]:
        """Of those that occur."""
        if not (listed := sorted(terms)):
            return {}
        holders = {"filters": {"filters": [{"term": {"terms": each}} for each in listed]}}
        body = {"size": 0, "query": self._query(), "aggs": {"holders": holders}}
        reply = self._engine.search(self._index, body, self._routing)
        counts = [each["doc_count"] for each in reply["aggregations"]["holders"]["buckets"]]
        files = sum(each.files for each in self.pointers.values())
        return {term: log(1 + files / n) for term, n in zip(listed, counts, strict=True) if n}

    def fetch(self, numbers: Sequence[int], field: str) -> dict[tuple[str, int], bytes]:
        """By repository and number; empty for a document that has none. Lost ones are absent."""
        body = {
            "query": self._query({"terms": {"number": numbers}}),
            "size": 2 * len(numbers),  # two repositories may have drawn the same number
            "stored_fields": [field],
            "docvalue_fields": ["repo", "number"],
        }
        hits = self._engine.search(self._index, body, self._routing)["hits"]["hits"]
        found = (hit["fields"] for hit in hits)
        return {(each["repo"][0], each["number"][0]): field_in(each, field) for each in found}

    def confirm(self) -> None:
        """Raises Missing unless every commit is still whole, and so was whole while it was read."""
        catalogs = _among("number", [each.catalog for each in self.pointers.values()])
        found = self._engine.count(self._index, self._query(catalogs), self._routing)
        if found < len(self.pointers):
            raise Missing


def _among(field: str, values: Sequence[object]) -> Json:
    runs = [values[at : at + _MAX_VALUES] for at in range(0, len(values) or 1, _MAX_VALUES)]
    return {"bool": {"should": [{"terms": {field: run}} for run in runs]}}
