"""What FastAPI runs for a handler."""

from tests.support import codeq

FILES = {
    "auth.py": """
        def get_user(): ...
        CurrentUser = Annotated[User, Depends(get_user)]
        Name = Annotated[str, Field(min_length=1)]
    """,
    "views.py": """
        from auth import CurrentUser, Name
        @router.post("/notes")
        def create(user: CurrentUser, name: Name): ...
    """,
}


def test_a_dependency_is_followed_through_its_alias(tree):
    tree(FILES)
    for request in (["create"], ["get_user", "--callers"]):
        edges = codeq("calls", *request, "--depth=2", "--json").json["edges"]
        pairs = {(e["from"]["symbol"], e["to"]["symbol"]) for e in edges if e["kind"] == "call"}
        assert pairs == {("create", "CurrentUser"), ("CurrentUser", "get_user")}
