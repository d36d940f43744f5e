import os

import pytest

from tests.mcp_server.support import SHOP, environment_in, http_server
from tests.support import commit_all, write_files


@pytest.fixture(scope="package")
def shop(tmp_path_factory):
    """One server for the tests that change nothing, since each takes a second to start."""
    home = tmp_path_factory.mktemp("served").resolve()
    root = write_files(home / "shop", SHOP)
    odd = ["-dash.py", "中文/模块.py", os.fsdecode(b"caf\xe9.py"), "escape\x1b[31m.py"]
    write_files(root, dict.fromkeys(odd, "def login_oddly(): pass  # \x1b[0m \u2028\n"))
    write_files(root, {"many.txt": "a line about login\n" * 3000})
    commit_all(root)
    write_files(root, {"shop/users.py": SHOP["shop/users.py"].replace("User()", "User() or None")})
    with http_server(root, environment=environment_in(home)) as served:
        served.wait_for_index()
        yield served
