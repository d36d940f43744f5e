import pytest

from tests.languages.packaged import bindings, defined, edges, uses
from tests.languages.support import links_of, targets_of

LIBRARY = {
    "Order.cs": "namespace Shop.Core; public class Order { public class Line {} }",
    "Result.cs": "namespace Shop { namespace Core { public class Result {} } }",
    "ResultOfT.cs": "namespace Shop.Core; public class Result<T> {}",
    "Audit.cs": "namespace Shop.Core; public class AuditAttribute {}",
    "More.cs": "namespace Shop.Core; static class More { static void Ship(this Order o) {} }",
    "Root.cs": "namespace Shop; public class Root {}",
}


def with_main(text):
    return {**LIBRARY, "Main.cs": text}, "Main.cs"


def project(*items):
    return f"<Project><ItemGroup>{''.join(items)}</ItemGroup></Project>"


def test_definitions():
    found = defined(
        "A.cs",
        """
        namespace Shop;
        /// <summary>Holds a <see cref="Repo"/>.</summary>
        [Serializable]
        public class A<T> : Base<T>, Core.I
        {
            const int Limit = 1;
            public Repo? Repo { get; set; }
            public event Handler Changed;
            public A() { var local = 1; }
            public static A operator +(A a, A b) => a;
        }
        public record struct Point(int X);
        interface IShape { void Draw(); }
        public enum Colour { Red }
        public delegate void Handler();
        """,
    )
    assert {name: (each.kind, each.exported) for name, each in found.items()} == {
        "A": ("class", True),
        "A.Limit": ("constant", False),
        "A.Repo": ("field", True),
        "A.Changed": ("field", True),
        "A.constructor": ("method", True),
        "A.operator +": ("method", True),
        "Point": ("struct", True),
        "Point.X": ("field", True),
        "IShape": ("interface", False),
        "IShape.Draw": ("method", True),
        "Colour": ("enum", True),
        "Colour.Red": ("constant", True),
        "Handler": ("type", True),
    }
    assert (found["A"].doc, found["A"].bases) == ("Holds a Repo.", ("Base", "Core.I"))
    assert found["A"].signature == "public class A<T> : Base<T>, Core.I"
    assert (found["A.Repo"].signature, found["A.Repo"].type) == ("public Repo? Repo", "Repo")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("user.Save<int>();", {"User()"}),
        ("user?.Save();", {"User()"}),
        ("user?.Repo.Save();", {"User().Repo"}),
        ("var other = new Other(); other.Save();", {"Other()"}),
        ("var other = new Other { Save = true };", {"Other()"}),
        ("base.Save();", {"super"}),
        ("Each(item => item.Save());", {"?"}),
        ("Run(Save: true);", set()),
    ],
)
def test_receivers(body, expected):
    found = uses("A.cs", f"class A {{ void Run(User user) {{ {body} }} }}")
    assert {before for before, name in found if name == "Save"} == expected


def test_top_level_statements_share_their_locals():
    assert uses("A.cs", "var app = new App();\napp.Run();") == {("", "App"), ("App()", "Run")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("using Shop.Core; class M { Order Order { get; } }", {"Order.cs"}),
        ("class M { Order order; }", set()),
        ("using Shop.Core; class M { int Order; string a = Order.ToString(); }", set()),
        ("using Shop.Core; class M { Result a; }", {"Result.cs"}),
        ("namespace Shop.Core; class Order<T> : Order {}", {"Order.cs"}),
        ("using Shop.Core; class M { Result<int> a; }", {"ResultOfT.cs"}),
        ("using Shop.Core; class M { string a = nameof(Order); }", {"Order.cs"}),
        ("using Shop.Core; [Audit] class M {}", {"Audit.cs"}),
        ("using Shop.Core; class M { void F() { Find().Ship(); } }", {"More.cs"}),
        ("class M { void F() { Find().Ship(); } }", set()),
        ("namespace Shop.Web; class M : Root { Core.Order a; }", {"Root.cs", "Order.cs"}),
        ("using Shop; class M { Core.Order a; }", set()),
        ("class M { global::Shop.Core.Order.Line a; }", {"Order.cs"}),
        ("namespace Shop { using Core; class M : Order {} }", {"Order.cs"}),
        (
            "namespace A { class M : Root {} }\nnamespace Shop.Core { class N : Order {} }",
            {"Order.cs"},
        ),
        ("using C = Shop.Core; class M : C.Order {}", {"Order.cs"}),
        ("using Order = Other.Order; namespace Shop.Core; class M : Order {}", set()),
        ('class M { string a = "Shop.Core.Order+Line, Shop"; }', {"Order.cs"}),
    ],
)
def test_only_types_that_are_used_make_edges(text, expected):
    assert edges(*with_main(text)) == expected


def test_using_directives():
    files = with_main("using System; using R = Shop.Core.Result<int>; using static Shop.Core.More;")
    assert [(link.status, link.member, link.files) for link in links_of(*files)] == [
        ("external", "", ()),
        ("internal", "Result", ("ResultOfT.cs",)),
        ("internal", "More.*", ("More.cs",)),
    ]


def test_a_partial_class_is_all_of_its_parts():
    files = {"A.cs": "partial class P {}", "B.cs": "partial class P {}", "C.cs": "class C : P {}"}
    assert bindings(files, "C.cs") == bindings(files, "A.cs") == {"P": ("P", "A.cs", "B.cs")}


@pytest.mark.parametrize(
    ("extra", "expected"),
    [
        ({"app/Usings.cs": "global using Shop.Core;"}, {"Order.cs"}),
        ({"other/Usings.cs": "global using Shop.Core;", "other/o.csproj": project()}, set()),
        ({"app/app.csproj": project('<Using Include="Shop.Core" />')}, {"Order.cs"}),
        ({"app/app.csproj": project('<!-- <Using Include="Shop.Core" /> -->')}, set()),
        ({"Directory.Build.props": project('<Using Include="Shop.Core"/>')}, {"Order.cs"}),
    ],
)
def test_global_usings_hold_for_their_project(extra, expected):
    files = {**LIBRARY, "app/app.csproj": project(), "app/M.cs": "class M : Order {}", **extra}
    assert edges(files, "app/M.cs") == expected


@pytest.mark.parametrize(
    ("manifest", "expected"),
    [
        (project(r'<ProjectReference Include="..\two\two.csproj" />'), ["two/T.cs"]),
        (project('<ProjectReference Include="$(Root)via/via.csproj" />'), ["one/T.cs"]),
        (project(), "external"),
        ("<Project><broken", "unresolved"),
    ],
)
def test_project_references_choose_among_types_of_one_name(manifest, expected):
    files = {
        "app/app.csproj": manifest,
        "app/M.cs": "using static Lib.T;",
        "via/via.csproj": project('<ProjectReference Include="../one/one.csproj" />'),
    }
    for name in ("one", "two"):
        files |= {f"{name}/{name}.csproj": project(), f"{name}/T.cs": "namespace Lib; class T {}"}
    assert targets_of(files, "app/M.cs") == {"Lib.T": expected}


def test_an_extension_that_overloads_an_interface_method_is_not_guessed():
    files, path = with_main("using Shop.Core; class M { void F() { Find().Ship(); } }")
    assert edges({**files, "I.cs": "interface IOrder { void Ship(int days); }"}, path) == set()
