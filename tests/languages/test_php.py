import pytest

from tests.languages.support import facts_of, links_of, targets_of

PROJECT = {
    "composer.json": r'{"autoload": {"psr-4": {"App\\": "src/"}, "psr-0": {"Old_": ["old"]}}}',
    "src/Models/User.php": r"<?php namespace App\Models; class User {}",
    "src/Models/Post.php": r"<?php namespace App\Models; class Post {}",
    "src/Http/Kernel.php": r"<?php namespace App\Http; class Kernel {}",
    "backup/User.php": r"<?php namespace App\Models; class User {}",
    "src/text.php": r"<?php namespace App\Text; function slug() {} const WIDTH = 1;",
    "src/helpers.php": "<?php if (true) { function tap() {} } define('ROOT', 1);",
    "old/Old/Mail.php": "<?php class Old_Mail {}",
    "backup/Mail.php": "<?php class Old_Mail {}",
    "classmap/any.php": "<?php class Legacy {}",
}


def project(code):
    return {**PROJECT, "src/Http/A.php": rf"<?php namespace App\Http; {code}"}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            r"use App\Models\{User as Member, Post};",
            {("Member", "src/Models/User.php", "User"), ("Post", "src/Models/Post.php", "Post")},
        ),
        (r"use function App\Text\slug;", {("slug", "src/text.php", "slug")}),
        (r"use const App\Text\WIDTH;", {("WIDTH", "src/text.php", "WIDTH")}),
        ("new Kernel;", {("Kernel", "src/Http/Kernel.php", "Kernel")}),
        (r"\App\Models\Post::all();", {("App.Models.Post", "src/Models/Post.php", "Post")}),
        (r"use App\Models; Models\Post::class;", {("Models.Post", "src/Models/Post.php", "Post")}),
        ("tap(ROOT);", {("tap", "src/helpers.php", "tap"), ("ROOT", "src/helpers.php", "ROOT")}),
        (r"new \Old_Mail;", {("Old_Mail", "old/Old/Mail.php", "Old_Mail")}),
        (r"$a instanceof \Legacy;", {("Legacy", "classmap/any.php", "Legacy")}),
        ("new Legacy; new User;", set()),
        (r"f('App\\Models\\Post@show', 'App\Nothing');", {("", "src/Models/Post.php", "Post")}),
    ],
)
def test_names(code, expected):
    links = links_of(project(code), "src/Http/A.php")
    assert {(link.source.alias, *link.files, link.member) for link in links} == expected


@pytest.mark.parametrize(
    ("code", "target"),
    [
        (r"use App\Gone;", "unresolved"),
        (r"use Psr\Log\Logger;", "external"),
        ("require __DIR__ . '/../helpers.php';", ["src/helpers.php"]),
        ("require_once(dirname(__FILE__) . '/Kernel.php');", ["src/Http/Kernel.php"]),
        ("include dirname(__DIR__, 2) . '/classmap/any.php';", ["classmap/any.php"]),
        ("include 'src/text.php';", ["src/text.php"]),
        ("require __DIR__ . '/../../vendor/autoload.php';", "external"),
        ("require __DIR__ . '/gone.php';", "unresolved"),
        ("require $folder . '/Kernel.php';", None),
    ],
)
def test_statuses_and_includes(code, target):
    assert next(iter(targets_of(project(code), "src/Http/A.php").values()), None) == target


@pytest.mark.parametrize("manifest", ["{", "[]", '{"autoload": {"psr-4": {"App": 3}}}'])
def test_broken_manifest_keeps_declared_classes(manifest):
    files = {**project(r"use App\Models\Post;"), "composer.json": manifest}
    assert targets_of(files, "src/Http/A.php") == {r"App\Models\Post": ["src/Models/Post.php"]}


CLASS = r"""
    <?php
    namespace App;
    /** A cart. */
    #[Entity]
    final class Cart extends Base implements \Countable {
        use Priced;
        const LIMIT = 3;
        protected ?User $owner;
        public function __construct(private Repo $repo) {}
        public function add(Item $item, $other): static {
            $line = new Line;
            $line->total(); $item->price(); $other->any(); $this->repo->save();
            parent::add(); static::LIMIT; (new Tax($item))->rate(); $this->$other->odd();
            return new class { function inner() {} };
        }
    }
    enum Size { case Small; }
"""


def test_definitions():
    facts = facts_of("a.php", CLASS)
    assert [(each.qualified_name, each.kind, each.type) for each in facts.definitions] == [
        ("Cart", "class", ""),
        ("Cart.LIMIT", "constant", ""),
        ("Cart.owner", "field", "User"),
        ("Cart.__construct", "method", ""),
        ("Cart.repo", "field", "Repo"),
        ("Cart.add", "method", "Cart"),
        ("Cart.add.class@anonymous.inner", "method", ""),
        ("Size", "enum", ""),
        ("Size.Small", "constant", ""),
    ]
    cart = facts.definitions[0]
    assert (cart.doc, cart.bases) == ("A cart.", ("Base", "Countable", "Priced"))
    assert cart.signature.startswith("final class Cart")
    assert (facts.package, facts.provides) == ("App", (r"php:App\Cart", r"php:App\Size"))


def test_receivers():
    assert {
        use.name: use.receiver for use in facts_of("a.php", CLASS).references if use.receiver
    } == {
        "total": "Line()",
        "price": "Item()",
        "any": "?",
        "repo": "self",
        "save": "self.repo",
        "add": "super",
        "LIMIT": "self",
        "rate": "Tax()",
        "odd": "?",
    }


def test_each_namespace_has_its_own_aliases():
    code = r"<?php namespace A { use X\Y; class One {} } namespace B { class Two extends Y {} }"
    facts = facts_of("a.php", code)
    assert [each.specifier for each in facts.imports] == [r"X\Y", r"B\Y"]
    assert facts.provides == (r"php:A\One", r"php:B\Two")
