"""How likely a file is to be an answer, whatever its words."""

from functools import cache

from codeq.core.cache import Cache
from codeq.core.limits import MAX_PARSED_BYTES
from codeq.index.classify.own_code import ADOPTABLE
from codeq.index.store.records import FileRecord
from codeq.index.view import View
from codeq.languages.catalog import CODE
from codeq.search.retrieval import weights
from codeq.search.retrieval.question import Question

_LIBRARY_IMPORTERS = 3  # a file in a test folder that so many import is a tool for testing
_KEPT_TABLES = 4


def is_code(record: FileRecord) -> bool:
    return record.language in CODE


def role_worth(record: FileRecord, question: Question) -> float:
    """1 for the project's own code and for what the question asks for; less for the rest."""
    wanted = question.wanted_roles
    if record.importers >= _LIBRARY_IMPORTERS:
        wanted |= question.mentioned_roles
    if record.roles and record.path.startswith(question.adopted) and is_code(record):
        wanted |= ADOPTABLE
    return worth_of_roles(record.roles, wanted, is_code(record))


@cache
def worth_of_roles(roles: int, wanted_roles: int, code: bool) -> float:
    unwanted = [worth for role, worth in weights.ROLES.items() if roles & role & ~wanted_roles]
    return min(unwanted, default=1.0 if code or roles & wanted_roles else weights.NOT_CODE)


def greatest_prior(files: int, question: Question) -> float:
    """No file of a tree this large has more."""
    longest = 50 + 4 * MAX_PARSED_BYTES  # a character makes a few terms at most
    bound: float = longest**question.tuning.size * (1 + files) ** question.tuning.importers
    return bound


def prior(record: FileRecord, question: Question) -> float:
    tuning = question.tuning
    centrality: float = (
        (50 + record.body_length) ** tuning.size
        * (1 + record.importers) ** tuning.importers
        * (1 + record.path.count("/")) ** tuning.depth
    )
    return centrality * role_worth(record, question)


def known_priors(view: View, question: Question) -> dict[int, float]:
    """By file, to add to. A server shares it among the questions that have the same priors."""
    tables: Cache[dict[int, float]] = view.cache("priors", _KEPT_TABLES)
    tuning, roles = question.tuning, (question.wanted_roles, question.mentioned_roles)
    key = tuning.size, tuning.importers, tuning.depth, roles, question.adopted
    if (table := tables.get(key)) is None:
        tables.put(key, table := {}, 1)
    return table
