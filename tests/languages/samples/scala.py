from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "src/Text.scala": "package text\n\ndef shout(words: String) = words.toUpperCase\n",
        "src/Greeter.scala": """
            package app

            import text.shout

            class Greeter {
              /** Greets a person. */
              def greet(person: String): String = {
                val message = "héllo " + shout(person)
                message
              }

              private def quietly(): Unit = ()
            }
        """,
    },
    path="src/Greeter.scala",
    library="src/Text.scala",
    public="Greeter.greet",
    private="Greeter.quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="//",
)
