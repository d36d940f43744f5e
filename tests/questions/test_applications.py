"""Questions about the parts of an application: templates, models, subtypes and its environment."""

import pytest

from tests.questions.support import ask, paths

FILES = {
    "templates/base.html": "<html></html>",
    "templates/home.html": '{% extends "base.html" %}',
    "views.py": "def user(): ...\ndef export_posts(): ...\n",
    "jobs.py": "queue('export_posts')",
    "models.py": "import sqlalchemy\nclass User(Base): ...\nclass Base: ...\n",
    "schema.sql": "CREATE TABLE orders (id int);",
    "settings.py": "import os\nKEY = os.environ['KEY']\nbase = Base()\n",
    "port.ts": "export const port = process.env.PORT;\nexport interface Sink {}\n",
    "file.ts": "import { Sink } from './port';\nclass File implements Sink {}\n",
    "größe.py": "def größe(): ...",
    "模块.py": "def 用户认证(): ...",
}


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("where is base.html used?", ["templates/home.html"]),
        ("where is the user model defined?", ["models.py"]),
        ("where is the orders table?", ["schema.sql"]),
        ("what environment variables does it use?", ["port.ts", "settings.py"]),
        ("list all env vars", ["port.ts", "settings.py"]),
        ("subclasses of Base", ["models.py"]),
        ("what implements Sink?", ["file.ts"]),
        ("where is größe?", ["größe.py"]),
        ("用户认证", ["模块.py"]),
    ],
)
def test_question(tree, question, expected):
    tree(FILES)
    assert paths(ask(question).results) == expected


def test_a_name_used_only_in_a_string_gets_a_hint(tree):
    tree(FILES)
    report = ask("who calls export_posts?")
    assert report.total == 0
    assert "--content=export_posts" in report.context
