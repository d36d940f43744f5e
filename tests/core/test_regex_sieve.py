"""The sieve rules out only regexes that cannot match."""

import random
import re
import sys

import pytest

from codeq.core.regex_sieve import RegexSieve, may_match

PATTERNS = [
    r"app\.get\(",
    r"(?:pre|post)_save\b",
    r"nv(?<=[eE]nv)\[",
    r"create(?i: table)",
    r"(?i)KELVIN",
    r"\w+=\d",
    r"été (?:get)?set",
    r"(?m)^get\nset",
    r"get(?!set)|post",
]
PIECES = [*"app. get ( pre post _save Env [ create TABLE \u212aelvin =1 été set".split(), " ", "\n"]


def test_no_match_is_ruled_out():
    sieve, draw, matched = RegexSieve(PATTERNS), random.Random(1), set()
    for _ in range(20_000):
        text = "".join(draw.choices(PIECES, k=draw.randrange(12)))
        matching = {at for at, each in enumerate(PATTERNS) if re.search(each, text)}
        assert matching <= set(sieve.possible(text))
        assert all(may_match(PATTERNS[at], text) for at in matching)
        matched |= matching
    assert len(matched) == len(PATTERNS)


def test_a_regex_needs_all_its_literals():
    pytest.importorskip("re2")
    sieve = RegexSieve([r"(?:pre|post)_save", r"app\.get", r"\d"])
    assert sieve.possible("post _save \udc80") == [0, 2]
    assert sieve.possible("post app get") == sieve.possible("") == [2]


def test_without_re2_every_regex_is_possible(monkeypatch):
    monkeypatch.setitem(sys.modules, "re2", None)
    assert list(RegexSieve(["one", "two"]).possible("three")) == [0, 1]
