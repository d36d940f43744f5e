"""Starts real servers, and talks to them with the SDK's client."""

import asyncio
import os
import re
import subprocess
import tempfile
import threading
import time
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.support import CODEQ

TOKEN = "a token for tests"

SHOP = {
    "README.md": "# Shop\n\nSells things to users who log in.\n",
    "shop/__init__.py": "",
    "shop/auth.py": '''
        """Logs users in."""
        from shop.users import find_user


        def login(name, password):
            user = find_user(name)
            return user.check(password)
    ''',
    "shop/users.py": """
        class User:
            def check(self, password):
                return password == "größe"


        def find_user(name):
            return User()
    """,
    "tests/test_auth.py": """
        from shop.auth import login


        def test_login():
            assert login("ann", "x") is False
    """,
}


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
    return value


@dataclass
class Served:
    root: Path
    url: str
    environment: dict
    process: subprocess.Popen
    log: Path

    def wait_for_index(self):
        wait_until(lambda: "is ready" in self.log.read_text())


def environment_in(home):
    """For fixtures that outlive one test, and so cannot use its home folder."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("CODEQ_", "GIT_", "XDG_"))}
    own = {"HOME": str(home), "CODEQ_CACHE_DIR": str(home / "cache"), "GIT_CONFIG_NOSYSTEM": "1"}
    return kept | own


@contextmanager
def http_server(root, *arguments, environment=None):
    environment = {**(environment or os.environ), "CODEQ_TOKEN": TOKEN}
    command = [*CODEQ, "mcp", "--http", "127.0.0.1:0", "--root", str(root), *arguments]
    with tempfile.NamedTemporaryFile() as file:
        log = Path(file.name)
        with subprocess.Popen(command, env=environment, stderr=file) as process:
            try:
                wait_until(lambda: "/mcp" in log.read_text() or process.poll() is not None)
                found = re.search(r"http://\S+/mcp", log.read_text())
                assert found, log.read_text()
                yield Served(root, found[0], environment, process, log)
            finally:
                process.kill()


@asynccontextmanager
async def http_client(url, **options):
    headers = {"Authorization": f"Bearer {TOKEN}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http), **options) as client,
    ):
        yield client


def stdio_client(root, *arguments, **options):
    command, *rest = [*CODEQ, "mcp", "--root", str(root), *arguments]
    return Client(
        StdioServerParameters(command=command, args=rest, env=dict(os.environ)), **options
    )


def talk(connection, conversation):
    """Run an async function of a client."""

    async def run():
        async with asyncio.timeout(180), connection as client:
            return await conversation(client)

    return asyncio.run(run())


async def text_of(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content[0].text
    return result.content[0].text


async def error_of(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error, result.content[0].text
    return result.content[0].text


@contextmanager
def serving(handler):
    """A server on loopback, in this process. It has its `url`, and a list for what it `heard`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url, server.heard = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Handler(BaseHTTPRequestHandler):
    """Subclasses define `answer`, which returns a status, headers and a body."""

    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.heard.append(self.body)
        status, headers, body = self.answer()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


def canned_server(status, body=b"", **headers):
    class Canned(Handler):
        def answer(self):
            return status, headers, body

    return serving(Canned)
