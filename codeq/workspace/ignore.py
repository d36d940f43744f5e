"""Gitignore rules, for ignore files and for `--glob`."""

import re
import warnings
from collections.abc import Iterable

from codeq.core.limits import MAX_GLOB_CHARS
from codeq.workspace.reader import unknown_folders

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
        pattern = line if line.endswith("\\ ") else line.rstrip(" ")
        self.negated, self.folders_only = pattern.startswith("!"), pattern.endswith("/")
        pattern = pattern.removeprefix("!").removesuffix("/")
        if not pattern.strip("/") or len(pattern) > MAX_GLOB_CHARS:
            raise ValueError(line)
        pattern = re.sub(r"\[:(\w+):\]", lambda name: _POSIX_CLASSES.get(name[1], ""), pattern)
        names = pattern.removeprefix("/").split("/") if "/" in pattern else ["**", pattern]
        try:
            with warnings.catch_warnings(action="ignore"):  # of sets such as [[a] and [a&&b]
                self.matches = re.compile(_path_expression(names), re.DOTALL).match
        except re.error as error:
            raise ValueError(line) from error


def _path_expression(names: list[str]) -> str:
    """As with stars in a name, the earliest match between two `**` is good enough."""
    runs: list[list[str]] = [[]]
    for name in names:
        if len(name) > 1 and not name.strip("*"):
            runs.append([])
        else:
            runs[-1].append(_name_expression(name))
    first, *later = ["".join(f"{name}/" for name in run) for run in runs]
    if not later:
        return first.removesuffix("/") + r"\Z"
    between = "".join(f"(?>(?:[^/]++/)*?{run})" for run in later[:-1])
    last = f"(?:.*/)?{later[-1].removesuffix('/')}" if later[-1] else ".+"
    return rf"{first}{between}{last}\Z"


def _name_expression(name: str) -> str:
    """The earliest match between two stars is always good enough, so forbid going back on it."""
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    # Between two letters, pathspec gives no meaning to a name's first or last character.
    name = re.sub(r"(\\.)|\*+", lambda found: found[1] or "*", name)
    framed = GitIgnoreSpecPattern.pattern_to_regex(f"/x{name}x")[0] or ""
    if not framed.endswith(f"x{_OR_BELOW}") or (len(name) - len(name.rstrip("\\"))) % 2:
        raise ValueError(name)
    expression = framed.removeprefix("^x").removesuffix(f"x{_OR_BELOW}")
    head, *rest = re.sub(r"(?<!\\)\[\^(?!/)", "(?!/)[^", expression).split(_STAR)
    if not rest:
        return head
    middle = "".join(f"(?>{_STAR}?{part})" for part in rest[:-1])
    return f"{head}{middle}{_STAR}{rest[-1]}"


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
        known = self._folders
        if folder not in known:
            for each, parent in unknown_folders(folder, known):
                below_base = len(each) >= self._skip
                known[each] = below_base and (known[parent] or bool(self.verdict(each, True)))
        return known[folder]


def is_ignored(stack: Iterable[Rules], path: str, is_folder: bool) -> bool:
    """Ask the ignore files of the enclosing folders, nearest first."""
    for rules in stack:
        verdict = rules.verdict(path, is_folder)
        if verdict is not None:
            return verdict
    return False
