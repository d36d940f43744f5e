from tests.questions.support import listed, run


def test_the_translation_names_a_root_that_is_not_the_default(tree, capfd, monkeypatch):
    monkeypatch.chdir(tree({"one/till.py": "def pay(): ...", "two/till.py": "def pay(): ..."}))
    _, asked = run(capfd, "ask", "where is pay defined?", "--root", "one")
    assert asked["translation"][-1] == "--root=one"
    assert listed(run(capfd, *asked["translation"])[1]) == listed(asked) == ["till.py"]
