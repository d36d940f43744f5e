"""Writes projects, and runs git and codeq on them."""

import ctypes
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent


def write_files(root: Path, files) -> Path:
    """Text is dedented; bytes are written as they are."""
    root.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        path.write_bytes(data)
    return root


def git(root, *arguments) -> str:
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = ["git", "-C", root, *identity, "-c", "protocol.file.allow=always", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def commit_all(root, message="change"):
    if not (root / ".git").exists():
        git(root, "init", "-q", "-b", "main")
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", message)


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def paths(self):
        return [result["path"] for result in self.json["results"]]


CODEQ = [sys.executable, "-m", "codeq"]


def codeq(*arguments, stdin="", **options) -> Run:
    """Run the real command in a process of its own."""
    done = subprocess.run(
        [*CODEQ, *map(str, arguments)],
        input=stdin.encode(),
        capture_output=True,
        timeout=120,
        **options,
    )
    out, err = (each.decode(errors="surrogateescape") for each in (done.stdout, done.stderr))
    assert "Traceback" not in err, err
    return Run(done.returncode, out, err)


def settle():
    """Wait until files just written are old enough for codeq to trust their times."""
    time.sleep(0.07)


def as_ordinary_user():
    """A `preexec_fn` after which file permissions apply, even if the tests run as root."""
    if os.geteuid() == 0:
        drop_from_bounding_set, override_capabilities = 24, (1, 2)
        for capability in override_capabilities:
            ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0)
