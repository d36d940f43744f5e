"""A conversation in the chat format that litellm takes for every provider."""

import json
import re
from collections.abc import Sequence
from typing import Any

from codeq.agent import text_calls
from codeq.agent.messages import Message
from codeq.ops.tools import ToolSpec


def wire_tools(tools: Sequence[ToolSpec]) -> list[dict[str, Any]]:
    return [
        {
            "type": "function",
            "function": {"name": name, "description": description, "parameters": schema},
        }
        for name, description, schema in tools
    ]


def wire_messages(
    messages: Sequence[Message], tools: Sequence[ToolSpec], native: bool
) -> list[dict[str, Any]]:
    wire: list[dict[str, Any]] = []
    for message in messages:
        entry = _native(message) if native else _as_text(message, tools)
        # A file name's stray bytes cannot be sent as UTF-8.
        entry["content"] = entry["content"].encode(errors="replace").decode()
        if wire and wire[-1]["role"] == entry["role"] == "user":
            # Many chat templates insist that the roles alternate.
            wire[-1]["content"] += "\n\n" + entry["content"]
        else:
            wire.append(entry)
    return wire


def _native(message: Message) -> dict[str, Any]:
    if message.role == "tool" and message.call:
        return {"role": "tool", "tool_call_id": message.call.id, "content": message.text}
    if not message.calls:
        return _as_text(message, ())
    calls = [
        {
            "id": call.id,
            "type": "function",
            "function": {
                # Providers refuse a history that holds a name they would not accept for a tool.
                "name": re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64] or "invalid",
                "arguments": json.dumps(call.arguments),
            },
        }
        for call in message.calls
    ]
    return {"role": "assistant", "content": message.text, "tool_calls": calls}


def _as_text(message: Message, tools: Sequence[ToolSpec]) -> dict[str, Any]:
    if message.is_output:
        tag = "evidence" if message.role == "evidence" else "tool_response"
        text = message.text.rstrip().replace(f"</{tag}>", f"<\\/{tag}>")
        return {"role": "user", "content": f"<{tag}>\n{text}\n</{tag}>"}
    parts = [message.text, *map(text_calls.written, message.calls)]
    if message.role == "system" and tools:
        parts.append(text_calls.instructions(tools))
    return {"role": message.role, "content": "\n".join(filter(None, parts))}
