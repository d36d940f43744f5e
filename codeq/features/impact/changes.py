"""Works out which definitions an edit touched, by comparing a file with its earlier version."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from codeq.core.facts import DOCUMENT_KINDS, IMPLICIT, OWNER_KINDS, Facts, Import
from codeq.core.limits import MAX_PARSED_BYTES
from codeq.index.classify.roles import is_secret
from codeq.index.stages.analysis import parse_texts
from codeq.index.view import View
from codeq.languages.detection import detect
from codeq.workspace.git.revisions import Difference
from codeq.workspace.secrets import masked
from codeq.workspace.text import decode

INSTANCE_SIGIL = "@"  # starts a variable that is defined by a line of some method
# Between definitions: comments, the heads and tails of import statements, and bare punctuation.
_INERT_LINE = re.compile(r"\W*+$|\s*+(?://|/\*|\*|--|#\s|#$|\}\s*+from\b)|(?:import|from|use)\b")


class Version(NamedTuple):
    """A file as it is, or as it was at some commit."""

    text: str
    language: str | None
    facts: Facts


def earlier_versions(view: View, difference: Difference) -> dict[str, Version | None]:
    """The files that really differ. None stands for a new file, or one that cannot be compared."""
    found: dict[str, Version | None] = {}
    for path, blob in sorted(difference.before.items()):
        exists, is_past = path in view.files, path in difference.after
        if not exists and ((blob is None and not is_past) or _is_left_out(view, path)):
            continue
        if is_past and blob == difference.after[path]:
            continue  # only its mode differs
        data = blob.read() if blob else None
        version = _unparsed(view, path, data)
        if version is None:
            if is_past or not (exists and data is not None and _still_holds(view, path, data)):
                found[path] = None
        elif is_past or version.text != view.read(path):
            found[path] = version
    return found | _parsed(found)


def later_versions(view: View, difference: Difference, paths: Iterable[str]) -> dict[str, Version]:
    """What files became, less those that were deleted or cannot be compared."""
    current: dict[str, Version] = {}
    past: dict[str, Version | None] = {}
    for path in paths:
        if path in difference.after:
            blob = difference.after[path]
            past[path] = _unparsed(view, path, blob.read() if blob else None)
        elif path in view.files:
            facts = view.facts(path)._replace(references=tuple(view.references(path)))
            current[path] = Version(view.read(path) or "", view.files[path].language, facts)
    return current | _parsed(past)


def changed_names(old: Version, new: Version, is_offered: Callable[[Import], bool]) -> set[str]:
    """The qualified names whose own lines or imports differ; "" stands for all of the file."""
    before, after = _lines_by_owner(old), _lines_by_owner(new)
    names = {name for name in before.keys() | after.keys() if before.get(name) != after.get(name)}
    old_imports, aliases = _statements(old.facts), set()
    for source in old_imports ^ _statements(new.facts):
        if not source.alias or (source in old_imports and is_offered(source)):
            names.add("")
        aliases.add(source.alias.partition(".")[0])
    owners = _owners(new) if aliases else []
    for use in new.facts.references:
        if use.name in aliases and use.line <= len(owners):
            names.update(owners[use.line - 1])
    # An edit that shows in no definition may be one that the parser cannot see.
    return names or {""}


def _is_left_out(view: View, path: str) -> bool:
    """Whether a path that the view lacks is hidden or ignored, and not deleted."""
    is_hidden = view.place.hide_secrets and is_secret(path)
    return is_hidden or os.path.lexists(os.path.join(view.root, path))


def _still_holds(view: View, path: str, data: bytes) -> bool:
    try:
        return view.reader.contents(path).data == data
    except OSError:
        return False


def _unparsed(view: View, path: str, data: bytes | None) -> Version | None:
    encoding, endings = view.place.formats
    text = decode(data, encoding) if data is not None and len(data) <= MAX_PARSED_BYTES else None
    if text and view.place.hide_secrets:
        text = None if is_secret(path, text) else masked(text)
    return None if text is None else Version(text, detect(path, text, endings), Facts())


def _parsed(files: Mapping[str, Version | None]) -> dict[str, Version]:
    found = {path: each for path, each in files.items() if each}
    for path, facts in parse_texts([(p, each.language, each.text) for p, each in found.items()]):
        found[path] = found[path]._replace(facts=facts)
    return found


def _owners(version: Version) -> list[list[str]]:
    """For each line, the innermost definitions that hold it; "" is the top level."""
    count = version.text.count("\n") + 1
    owners: list[tuple[tuple[int, int], list[str]]] = [((0, 0), [""])] * count
    code = [each for each in version.facts.definitions if each.kind not in DOCUMENT_KINDS]
    for each in sorted(code, key=lambda each: each.start_line - each.end_line):
        span = (each.start_line, each.end_line)
        for at in range(each.start_line - 1, min(each.end_line, count)):
            # What a definition's heading declares, such as a parameter's field, is part of it.
            outer, names = owners[at]
            is_part = outer == span or outer[0] == at + 1 or each.name.startswith(INSTANCE_SIGIL)
            shared = names if is_part else []
            owners[at] = span, [*shared, each.qualified_name]
    return [names for _, names in owners]


def _lines_by_owner(version: Version) -> dict[str, list[str]]:
    facts, lines = version.facts, version.text.split("\n")
    imports = {each.line for each in facts.imports if _is_statement(each) and each.alias}
    has_code = {each.qualified_name for each in facts.definitions if each.kind not in OWNER_KINDS}
    found: dict[str, list[str]] = {}
    for number, (line, names) in enumerate(zip(lines, _owners(version), strict=True), 1):
        for name in names if line.strip() else ():
            is_inert = name not in has_code and _INERT_LINE.match(line)
            if not is_inert and (name or number not in imports):
                found.setdefault(name, []).append(line)
    return found


def _statements(facts: Facts) -> set[Import]:
    return {each._replace(line=0, column=0) for each in facts.imports if _is_statement(each)}


def _is_statement(source: Import) -> bool:
    return source.kind in ("import", "type") and source.form != IMPLICIT
