from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "lib/app/text.ex": "defmodule App.Text do\n  def shout(words), do: words\nend\n",
        "lib/app/greeter.ex": """
            defmodule App.Greeter do
              alias App.Text

              @doc "Greets a person."
              def greet(person) do
                message = "héllo " <> Text.shout(person)
                message
              end

              defp quietly, do: nil
            end
        """,
    },
    path="lib/app/greeter.ex",
    library="lib/app/text.ex",
    public="App.Greeter.greet",
    private="App.Greeter.quietly",
    member="App.Greeter.greet",
    called="shout",
    local="message",
    comment="#",
)
