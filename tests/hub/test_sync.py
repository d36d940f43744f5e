"""`hub sync`, `status` and `remove`, and what readers see meanwhile."""

import base64
import json
import shutil
import zlib
from pathlib import Path

import pytest

from scripts.engine import request
from tests.hub.support import codeq_after, head, repository
from tests.support import codeq, commit_all, git, write_files

pytestmark = pytest.mark.engine


def edition(number):
    return {f"{name}.py": f"{name} = 'edition {number}'\n" for name in ("a", "b", "c")}


def lines_of(number):
    return [f"shop/{path}:1:{text.strip()}" for path, text in edition(number).items()]


def test_only_what_changed_is_parsed_and_stored(hub, tmp_path):
    files = edition(1) | {"use.py": "from late import thing\n", "gone.py": "gone = 1\n"}
    shop = repository(tmp_path / "shop", files)
    assert hub.sync(shop)["shop"]["written"] == 5
    assert hub.sync(shop)["shop"]["status"] == "unchanged"
    (shop / "gone.py").unlink()
    repository(shop, {"a.py": "a = 'new'\n", "late.py": "def thing(): ...\n"})
    run = hub.run("sync", shop, "--verbose")
    assert "parsed and tagged 2 files" in run.err
    assert f"{head(shop)[:12]}  stored 3 of 5 files" in run.out  # use.py's import now resolves
    assert run.lines[-1] == "1 repository: 1 updated, 0 unchanged, 0 failed."
    assert hub.documents() == 5 + 1
    with hub.serving():
        assert hub.lines("gone|'new'") == ["shop/a.py:1:a = 'new'"]
        assert hub.ask("--deps", "shop/late.py", "-l").lines[-1] == "shop/use.py"
    # Another machine has to parse it all, but stores only the change.
    repository(shop, {"b.py": "b = 'new'\n"})
    run = hub.run("sync", shop, "--json", CODEQ_CACHE_DIR=str(tmp_path / "elsewhere"))
    assert run.json["repositories"][0]["written"] == 1


@pytest.mark.parametrize(
    ("setting", "question"),
    [
        ('encoding = "gbk"', ["--content", "退款"]),
        ('[languages]\n".module" = "python"', ["read", "late_fee"]),
    ],
)
def test_files_are_stored_again_when_a_setting_reads_them_differently(
    hub, tmp_path, setting, question
):
    files = {"notes.txt": "退款\n".encode("gbk"), "fees.module": "def late_fee():\n    return 1\n"}
    shop = repository(tmp_path / "shop", files)
    hub.sync(shop)
    hub.sync(repository(shop, {".codeq.toml": setting + "\n"}))
    with hub.serving():
        assert hub.ask(*question).status == 0


def test_the_default_branch_is_taken_and_one_bad_repository_stops_no_other(hub, tmp_path):
    shop = repository(tmp_path / "shop", edition(1))
    main = head(shop)
    git(shop, "checkout", "-qb", "feature")
    repository(shop, edition(2))
    write_files(shop, edition(3))
    api = repository(tmp_path / "acme" / "api", {"x.py": "x = 1\n"})
    plain = write_files(tmp_path / "plain", {"y.txt": "no git\n"})
    broken = repository(tmp_path / "broken", {".codeq.toml": "budget = ["})
    git(tmp_path, "init", "-q", "empty")
    listed = tmp_path / "list"
    listed.write_text(f"{tmp_path}/absent\n{broken}\n{tmp_path}/empty\n{api.as_uri()}\n{plain}\n")
    run = hub.run("sync", shop, "--from", listed)
    assert (run.status, run.lines[-1]) == (2, "6 repositories: 3 updated, 0 unchanged, 3 failed.")
    assert [line.split(": ")[2] for line in run.err.splitlines()] == ["absent", "broken", "empty"]
    served = [e for e in hub.run("status", "--json").json["repositories"] if e["in_service"]]
    commits = {each["name"]: each["commit"] for each in served}
    assert commits == {"shop": main, "acme/api": head(api), "plain": None}
    # A repository that cannot be fetched is a failure, and its last commit stays.
    shutil.rmtree(api)
    assert "cannot refresh" in hub.run("sync", api.as_uri()).err
    assert f"{commits['acme/api'][:12]}  1 file, synced" in hub.run("status", "acme/*").out


def test_a_name_that_starts_another_is_refused(hub, tmp_path):
    folder = repository(tmp_path / "acme", {"api/a.py": "a = 1\n"})
    url = repository(tmp_path / "host" / "acme" / "api", {"a.py": "a = 2\n"}).as_uri()
    for first, second, name in ((folder, url, "acme"), (url, folder, "acme/api")):
        run = hub.run("sync", first, second)
        assert run.lines[-1] == "2 repositories: 1 updated, 0 unchanged, 1 failed."
        assert f"could not be told from those of {name};" in run.err
        assert hub.run("remove", "*").out == "Removed 1 repository.\n"


def test_a_name_that_another_source_takes_over_is_warned_of(hub, tmp_path):
    hub.sync(first := write_files(tmp_path / "ours" / "api", edition(1)))
    run = hub.run("sync", write_files(tmp_path / "theirs" / "api", edition(2)))
    assert run.status == 0
    assert f"api: warning: it replaces the one from {first}" in run.err


def test_parts_share_a_list_and_remove_forgets(hub, tmp_path):
    folders = [repository(tmp_path / f"r{n}", {"a.txt": f"word {n}\n"}) for n in (0, 1, 4, 5)]
    syncs = [hub.start("sync", *folders, "--part", f"{part}/2") for part in (1, 2)]
    assert [(each.communicate()[1], each.returncode) for each in syncs] == [("", 0)] * 2
    with hub.serving():
        assert len(hub.lines("word")) == 4
        assert hub.run("remove", "r[01]").out == "Removed 2 repositories.\n"
        assert hub.lines("word") == ["r4/a.txt:1:word 4", "r5/a.txt:1:word 5"]
    assert hub.documents() == 4
    assert "has no repository 'r0'" in hub.run("remove", "r0").err


def test_a_killed_sync_leaves_one_commit_in_service_and_the_next_tidies(hub, proxy, tmp_path):
    shop = repository(tmp_path / "shop", edition(1))
    hub.sync(shop)
    # Killed with its documents written, and then with its pointer switched.
    with hub.serving():
        for number, last, serves in ((2, "/_bulk", 1), (3, "refresh=true", 3)):
            repository(shop, edition(number))
            sync = hub.start("sync", shop, engine=proxy.url)
            proxy.after = lambda asked, sync=sync, last=last: last in asked.path and not sync.kill()
            sync.communicate()
            assert sync.returncode < 0
            assert hub.documents() == 8
            assert hub.lines("edition") == lines_of(serves)
            hub.sync(shop)
            assert (hub.lines("edition"), hub.documents()) == (lines_of(number), 4)


def test_a_reader_whom_a_sync_overtakes_sees_no_mixture(hub, proxy, tmp_path):
    shop = repository(tmp_path / "shop", edition(1))
    hub.sync(shop)
    with hub.serving(engine=proxy.url):
        assert hub.lines("edition") == lines_of(1)
        for number, moment in enumerate([b"match_phrase", b'["text"]'], 2):
            repository(shop, edition(number))
            pending = [shop]

            def overtake(asked, body, moment=moment, pending=pending):
                if moment in body and pending:
                    hub.sync(pending.pop())

            if moment == b'["text"]':  # so that the server has not kept the text
                hub.sync(shop)
                repository(shop, edition(number := number + 1))
            proxy.before = overtake
            assert hub.lines("edition") == lines_of(number)
            assert not pending


def test_of_two_syncs_at_once_the_later_wins(hub, proxy, tmp_path):
    shop = repository(tmp_path / "shop", edition(1))
    hub.sync(shop)
    repository(shop, edition(2))

    def overtake(asked, body):
        if "refresh=true" in asked.path:
            repository(shop, edition(3))
            hub.run("sync", shop, CODEQ_CACHE_DIR=str(tmp_path / "elsewhere"))

    proxy.before = overtake
    assert "another sync or removal of it took over" in hub.run("sync", shop, engine=proxy.url).err
    assert hub.documents() == 4
    with hub.serving():
        assert hub.lines("edition") == lines_of(3)


def test_a_slow_fetch_does_not_put_an_earlier_commit_back(hub, proxy, tmp_path):
    shop = repository(tmp_path / "shop", edition(1))
    pending = [shop]

    def overtake(asked, body):
        is_fetched = any((tmp_path / "slow").glob("clones/*/shop/a.py"))
        if is_fetched and pending:
            hub.sync(repository(pending.pop(), edition(2)))

    proxy.before = overtake
    run = hub.run("sync", shop, "--json", engine=proxy.url, CODEQ_CACHE_DIR=str(tmp_path / "slow"))
    assert not pending
    assert run.json["repositories"][0]["commit"] == head(shop)


def test_a_write_whose_reply_is_lost_is_not_taken_for_a_rivals(hub, proxy, tmp_path):
    seen = set()
    proxy.after = lambda asked: not (asked.path in seen or seen.add(asked.path))
    run = hub.run("sync", repository(tmp_path / "shop", edition(1)), engine=proxy.url)
    assert (run.status, hub.documents()) == (0, 4), run.err


ANOTHER_PARSER = "import codeq; codeq.__version__ = '0.0.1'"
ANOTHER_FORMAT = """
from codeq.core.facts import Link
fields, Link._fields = Link._fields, ()
import codeq.hub.layout
Link._fields = fields
"""


def test_another_version_is_synced_again_while_the_old_one_serves(hub, proxy, tmp_path):
    shop, api = (repository(tmp_path / name, edition(1)) for name in ("shop", "api"))
    old = codeq_after(ANOTHER_FORMAT)
    assert hub.start("sync", shop, api, command=old).communicate()[1] == ""
    assert hub.start("sync", shop, command=codeq_after(ANOTHER_PARSER)).communicate()[1] == ""
    assert "by another version" in hub.run("status", "api").out
    with hub.serving(command=old) as old_url, hub.serving():
        assert "has yet to sync them: api" in hub.ask("--content", "edition").err
        meanwhile = []
        proxy.before = lambda asked, body: (
            meanwhile.append(hub.lines("edition")) if "_bulk" in asked.path else None
        )
        assert "stored 3 of 3 files" in hub.run("sync", shop, engine=proxy.url).out
        assert meanwhile == [lines_of(1)] * 3
        assert len(hub.lines("edition", url=old_url)) == 6
        assert hub.run("remove", "--other-versions").status == 0
        assert (hub.lines("edition"), hub.documents()) == (lines_of(1), 4)


def test_secrets_are_never_sent_to_the_engine(hub, proxy, tmp_path):
    token = "ghp_" + "Zq" * 18
    files = {
        ".env": "PASSWORD=hunter2\n",
        "secrets/keys.sql": "CREATE TABLE vault_keys (id int);\n",
        "secrets.json": '{"vault_phrase": "hunter2"}\n',
        "app.js": f'import keys from "./secrets.json";\nconst token = "{token}";\n',
    }
    sent = []
    proxy.before = lambda asked, body: sent.append(body) if "_bulk" in asked.path else None
    shop = repository(tmp_path / "shop", files)
    git(shop, "commit", "--amend", "-qm", f"Rotate {token}", "-m", f"It was {token}")
    assert "stored 1 of 1 file" in hub.run("sync", shop, engine=proxy.url).out
    stored = b"".join(sent)
    for document in map(json.loads, stored.splitlines()):
        for field in document.keys() & {"text", "parsed", "catalog"}:
            stored += _inflated(base64.b64decode(document[field]))
    assert b"const token" in stored
    assert b"Rotate" in stored
    for secret in ("hunter2", "vault", ".env", token[4:], token[4:].lower()):
        assert secret.encode() not in stored
    with hub.serving():
        assert hub.ask("--content", "const token", "--json").json["withheld"] == 3


def _inflated(data):
    """With every zlib stream in it."""
    starts = [at for at in range(len(data)) if data[at : at + 2] == b"x\x01"]
    return data + b"".join(zlib.decompressobj().decompress(data[at:]) for at in starts)


def test_a_lost_shard_is_an_error_and_a_sync_makes_it_good(hub, cluster, tmp_path):
    shop = repository(tmp_path / "shop", edition(1))
    hub.sync(shop, "--shards", 1)
    with hub.serving():
        assert hub.lines("edition") == lines_of(1)
        [(name, settings)] = request(f"{hub.engine}/{hub.index}-files-*/_settings").items()
        request(f"{hub.engine}/{name}/_close?wait_for_active_shards=1", "POST")
        indices = cluster.folder / "0" / "data" / "nodes" / "0" / "indices"
        shutil.rmtree(indices / settings["settings"]["index"]["uuid"] / "0" / "index")
        request(f"{hub.engine}/{name}/_open?wait_for_active_shards=0", "POST")
        run = hub.ask("--content", "edition")
        assert (run.status, run.out) == (2, "")
        assert "the engine has lost a shard" in run.err
        empty = {"index": name, "shard": 0, "node": "node-0", "accept_data_loss": True}
        reroute = {"commands": [{"allocate_empty_primary": empty}]}
        request(f"{hub.engine}/_cluster/reroute", "POST", reroute)
        cluster.wait()
        assert "the engine has lost documents" in hub.ask("--content", "edition").err
        hub.sync(shop)
        assert hub.lines("edition") == lines_of(1)
    commit_all(shop)
    assert hub.sync(shop)["shop"]["written"] == 0


def test_files_stored_by_different_syncs_rank_as_they_do_locally(hub, tmp_path):
    """Each sync makes a segment of the engine's index."""
    for times in (1, 9, 35):
        shop = repository(tmp_path / "shop", {f"m{times}.txt": "refund other\n" * times})
        hub.sync(shop)
    question = ("--query", "refund", "--no-history", "--repo", "shop", "--json")
    local = codeq(*question, cwd=tmp_path, env=hub.environment)
    with hub.serving():
        remote = hub.ask(*question)
    scores = [[(e["path"], e["score"]) for e in run.json["results"]] for run in (local, remote)]
    assert len(scores[0]) == 3
    assert scores[0] == scores[1]


@pytest.mark.parametrize("by_url", [False, True])
def test_the_log_ranks_as_it_does_locally_and_is_that_of_the_commit(hub, tmp_path, by_url):
    files = {f"{name}.py": "total = price\n" for name in ("a", "b", "c", "gone")}
    shop = repository(tmp_path / "acme" / "shop", files)
    git(shop, "config", "uploadpack.allowFilter", "true")
    source = shop.as_uri() if by_url else shop

    def ranked(run):
        results = run.json["results"]  # a repository's name adds the same to every score
        return {each["path"]: each["score"] - results[0]["score"] for each in results}

    question = ("--query", "rounding total", "--json")
    hub.sync(source)
    with hub.serving():
        for name, subject in (("b", "Fix the rounding"), ("c", "Mend rounding of the total")):
            write_files(shop, {f"{name}.py": "total =  price\n"})
            (shop / "gone.py").unlink(missing_ok=True)
            git(shop, "commit", "-qam", subject)
            hub.sync(source)
            found = ranked(hub.ask(*question))
            assert next(iter(found)) == f"{name}.py"
            local = ranked(codeq(*question, cwd=shop, env=hub.environment))
            assert found == pytest.approx(local, abs=0.003)
            # The next sync reads the log again, if what it kept is damaged.
            [kept] = Path(hub.environment["CODEQ_CACHE_DIR"]).glob("clones/*/*/.git/codeq-log.db")
            kept.write_bytes(b"damaged" * 1000)
        assert next(iter(ranked(hub.ask(*question, "--no-history")))) == "a.py"
