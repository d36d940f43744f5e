"""What a worker does with one file at each stage."""

import re
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from codeq.core.errors import CodeqError
from codeq.core.facts import Facts
from codeq.core.limits import (
    MAX_INDEXED_BYTES,
    MAX_PARSED_BYTES,
    MIB,
    MINIFIED_CHARS,
    MINIFIED_LINE_LENGTH,
    PARSE_SECONDS,
)
from codeq.core.regex_sieve import RegexSieve
from codeq.core.sites import Site
from codeq.core.workers import Failure, Standby, batched, run_batches
from codeq.frameworks.reading import is_read, read_file
from codeq.frameworks.tag_rules import TagRule
from codeq.index.classify.roles import roles_of
from codeq.index.classify.tagging import reasons_for_tags
from codeq.index.store.records import (
    BINARY,
    MINIFIED,
    PARSER,
    FileIdentity,
    SiteRow,
    pack_facts,
    pack_references,
    pack_site,
)
from codeq.index.store.tokens import SymbolTokens, TextTokens, symbol_tokens, text_tokens
from codeq.languages.catalog import BY_NAME, CODE
from codeq.languages.detection import detect
from codeq.workspace.listing import unreadable
from codeq.workspace.reader import UNSETTLED, Contents, Reader
from codeq.workspace.secrets import MARKS, masked
from codeq.workspace.text import decode, encoding_of, has_stray_bytes

TOO_LARGE = f"over {MAX_PARSED_BYTES // MIB} MiB, so searched only by --content"
_FILLER = "x"  # for secrets in parsed text, where a star could change the syntax
_TYPICAL_SIZE = 20_000
_FEW_FILES = 40  # read here, as starting workers would take longer


class TextAnalysis(NamedTuple):
    identity: FileIdentity
    tokens: TextTokens


class SymbolAnalysis(NamedTuple):
    identity: FileIdentity
    tags: str
    tokens: SymbolTokens
    facts: bytes | None
    references: bytes | None
    provides: tuple[str, ...]
    sites: list[SiteRow]


def _analyse_text(reader: Reader, job: tuple[str, bytes | None]) -> TextAnalysis | int:
    """Index a file's words, or give only its new signature if it still has the known digest."""
    path, known_digest = job
    contents = _contents(reader, path, MAX_INDEXED_BYTES)
    if known_digest is not None:
        if isinstance(contents, str):
            if contents.encode() == known_digest:
                return UNSETTLED
        elif contents.digest() == known_digest:
            return contents.signature
    identity, text = _identify(reader, path, contents)
    return TextAnalysis(identity, text_tokens(path, text, identity.size <= MAX_PARSED_BYTES))


def analyse_texts(
    reader: Reader, jobs: list[tuple[str, bytes | None]]
) -> Generator[tuple[str, TextAnalysis | int], None, None]:
    if len(jobs) <= _FEW_FILES:
        yield from ((job[0], _analyse_text(reader, job)) for job in jobs)
        return
    for job, outcome in run_batches(_analyse_text, reader, batched(jobs, lambda _: 4000)):
        if isinstance(outcome, Failure):
            raise CodeqError("workers", f"reading {job[0]} {outcome.reason}")
        yield job[0], outcome


class SymbolContext(NamedTuple):
    reader: Reader
    rules: Sequence[TagRule]


def _analyse_symbols(
    context: SymbolContext, job: tuple[str, FileIdentity | None], failure: str = ""
) -> SymbolAnalysis:
    """Parse and tag a file. With a `failure` from an earlier try, only tag it."""
    path, known = job
    if known and not is_to_be_read(known):
        identity, text = known, ""
    else:
        contents = _contents(context.reader, path, MAX_PARSED_BYTES)
        identity, text = _identify(context.reader, path, contents, known)
    facts = Facts()
    sites: list[Site] = []
    if failure:
        identity = identity._replace(problem=f"{PARSER} {failure}")
    elif is_to_be_read(identity):
        facts, sites = read_file(identity.language, _masked(text), path)
    tags = reasons_for_tags(context.rules, path, identity.language, identity.roles, facts, sites)
    return SymbolAnalysis(
        identity,
        " ".join(tags),
        symbol_tokens(facts) if any(facts) else SymbolTokens("", 0, 0),
        pack_facts(facts) if any(facts) else None,
        pack_references(facts.references) if facts.references else None,
        tuple(sorted(set(facts.provides))),
        [pack_site(each) for each in sites],
    )


def analyse_files(
    context: SymbolContext, files: Mapping[str, FileIdentity | None], standby: Standby | None
) -> Generator[tuple[str, SymbolAnalysis], None, None]:
    """Parse and tag files, each given with what the text stage found, if it has seen the file.

    Parsers run only in workers, since a file can crash or hang one.
    """
    batches = batched(files.items(), _bytes_to_parse)
    if standby and len(batches) == 1:
        outcomes = standby.run(_analyse_symbols, context, batches[0], PARSE_SECONDS)
    else:
        outcomes = run_batches(_analyse_symbols, context, batches, PARSE_SECONDS)
    for job, outcome in outcomes:
        if isinstance(outcome, Failure):
            yield job[0], _analyse_symbols(context, job, outcome.reason)
        else:
            yield job[0], outcome


def parse_texts(texts: Iterable[tuple[str, str | None, str]]) -> Iterator[tuple[str, Facts]]:
    """The facts of each (path, language, text) that can be parsed.

    It is for text that is not in the tree, such as an earlier revision's.
    """
    jobs = [each for each in texts if is_read(each[1])]
    batches = batched(jobs, lambda job: len(job[2]))
    for job, facts in run_batches(_parse_text, None, batches, PARSE_SECONDS):
        if not isinstance(facts, Failure):
            yield job[0], facts


def _parse_text(_: None, job: tuple[str, str | None, str]) -> Facts:
    path, language, text = job
    return read_file(language, _masked(text), path)[0]


def _masked(text: str) -> str:
    return masked(text, _FILLER) if _marks_of_secrets().possible(text) else text


@cache
def _marks_of_secrets() -> RegexSieve:
    return RegexSieve([re.escape(each) for each in MARKS])


def _bytes_to_parse(job: tuple[str, FileIdentity | None]) -> int:
    if (known := job[1]) is None:
        return _TYPICAL_SIZE
    return known.size if is_to_be_read(known) else 0


def is_to_be_read(file: FileIdentity) -> bool:
    return file.problem is None and is_read(file.language)


def is_parsed(language: str | None, problem: str | None) -> bool:
    return problem is None and language is not None and bool(BY_NAME[language].parser)


def _contents(reader: Reader, path: str, limit: int) -> Contents | str:
    """Or why it cannot be read."""
    try:
        return reader.contents(path, limit)
    except OSError as error:
        return unreadable(error)


def _identify(
    reader: Reader, path: str, contents: Contents | str, known: FileIdentity | None = None
) -> tuple[FileIdentity, str]:
    encoding, endings = reader.formats
    if isinstance(contents, str):
        language = detect(path, "", endings)
        roles = roles_of(path, language, "", False)
        return FileIdentity(UNSETTLED, contents.encode(), 0, language, roles, contents), ""
    text = (decode(contents.data, encoding) if contents.whole else None) or ""
    if known and known.signature == contents.signature != UNSETTLED:
        return known, text
    # Which stage reads a large file must not change what it is taken for.
    sample = text if contents.size <= MAX_PARSED_BYTES else ""
    language = detect(path, sample, endings)
    minified = not (language and BY_NAME[language].long_lines) and _is_minified(sample)
    problem = _problem(contents, minified and is_parsed(language, None) and language in CODE)
    roles = roles_of(path, language, sample, minified)
    is_stray = bool(sample) and has_stray_bytes(contents.data, encoding)
    return FileIdentity(
        contents.signature, contents.digest(), contents.size, language, roles, problem, is_stray
    ), text


def _problem(contents: Contents, minified_code: bool) -> str | None:
    if encoding_of(contents.data) is None:
        return BINARY
    if contents.size > MAX_PARSED_BYTES:
        return TOO_LARGE
    return MINIFIED if minified_code else None


def _is_minified(text: str) -> bool:
    return len(text) > max(MINIFIED_CHARS, MINIFIED_LINE_LENGTH * text.count("\n"))
