"""Splits identifiers and prose into the stemmed terms that ranking works with."""

import re
import threading
from functools import lru_cache
from itertools import chain

MAX_WORD = 64

# With the accents and kana marks of decomposed Unicode, which `split` composes.
IDENTIFIER = re.compile(r"\w[\w\u0300-\u036f\u3099\u309a]*")
# An acronym keeps a plural "s" (URLs), and digits stay with the letters before them (sha256).
_ASCII_PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
UNSPACED = r"([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)"
_BETWEEN_WORDS = {code: " " for code in range(128) if not (chr(code).isalnum() or chr(code) == "_")}
_local = threading.local()


def identifiers(text: str) -> list[str]:
    """What `IDENTIFIER` finds, several times sooner in a long text."""
    return text.translate(_BETWEEN_WORDS).split() if text.isascii() else IDENTIFIER.findall(text)


def split(identifier: str) -> list[str]:
    """The lower-case words of an identifier: `parseHTTPHeader` gives parse, http, header."""
    if identifier.isascii():
        if identifier.isalpha() and identifier[1:].islower():
            return [identifier.lower()]
        return [part.lower() for part in _ASCII_PART.findall(identifier)]
    return _split_unicode(identifier)


def _split_unicode(identifier: str) -> list[str]:
    import unicodedata

    identifier = unicodedata.normalize("NFKC", identifier)
    if identifier.isalpha() and identifier[1:].islower() and max(identifier) < "\u0e00":
        folded = identifier.casefold()
        if folded.isalpha():
            return [folded]  # a plain word of prose, as nearly all of them are
    words: list[str] = []
    for index, run in enumerate(re.split(UNSPACED, identifier)):
        if index % 2:
            # These scripts put no spaces between words, so overlapping pairs stand in for them.
            words += [run[at : at + 2] for at in range(max(1, len(run) - 1))]
        else:
            spaced = "".join(
                f" {letter}" if letter.isupper() and run[at - 1 : at].islower() else letter
                for at, letter in enumerate(run)
            )
            words += re.findall(r"[^\W_]+", spaced.casefold())
    return words


def spellings(name: str) -> tuple[str, ...]:
    """A name may have been saved composed or decomposed, and both look the same."""
    if name.isascii():
        return (name,)
    from unicodedata import normalize

    return name, normalize("NFC", name), normalize("NFD", name)


def stem(word: str) -> str:
    try:
        stemmer = _local.stemmer
    except AttributeError:
        import Stemmer

        stemmer = _local.stemmer = Stemmer.Stemmer("english", 0)  # not safe to share
    stemmed: str = stemmer.stemWord(word)
    # The stemmer would make an author of "authorize".
    return "authoriz" if stemmed == "author" and word[6:8] == "iz" else stemmed


@lru_cache(maxsize=50_000)
def terms(identifier: str) -> tuple[str, ...]:
    """An identifier's stems, then its words run together, so `web_socket` meets `websocket`."""
    if "_" in identifier:
        found: tuple[str, ...] = ()
        count = 0
        # A large tree has millions of identifiers, but they are made of far fewer pieces.
        for words, stems in map(_piece, identifier.split("_")):
            count += words
            found += stems
    else:
        count, found = _piece.__wrapped__(identifier)
    if count > 1 and identifier.isascii() and _is_term(whole := identifier.replace("_", "")):
        found += (stem(whole.lower()),)
    return found


@lru_cache(maxsize=100_000)
def _piece(piece: str) -> tuple[int, tuple[str, ...]]:
    words = split(piece)
    if len(words) == 1:
        return 1, (stem(words[0]),) if _is_term(words[0]) else ()
    return len(words), tuple([stem(word) for word in words if _is_term(word)])


def text_terms(text: str) -> list[str]:
    return list(chain.from_iterable(map(terms, identifiers(text))))


def _is_term(word: str) -> bool:
    if len(word) == 1:
        return not word.isascii()
    # Long numbers are nearly always data; short ones may be status codes or ports.
    return len(word) <= (5 if word.isdigit() else MAX_WORD)
