"""The sites that one file gives."""

import pytest

from codeq.frameworks.reading import read_file
from codeq.languages.detection import detect


def names(kind, path, text):
    return [each.name for each in read_file(detect(path), text, path)[1] if each.kind == kind]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.py", "import os\nos.environ['A']\nos.environ.get('B')\nos.getenv('C')", list("ABC")),
        ("a.py", "from os import getenv\ngetenv(name)", [""]),
        ("a.py", "# os.environ['A']\n'''os.getenv('B')'''", []),
        ("a.ts", "process.env.A; process.env['B']; import.meta.env.C", list("ABC")),
        ("a.ts", "globalThis.process.env.A; other.env.B", ["A"]),
        ("a.go", 'package a\nvar a = os.Getenv("A")\nvar b, _ = os.LookupEnv("B")', list("AB")),
        ("a.rb", 'ENV["A"]\nENV.fetch("B") { 1 }\n"#{ENV["C"]}"', list("ABC")),
        ("a.php", "<?php env('A', 1); getenv('B');", list("AB")),
        ("A.java", 'class A { String a = System.getenv("A"); }', ["A"]),
        ("a.kt", 'val a = System.getenv("A")', ["A"]),
        ("A.cs", 'var a = Environment.GetEnvironmentVariable("A");', ["A"]),
        ("a.rs", 'fn a() { std::env::var("A"); env::var_os("B"); }', list("AB")),
        ("a.c", 'void a(void) { getenv("A"); }', ["A"]),
        ("a.vue", "<script>const a = import.meta.env.A</script>", ["A"]),
        ("database.yml", "url: <%= ENV.fetch('A') %>", ["A"]),
        ("a.haml", "= ENV['A']", ["A"]),
        ("a.js", "const { A, B: b, C = 1 } = process.env; process.env?.D", [*"ABC", "", "D"]),
        ("a.py", "'A' in os.environ; os.getenv(key='B')", ["A", "", "B"]),
        ("a.rb", 'ENV.fetch "A"', ["A"]),
        ("a.exs", 'System.fetch_env!("A")', ["A"]),
        ("README.md", "Set os.environ['A'].", []),
    ],
)
def test_settings(path, text, expected):
    assert names("setting", path, text) == expected


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.sql", '-- CREATE TABLE old (\nCREATE TABLE IF NOT EXISTS public."users" (id int);'),
        ("a.go", "package a\n// CREATE TABLE old\nvar a = `create table users (id int)`"),
        ("a.sql", "CREATE UNLOGGED TABLE users (id int);"),
        ("a.sql", "create virtual table users using fts5(a);"),
        ("a.sql", 'create or replace table "users" as select 1;'),
        ("a.sql", "Create  Table\n  [dbo].[users]\n(id int);"),
        ("A.java", 'class A { String a = "CREATE TABLE users " + COLUMNS; }'),
        ("a.rb", "# create_table :old\ncreate_table :users do |t|\nend"),
        ("a.rb", "DB.create_table? :users do\nend"),
        ("a.rb", 'class A\n  self.table_name = "users"\nend'),
        ("a.py", "class A:\n    __tablename__ = 'users'"),
        ("a.py", "class A:\n    class Meta:\n        db_table = 'users'"),
        ("a.py", "op.create_table(\n    'users',\n)"),
        ("a.php", "<?php Schema::create('users', function ($table) {});"),
        ("A.cs", 'builder.ToTable("users");'),
        ("A.java", '@Table(name = "users")\nclass A {}'),
        ("a.exs", "create table(:users) do\nend"),
        ("a.rs", '#[table_name = "users"]\nstruct A;'),
        ("a.xml", '<createTable tableName="users"/>'),
    ],
)
def test_tables(path, text):
    assert names("table", path, text) == ["users"]


@pytest.mark.parametrize(
    "text",
    [
        'log.error("Failed to create table for user")',
        '"""Create table objects from rows."""',
        'run("CREATE TABLE users_%s (id int)" % year)',
    ],
)
def test_prose_and_half_a_name_are_no_tables(text):
    assert names("table", "a.py", text) == []


def test_a_constant_after_other_scripts_on_its_line():
    assert names("constant", "a.js", 'const TITLE = "Пользователи", API = "/api";') == ["API"]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.py", "x = 1  # @app.get('/a')\nexample = '''\n@app.get('/b')\ndef b(): ...'''", []),
        ("a.js", "const app = express(); const s = \"app.get('/a', a)\"", []),
        ("a.js", "app.get('/a/' + id + '/b', b)", ["/a/{id}/b"]),
        ("a.js", "axios.get('/a', options)", []),
        ("A.kt", 'class A {\n  @GetMapping("/a")\n  fun a() {}\n}', ["/a"]),
        ("config/routes.rb", 'namespace(:v1) { get "a", to: "a#b" }\nget "c"', ["/v1/a", "/c"]),
    ],
)
def test_routes_are_read_from_the_syntax_tree(path, text, expected):
    assert names("route", path, text) == expected


@pytest.mark.parametrize(
    ("kind", "path", "text"),
    [
        (
            "task",
            "Jobs.java",
            "import org.springframework.batch.core.Job;\nclass Jobs { void a() {\n"
            '// new JobBuilder("old");\nlog("new JobBuilder(name)"); } }',
        ),
        (
            "task",
            "a.ex",
            'defmodule A do\n@doc """\nuse Oban.Worker\n"""\ndef perform(x), do: x\nend',
        ),
        ("table", "base.py", '"""Write __tablename__ = "carts" in a model."""'),
        ("table", "A.cs", 'class A { string help = "Call Entity<Cart>().ToTable(\\"carts\\")"; }'),
        ("command", "Stub.php", "<?php $stub = \"protected $signature = 'shop:sweep';\";"),
    ],
)
def test_code_in_a_comment_or_a_string_declares_nothing(kind, path, text):
    assert names(kind, path, text) == []
