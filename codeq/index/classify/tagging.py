"""Gives a file its tags, from its path, imports and definitions together."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from codeq.core.errors import CodeqError, quoted
from codeq.core.facts import CALLABLE_KINDS, DOCUMENT_KINDS, TYPE_KINDS, Definition, Facts, Import
from codeq.core.sites import PROVIDES, Site
from codeq.core.tuples import NamedTuple
from codeq.core.words import split
from codeq.frameworks.tag_rules import BUILT_IN, TagRule
from codeq.index.classify import roles as role
from codeq.languages.catalog import BY_NAME
from codeq.workspace.ignore import Rules
from codeq.workspace.settings import CustomTag

# Definitions earn a tag when they are a fair part of the file, not one method among a hundred.
_SHARE_ALONE = 0.15
_SHARE_IF_SEVERAL = 0.05
_SEVERAL = 3
_SHARE_OF_TYPES = 0.8


class Reason(NamedTuple):
    text: str
    places: Sequence[Definition | Import | Site] = ()


def rules_with(custom: Sequence[CustomTag]) -> tuple[TagRule, ...]:
    """The built-in rules, then the project's. One that reuses a name adds to that tag."""
    return BUILT_IN + tuple(
        TagRule(
            tag.name,
            tag.description or "defined in the settings",
            path_words=words,
            symbols=words,
            imports=" ".join(tag.imports),
            globs=tuple(re.sub(r"^(!?)\./", r"\1/", path) for path in tag.paths),
            is_custom=True,
            not_roles="",
        )
        for tag in custom
        for words in [" ".join("".join(split(word)) for word in tag.words)]
    )


def tag_rules_key(rules: Sequence[TagRule]) -> str:
    """Stored with the tags, to tell when the rules have changed."""
    return repr([tuple(rule) for rule in rules])


def tag_named(word: str, rules: Sequence[TagRule]) -> str:
    """The tag that a user means, in any letter case or by an alias. A leading `!` is kept."""
    names = list(dict.fromkeys(rule.name for rule in rules))
    negation = "!" if word.strip().startswith("!") else ""
    wanted = word.strip().lower().removeprefix("!")
    if wanted in names:
        return negation + wanted
    for rule in rules:
        if wanted in rule.aliases.split():
            return negation + rule.name
    raise CodeqError("unknown_tag", f"unknown tag {quoted(word)}; the tags are {', '.join(names)}")


def reasons_for_tags(
    rules: Sequence[TagRule],
    path: str,
    language: str | None,
    roles: int,
    facts: Facts,
    sites: Sequence[Site],
) -> dict[str, Reason]:
    """Each tag of a file, in alphabetical order, with the evidence for it."""
    if roles & role.TRANSLATION and not any(each.globs for each in rules):
        return {}
    file = _File(path, language, roles, facts, sites)
    reasons: dict[str, Reason] = {}
    for rule in rules:
        if rule.name not in reasons and (reason := file.reason(rule)):
            reasons[rule.name] = reason
    return dict(sorted(reasons.items()))


class _File:
    def __init__(
        self, path: str, language: str | None, roles: int, facts: Facts, sites: Sequence[Site]
    ) -> None:
        self.path, self.language, self.roles, self.sites = path, language, roles, sites
        self.category = BY_NAME[language].category if language else None
        folder, _, name = path.rpartition("/")
        self.name = name.lower()
        self.folders = set(folder.lower().split("/"))
        self.path_words = _path_words(path)
        self._facts = facts

    @cached_property
    def definitions(self) -> list[Definition]:
        return [each for each in self._facts.definitions if each.kind not in DOCUMENT_KINDS]

    @cached_property
    def imports(self) -> list[tuple[Import, str]]:
        return [
            (each, _dotted(f"{each.specifier}.{each.name}"))
            for each in self._facts.imports
            if each.kind != "string" and not _is_own(each.specifier, self._facts.package)
        ]

    @cached_property
    def _letters(self) -> list[str]:
        return [each.name.replace("_", "").casefold() for each in self.definitions]

    @cached_property
    def _all_letters(self) -> str:
        return " ".join(self._letters)

    def reason(self, rule: TagRule) -> Reason | None:
        if rule.globs and _glob_rules(rule.globs).covers(self.path):
            return Reason("its path matches the tag's patterns")
        if self.roles & (role.TRANSLATION | _roles(rule.not_roles)):
            return None
        if self.roles & _roles(rule.role):
            return Reason("by its name or folder")
        if rule.never and re.search(rule.never, self.path):
            return None
        # A test imports and imitates whatever it needs, so only its path says its subject.
        if self.roles & role.TEST and not rule.is_custom:
            return self._unless_misleading(rule, self._by_path(rule))
        hint = self._by_sites(rule) or self._by_decorators(rule) or self._by_names(rule)
        return (
            self._unless_misleading(rule, hint)
            or self._by_shapes(rule)
            or self._by_imports(rule.imports, rule.but_imports)
            or self._by_wrappers(rule)
            or self._by_kind(rule)
            or self._unless_misleading(rule, self._by_path(rule))
        )

    def _unless_misleading(self, rule: TagRule, hint: Reason | None) -> Reason | None:
        if not hint or (rule.not_paths and re.search(rule.not_paths, self.path)):
            return None
        return None if self._by_imports(rule.not_imports) else hint

    def _by_kind(self, rule: TagRule) -> Reason | None:
        if self.language in _listed(rule.languages) and not self.roles & role.GENERATED:
            return Reason(f"written in {self.language}")
        if rule.names and re.fullmatch(rule.names, self.name):
            return Reason("by its name")
        return None

    def _by_path(self, rule: TagRule) -> Reason | None:
        if self.category not in _listed(rule.categories):
            return None
        words = self.path_words & _listed(rule.path_words) or self.folders & _listed(rule.folders)
        if words:
            return Reason(f'"{min(words)}" in its path')
        is_named = rule.paths and re.search(rule.paths, self.path)
        return Reason("by its name or folder") if is_named else None

    def _by_imports(self, names: str, but: str = "") -> Reason | None:
        if not names:
            return None
        libraries, apart = _libraries(names), _libraries(but)
        found = [
            each
            for each, dotted in self.imports
            if dotted.startswith(libraries) and not dotted.startswith(apart)
        ]
        return Reason(f"imports {found[0].specifier}", found) if found else None

    def _by_wrappers(self, rule: TagRule) -> Reason | None:
        if not rule.wrappers:
            return None
        fits = re.compile(rule.wrappers).fullmatch
        found = [each for each in self._facts.imports if fits(f"{each.specifier}.{each.name}")]
        return Reason(f"imports {found[0].name}", found) if found else None

    def _by_sites(self, rule: TagRule) -> Reason | None:
        kinds = _listed(rule.sites)
        found = [each for each in self.sites if each.kind in kinds and each.role == PROVIDES]
        return Reason(f"declares a {found[0].kind}", found) if found else None

    def _by_decorators(self, rule: TagRule) -> Reason | None:
        if not (wanted := _listed(rule.decorators)):
            return None
        return _defining(
            [
                each
                for each in self.definitions
                if any(name.rpartition(".")[2] in wanted for name in each.decorators)
            ]
        )

    def _by_shapes(self, rule: TagRule) -> Reason | None:
        if self.language in _listed(rule.mostly_types) and self._is_mostly_types():
            return Reason("defines little but types", self._top_level())
        if rule.bases:
            is_base = re.compile(rule.bases).fullmatch
            if heirs := [each for each in self.definitions if any(map(is_base, each.bases))]:
                return _defining(heirs)
        functions = [each for each in self.definitions if each.kind in CALLABLE_KINDS]
        if rule.functions:
            fits = re.compile(rule.functions).fullmatch
            if found := [each for each in functions if fits(each.name)]:
                return _defining(found)
        for handler in rule.handlers:
            if not handler.libraries or self._by_imports(handler.libraries):
                fits = re.compile(handler.parameters).fullmatch
                found = [each for each in functions if fits(",".join(each.parameters))]
                if _is_fair_share(found, functions):
                    return _defining(found)
        return None

    def _by_names(self, rule: TagRule) -> Reason | None:
        found = self._named_with(_listed(rule.symbols))
        # A record with a `password` field, or a setting called DB_PASSWORD, is not about passwords.
        own = [each for each in found if each.kind != "field" and (rule.is_custom or _acts(each))]
        is_enough = _is_fair_share(found if rule.is_custom else own, self.definitions)
        return _defining(own) if is_enough else None

    def _named_with(self, wanted: frozenset[str]) -> list[Definition]:
        """Splitting names is slow, so only those that hold a word's letters are split."""
        holding = {
            at
            for word in wanted
            if word in self._all_letters
            for at, letters in enumerate(self._letters)
            if word in letters
        }
        candidates = (self.definitions[at] for at in sorted(holding))
        return [each for each in candidates if wanted & _words(each.name)]

    def _top_level(self) -> list[Definition]:
        return [each for each in self.definitions if not each.container]

    def _is_mostly_types(self) -> bool:
        kinds = [each.kind for each in self._top_level()]
        types = kinds.count("type") + kinds.count("interface")
        return 0 < _SHARE_OF_TYPES * len(kinds) <= types


def _defining(found: Sequence[Definition]) -> Reason | None:
    return Reason(f"defines {found[0].name}", found) if found else None


def _is_fair_share(found: Sequence[Definition], among: Sequence[Definition]) -> bool:
    needed = _SHARE_IF_SEVERAL if len(found) >= _SEVERAL else _SHARE_ALONE
    return len(found) >= needed * len(among) > 0


def _acts(definition: Definition) -> bool:
    """Whether it is a type or a function, and not a plain accessor such as `getPassword`."""
    is_accessor = re.fullmatch(r"[gs]et(?:[A-Z]|_)[a-z]+", definition.name)
    return definition.kind in CALLABLE_KINDS | TYPE_KINDS and not is_accessor


def _is_own(specifier: str, package: str) -> bool:
    """Whether an import surely names the file's own project, and so is no use of a library."""
    if specifier.startswith(".") or "/internal/" in specifier:
        return True
    return bool(package) and _dotted(specifier).startswith(_dotted(package))


def _path_words(path: str) -> frozenset[str]:
    folder, _, name = path.rpartition("/")
    return _words(folder) | _words(name.rpartition(".")[0] or name)


@lru_cache(maxsize=10_000)
def _words(text: str) -> frozenset[str]:
    """Words of a name, and neighbours run together, so that `sign_in` counts as "signin"."""
    words = split(text)
    return frozenset(words + [a + b for a, b in pairwise(words)])


@lru_cache(maxsize=256)
def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


@lru_cache(maxsize=256)
def _roles(names: str) -> int:
    return sum(role.BY_NAME[name] for name in names.split())


@lru_cache(maxsize=256)
def _libraries(names: str) -> tuple[str, ...]:
    return tuple(_dotted(name) for name in names.split())


@lru_cache(maxsize=256)
def _glob_rules(globs: Iterable[str]) -> Rules:
    return Rules.read(globs)


def _dotted(specifier: str) -> str:
    for separator in ("/", "::", "\\"):
        specifier = specifier.replace(separator, ".")
    return specifier.strip(".") + "."
