"""Reads a type that has arguments, in any language's spelling, into the notation of chains."""

import re
from functools import lru_cache

from codeq.core.chains import LIST, MAP, generic, split_outside_brackets
from codeq.core.facts import UNKNOWN

MAX_TYPE_BYTES = 300
_MAX_NESTING = 4
_NAME = r"[^\W\d][\w$]*(?:(?:\.|::|\\)[^\W\d][\w$]*)*"
_NOISE = re.compile(r"(?:[\s:&*'\"\\]|\? extends |(?:mut|dyn|impl|readonly|final|out|in) )*")
_LIFETIME = re.compile(r"(?<=[&<,])\s*'\w+(?:\s*,|\s|(?=>))")
_GENERIC = re.compile(rf"({_NAME})(?:::)?\s*[<\[](.*)[>\]]", re.DOTALL)
_PREFIXED = re.compile(r"(?:(map)\[[^\[\]]*\]|\[[\w.]*\]|(?:<-)?chan\b)(.+)", re.DOTALL)
_SLICE = re.compile(r"\[([^;:]+)(?:;.*)?\]")
_NOTHING = frozenset({"", "None", "null", "undefined", "false"})
_NOT_PARAMETERS = frozenset({"in", "out", "reified", "const"})


@lru_cache(maxsize=20_000)
def written_type(text: str, transparent: frozenset[str], nesting: int = 0) -> str:
    """UNKNOWN if it is not that simple. A `transparent` type stands for its first argument."""

    def inner(part: str) -> str:
        return written_type(part, transparent, nesting + 1) if nesting < _MAX_NESTING else UNKNOWN

    choices = [_bare(each) for each in split_outside_brackets(_LIFETIME.sub("", text), "|")]
    choices = [each for each in choices if each not in _NOTHING]
    if len(choices) != 1:
        return UNKNOWN
    text = choices[0]
    if text.endswith("[]"):
        return generic(LIST, [inner(text[:-2])])
    if found := _PREFIXED.fullmatch(text):
        return generic(MAP if found[1] else LIST, [inner(found[2])])
    if found := _SLICE.fullmatch(text):
        return generic(LIST, [inner(found[1])])
    if found := _GENERIC.fullmatch(text):
        name = _dotted(found[1])
        parts = [each for each in split_outside_brackets(found[2], ",") if each.strip(" \n.")]
        if parts and name.rpartition(".")[2] in transparent:
            return inner(parts[0])
        return generic(name, map(inner, parts)) if parts else name
    return _dotted(text) if re.fullmatch(_NAME, text) else UNKNOWN


def type_parameters(listed: str, constraints: str) -> tuple[str, ...]:
    """From `<T extends Base, U>` and a `where` clause, in the form of `Definition`'s."""
    found = []
    for part in split_outside_brackets(listed[1:-1], ","):
        words = re.findall(_NAME, part.partition("=")[0])
        words = [each for each in words if each not in _NOT_PARAMETERS and each != "extends"]
        if words and not part.strip().startswith("'"):
            later = re.findall(
                rf"\b{re.escape(words[0])}\s*:\s*(?:class, *)?({_NAME})", constraints
            )
            found.append(":".join([words[0], *map(_dotted, (words[1:] + later)[:1])]))
    return tuple(found)


def _bare(text: str) -> str:
    noise = _NOISE.match(text)
    return text[noise.end() if noise else 0 :].rstrip("?!*& \n'\"")


def _dotted(name: str) -> str:
    return name.replace("::", ".").replace("\\", ".")
