"""How long syncs and rare literals take."""

import os
import re
import resource
import shutil
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.hub.bench import RIPGREP, Bench, Server, places_in
from benchmarks.hub.corpus import git
from codeq.hub.engine import Engine
from codeq.hub.layout import DEFAULT_SHARDS, Hub
from codeq.ops.calls import call_from
from codeq.ops.search import SEARCH
from codeq.remote.searcher import RemoteSearcher
from codeq.render.style import Style
from scripts.engine import request

_LITERALS, _RARE_LINES = 9, 20
_SIZES = (100, 1000, 4000)  # files, of the repositories that get a commit


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def first_sync(bench: Bench) -> dict:
    """Two syncs share the list, and the replicas are made afterwards.

    If it was resumed, the times are only those of the rest.
    """
    hub = Hub(Engine(bench.cluster.urls, 60), "codeq")
    hub.create(DEFAULT_SHARDS)

    def set_replicas(span: str) -> None:
        address = f"{bench.cluster.urls[0]}/{hub.files()}/_settings"
        request(address, "PUT", {"auto_expand_replicas": span})
        bench.cluster.wait()

    def engine_seconds() -> float:
        nodes = request(f"{bench.cluster.urls[0]}/_nodes/stats/process")["nodes"].values()
        return sum(each["process"]["cpu"]["total_in_millis"] for each in nodes) / 1000

    folders, before = [bench.corpus / name for name in bench.names], engine_seconds()
    set_replicas("0-0")
    started = time.perf_counter()
    syncs = [subprocess.Popen(bench.hub("sync", *folders, f"--part={n}/2")) for n in (1, 2)]
    assert [each.wait() for each in syncs] == [0, 0]
    set_replicas("0-1")
    usage, stored = resource.getrusage(resource.RUSAGE_CHILDREN), bench.hub_json("status")
    sizes = request(f"{bench.cluster.urls[0]}/codeq-files-*/_stats/store")["_all"]
    cache = sum(each.lstat().st_size for each in (bench.work / "cache").rglob("*"))
    return {
        "repositories": len(stored),
        "files": sum(each["files"] for each in stored),
        "MB": round(sum(each["size"] for each in stored) / 1e6),
        "text MB": round(sum(map(_text_size, folders)) / 1e6),
        "index MB, one copy": round(sizes["primaries"]["store"]["size_in_bytes"] / 1e6),
        "sync's cache MB": round(cache / 1e6),
        "seconds": round(time.perf_counter() - started),
        "sync's CPU seconds": round(usage.ru_utime + usage.ru_stime),
        "engine's CPU seconds": round(engine_seconds() - before),
    }


def _text_size(folder: Path) -> int:
    files = (folder / path for path in git(folder, "ls-files", "-z").split("\0"))
    return sum(len(d) for each in files if each.is_file() and b"\0" not in (d := each.read_bytes()))


def rare_words(bench: Bench, server: Server, count: int, seed: int) -> dict[str, set]:
    """Identifiers that are on a few lines, each with those lines."""
    words = sorted({w for line in bench.lines for w in re.findall(r"[A-Za-z_]{12,40}", line)})
    Random(seed).shuffle(words)
    found = {}
    for word in words:
        places = places_in(server.ask(f"--content={word}", "--format=grep").stdout)
        if 0 < len(places) <= _RARE_LINES and all(bench.plain_text(path) for path, _ in places):
            found[word] = places
        if len(found) == count:
            break
    return found


def rare_literals(bench: Bench) -> dict:
    """In turns with ripgrep. The timed server has seen none of the literals."""
    with bench.serving() as server:
        words = list(rare_words(bench, server, 2 * _LITERALS, 1))
    with bench.serving() as server:
        server.ask("--content=a_word_to_warm_up_with")
        remote, times = RemoteSearcher(server.url), {"ripgrep": [], "command": [], "request": []}
        for first, second in zip(words[::2], words[1::2], strict=True):
            ripgrep = [*RIPGREP, "-F", first, *bench.names]
            search = call_from(SEARCH, {"content": second, "format": "grep"})
            for name, work in {
                "ripgrep": lambda c=ripgrep: subprocess.run(
                    c, cwd=bench.corpus, capture_output=True
                ),
                "command": lambda w=first: server.ask(f"--content={w}", "--format=grep"),
                "request": lambda c=search: remote.answer(c, Style("", "")),
            }.items():
                times[name].append(timed(work))
    medians = {name: median(each) for name, each in times.items()}
    ratios = {
        f"{n} ratio": round(medians[n] / medians["ripgrep"], 3) for n in ("command", "request")
    }
    return {f"{name} ms": round(1000 * each) for name, each in medians.items()} | ratios


def one_commit(bench: Bench) -> dict:
    """Whole commands: a copy's first sync, then the median of three commits to one file each.

    Of repositories of some sizes, and of the one with the longest log.
    """
    stored, results = bench.hub_json("status"), {}
    commits = {n: int(git(bench.corpus / n, "rev-list", "--count", "HEAD")) for n in bench.names}
    sized = [min(stored, key=lambda each, size=size: abs(each["files"] - size)) for size in _SIZES]
    for chosen in (*sized, max(stored, key=lambda each: commits.get(each["name"], 0))):
        copy = copy_of(bench, chosen["name"])
        # In the usual cache, the first sync would start from the original's index.
        environment = os.environ | {"CODEQ_CACHE_DIR": str(copy.with_name("cache"))}
        command = bench.hub("sync", copy)
        sync = partial(subprocess.run, command, env=environment, capture_output=True, check=True)
        first = timed(sync)
        later = []
        for path in Random(1).sample(git(copy, "ls-files").split("\n"), 3):
            with open(copy / path, "ab") as file:
                file.write(b"\nadded_by_the_benchmark = 1\n")
            git(copy, "commit", "-qam", "Change a file")
            later.append(timed(sync))
        bench.hub_json("remove", copy.name)
        results[chosen["name"]] = {
            "files": chosen["files"],
            "commits": commits[chosen["name"]],
            "first s": round(first, 2),
            "one commit s": round(median(later), 2),
            "ratio": round(median(later) / first, 3),
        }
    return results


def copy_of(bench: Bench, name: str) -> Path:
    """Under a name that no sync has seen."""
    shutil.rmtree(bench.work / "copies", ignore_errors=True)
    copy = bench.work / "copies" / f"copy-{time.time_ns()}"
    return shutil.copytree(bench.corpus / name, copy, symlinks=True)
