"""The OpenSearch client. A reply is whole, or else it is a CodeqError that says what is wrong."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlsplit

from codeq.core.errors import CodeqError, usage_error
from codeq.core.limits import MIB
from codeq.core.lines import shortened
from codeq.core.observer import observer

Value = TypeVar("Value")
Json = dict[str, Any]
Action = tuple[Json, Json | None]  # of a bulk request, with its document

PAGE = 10_000  # the most hits that one search gives
_BULK_BYTES = 4 * MIB
_REQUEST_SECONDS = 90  # the engine itself waits a minute for a lost shard
_CONNECTIONS = 16
_BUSY, _NOT_FOUND, _CONFLICT, _TOO_LARGE = 429, 404, 409, 413


class Conflict(Exception):
    """A conditional write found another's."""


class NoIndex(CodeqError):
    def __init__(self) -> None:
        super().__init__("engine", "the engine lacks the hub's index; `codeq hub sync` makes it")


class EngineFailure(CodeqError):
    """It is no one repository's fault."""

    def __init__(self, problem: str) -> None:
        super().__init__("engine", f"the engine {problem}")


class _Unavailable(EngineFailure):
    """It may pass, as when a replica is about to take a lost node's place."""


_LOST_SHARD = "has lost a shard, so the answer would be incomplete; see its cluster's health"


class Engine:
    """Safe to share between threads. `patience` is how many seconds a failover may take."""

    def __init__(self, urls: Sequence[str], patience: float) -> None:
        try:
            with _without("aiohttp"):  # the client's optional async half, a third of its import
                from opensearchpy import OpenSearch, exceptions
        except ImportError as error:
            message = "`codeq hub` needs the hub extra, as in: pip install '.[hub]'"
            raise CodeqError("missing_extra", message) from error
        self._patience = patience
        try:
            self._client = OpenSearch(
                [_checked(url) for url in urls],
                timeout=_REQUEST_SECONDS,
                max_retries=len(urls),
                retry_on_status=(502, 504),
                # Only then does the client set aside a node that has gone silent.
                retry_on_timeout=len(urls) > 1,
                pool_maxsize=_CONNECTIONS,
                **_credentials(),
            )
        except (OSError, exceptions.ImproperlyConfigured) as error:
            raise usage_error("the engine's TLS settings cannot be used") from error

    def search(self, index: str, body: Json, routing: str | None = None) -> Json:
        search = partial(
            self._client.search,
            index=index,
            body=body,
            routing=routing,
            allow_partial_search_results=False,
        )
        return self._retried(lambda: _whole(search()))

    def searches(self, index: str, bodies: Sequence[Json], routing: str) -> list[Json]:
        """Several in one round trip."""
        head = {"routing": routing, "allow_partial_search_results": False}
        lines = [line for body in bodies for line in (head, body)]
        search = partial(self._client.msearch, index=index, body=lines)
        return self._retried(lambda: [_whole(each) for each in search()["responses"]])

    def every_hit(
        self, index: str, body: Json, order: str, routing: str | None = None
    ) -> Iterator[Json]:
        """`order` is a field that tells the documents apart."""
        body = body | {"size": PAGE, "sort": [order], "track_total_hits": False}
        while True:
            hits = self.search(index, body, routing)["hits"]["hits"]
            yield from hits
            if len(hits) < PAGE:
                return
            body["search_after"] = hits[-1]["sort"]

    def count(self, index: str, query: Json, routing: str | None = None) -> int:
        body = {"size": 0, "track_total_hits": True, "query": query}
        return int(self.search(index, body, routing)["hits"]["total"]["value"])

    def get(self, index: str, key: str) -> Json | None:
        found = self._retried(partial(self._client.get, index=index, id=key, ignore=_NOT_FOUND))
        if "error" in found:
            raise NoIndex
        return found if found["found"] else None

    def put(self, index: str, key: str, document: Json, condition: Json) -> Json:
        """Searches see it once this returns. Raises Conflict."""
        put = partial(self._client.index, index=index, id=key, body=document, refresh=True)
        written: Json = self._retried(partial(put, **condition))
        return written

    def delete(self, index: str, key: str, condition: Json) -> None:
        """Raises Conflict."""
        delete = partial(self._client.delete, index=index, id=key, refresh=True, ignore=_NOT_FOUND)
        self._retried(partial(delete, **condition))

    def bulk(self, index: str, actions: Iterable[Action]) -> None:
        """Each may be done twice, so it must name its document."""
        dumps = self._client.transport.serializer.dumps
        batch, size = [], 0
        for action in actions:
            batch.append("".join(f"{dumps(line)}\n" for line in action if line is not None))
            size += len(batch[-1])
            if size > _BULK_BYTES:
                self._retried(partial(self._send, index, batch))
                size = 0
        if batch:
            self._retried(partial(self._send, index, batch))

    def _send(self, index: str, batch: list[str]) -> None:
        """Leaves in the batch only what failed."""
        reply = self._client.bulk(index=index, body="".join(batch))
        items = [item for each in reply["items"] for item in each.values()]
        batch[:] = [line for line, item in zip(batch, items, strict=True) if "error" in item]
        for item in items:
            if "error" in item:
                raise _failure(item["status"], item["error"])

    def refresh(self, index: str) -> None:
        """Lets searches of every copy see what was written."""

        def refresh() -> None:
            if self._client.indices.refresh(index=index)["_shards"]["failed"]:
                raise _Unavailable(_LOST_SHARD)

        self._retried(refresh)

    def create_index(self, index: str, definition: Json) -> None:
        """Unless it is there."""
        indices = self._client.indices
        try:
            if not self._retried(partial(indices.exists, index=index)):
                self._retried(partial(indices.create, index=index, body=definition))
        except Conflict:
            pass

    def _retried(self, request: Callable[[], Value]) -> Value:
        due, pause = time.monotonic() + self._patience, 0.05
        while True:
            observer().checkpoint()
            try:
                return _translated(request)
            except _Unavailable:
                if time.monotonic() + pause > due:
                    raise
                time.sleep(pause)
                pause = min(2 * pause, 1)


@contextmanager
def _without(module: str) -> Iterator[None]:
    """Importing it fails meanwhile, unless it is loaded already."""
    modules: dict[str, Any] = sys.modules
    modules.setdefault(module, None)
    try:
        yield
    finally:
        if modules[module] is None:
            del modules[module]


def _translated(request: Callable[[], Value]) -> Value:
    """No message repeats the client's own, which may name a user or hold a document."""
    from opensearchpy import exceptions

    try:
        return request()
    except exceptions.SSLError:
        raise EngineFailure("failed the TLS check; CODEQ_ENGINE_CA names whom to trust") from None
    except exceptions.ConnectionTimeout:
        raise EngineFailure(f"gave no answer in {_REQUEST_SECONDS} seconds") from None
    except exceptions.ConnectionError:
        raise EngineFailure("is down, or cannot be reached") from None
    except exceptions.TransportError as error:
        details = error.info.get("error") if isinstance(error.info, dict) else None
        raise _failure(int(error.status_code), details) from None
    except (exceptions.SerializationError, LookupError, TypeError):
        raise EngineFailure("does not answer as OpenSearch does; check --engine") from None


def _failure(status: int, details: object) -> Exception:
    kind = str(details.get("type")) if isinstance(details, dict) else None
    if status == _TOO_LARGE:  # for one repository's file, so a sync goes on to the next
        message = "the engine, or a proxy before it, refused a request as too large (413)"
        return CodeqError("engine", message)
    if status in (401, 403) and kind != "cluster_block_exception":
        return EngineFailure("refused access; check CODEQ_ENGINE_USER and CODEQ_ENGINE_PASSWORD")
    if status == _CONFLICT or kind == "resource_already_exists_exception":
        return Conflict()
    if kind == "index_not_found_exception":
        return NoIndex()
    if kind is None:
        return EngineFailure(f"does not answer as OpenSearch does ({status}); check --engine")
    if kind == "cluster_block_exception":
        return _Unavailable("is blocked: it has too few nodes, a full disk or a read-only index")
    if status == _BUSY:
        return _Unavailable("is overloaded; try again")
    if "shard" in kind or (status >= 500 and kind == "search_phase_execution_exception"):
        return _Unavailable(_LOST_SHARD)
    if status >= 500:
        return _Unavailable(f"is unavailable ({shortened(kind, 80)}); see its cluster's health")
    return CodeqError("engine", f"the engine refused a request ({shortened(kind, 80)})")


def _whole(reply: Json) -> Json:
    if "error" in reply:
        raise _failure(reply["status"], reply["error"])
    if reply["timed_out"] or reply["_shards"]["successful"] < reply["_shards"]["total"]:
        raise _Unavailable(_LOST_SHARD)
    return reply


def _checked(url: str) -> str:
    """No error repeats the URL, which may hold a password."""
    if "@" in url:
        raise usage_error(
            "--engine takes no user or password; set CODEQ_ENGINE_USER and CODEQ_ENGINE_PASSWORD"
        )
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not (is_valid and url.isascii() and url.isprintable() and " " not in url):
        raise usage_error("--engine needs a node's URL, as in http://localhost:9200")
    return url


def _credentials() -> Json:
    settings: Json = {}
    user, password = (os.environ.get(f"CODEQ_ENGINE_{each}") for each in ("USER", "PASSWORD"))
    if user and password:
        settings["http_auth"] = user, password
    elif user or password:
        raise usage_error("set both CODEQ_ENGINE_USER and CODEQ_ENGINE_PASSWORD, or neither")
    for name, setting in (("CA", "ca_certs"), ("CERT", "client_cert"), ("KEY", "client_key")):
        if path := os.environ.get(f"CODEQ_ENGINE_{name}"):
            if not os.path.isfile(path):
                raise usage_error(f"CODEQ_ENGINE_{name} must be the path of a PEM file")
            settings[setting] = path
    return settings
