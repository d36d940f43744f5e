from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "Cargo.toml": '[package]\nname = "app"\nedition = "2021"\n',
        "src/lib.rs": "mod greeter;\nmod text;\n",
        "src/text.rs": "pub fn shout(words: &str) -> String { words.to_uppercase() }\n",
        "src/greeter.rs": """
            use crate::text::shout;

            pub struct Greeter;

            impl Greeter {
                /// Greets a person.
                #[inline]
                pub fn greet(&self, person: &str) -> String {
                    let message = format!("héllo {}", shout(person));
                    message
                }
            }

            fn quietly() {}
        """,
    },
    path="src/greeter.rs",
    library="src/text.rs",
    public="Greeter.greet",
    private="quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="//",
)
