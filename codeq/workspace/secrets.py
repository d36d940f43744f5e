"""Recognises secrets, which must never reach a model or a remote client, and masks them."""

import re

FILLER = "*"
_NAMES = frozenset("""credentials kubeconfig _netrc terraform.rc pgpass.conf""".split())
# Secret with any suffix too, as in `.env.local` and `.npmrc-work`.
_DOT_FILES = tuple(
    """.boto .dev.vars .dockercfg .env .envrc .flaskenv .git-credentials .htpasswd .my.cnf .netrc
    .npmrc .pgpass .pypirc .s3cfg .secret .secrets .terraformrc .vault-token .yarnrc""".split()
)
_ENDINGS = tuple(
    """.env .jks .kdbx .key .keystore .kubeconfig .p12 .p8 .pem .pfx .ppk .tfstate .tfvars
    .tfvars.json .keytab /.docker/config.json /.config/gh/hosts.yml""".split()
)
_SSH_KEY = r"id_(?:dsa|ecdsa|ed25519|rsa)(?:[_-][\w-]+)?"
_FOLDERS = ("/.gnupg/", "/.kube/", "/.secrets/", "/.ssh/")
_DATA_FILE = (
    r"(?:.*[._ -])?(?:secrets?|credentials?|kubeconfig|service[-_]?account(?:[-_]?key)?)"
    r"(?:[._ -].*)?\.(?:json|ya?ml|toml|ini|cfg|conf|xml|properties|txt|csv)"
)
_DATA_WORDS = ("secret", "credential", "account", "kubeconfig")
# What editors, file managers and people add to the name of a copy.
_COPY_MARK = (
    r"(?:[._ -]{1,3}(?:bak|bkp?|backup|old|orig|prev|save|sw[op]|te?mp|copy|local|[0-9]+)[0-9]*+"
    r"| ?\([^()]*\)|[~#])\Z"
)
_TEMPLATE_WORDS = frozenset({"example", "sample", "template", "dist", "defaults"})
# A file that has every key of one of these: a kubeconfig, and Terraform's state.
_CREDENTIAL_KEYS = (("clusters", "contexts", "users"), ("terraform_version", "lineage"))

_BASE64 = "[A-Za-z0-9+/=]"
# Needs key material after the header, so that code which merely names the header is no secret.
# Quotes and operators may stand between its lines, and the footer may be missing.
_PRIVATE_KEY = (
    rf"(?s)(PRIVATE KEY(?: BLOCK)?-----)(.{{0,300}}?{_BASE64}{{40,}}+"
    rf"(?:(?:(?!-----END).){{1,200}}?{_BASE64}{{20,}}+)*+(?:.{{0,200}}?(?=-----END))?)"
)
# The start that an issuer gives its tokens, and the pattern of the rest.
_TOKENS = {
    **dict.fromkeys(("AKIA", "ASIA"), r"[A-Z2-7]{16}\b"),
    **dict.fromkeys(("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "npm_"), r"[A-Za-z0-9]{30,}"),
    **dict.fromkeys(("sk_live_", "rk_live_", "sk_test_", "whsec_"), r"[A-Za-z0-9]{20,}"),
    **dict.fromkeys(("xoxb-", "xoxp-", "xoxa-", "xoxs-", "xapp-"), r"[0-9][\w-]{20,}"),
    **dict.fromkeys(("shpat_", "dop_v1_"), r"[0-9a-f]{32,}"),
    "github_pat_": r"[0-9]\w{40,}",
    "glpat-": r"[\w-]{20,}",
    "sk-": r"(?:(?:ant|proj|svcacct|or)-[\w-]{32,}|[A-Za-z0-9]{32,})",
    "hf_": r"[A-Za-z0-9]{34,}",
    "AIza": r"[\w-]{35,}",
    "GOCSPX-": r"[\w-]{24,}",
    "pypi-": r"AgE[\w-]{50,}",
    "SG.": r"[\w-]{22}\.[\w-]{43,}",
    "hvs.": r"[\w-]{90,}",
    "AGE-SECRET-KEY-": r"1[0-9A-Z]{58}",
    "hooks.slack.com/services/": r"T\w+/B\w+/\w{20,}",
    "eyJ": r"[\w-]{10,500}+\.eyJ[\w-]{10,}+\.[\w-]{20,}",
    "client-key-data: ": rf"{_BASE64}{{40,}}",
}
MARKS = ("PRIVATE KEY", *_TOKENS)  # `masked` changes only a text that holds one
# The lengths and hashes of texts. Hashing one is many times quicker than looking for every token.
_without_secrets: set[tuple[int, int]] = set()
_MAX_KNOWN = 20_000


def is_secret_name(path: str) -> bool:
    path = "/" + path.lower()
    if path.startswith("/secrets/") or any(folder in path for folder in _FOLDERS):
        return not is_template_name(path)
    folder, _, name = path.rpartition("/")
    name = name.removeprefix("#").removeprefix("copy of ")
    while not _is_listed(folder, name):
        if not (mark := re.search(_COPY_MARK, name)):
            return False
        name = name[: mark.start()]
    return not is_template_name(path)


def _is_listed(folder: str, name: str) -> bool:
    return (
        name in _NAMES
        or bool(name.startswith("id_") and re.fullmatch(_SSH_KEY, name))
        or f"{folder}/{name}".endswith(_ENDINGS)
        or (name[:1] == "." and any(_has_stem(name, each) for each in _DOT_FILES))
        or (any(word in name for word in _DATA_WORDS) and bool(re.fullmatch(_DATA_FILE, name)))
    )


def _has_stem(name: str, stem: str) -> bool:
    return name.startswith(stem) and not name[len(stem) : len(stem) + 1].isalpha()


def is_template_name(path: str) -> bool:
    return not _TEMPLATE_WORDS.isdisjoint(re.split(r"[._ -]", path.rpartition("/")[2].lower()))


def holds_private_key(text: str) -> bool:
    return "PRIVATE KEY" in text and re.search(_PRIVATE_KEY, text) is not None


def is_credentials_file(text: str) -> bool:
    """Whether this is YAML or JSON in which a tool keeps credentials, whatever its name."""
    return any(
        all(key in text for key in keys)
        and all(re.search(rf'(?m)^{key}:|"{key}" ?:', text) for key in keys)
        for keys in _CREDENTIAL_KEYS
    )


def may_mask_lines(text: str, lines: str) -> bool:
    """Whether `masked` may change some whole lines of a text. Only a private key spans several."""
    return "PRIVATE KEY" in text or _masked(lines, FILLER) is not lines


def masked(text: str, filler: str = FILLER) -> str:
    """The text with private keys and well-known tokens overwritten. Lines and columns stay."""
    known = len(text), hash(text)
    if known in _without_secrets:
        return text
    changed = _masked(text, filler)
    if changed is text:
        if len(_without_secrets) >= _MAX_KNOWN:
            _without_secrets.clear()
        _without_secrets.add(known)
    return changed


def _masked(text: str, filler: str) -> str:
    def key(found: re.Match[str]) -> str:
        runs = rf"(?<!\\){_BASE64}{{4,}}"
        return found[1] + re.sub(runs, lambda run: filler * len(run[0]), found[2])

    if "PRIVATE KEY" in text:
        text = re.sub(_PRIVATE_KEY, key, text)
    for start, rest in _TOKENS.items():
        if start in text:
            literal = re.escape(start)
            # It starts a word, or follows an escape such as "\n".
            pattern = rf"(?a)({literal})(?:(?<![A-Za-z0-9]{literal})|(?<=\\.{literal}))({rest})"
            text = re.sub(pattern, lambda found: found[1] + filler * len(found[2]), text)
    return text
