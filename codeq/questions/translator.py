"""Reads a question as searches to try, from the most exact to the widest."""

import re
from collections.abc import Iterator
from functools import cache

from codeq.core.errors import quoted, usage_error
from codeq.core.query import Query
from codeq.core.words import IDENTIFIER
from codeq.index.view import View
from codeq.questions import intents
from codeq.questions.pasted import is_long, readings_of_pasted
from codeq.questions.phrasings import PARTS, PHRASINGS, POLITENESS, Phrasing
from codeq.questions.plans import Asked, Plan
from codeq.questions.presence import is_defined, is_own_code
from codeq.search.retrieval.lexicon import STOP_WORDS

_TYPOGRAPHY = str.maketrans("’‘“”", "''\"\"")


def translate(view: View, question: str) -> Iterator[Plan]:
    """Always ends with a plan that any options can narrow."""
    yield from readings_of_pasted(question)
    if is_long(question):
        yield Plan(Query(query=question, read_as="report"))
        return
    sentence = " ".join(question.split())
    _refuse_stop_words(view, sentence)
    text = _without_manners(view, question.translate(_TYPOGRAPHY))
    words = {"", *re.findall(r"[a-z]+|[^\w\s]", text.lower())}
    is_lone_name = sentence.isidentifier() and is_defined(view, sentence)
    for phrasing in () if is_lone_name else PHRASINGS:
        if _is_cued(phrasing, words) and (asked := _asked(view, phrasing, text)):
            yield from intents.BY_KIND[phrasing.kind](asked)
    if " " not in text:
        yield from intents.lone_word(Asked(view, text.strip("`"), "`" in text))
    # Ranking knows no punctuation and no single letters: `C++` and `=>` can only be sought as text.
    is_ranked = any(len(word) > 1 or not word.isascii() for word in IDENTIFIER.findall(sentence))
    plain = Query(query=sentence) if is_ranked else Query(content=sentence, fixed_strings=True)
    yield Plan(plain)


def _without_manners(view: View, question: str) -> str:
    text = question.rstrip("? ").removesuffix(" please").removesuffix(",")
    if text.endswith((".", "!")) and text[-2:-1].isalpha() and " " in text:
        text = text[:-1]
    # The mark may be the last letter of a name, as in "who calls valid?".
    mark, last = question[len(text) :][:1], re.split(r"[\s.:#]", text)[-1]
    if mark in ("?", "!") and last.isidentifier() and view.definitions(last + mark):
        is_doubled = question[len(text) + 1 :].startswith("?")
        is_code = "_" in last or text.removesuffix(last).endswith((".", "#"))
        if is_doubled or ((is_code or mark == "!") and not view.definitions(last)):
            text += mark
    return re.sub(POLITENESS, "", text, flags=re.IGNORECASE) or text


def _is_cued(phrasing: Phrasing, words: set[str]) -> bool:
    return all(not words.isdisjoint(cues.split() or [""]) for cues in phrasing.cues.split(" + "))


def _asked(view: View, phrasing: Phrasing, text: str) -> Asked | None:
    # Spaces inside quotes are part of what is sought.
    text = text if phrasing.kind == "literal" else " ".join(text.split())
    if not (found := re.fullmatch(_expanded(phrasing.pattern), text, re.IGNORECASE)):
        return None
    parts = found.groupdict()
    is_code = any(parts.get(name) for name in ("before", "mark", "brackets", "after"))
    others = map(parts.get, ("folder", "owner", "goal"))
    return Asked(view, parts.get("subject") or "", is_code, *others)


@cache
def _expanded(pattern: str) -> str:
    return re.sub(r"\{([a-z]+)\}", lambda name: _expanded(PARTS[name[1]]), pattern)


def _refuse_stop_words(view: View, sentence: str) -> None:
    words = [word.strip("?!.,").lower().removesuffix("'s") for word in sentence.split()]
    if not any(words) or not STOP_WORDS.issuperset(filter(None, words)):
        return
    if len(words) == 1 or (len(words) == 3 and words[1] == "is"):  # "where is any?"
        name = IDENTIFIER.findall(sentence)[-1]
        if is_defined(view, name) if len(words) == 1 else is_own_code(view, name):
            return
    raise usage_error(
        f"{quoted(sentence)} has only stop words, which are too common to search for; "
        "name what you are looking for, or use --content"
    )
