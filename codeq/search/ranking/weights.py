"""Every number that ranking depends on."""

from codeq.index import roles
from codeq.index.tokens import BODY, DOC, FILE_NAME, FOLDER, NAME

K1 = 1.8  # how soon repeats of a term stop counting
LENGTH_DAMPING = 0.6  # BM25's b: how much a long file's counts are discounted

# What one occurrence is worth. Authors choose names for files and symbols to say what they are.
FIELDS = {BODY: 0.5, DOC: 0.7, NAME: 1.5, FOLDER: 3.0, FILE_NAME: 6.0}
PATH_BONUS = {FILE_NAME: 0.5, FOLDER: 0.3}  # on top, so that saturation does not hide the path
SYNONYM = 0.6
JOINED_WORDS = 0.6  # two neighbouring words of the question, run together
EXACT_DEFINITION = 1.5  # in units of the name's rarity
IMPORTERS = 0.03  # for each doubling: much-imported files are the central ones
TAG = 1.1  # when a word of the question names one of the file's tags

# People ask about the project's own code, unless they say otherwise.
ROLES = {
    roles.TEST: 0.45,
    roles.DOCS: 0.4,
    roles.EXAMPLE: 0.5,
    roles.BENCHMARK: 0.5,
    roles.VENDORED: 0.5,
    roles.GENERATED: 0.4,
    roles.TRANSLATION: 0.3,
}
NOT_CODE = 0.55

MAX_CONCEPTS = 200  # of a long text, the most telling words are enough
EVIDENCE_LINES = 3
