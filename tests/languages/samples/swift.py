from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "Package.swift": 'let package = Package(targets: [.target(name: "App")])\n',
        "Sources/App/Text.swift": "func shout(_ words: String) -> String { words }\n",
        "Sources/App/Greeter.swift": """
            import Foundation

            public struct Greeter {
                /// Greets a person.
                public func greet(person: String) -> String {
                    let message = "héllo " + shout(person)
                    return message
                }
            }

            private func quietly() {}
        """,
    },
    path="Sources/App/Greeter.swift",
    library="Sources/App/Text.swift",
    public="Greeter.greet",
    private="quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="//",
)
