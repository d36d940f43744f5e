from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "Text.cs": """
            namespace Words;

            public static class Text
            {
                public static string Shout(string words) => words.ToUpper();
            }
        """,
        "Greeter.cs": """
            using Words;

            namespace App;

            public class Greeter
            {
                /// <summary>Greets a person.</summary>
                public string Greet(string person)
                {
                    var message = "héllo " + Text.Shout(person);
                    return message;
                }

                void Quietly() {}
            }
        """,
    },
    path="Greeter.cs",
    library="Text.cs",
    public="Greeter.Greet",
    private="Greeter.Quietly",
    member="Greeter.Greet",
    called="Shout",
    local="message",
    comment="//",
)
