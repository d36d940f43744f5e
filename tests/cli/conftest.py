import pytest

SHOP = {
    "README.md": "# Shop\nTODO: describe login\n",
    "src/api/routes.py": """
        from src.auth import login
        from src.db import connect

        def sign_in_route(request):
            # todo: rate limit
            return login(request, connect())
    """,
    "src/auth.py": """
        from src.db import connect

        def login(request, database):
            # TODO: check(password)
            return database

        def logout():
            pass
    """,
    "src/db.py": "def connect():\n    return None  # TODOS\n",
    "web/app.ts": "export const title = 'Shop'; // TODO\n",
    "tests/test_auth.py": "from src.auth import login\n\ndef test_it():\n    login(1)  # TODO\n",
    ".gitignore": "build/\n",
    "build/out.py": "# TODO\n",
}


@pytest.fixture
def shop(tree):
    return tree(SHOP)
