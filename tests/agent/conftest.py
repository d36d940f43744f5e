import os

import pytest

import codeq
from tests.agent.server import ScriptedServer
from tests.agent.support import SHOP


@pytest.fixture(autouse=True)
def no_provider_settings(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def project(tree):
    return codeq.Project(tree(SHOP))


@pytest.fixture
def server():
    running = ScriptedServer()
    yield running
    running.stop()
