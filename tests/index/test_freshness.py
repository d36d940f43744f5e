"""An answer describes the tree as it is now, whichever way codeq learns of changes."""

import os
import random
import shutil
import subprocess
import time
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace

import pytest

from codeq.core.errors import CodeqError
from codeq.core.query import Page, Query
from codeq.core.requests import CallsRequest, ImpactRequest
from codeq.index.codebase import Codebase
from codeq.index.store.symbols import SymbolTables
from codeq.index.warm import Warm
from codeq.ops.call_tree import CALLS
from codeq.ops.impact import IMPACT
from codeq.ops.local_searcher import LocalSearcher
from codeq.ops.refs import REFS, RefsRequest
from tests.ops.support import search
from tests.support import CODEQ, commit_all, git, settle, write_files


@pytest.fixture(params=["each run anew", "kept", "watching"])
def opened(request):
    """Opens a root as the command line, the library or a server does."""
    warm = None if request.param == "each run anew" else Warm(watch=request.param == "watching")
    yield lambda root: Codebase(str(root), str(root), warm=warm)
    if warm:
        warm.close()


def found(codebase, **query):
    return [result.path for result in search(codebase, Query(**query), Page()).results]


def warmed(codebase):
    """Ask until everything that can be remembered about the tree is."""
    settle()
    for _ in range(2):
        found(codebase, query="anything")
    return codebase


def test_edit_that_keeps_size_and_time(tree, opened):
    root = tree({"a.py": "def alpha(): pass\n"})
    codebase = warmed(opened(root))
    before = (root / "a.py").stat()
    for name in ("gamma", "delta", "omega"):
        (root / "a.py").write_text(f"def {name}(): pass\n")
        os.utime(root / "a.py", ns=(before.st_atime_ns, before.st_mtime_ns))
        assert found(codebase, content=name) == found(codebase, export=name) == ["a.py"]
    assert found(codebase, query="alpha") == []


def test_edges_of_unchanged_files_follow_new_files_and_manifests(tree, opened):
    def config(folder):
        return '{"compilerOptions": {"paths": {"@/*": ["./' + folder + '/*"]}}}'

    root = tree({"main.ts": 'import "@/b";', "tsconfig.json": config("one"), "two/b.ts": ""})
    codebase = warmed(opened(root))
    assert found(codebase, deps="main.ts") == []
    write_files(root, {"one/b.ts": ""})
    assert found(codebase, deps="main.ts") == ["one/b.ts"]
    write_files(root, {"tsconfig.json": config("two")})
    assert found(codebase, content="two") == ["tsconfig.json"]  # refreshes only the text stage
    assert found(codebase, deps="main.ts") == ["two/b.ts"]


def _exclude_globally(root, home):
    write_files(home, {"rules": "*.py\n"})
    git(root, "config", "--global", "core.excludesFile", "~/rules")


CHANGES_OF_SET = {
    "file in an empty folder": (
        lambda r, h: write_files(r, {"empty/deep/x.py": ""}),
        "+empty/deep/x.py",
    ),
    "file among ignored ones": (lambda r, h: write_files(r, {"logs/x.py": ""}), "+logs/x.py"),
    "forced add": (lambda r, h: git(r, "add", "-f", "logs/a.log"), "+logs/a.log"),
    "rule added": (lambda r, h: write_files(r, {".gitignore": "*.log\nloose.py\n"}), "-loose.py"),
    "rule removed": (lambda r, h: write_files(r, {".gitignore": "#.log\n"}), "+logs/a.log"),
    "info/exclude": (lambda r, h: write_files(r, {".git/info/exclude": "loose.py"}), "-loose.py"),
    "global rules": (lambda r, h: write_files(h, {"config/git/ignore": "loose.py"}), "-loose.py"),
    "global setting": (_exclude_globally, "-loose.py"),
    "ignored ignore file": (lambda r, h: write_files(r, {"shy/.gitignore": ".*\n"}), "+shy/b.txt"),
    "own ignore file": (lambda r, h: write_files(r, {".codeqignore": "kept.py"}), "-kept.py"),
    "repository removed": (lambda r, h: shutil.rmtree(r / ".git"), "-forced.log"),
}


@pytest.mark.parametrize("change", CHANGES_OF_SET)
def test_whatever_changes_the_set_of_files_is_seen(tree, home, opened, change):
    root = tree({".gitignore": "*.log\n", ".codeqignore": "", "kept.py": "", "forced.log": ""})
    commit_all(root)
    git(root, "add", "-f", "forced.log")
    write_files(root, {"loose.py": "", "logs/a.log": "", "shy/.gitignore": "*\n", "shy/b.txt": ""})
    (root / "empty/deep").mkdir(parents=True)
    codebase = warmed(opened(root))
    before = set(found(codebase))
    make, difference = CHANGES_OF_SET[change]
    make(root, home)
    after = set(found(codebase))
    assert [f"+{p}" for p in after - before] + [f"-{p}" for p in before - after] == [difference]


def test_an_unchanged_tree_is_confirmed_without_git(tree, opened, monkeypatch):
    root = tree({"a.py": "", ".gitignore": "*.log\n", "forced.log": ""})
    commit_all(root)
    git(root, "add", "-f", "forced.log")
    codebase = warmed(opened(root))
    monkeypatch.setenv("PATH", "")
    write_files(root, {"saving": "needle"})
    (root / "saving").replace(root / "a.py")
    assert found(codebase, content="needle") == ["a.py"]
    assert "forced.log" in found(codebase)


@pytest.mark.parametrize("watch", [False, True])
def test_a_file_that_git_comes_to_ignore_is_withheld_at_once(tree, watch):
    root = tree({"a.py": "", ".codeqignore": "!local.cfg\n"})
    commit_all(root)
    write_files(root, {"local.cfg": "door=sesame\n"})
    with closing(Warm(watch)) as warm:
        codebase = warmed(Codebase(str(root), str(root), hide_secrets=True, warm=warm))
        assert found(codebase, content="sesame") == ["local.cfg"]
        write_files(root, {".git/info/exclude": "local.cfg\n"})
        assert found(codebase, content="sesame") == found(codebase, query="sesame") == []


def test_more_events_than_the_kernel_keeps(tree):
    root = tree({"a.py": "", "b.py": "", "c.py": ""})
    warm = Warm(watch=True)
    codebase = warmed(Codebase(str(root), str(root), warm=warm))
    if not warm.is_watching:
        pytest.skip("no file events here")
    for _ in range(20_000):
        os.utime(root / "a.py")
        os.utime(root / "b.py")
    write_files(root, {"c.py": "needle"})
    assert found(codebase, content="needle") == ["c.py"]
    warm.close()


class RandomChanges:
    NAMES = ("alpha", "beta", "gamma")

    def __init__(self, root, seed):
        self.root, self.random = root, random.Random(seed)

    def path(self):
        folder = self.random.choice(["", "pkg/", "pkg/auth/", "web/"])
        return (
            folder
            + self.random.choice([*self.NAMES, "__init__"])
            + self.random.choice([".py", ".ts"])
        )

    def write(self):
        path, (a, b) = self.path(), self.random.sample(self.NAMES, 2)
        python = (
            f"from pkg import {a}\nfrom .{b} import {b}\ndef {a}_{b}(): {b}()\ndef {a}(): pass\n"
        )
        script = (
            f'import {{ {b} }} from "@/{b}";\nimport "./{a}";\nexport function {a}() {{ {b}() }}\n'
        )
        write_files(self.root, {path: python if path.endswith(".py") else script})

    def delete(self):
        (self.root / self.path()).unlink(missing_ok=True)

    def rename(self):
        source, target = self.root / self.path(), self.root / self.path()
        if source.exists() and target.parent.exists():
            source.replace(target)

    def swap_folders(self):
        if (self.root / "pkg").exists() and (self.root / "web").exists():
            for source, target in (("pkg", "spare"), ("web", "pkg"), ("spare", "web")):
                (self.root / source).rename(self.root / target)

    def change_manifest(self):
        folder = self.random.choice(["pkg", "web"])
        paths = '{"compilerOptions": {"paths": {"@/*": ["./' + folder + '/*"]}}}'
        write_files(self.root, {"tsconfig.json": paths})

    def change_tags(self):
        write_files(
            self.root, {".codeq.toml": f"[tags.auth]\nwords = ['{self.random.choice(self.NAMES)}']"}
        )

    def switch_branch(self):
        commit_all(self.root)
        here = git(self.root, "branch", "--show-current").strip()
        git(self.root, "checkout", "-q", "other" if here == "main" else "main")

    def step(self):
        rare = [self.swap_folders, self.change_manifest, self.change_tags, self.switch_branch]
        self.random.choice([self.write] * 5 + [self.delete, self.rename] * 2 + rare)()
        if self.random.random() < 0.5:
            settle()


QUERIES = [
    Query(content="def (alpha|beta)"),
    Query(query="alpha gamma"),
    Query(export="beta"),
    Query(tags=("auth",)),
    Query(deps="fixed.ts", depth=3),
]


def test_random_changes_give_the_answers_of_a_fresh_index(tree, opened):
    root = tree({"fixed.ts": 'import "@/alpha"; import "./pkg/beta";'})
    commit_all(root)
    git(root, "branch", "other")
    codebase, changes = warmed(opened(root)), RandomChanges(root, seed=3)
    fresh = Codebase(str(root), str(root), use_index=False)
    totals = []
    for _ in range(24):
        changes.step()
        query = changes.random.choice(QUERIES)
        report = search(codebase, query, Page(explain=True))
        assert report == replace(search(fresh, query, Page(explain=True)), index="built")
        totals.append(report.total)
    assert sum(map(bool, totals)) > 8


class RandomCode(RandomChanges):
    """Its files re-export, inherit from and call each other, often in circles."""

    def path(self):
        name = self.random.choice([*self.NAMES, "__init__"])
        return f"{self.random.choice(['pkg', 'pkg', 'web'])}/{name}.py"

    def write(self):
        a, b, c = (self.random.choice(self.NAMES) for _ in range(3))
        imports = [f"from pkg import {b}, {b.title()}", f"from .{c} import *", "from web import *"]
        lines = [
            *self.random.sample(imports, 2),
            *[""] * self.random.randrange(3),
            f"class {a.title()}({b.title()}):\n    def run(self): return {b}()",
            f"def {a}() -> {c.title()}: return {c.title()}()",
            f"def use_{c}(thing):\n    {b}().run()\n    thing.run()",
        ]
        write_files(self.root, {self.path(): "\n".join(lines) + "\n"})

    def index_elsewhere(self):
        found(Codebase(str(self.root), str(self.root)), export="alpha")

    @contextmanager
    def racing_builds(self):
        """One is killed at some point of its work, and the other goes on meanwhile."""
        command = [*CODEQ, "build-index", "--root", self.root]
        options = self.random.sample([[], ["--force"]], 2)
        killed, other = (subprocess.Popen(command + e, stdout=subprocess.DEVNULL) for e in options)
        time.sleep(self.random.uniform(0.1, 0.6))
        killed.kill()
        killed.wait()
        yield
        assert other.wait() == 0

    def question(self):
        name = self.random.choice([*self.NAMES, "Beta", "run", "run"])
        return self.random.choice(
            [
                (REFS, RefsRequest(name)),
                (IMPACT, ImpactRequest((name,))),
                (CALLS, CallsRequest(name, depth=3)),
                (CALLS, CallsRequest(name, callers=True, depth=3)),
            ]
        )


def answer(codebase, operation, request):
    """What it found, and the rest of what it said."""
    try:
        result = LocalSearcher(codebase).result(operation, request, Page(0))
    except CodeqError as error:
        return [], error.message
    return (result.rows, result) if operation is CALLS else (result.results, result.warnings)


@pytest.mark.parametrize("is_raced", [False, True])
@pytest.mark.parametrize("watch", [False, True])
def test_kept_edges_give_the_answers_of_a_fresh_index(tree, watch, is_raced):
    root = tree({"main.py": "from pkg import *\nalpha().run()\nbeta().run()\n"})
    changes, warm, found_some = RandomCode(root, seed=5), Warm(watch), 0
    for _ in range(20):
        changes.write()
    commit_all(root)
    git(root, "branch", "other")
    fresh = Codebase(str(root), str(root), use_index=False)
    codebase = warmed(Codebase(str(root), str(root), warm=warm))
    with closing(warm):
        for _ in range(10):
            changes.step()
            settle()  # or every question would refresh, and nothing would be kept
            if changes.random.random() < 0.3:
                changes.index_elsewhere()
            with changes.racing_builds() if is_raced else nullcontext():
                for question in [changes.question() for _ in range(4)]:
                    kept = answer(codebase, *question)
                    assert kept == answer(fresh, *question)
                    found_some += bool(kept[0])
    assert found_some > 20


def test_a_server_reads_again_only_the_files_that_changed(tree, monkeypatch):
    root = tree({"a.py": "def f(): pass\n", "b.py": "from a import f\ndef g(): f()\n"})
    codebase, read = warmed(Codebase(str(root), str(root), warm=Warm())), []
    question, references = (REFS, RefsRequest("f")), SymbolTables.references
    monkeypatch.setattr(SymbolTables, "references", lambda *a: read.append(a) or references(*a))
    assert answer(codebase, *question) == answer(codebase, *question)
    assert len(read) == 2
    write_files(root, {"b.py": "from a import f\n\ndef g(): f()\n"})
    assert answer(codebase, *question)[0][1].matches[1].line == 3
    assert len(read) == 3


def test_file_that_goes_and_comes_back_keeps_its_importers(tree, opened):
    root = tree({"main.py": "import helper\n", "helper.py": "", "z.py": ""})
    codebase = warmed(opened(root))
    (root / "helper.py").unlink()
    assert found(codebase, content="helper") == ["main.py"]  # refreshes only the text stage
    write_files(root, {"helper.py": ""})
    assert found(codebase, deps="helper.py") == ["main.py"]


def test_edit_that_keeps_its_imports_keeps_edges_until_they_change(tree, opened):
    root = tree({"main.py": "import a\nimport b\n", "a.py": ""})
    codebase = warmed(opened(root))
    write_files(root, {"main.py": "import a\nimport b\nx = 1\n"})
    assert found(codebase, deps="main.py") == ["a.py"]
    write_files(root, {"main.py": "import a\nimport b\nx = 2\n", "b.py": ""})
    assert found(codebase, deps="main.py") == ["a.py", "b.py"]
    write_files(root, {"main.py": "import c\nimport b\nx = 2\n"})
    assert found(codebase, deps="main.py") == ["b.py"]
