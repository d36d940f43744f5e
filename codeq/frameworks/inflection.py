"""The English spelling rules by which frameworks name one thing after another."""

import re

_IRREGULAR = {"person": "people", "child": "children", "life": "lives", "shelf": "shelves"}


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def plural(word: str) -> str:
    """One that ends in a single "s" is taken to be plural already."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if re.search(r"(?:ss|us|x|ch|sh)$", word):
        return f"{word}es"
    return re.sub(r"(?<![aeiou])y$", "ie", word).removesuffix("s") + "s"


def singular(word: str) -> str:
    if one := next((one for one, many in _IRREGULAR.items() if many == word), None):
        return one
    return re.sub(r"(?:(?<=ss|us|ch|sh)|(?<=x))es$|(?<![su])s$", "", re.sub(r"ies$", "y", word))
