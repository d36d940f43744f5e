from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "src/App/Text.hs": "module App.Text where\n\nshout words = words\n",
        "src/App/Greeter.hs": """
            module App.Greeter (greet) where

            import App.Text (shout)

            data Mood = Calm

            instance Show Mood where
              show _ = "calm"

            -- | Greets a person.
            greet :: String -> String
            greet person = message
              where
                message = "héllo " ++ shout person

            quietly = ()
        """,
    },
    path="src/App/Greeter.hs",
    library="src/App/Text.hs",
    public="greet",
    private="quietly",
    member="Mood.show",
    called="shout",
    local="message",
    comment="--",
)
