from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "src/text.ts": "export const shout = (words: string) => words.toUpperCase();\n",
        "src/greeter.ts": """
            import { shout } from "./text.js";

            export class Greeter {
              /** Greets a person. */
              greet(person: string): string {
                const message = "héllo " + shout(person);
                return message;
              }

              private quietly(): void {}
            }
        """,
    },
    path="src/greeter.ts",
    library="src/text.ts",
    public="Greeter.greet",
    private="Greeter.quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="//",
)
