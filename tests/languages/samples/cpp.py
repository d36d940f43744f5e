from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "app/text.hpp": "namespace app { std::string shout(std::string words); }\n",
        "app/greeter.cpp": """
            #include "app/text.hpp"

            namespace app {
            class Greeter {
             public:
              /// Greets a person.
              std::string greet(const std::string& person) {
                auto message = "héllo " + shout(person);
                return message;
              }

             private:
              void quietly() {}
            };
            }
        """,
    },
    path="app/greeter.cpp",
    library="app/text.hpp",
    public="Greeter.greet",
    private="Greeter.quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="//",
)
