"""What one question leaves for the next changes no answer."""

from codeq import Project
from codeq.core.facts import Definition
from codeq.core.results import Passage
from codeq.index.codebase import Codebase
from codeq.index.store.records import Stage
from codeq.index.warm import Warm
from codeq.search.callees import with_callees
from codeq.search.ranking.source_text import source_text
from codeq.search.retrieval.fusion import Candidates
from tests.support import settle, write_files

FILES = {
    "kettle.py": "def boil_water():\n    heat()\n\n\ndef heat():\n    pass\n",
    "pot.py": "def pour_water():\n    pass\n",
    "tests/test_kettle.py": "def test_boil_water():\n    pass\n",
}
QUESTIONS = ["how is the water boiled?", "boil water", "tests for boiling water"]


def scores(codebase):
    def work(view):
        return [Candidates(view, each, view.paths).scores for each in QUESTIONS]

    return codebase.answer([Stage.LINKS, Stage.HISTORY], work)


def alone(root):
    def work(question):
        codebase = Codebase(str(root), str(root))
        stages = [Stage.LINKS, Stage.HISTORY]
        return codebase.answer(stages, lambda view: Candidates(view, question, view.paths).scores)

    return [work(each) for each in QUESTIONS]


def test_terms_and_priors_follow_the_question_and_the_tree(tree):
    root = tree(FILES)
    server = Codebase(str(root), str(root), warm=Warm())
    assert scores(server) == scores(server) == (before := alone(root))
    write_files(root, {"pot.py": "import kettle\n# boil the water, and boil it again\n"})
    assert scores(server) == alone(root) != before


def test_an_edit_that_keeps_the_length_moves_the_passage(tree):
    root = tree({"kettle.py": "def boil():\n    pass\n\n\ndef cool():\n    pass\n"})
    project = Project(root)
    assert project.ask("how does it boil?").passages[0].line == 1
    write_files(root, {"kettle.py": "def cool():\n    pass\n\n\ndef boil():\n    pass\n"})
    assert project.ask("how does it boil?").passages[0].line == 5


def test_one_text_has_other_passages_with_other_definitions():
    text = source_text("boil() {\n  heat\n}\n")
    function = Definition("boil", "function", 1, 1, start_line=1, end_line=3)
    assert [each.owner for each in text.outline([function]).spans] == [function]
    assert [each.owner for each in text.outline([]).spans] == [None]


def test_kept_callees_do_not_depend_on_which_was_traced_first(tree):
    root = tree(
        {
            "deep.py": "from other import *\ndef helper(): pass\n",
            "other.py": "",
            "a.py": "from deep import *\n",
            "b.py": "def helper(): pass\n",
            "top.py": "from a import *\nfrom b import *\n",
            "one.py": "from a import helper\ndef brew():\n    helper()\n",
            "two.py": "from top import helper\ndef pour():\n    helper()\n",
        }
    )
    settle()
    server = Codebase(str(root), str(root), warm=Warm())

    def callees(*functions):
        passages = [Passage(path, 2, 3, name, "", 2, 3, 3, 2) for path, name in functions]
        return server.answer([Stage.LINKS], lambda view: with_callees(view, passages))[-1].calls

    callees(("one.py", "brew"), ("two.py", "pour"))
    assert [each.path for each in callees(("two.py", "pour"))] == ["b.py"]
