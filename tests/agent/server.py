"""A scripted model on loopback, which speaks OpenAI's and Anthropic's formats."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

INPUT_TOKENS, OUTPUT_TOKENS = 1000, 50


@dataclass
class Say:
    text: str = ""
    calls: list = field(default_factory=list)  # of (name, arguments); text arguments go as they are
    # After the first piece of text: "hang", "drop" the connection, or "end" the body early.
    then: str = ""
    never_streams: bool = False


@dataclass
class Fail:
    status: int
    message: str = "scripted failure"
    headers: dict = field(default_factory=dict)


HANG = object()


def calls(*pairs):
    return Say(calls=list(pairs))


class ScriptedServer(ThreadingHTTPServer):
    """Answers each request with the next of `script`; the last is repeated."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.times = [], [], []
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()

    def base(self, provider):
        return f"http://127.0.0.1:{self.server_port}" + ("/v1" if provider == "openai" else "")

    def sent(self, at=None):
        return json.dumps(self.requests if at is None else self.requests[at])


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        pass

    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        step = server.script[min(len(server.requests), len(server.script) - 1)]
        server.requests.append(request)
        server.times.append(time.monotonic())
        step = step(request) if callable(step) else step
        is_anthropic = self.path.endswith("/messages")
        self.close_connection = True
        with suppress(OSError):
            if step is HANG:
                server.released.wait()
            elif isinstance(step, Fail):
                error = {"type": "error", "error": {"type": "error", "message": step.message}}
                self._send(step.status, error, step.headers)
            elif request.get("stream") and not step.never_streams:
                self._stream((_anthropic_events if is_anthropic else _openai_events)(step), step)
            else:
                self._send(200, (_anthropic_message if is_anthropic else _openai_message)(step), {})

    def _start(self, status, headers):
        self.send_response(status)
        for name, value in {"Connection": "close", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _send(self, status, body, headers):
        data = json.dumps(body).encode()
        kind = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        self._start(status, kind | headers)
        self.wfile.write(data)

    def _stream(self, events, step):
        self._start(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        for event in events:
            name = (
                f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
            )
            data = f"{name}data: {event if event == '[DONE]' else json.dumps(event)}\n\n".encode()
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
            if step.then and json.dumps(_pieces(step.text)[0]).encode() in data:
                break
        if step.then == "hang":
            self.server.released.wait()
        if step.then != "drop":
            self.wfile.write(b"0\r\n\r\n")


def _pieces(text):
    return [text[at : at + 7] for at in range(0, len(text), 7)]


def _calls(step):
    for at, (name, arguments) in enumerate(step.calls):
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        yield at, f"call_{time.monotonic_ns()}_{at}", name, text


_OPENAI_USAGE = {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS}
_OPENAI_USAGE["total_tokens"] = INPUT_TOKENS + OUTPUT_TOKENS


def _openai(kind, choices, **more):
    return {"id": "c", "object": kind, "created": 1, "model": "m", "choices": choices, **more}


def _openai_call(id, name, arguments):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}


def _openai_message(step):
    made = [_openai_call(*call[1:]) for call in _calls(step)]
    message = {"role": "assistant", "content": step.text, "tool_calls": made or None}
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if made else "stop"}
    return _openai("chat.completion", [choice], usage=_OPENAI_USAGE)


def _openai_events(step):
    def chunk(delta, reason=None):
        choice = {"index": 0, "delta": delta, "finish_reason": reason}
        return _openai("chat.completion.chunk", [choice])

    yield chunk({"role": "assistant", "content": ""})
    yield from (chunk({"content": piece}) for piece in _pieces(step.text))
    for at, id, name, arguments in _calls(step):
        yield chunk({"tool_calls": [{"index": at, **_openai_call(id, name, "")}]})
        for piece in _pieces(arguments):
            yield chunk({"tool_calls": [{"index": at, "function": {"arguments": piece}}]})
    yield chunk({}, "tool_calls" if step.calls else "stop")
    yield _openai("chat.completion.chunk", [], usage=_OPENAI_USAGE)
    yield "[DONE]"


def _anthropic(content, reason):
    usage = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS if reason else 0}
    message = {"id": "m", "type": "message", "role": "assistant", "model": "m", "usage": usage}
    return message | {"content": content, "stop_reason": reason}


def _anthropic_message(step):
    content = [{"type": "text", "text": step.text}] if step.text else []
    content += [
        {"type": "tool_use", "id": id, "name": name, "input": json.loads(arguments)}
        for _, id, name, arguments in _calls(step)
    ]
    return _anthropic(content, "tool_use" if step.calls else "end_turn")


def _anthropic_events(step):
    def block(index, start, kind, key, text):
        yield {"type": "content_block_start", "index": index, "content_block": start}
        for piece in _pieces(text):
            delta = {"type": kind, key: piece}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}

    yield {"type": "message_start", "message": _anthropic([], None)}
    yield from block(0, {"type": "text", "text": ""}, "text_delta", "text", step.text)
    for at, id, name, arguments in _calls(step):
        start = {"type": "tool_use", "id": id, "name": name, "input": {}}
        yield from block(at + 1, start, "input_json_delta", "partial_json", arguments)
    delta = {"stop_reason": "tool_use" if step.calls else "end_turn"}
    yield {"type": "message_delta", "delta": delta, "usage": {"output_tokens": OUTPUT_TOKENS}}
    yield {"type": "message_stop"}
