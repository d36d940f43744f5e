"""Finds the lines that mention a lead, in the files where the graph cannot see a use."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import partial
from itertools import islice
from math import inf
from posixpath import dirname, splitext
from typing import NamedTuple

from codeq.core.cache import Cache
from codeq.core.hits import MENTIONS, Evidence, Hit, Mark
from codeq.core.limits import MAX_INDEXED_BYTES, MAX_PARSED_BYTES
from codeq.core.sites import BINDING
from codeq.core.words import split
from codeq.features.blind_spots.files import (
    is_components_template,
    is_untraced_code,
    listed,
    may_name_code,
    why_untraced,
)
from codeq.features.blind_spots.leads import (
    FILE,
    FOLDER,
    MEMBER,
    MODULE,
    RESOURCE,
    UNRESOLVED,
    Lead,
)
from codeq.features.blind_spots.paths import imports_ending_with, strings_naming_folder
from codeq.index.classify.own_code import standing
from codeq.index.classify.roles import GENERATED
from codeq.index.memos import MAX_PATHS, weight_of_paths
from codeq.index.store.records import UNREADABLE
from codeq.index.view import View
from codeq.languages.catalog import CODE
from codeq.languages.name_rules import rules_of
from codeq.languages.unparsed import without_comments
from codeq.symbols.model import NAME_ONLY

_SEPARATOR = r"[.:/\\#]{1,2}"
_TYPE_KEY = r"(?i:class|type|handler|controller|job|model|entity|bean)\w*+[\"']? *+[:=>] *+[\"']?"
_MAX_LINES = 200  # of one file, for one lead
_MAX_NAMED = 3


class Mention(NamedTuple):
    lead: Lead
    line: int
    column: int


class MentionSearch:
    def __init__(self, view: View) -> None:
        self._view = view
        self._as_written: dict[str, str] = {}
        self._texts: dict[str, str] = {}  # without comments
        self._unread: dict[str, None] = {}

    def find(
        self,
        leads: Iterable[Lead],
        known: Container[str],
        only_code: bool = False,
        max_large_bytes: float = inf,
    ) -> dict[str, list[Mention]]:
        """By file, the project's own first. Those that are `known` are left out.

        So are the files too large to parse, if together they have over `max_large_bytes`.
        """
        files = self._view.files
        searches = [
            (path, lead)
            for lead in dict.fromkeys(leads)
            for path in self._holders(lead)
            if path not in known and self._is_searched(path, lead, only_code)
        ]
        large = {path: None for path, _ in searches if files[path].size > MAX_PARSED_BYTES}
        if sum(files[path].size for path in large) > max_large_bytes:
            self._unread |= large
            searches = [(path, lead) for path, lead in searches if path not in large]
        found: dict[str, list[Mention]] = {}
        for path, lead in searches:
            for each in self._mentions(path, lead):
                found.setdefault(path, []).append(each)
        return {
            path: sorted(found[path], key=lambda each: (each.line, each.column))
            for path in sorted(found, key=lambda path: (standing(self._view, path), path))
        }

    def warnings(self, found: Iterable[str]) -> list[str]:
        """Says which of an answer's files are guesses, and which could not even be searched."""
        view, warnings = self._view, []
        if untraced := [path for path in found if why_untraced(view.files[path])]:
            warnings.append(f"guessed from text, as codeq cannot trace {listed(view, untraced)}")
        if self._unread:
            warnings.append(f"uses may be missing from {listed(view, self._unread)}")
        return warnings

    def _holders(self, lead: Lead) -> list[str]:
        """The files that may name code by its word. Many leads have one word."""
        view = self._view
        users = rules_of(view.files[lead.home].language).foreign_users if lead.home else ()
        in_traced = lead.in_traced_files or lead.kind == FILE or "*" in users
        key = (lead.word, in_traced, users)
        known: Cache[list[str]] = view.cache("holders of leads", MAX_PATHS)
        if (found := known.get(key)) is None:
            records = map(view.files.__getitem__, view.files_mentioning(lead.word))
            found = [
                each.path
                for each in records
                if in_traced or why_untraced(each) or rules_of(each.language).family in users
                if may_name_code(each)
            ]
            known.put(key, found, weight_of_paths(found))
        return found

    def _is_searched(self, path: str, lead: Lead, only_code: bool) -> bool:
        record = self._view.files[path]
        if only_code and record.language not in CODE:
            return False
        is_apart = lead.home and self._view.repo_of(path) != self._view.repo_of(lead.home)
        if is_apart and (lead.kind == FILE or not lead.is_distinctive):
            return False
        if lead.in_traced_files:
            return not (lead.kind == MEMBER and rules_of(record.language).is_contract)
        if not why_untraced(record):
            return self._is_foreign_user(path, lead)
        return not is_components_template(self._view, path)

    def _is_foreign_user(self, path: str, lead: Lead) -> bool:
        """Whether it is traced code, but in a language from which nothing leads to the lead's."""
        files = self._view.files
        if not lead.home or files[path].language not in CODE or why_untraced(files[path]):
            return False
        home, user = (rules_of(files[each].language) for each in (lead.home, path))
        is_open = lead.kind == FILE or not {"*", user.family}.isdisjoint(home.foreign_users)
        return is_open and home.family != user.family and not files[path].roles & GENERATED

    def _written(self, path: str) -> str:
        if path not in self._as_written:
            record = self._view.files[path]
            if record.size > MAX_INDEXED_BYTES or str(record.problem).startswith(UNREADABLE):
                self._unread[path] = None
            self._as_written[path] = self._view.read(path) or ""
        return self._as_written[path]

    def _text(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = without_comments(self._written(path))
        return self._texts[path]

    def _mentions(self, path: str, lead: Lead) -> Iterator[Mention]:
        if lead.kind == UNRESOLVED:
            found_at = imports_ending_with(self._view, path, lead.home)
        elif lead.kind == FOLDER:
            found_at = strings_naming_folder(self._text(path), path, lead.word, lead.home)
        else:
            found_at = self._words(path, lead)
        return (Mention(lead, *each) for each in islice(found_at, _MAX_LINES))

    def _words(self, path: str, lead: Lead) -> Iterator[tuple[int, int]]:
        if lead.word not in self._written(path):  # a huge file is slow to rid of comments
            return
        text = self._text(path)
        if lead.word not in text or (before := self._what_precedes(path, text, lead)) is None:
            return
        is_code = self._view.files[path].language in CODE
        # Where the word is part of a full name that is traced, it is known what it means.
        sites = (each for each in self._view.sites_in(path) if each.kind == BINDING)
        bound = {each.line for each in sites if lead.word in each.name.split(".")}
        line, counted_to = 1, 0
        for found in _word(lead.word).finditer(text):
            at = found.start()
            start = text.rfind("\n", 0, at) + 1
            head = text[max(start, at - 200) : at]
            if not re.search(f"(?:{before})$", head):
                continue
            is_markup = head.endswith(("<", "</")) or text.startswith('="', found.end())
            if is_markup and not (is_code or lead.is_distinctive):
                continue
            line, counted_to = line + text.count("\n", counted_to, at), at
            if line not in bound:
                yield line, at - start + 1

    def _what_precedes(self, path: str, text: str, lead: Lead) -> str | None:
        """A regex for what must stand before the word in this file; None if nothing will do."""
        record, owner = self._view.files[path], re.escape(lead.owner)
        qualified = f"{owner}{_SEPARATOR}" if owner else None
        if lead.kind == FILE:
            is_beside = dirname(path) == dirname(lead.home) and "." in lead.word
            if lead.is_distinctive:
                return rf"(?<!\.)|{qualified or '(?!)'}"
            return rf"{qualified or '(?!)'}|(?<![./])|\./" if is_beside else qualified
        if lead.kind == RESOURCE:
            return rf"(?:\w\.{owner}\.|[@'\"`/]{owner}/)"
        if lead.is_distinctive:
            return ""
        if not lead.in_traced_files and self._is_foreign_user(path, lead):
            return self._in_foreign_code(text, lead) or qualified
        is_alike = bool(lead.home) and splitext(path)[1] == splitext(lead.home)[1]
        if lead.home and record.language:
            is_alike = record.language == self._view.files[lead.home].language
        if lead.kind == MODULE:
            return "" if is_alike and record.language else qualified
        has_owner = not owner or bool(_word(lead.owner).search(text))
        if lead.kind == MEMBER and lead.in_traced_files and record.language in CODE:
            return "" if has_owner else None
        if is_untraced_code(record) or is_alike:
            return "" if has_owner or (is_alike and lead.kind != MEMBER) else None
        if lead.kind == MEMBER:
            is_described = has_owner and (
                len(split(lead.word)) > 1 or re.search(rf"{owner}(?<=\w[.\\]{owner})\b", text)
            )
            return "" if is_described else qualified
        return f"{qualified or '(?!)'}|{_TYPE_KEY}" if lead.word[0].isupper() else qualified

    def _in_foreign_code(self, text: str, lead: Lead) -> str:
        """What must stand before a common word, or "" if only its owner will do."""
        rules = rules_of(self._view.files[lead.home].language)
        if "*" in rules.foreign_users:
            return rules.use_keywords
        # Languages that are compiled together share their types, and so those types' members.
        if lead.kind == MEMBER:
            return r"[. ]" if _word(lead.owner).search(text) else ""
        return r"(?<![.\w])" if lead.word[0].isupper() else ""


def _word(word: str) -> re.Pattern[str]:
    """The literal comes first, which `re` finds far faster."""
    literal = re.escape(word)
    return re.compile(rf"{literal}(?<![\w$]{literal})(?<!\w-{literal})(?!\w|-[^\W\d])")


def guess_hit(path: str, mentions: list[Mention]) -> Hit:
    return Hit(path, partial(_evidence, mentions), relation=MENTIONS, is_guess=True)


def _evidence(mentions: list[Mention]) -> Evidence:
    words = list(dict.fromkeys(each.lead.word for each in mentions))
    more = f" and {len(words) - _MAX_NAMED} more" if len(words) > _MAX_NAMED else ""
    marks = {each.line: Mark(each.line, each.column, "match", NAME_ONLY) for each in mentions[::-1]}
    why = f"a guess: its text mentions {', '.join(words[:_MAX_NAMED])}{more}"
    return Evidence([why], [marks[line] for line in sorted(marks)])
