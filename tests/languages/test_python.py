import pytest

from tests.languages.support import facts_of, links_of, targets_of


def uses(code):
    return [(each.receiver, each.name) for each in facts_of("a.py", code).references]


def defined(code):
    return {each.qualified_name: each for each in facts_of("a.py", code).definitions}


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("def f(limit=limit): return limit", ["limit"]),
        ("@wrap\ndef f(wrap, *rest, f, **more): return wrap, rest, f, more", ["wrap"]),
        ("def f(date: date) -> date: return date", ["date", "date"]),
        ("run(lambda x=x: [x for y in x])", ["run", "x"]),
        ("import json\ndef f():\n    json = 1\n    return json", []),
        ("def f():\n    global count\n    count = 1", ["count", "count"]),
        ("def f():\n    import yaml\n    yaml = None\n    return yaml", ["yaml"]),
        ("def f(v):\n match v:\n  case P(x=a, y=[b, *c]) as d: return a, b, c, d", ["P"]),
        ("def f(a: Literal['x'], b: 'User'): pass", ["Literal", "User"]),
    ],
)
def test_only_outer_names_are_references(code, names):
    assert [name for _, name in uses(code)] == names


def test_receivers():
    assert ("Color", "RED") in uses("match v:\n case Color.RED: pass")
    assert ("User()", "save") in uses("def f(u: Optional['User']): u.save()")
    assert ("User()", "save") in uses("def f(u: User | None): u.save()")
    assert ("?", "save") in uses("def f(*u: User): u.save()")
    assert ("?", "size") in uses("def f(u): getattr(u, 'size')")


def test_containers():
    assert list(defined("a = b = c = 1")) == ["a", "b", "c"]
    code = "def f():\n class C:\n  x = 1\n  def m(self):\n   def g(): self.y = self.z = 2"
    assert {"f.C.x", "f.C.y", "f.C.z"} <= set(defined(code))


@pytest.mark.parametrize(
    ("listing", "public"), [("['_a']", ["_a"]), ("['_a', *base.__all__]", ["_a", "b"])]
)
def test_all_decides_what_is_exported(listing, public):
    found = defined(f"__all__ = {listing}\n_a = b = _c = 1")
    assert [name for name in ("_a", "b", "_c") if found[name].exported] == public


@pytest.mark.parametrize(
    ("others", "path", "module", "expected"),
    [
        ("src/pkg/__init__.py src/pkg/a.py", "tests/test_a.py", "pkg.a", ["src/pkg/a.py"]),
        ("ns/inner/a.py", "main.py", "ns.inner.a", ["ns/inner/a.py"]),
        ("app/json.py", "app/main.py", "json", "external"),
        ("app/__init__.py app/redis.py", "app/cache.py", "redis", "external"),
        ("redis/Dockerfile", "main.py", "redis", "external"),
        ("scripts/util.py", "scripts/run.py", "util", ["scripts/util.py"]),
        ("pkg/__init__.py pkg/fast.pyi", "main.py", "pkg.fast", ["pkg/fast.pyi"]),
        ("pkg/__init__.py", "main.py", "pkg.gone", "unresolved"),
        ("__init__.py a.py", "b.py", "project.a", ["a.py"]),
        ("one/pyproject.toml one/src/core/a.py", "two/b.py", "core.a", ["one/src/core/a.py"]),
        ("x/setup.py x/core.py y/setup.py y/core.py", "z/b.py", "core", "external"),
        ("pkg/a.py", "pkg/sub/b.py", "..a", ["pkg/a.py"]),
        ("a.py", "b.py", "...a", "unresolved"),
    ],
)
def test_layouts(others, path, module, expected):
    files = dict.fromkeys(others.split(), "") | {path: f"from {module} import thing"}
    assert targets_of(files, path) == {module: expected}


@pytest.mark.parametrize(
    ("manifest", "text"),
    [
        ("pyproject.toml", '[tool.setuptools]\npackage-dir = {"" = "lib"}'),
        ("pyproject.toml", '[tool.poetry]\npackages = [{include = "pkg", from = "lib"}]'),
        ("setup.cfg", "[options]\npackage_dir =\n  =lib"),
        ("setup.py", "setup(package_dir={'pkg': 'lib/pkg'})"),
    ],
)
def test_declared_roots(manifest, text):
    files = {manifest: text, "lib/pkg/a.py": "", "main.py": "import pkg.a"}
    assert targets_of(files, "main.py") == {"pkg.a": ["lib/pkg/a.py"]}


def test_submodules_kinds_and_strings():
    code = """
        from example import auth, run
        if TYPE_CHECKING:
            import example.auth
        import_module("example.auth")
        X = "example.auth.Login", "example.auth:main", "example/data.csv"
        Y = "os.path", "example.com", "auth.User", "example.auth.py"
    """
    files = dict.fromkeys(("example/auth.py", "example/run.py", "example/data.csv"), "")
    files |= {"example/__init__.py": "from .run import run", "main.py": code}
    assert [(x.source.kind, *x.files, x.member) for x in links_of(files, "main.py")] == [
        ("import", "example/auth.py", ""),
        ("import", "example/run.py", "run"),
        ("type", "example/auth.py", ""),
        ("dynamic", "example/auth.py", ""),
        ("string", "example/auth.py", "Login"),
        ("string", "example/auth.py", "main"),
        ("string", "example/data.csv", ""),
    ]


def test_an_import_in_a_comment_or_a_docstring_is_no_edge():
    code = '"""\nimport a\n"""\n# import a\nimport b\n'
    assert targets_of({"a.py": "", "b.py": "", "main.py": code}, "main.py") == {"b": ["b.py"]}


def test_a_quoted_pythonpath_is_one_folder():
    files = {"tox.ini": '[pytest]\npythonpath = "my lib" x', "my lib/a.py": "", "m.py": "import a"}
    assert targets_of(files, "m.py") == {"a": ["my lib/a.py"]}
