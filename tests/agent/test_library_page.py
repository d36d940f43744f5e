import re
from functools import partial
from pathlib import Path

import pytest

import codeq
from tests.agent.server import Say, calls
from tests.agent.support import ANSWER, KEY

PAGE = Path(__file__).parents[2] / "docs" / "library.md"


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")
def test_the_examples_run(project, server, monkeypatch, capsys):
    # The examples name no address, so each agent is given the scripted server's.
    monkeypatch.setattr(codeq, "Agent", partial(codeq.Agent, api_base=server.base("openai")))
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.script = [calls(("read", {"path": "src/auth.py"})), Say(ANSWER)]
    examples = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)
    exec("\n".join(examples), {})
    assert ANSWER in capsys.readouterr().out
