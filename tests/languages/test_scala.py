import pytest

from tests.languages.packaged import bindings, defined, edges, uses
from tests.languages.support import links_of

LIBRARY = {
    "A.scala": "package org.lib\nclass A\nobject A { def make = 1 }\n",
    "B.scala": "package org\npackage lib\ntrait B\n",
    "Top.scala": "package org {\n  class Top\n}\n",
    "package.scala": "package org\npackage object lib {\n  def helper = 1\n}\n",
}


def with_main(text):
    return {**LIBRARY, "Main.scala": text}, "Main.scala"


def test_definitions():
    found = defined(
        "a.scala",
        """
        case class A[T](repo: Repo) extends Base(1) with lib.Mixin[T] {
          def this() = this(null)
          private[app] val cache = new Cache(1)
          def +(other: A[T]): Sum = { val local = 1; local }
        }
        class Plain(hidden: Int)
        trait Shape { type Unit = Int }
        enum Colour:
          case Red
        """,
    )
    assert {name: (each.kind, each.exported) for name, each in found.items()} == {
        "A": ("class", True),
        "A.repo": ("field", True),
        "A.constructor": ("method", True),
        "A.cache": ("field", False),
        "A.+": ("method", True),
        "Plain": ("class", True),
        "Plain.hidden": ("field", False),
        "Shape": ("trait", True),
        "Shape.Unit": ("type", True),
        "Colour": ("enum", True),
        "Colour.Red": ("constant", True),
    }
    assert found["A"].bases == ("Base", "lib.Mixin")
    assert (found["A.cache"].type, found["A.+"].type) == ("Cache", "Sum")


def test_patterns_bind_lower_case_names():
    text = "def f(x: X) = x match { case Pair(a, Empty) => a; case user: User => user.save() }"
    assert uses("a.scala", text) == {
        ("", "X"),
        ("", "Pair"),
        ("", "Empty"),
        ("", "User"),
        ("User()", "save"),
    }


def test_selectors():
    text = "import org.lib.{A => First, B as Second}, org.lib.A.make\nimport org.{Top => _}\n"
    assert bindings(*with_main(text)) == {
        "First": ("A", "A.scala"),
        "Second": ("B", "B.scala"),
        "make": ("A.make", "A.scala"),
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("import org.lib._\nclass M extends B", {"B.scala"}),
        ("import org.lib.*\nval m = helper", {"package.scala"}),
        ("package org.lib\nclass M extends Top", set()),
        ("package org\npackage lib\nclass M extends Top", {"Top.scala"}),
        ("package org\nimport lib.B", {"B.scala"}),
        ("package org\nimport _root_.lib.B", set()),
        ("import org.lib\nclass M extends lib.B", {"B.scala"}),
        ("package org.lib\nimport A._", {"A.scala"}),
    ],
)
def test_names_start_from_what_is_in_scope(text, expected):
    assert edges(*with_main(text)) == expected


def test_importing_from_a_value_is_no_dependency():
    assert not links_of(*with_main("def f(context: Any) = {\n  import context._\n  1\n}"))
