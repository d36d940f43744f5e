"""Where a table is declared, and which code uses it."""

import pytest

from tests.support import codeq

SCHEMA = {"schema.sql": "CREATE TABLE orders (id int);\nCREATE TABLE lines (id int);\n"}


def tables():
    return {each["name"]: each for each in codeq("list", "tables", "--json").json["items"]}


def users(name):
    return codeq("ask", f"which code uses the {name} table?", "-l").lines


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "def f(db): db.run('SELECT id FROM orders')"),
        ("a.py", "def f(db): db.run('''select id, total\n  from orders''')"),
        ("a.py", "def f(db): db.run('select 1 from lines l, orders o where l.id = o.id')"),
        ("a.go", "package a\nfunc f() { db.Exec(`UPDATE public.orders SET paid = $1`) }"),
        ("A.java", 'class A { void f() { sql.append("from orders o "); } }'),
        ("A.java", 'class A { String f() { return "DELETE FROM \\"Orders\\""; } }'),
        ("a.rb", "def f\n  run <<~SQL\n    insert into orders (id) values (1)\n  SQL\nend"),
        ("a.php", "<?php function f() { return 'left join `orders` o on o.id = 1 select x'; }"),
        ("a.php", "<?php function f() { DB::table('orders')->get(); }"),
        ("a.ts", "function f() { return sql`update orders set paid = true` }"),
        ("a.ts", "function f() { return prisma.orders.findMany() }"),
        ("a.c", 'void f() { run("SELECT * FROM lines JOIN orders USING (id)"); }'),
    ],
)
def test_a_query_uses_its_table(tree, path, text):
    tree(SCHEMA | {path: f"{text}\n"})
    assert [each["path"] for each in tables()["orders"]["uses"]] == [path]
    assert users("orders") == [path]


def test_prose_comments_and_imports_are_no_queries(tree):
    text = """
        from orders import total
        # SELECT * FROM orders
        def f(): return "Please select one of the things from orders", "update orders now"
    """
    tree(SCHEMA | {"a.py": text})
    assert tables()["orders"]["uses"] == []


MODELS = {
    "shop/models.py": """
        from sqlalchemy import Column
        class Stamped:
            made = Column(DateTime)
        class OrderLine(Base, Stamped):
            id = Column(Integer, primary_key=True)
        class Coupon(Base):
            code = Column(String)
    """,
    "shop/revisions/main/versions/1.py": """
        import sqlalchemy as sa
        class Line(Base):
            __tablename__ = "order_lines"
        def upgrade():
            op.create_table("order_lines")
            op.create_table("carts")
            sa.Table("coupon", metadata, autoload_with=connection)
    """,
    "shop/revisions/main/versions/2.py": "def upgrade():\n    op.drop_table('carts')\n",
    "data/sample.dump": "CREATE TABLE order_lines (id int);\nCREATE TABLE legacy (id int);\n",
    "shop/till.py": "from shop.models import OrderLine\ndef add(): OrderLine()\n",
    "shop/report.py": "def total(db): db.run('SELECT sum(n) FROM order_lines')\n",
    "shop/other.py": "def show(order_lines): print(order_lines)\n",
}


def test_a_table_stands_at_its_model_though_the_name_is_computed(tree):
    tree(MODELS)
    found = {n: (e["path"], e["details"]["model"], e["certainty"]) for n, e in tables().items()}
    assert found == {
        "order_lines": ("shop/models.py", "OrderLine", "resolved"),
        "coupon": ("shop/models.py", "Coupon", "guess"),
        "legacy": ("data/sample.dump", None, "guess"),
    }


def test_users_of_the_model_follow_the_queries(tree):
    tree(MODELS)
    assert users("order_lines") == ["shop/report.py", "shop/till.py"]


def test_an_unknown_table_is_said_to_be_so(tree):
    tree(SCHEMA)
    run = codeq("--query=nothing", "--as=table-use", "--json")
    assert run.json["warnings"] == ["codeq knows no table 'nothing'"]
