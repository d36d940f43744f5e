from codeq.ops.local_searcher import LocalSearcher
from codeq.ops.search import SEARCH


def search(codebase, query, page):
    return LocalSearcher(codebase).result(SEARCH, query, page)
