import pytest

from tests.support import commit_all, write_files

SHOP = {
    "README.md": "# Shop\n\nA small shop that sells solid socks. No LDAP.\n",
    "package.json": '{"name": "shop", "description": "Sells socks", "main": "src/server.ts"}',
    "config/app.yml": "SESSION_TTL: 3600\ntimeout: 5\n",
    "deploy/site.yml": "replicas: 2\n",
    "src/server.ts": """
        import { login } from './auth/login';
        const ttl = process.env.SESSION_TTL;
        export function start() { login('me'); }
    """,
    "src/auth/login.ts": """
        import { User } from '../user';
        export function login(name: string) {
          try { return new User(name); }
          catch (error) { throw new Error(`No account called ${name} exists`); }
        }
    """,
    "src/user.ts": """
        import { connect } from './db/schema';
        export class User { constructor(name: string) { connect(); } }
        export class Foo {}
        export function where() {}
    """,
    "src/db/schema.ts": "export function connect() {}\nexport const schema = {};\n",
    "src/api/routes.py": """
        import os
        import yaml
        from flask import Flask
        app = Flask(__name__)
        RETRY_LIMIT = int(os.environ.get("RETRY_LIMIT", 3))

        @app.get("/orders/<int:number>")
        def show_order(number):
            try:
                return foo(number)
            except KeyError:
                return RETRY_LIMIT
    """,
    "src/api/router.py": "def dispatch_request():\n    'Error handling for the router.'\n",
    "src/templates/loading.py": "def load_template(name):\n    'C++ consumer, timeout.'\n",
    "src/password_hashing.py": "def hash_password(text):\n    return text\n",
    "src/ui/Cart.tsx": "export function Cart() { const [n] = useState(0); return <p>{n}</p>; }\n",
    "tests/login.test.ts": "import { login } from '../src/auth/login';\nlogin('test');\n",
}


@pytest.fixture(scope="package")
def _shop(tmp_path_factory):
    root = write_files(tmp_path_factory.mktemp("shop").resolve(), SHOP)
    commit_all(root)
    return root, tmp_path_factory.mktemp("shop-cache")


@pytest.fixture
def shop(_shop, home, monkeypatch):
    """One small project, indexed once, as the current folder."""
    root, cache = _shop
    monkeypatch.setenv("CODEQ_CACHE_DIR", str(cache))
    monkeypatch.chdir(root)
    return root
