"""A file that is deleted after it was listed and before it is read."""

import pytest

from codeq import Project
from codeq.workspace.reader import Reader


@pytest.mark.parametrize("search", [{"content": "needle"}, {"query": "needle"}])
def test_the_rest_is_answered_and_the_skip_is_counted(tree, monkeypatch, search):
    root = tree({"gone.txt": "needle", "kept.txt": "needle"})
    contents = Reader.contents

    def after_deleting(*arguments):
        if arguments[1] == "gone.txt":
            (root / "gone.txt").unlink(missing_ok=True)
        return contents(*arguments)

    monkeypatch.setattr(Reader, "contents", after_deleting)
    report = Project(root).search(**search)
    assert ([each.path for each in report.results], report.skipped) == (["kept.txt"], 1)
