"""Tables of words."""

from codeq.index import roles

STOP_WORDS = frozenset(
    """a about all also am an and any are as at be been being but by can could did do does doing for
    from had has have how i if in into is it its me my no not of on or our please should so some
    such than that the their them then there these they this those to us was we were what when
    where which while who whom whose why will with would you your""".split()
)

# Each line's words mean about the same to a programmer.
SYNONYMS = """
auth authentication authenticate authorization
config configuration cfg conf settings
db database
err error exception
init initialize initialization
msg message
param parameter
repo repository
util utility helper
"""

# A question with one of these words wants files of that role.
ROLE_WORDS = {
    roles.TEST: "test tests testing fixture fixtures",
    roles.DOCS: "doc docs documentation documented readme changelog",
    roles.EXAMPLE: "example examples sample demo tutorial",
    roles.BENCHMARK: "benchmark benchmarks",
    roles.VENDORED: "vendor vendored",
    roles.GENERATED: "generated",
    roles.TRANSLATION: "translation translations locale locales",
}
