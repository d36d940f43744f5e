from tests.languages.support import facts_of, links_of, targets_of


def test_imports_bind_members_and_reexport():
    files = {
        "a.zig": 'pub const T = @import("b.zig").Outer.T;\nconst b = @import("b.zig");',
        "b.zig": "",
    }
    links = links_of(files, "a.zig")
    assert [(each.member, each.source.alias, each.source.exported_as) for each in links] == [
        ("Outer.T", "T", "T"),
        ("", "b", ""),
    ]
    assert not facts_of("a.zig", files["a.zig"]).definitions


def test_modules_come_from_the_build_script():
    names = ("std", "core", "util", "made", "old", "gone.zig")
    files = {
        "build.zig": """
            pub fn build(b: *std.Build) void {
                _ = b.addModule("core", .{ .root_source_file = b.path("lib/core.zig") });
                // _ = b.addModule("old", .{ .root_source_file = b.path("lib/core.zig") });
                const u = b.createModule(.{ .root_source_file = b.path("lib/util.zig") });
                const m = make(b);
                exe.root_module.addImport("util", u);
                _ = b.createModule(.{ .imports = &.{.{ .name = "made", .module = m }} });
            }
            fn make(b: *std.Build) *Module {
                const module = b.createModule(.{ .root_source_file = b.path("lib/made.zig") });
                return module;
            }
        """,
        "src/a.zig": "".join(f'const m{at} = @import("{name}");' for at, name in enumerate(names)),
        **{f"lib/{name}.zig": "" for name in names[1:4]},
    }
    assert targets_of(files, "src/a.zig") == {
        **{name: [f"lib/{name}.zig"] for name in names[1:4]},
        "std": "external",
        "old": "external",
        "gone.zig": "unresolved",
    }


def test_typed_locals_give_receivers():
    text = "fn f(self: *A, user: ?*const User) void { user.save(); self.g(.red); }"
    uses = {use.name: use.receiver for use in facts_of("a.zig", text).references}
    assert uses == {"A": "", "User": "", "save": "User()", "g": "self", "red": "?"}
