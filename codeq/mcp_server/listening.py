"""Reads `--http HOST:PORT` and opens the socket, before anything slow is imported."""

import os
import re
import socket
from typing import NamedTuple

from codeq.core.errors import CodeqError, quoted, usage_error
from codeq.remote.wire import is_loopback

ENDPOINT = "/mcp"


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        """A port alone is on loopback."""
        found = re.fullmatch(r"(?:(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]*)):)?([0-9]{1,5})", text)
        if found is None or int(found[3]) > 65535:
            raise usage_error(f"--http needs HOST:PORT, as in 127.0.0.1:8765, not {quoted(text)}")
        return cls(found[1] or found[2] or "127.0.0.1", int(found[3]))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def warning(self) -> str | None:
        if is_loopback(self.host):
            return None
        return (
            f"warning: {self.host} is beyond loopback and this is plain HTTP: without TLS in "
            "front, the token and your code cross the network unencrypted"
        )

    def listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            listener = socket.create_server(self, family=family, backlog=256)
        except (OSError, TypeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else "unknown host"
            raise CodeqError("listen", f"cannot listen on {self}: {cause}") from error
        # Connections inherit it; otherwise each reply's body waits for the client's delayed ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
