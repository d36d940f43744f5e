"""Sends one MCP request over HTTP. The SDK's client would add a second to every command."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any, TypeVar
from urllib.parse import urlsplit

from codeq import __version__
from codeq.core.errors import CodeqError, usage_error
from codeq.core.limits import MAX_ANSWER_CHARS
from codeq.core.lines import shortened
from codeq.core.observer import observer
from codeq.remote.wire import MAX_REQUEST_BYTES, is_loopback, packed, token

Fields = dict[str, Any]
Value = TypeVar("Value")

# The first revision of MCP in which a request needs no handshake or session.
_PROTOCOL = "2026-07-28"
_META = {
    "io.modelcontextprotocol/protocolVersion": _PROTOCOL,
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": {"name": "codeq", "version": __version__},
    "progressToken": 1,
}
# A working server reports progress every second or so.
_SILENCE_SECONDS = 20
_MAX_MESSAGE_BYTES = 16 * MAX_ANSWER_CHARS
_NOT_CODEQ = "is not a codeq server; give the full URL, which usually ends in /mcp"
_REFUSALS = {
    401: "refused the token in CODEQ_TOKEN",
    403: "refused the request",
    413: "refused the request as too large",
    421: "does not answer to this host name; start it with --allow-host",
    429: "is busy; try again",
    502: "is unavailable",
    503: "is busy or unavailable; try again",
    504: "is unavailable",
}


class Connection:
    """Holds nothing open, so it may be shared between threads. Raises only CodeqError."""

    def __init__(self, url: str) -> None:
        _check(url)
        self._url, self._token = url, token()
        # Neither follows a redirect, so the token goes to this URL or nowhere.
        self._post = _post_https if url.lower().startswith("https") else _post_http

    def ask(self, method: str, request: Fields, read: Callable[[Fields], Value]) -> Value:
        """Call one of codeq's own methods. The server's error is raised here as it was there."""

        def unpack(result: Fields) -> Value:
            reply = json.loads(result["packed"])
            if "error" in reply:
                error = reply["error"]
                path = error.get("unknown_path")
                raise CodeqError(str(error["code"]), str(error["message"]), unknown_path=path)
            return read(reply)

        return self.request(method, packed(request), unpack)

    def request(self, method: str, params: Fields, read: Callable[[Fields], Value]) -> Value:
        """`read` takes the result apart, and need not check its shape."""
        try:
            with self._post(self._url, *self._request_for(method, params)) as response:
                return read(self._result(response))
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            cause = getattr(cause, "strerror", None) or str(cause) or type(cause).__name__
            raise self._failure(f"cannot be reached: {shortened(cause.strip(), 200)}") from error
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise self._failure() from error

    def _failure(self, problem: str = _NOT_CODEQ) -> CodeqError:
        where = self._url.partition("?")[0]
        return CodeqError("remote", f"the server at {where} {problem}")

    def _request_for(self, method: str, params: Fields) -> tuple[bytes, dict[str, str]]:
        params = params | {"_meta": params.get("_meta", {}) | _META}
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        body = json.dumps(message).encode()
        if len(body) > MAX_REQUEST_BYTES:
            raise self._failure(f"takes no request over {MAX_REQUEST_BYTES >> 20} MiB")
        headers = {
            "Authorization": f"Bearer {self._token}",
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "User-Agent": f"codeq/{__version__}",
            "MCP-Protocol-Version": _PROTOCOL,
            "Mcp-Method": method,
        }
        if method == "tools/call":
            headers["Mcp-Name"] = params["name"]
        return body, headers

    def _result(self, response: HTTPResponse) -> Fields:
        if 300 <= response.status < 400:
            raise self._failure("redirects elsewhere, and the token does not follow redirects")
        if response.status != 200:
            raise self._failure(f"{_REFUSALS.get(response.status, _NOT_CODEQ)} ({response.status})")
        for message in _messages(response):
            if "result" in message:
                return dict(message["result"])
            if "error" in message:
                raise self._failure(f"failed: {shortened(message['error']['message'], 200)}")
            if message["method"] == "notifications/progress":
                observer().progress(str(message["params"].get("message") or "Waiting"), 0, 0)
        raise self._failure("stopped before it had answered")


@contextmanager
def _post_http(url: str, body: bytes, headers: dict[str, str]) -> Iterator[HTTPResponse]:
    """It takes no proxy, so it need not wait for `urllib.request` to be imported."""
    parts = urlsplit(url)
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    with closing(HTTPConnection(parts.netloc, timeout=_SILENCE_SECONDS)) as connection:
        connection.request("POST", target, body, headers | {"Connection": "close"})
        with connection.getresponse() as response:
            yield response


def _post_https(
    url: str, body: bytes, headers: dict[str, str]
) -> AbstractContextManager[HTTPResponse]:
    from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

    opener = OpenerDirector()
    opener.add_handler(HTTPHandler())
    opener.add_handler(HTTPSHandler())
    if not is_loopback(urlsplit(url).hostname or ""):
        opener.add_handler(ProxyHandler())  # it only tunnels HTTPS, so it never sees the token
    response: HTTPResponse = opener.open(Request(url, body, headers), timeout=_SILENCE_SECONDS)
    return response


def _messages(response: HTTPResponse) -> Iterator[Fields]:
    if response.headers.get_content_type() != "text/event-stream":
        yield json.loads(response.read(_MAX_MESSAGE_BYTES))
        return
    data = b""
    while line := response.readline(_MAX_MESSAGE_BYTES - len(data)):
        if line.startswith(b"data:"):
            data += line[5:]
        elif not line.strip():  # an event ends; one with no data only keeps the stream open
            if data.strip():
                yield json.loads(data)
            data = b""


def _check(url: str) -> None:
    """No error repeats the URL, which may hold a password."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.port != 0
    except ValueError:
        valid = False
    if not (valid and parts.hostname and url.isascii() and url.isprintable() and " " not in url):
        raise usage_error("--remote needs a server's full URL, as in http://localhost:8765/mcp")
    if "@" in parts.netloc:
        raise usage_error("--remote takes no user or password; put the token in CODEQ_TOKEN")
