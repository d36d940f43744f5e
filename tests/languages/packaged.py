"""Views of facts and links, for the languages that declare packages."""

from tests.languages.support import facts_of, links_of


def defined(path, text):
    return {each.qualified_name: each for each in facts_of(path, text).definitions}


def uses(path, text):
    return {(use.receiver, use.name) for use in facts_of(path, text).references}


def edges(files, path):
    return {file for link in links_of(files, path) for file in link.files}


def bindings(files, path):
    """What each name that the file can use stands for: the member, then its files."""
    links = (link for link in links_of(files, path) if link.source.alias and link.files)
    return {link.source.alias: (link.member, *link.files) for link in links}
