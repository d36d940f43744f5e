from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "src/Text.kt": "package text\n\nfun shout(words: String) = words.uppercase()\n",
        "src/Greeter.kt": """
            package app

            import text.shout

            class Greeter {
                /** Greets a person. */
                fun greet(person: String): String {
                    val message = "héllo " + shout(person)
                    return message
                }
            }

            private fun quietly() {}
        """,
    },
    path="src/Greeter.kt",
    library="src/Text.kt",
    public="Greeter.greet",
    private="quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="//",
)
