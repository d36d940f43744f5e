"""What the measurements share: the work folder's trees, programs and environment."""

import argparse
import json
import os
import sys
from collections.abc import Collection
from pathlib import Path

from benchmarks.speed import peers, trees
from benchmarks.speed.processes import Failed, Outcome, Unavailable, run

FOUND_OR_NOT = (0, 1)
# Every file of a tree is tracked, so these make ripgrep read just the files that codeq does.
RIPGREP_FLAGS = ("--no-config", "-n", "--hidden", "--no-ignore", "--glob=!.git")


def default_work_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "codeq-benchmark"


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work.resolve()
        self.versions: dict[str, str] = {}
        self._programs: dict[str, Path | Unavailable] = {"codeq": options.codeq.absolute()}
        (self.work / "home").mkdir(parents=True, exist_ok=True)
        personal = ("CODEQ_", "CODEGRAPH_", "XDG_", "GIT_", "PYTHON")
        self.environment = {
            **{name: text for name, text in os.environ.items() if not name.startswith(personal)},
            **peers.QUIET_CODEGRAPH,
            "HOME": str(self.work / "home"),
            "CODEQ_CACHE_DIR": str(self.work / "cache"),
            "CSEARCHINDEX": str(self.work / "linux.csearchindex"),
        }

    def tree(self, name: str) -> Path:
        return trees.released(name, self.work / name, getattr(self.options, name))

    def codegraph_tree(self) -> Path:
        """codegraph keeps its index inside the tree, so it has a copy of its own."""
        return trees.copied(self.tree("django"), self.work / "django-for-codegraph")

    def indexed(self, name: str) -> Path:
        """A tree whose index is whole and current, with no daemon. An existing index is kept."""
        tree = self.tree(name)
        self.stop_daemon(tree)
        self.run("codeq", ["build-index"], tree)
        return tree

    def index_folder(self, tree: Path) -> Path:
        return Path(
            json.loads(self.run("codeq", ["status", "--json"], tree).output)["location"]
        ).parent

    def stop_daemon(self, tree: Path) -> None:
        self.run("codeq", ["daemon", "stop"], tree, statuses=(0, 1, 2))

    def program(self, name: str) -> Path:
        """Raises Unavailable."""
        if name not in self._programs:
            try:
                self._programs[name] = self._peer(name)
            except Unavailable as error:
                self._programs[name] = error
        program = self._programs[name]
        if isinstance(program, Unavailable):
            raise program
        return program

    def run(
        self,
        name: str,
        arguments: list[str],
        tree: Path,
        *,
        statuses: Collection[int] = (0,),
        watch: int | None = None,
        helpers: Collection[int] = (),
    ) -> Outcome:
        command = [str(self.program(name)), *arguments]
        return run(command, tree, self.environment, statuses=statuses, watch=watch, helpers=helpers)

    def setting(self) -> dict[str, object]:
        """What a figure depends on besides the code."""
        version = self.run("codeq", ["--version"], self.work).output.decode().strip()
        described = Path("/proc/cpuinfo").read_text().partition("model name")[2].partition("\n")[0]
        return {
            "processor": described.strip(" \t:") or os.uname().machine,
            "cores": len(os.sched_getaffinity(0)),
            "python": sys.version.split()[0],
            "versions": {"codeq": version, **self.versions},
        }

    def _peer(self, name: str) -> Path:
        program = peers.locate(name, self.work, getattr(self.options, name))
        if peers.PEERS[name].tells_version:
            try:
                said = run([program, "--version"], self.work, self.environment).output.decode()
            except Failed as error:
                raise Unavailable(f"{name} does not run: {error}") from error
            self.versions[name] = said.partition("\n")[0].partition(",")[0].partition(" (")[0]
        return program
