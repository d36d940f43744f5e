from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "lib/text.sh": 'shout() {\n  echo "$1!"\n}\n',
        "bin/greeter.sh": """
            source "$(dirname "$0")/../lib/text.sh"

            # Greets a person.
            greet() {
              local message
              message="héllo $(shout "$1")"
              echo "$message"
            }

            _quietly() { :; }
        """,
    },
    path="bin/greeter.sh",
    library="lib/text.sh",
    public="greet",
    private="_quietly",
    member=None,
    called="shout",
    local="message",
    comment="#",
)
