"""Asks questions in this process, and runs their translations as the command line would."""

import json

import codeq
from codeq.cli import entry


def ask(question, **options):
    return codeq.Project(".").ask(question, **options)


def paths(results):
    return [result.path for result in results]


def run(capfd, *arguments):
    """The exit status and JSON report of a command."""
    status = entry.run([*arguments, "--json"])
    return status, json.loads(capfd.readouterr().out)


def listed(document):
    return [result["path"] for result in document["results"]]


def route(tree, files, request):
    return codeq.Project(tree(files)).search(request, read_as="route")
