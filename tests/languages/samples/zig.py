from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "src/text.zig": "pub fn shout(words: []const u8) []const u8 {\n    return words;\n}\n",
        "src/greeter.zig": """
            const text = @import("text.zig");

            pub const Greeter = struct {
                /// Greets a person.
                pub fn greet(person: []const u8) []const u8 {
                    const message = "héllo " ++ text.shout(person);
                    return message;
                }
            };

            fn quietly() void {}
        """,
    },
    path="src/greeter.zig",
    library="src/text.zig",
    public="Greeter.greet",
    private="quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="//",
)
