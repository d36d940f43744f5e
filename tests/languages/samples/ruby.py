from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "lib/app/text.rb": "def shout(words)\n  words.upcase\nend\n",
        "lib/app/greeter.rb": """
            require "app/text"

            class Greeter
              # Greets a person.
              def greet(person)
                message = "héllo " + shout(person)
                message
              end

              private

              def quietly; end
            end
        """,
    },
    path="lib/app/greeter.rb",
    library="lib/app/text.rb",
    public="Greeter.greet",
    private="Greeter.quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="#",
)
