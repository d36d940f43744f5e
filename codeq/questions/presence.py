"""Whether the tree has a word, and how prominently."""

import re
from collections import Counter
from collections.abc import Sequence

from codeq.core.facts import CALLABLE_KINDS, DOCUMENT_KINDS, TYPE_KINDS
from codeq.core.words import IDENTIFIER, split, stem, terms
from codeq.index.classify.own_code import FOREIGN, PROSE, is_own
from codeq.index.classify.roles import GENERATED
from codeq.index.store.tokens import BODY, FILE_NAME, FOLDER, NAME
from codeq.index.view import View
from codeq.languages.catalog import CODE
from codeq.questions.vocabulary import FEATURES, TECHNOLOGIES
from codeq.search.retrieval.concepts import concepts_of
from codeq.search.retrieval.thesaurus import translations

_MAX_PASSING = 3  # files, and mentions in each
_BOILERPLATE = (
    r"(?i)(?:[\w.-]+/)*(?:(?:un)?licen[cs]e|copying|code[_-]of[_-]conduct)(?:[.-][\w.-]+)?"
)


def is_product(word: str) -> bool:
    return word.lower() in TECHNOLOGIES


def last_name(symbol: str) -> str:
    return re.split(r"[.:#]", symbol.rstrip(".:#"))[-1]


def is_defined(view: View, symbol: str) -> bool:
    name = last_name(symbol)
    return any(
        each.name == name and each.kind not in DOCUMENT_KINDS
        for path in view.definers(name)
        for each in view.facts(path).definitions
    )


def is_own_code(view: View, name: str) -> bool:
    """Whether a function or type of the project's own source has this name."""
    return any(
        each.kind in CALLABLE_KINDS | TYPE_KINDS and is_own(view, path)
        for path, each in view.definitions(name)
    )


def occurs(view: View, word: str) -> bool:
    """Whether the tree has a word in some form: `web_socket` counts for "WebSockets"."""
    whole = terms(word)[-1:]
    if not whole:
        return True
    known: dict[str, bool] = view.memo("occurring")
    if (found := known.get(whole[0])) is None:
        files = (each.files for each in view.postings(whole[0]))
        found = known[whole[0]] = not all(map(view.by_id.keys().isdisjoint, files))
    if found and is_product(word) and not _named_with(view, whole[0], FILE_NAME, FOLDER, NAME):
        # A product's name has no other forms: "solid" is not Solidity.
        return has_word(view, word) or has_word(view, word.removesuffix("s"))
    return found


def has_word(view: View, word: str) -> bool:
    """Whether some file has exactly these letters as a word, or as a part of a name."""
    pattern = re.compile(rf"(?<![a-z])(?i:{re.escape(word)})(?![a-z])")
    return any(pattern.search(view.read(path) or "") for path in view.files_mentioning(word))


def passing_mentions(view: View, word: str) -> list[str]:
    """The files that have a word, if they are very few, none is source and none is about it."""
    paths: set[str] = set()
    for each in view.postings(terms(word)[-1]):
        for record in (view.by_id[file] for file in each.files if file in view.by_id):
            # A lock file repeats the names of what the dependencies depend on.
            is_lock = record.roles & GENERATED and record.language not in CODE
            is_passing = each.field == BODY and (is_lock or each.times <= _MAX_PASSING)
            paths.add(record.path)
            if not is_passing or is_own(view, record.path) or len(paths) > _MAX_PASSING:
                return []
    return sorted(paths)


def only_in_boilerplate(view: View, word: str) -> list[str]:
    """The files that have a word, if all are licences and the like, which any project may have."""
    paths: set[str] = set()
    for each in (posting for term in terms(word)[-1:] for posting in view.postings(term)):
        for path in (view.by_id[file].path for file in each.files if file in view.by_id):
            if view.language(path) in CODE or not re.fullmatch(_BOILERPLATE, path):
                return []
            paths.add(path)
    return sorted(paths)


def share_a_file(view: View, words: Sequence[str], enough: int | None = None) -> bool:
    """Whether one file's path and definitions have all of these words, or `enough` of them."""
    stems = {stem(part) for word in words for part in split(word) if len(part) > 1}
    counts = Counter(
        file for term in stems for file in _named_with(view, term, FILE_NAME, FOLDER, NAME)
    )
    return max(counts.values(), default=0) >= (enough or len(stems) or 1)


def name_a_file(view: View, words: Sequence[str]) -> bool:
    files = [
        _named_with(view, term, FILE_NAME, FOLDER) for word in words for term in terms(word)[-1:]
    ]
    return bool(files and set.intersection(*files))


def is_in_own_name(view: View, word: str) -> bool:
    """Whether the project's own code defines something with this word in its name."""
    files = _named_with(view, stem(word), NAME)
    records = (view.by_id[file] for file in files)
    return any(each.language in CODE and is_own(view, each.path) for each in records)


def goes_by_another_name(view: View, word: str) -> bool:
    """Whether a file is named with a programmer's word for it: `picture.py` for "photos"."""
    related = (term for concept in concepts_of(word) if concept.word for term in concept.terms)
    return len(split(word)) == 1 and any(_named_with(view, t, FILE_NAME, FOLDER) for t in related)


def is_defined_in_other_words(view: View, text: str) -> bool:
    """Whether a definition is named with a close translation of a phrase in the text."""
    phrases = (
        each for each in translations(IDENTIFIER.findall(text.lower())) if len(each.places) > 1
    )
    meant = (term for each in phrases for word in each.close for term in terms(word)[-1:])
    return any(_named_with(view, term, NAME) for term in meant)


def is_lacking_feature(view: View, word: str) -> bool:
    """Whether it is a feature with one usual name, which is not even inside a longer word."""
    feature = next((each for each in FEATURES if stem(each) == stem(word.lower())), None)
    return feature is not None and view.files_holding(feature) == set()


def _named_with(view: View, term: str, *fields: str) -> set[int]:
    return {
        file
        for found in view.postings(term)
        if found.field in fields
        for file in found.files
        if file in view.by_id and not view.by_id[file].roles & (PROSE | FOREIGN)
    }
