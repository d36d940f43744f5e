from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "src/text.js": "export function shout(words) { return words.toUpperCase() }\n",
        "src/Greeter.vue": """
            <template>
              <button @click="greet('Zoë')">Greet</button>
            </template>

            <script>
            import { shout } from "./text";

            const quietly = () => null;

            export default {
              methods: {
                /** Greets a person. */
                greet(person) {
                  const message = "héllo " + shout(person);
                  return message;
                },
              },
            };
            </script>
        """,
    },
    path="src/Greeter.vue",
    library="src/text.js",
    public="default.methods.greet",
    private="quietly",
    member="default.methods.greet",
    called="shout",
    local="message",
    comment="//",
)
