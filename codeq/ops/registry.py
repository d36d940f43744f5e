"""Every operation, in the order that help lists them."""

from codeq.ops import graph_searches, overviews, searches, upkeep

OPERATIONS = {
    operation.command.name: operation
    for operation in (
        searches.SEARCH,
        searches.ASK,
        graph_searches.REFS,
        graph_searches.IMPACT,
        graph_searches.TESTS,
        overviews.OUTLINE,
        overviews.READ,
        overviews.MAP,
        overviews.GRAPH,
        upkeep.BUILD_INDEX,
        upkeep.STATUS,
        upkeep.TAGS,
        upkeep.CLEAN,
    )
}
