"""With secrets hidden, a search finds what it would find in the masked text."""

import pytest
import regex

from codeq.core.query import Query
from codeq.index.codebase import Codebase
from codeq.index.store.records import Stage
from codeq.search.text.content import ContentSearch
from codeq.workspace.secrets import masked

TOKEN = "ghp_" + "Abc123" * 6
BODY = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7"
FILES = {
    "plain.py": "token = read()\nAbc123 = 1\n",
    "beside.py": f'token = read()\nother = "{TOKEN}"\n',
    "within.py": f'token = "{TOKEN}"\n',
    "key.py": f'key = """-----BEGIN PRIVATE KEY-----\n{BODY}\n-----END PRIVATE KEY-----"""\n',
}


def lines_found(root, query):
    def search(view):
        content = ContentSearch(view, query)
        paths = content.matching(sorted(content.candidates() or view.paths), keep_lines=True)
        return [(path, each.line, each.text) for path in paths for each in content.marks(path)]

    return Codebase(str(root), str(root), hide_secrets=True).answer([Stage.TEXT], search)


@pytest.mark.parametrize(
    "pattern",
    ["token", "Abc123", "MIIEvQ", "(?i)miievq", r"token.*Abc", r"token.*\W{9}", r"ghp_\*\*\*"],
)
def test_only_the_masked_text_can_match(tree, pattern):
    expected = [
        (path, number, line)
        for path in sorted(FILES)
        for number, line in enumerate(masked(FILES[path]).splitlines(), 1)
        if regex.search(pattern, line)
    ]
    assert lines_found(tree(FILES), Query(content=pattern)) == expected


def test_context_is_masked_too(tree):
    found = lines_found(tree(FILES), Query(content="token = read", after=1))
    assert ("beside.py", 2, f'other = "ghp_{"*" * 36}"') in found


def test_a_whole_name_in_a_literal_rules_out_files_with_only_its_words(tree):
    files = {f"f{n}.c": "take(&page->lock);\n" for n in range(120)}
    root = tree(files | {"real.c": "take(&it->page_lock);\n"})

    def candidates(view):
        return ContentSearch(view, Query(content=r"\w+->page_lock\)")).candidates()

    assert Codebase(str(root), str(root)).answer([Stage.TEXT], candidates) == {"real.c"}
