"""codeq as a process: pipes, signals, terminals and what it imports."""

import os
import re
import signal
import subprocess

import pytest

from codeq import __version__
from tests.cli.support import Terminal, cli
from tests.support import CODEQ, codeq, write_files

ESCAPES = r"\x1b\[[0-9;]*m|\x1b\]8;;[^\x1b]*\x1b\\"
SLOW = {f"m{number}.py": "def f(x):\n    return g(x) + 1\n" * 400 for number in range(300)}


def on_terminal(*arguments, **variables):
    with Terminal([*CODEQ, *arguments], **variables) as terminal:
        return terminal.read()


def test_version():
    assert codeq("--version").out == cli("-l", "--version").out == f"codeq {__version__}\n"


def test_a_terminal_gets_the_same_words_with_colour_and_links(shop):
    piped = cli("--export=login").out
    shown = on_terminal("--export=login")
    assert "\x1b[1m" in shown and f"\x1b]8;;file://{shop}/src/auth.py\x1b\\" in shown
    assert re.sub(ESCAPES, "", shown).endswith(piped)
    assert on_terminal("--export=login", NO_COLOR="1") == piped
    assert on_terminal("--export=login", TERM="dumb") == piped


def test_a_narrow_terminal_folds_the_report_but_not_records(tree):
    tree({"a.txt": "needle " + "word " * 12 + "end"})
    shown = re.sub(ESCAPES, "", on_terminal("-e", "needle", columns=40))
    assert "  1: needle word word word word word\n       word word " in shown
    for format in ("grep", "json"):
        assert on_terminal("-e", "needle", "--format", format, columns=40).count("\n") == 1


def test_null_ended_names_cannot_drive_a_terminal(tree):
    tree({"a\x1b[2J.txt": ""})
    assert on_terminal("-g", "*.txt", "-0", NO_COLOR="1") == "a\\x1b[2J.txt\0"


def test_a_long_build_shows_a_bar_and_ctrl_c_ends_it_cleanly(tree):
    tree(SLOW)
    with Terminal([*CODEQ, "build-index"], CODEQ_WORKERS="1") as terminal:
        terminal.read(until="/300")
        terminal.type("\x03")
        rest = terminal.read()
        assert terminal.process.wait() == 130
    assert "Traceback" not in rest and "\x1b[?25h" in rest  # the cursor is back
    run = cli("-e", "return", "-l")
    assert len(run.lines) == 300


def test_ctrl_c_while_reading_a_question(shop):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*CODEQ, "ask", "-"], **pipes) as process:
        process.stdin.write(b"x" * 200_000)  # more than a pipe holds, so it has started reading
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.communicate() == (b"", b"")
    assert process.returncode == 130


@pytest.mark.parametrize("arguments", [["-e", "TODO", "--limit=1", "-l"], ["--help"]])
def test_a_closed_pipe_ends_the_run_quietly(shop, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*CODEQ, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error(shop):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*CODEQ, "-e", "TODO"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2 and done.stderr.count(b"\n") == 1


@pytest.mark.parametrize(
    "arguments", [["ask", "where is auth handled?"], ["-e", "TODO"], ["--export=login", "--json"]]
)
def test_a_warm_query_imports_nothing_heavy(shop, arguments):
    for _ in range(2):  # files written a moment before are indexed again
        codeq("build-index")
    run = codeq(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip().split(".")[0] for line in run.err.splitlines()}
    assert "apsw" in imported and run.status == 0
    assert not imported & {"litellm", "tree_sitter", "typer", "rich", "mcp"}


def test_the_trees_own_modules_are_never_imported(shop):
    names = ("json", "re", "typing", "apsw", "regex", "typer", "tree_sitter", "multiprocessing")
    write_files(shop, {f"{name}.py": "open('ran', 'w').close()" for name in names})
    assert codeq("--export=login", "--json").json["total"] == 3
    assert codeq("--help").status == 0
    assert not (shop / "ran").exists()


def test_the_same_bytes_in_any_locale_and_under_any_hash_seed(shop):
    write_files(shop, {"größe.py": "def login(): ...  # 用户\n"})
    ascii_only = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONHASHSEED": "1"}
    run = codeq("--query=login", env=os.environ | ascii_only)
    assert "größe.py" in run.out
    assert run == codeq("--query=login", env=os.environ | {"PYTHONHASHSEED": "2"})
