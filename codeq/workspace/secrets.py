"""Which files hold secrets, whose text must never reach a model or a remote client."""

import re

_NAMES = frozenset(
    """.dockercfg .envrc .git-credentials .htpasswd .my.cnf .netrc .npmrc .pgpass .pypirc .s3cfg
    .vault-token _netrc credentials kubeconfig id_dsa id_ecdsa id_ecdsa_sk id_ed25519 id_ed25519_sk
    id_rsa .boto .dev.vars .env~ .flaskenv .secret .secrets .terraformrc terraform.rc
    pgpass.conf""".split()
)
_ENDINGS = tuple(
    """.env .jks .kdbx .key .keystore .p12 .p8 .pem .pfx .ppk .tfstate .tfstate.backup .tfvars
    .tfvars.json .keytab /.docker/config.json /.kube/config /.config/gh/hosts.yml""".split()
)
_DATA_FILE = (
    r"(?:.*[._-])?(?:secrets?|credentials?|service[-_]?account(?:[-_]?key)?)(?:[._-].*)?"
    r"\.(?:json|ya?ml|toml|ini|cfg|conf|xml|properties|txt|csv)"
)
_DATA_WORDS = ("secret", "credential", "account")
# These hold one value a file, as Docker's do. Source code in a folder of such a name is no secret.
_FOLDERS = ("/secrets", "/.secrets")
_TEMPLATE_WORDS = frozenset({"example", "sample", "template", "dist", "defaults"})
# Needs key material after the header, so that code which merely names the header is no secret.
_PRIVATE_KEY = r"PRIVATE KEY(?: BLOCK)?-----(?s:.){0,300}?[A-Za-z0-9+/]{40}"


def is_secret_name(path: str) -> bool:
    path = "/" + path.lower()
    folder, _, name = path.rpartition("/")
    secret = (
        name in _NAMES
        or name.startswith((".env.", ".env-", ".env_"))
        or path.endswith(_ENDINGS)
        or (folder.endswith(_FOLDERS) and "." not in name.removesuffix(".txt"))
        or (any(word in name for word in _DATA_WORDS) and re.fullmatch(_DATA_FILE, name))
    )
    return bool(secret) and _TEMPLATE_WORDS.isdisjoint(re.split(r"[._-]", name))


def holds_private_key(text: str) -> bool:
    return "PRIVATE KEY" in text and re.search(_PRIVATE_KEY, text) is not None
