from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "go.mod": "module example.com/app\n",
        "text/text.go": "package text\n\nfunc Shout(words string) string { return words }\n",
        "greeter.go": """
            package app

            import "example.com/app/text"

            type Greeter struct{}

            // Greets a person.
            func (g *Greeter) Greet(person string) string {
                message := "héllo " + text.Shout(person)
                return message
            }

            func quietly() {}
        """,
    },
    path="greeter.go",
    library="text/text.go",
    public="Greeter.Greet",
    private="quietly",
    member="Greeter.Greet",
    called="Shout",
    local="message",
    comment="//",
)
