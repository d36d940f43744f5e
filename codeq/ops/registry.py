"""Every operation, in the order that help lists them."""

from codeq.ops import overviews, searches, upkeep

OPERATIONS = {
    operation.command.name: operation
    for operation in (
        searches.SEARCH,
        searches.ASK,
        overviews.READ,
        upkeep.BUILD_INDEX,
        upkeep.STATUS,
        upkeep.TAGS,
        upkeep.CLEAN,
    )
}
