import pytest

from tests.languages.packaged import bindings, defined, edges, uses

LIBRARY = {
    "text.kt": "package lib\nfun shout() {}\nval volume = 1\nprivate fun hidden() {}\n",
    "Order.java": "package lib; public class Order {}",
    "orders.kt": "package lib\nfun Order.total() = 1\nfun Order.toString() = 1\n",
    "strings.kt": "package lib\nfun String.slug() = this\n",
}


def with_main(text):
    return {**LIBRARY, "main.kt": text}, "main.kt"


def test_definitions():
    found = defined(
        "a.kt",
        """
        data class A(val repo: Repo, plain: Int) : Base(plain), lib.I by repo {
            constructor() : this(Repo(), 1)
            internal val cache = Cache()
            companion object {
                const val LIMIT = 1
            }
        }
        interface Shape
        enum class Colour { RED }
        typealias Names = List<String>
        @Test
        fun A.find(id: Int): Repo? = null
        """,
    )
    assert {name: each.kind for name, each in found.items()} == {
        "A": "class",
        "A.repo": "field",
        "A.constructor": "method",
        "A.cache": "field",
        "A.LIMIT": "constant",
        "Shape": "interface",
        "Colour": "enum",
        "Colour.RED": "constant",
        "Names": "type",
        "find": "function",
    }
    assert found["A"].bases == ("Base", "lib.I")
    assert (found["A.cache"].type, found["A.cache"].exported) == ("Cache", False)
    assert (found["find"].signature, found["find"].type) == ("fun A.find(id: Int): Repo?", "Repo")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("user?.save()", {"User()"}),
        ("user!!.save()", {"User()"}),
        ("val other = Other()\nother.save()", {"Other()"}),
        ("each { it.save() }", {"?"}),
        ("val save = save()", {""}),
        ('print("now $save")', {""}),
        ('val save = 1\nprint("now $save")', set()),
        ("run(save = true)", set()),
    ],
)
def test_receivers(body, expected):
    found = uses("a.kt", f"fun run(user: User?) {{\n{body}\n}}")
    assert {before for before, name in found if name == "save"} == expected


def test_imports():
    text = "import lib.shout as yell\nimport lib.total\nimport lib.hidden\nval a: lib.Order? = null"
    assert bindings(*with_main(text)) == {
        "yell": ("shout", "text.kt"),
        "total": ("total", "orders.kt"),
        "lib.Order": ("Order", "Order.java"),
    }


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("fun f() = shout()", {"text.kt"}),
        ("fun f() = volume", {"text.kt"}),
        ("fun f() = shout", set()),
        ("fun f() = hidden()", set()),
        ("fun f(order: Order) = order.total()", {"Order.java", "orders.kt"}),
        ("fun f(order: Order) = order.toString()", {"Order.java"}),
        ("fun f(cart: Cart) = cart.total()", set()),
        ('fun f() = "a".slug()', {"strings.kt"}),
    ],
)
@pytest.mark.parametrize("header", ["package lib", "import lib.*"])
def test_top_level_names_need_no_import(header, code, expected):
    assert edges(*with_main(f"{header}\n{code}")) == expected


def test_java_sees_a_file_as_a_class():
    files = {
        **LIBRARY,
        "named.kt": '@file:JvmName("Named")\npackage lib\nfun run() {}\n',
        "A.java": "import static lib.TextKt.shout; class A { int a = lib.Named.run(); }",
    }
    assert bindings(files, "A.java") == {
        "shout": ("shout", "text.kt"),
        "lib.Named": ("", "named.kt"),
    }


def test_a_platform_sees_its_own_class_or_the_common_one():
    files = {
        "src/commonMain/Clock.kt": "expect class Clock\n",
        "src/jvmMain/Clock.kt": "actual class Clock\n",
        "src/jvmMain/a.kt": "val a = Clock()\n",
        "src/jsMain/a.kt": "val a = Clock()\n",
    }
    assert edges(files, "src/jvmMain/a.kt") == {"src/jvmMain/Clock.kt"}
    assert edges(files, "src/jsMain/a.kt") == {"src/commonMain/Clock.kt"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("package a\n@Target(CLASS)\nannotation class Marker\nclass B", {"Marker", "B"}),
        ("@A(b) @C(d) public annotation class Marker", {"Marker"}),
        ("class A {\nclass B\nprivate constructor(val a: Int) {\n}\n}", {"A", "A.B", "A.B.a"}),
        ('class A {\nval a\n@JvmName("a")\nget() = 1\nval b = $$"$"\n}', {"A", "A.a", "A.b"}),
        ("class A {\nfun f() {\nval a = b()\nget(a)\n}\nfun g() {}\n}", {"A", "A.f", "A.g"}),
        ("class A { fun f() {} }\nclass B { val x = 1 }", {"A", "A.f", "B", "B.x"}),
        (
            "class A\ninternal actual constructor(\nval a: Int,\n) : B {\nval b = 1\n}",
            {"A", "A.a", "A.b"},
        ),
        ("class A {\nfun f() {\nfinal = true\n}\nfun g() {}\n}", {"A", "A.f", "A.g"}),
    ],
)
def test_code_that_the_grammar_alone_misreads(text, expected):
    found = defined("a.kt", text)
    assert set(found) == expected
    for each in found.values():
        assert text.split("\n")[each.line - 1][each.column - 1 :].startswith(each.name)


def test_a_class_that_does_not_parse_is_still_found():
    files = {"a.kt": "package p\nclass A<( {{ fun ) = \n", "b.kt": "import p.A\n"}
    assert edges(files, "b.kt") == {"a.kt"}


def test_a_repair_does_not_show():
    found = defined("a.kt", "package a\n@Keep(1)\ninternal class Marker")["Marker"]
    assert (found.signature, found.exported) == ("internal class Marker", False)
