"""JavaScript, with JSX."""

import tree_sitter_javascript

from codeq.core.facts import Facts
from codeq.languages.extractor import load_grammar
from codeq.languages.parsers.ecmascript.definitions import ScriptExtractor

_LANGUAGE = tree_sitter_javascript.language()


def parse(text: str, path: str) -> Facts:
    grammar = load_grammar(_LANGUAGE, "ecmascript", "javascript", "jsx")
    return ScriptExtractor(grammar, text, path).extract()
