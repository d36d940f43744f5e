"""Writes projects, and runs git and codeq on them."""

import json
import subprocess
import sys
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
