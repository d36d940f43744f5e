"""From an HTTP request to its handler."""

import pytest

from tests.features.wires.support import wires
from tests.support import codeq, write_files

SERVER = {
    "api/views.py": """
        from flask import Flask
        app = Flask(__name__)

        @app.get("/api/notes/<id>")
        def show(id): pass

        @app.get("/api/notes/mine")
        def mine(): pass

        @app.post("/api/notes")
        def create(): pass

        @app.get("/api/notes")
        def index(): pass
    """
}
SHOW, MINE = "GET /api/notes/<id>-> show", "GET /api/notes/mine-> mine"
CREATE, INDEX = "POST /api/notes-> create", "GET /api/notes-> index"


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("w.js", "function go(id) { fetch(`/api/notes/${f(id)}?a=/b`) }", SHOW),
        ("w.js", "function go() { fetch('/api/notes/mine') }", MINE),
        ("w.js", "function go() { fetch('/api/notes', { method: 'POST' }) }", CREATE),
        ("w.js", "function go() { axios({ url: '/api/notes', method: 'post' }) }", CREATE),
        ("w.js", "const N = '/api/notes';\nfunction go() { api.get(N) }", INDEX),
        ("w.js", "const kind = 'notes'\nfunction go(i) { api.get(`/api/${kind}/${i}`) }", SHOW),
        ("w.js", "const all = '/api/notes'\nfunction go() { api.get(`${all}`) } // a/b", INDEX),
        ("w.js", "const resource = '/api/notes'\nfunction go() { api.post(resource) }", CREATE),
        ("w.js", "function go(x) { x.open('POST', '/api/notes') }", CREATE),
        ("w.js", "function go() { api.post('/notes') }", f"{CREATE}?"),
        (
            "w.js",
            "const a = make({ baseURL: '/api' });\nfunction go() { a.post('/notes') }",
            CREATE,
        ),
        ("w.ts", "function go() { this.http.get<N[]>(this.baseUrl + 'notes/mine') }", f"{MINE}?"),
        ("w.ts", "function go() { axios.get(`${config.get('url')}api/notes/mine`) }", MINE),
        ("w.ts", "function go() { fetchJSON<N[]>(`/api/notes`, {}) }", INDEX),
        ("w.vue", "<script>\nfunction go() { axios.post('/api/notes') }\n</script>", CREATE),
        ("c.py", "def go(base):\n url = f'{base}/api/notes/3'\n requests.get(url)", SHOW),
        ("c.py", "def go():\n httpx.request('POST', 'http://api:80/api/notes')", CREATE),
        ("c.go", 'package c\nfunc go_() { r.Get(ctx, fmt.Sprintf("/api/notes/%d", id)) }', SHOW),
        (
            "c.go",
            'package c\nfunc go_() { http.NewRequest(http.MethodPost, "/api/notes", b) }',
            CREATE,
        ),
        ("C.java", 'class C { void go() { web.get().uri(host + "/api/notes/{id}", 1); } }', SHOW),
        (
            "C.java",
            '@FeignClient("a") interface C { @PostMapping("/api/notes") void go(); }',
            CREATE,
        ),
        (
            "C.java",
            'class C { void go() { b.uri(URI.create(h + "/api/notes")).POST(x); } }',
            CREATE,
        ),
        (
            "C.java",
            'class C { void go() { web.method(HttpMethod.POST).uri("/api/notes"); } }',
            CREATE,
        ),
        (
            "w.ts",
            "class A { url = `${env.a}/api/notes`;\ngo(i) { this.http.get(`${this.url}/${i}`) } }",
            SHOW,
        ),
        (
            "w.ts",
            "class A { url = 'api/notes';\n"
            "go(i) { const url = this.url + '/' + i; this.http.get(url) } }",
            SHOW,
        ),
        ("C.cs", 'class C { void go() { http.PostAsJsonAsync("/api/notes", n); } }', CREATE),
        ("c.rb", 'def go(id)\n get "/api/notes/#{id}"\nend', SHOW),
        ("c.php", '<?php function go($n) { $t->getJson("/api/notes/{$n->id}"); }', SHOW),
    ],
)
def test_each_client_finds_its_handler(tree, path, text, expected):
    tree(SERVER | {f"client/{path}": text + "\n"})
    assert {each.partition(" -http ")[2] for each in wires()} == {expected}


def test_what_is_no_request_of_ours_leads_nowhere(tree):
    text = """
        function go() {
          fetch("https://notes.example.com/api/notes");
          cache.get("/api/notes");
          api.delete("/api/notes");
          fetch("/api/users/1");
          http.get("/api/notes", (req) => reply());
        }
    """
    tree(SERVER | {"web/w.js": text})
    assert wires() == set()


def test_a_method_in_a_variable_is_not_taken_for_get(tree):
    tree(SERVER | {"web/w.js": "function go(method) { fetch('/api/notes', { method }) }\n"})
    assert wires() == {f"go -http POST|GET /api/notes-> {name}?" for name in ("create", "index")}


def test_the_host_tells_services_apart(tree):
    client = "def go():\n requests.post('http://billing/api/notes')\n"
    tree(SERVER | {"billing/views.py": SERVER["api/views.py"], "c.py": client})
    assert codeq("calls", "go", "-l").lines == ["billing/views.py"]


def test_a_host_leaves_no_room_for_a_prefix(tree):
    plain = SERVER["api/views.py"].replace("/api", "")
    tree(SERVER | {"notes/views.py": plain, "c.py": "def go():\n http.post('http://a/notes')\n"})
    assert wires() == {"go -http POST /notes-> create"}


def test_tests_and_impact_follow_a_request_and_a_changed_mount(tree):
    test = """
        class T:
            def setUp(self):
                self.url = "/api/notes"
            def test_it(self):
                self.client.post(self.url)
    """
    root = tree(SERVER | {"tests/test_a.py": test, "web/w.js": "fetch('/api/notes')\n"})
    assert codeq("tests", "create", "-l").lines == ["tests/test_a.py"]
    assert codeq("impact", "index", "-l").lines == ["web/w.js"]
    write_files(root, {"api/views.py": SERVER["api/views.py"].replace("notes", "memos")})
    assert codeq("impact", "index", "-l").lines == []


@pytest.mark.parametrize(("prefix", "count"), [("/api/v1/<team>", 1), ("/api/teams/<team>", 0)])
def test_a_client_may_add_a_tenant_to_each_path(tree, prefix, count):
    server = SERVER["api/views.py"].replace("/api", prefix)
    tree({"api/views.py": server, "web/w.js": "function go() { api.post('/notes') }\n"})
    assert list(wires()) == [f"go -http POST {prefix}/notes-> create?"] * count


@pytest.mark.parametrize(
    "text",
    [
        "const kind = 'notes'\nfunction go(id) { api.get(`/api/${kind}/${id}`) }\n",
        "const NOTES = '/api/notes'\nfunction go(id) { api.get(`${NOTES}/${id}`) }\n",
    ],
)
def test_a_handler_finds_the_senders_whose_path_a_constant_ends(tree, text):
    tree(SERVER | {"web/w.js": text})
    assert "web/w.js" in codeq("calls", "show", "--callers", "-l").lines
