"""Picks the few lines of a file that answer, and says why the file was ranked."""

import re
from math import log

from codeq.core.facts import CALLABLE_KINDS, Definition
from codeq.core.hits import Evidence, Mark
from codeq.core.words import IDENTIFIER
from codeq.index.store.tokens import BODY, DOC
from codeq.search.ranking.file_features import FileFeatures
from codeq.search.ranking.matched_file import standing
from codeq.search.ranking.reasons import reasons_for
from codeq.search.ranking.scanning import Held, Scanner

_MAX_MARKS = 3
_RUNNER_UP = 0.7  # a place with less than this share of the best one's worth is left out
_SUMMARY_CHARS = 250
_CONTENDERS = 20
_BODY_LINES = 60
_HEADER = r"\W*(?:package|namespace)\b|.*(?:Copyright|SPDX-)"
_IMPORT = r"\s*(?:import|from \S+ import|#\s*include|(?:global )?using|use|require)\b"
_WORTH_ADDING = 0.15  # the share of the question that a further definition must bring


def evidence_in(file: FileFeatures) -> Evidence:
    """The best definitions, and the best line if it says more than they do."""
    held = _in_definitions(file)
    best = _best_definitions(file, held)
    best += _completing(file, best)
    said = max((file.worth(held.get(index, {})) for index in best), default=0)
    lines = _best_lines(file, said / _RUNNER_UP)
    lines = lines[: 1 if best else _MAX_MARKS]
    best = best[: _MAX_MARKS - len(lines)]
    marks = {line: Mark(line + 1, _column(file, line)) for line in lines}
    shown = [file.definitions[index] for index in best]
    for each in shown or ([] if lines else _largest(file)):
        marks[each.line - 1] = Mark(
            each.line, each.column, "definition", None, each.name, each.end_line
        )
    return Evidence(list(reasons_for(file, best, held)), [marks[line] for line in sorted(marks)])


def _in_definitions(file: FileFeatures) -> dict[int, Held]:
    """The concepts in each definition's name and the start of its doc comment."""
    docs = Scanner([each.doc[:_SUMMARY_CHARS] for each in file.definitions]).scan(file.roots(DOC))
    return docs | {index: docs.get(index, {}) | held for index, held in file.in_names.items()}


def _best_definitions(file: FileFeatures, held: dict[int, Held]) -> list[int]:
    framed = file.asked.citations.functions.get(file.path, [])[:1]
    in_frames = {index for index, each in enumerate(file.definitions) if each.name in framed}
    scores = {}
    for index in sorted(held.keys() | file.cited.keys() | in_frames):
        definition = file.definitions[index]
        if _is_namespace(file, definition) and index not in file.cited:
            continue
        said = file.worth(held.get(index, {})) + file.worth(file.in_names.get(index, {}))
        worth = said / 2 * standing(definition) + file.named.get(index, 0) / 2
        worth += file.cited.get(index, 0) + (index in in_frames)
        scores[index] = worth * (1 + log(1 + _length(definition)) / 10)
    scores = {
        index: scores[index] + _worth_of_body(file, file.definitions[index]) / 2
        for index in sorted(scores, key=lambda index: -scores[index])[:_CONTENDERS]
    }
    floor = _RUNNER_UP * max(scores.values(), default=0)
    by_name: dict[str, int] = {}
    for index in sorted((i for i in scores if scores[i] >= floor), key=lambda i: -scores[i]):
        by_name.setdefault(file.definitions[index].name, index)
    return list(by_name.values())


def _completing(file: FileFeatures, best: list[int]) -> list[int]:
    """A class's name may give the subject, and only a method's the deed: `Bus`, then `publish`."""
    if not best or any(file.definitions[index].kind in CALLABLE_KINDS for index in best):
        return []
    said = {number for index in best for number in file.in_names.get(index, {})}
    added = {
        index: file.worth({number: held[number] for number in held.keys() - said})
        for index, held in file.in_names.items()
        if file.definitions[index].kind in CALLABLE_KINDS
    }
    enough = [index for index in sorted(added) if added[index] >= _WORTH_ADDING]
    return sorted(enough, key=lambda index: -added[index] - file.named[index])[:1]


def _worth_of_body(file: FileFeatures, definition: Definition) -> float:
    held: Held = {}
    for line in range(definition.line - 1, min(definition.end_line, definition.line + _BODY_LINES)):
        if line in file.in_lines:
            held.update(file.in_lines[line])
    return file.worth(held)


def _best_lines(file: FileFeatures, more_than: float) -> list[int]:
    """Imports are shown only for want of anything else."""
    ranked = sorted((-file.worth(held), line) for line, held in file.in_lines.items())
    lines = [line for worth, line in ranked if -worth > more_than]
    if file.definitions:  # a package's name only repeats the path
        lines = [line for line in lines if not re.match(_HEADER, file.lines[line])]
    # The main definition says more than a line that has only some of the path's words.
    has_code = any(each.kind in CALLABLE_KINDS for each in file.definitions)
    in_path = set(file.in_path) if has_code else set()
    lines = [line for line in lines if not file.in_lines[line].keys() < in_path]
    imports = file.import_lines
    telling = (n for n in lines if n not in imports and not re.match(_IMPORT, file.lines[n]))
    best = [line for _, line in zip(range(_MAX_MARKS), telling, strict=False)]
    if best or more_than:
        return best
    return [line for line in lines if file.in_lines[line].keys() != in_path][:1]


def _largest(file: FileFeatures) -> list[Definition]:
    return sorted(file.definitions, key=lambda d: (_is_namespace(file, d), -_length(d)))[:1]


def _is_namespace(file: FileFeatures, definition: Definition) -> bool:
    heading = "".join(file.lines[definition.line - 1 : definition.line])
    return definition.kind == "module" and re.match(_HEADER, heading) is not None


def _length(definition: Definition) -> int:
    return definition.end_line - definition.line


def _column(file: FileFeatures, line: int) -> int:
    words = list(IDENTIFIER.finditer(file.lines[line]))
    holding = Scanner([word[0] for word in words]).scan(file.roots(BODY))
    return words[min(holding)].start() + 1 if holding else 1
