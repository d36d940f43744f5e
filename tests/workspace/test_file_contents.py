"""Files as people really save them give the same answers as clean ones."""

import pytest

from codeq import Project
from codeq.core.limits import MAX_INDEXED_BYTES, MAX_LINE_CHARS, MAX_PARSED_BYTES
from codeq.workspace.reader import Reader

SOURCE = '# für alle\n\ndef größe():\n    return "café"  # foo\nlast = 1'
SAVED = {
    "clean": (SOURCE + "\n").encode(),
    "no final newline": SOURCE.encode(),
    "UTF-8 with a mark": SOURCE.encode("utf-8-sig"),
    "UTF-16": SOURCE.encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + SOURCE).encode("utf-16-be"),
    "UTF-32": SOURCE.encode("utf-32"),
    "Latin-1": SOURCE.encode("latin-1"),
    "coding line": SOURCE.replace("für alle", "coding: mac-roman").encode("mac-roman"),
    "unknown coding": SOURCE.replace("für alle", "coding: rot13").encode(),
    "mixed encodings": SOURCE.encode().replace("ü".encode(), b"\xfc"),
    "CRLF": SOURCE.replace("\n", "\r\n").encode(),
    "CR": SOURCE.replace("\n", "\r").encode(),
}


def lines_of(report):
    return [(m.line, m.column, m.text) for result in report.results for m in result.matches]


@pytest.mark.parametrize("form", SAVED)
def test_encodings_and_line_ends(tree, form):
    project = Project(tree({"a.py": SAVED[form], "b.py": "other = 1"}))
    for _ in ("directly", "with the index"):
        assert lines_of(project.search(content="foo$")) == [(4, 22, '    return "café"  # foo')]
        assert lines_of(project.search(content="^last = 1$")) == [(5, 1, "last = 1")]
        assert lines_of(project.search(export="größe")) == [(3, 5, "def größe():")]
    assert [result.path for result in project.search("größe").results] == ["a.py"]


def test_form_feeds_and_unicode_separators_do_not_end_lines(tree):
    project = Project(tree({"a.py": "# a\x0c\x0b\u2028\x85 b\ndef needle(): pass\n".encode()}))
    assert lines_of(project.search(content="needle"))[0][0] == 2
    assert lines_of(project.search(export="needle")) == [(2, 5, "def needle(): pass")]


def test_binary_files_are_listed_but_not_searched(tree):
    project = Project(tree({"logo.png": b"\x89PNG\0needle"}))
    assert project.search(globs="*.png").total == 1
    assert project.search(content="needle").total == project.search("needle").total == 0


@pytest.mark.parametrize("size", [1_000_000, 3_000_000])
def test_one_line_bundle_shows_a_window(tree, size):
    half = "a=1;" * (size // 8)
    project = Project(tree({"bundle.js": f"{half}needle();{half}"}))
    project.build_index()
    ((_, column, text),) = lines_of(project.search(content="needle"))
    assert column == len(half) + 1
    assert "needle();" in text
    assert len(text) <= MAX_LINE_CHARS


def test_size_limits_stop_ranking_but_never_content(tree):
    filler = b"x" * 99 + b"\n"
    counts = {"large.py": MAX_PARSED_BYTES // 100 + 1, "huge.py": MAX_INDEXED_BYTES // 100 + 1}
    project = Project(tree({name: filler * count + b"needle\n" for name, count in counts.items()}))
    ranked = project.search("needle")
    assert (ranked.total, ranked.skipped) == (0, 2)
    assert "over 2 MiB" in project.status().skipped[0]["reason"]
    found = project.search(content="needle", before=1)
    assert found.skipped == 0
    for result in found.results:
        assert [m.line for m in result.matches] == [counts[result.path], counts[result.path] + 1]
    assert found.total == 2


def test_context_crosses_the_chunks_of_a_huge_file(tree, monkeypatch):
    chunks = ["1\n2\nneedle\n", "4\n5\n6\n", "7\n", "needle\n9"]
    monkeypatch.setattr(Reader, "chunks", lambda self, path, wanted: iter(chunks))
    (result,) = Project(tree({"a.txt": "x"})).search(content="needle", before=2, after=1).results
    assert [(m.line, m.text) for m in result.matches] == [
        (number, "needle" if number in (3, 8) else str(number))
        for number in (1, 2, 3, 4, 6, 7, 8, 9)
    ]


def test_languages_that_only_the_text_reveals(tree):
    files = {"tool": "#!/usr/bin/env python3\n", "a.h": "namespace a {\n}\n", "b.h": "int b;\n"}
    project = Project(tree(files | {"Makefile": "all:\n", "Dockerfile": "FROM x\n"}))
    for _ in ("directly", "with the index"):
        assert {each.path: each.language for each in project.search().results} == {
            "Dockerfile": "dockerfile",
            "Makefile": "make",
            "a.h": "cpp",
            "b.h": "c",
            "tool": "python",
        }
        assert [each.path for each in project.search(languages="py").results] == ["tool"]
        project.build_index()


def test_source_taken_as_binary_or_minified_is_counted_unless_its_name_says_so(tree):
    dense = f"TABLE = [{'1,' * 20_000}]\n"
    files = {"table.js": dense, "lib.min.js": dense, "logo.png": b"\0"}
    project = Project(tree(files | {"wide.py": "TABLE = 1".encode("utf-16-le")}))
    assert project.search(export="TABLE").skipped == 2
    assert [each["path"] for each in project.status().skipped] == ["table.js", "wide.py"]
