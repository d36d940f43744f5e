"""The searcher for what the options choose on this machine: a root, or some repositories."""

from collections.abc import Callable

from codeq.core.errors import usage_error
from codeq.index.codebase import Codebase
from codeq.ops.local_searcher import LocalSearcher
from codeq.ops.searcher import TreeChoice


def local_searcher(
    tree: TreeChoice, folder: str, prepared: Callable[[Codebase], Codebase], needs_tree: bool = True
) -> LocalSearcher:
    """`folder` is the current one. `prepared` is applied to each codebase."""
    if not tree.repos:
        return LocalSearcher(prepared(tree.codebase(folder, needs_tree)))
    if tree.root is not None:
        raise usage_error("--root cannot go with --repo; give each repository as a --repo")
    from codeq.ops.repos_searcher import ReposSearcher
    from codeq.ops.repositories import codebases_of

    model = Codebase("", folder, not tree.no_index, not tree.no_ignore)
    return ReposSearcher(codebases_of(tree.repos, tree.ref, model).changed(prepared))
