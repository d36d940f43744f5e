from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "app/__init__.py": "",
        "app/text.py": "def shout(words):\n    return words.upper()\n",
        "app/greeter.py": '''
            from app.text import shout


            class Greeter:
                def greet(self, person):
                    """Greets a person."""
                    message = "héllo " + shout(person)
                    return message


            def _quietly():
                return None
        ''',
    },
    path="app/greeter.py",
    library="app/text.py",
    public="Greeter.greet",
    private="_quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="#",
)
