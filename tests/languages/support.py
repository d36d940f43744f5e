"""Parses and resolves small in-memory projects, with no index."""

from dataclasses import dataclass
from textwrap import dedent

from codeq.frameworks.reading import read_file
from codeq.languages.catalog import BY_NAME
from codeq.languages.detection import detect
from codeq.languages.parsing import scanner_of
from codeq.languages.resolution import Tree, load_resolver


@dataclass(frozen=True)
class Sample:
    """A small project that the conformance test holds a language to.

    The file at `path` defines a documented public callable, and calls one that `library` defines.
    """

    files: dict[str, str]
    path: str
    library: str
    public: str  # qualified name of a callable whose doc is "Greets a person."
    private: str | None  # qualified name of a definition that is not exported
    member: str | None  # qualified name of a definition inside a container
    called: str  # the name that `path` calls and `library` defines
    local: str  # a local variable or parameter of `public`
    comment: str  # what starts a line comment
    has_calls: bool = True  # if not, `called` is a type in the signature of `public`


def facts_of(path, text):
    text = dedent(text).lstrip("\n")
    language = detect(path, text)
    facts, _ = read_file(language, text, path)
    if BY_NAME[language].scanner:
        return facts._replace(references=tuple(scanner_of(language, text, facts)(None)))
    return facts


def resolver_and_facts(files, path):
    texts = {name: dedent(text).lstrip("\n") for name, text in files.items()}
    languages = {name: BY_NAME.get(detect(name, text)) for name, text in texts.items()}
    providers = {}
    for name in sorted(texts):
        if languages[name] and languages[name].parser:
            for provided in facts_of(name, texts[name]).provides:
                providers.setdefault(provided, []).append(name)
    tree = Tree(texts, texts.get, lambda: providers, "project")
    facts = facts_of(path, texts[path])._replace(references=())
    resolver = load_resolver(languages[path].resolver, tree)
    return resolver, facts if resolver.reads_definitions else facts._replace(definitions=())


def links_of(files, path):
    resolver, facts = resolver_and_facts(files, path)
    return list(resolver.resolve(path, facts))


def targets_of(files, path):
    """Each specifier's files, or its status if it has none."""
    targets = {}
    for link in links_of(files, path):
        if link.files:
            known = targets.get(link.source.specifier)
            targets[link.source.specifier] = sorted(
                {*link.files, *(known if isinstance(known, list) else ())}
            )
        else:
            targets.setdefault(link.source.specifier, link.status)
    return targets
