"""Work trees, clones and branches share what is parsed, and still answer as a fresh index does."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from codeq.core import worker_process
from codeq.core.query import Page, Query
from codeq.index.codebase import Codebase
from codeq.index.location import indexes_folder
from codeq.index.stages import analysis
from codeq.index.store.parse_cache import FILE_NAME, ParseCache
from codeq.index.warm import Warm
from tests.cli.support import cli
from tests.index.test_freshness import QUERIES, RandomChanges, RandomCode, answer
from tests.ops.support import search
from tests.support import CODEQ, commit_all, git, settle, write_files


def modules(word):
    return {f"lib/m{n}.py": f"import m{n + 1}\ndef {word}{n}(): beta()\n" for n in range(30)}


def build(root, *more):
    settle()
    return cli("build-index", "--verbose", "--root", root, *more).err


def assert_fresh(root, queries=QUERIES):
    for query in queries:
        stored, fresh = (
            search(Codebase(str(root), str(root), use_index=each), query, Page(explain=True))
            for each in (True, False)
        )
        assert stored == replace(fresh, index="built")


@pytest.fixture
def first(tree):
    root = tree({**modules("alpha"), "fixed.ts": 'import "@/alpha"; import "./pkg/beta";'})
    commit_all(root, "Brew the tea")
    assert "parsed and tagged 31 files" in build(root)
    return root


def test_a_new_work_tree_parses_only_what_differs_and_has_its_own_history(first, tmp_path):
    second = tmp_path / "second"
    git(first, "worktree", "add", "-q", second)
    write_files(second, {"lib/m3.py": "def gamma(): pass\n"})
    (second / "lib/m4.py").unlink()
    commit_all(second, "Pour the coffee")
    steps = build(second)
    assert "started from the index of a like tree" in steps
    assert "parsed and tagged 1 files" in steps and "read 1 commits" in steps
    assert_fresh(second)
    assert cli("history", "--query=coffee", "--root", second).status == 0
    assert cli("history", "--query=coffee", "--root", first).status == 1


def test_a_root_that_is_a_package_is_imported_by_its_own_name(tmp_path):
    files = {**modules("alpha"), "__init__.py": "", "a.py": "from kettle.lib import m1\n"}
    build(write_files(tmp_path / "teapot", files))
    assert "like tree" in build(write_files(tmp_path / "kettle", files))
    for name, imported in (("teapot", 0), ("kettle", 1)):
        run = cli("--deps=a.py", "--json", "--root", tmp_path / name)
        assert run.paths.count("lib/m1.py") == imported


def test_an_unlike_tree_and_a_forced_build_start_from_nothing(first, tmp_path):
    assert "like tree" not in build(write_files(tmp_path / "other", modules("a_longer_name")))
    copy = shutil.copytree(first, tmp_path / "copy")
    steps = build(copy, "--force")
    assert "like tree" not in steps and "found 0 files parsed already" in steps


def test_a_branch_that_was_visited_is_not_parsed_again(first):
    git(first, "checkout", "-qb", "other")
    commit_all(write_files(first, modules("gamma")))
    assert "found 0 files parsed already" in build(first)
    git(first, "checkout", "-q", "main")
    assert "found 30 files parsed already" in build(first)
    assert_fresh(first)


def test_other_tag_rules_share_no_tags(first):
    build(write_files(first, modules("gamma")))
    write_files(first, {**modules("alpha"), ".codeq.toml": "[tags.lab]\npaths = ['lib/']\n"})
    assert len(cli("--tag=lab", "-l", "--root", first).lines) == 30


@pytest.mark.parametrize("damage", ["garbage", "values"])
def test_a_damaged_cache_costs_only_time(first, damage):
    build(write_files(first, modules("gamma")))
    path = Path(indexes_folder(), FILE_NAME)
    data = path.read_bytes()
    assert b"=alpha" in data
    path.write_bytes(b"junk" * 999 if damage == "garbage" else data.replace(b"=alpha", b"=omega"))
    assert "found 0 files parsed already" in build(write_files(first, modules("alpha")))
    assert cli("--export=alpha7", "-l", "--root", first).status == 0


def test_the_cache_is_private_and_clean_deletes_it(first):
    path = Path(indexes_folder(), FILE_NAME)
    assert path.stat().st_mode & 0o077 == 0
    cli("clean", "--root", first)
    assert not path.exists()


def test_what_was_used_longest_ago_goes_first(tmp_path):
    def cache():
        return ParseCache(str(tmp_path), "1", most_bytes=100_000)

    keys = [bytes([n]) for n in range(60)]
    for key in keys:
        cache().put({key: os.urandom(5000)})
        cache().get(keys[:1])
    kept = cache().get(keys)
    assert {keys[0], keys[-1]} <= kept.keys() and keys[1] not in kept
    assert (tmp_path / FILE_NAME).stat().st_size < 140_000


def test_answers_stay_fresh_while_builds_in_several_trees_race_and_are_killed(first, tmp_path):
    chance, roots = random.Random(5), [first]
    for turn in range(3):
        roots.append(shutil.copytree(chance.choice(roots), tmp_path / f"copy{turn}"))
        for root in roots:
            write_files(root, modules(chance.choice(RandomChanges.NAMES)))
            changes = RandomChanges(root, chance.random())
            chance.choice([changes.write, changes.change_manifest, changes.change_tags])()
        settle()
        builds = [
            subprocess.Popen([*CODEQ, "build-index", "--root", root], stdout=subprocess.DEVNULL)
            for root in roots
        ]
        time.sleep(chance.uniform(0.2, 0.8))
        for each in builds[::2]:
            each.send_signal(signal.SIGKILL)
        assert [each.wait() for each in builds][1::2] == [0] * (len(roots) // 2)
        for root in roots:
            assert_fresh(root, chance.sample(QUERIES, 2))


def test_a_copied_index_keeps_no_trace_of_the_other_tree_s_secret_files(first, tmp_path):
    write_files(first, {".env": "DOOR=correcthorsebattery\n", "key.pem": "mine\n"})
    build(first)
    second = write_files(tmp_path / "second", {**modules("alpha"), "key.pem": "yours\n"})
    assert "like tree" in build(second)
    assert_fresh(second, [*QUERIES[:4], Query(content="yours")])
    stored = (each for each in Path(indexes_folder()).glob("*/*") if each.is_file())
    holders = {each.parent.name for each in stored if b"horsebatter" in each.read_bytes()}
    assert [name.startswith("second") for name in holders] == [False]


KILLED_BUILD = """
import os, signal, sys
from codeq.core.observer import Observer, observing
from codeq.index.codebase import Codebase
from codeq.index.store.records import Stage

class Killer(Observer):
    def step(self, description):
        if description.startswith(sys.argv[2]):
            os.kill(os.getpid(), signal.SIGKILL)

with observing(Killer()):
    Codebase(sys.argv[1], sys.argv[1]).answer([Stage.LINKS], lambda view: None)
"""


def test_servers_in_trees_that_share_their_parsing_answer_as_fresh_indexes_do(first, tmp_path):
    """Each turn rewrites enough files to use the shared store, and kills a build midway."""
    roots = [first, shutil.copytree(first, tmp_path / "second")]
    changes, found_some = [RandomCode(root, seed) for seed, root in enumerate(roots)], 0
    servers = [Codebase(str(root), str(root), warm=Warm()) for root in roots]
    for turn, step in enumerate(["started from", "found", "parsed and tagged", "resolved"]):
        for each in changes:
            write_files(each.root, modules(RandomChanges.NAMES[(turn + 1) % 3]))
            for _ in range(6):
                each.write()
        settle()
        killed, other = roots[::-1] if turn % 2 == 0 else roots
        command = [*CODEQ, "build-index", "--root", other]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as racing:
            if not turn:
                racing.wait()  # an index that is being written is not copied
            status = subprocess.run([sys.executable, "-c", KILLED_BUILD, killed, step]).returncode
        assert (status, racing.returncode) == (-signal.SIGKILL, 0)
        for each, server in zip(changes, servers, strict=True):
            questions = [each.question() for _ in range(6)]
            with ThreadPoolExecutor(3) as threads:
                kept = [threads.submit(answer, server, *question) for question in questions]
            fresh = Codebase(str(each.root), str(each.root), use_index=False)
            assert [one.result() for one in kept] == [answer(fresh, *q) for q in questions]
            found_some += sum(bool(one.result()[0]) for one in kept)
    assert found_some > 24


def test_a_parser_s_failure_in_one_tree_is_not_copied_to_the_next(tmp_path, monkeypatch):
    def parse(language, text, path, real=analysis.read_file):
        if path == "lib/m3.py":
            os.kill(os.getpid(), signal.SIGKILL)
        return real(language, text, path)

    with monkeypatch.context() as patch:
        patch.setattr(worker_process, "can_fork", lambda: True)  # they inherit the fault
        patch.setattr(analysis, "read_file", parse)
        build(write_files(tmp_path / "a", modules("alpha")))
    assert "the parser crashed" in cli("status", "--root", tmp_path / "a").out
    assert "like tree" in build(write_files(tmp_path / "b", modules("alpha")))
    assert "def alpha3" in cli("read", "alpha3", "--root", tmp_path / "b").out
