"""The report that people read."""

import re
from collections.abc import Iterator, Sequence

from codeq.core.lines import counted
from codeq.core.results import Match, Report, Result
from codeq.render.style import Style, inert

_RELATIONS = {"imports": "imported", "imported-by": "importer", "reexports": "re-exports"}


def report_text(report: Report, style: Style, explain: bool, cut_note: str) -> str:
    """`cut_note` says what was left out, if anything was."""
    blocks = [list(_header(report, style))]
    if report.results:
        blocks.append([style.paint("bold", "Files:"), *_files(report.results, style, explain)])
    sought = _sought(report.translation)
    blocks += [list(_matches(each, sought, style)) for each in report.results if each.matches]
    if report.near:
        heading = style.paint("bold", "Weak matches, which are not results:")
        blocks.append([heading, *_files(report.near, style, explain)])
    notes = [f"[Truncated: {cut_note}]"] if cut_note else []
    if report.skipped:
        notes.append(f"[Skipped: {counted(report.skipped, 'file')}; `codeq status` says why]")
    notes.append(f"[Context: {inert(report.context)}]")
    blocks.append([style.paint("dim", note) for note in notes])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def shell_words(arguments: Sequence[str]) -> str:
    """Arguments as they would be typed, with only the value of `--flag=value` quoted."""
    words = []
    for argument in arguments:
        flag = found[0] if (found := re.match(r"--[a-z-]+=", argument)) else ""
        value = argument[len(flag) :]
        if not re.fullmatch(r"[\w@%+:,./-]+", value):
            value = "'" + value.replace("'", "'\"'\"'") + "'"
        words.append(flag + value)
    return " ".join(words)


def _header(report: Report, style: Style) -> Iterator[str]:
    fields = {
        "Query": None if report.query is None else f'"{" ".join(report.query.split())}"',
        "Translation": shell_words(report.translation) or ".",
        "Index Status": report.index,
        "Found": counted(report.total, "file"),
        "Not in this tree": ", ".join(report.missing_words) or None,
    }
    for label, value in fields.items():
        if value is not None:
            yield f"{style.paint('bold', label + ':')} {inert(value)}"


def _files(results: Sequence[Result], style: Style, explain: bool) -> Iterator[str]:
    for result in results:
        tags = style.paint("tag", f" ({', '.join(result.tags)})" if result.tags else "")
        yield f"- {style.path(result.path)}{tags}{style.paint('dim', _standing(result, style))}"
        if explain:
            yield from (style.paint("dim", f"    {inert(line)}") for line in _explanation(result))


def _standing(result: Result, style: Style) -> str:
    """How the graph reached a file."""
    notes = [_RELATIONS.get(result.relation, result.relation)] if result.relation else []
    if result.via and len(result.via) > 1:
        notes.append("via " + " > ".join(map(style.plain().path, result.via[1:])))
    return f" [{', '.join(notes)}]" if notes else ""


def _explanation(result: Result) -> Iterator[str]:
    if result.score is not None:
        shares = ", ".join(f"{name} {share:+g}" for name, share in (result.signals or {}).items())
        yield f"score {result.score:g}" + (f": {shares}" if shares else "")
    if result.why:
        yield "; ".join(result.why)


def _matches(result: Result, sought: str, style: Style) -> Iterator[str]:
    yield f"Matches in {style.path(result.path)}:"
    # With context the lines are an excerpt, whose indentation means something.
    excerpt = any(match.kind == "context" for match in result.matches)
    margin = min((_indent(m.text) for m in result.matches if m.text.strip()), default=0)
    previous: Match | None = None
    for match in result.matches:
        if previous is not None and match.line == previous.line:
            continue
        if excerpt and previous is not None and match.line > previous.line + 1:
            yield style.paint("dim", "  --")
        start = margin if excerpt else _indent(match.text)
        text = _marked(match, start, sought, style)
        number = style.paint("line", f"{match.line}{'-' if match.kind == 'context' else ':'}")
        note = "" if excerpt else _note(match)
        yield f"  {number} {text}  {style.paint('dim', note)}".rstrip(" ")
        previous = match
    more = result.match_count - sum(match.kind != "context" for match in result.matches)
    if more > 0:
        yield style.paint("dim", f"  … {more} more")


def _sought(translation: Sequence[str]) -> str:
    given = (each.partition("=") for each in translation)
    return next((value for flag, _, value in given if flag == "--content"), "")


def _marked(match: Match, start: int, sought: str, style: Style) -> str:
    """The line from `start`, with the text sought in colour, or else the word where it matched."""
    text, at = match.text.rstrip(), (match.column or 0) - 1
    # A window on a long line has moved its columns.
    if not style.colour or at < start or text.startswith("…"):
        return inert(text[start:])
    end = at + len(sought)
    if not sought or text[at:end].lower() != sought.lower():
        end = at + (len(word[0]) if (word := re.match(r"[\w$]+", text[at:])) else 0)
    return inert(text[start:at]) + style.paint("match", inert(text[at:end])) + inert(text[end:])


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
