"""Gitignore rules, for ignore files and for `--glob`."""

import re
from collections.abc import Iterable

_POSIX_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": " \t",
    "digit": "0-9",
    "lower": "a-z",
    "space": " \t",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}
# pathspec ends a pattern with this so that it also matches everything below a folder. Git instead
# asks about each folder in turn, which differs once a rule is negated.
_OR_BELOW = "(?:(?P<ps_d>/)|$)"
_STAR = "[^/]*"


class Rule:
    """One line of an ignore file. Raises ValueError if it can match nothing."""

    def __init__(self, line: str) -> None:
        from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

        pattern = line if line.endswith("\\ ") else line.rstrip(" ")
        self.folders_only = pattern.endswith("/")
        pattern = re.sub(r"\[:(\w+):\]", lambda name: _POSIX_CLASSES.get(name[1], ""), pattern)
        pattern = "/".join(_segment(part) for part in pattern.removesuffix("/").split("/"))
        if pattern.endswith("/**"):
            pattern += "/*"
        expression, positive = GitIgnoreSpecPattern.pattern_to_regex(pattern)
        if expression is None:
            raise ValueError(line)
        self.negated = not positive
        try:
            self.matches = re.compile(_linear(expression), re.DOTALL).match
        except re.error as error:
            raise ValueError(line) from error


def _segment(segment: str) -> str:
    if segment.removeprefix("!").strip("*") == "":
        return re.sub(r"\*{3,}", "**", segment)
    return re.sub(r"(?<!\\)\*{2,}", "*", segment)


def _linear(expression: str) -> str:
    """The earliest match between two stars is always good enough, so forbid going back on it."""
    head, *rest = expression.replace(_OR_BELOW, r"\Z").split(_STAR)
    for part in rest[:-1]:
        head += _STAR + part if "/" in part else f"(?>{_STAR}?{part})"
    return head + "".join(_STAR + part for part in rest[-1:])


class Rules:
    """The rules of one ignore file, which stands in the folder `base` ("" or ending in "/")."""

    def __init__(self, rules: Iterable[Rule], base: str = "") -> None:
        self._rules = list(rules)[::-1]
        self._skip = len(base)
        self._folders: dict[str, bool] = {"": False}

    @classmethod
    def read(cls, lines: Iterable[str], base: str = "") -> "Rules":
        """As in git, a malformed line matches nothing."""
        rules = []
        for line in lines:
            if line.strip() and not line.startswith("#"):
                try:
                    rules.append(Rule(line))
                except ValueError:
                    continue
        return cls(rules, base)

    def __bool__(self) -> bool:
        return bool(self._rules)

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """Whether the last rule that matches this very entry selects it; None if none does."""
        path = path[self._skip :]
        for rule in self._rules:
            if (is_folder or not rule.folders_only) and rule.matches(path):
                return not rule.negated
        return None

    def covers(self, path: str) -> bool:
        """Whether the rules select a file or any folder that holds it."""
        return self._covers_folder(path.rpartition("/")[0]) or bool(self.verdict(path, False))

    def _covers_folder(self, folder: str) -> bool:
        known = self._folders.get(folder)
        if known is None:
            known = len(folder) >= self._skip and (
                self._covers_folder(folder.rpartition("/")[0]) or bool(self.verdict(folder, True))
            )
            self._folders[folder] = known
        return known


def is_ignored(stack: Iterable[Rules], path: str, is_folder: bool) -> bool:
    """Ask the ignore files of the enclosing folders, nearest first."""
    for rules in stack:
        verdict = rules.verdict(path, is_folder)
        if verdict is not None:
            return verdict
    return False
