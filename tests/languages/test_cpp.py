import pytest

from tests.languages.support import facts_of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("class LIB_LOCKABLE LIB_ALIGN(8) Mutex final {};", ["class Mutex"]),
        ("namespace a {\nLIB_BEGIN\nclass B {};\nLIB_END\n}", ["class B"]),
        (
            "class A {\n Q_OBJECT\n API bool f() const LIB_LOCKS(m);\n int n GUARDED_BY(m);\n};",
            ["class A", "method A.f", "field A.n"],
        ),
        ("class A {\n LIB_PRIVATE:\n  void f() {}\n};", ["class A", "method A.f"]),
        (
            "class A {\n LIB_COLD ~A();\n A(int) LIB_COLD;\n};",
            ["class A", "method A.~A", "method A.A"],
        ),
        ("DWORD WINAPI run(int a) { return a; }", ["function run"]),
        ("template <class T> T& Box<T>::get() { return v; }", ["method Box.get"]),
        ("namespace n { void f(); }\nvoid n::f() {}", ["function f", "function f"]),
        ("bool A::operator==(A b) { return 1; }", ["method A.operator=="]),
        ("TEST(Suite, Works) { Lock lock(mutex); }", ["method Suite.Works"]),
        ("enum A { X };\nenum class B { Y };", ["enum A", "constant X", "enum B", "constant B.Y"]),
        ("template <> struct Hash<int> {};", ["struct Hash"]),
        ("constexpr int MAX_SIZE = 1;\nvoid (*hook)(int);", ["constant MAX_SIZE", "variable hook"]),
    ],
)
def test_definitions(text, expected):
    found = facts_of("a.cpp", text).definitions
    assert [f"{each.kind} {each.qualified_name}" for each in found] == expected


def test_references_have_receivers_without_namespaces():
    facts = facts_of(
        "a.cpp",
        """
        #include "lib/a.h"
        namespace app {
        struct A : public lib::Base<int> { void f(User* user) LIB_LOCKS(mutex); };
        void A::f(User* user) { user->save(); this->g(); lib::open(); lib::File::close(user); }
        }
        """,
    )
    assert facts.package == "app"
    assert facts.definitions[0].bases == ("Base",)
    calls = {use.name: use.receiver for use in facts.references if use.kind == "call"}
    assert calls == {"LIB_LOCKS": "", "save": "User()", "g": "self", "open": "", "close": "File"}
    assert "user" not in {use.name for use in facts.references}
