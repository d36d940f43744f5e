"""Reaching the engine: when it is down, and with credentials and TLS."""

import base64
import socket
import ssl
import subprocess

import pytest

from scripts.engine import PREFIX, free_ports
from tests.hub.support import Proxy, codeq_after, repository

pytestmark = pytest.mark.engine


def test_an_engine_that_is_down_is_an_error_unless_another_node_answers(hub, tmp_path):
    down = f"http://127.0.0.1:{free_ports(1)[0]}"
    shop = repository(tmp_path / "shop", {"a.txt": "word\n"})
    run = hub.run("sync", shop, engine=down)
    assert (run.status, run.err) == (2, "codeq: error: the engine is down, or cannot be reached\n")
    assert hub.run("sync", shop, "--engine", down).status == 0
    with Proxy(hub.engine) as proxy, hub.serving(engine=proxy.url):
        assert hub.lines("word") == ["shop/a.txt:1:word"]
        proxy.after = lambda asked: True
        run = hub.ask("--content", "word")
        assert (run.status, run.out) == (2, "")
        assert "the engine is down" in run.err
        proxy.after = lambda asked: False
        assert hub.lines("word") == ["shop/a.txt:1:word"]


def test_a_silent_node_is_passed_over(hub):
    impatient = codeq_after("from codeq.hub import engine; engine._REQUEST_SECONDS = 5")
    hub.run("sync", "absent")  # makes the indexes, which may take longer than that
    with socket.create_server(("127.0.0.1", 0)) as silent:
        node = f"http://127.0.0.1:{silent.getsockname()[1]}"
        sync = hub.start("sync", "absent", "--engine", node, command=impatient)
        assert sync.communicate()[1].startswith("codeq: error: absent: ")


def test_a_file_too_large_for_a_proxy_stops_no_other_repository(hub, proxy, tmp_path):
    large = repository(tmp_path / "large", {"a.txt": " ".join(map(str, range(20_000)))})
    small = repository(tmp_path / "small", {"a.txt": "word\n"})
    proxy.before = lambda asked, body: 413 if len(body) > 50_000 else None
    run = hub.run("sync", large, small, engine=proxy.url)
    assert run.lines[-1] == "2 repositories: 1 updated, 0 unchanged, 1 failed."
    assert "large: the engine, or a proxy before it, refused a request as too large" in run.err


def test_one_failed_request_fails_the_whole_answer(hub, proxy, tmp_path):
    hub.sync(*(repository(tmp_path / n, {"a.txt": "word\n"}) for n in ("shop", "api")))
    with hub.serving(engine=proxy.url):
        assert hub.ask("read", "api/a.txt").status == 0  # which the server now keeps
        proxy.before = lambda asked, body: 500 if b'["text"]' in body else None
        run = hub.ask("read", "api/a.txt", "shop/a.txt")
        assert (run.status, run.out) == (2, "")
        assert "error: the engine" in run.err


def test_credentials_and_tls_come_from_the_environment_and_are_never_printed(hub, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    subprocess.run(
        [
            *(PREFIX / "bin" / "openssl", "req", "-x509", "-nodes", "-newkey", "ed25519"),
            *("-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"),
            *("-keyout", key, "-out", certificate),
        ],
        check=True,
        capture_output=True,
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    right = "Basic " + base64.b64encode(b"syncer:hunter2").decode()
    login = {"CODEQ_ENGINE_USER": "syncer", "CODEQ_ENGINE_PASSWORD": "hunter2"}
    trust = {"CODEQ_ENGINE_CA": str(certificate)}
    with Proxy(hub.engine, tls) as proxy:
        proxy.before = lambda asked, body: None if asked.headers["Authorization"] == right else 401
        for engine, variables, said in (
            (proxy.url, login | trust, "The hub has no repositories."),
            (proxy.url, login, "failed the TLS check"),
            (proxy.url, login | trust | {"CODEQ_ENGINE_PASSWORD": "hunter22"}, "refused access"),
            (proxy.url.replace("//", "//syncer:hunter2@"), trust, "takes no user or password"),
        ):
            run = hub.run("status", "--verbose", engine=engine, **variables)
            assert said in run.out + run.err
            assert "hunter2" not in run.out + run.err
            assert "syncer" not in run.out + run.err
