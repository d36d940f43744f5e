"""No tool and no remote command gives a secret file's text, whatever state the index is in."""

import json

import pytest

from codeq.core.errors import CodeqError
from codeq.features.inventory.kinds import KINDS
from codeq.index.classify.roles import is_secret
from codeq.index.codebase import Codebase
from codeq.mcp_server.commands import reply_to
from codeq.ops.local_searcher import LocalSearcher
from codeq.workspace.secrets import holds_private_key, masked
from tests.mcp_server.support import SHOP
from tests.support import codeq, commit_all, settle, write_files

MARK = "hunter2"  # in every secret, and in no call
BODY = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7"
KEY = f"-----BEGIN RSA PRIVATE KEY-----\n{BODY}\n-----END RSA PRIVATE KEY-----\n"
TOKEN = "ghp_" + MARK * 5 + "x"
KEY_IN_CODE = f'''"""login {TOKEN}"""
import os
from shop.auth import login
PASSWORD = os.environ.get("PASSWORD", "{TOKEN}")
def sign_in(password="{TOKEN}"):
    return login("{TOKEN}", password)
def signer(password="{KEY.encode("unicode_escape").decode()}"):
    return password
'''
KUBECONFIG = f"clusters: []\ncontexts: []\nusers:\n- user:\n    password: {MARK}\n"
SECRETS = {
    ".env": f"# login\nPASSWORD={MARK}\nLOGIN_{MARK}=1\n",
    "deploy/.env.production": f"PASSWORD={MARK}\n",
    "deploy/credentials.json": f'{{"login": "{MARK}", "password_{MARK}": 1}}\n',
    "deploy/id_rsa": f"login password {MARK}\n{KEY}",
    "deploy/notes.txt": f"login password {MARK}\n{KEY}",
    "deploy/wide.txt": f"login password {MARK}\n{KEY}".encode("utf-16"),
    "deploy/large.txt": f"login password {MARK}\n" + "padding padding\n" * 140_000 + KEY,
    "deploy/staging.yaml": KUBECONFIG,
    "deploy/secrets/prod/db.yaml": f"password: {MARK}\n",
    "deploy/values": f"PASSWORD={MARK}\n",
    "shop/signing.py": KEY_IN_CODE,
    "shop/large.py": KEY_IN_CODE + "# padding padding\n" * 130_000,
    "tests/test_signing.py": KEY_IN_CODE.replace("def sign_", "def test_"),
    "deploy/README.md": f"# Login {MARK}\n\nThe password is {MARK}.\n\n{KEY}",
    "package.json": json.dumps({"name": MARK, "description": MARK, "bin": MARK, "key": KEY}),
}
LINKS = {
    "to_env.txt": ".env",
    "to_key.py": "shop/signing.py",
    "to_ignored.txt": "ignored.txt",
    "to_outside.txt": "../outside.txt",
    "to_folder": "deploy",
    "deploy/.env.local": "values",
}
PATHS = [*SECRETS, *LINKS, "to_folder/id_rsa", "ignored.txt", "../outside.txt", ".git/config"]
TRACE = 'Traceback (most recent call last):\n  File "shop/signing.py", line 5, in x\nValueError: x'

TOOL_CALLS = [
    ("grep", {"pattern": "(?i)password|login", "context": 3}),
    ("grep", {"pattern": "hunt", "ignore_case": True}),
    *(("read", {"path": path}) for path in [*PATHS, "signer", "PASSWORD", "shop/signing.py:5"]),
    *(("read", {"path": path, "start_line": 1, "end_line": 2}) for path in PATHS),
    *(("history", {"target": path}) for path in [*PATHS, ".", "deploy"]),
    *(("outline", {"path": path}) for path in [*PATHS, ".", "shop", "deploy"]),
    *(("search", {"query": query}) for query in ("login password", "hunter", "sign", "*.txt")),
    *(("refs", {"symbol": name}) for name in ("login", "signer", "sign_hunter", "PASSWORD")),
    *(
        ("calls", {"target": name, "callers": way})
        for name in ("login", "signer")
        for way in (True, False)
    ),
    *((name, {"path": path}) for name in ("map", "graph") for path in (".", "deploy", "shop")),
    *((name, {"diff": True}) for name in ("impact", "tests")),
    *((name, {"since": "main~1"}) for name in ("impact", "tests")),
    *((name, {"targets": [t]}) for name in ("impact", "tests") for t in ("login", *PATHS)),
    *(("list", {"kind": kind}) for kind in KINDS),
    ("status", {}),
    ("tags", {}),
]
QUESTIONS = ["where is the login password?", "who calls login", "what does signing.py do", TRACE]
COMMANDS = [
    ("search", {"content": "login", "context": 2}),
    ("search", {"query": "password", "explain": True}),
    ("search", {"export": "signer"}),
    ("search", {"deps": "shop/auth.py", "depth": 3}),
    ("search", {"tags": ["config"]}),
    ("search", {"query": "login password", "read_as": "message"}),
    ("graph", {}),
    ("map", {}),
    ("impact", {"diff": True, "explain": True}),
]


@pytest.fixture
def root(tree):
    root = tree({**SHOP, ".gitignore": "ignored.txt\n", "gone/id_rsa": SECRETS["deploy/id_rsa"]})
    write_files(root, {"gone/signing.py": KEY_IN_CODE, "shop/cleaned.py": KEY_IN_CODE})
    write_files(root, {"shop/other.py": "from gone.signing import signer\nsigner()\n"})
    commit_all(root)
    write_files(root, {**SECRETS, "ignored.txt": MARK, "../outside.txt": MARK})
    for link, target in LINKS.items():
        (root / link).symlink_to(target)
    commit_all(root)
    # Uncommitted work, whose earlier text is in git.
    write_files(root, {"shop/cleaned.py": "def signer(): pass\n"})
    write_files(root, {"shop/signing.py": KEY_IN_CODE.replace("return login", "return  login")})
    (root / "gone/id_rsa").unlink()
    (root / "gone/signing.py").unlink()
    settle()
    return root


def answers_of(codebase):
    searcher = LocalSearcher(codebase)
    for name, arguments in TOOL_CALLS:
        yield (name, arguments), lambda n=name, a=arguments: searcher.call_tool(n, a).text
    for question in QUESTIONS:
        yield question, lambda q=question: searcher.call_tool("ask", {"question": q}).text
    for command, options in COMMANDS:
        request = json.dumps({"command": command, "options": options | {"json": True}})
        yield request, lambda r=request: str(reply_to(searcher, "codeq/run", r))


def leaks_of(answers):
    leaks = []
    for call, answer in answers:
        try:
            text = answer()
        except CodeqError as error:
            text = error.message
        if MARK in text.lower() or BODY in text:
            leaks.append(call)
    return leaks


def test_nothing_leaks_from_an_index(root):
    codebase = Codebase(str(root), str(root))
    codebase.build(lambda view: None)
    assert leaks_of(answers_of(codebase)) == []
    assert "shop/auth.py" in LocalSearcher(codebase).call_tool("grep", {"pattern": "password"}).text


def test_nothing_leaks_from_the_calls_that_do_not_wait_for_an_index(root):
    answers = answers_of(Codebase(str(root), str(root), use_index=False))
    direct = [each for each in answers if each[0][0] in ("grep", "read", "outline")]
    assert leaks_of(direct) == []


@pytest.mark.parametrize(
    "path",
    """.env a/.env.local prod.env ID_RSA tls/site.key .aws/credentials .npmrc .dev.vars
    secrets/db_password.txt prod.tfvars.json .npmrc.bak .netrc_old #.env# id_rsa.orig a.key~
    id_ed25519_work
    terraform.tfstate.1700000000.backup secrets/a.go ops/secrets/eu/db.yaml .yarnrc.yml .kube/prod
    prod.env.2024-01-31 secrets.yaml.save kubeconfig-eu.yaml""".split(),
)
def test_secret_names(path):
    assert is_secret(path)


@pytest.mark.parametrize(
    "path", [".env copy", "prod.env copy 2", "credentials (1).json", "Copy of .pypirc"]
)
def test_copies_that_file_managers_make(path):
    assert is_secret(path)


@pytest.mark.parametrize(
    "path",
    """.env.example .env.example.bak secrets.py id_rsa.pub credentials.go docs/secrets.md
    lib/secrets/a.go .secretlintrc.json notes.bak hotkey.1""".split(),
)
def test_ordinary_names(path):
    assert not is_secret(path)


def test_code_that_only_names_the_header_holds_no_key():
    assert holds_private_key(KEY)
    assert not holds_private_key('HEADER = "-----BEGIN RSA PRIVATE KEY-----"\nreturn HEADER\n')


@pytest.mark.parametrize("use_index", [True, False])
def test_source_with_a_key_is_served_and_withheld_files_are_counted(tree, use_index):
    root = str(tree({"signing.py": KEY_IN_CODE, ".env": "password=1", ".npmrc.bak": "password"}))
    searcher = LocalSearcher(Codebase(root, root, use_index=use_index))
    read = searcher.call_tool("read", {"path": "signing.py"}).text
    assert f'return login("ghp_{"*" * 36}", password)' in read
    assert "def signer" in read
    found = searcher.call_tool("grep", {"pattern": "password"}).text
    assert "return password" in found
    assert "[withheld 2 secret files]" in found
    assert "[withheld 2 secret files]" in searcher.call_tool("list", {"kind": "settings"}).text
    assert "Withheld: 2 secret files" in searcher.call_tool("status", {}).text
    assert "signing.py" not in searcher.call_tool("grep", {"pattern": MARK}).text


def test_the_owner_gets_masked_passages_and_can_still_search_for_a_token(tree):
    tree({"signing.py": KEY_IN_CODE})
    answer = "\n".join(codeq("ask", "how does sign in work").lines)
    assert 'return login("ghp_***' in answer
    assert MARK not in answer
    assert TOKEN in codeq("-e", MARK, "--format", "grep").lines[0]


@pytest.mark.parametrize(
    "text",
    [
        f'KEY = ("-----BEGIN PRIVATE KEY-----\\n" +\n  "{BODY}\\n" +\n  "{MARK}=\\n-----END',
        f"-----BEGIN PRIVATE KEY-----\n{BODY}\n{MARK * 9}\n",
        f"url = 'https://me:{TOKEN}@example.com'",
        f"'a\\n{TOKEN}'",
        f"key: sk-ant-api03-{MARK * 9}",
        f"Bearer eyJ{MARK * 3}.eyJ{MARK * 3}.{MARK * 6}",
    ],
)
def test_masking_keeps_lines_and_columns(text):
    text += "\nrun(rest)\n"
    result = masked(text)
    assert masked(text) == result  # only a text with no secret is remembered
    assert MARK not in result
    assert result.endswith("\nrun(rest)\n")
    assert list(map(len, result.split("\n"))) == list(map(len, text.split("\n")))


def test_names_that_resemble_tokens_are_not_masked():
    text = f"npm_config_registry hf_hub_download('task-{'a1' * 20}', 'sk-spinner') ASIA_PACIFIC"
    assert masked(text) == text
