from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "src/text/Text.java": """
            package text;

            public class Text {
                public static String shout(String words) { return words; }
            }
        """,
        "src/app/Greeter.java": """
            package app;

            import static text.Text.shout;

            public class Greeter {
                /** Greets a person. */
                @Override
                public String greet(String person) {
                    String message = "héllo " + shout(person);
                    return message;
                }

                private void quietly() {}
            }
        """,
    },
    path="src/app/Greeter.java",
    library="src/text/Text.java",
    public="Greeter.greet",
    private="Greeter.quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="//",
)
