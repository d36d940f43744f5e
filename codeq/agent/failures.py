"""Says in one line why a provider's call failed, with no key in it."""

import os
import re
import time
from collections.abc import Iterator
from email.utils import parsedate_to_datetime

from codeq.agent.model import ModelError
from codeq.core.lines import shortened

_SECRET_VARIABLE = re.compile(r"_KEY|TOKEN$|SECRET|PASSWORD")
_KEY_LIKE = r"\bsk-[\w*.-]{4,}|(?<=://)[^/\s@]{1,200}(?=@)|(?<=[?&]key=)[^&\s]+|(?<=Bearer )\S+"
_LEAST_KEY_CHARS = 12  # a local server's stand-in key, such as "none", is an ordinary word
_PREFIXES = re.compile(r"(?:litellm\.\w+: |\w+(?:Error|Exception)(?::| -) |Error code: \d+ - )+")

_NO_KEY = r"missing credentials|missing .{0,30}api.key|api.key .{0,40}must be set|no api.key"
_TOO_LONG = r"context.?(?:window|length|size)|prompt is too long|too many (?:input )?tokens"
_UNREACHABLE = r"connection (?:error|refused)|connecterror|name or service|name resolution"
_REFUSED = r"(?:not|n't|un) ?support|not (?:allowed|enabled)|cannot use|requires? --"
_ROLE_ORDER = r"role .{1,2}user.{1,2} after role .{1,2}tool|roles must alternate"
_BY_STATUS = {
    401: "the API key was refused",
    403: "access was refused",
    404: "the model or its address was not found",
    408: "the request timed out",
    429: "the rate limit was reached",
}


class Keys:
    """Every key that this process might have sent."""

    def __init__(self, given: str | None) -> None:
        found = [value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name)]
        self._keys = sorted({key.strip() for key in (*found, given or "")}, key=len, reverse=True)
        self.unmistakable = [key for key in self._keys if len(key) >= _LEAST_KEY_CHARS]

    def hidden_in_reply(self, text: str) -> str:
        for key in self.unmistakable:
            text = text.replace(key, "[key]")
        return text

    def hidden_in_error(self, text: str) -> str:
        text = self.hidden_in_reply(text)
        for key in self._keys:
            if len(key) > 3:
                text = re.sub(rf"(?<!\w){re.escape(key)}(?!\w)", "[key]", text)
        return re.sub(_KEY_LIKE, "[key]", text)


def refuses(error: Exception, feature: str) -> bool:
    """Whether the server says that it lacks a feature, given as a pattern."""
    return all(re.search(each, str(error), re.I) for each in (feature, _REFUSED))


def refuses_tools(error: Exception) -> bool:
    """Some servers have tools, but let no message of ours follow a tool's result."""
    return refuses(error, "tool|function") or re.search(_ROLE_ORDER, str(error), re.I) is not None


def model_error(error: Exception, keys: Keys, address: str | None, variable: str) -> ModelError:
    """`variable` is where the provider's key belongs."""
    said = " ".join(str(error).partition("Traceback (most")[0].split())
    detail = shortened(_PREFIXES.sub("", keys.hidden_in_error(said)), 200)
    status = getattr(error, "status_code", None)
    causes = " ".join(f"{type(each).__name__} {each}" for each in _causes(error))
    answered = any(_headers(each) for each in _causes(error))
    if not answered and re.search(_NO_KEY, said, re.I):
        local = " (to anything, for a server that needs none)" if address else ""
        return ModelError(f"no API key: set {variable}{local}")
    if "LLM Provider NOT provided" in said:
        return ModelError("its name needs a provider, as in openai/NAME or anthropic/NAME")
    if status != 429 and re.search(_TOO_LONG, said, re.I):
        return ModelError(f"the prompt does not fit the model's window: {detail}", "shorten")
    if not answered and re.search(_UNREACHABLE, causes, re.I):
        where = keys.hidden_in_error(address or "the provider")
        refused = ": connection refused" if "refused" in causes.lower() else ""
        return ModelError(f"cannot connect to {where}{refused}")
    if not isinstance(status, int):
        return ModelError(f"{type(error).__name__}: {detail}")
    cause = _BY_STATUS.get(status, "the server failed" if status >= 500 else "the call was refused")
    message = f"{cause} (HTTP {status}): {detail}"
    if status in (408, 409, 429) or status >= 500:
        return ModelError(message, "retry", _retry_after(error))
    return ModelError(message)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(10):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__


def _headers(error: BaseException) -> dict[str, str]:
    response = getattr(error, "response", None)
    found = getattr(error, "litellm_response_headers", None) or getattr(response, "headers", None)
    return {name.lower(): value for name, value in dict(found or {}).items()}


def _retry_after(error: Exception) -> float | None:
    value = next(filter(None, (_headers(each).get("retry-after") for each in _causes(error))), "")
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value.strip()):
        return float(value)
    try:
        return max(0, round(parsedate_to_datetime(value).timestamp() - time.time(), 1))
    except ValueError:
        return None
