from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "include/text.h": "const char *shout(const char *words);\n",
        "src/greeter.c": """
            #include <text.h>

            struct greeter { int count; };

            /** Greets a person. */
            const char *greet(const char *person)
            {
                const char *message = /* héllo */ shout(person);
                return message;
            }

            static void quietly(void) {}
        """,
    },
    path="src/greeter.c",
    library="include/text.h",
    public="greet",
    private="quietly",
    member="greeter.count",
    called="shout",
    local="message",
    comment="//",
)
