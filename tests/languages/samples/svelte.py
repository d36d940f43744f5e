from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "package.json": "{}",
        "src/lib/text.ts": "export const shout = (words: string) => words.toUpperCase();\n",
        "src/routes/Greeter.svelte": """
            <script lang="ts">
              import { shout } from "$lib/text";

              /** Greets a person. */
              export function greet(person: string) {
                const message = "héllo " + shout(person);
                return message;
              }

              function quietly() {}
            </script>

            <p>Zoë: {greet("you")}</p>
        """,
    },
    path="src/routes/Greeter.svelte",
    library="src/lib/text.ts",
    public="greet",
    private="quietly",
    member=None,
    called="shout",
    local="message",
    comment="//",
)
