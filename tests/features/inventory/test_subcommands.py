"""The subcommands of a project's own programs."""

from tests.support import codeq

MANIFEST = {"pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:go"\n'}


def commands(*options):
    items = codeq("list", "commands", "--json", *options).json["items"]
    return {each["name"] + "?" * (each["certainty"] == "guess") for each in items}


def test_clicks_groups_are_joined_across_files(tree):
    files = {
        "shop/cli.py": """
            import click
            from shop.stock import count
            @click.group()
            def go(): ...
            @go.group("db")
            def database(): ...
            @database.command()
            def load_sample(): ...
            @go.command(name="serve")
            def run_server(): ...
            database.add_command(count, "tally")
        """,
        "shop/stock.py": "import click\n@click.command()\ndef count(): ...\n",
        "shop/alone.py": "import click\n@click.command()\ndef main(): ...\n",
        "shop/lost.py": "import click\n@other.command()\ndef sweep(): ...\n",
    }
    tree(MANIFEST | files)
    assert commands() == {"shop", "shop db load-sample", "shop db tally", "shop serve", "… sweep?"}
    assert commands("--match=run") == {"shop serve"}


def test_typer_and_flask(tree):
    files = {
        "tool.py": """
            import typer
            import users
            app = typer.Typer()
            app.add_typer(users.app, name="users")
            if __name__ == "__main__": app()
        """,
        "users.py": "import typer\napp = typer.Typer()\n@app.command()\ndef add(): ...\n",
        "site.py": "@app.cli.command('seed')\ndef fill(): ...\n",
        "db/manage.py": "def create_all(): ...\n",
    }
    tree(files)
    assert commands() == {"python tool.py users add", "flask seed"}
