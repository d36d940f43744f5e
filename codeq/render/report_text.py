"""The report that people read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from codeq.core.hits import GUESS, MENTIONS
from codeq.core.lines import counted
from codeq.core.results import Match, Passage, Report, Result
from codeq.render.candidates import candidate_lines
from codeq.render.chains import chain_lines
from codeq.render.changes import changed_lines, command_lines, reached_lines
from codeq.render.commits import commit_lines
from codeq.render.lines import BLANK, Line, ShownLine, Span, code, item, paragraphs, prose, verbatim
from codeq.render.passage_text import passage_lines
from codeq.render.pipelines import row_of
from codeq.render.style import Style, inert

_RELATIONS = {"imports": "imported", "imported-by": "importer", "reexports": "re-exports"}
_RELATIONS |= {MENTIONS: "a guess: only mentions it", GUESS: "a guess"}


def report_lines(
    report: Report, style: Style, explain: bool, cut_note: str, counts: bool
) -> list[Line]:
    """`cut_note` says what was left out, if anything was."""
    notes = [f"[Truncated: {style.worded(cut_note)}]"] if cut_note else []
    if report.withheld:
        notes.append(f"[Withheld: {counted(report.withheld, 'secret file')}]")
    if report.skipped:
        notes.append(f"[Skipped: {skipped_note(report.skipped, style)}]")
    is_code_only = bool(report.passages) and report.matches_are_samples
    is_terse = is_code_only and style.for_tool  # its caller pays for each character
    if not is_terse:
        notes.append(f"[Context: {inert(_context(report, style))}]")
    by_path = {each.path: each for each in report.results}
    passages: dict[str, list[Passage]] = {}
    for passage in report.passages:
        passages.setdefault(passage.path, []).append(passage)
    others = [each for each in report.results if each.path not in passages]
    listed = others if is_code_only and not explain else report.results
    with_lines = [] if is_code_only else [each for each in others if each.matches]
    if style.for_tool:  # the heading of a file's lines says what its row would
        listed = [each for each in others if is_code_only or not each.matches]
    return paragraphs(
        [
            _header(report, style, counts and not is_terse),
            _commits(report, style),
            chain_lines(report.chain, style),
            changed_lines(report.change, style),
            reached_lines(report.change, style),
            command_lines(report.change, report.total),
            *(_source(by_path[path], each, report, style) for path, each in passages.items()),
            _files("Files:", () if style.for_tool else listed, style, explain),
            *(_source(each, (), report, style) for each in with_lines),
            candidate_lines(report, style)
            if is_terse
            else _files("Files:", listed if style.for_tool else (), style, explain),
            _files("Weak matches, which are not results:", report.near, style, explain),
            [prose(Span(note, "dim")) for note in notes],
        ]
    )


def skipped_note(count: int, style: Style) -> str:
    return counted(count, "file") + ("" if style.for_tool else "; `codeq status` says why")


def shell_words(arguments: Sequence[str]) -> str:
    """Arguments as they would be typed, with only the value of `--flag=value` quoted."""
    words = []
    for argument in arguments:
        flag = found[0] if (found := re.match(r"--[a-z-]+=", argument)) else ""
        value = argument[len(flag) :]
        if "'" in value and not re.search(r'["$`\\!]', value):
            value = f'"{value}"'
        elif not re.fullmatch(r"[\w@%+:,./-]+", value):
            value = "'" + value.replace("'", "'\"'\"'") + "'"
        words.append(flag + value)
    return " ".join(words)


def _context(report: Report, style: Style) -> str:
    if style.for_tool and report.query:
        return style.worded(report.context.replace(f'"{report.query}"', "your words"))
    return style.worded(report.context)


def _header(report: Report, style: Style, counts: bool) -> Iterator[Line]:
    def field(label: str, value: str) -> tuple[Span, str]:
        return Span(f"{label}:", "bold"), f" {inert(value)}"

    # A model knows what it asked, and cannot use the command that would ask it again.
    if report.query is not None and not style.for_tool:
        yield prose(*field("Query", f'"{" ".join(report.query.split())}"'))
    if counts and not style.for_tool:
        yield verbatim(*field("Translation", shell_words(report.translation) or "."))
        yield prose(*field("Index Status", report.index))
    if counts:
        yield prose(*field("Found", counted(report.total, "file")))
    if report.missing_words:
        yield prose(*field("Not in this tree", ", ".join(report.missing_words)))


def _commits(report: Report, style: Style) -> Iterator[Line]:
    if report.commits:
        yield prose(Span("Commits:", "bold"))
    for commit in report.commits:
        yield from commit_lines(commit, style, with_paths=report.total > 1)


def _files(heading: str, results: Sequence[Result], style: Style, explain: bool) -> Iterator[Line]:
    if results:
        yield prose(Span(heading, "bold"))
    for result in results:
        tags = Span(f" ({', '.join(result.tags)})" if result.tags else "", "tag")
        yield item(style.path(result.path), tags, Span(_standing(result, style), "dim"))
        for line in _explanation(result) if explain else ():
            yield prose(Span(f"    {inert(line)}", "dim"), lead=4)


def _standing(result: Result, style: Style) -> str:
    """How the graph reached a file."""
    notes = [_RELATIONS.get(result.relation, result.relation)] if result.relation else []
    if result.via and len(result.via) > 1:
        notes.append("via " + " > ".join(style.path(each).text for each in result.via[1:]))
    return f" [{', '.join(notes)}]" if notes else ""


def _explanation(result: Result) -> Iterator[str]:
    if result.score is not None:
        shares = ", ".join(f"{name} {share:+g}" for name, share in (result.signals or {}).items())
        yield f"score {result.score:g}" + (f": {shares}" if shares else "")
    if result.why:
        yield "; ".join(result.why)


def _source(
    result: Result, passages: Sequence[Passage], report: Report, style: Style
) -> Iterator[Line]:
    """A file's passages, then the matching lines that are in none of them."""
    standing = _standing(result, style) if style.for_tool else ""
    yield prose("Matches in ", style.path(result.path), standing, ":")
    matched = () if report.matches_are_samples else {each.line for each in result.matches}
    yield from passage_lines(passages, matched, style)
    if not passages:
        yield from _matches(result, report.pattern, style)
    elif not report.matches_are_samples:
        shown = {line for each in passages for line in range(each.line, each.end_line + 1)}
        shown.update(each.heading_line for each in passages if each.heading and each.heading_line)
        rest = [each for each in result.matches if each.line not in shown]
        if rest:
            yield BLANK
        count = result.match_count - len(result.matches) + len(rest)
        yield from _matches(replace(result, matches=rest, match_count=count), report.pattern, style)


def _matches(result: Result, sought: str, style: Style) -> Iterator[Line]:
    # With context the lines are an excerpt, whose indentation means something.
    excerpt = any(match.kind == "context" for match in result.matches)
    margin = min((_indent(m.text) for m in result.matches if m.text.strip()), default=0)
    previous: Match | None = None
    for match in result.matches:
        if previous is not None and row_of(match) == row_of(previous):
            continue
        if excerpt and previous is not None and match.line > previous.line + 1:
            yield code([Span("  --", "dim")])
        start = margin if excerpt else _indent(match.text)
        spans = _marked(match, start, sought) if style.colour else _unmarked(match, start)
        if note := "" if excerpt else _note(match):
            spans += [Span("  "), Span(note, "note")]
        number = Span(f"{match.line}{'-' if match.kind == 'context' else ':'}", "line")
        gutter = ("  ", number, " " if any(each.text for each in spans) else "")
        yield code(gutter, *spans, shows=[ShownLine(result.path, match.line, match.text)])
        previous = match
    more = result.match_count - sum(match.kind != "context" for match in result.matches)
    if more > 0:
        yield prose(Span(f"  … {more} more", "dim"), lead=2)


def _unmarked(match: Match, start: int) -> list[Span]:
    return [Span(inert(match.text.rstrip()[start:]))]


def _marked(match: Match, start: int, sought: str) -> list[Span]:
    """The line from `start`, with the text sought in colour, or else the word where it matched."""
    text, at = match.text.rstrip(), (match.column or 0) - 1
    # A window on a long line has moved its columns.
    if at < start or text.startswith("…") or match.kind == "part":
        return _unmarked(match, start)
    end = at + len(sought)
    if not sought or text[at:end].lower() != sought.lower():
        end = at + (len(word[0]) if (word := re.match(r"[\w$]+", text[at:])) else 0)
    return [
        Span(inert(text[start:at])),
        Span(inert(text[at:end]), "match"),
        Span(inert(text[end:])),
    ]


def _note(match: Match) -> str:
    notes = []
    symbol = match.symbol if match.kind != "definition" else None
    if symbol and symbol.split(".")[-1] not in inert(match.text.strip()):
        notes.append(f"in {inert(symbol)}")
    if match.certainty == "name-only":
        notes.append("name-only")
    return f"[{', '.join(notes)}]" if notes else ""


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
