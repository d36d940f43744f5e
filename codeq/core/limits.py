"""Every stated limit. `docs/configuration.md` explains them to users."""

MIB = 1 << 20

MAX_FILES = 1_000_000
MAX_REPOSITORIES = 100  # of `--repo`: each holds a thread and some open files
# Past this a file is neither parsed nor ranked by its words. `--content` still searches it.
MAX_PARSED_BYTES = 2 * MIB
# Past this a file is never held in memory whole, so `--content` reads it on every search.
MAX_INDEXED_BYTES = 32 * MIB
MAX_SEARCHED_LINE_CHARS = 128 * MIB  # a line is held in memory whole
MAX_SETTINGS_BYTES = MIB
MAX_GLOB_CHARS = 4096  # as long as the longest path
# A file this long, whose lines are this long on average, is a bundle and is not parsed.
MINIFIED_CHARS = 20_000
MINIFIED_LINE_LENGTH = 500
PARSE_SECONDS = 20.0
MAX_PARSE_CACHE_BYTES = 256 * MIB
MAX_COMMITS = 10_000  # the latest, merges apart
MAX_SHOWN_BODY_CHARS = 500  # of a commit's message, after its subject
MAX_COMMIT_FILES = 40  # the message of a wider commit says little about any one file

MAX_QUESTION_CHARS = 200_000
MAX_PATTERN_CHARS = 20_000
REGEX_SECONDS = 2.0  # for one line, or one pass over a file
MAX_REPEATS = 100_000  # what counted repeats may multiply to: `regex` unrolls them
MAX_LINE_CHARS = 400  # longer lines are shown as a window around the match
MAX_PASSAGE_LINE_CHARS = 200

DEFAULT_BUDGET = 15_000
MIN_BUDGET = 400
MIN_TOKEN_BUDGET = 100
DEFAULT_RANKED_LIMIT = 20

MIN_CONTEXT_WINDOW = 1024  # tokens
DEFAULT_MAX_STEPS = 40
DEFAULT_TIMEOUT = 120.0  # seconds, for a model's whole run
MAX_TOOL_BUDGET = 100_000
MAX_ANSWER_CHARS = 8 << 20  # that a server sends

# What one answer of a hub may open, and how much of it a text search may read.
MAX_HUB_REPOSITORIES = 500
MAX_HUB_FILES = 150_000
MAX_HUB_SCAN_BYTES = 512 * MIB
MAX_HUB_SCAN_BYTES_NO_LITERAL = 128 * MIB
MAX_HUB_PARSED_BYTES = 12 * MIB  # of facts and references, as they are stored
RANKED_REPOSITORIES = 8  # of more than this, the engine chooses those to rank in
