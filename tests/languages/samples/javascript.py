from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "lib/text.js": "exports.shout = function (words) { return words.toUpperCase() }\n",
        "lib/greeter.js": """
            const { shout } = require("./text");

            class Greeter {
              /** Greets a person. */
              greet(person) {
                const message = "héllo " + shout(person);
                return message;
              }
            }

            function quietly() {}

            module.exports = { Greeter };
        """,
    },
    path="lib/greeter.js",
    library="lib/text.js",
    public="Greeter.greet",
    private="quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="//",
)
