"""Settings that are declared or read through a library, such as Viper, pydantic or Spring's."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from codeq.core.facts import VALUE_KINDS
from codeq.core.sites import CONFIGURATION, ENVIRONMENT, PROVIDES, SETTING, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.keys import keys_in, value_of
from codeq.frameworks.settings import LITERAL, VARIABLE, literal_in, read_at
from codeq.languages.common.calls import Value
from codeq.languages.common.source_file import SourceFile

_KEY = r"""\(\s*+["'](?P<name>[A-Za-z_][\w.:-]*+)["']"""
_FROM_DOTNET = (
    r"[cC]onfiguration(?:\[|\.Get(?:Required)?(?:Value|Section|ConnectionString)(?:<\w++\??>)?\()"
)
_MIN_OPTIONS = 3  # in a mapping that declares them; more if its file never speaks of `env`


class _Pattern(NamedTuple):
    """Text that names a setting as its `name`, and may give its `default`."""

    cue: str
    regex: str
    form: str = CONFIGURATION


_PATTERNS = (
    _Pattern(r"viper\.", rf"\bviper\.(?:Get\w*+|SetDefault|BindPFlag|BindEnv|IsSet){_KEY}"),
    _Pattern("/koanf", rf"\b(?:k|ko|konf|koanf)\.(?:Must)?(?:String|Int|Bool|Duration)\w*+{_KEY}"),
    _Pattern(
        r'env(?:config)?:"',
        rf'\benv(?:config)?:"(?P<name>{VARIABLE})(?:[^`\n]*?[dD]efault:(?P<default>"[^"\n]*+"))?',
        ENVIRONMENT,
    ),
    _Pattern(
        r"env ?[=:] ?[\"'][A-Z]",  # clap, convict and pydantic
        rf"""\benv ?[=:] ?["'](?P<name>{VARIABLE})["']"""
        rf"(?:[^\n]*?default_value\w* = (?P<default>{LITERAL}))?",
        ENVIRONMENT,
    ),
    _Pattern("from (?:decouple|starlette.config) ", rf"\bconfig{_KEY}", ENVIRONMENT),
    _Pattern(r"@Value\(", r'@Value\("\\?\$\{(?P<name>[\w.-]++)(?::(?P<default>[^{}\n]*+))?'),
    _Pattern(
        r"@ConfigProperty\(",
        r'@ConfigProperty\(name = "(?P<name>[\w.-]++)"'
        r'(?:, defaultValue = (?P<default>"[^"\n]*+"))?',
    ),
    _Pattern(r"onfiguration[\[.]", rf'{_FROM_DOTNET}"(?P<name>[\w.:-]++)"'),
    _Pattern(
        r"onfig(?:Service)?\.get",
        rf"(?:\bconfig|onfigService)\.get(?:OrThrow)?(?:<[\w\[\]]++>)?{_KEY}",
    ),
    _Pattern(r"\.config\[", rf"""\.config\[["'](?P<name>{VARIABLE})["']"""),
    _Pattern(
        r"get_?(?:app_?|App)?(?:[cC]onfig|[sS]etting)\(",
        rf"\bget_?(?:app_?|App)?(?:[cC]onfig|[sS]etting){_KEY}",
    ),
    _Pattern(  # a constant that holds a variable's name
        r"(?:Env|ENV)\w*+ ++= [\"'][A-Z]",
        rf"""\b(?:[eE]nv[A-Z]\w*+|ENV_\w++|\w+_ENV(?:_VAR|_KEY)?)"""
        rf""" ++= ["'](?P<name>[A-Z]++_{VARIABLE})["']""",
        ENVIRONMENT,
    ),
    _Pattern(r"%env\(", r"%env\((?:[\w.]*+:)*+(?P<name>\w++)\)", ENVIRONMENT),
)


def _reader(pattern: _Pattern) -> Callable[[SourceFile], Iterator[Site]]:
    def read(source: SourceFile) -> Iterator[Site]:
        for found, _, _ in source.search(pattern.regex):
            site = read_at(source, found["name"], found, pattern.form)
            yield site._replace(value=found.groupdict().get("default") or site.value)

    return read


def _by_constant(source: SourceFile) -> Iterator[Site]:
    """`configuration[PortKey]`, where the file gives the constant its value."""
    for found, _, _ in source.search_code(rf"{_FROM_DOTNET}([A-Z]\w*+)(?=[\]),])"):
        if name := next(filter(None, (each.string for each in source.assigned(found[1]))), ""):
            yield read_at(source, name, found, CONFIGURATION)


def _declared(name: str, line: int, column: int, form: str, default: str) -> Site:
    return Site(SETTING, name, line, column, PROVIDES, form=form, value=default)


def _model_fields(source: SourceFile) -> Iterator[Site]:
    """Those of a model whose rows are settings."""
    pattern = rf"(?m)\bfield :(\w++)(?:[^\n]*?\bdefault: ({LITERAL}))?"
    for found, line, column in source.search_code(pattern):
        yield _declared(found[1], line, column, CONFIGURATION, found[2] or "")


def _pydantic(source: SourceFile) -> Iterator[Site]:
    definitions = source.facts.definitions
    classes = {d.qualified_name for d in definitions if "BaseSettings" in " ".join(d.bases)}
    prefix = next((each.string or "" for each in source.assigned("env_prefix")), "")
    for each in definitions:
        is_setting = each.kind in VALUE_KINDS and not re.match("_|model_config$", each.name)
        if is_setting and each.container in classes:
            default = _default(source.value_of(each))
            yield _declared(
                (prefix + each.name).upper(), each.line, each.column, ENVIRONMENT, default
            )


def _module(source: SourceFile) -> Iterator[Site]:
    """A module of settings, as Django has."""
    for each in source.facts.definitions:
        if not each.container and each.kind in VALUE_KINDS and re.fullmatch(VARIABLE, each.name):
            value = source.value_of(each)
            if value and value.call and value.call.name == "getattr":
                value = value.call.argument(2)
            default = literal_in(value.text) if value else ""
            yield _declared(each.name, each.line, each.column, CONFIGURATION, default)


def _mappings(source: SourceFile) -> Iterator[Site]:
    """A schema or a table of options, whose keys are the variables' names."""
    fewest = _MIN_OPTIONS * (1 if re.search(r"(?i)\benv", source.text) else 4)
    for mapping in source.mappings(VARIABLE):
        entries = [(key.string or key.text, key, value) for key, value in mapping.entries if key]
        is_schema = all(
            re.fullmatch(VARIABLE, name) and (value.call or value.entries)
            for name, _, value in entries
        )
        for name, key, value in entries if is_schema and len(entries) >= fewest else ():
            yield _declared(name, *key.position, ENVIRONMENT, _default(value))


def _default(value: Value | None) -> str:
    """A literal, or the one that a field's description calls its default."""
    text = value.text if value else ""
    found = re.search(rf"(?m)(?:[dD]efault\w*+|[rR]awValue|^Field)\s*+[(=:]\s*+({LITERAL})", text)
    return literal_in(text) or (found[1] if found else "")


def _keys(source: SourceFile) -> Iterator[Site]:
    """An application's file of settings, and the variables that Spring puts into it."""
    parents = {each.container for each in keys_in(source)}
    separator = ":" if source.path.endswith(".json") else "."
    for key in keys_in(source):
        if key.qualified_name not in parents:
            name = separator.join(filter(None, (*key.container.split("."), key.name)))
            yield _declared(name, key.line, key.column, CONFIGURATION, value_of(source, key))
    for found, _, _ in source.search(rf"\$\{{({VARIABLE})(?::([^{{}}\n]*+))?"):
        yield read_at(source, found[1], found)._replace(value=found[2] or "")


FRAMEWORK = Framework(
    "Settings libraries",
    readers=(
        *(Reader(_reader(each), (each.cue,)) for each in _PATTERNS),
        Reader(_by_constant, (r"onfiguration[\[.]",)),
        Reader(_model_fields, ("< RailsSettings::Base",)),
        Reader(_pydantic, (r"BaseSettings\)",)),
        Reader(_module, paths=r"(?:^|/)settings(?:/(?:base|common|defaults?|prod\w*))?\.py$"),
        Reader(
            _mappings, paths=r"(?i)(?:config|settings|options|env)[\w./-]{0,30}\.(?:go|[jt]s|py)$"
        ),
        Reader(_keys, paths=r"(?:^|/)(?:application\.(?:ya?ml|properties)|appsettings\.json)$"),
    ),
)
