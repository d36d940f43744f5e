import pytest

from tests.languages.support import facts_of, links_of


def links(text):
    files = {"bin/a.sh": text, "lib/b.sh": "", "bin/c.sh": "", "c.sh": ""}
    return [
        (each.source.kind, *(each.files or [each.status])) for each in links_of(files, "bin/a.sh")
    ]


@pytest.mark.parametrize(
    "text",
    [
        ". `dirname $0`/../lib/b.sh",
        'source "${BASH_SOURCE%/*}/../lib/b.sh"',
        'source "$(dirname "$(readlink -f "$0")")/../lib/b.sh"',
        'D="$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" &>/dev/null && pwd)"\n. "$D/../lib/b.sh"',
        'ROOT=$(dirname "$(dirname "$0")")\nLIB="$ROOT/lib"\nsource "${LIB}/b.sh"',
        'source "$PROJECT_ROOT/lib/b.sh"',
        "source lib/b.sh",
        '# shellcheck source=lib/b.sh\nsource "$1"',
    ],
)
def test_sourced_paths(text):
    assert links(text) == [("import", "lib/b.sh")]


def test_what_cannot_be_known_is_not_guessed():
    text = 'source "$1"\nsource "$SOMEWHERE/c.sh"\n. /etc/profile\n. "$HOME/lib/b.sh"'
    statuses = ["unresolved", "unresolved", "external", "external"]
    assert links(text) == [("import", status) for status in statuses]


def test_running_a_script_is_a_string_edge():
    assert links("bash -e lib/b.sh\n./missing.sh") == [("string", "lib/b.sh")]


def test_assigning_in_a_function_sets_a_global_unless_it_is_local():
    facts = facts_of("a.sh", "f() { local a; a=1; b=2; C=3 run; }\nb=4\nreadonly d=5")
    assert [(each.kind, each.qualified_name) for each in facts.definitions] == [
        ("function", "f"),
        ("variable", "b"),
        ("constant", "d"),
    ]
    assert [(use.name, use.line) for use in facts.references] == [("run", 1), ("b", 2)]
