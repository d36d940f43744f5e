"""Requests that are described in one place and sent by a library: RTK Query's endpoints, the
axios clients that OpenAPI Generator writes, and the rows of Go's table-driven tests."""

from collections.abc import Iterator

from codeq.core.sites import Site
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.http_clients import as_url, choices, request_site
from codeq.frameworks.routing import methods_in, paths_in
from codeq.languages.common.calls import Value
from codeq.languages.common.source_file import SourceFile


def _endpoints(source: SourceFile) -> Iterator[Site]:
    for call in source.calls("query|mutation|infiniteQuery"):
        if (options := call.argument(0)) is None:
            continue
        methods = (each for each in options.items if each.text.startswith("query("))
        function = options.get("query") or next(methods, None)
        for each in _returned(function) if function else ():
            yield from _sent(source, each.get("url") or each, each.get("method"))


def _returned(function: Value) -> list[Value]:
    tree, body = function.tree, function.node.child_by_field_name("body")
    if body is None or body.type != "statement_block":
        return [tree.value(body)] if body else []
    returns = (each for each in body.named_children if each.type == "return_statement")
    return [tree.value(value) for each in returns for value in tree.children(each)]


def _generated(source: SourceFile) -> Iterator[Site]:
    """Each operation names its path, and then its options."""
    path = None
    for value in source.assigned("localVarPath|localVarRequestOptions"):
        if path and (method := value.get("method")):
            yield from _sent(source, path, method)
        path = None if value.entries else value


def _table_rows(source: SourceFile) -> Iterator[Site]:
    """A table asks the same again and again, so each function's first such row stands for all."""
    seen: set[object] = set()
    for row in source.mappings("[Mm]ethod") if source.path.endswith("_test.go") else ():
        method, url = row.get("Method method"), row.get("URL Url url Path path")
        if method and url and url.string and not row.get("Handler handler HandlerFunc"):
            key = (*source.functions_around(url.position[0])[:1], method.text, url.string)
            if key not in seen and methods_in(method.text):
                yield from _sent(source, url, method)
            seen.add(key)


def _sent(source: SourceFile, url: Value, method: Value | None) -> Iterator[Site]:
    line, column = url.position
    methods = methods_in(method.text) if method else ("GET",)
    for each in choices(source, url):
        for path in paths_in(source, each, line) if not each.entries else ():
            if found := as_url(path, line, is_client=True):
                yield request_site(found, column, methods)


FRAMEWORK = Framework(
    "Described requests",
    readers=(
        Reader(_endpoints, (r"createApi\(", r"injectEndpoints\(")),
        Reader(_generated, ("localVarPath",)),
        Reader(_table_rows, (r'(?:URL|[uU]rl|[pP]ath): ++"/',)),
    ),
)
