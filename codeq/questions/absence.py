"""Tells a question about something that the tree lacks from one with a stray or misspelt word."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

from codeq.core.words import IDENTIFIER, split, stem, terms
from codeq.index import roles
from codeq.index.tokens import FILE_NAME, FOLDER, NAME
from codeq.index.view import View
from codeq.questions.readings import Reading
from codeq.questions.vocabulary import ASIDES, FILLER, TECHNOLOGIES
from codeq.search.ranking.lexicon import STOP_WORDS

_PLENTY = 5  # with this many words that the tree has, no other decides what a question is about
_NOT_OWN = roles.DOCS | roles.TRANSLATION | roles.VENDORED | roles.GENERATED


def second_thoughts(view: View, reading: Reading, unmatched: Sequence[str]) -> Reading | None:
    """A better reading than ranking by words, given those that ranking found nowhere."""
    text = reading.query.query
    if text is None or reading.query.read_as or reading.query.content or reading.query.tags:
        return None
    words = [word for word in dict.fromkeys(IDENTIFIER.findall(text)) if _is_telling(word)]
    missing = [
        word
        for word in words
        if (word.lower() in TECHNOLOGIES or not set(unmatched).isdisjoint(split(word)))
        and not occurs(view, word)
    ]
    if not missing:
        return None
    if corrected := _corrected(view, reading, text, missing):
        return second_thoughts(view, corrected, unmatched) or corrected
    if not _is_subject(view, text, missing, [word for word in words if word not in missing]):
        return None
    # The search that shows it: no file has the word.
    query = reading.query._replace(content=missing[0], ignore_case=True, word_regexp=True)
    return Reading(query, final=True, missing_words=tuple(missing), near=text)


def occurs(view: View, word: str) -> bool:
    """Whether the tree has a word in some form: `web_socket` counts for "WebSockets"."""
    whole = terms(word)[-1:]
    return not whole or any(
        file in view.by_id for found in view.postings(whole[0]) for file in found.files
    )


def share_a_file(view: View, words: Sequence[str]) -> bool:
    """Whether one file's path and definitions have these words: all, or most if they are many."""
    stems = {stem(part) for word in words for part in split(word) if len(part) > 1}
    counts = Counter(
        file for term in stems for file in _named_with(view, term, FILE_NAME, FOLDER, NAME)
    )
    return max(counts.values(), default=0) >= max(1, min(len(stems), max(2, len(stems) - 1)))


def _is_telling(word: str) -> bool:
    return len(word) > 1 and not word.isdigit() and word.lower() not in STOP_WORDS | FILLER


def _corrected(view: View, reading: Reading, text: str, missing: Sequence[str]) -> Reading | None:
    from codeq.questions.spelling import correction_note, name_meant, word_meant

    corrections = {}
    for word in missing[:_PLENTY] if not reading.note else ():
        if word.lower() not in TECHNOLOGIES:
            is_name = len(split(word)) > 1
            if (
                meant := name_meant(view, word, False)
                if is_name
                else word_meant(view, word.lower())
            ):
                corrections[word] = meant
    if not corrections:
        return None
    text = re.sub(r"\w+", lambda word: corrections.get(word[0], word[0]), text)
    query = reading.query._replace(query=text)
    return reading._replace(query=query, note=correction_note(corrections))


def _is_subject(view: View, text: str, missing: Sequence[str], present: Sequence[str]) -> bool:
    if len(missing) >= max(len(present), 2 * bool(present)):
        return True
    if len(present) >= _PLENTY:
        return False
    main = list(takewhile(lambda word: word.lower() not in ASIDES, IDENTIFIER.findall(text)))
    if any(word in missing and word.lower() in TECHNOLOGIES for word in main):
        return True
    if len(present) > 1:
        return not share_a_file(view, present)
    # One word against one: the present word must name a file, and the other not say which kind.
    qualifies = (missing[0], present[0]) in pairwise(main)
    return qualifies or not _named_with(view, terms(present[0])[-1], FILE_NAME, FOLDER)


def _named_with(view: View, term: str, *fields: str) -> set[int]:
    return {
        file
        for found in view.postings(term)
        if found.field in fields
        for file in found.files
        if file in view.by_id and not view.by_id[file].roles & _NOT_OWN
    }
