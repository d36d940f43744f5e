"""What a framework's module declares, as its `FRAMEWORK`."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from codeq.core.facts import Definition, Import, Reference
from codeq.core.sites import Site
from codeq.languages.common.source_file import SourceFile


class Provided(NamedTuple):
    """A name for `Facts.provides`."""

    name: str


# Besides sites, a framework may add to a file's facts. A definition replaces the one at its place.
Finding = Site | Import | Reference | Definition | Provided


class Reader(NamedTuple):
    """Reads the files that its cues select, while they are indexed."""

    read: Callable[[SourceFile], Iterable[Finding]]
    # Regexes, one of which the text must match. Every file of the framework's languages is tried,
    # so give each a literal, by which most files are ruled out; at its start, `re` finds it sooner.
    cues: tuple[str, ...] = ()
    paths: str = ""  # a regex that selects files by their path


class Framework(NamedTuple):
    name: str
    readers: tuple[Reader, ...] = ()
    # Given a template's path: (file, method) for what renders it without naming it.
    implicit_renderers: Callable[[str], Iterable[tuple[str, str]]] = lambda template: ()
    # Given a template's path below its folder of views: further names that code may call it by.
    template_names: Callable[[str], Iterable[str]] = lambda relative: ()
    # (kind, regex) for the paths, in lower case, where its applications start.
    entry_paths: tuple[tuple[str, str], ...] = ()
    applications: tuple[str, ...] = ()  # endings of programs that the rest of their code names
    # (file, folder): where the file marks an application, nobody imports the folder.
    private_folder: tuple[str, str] | None = None
    # (how a command starts, a file beside or above it, how it starts when that file is there)
    runners: tuple[tuple[str, str, str], ...] = ()
    # (a command, the one that is used instead if a file beside or above offers it)
    replaced: tuple[tuple[str, str], ...] = ()
    workspaces: tuple[str, ...] = ()  # manifests whose commands also cover those in folders below
    has_routes: bool = False
    hook_call: str = ""  # a regex that answers "which components use hooks"
