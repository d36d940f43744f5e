"""Nothing that only POSIX has is imported unguarded. This is no substitute for a run on Windows."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import codeq

POSIX_MODULES = set("curses fcntl grp posix pty pwd readline resource syslog termios tty".split())
POSIX_NAMES = {
    "os": """fork forkpty openpty getuid geteuid getgid killpg setsid getpgid mkfifo pipe2 pread
        register_at_fork sched_getaffinity uname sysconf nice fdatasync wait4 WNOHANG
        O_NONBLOCK O_NOFOLLOW O_DIRECTORY O_CLOEXEC""",
    "signal": "SIGKILL SIGALRM SIGPIPE SIGHUP SIGCHLD alarm setitimer ITIMER_REAL pthread_sigmask",
    "select": "poll epoll",
    "socket": "AF_UNIX",
    "_socket": "AF_UNIX",
}
# Everything is imported once as it is, so that only codeq's own modules meet the poorer system.
IMPORT_WITHOUT_POSIX = f"""
import importlib, pkgutil, sys
import codeq
names = [each.name for each in pkgutil.walk_packages(codeq.__path__, "codeq.")]
names.remove("codeq.__main__")
for name in names:
    importlib.import_module(name)
for module, attributes in {POSIX_NAMES!r}.items():
    for attribute in attributes.split():
        vars(importlib.import_module(module)).pop(attribute, None)
sys.modules.update(dict.fromkeys({POSIX_MODULES - {"posix"}!r}))
for name in ["codeq", *names]:
    del sys.modules[name]
for name in names:
    importlib.import_module(name)
print(len(names))
"""


def unguarded_imports(node):
    """Those outside any check of the platform and any handler of ImportError."""
    if isinstance(node, ast.If) and any(
        check in ast.unparse(node.test) for check in ("sys.platform", "os.name")
    ):
        return []
    if isinstance(node, ast.Try) and any(
        each.type and "ImportError" in ast.unparse(each.type) for each in node.handlers
    ):
        return []
    if isinstance(node, ast.Import):
        return [each.name for each in node.names if each.name.split(".")[0] in POSIX_MODULES]
    if isinstance(node, ast.ImportFrom):
        return [node.module] if node.module in POSIX_MODULES else []
    return [name for child in ast.iter_child_nodes(node) for name in unguarded_imports(child)]


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("def lock():\n import fcntl", ["fcntl"]),
        ("if verbose:\n from resource import getrusage", ["resource"]),
        ("if sys.platform != 'win32':\n import fcntl", []),
        ("try:\n import pwd\nexcept ImportError:\n pwd = None", []),
    ],
)
def test_a_guard_is_told_from_none(source, found):
    assert unguarded_imports(ast.parse(source)) == found


def test_no_function_imports_a_posix_module_unguarded():
    files = Path(codeq.__file__).parent.rglob("*.py")
    found = {str(path): unguarded_imports(ast.parse(path.read_bytes())) for path in files}
    assert found and not {path: names for path, names in found.items() if names}


def test_every_module_loads_without_posix():
    command = [sys.executable, "-c", IMPORT_WITHOUT_POSIX]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) > 100
