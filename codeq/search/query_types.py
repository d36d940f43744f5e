"""`--as`: reads a query as a stack trace, a message, a route, a site's name or a bug report."""

from collections.abc import Sequence

from codeq.core.hits import Finding
from codeq.core.query import SITE_KINDS, Matching
from codeq.index.view import View


def read_query(
    view: View, text: str, kind: str | None, paths: Sequence[str], matching: Matching
) -> Finding:
    """Those of `paths` that answer `text`, best first. Each reader is imported only if needed."""
    if kind == "trace":
        from codeq.features.traces.project_frames import find_frames

        return find_frames(view, text, paths)
    if kind == "message":
        from codeq.features.messages.sources import find_message

        return find_message(view, text, paths)
    if kind == "route":
        from codeq.features.routes.handlers import find_handlers

        return find_handlers(view, text, paths)
    if kind == "table-use":
        from codeq.features.table_uses import find_table_uses

        return find_table_uses(view, text, paths)
    if kind and kind in SITE_KINDS:
        from codeq.features.sites import find_sites

        return find_sites(view, kind, text, paths)
    return _ranked(view, text, paths, matching)  # it weighs the parts of a long report itself


def _ranked(view: View, text: str, paths: Sequence[str], asked: Matching) -> Finding:
    from codeq.search.ranking import rank

    owners = view.place.matching
    matching = asked.over(owners)
    # Only the owner of a server may make it download a model, or embed the tree.
    if view.place.hide_secrets and matching.semantic and not owners.semantic:
        found = rank(view, text, paths, matching._replace(semantic=False))
        warning = "not matched by meaning: the server was not started with --semantic"
        return found._replace(warnings=[warning, *found.warnings])
    return rank(view, text, paths, matching)
