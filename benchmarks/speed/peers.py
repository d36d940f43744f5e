"""Finds each peer, or installs it in the work folder without needing root."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.processes import Failed, Unavailable, run

# codegraph's documented switches: no usage reports, update checks, downloads or daemon.
QUIET_CODEGRAPH = {
    "DO_NOT_TRACK": "1",
    "CODEGRAPH_TELEMETRY": "0",
    "CODEGRAPH_NO_UPDATE_CHECK": "1",
    "CODEGRAPH_NO_DOWNLOAD": "1",
    "CODEGRAPH_NO_DAEMON": "1",
}


def _from_conda(package: str, folder: Path) -> None:
    client = next(filter(shutil.which, ("micromamba", "mamba", "conda")), "micromamba")
    run([client, "create", "-y", "-p", folder, "--override-channels", "-c", "conda-forge", package])


def _from_debian(package: str, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    run(["apt-get", "download", package], folder)
    for archive in folder.glob("*.deb"):
        run(["dpkg-deb", "--extract", archive, folder])
        archive.unlink()


def _from_npm(package: str, folder: Path) -> None:
    quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"]
    run(["npm", "install", *quiet, "--prefix", folder, package])


class Peer(NamedTuple):
    folder: str
    program: str  # below its folder
    install: Callable[[Path], None]
    tells_version: bool = True


_CODESEARCH = partial(_from_debian, "codesearch")
PEERS = {
    "rg": Peer("ripgrep", "bin/rg", partial(_from_conda, "ripgrep=15")),
    "ctags": Peer("ctags", "usr/bin/ctags-universal", partial(_from_debian, "universal-ctags")),
    "cindex": Peer("codesearch", "usr/bin/cindex", _CODESEARCH, tells_version=False),
    "csearch": Peer("codesearch", "usr/bin/csearch", _CODESEARCH, tells_version=False),
    "codegraph": Peer(
        "codegraph",
        "node_modules/.bin/codegraph",
        partial(_from_npm, "@colbymchenry/codegraph@1.6"),
    ),
}


def locate(name: str, work: Path, named: str | None = None) -> Path:
    """The program that an option names, else the work folder's, else PATH's, else a new one."""
    peer = PEERS[name]
    folder = work / "peers" / peer.folder
    for candidate in [named] if named else [str(folder / peer.program), name]:
        if found := shutil.which(candidate):
            return Path(found).absolute()
    if named:
        raise Unavailable(f"--{name} {named} is not a program")
    print(f"installing {name} in {folder}", flush=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        peer.install(folder)
    except (Failed, Unavailable) as error:
        raise Unavailable(f"{name} is missing ({error}); name one with --{name}") from error
    return folder / peer.program
