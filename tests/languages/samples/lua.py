from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "lua/app/text.lua": "local M = {}\nfunction M.shout(words) return words end\nreturn M\n",
        "lua/app/greeter.lua": """
            local text = require("app.text")

            local Greeter = {}

            --- Greets a person.
            function Greeter:greet(person)
              local message = "héllo " .. text.shout(person)
              return message
            end

            local function quietly() end

            return Greeter
        """,
    },
    path="lua/app/greeter.lua",
    library="lua/app/text.lua",
    public="Greeter.greet",
    private="quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="--",
)
