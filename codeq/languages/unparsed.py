"""What the look of its lines suggests of a file that no parser has read, in any language."""

import re
from collections.abc import Iterator

from codeq.core.facts import Definition

_TYPES = "class|interface|trait|struct|enum|record|module|package|defrecord|defprotocol|deftype"
_FUNCTIONS = (
    "sub|def|cp?def|defn-?|defmacro|defmulti|defun|define|function|macro|func|fn|proc|procedure"
    "|subroutine|method|task"
)
_MODIFIERS = (
    r"(?:(?:public|private|protected|static|final|abstract|async|export|pub|shared|overrides"
    r"|mutable|recursive|pure|friend) ){0,4}"
)
_NAME = r"(?P<name>[^\W\d]\w*+(?:-\w++)*+[?!]?)"
_OWNERS = r"(?:\w++(?:::|\.)){0,10}"
_NOT_A_TYPE = r"(?!(?:return|new|else|throw|assert|not|await|yield|call|when|if|in|import)\b)"
_FORMS = (
    ("class", rf"[ \t]*+\(?(?i:{_MODIFIERS}(?:{_TYPES})) ++{_OWNERS}{_NAME}"),
    (
        "function",
        rf"[ \t]*+\(?(?i:{_MODIFIERS}(?:{_FUNCTIONS}))(?: ++\(?(?:\([^()]*+\) )?|\()"
        rf"(?:\^:\w++ |\w++ (?=\w++\())?{_OWNERS}{_NAME}",
    ),
    ("function", r"(?P<name>[^\W\d][\w.]*+) *+(?:<-|=) *+function\b"),  # R
    ("function", rf"{_NAME}\(.{{0,300}}\)(?: when .{{1,200}}?)? *+->"),  # Erlang
    ("function", rf"let (?:rec |inline |private )?{_NAME}"),  # ML
    (
        "function",  # a type, a name, parameters and a brace
        rf"[ \t]*+{_MODIFIERS}{_NOT_A_TYPE}[\w.]++(?:<[^()=]{{1,80}}>)?(?:\[\])? \**+{_NAME}"
        r"\([^()]*+\)[\w ,]*+\{",
    ),
)
_MODULE = r"(?m)^(?:package|module|\(ns(?: \^\S++)?) ++(\w[\w-]*+(?:(?:::|\.)[\w-]++)++)"
# Only comments that start a line, as the marks mean other things in other languages.
_COMMENT = (
    r"(?m)^(?:=(?:pod|head\d|item|over|begin|for|encoding)\b(?s:.*?)(?:^=cut|^=end$|\Z)"
    r"|[ \t]*+(?:/\*[\s*](?s:.*?)(?:\*/|\Z)"
    r"|<!--(?s:.*?)(?:-->|\Z)|(?:#(?![{\[\w])|//|;|%++ |-- ).*+))"
)


def without_comments(text: str) -> str:
    """All else keeps its line and column."""
    return re.sub(_COMMENT, _blanked, text)


def _blanked(comment: re.Match[str]) -> str:
    return "\n".join([" " * len(line) for line in comment[0].split("\n")])


def declared_module(text: str) -> str:
    """The first name of several parts that it gives itself, or ""."""
    return found[1] if (found := re.search(_MODULE, text)) else ""


def guessed_definitions(text: str) -> Iterator[Definition]:
    """Each has only its first line."""
    forms = [(kind, re.compile(form).match) for kind, form in _FORMS]
    for number, line in enumerate(without_comments(text).split("\n"), 1):
        for kind, match in forms:
            if found := match(line):
                column, signature = found.start("name") + 1, line[:200].strip().rstrip("{ ")
                yield Definition(found["name"], kind, number, column, number, number, "", signature)
                break
