"""How a request finds its way through a Laravel application, from a page to a queued job."""

from tests.features.wires.support import rows, wires
from tests.support import codeq


def php(*lines):
    return "<?php\n" + "\n".join(lines) + "\n"


def jobs():
    return [each.removesuffix("  (and 1 more place)") for each in rows("jobs")]


JOBS = {
    "app/Queued.php": php(
        "abstract class Queued implements ShouldQueue {",
        "function handle() { $this->execute(); }",
        "abstract function execute();",
        "}",
    ),
    "app/Sweep.php": php("class Sweep extends Queued {", "function execute() {}", "}"),
    "app/Middle.php": php("abstract class Middle extends Queued {", "}"),
    "app/Purge.php": php("class Purge extends Middle {", "function execute() {}", "}"),
    "app/Base.php": php("abstract class Base implements ShouldQueue {", "}"),
    "app/Resize.php": php("class Resize extends Base {", "function handle() {}", "}"),
    "app/Shop.php": php(
        "class Shop {",
        "function a() { Sweep::dispatch(); }",
        "function b() { dispatch(new Purge()); }",
        "function c() { Resize::dispatchSync(); }",
        "}",
    ),
    "routes/console.php": php("Schedule::job(Sweep::class, 'daily');"),
}


def test_a_job_may_inherit_its_interface_and_its_entry(tree):
    tree(JOBS)
    assert wires() == {
        "Shop.a -task Sweep-> Sweep.execute",
        "Shop.b -task Purge-> Purge.execute",
        "Shop.c -task Resize-> Resize.handle",
    }
    assert "Shop.a" in codeq("calls", "Sweep.execute", "--callers").out
    assert jobs() == [
        "app/Purge.php:2:Purge  [Laravel]  -> Purge.execute",
        "app/Resize.php:2:Resize  [Laravel]  -> Resize.handle",
        "app/Sweep.php:2:Sweep  [Laravel, daily]  -> Sweep.execute",
    ]


def test_an_inherited_entry_that_does_more_is_reached_too(tree):
    queued = JOBS["app/Queued.php"].replace("$this->execute();", "lock(); $this->execute();")
    tree({**JOBS, "app/Queued.php": queued})
    assert {"Shop.a -task Sweep-> Sweep.execute", "Shop.a -task Sweep-> Queued.handle"} <= wires()
    assert len(rows("jobs")) == 3


def test_jobs_that_share_an_entry_stay_apart(tree):
    base = php("abstract class Queued implements ShouldQueue {", "function handle() {}", "}")
    tree({**JOBS, "app/Queued.php": base})
    items = codeq("list", "jobs", "--json").json["items"]
    uses = {each["name"]: [use["symbol"] for use in each["uses"]] for each in items}
    assert uses == {"Purge": ["Shop.b"], "Resize": ["Shop.c"], "Sweep": ["Shop.a"]}


def test_a_hosted_service_may_inherit_its_loop(tree):
    source = """
        abstract class Timed : BackgroundService {
          protected override async Task ExecuteAsync() { await Tick(); }
          protected abstract Task Tick();
        }
        class Sweep : Timed {
          protected override async Task Tick() {}
        }
    """
    tree({"A.cs": source})
    assert rows("jobs") == ["A.cs:5:Sweep  [hosted service]  -> Sweep.Tick"]


def test_queued_mail_is_a_job_and_a_command_only_if_scheduled(tree):
    command = (
        "class {} extends Command {{\nprotected $signature = '{}';\nfunction handle() {{}}\n}}"
    )
    tree(
        {
            "app/Hello.php": php(
                "class Hello extends Mailable implements ShouldQueue {", "function build() {}", "}"
            ),
            "app/Sweep.php": php(command.format("Sweep", "shop:sweep {--all}")),
            "app/Seed.php": php(command.format("Seed", "shop:seed")),
            "app/Shop.php": php(
                "function a() { Mail::to('x')->send(new Hello()); }",
                "function b() { Artisan::call('shop:seed --force'); }",
            ),
            "routes/console.php": php("Schedule::command('shop:sweep --all')->daily();"),
        }
    )
    assert wires() == {"a -task Hello-> Hello.build", "b -task shop:seed-> Seed.handle"}
    assert [each.split(":", 2)[2] for each in jobs()] == [
        "Hello  [Laravel]  -> Hello.build",
        "shop:sweep  [Laravel, daily]  -> Sweep.handle  app/Sweep.php:4",
    ]


ROUTES = {
    "app/Notes.php": php("class Notes {", "function store() {}", "function update() {}", "}"),
    "app/Tags.php": php("class Tags {", "function store() {}", "function update() {}", "}"),
    "routes/web.php": php(
        "Route::resource('notes', Notes::class)->only(['store', 'update']);",
        "Route::resource('tags', Tags::class)->only(['store', 'update']);",
    ),
    "app/Data.php": php(
        "function notes() { return ['store' => route('notes.store')]; }",
        "function note() { return ['update' => route('notes.update')]; }",
        "function card() { return ['url' => route('notes.store')]; }",
        "function tags() { return ['store' => route('tags.store')]; }",
        "function tag() { return ['update' => route('tags.update')]; }",
    ),
}


def page(*lines):
    return "<script setup>\nimport axios from 'axios';\n" + "\n".join(lines) + "\n</script>\n"


def test_a_page_requests_a_route_by_its_name(tree):
    save = "function save() { form.post(route('notes.store')); }"
    tree({**ROUTES, "js/Edit.vue": page(save, "function link() { return route('tags.store'); }")})
    assert wires() == {"save -http POST /notes-> Notes.store"}


def test_a_url_in_a_pages_data_is_guessed_from_its_key_and_the_words_around(tree):
    notes = page(
        "function add() { axios.post(props.data.url.store, form); }",
        "function rename(tag) { axios.put(tag.url.update, form); }",
        "function load() { axios.post(props.url); }",
        "function drop(tag) { axios.delete(tag.url.update); }",
    )
    tree({**ROUTES, "js/Notes.vue": notes})
    assert wires() == {
        "add -http POST /notes-> Notes.store?",
        "rename -http PUT /tags/{tag}-> Tags.update?",
    }


def test_a_request_that_nothing_tells_is_named_where_the_trail_goes_cold(tree):
    tree({**ROUTES, "js/Form.vue": page("function add() { axios.post(props.url.store); }")})
    run = codeq("calls", "add", "--to", "Notes.store")
    assert run.status == 1
    assert "no route was found for the requests at js/Form.vue:3" in run.err


def test_a_test_that_only_spells_a_url_does_not_request_it(tree):
    tests = {
        "tests/TextTest.php": php("function a() { $url = route('notes.store'); same($url); }"),
        "tests/SendTest.php": php("function b() { $u = route('notes.store'); $this->post($u); }"),
        "tests/Helps.php": php("function c() { return route('tags.store'); }"),
    }
    tree({**ROUTES, **tests})
    assert wires() == {"b -http POST /notes-> Notes.store", "c -http POST /tags-> Tags.store"}


def test_a_check_leads_to_its_gate_or_to_its_subjects_policy(tree):
    policy = "class {}Policy {{\nfunction update() {{}}\nfunction viewAny() {{}}\n}}"
    tree(
        {
            "app/Note.php": php("class Note {}"),
            "app/Policies/NotePolicy.php": php(policy.format("Note")),
            "app/Policies/TagPolicy.php": php(policy.format("Tag")),
            "app/Auth.php": php("function boot() {", "Gate::define('is-admin', fn () => 1);", "}"),
            "app/Shop.php": php(
                "function a(Note $item) { $this->authorize('update', $item); }",
                "function b($tag) { $user->can('update', [$tag, 1]); }",
                "function c() { Gate::allows('view-any', Note::class); }",
                "function d($note) { Gate::denies('is-admin', $note); }",
                "function e($other) { $this->authorize('update', $other); }",
            ),
        }
    )
    edges = codeq("calls", "app/Shop.php", "--json").json["edges"]
    assert {each["from"]["symbol"]: each["to"]["symbol"] for each in edges} == {
        "a": "NotePolicy.update",
        "b": "TagPolicy.update",
        "c": "NotePolicy.viewAny",
        "d": "boot.gate is-admin",
    }
    assert codeq("calls", "NotePolicy.viewAny", "--callers", "-l").lines == ["app/Shop.php"]
