"""What needs no engine, nor the `hub` extra."""

import marshal
import subprocess
import sys
import unicodedata
import zlib

import pytest
import regex

from codeq.core.cache import Cache
from codeq.core.errors import CodeqError
from codeq.hub.access import grants_of
from codeq.hub.commit_log import pack_log
from codeq.hub.grams import folded, may_match
from codeq.hub.sources import listed_in, part_of, sources_of
from codeq.hub.summaries import sync_document
from codeq.hub.sync import Synced
from codeq.render.printing import printed
from codeq.render.style import Style
from tests.hub.support import codeq_after
from tests.support import codeq, commit_all, write_files

NOBODY = "http://127.0.0.1:1"  # never reached


def test_a_missing_extra_is_one_line():
    command = codeq_after("import sys; sys.modules['opensearchpy'] = None")
    run = subprocess.run([*command, "hub", "status", "--engine", NOBODY], capture_output=True)
    assert (run.returncode, run.stderr.count(b"\n")) == (2, 1)
    assert b"needs the hub extra" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["status"], "needs --engine URL"),
        (["status", "--engine", NOBODY, "--part", "1/2"], "hub status takes no --part"),
        (["serve", "--engine", NOBODY, "shop"], "hub serve takes no REPO"),
        (["serve", "--engine", NOBODY, "--json"], "hub serve takes no --json"),
    ],
)
def test_an_action_refuses_the_options_of_another(arguments, problem):
    run = codeq("hub", *arguments)
    assert run.status == 2
    assert problem in run.err


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("../work/shop/", "shop"),
        (".", "here"),
        ("/srv/shop.git", "shop"),
        ("/srv/shop/.git", "shop"),
        ("https://user:word@example.invalid:8443/group/acme/shop.git", "acme/shop"),
        ("git@example.invalid:acme/shop.git", "acme/shop"),
        ("ssh://git@example.invalid/shop", "shop"),
        ("file:///srv/acme/shop/.git", "acme/shop"),
    ],
)
def test_names(given, name):
    assert [each.name for each in sources_of([given], "/home/here")[0]] == [name]


def test_a_bad_or_doubled_name_is_refused_alone_and_without_its_password():
    given = ["/a/shop", "/a/shop/", "/b/shop", "ftp://me:hunter2@example.invalid/x", "/", "a\x1b"]
    sources, refused = sources_of(given, "/")
    assert [each.folder for each in sources] == ["/a/shop"]
    assert [name for name, _ in refused] == ["shop", "repository 4", "repository 5", "repository 6"]
    assert "hunter2" not in repr(refused)


def test_parts_share_a_list_whatever_its_order():
    sources = sources_of([f"/r/{number}" for number in range(60)], "/")[0]
    parts = [part_of(sources, f"{part}/3") for part in (1, 2, 3)]
    assert sorted(each for part in parts for each in part) == sorted(sources)
    assert all(parts)
    assert set(part_of(sources[:0:-1], "2/3")) == set(parts[1]) - {sources[0]}
    for bad in ("0/3", "4/3", "1/0", "1", "a/b"):
        with pytest.raises(CodeqError, match="needs K/N"):
            part_of(sources, bad)


def test_a_list_as_people_save_it(tmp_path):
    (path := tmp_path / "list").write_bytes(
        "\ufeff# ours\r\n a \r\n\r\nc#\t# old".encode("utf-16-le")
    )
    assert listed_in(str(path)) == ["a", "c#"]


def test_a_syncs_counts_are_written_alike():
    document = sync_document([Synced("shop", "updated", None, 1285, 1285)])
    style = Style("", "")
    assert (
        "stored 1285 of 1285 files" in printed(document.text(document.records, style), style).text
    )


def test_a_glob_stands_for_its_folders(tmp_path):
    write_files(tmp_path, {"code/a/x": "", "code/b/x": "", "code/notes.txt": ""})
    sources, refused = sources_of(["code/*", "old/*"], str(tmp_path))
    assert [each.name for each in sources] == ["a", "b"]
    assert refused == [("repository 2", "'old/*' matches no folder")]


def test_letters_that_a_regex_takes_for_one_another_fold_alike():
    every = map(chr, range(sys.maxunicode + 1))
    cased = "".join(c for c in every if c.lower() != c or c.upper() != c)
    for letter in cased:
        for other in regex.findall(f"(?i){regex.escape(letter)}", cased):
            assert folded(other) == folded(letter), unicodedata.name(letter)


@pytest.mark.parametrize("pattern", [r"\w+", "a.b", "ab|long", "(long)?x", "  ", "(?x)a b c d"])
def test_a_pattern_without_three_sure_characters_narrows_nothing(pattern):
    assert may_match(pattern) is None


def test_access_by_token_or_digest(tmp_path):
    digest = "2bb80d537b1da3e38bd30361aa855686bde0eacd7162fef6a25fe97bf527a25b"  # of "secret"
    text = f'\ufeff[[tokens]]\r\nname = "ci"\r\nsha256 = "{digest}"\r\nrepos = ["a/*", "b[1]"]\r\n'
    (path := tmp_path / "access.toml").write_bytes(text.encode())
    grant = grants_of("owner", str(path))[bytes.fromhex(digest)]
    assert list(filter(grant, ["a/x", "a", "ab/x", "b[1]", "c"])) == ["a/x", "b[1]"]
    with pytest.raises(CodeqError, match="token of an earlier one"):
        grants_of("secret", str(path))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "hunter2",
        'hunter2 = ["a"]',
        '[[tokens]]\ntoken = "hunter2"',
        '[[tokens]]\ntoken = "hunter2"\nrepos = "a"',
        '[[tokens]]\ntoken = "hunter2"\nrepos = []\nrepo = ["a"]',
        '[[tokens]]\ntoken = ""\nrepos = ["*"]',
        '[[tokens]]\nsha256 = "hunter2"\nrepos = ["*"]',
    ],
)
def test_a_bad_access_file_is_refused_without_its_tokens(tmp_path, text):
    (path := tmp_path / "access.toml").write_text(text)
    with pytest.raises(CodeqError, match="--access") as raised:
        grants_of(None, str(path))
    assert "hunter2" not in raised.value.message


def test_the_cache_drops_what_was_used_longest_ago():
    cache = Cache(10)
    for key in "ab":
        cache.put(key, key, 5)
    cache.get("a")
    cache.put("c", "c", 5)
    assert list(map(cache.get, "abc")) == ["a", None, "c"]


def test_the_stored_log_has_no_secret(tmp_path):
    root, token = write_files(tmp_path / "shop", {"a.py": ""}), "ghp_" + "Zq7x" * 9
    commit_all(root, f"Weigh parcels {'.' * 255} {token}")  # the subject is cut inside the token
    write_files(root, {".env.prod": "DOOR=sesame\n"})
    commit_all(root, "Set the door to sesame")
    parts = marshal.loads(pack_log(str(root), "HEAD", str(tmp_path / "log.db"), {}))
    stored = b"".join(zlib.decompress(each) for part in parts.values() for each in part).lower()
    assert b"weigh parcels" in stored
    assert b"zq7x" not in stored and b"sesam" not in stored
