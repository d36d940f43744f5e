"""A test that builds its URL from a route's name reaches the route's handler."""

import pytest

from tests.features.wires.support import wires
from tests.support import codeq

DJANGO = {
    "shop/views.py": "def cart(request): ...\ndef pay(request): ...\n",
    "shop/urls.py": """
        from shop import views
        urlpatterns = [
            path("cart", views.cart, name="cart.index"),
            path("pay", views.pay, name="home"),
        ]
    """,
    "blog/urls.py": "def posts(request): ...\nurlpatterns = [path('posts', posts, name='home')]\n",
    "shop/links.py": "def link(): return reverse('shop:cart.index')\n",
    "tests/test_shop.py": """
        def test_a(client): client.get(reverse("shop:cart.index"))
        def test_b(client): client.post(reverse("shop:home"))
        def test_c(client):
            for name in ["blog:home"]:
                client.get(reverse(name))
        def test_d(client): client.get(reverse("unknown"))  # reverse("home")
    """,
}
REST_FRAMEWORK = {
    "api.py": """
        class NoteViewSet(ViewSet):
            def list(self): ...
            def create(self): ...
            @action(methods=["post"], detail=True)
            def mark_read(self): ...
        router = SimpleRouter()
        router.register("notes", NoteViewSet, basename="memo")
    """,
    "test_api.py": """
        def test_a(client): client.post(reverse("memo-list"))
        def test_b(client): url = reverse("api:memo-mark-read", args=[1])
    """,
}
FLASK = {
    "auth.py": """
        @bp.route("/in")
        def login(): ...
        @bp.get("/out", endpoint="bye")
        def out(): ...
    """,
    "test_auth.py": "def test_a(c): c.get(url_for('auth.login'))\ndef test_b(): url_for('.bye')\n",
}
LARAVEL = {
    "app/Notes.php": "<?php class Notes {\nfunction store() {}\nfunction pin() {}\n}",
    "routes/web.php": """<?php
        Route::name('admin.')->group(function () {
            Route::resource('notes', Notes::class)->only(['store']);
            Route::put('pin', [Notes::class, 'pin'])->name('pinned');
        });
    """,
    "tests/NotesTest.php": """<?php class NotesTest {
        function a() { $this->postJson(route('admin.notes.store')); }
        function b() { $this->put(route('admin.pinned')); }
    }""",
}
SYMFONY = {
    "src/Notes.php": "<?php class Notes {\n#[Route('/pin', name: 'pinning')]\nfunction pin() {}\n}",
    "tests/NotesTest.php": """<?php class NotesTest {
        function a() { $client->request('GET', $r->generate('pinning')); }
    }""",
}
RAILS = {
    "config/routes.rb": """
        namespace :admin do
          resources :notes do
            post :pin, on: :member
            collection { get :search }
          end
        end
        get "about" => "pages#about"
        get "u/:id" => "pages#user", as: :profile
    """,
    "app/controllers/pages_controller.rb": "class PagesController\n"
    "def about; end\ndef user; end\nend",
    "app/controllers/admin/notes_controller.rb": "class NotesController\n"
    + "".join(f"def {each}; end\n" for each in ("index", "create", "new", "pin", "search"))
    + "end\n",
    "test/notes_test.rb": """
        class NotesTest
          def a; post admin_notes_path, params: {}; end
          def b; get new_admin_note_url; end
          def c; post pin_admin_note_path(1); end
          def d; visit search_admin_notes_path; end
          def e; get about_path; end
          def f; get(profile_path(1)); end
        end
    """,
}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            DJANGO,
            {
                "test_a -http GET /cart-> cart",
                "test_b -http POST /pay-> pay",
                "test_c -http ANY /posts-> posts",
            },
        ),
        (
            REST_FRAMEWORK,
            {
                "test_a -http POST /notes/-> NoteViewSet.create",
                "test_b -http POST /notes/{pk}/mark_read/-> NoteViewSet.mark_read",
            },
        ),
        (FLASK, {"test_a -http GET /in-> login", "test_b -http GET /out-> out"}),
        (
            LARAVEL,
            {
                "NotesTest.a -http POST /notes-> Notes.store",
                "NotesTest.b -http PUT /pin-> Notes.pin",
            },
        ),
        (SYMFONY, {"NotesTest.a -http ANY /pin-> Notes.pin"}),
        (
            RAILS,
            {
                "NotesTest.a -http POST /admin/notes-> NotesController.create",
                "NotesTest.b -http GET /admin/notes/new-> NotesController.new",
                "NotesTest.c -http POST /admin/notes/:id/pin-> NotesController.pin",
                "NotesTest.d -http GET /admin/notes/search-> NotesController.search",
                "NotesTest.e -http GET /about-> PagesController.about",
                "NotesTest.f -http GET /u/:id-> PagesController.user",
            },
        ),
    ],
    ids=["django", "rest framework", "flask", "laravel", "symfony", "rails"],
)
def test_a_name_leads_to_its_handler(tree, files, expected):
    tree(files)
    assert wires() == expected


def test_a_templates_form_sends_a_request_and_its_link_does_not(tree):
    tree(
        {
            "src/Notes.php": """<?php class Notes {
                #[Route('/star', name: 'star', methods: ['POST'])]
                function star() {}
                #[Route('/note', name: 'drop', methods: ['DELETE'])]
                function drop() {}
                #[Route('/', name: 'home')]
                function home() {}
            }""",
            "a.html.twig": """
                <form class="{{ n > 1 }}" action="{{ path('star', {id: 1}) }}" method="post"></form>
                <a href="{{ path('home') }}">home</a> {# <form action="{{ path('home') }}"> #}
                <form method="post" action="{{ path('drop') }}">
                  <input type="hidden" name="_method" value="DELETE">
                </form>""",
            "b.html.twig": "{{ form_start(form, {'action': path('star')}) }}\n",
            "shop/urls.py": "def pay(r): ...\nurlpatterns = [path('pay', pay, name='pay')]\n",
            "c.html": """<form method="POST" action="{% url 'shop:pay' %}"></form>\n""",
        }
    )
    assert wires() == {
        "a.html.twig -http POST /star-> Notes.star",
        "a.html.twig -http DELETE /note-> Notes.drop",
        "b.html.twig -http POST /star-> Notes.star",
        "c.html -http POST /pay-> pay",
    }


def test_a_change_reaches_a_form_but_not_the_page_that_shows_it(tree):
    tree(
        {
            "src/Stars.php": """<?php class Stars {
                #[Route('/star', name: 'star', methods: ['POST'])]
                function star() {}
            }""",
            "src/Pages.php": """<?php class Pages {
                #[Route('/home', methods: ['GET'])]
                function home() { return $this->render('home.html.twig'); }
            }""",
            "templates/home.html.twig": """<form action="{{ path('star') }}" method="post">\n""",
            "tests/HomeTest.php": """<?php class HomeTest {
                function testHome() { $client->request('GET', '/home'); }
            }""",
        }
    )
    assert "templates/home.html.twig" in codeq("impact", "Stars.star", "-l").lines
    assert "tests/HomeTest.php" not in codeq("tests", "Stars.star", "-l").lines
