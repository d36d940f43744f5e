"""What `map` prints."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from codeq.core.lines import counted, shortened
from codeq.features.inventory.items import Item
from codeq.features.inventory.kinds import KINDS
from codeq.features.map.application import Brief
from codeq.features.map.project_map import MainFile, MainPart, ProjectMap
from codeq.features.map.services import ServiceLink
from codeq.languages.conventions import EntryPoint
from codeq.render.diagrams import mermaid_string
from codeq.render.documents import Document
from codeq.render.lines import Line, ShownLine, Span, item, paragraphs, prose, verbatim
from codeq.render.outlines import symbol_fields
from codeq.render.style import Style, inert

_LANGUAGES_SHOWN = 4
_NAME_WIDTH = 60
_CONTENTS_WIDTH = 72
# Where each list's nth item stands among all: its first place, and the step to the next.
_PACE = {
    "entry_points": (0.0, 4.0),
    "parts": (0.5, 1.5),
    "files": (1.0, 1.0),
    "commands": (2.0, 3.0),
    "inventories": (3.0, 3.0),
    "services": (2.0, 1.5),
}
_INTRODUCTION_PLACE = 2.5


class _Introduction(str):
    """The README's words. It is a record, so that a small budget can do without it."""


_Record = _Introduction | EntryPoint | MainPart | MainFile | Item | Brief | ServiceLink
Kind = TypeVar("Kind")


def map_document(overview: ProjectMap) -> Document:
    identity, warnings = overview.identity, overview.warnings
    placed: list[tuple[float, _Record]] = [
        (first + at * step, record)
        for name, (first, step) in _PACE.items()
        for at, record in enumerate(getattr(overview, name))
    ]
    if identity.introduction:
        place = _INTRODUCTION_PLACE if identity.description else -1
        placed.append((place, _Introduction(identity.introduction)))
    records = [record for _, record in sorted(placed, key=lambda pair: pair[0])]

    def text(shown: Sequence[_Record], style: Style) -> list[Line]:
        sections = {
            "Entry points": [_entry_line(each, style) for each in _only(EntryPoint, shown)],
            "Commands": [_command_line(each, style) for each in _only(Item, shown)],
            "The application": [_brief_line(each) for each in _only(Brief, shown)],
            "Calls between parts": list(_service_lines(_only(ServiceLink, shown))),
            "Main parts": [_part_line(each, style) for each in _only(MainPart, shown)],
            "Central files and symbols": [
                _file_line(each, style) for each in _only(MainFile, shown)
            ],
        }
        listed = (
            [prose(Span(f"{title}:", "bold")), *items] for title, items in sections.items() if items
        )
        return paragraphs([_heading(overview, _only(_Introduction, shown), style), *listed])

    def fields(shown: Sequence[_Record]) -> dict[str, Any]:
        return {
            "root": overview.root,
            "path": overview.path or ".",
            "name": identity.name,
            "description": identity.description or None,
            "manifest": identity.manifest or None,
            "readme": identity.readme or None,
            "introduction": next(iter(_only(_Introduction, shown)), None),
            "languages": overview.languages,
            "left_out": overview.left_out,
            "entry_points": [_entry_fields(each) for each in _only(EntryPoint, shown)],
            "commands": [_command_fields(each) for each in _only(Item, shown)],
            "inventories": [each._asdict() for each in _only(Brief, shown)],
            "services": [each._asdict() for each in _only(ServiceLink, shown)],
            "parts": [_part_fields(each) for each in _only(MainPart, shown)],
            "files": [_file_fields(each) for each in _only(MainFile, shown)],
            "warnings": list(warnings),
        }

    return Document("items", records, text, fields, warnings=warnings, found=bool(records))


def services_diagram(overview: ProjectMap) -> Document:
    def text(shown: Sequence[ServiceLink], style: Style) -> Iterator[Line]:
        folders = dict.fromkeys(end for each in shown for end in (each.caller, each.callee))
        ids = {folder: f"n{at}" for at, folder in enumerate(folders)}
        yield verbatim("flowchart LR")
        yield from (verbatim(f"  {id}[{mermaid_string(name)}]") for name, id in ids.items())
        for each in shown:
            arrow = "-.->" if each.is_guess else "-->"
            yield verbatim(f"  {ids[each.caller]} {arrow}|{each.kind}| {ids[each.callee]}")

    links = overview.services
    warnings = [*overview.warnings, *["no call from one part to another was found"] * (not links)]
    return Document("links", links, text, lambda shown: {}, warnings=warnings, found=bool(links))


def _service_lines(links: Sequence[ServiceLink]) -> Iterator[Line]:
    callees: dict[str, list[str]] = {}
    for each in links:
        how = each.kind + ", a guess" * each.is_guess
        callees.setdefault(each.caller, []).append(f"{each.callee} ({how})")
    yield from (item(inert(f"{name} -> {', '.join(all)}")) for name, all in callees.items())


def _only(kind: type[Kind], records: Sequence[_Record]) -> list[Kind]:
    return [each for each in records if isinstance(each, kind)]


def _heading(overview: ProjectMap, introductions: Sequence[str], style: Style) -> Iterator[Line]:
    identity = overview.identity
    name = Span(inert(identity.name), "bold")
    # The README often opens with the manifest's own sentence.
    gist = identity.description.lower().split(" ", 1)[-1].rstrip(".。")
    is_repeated = any(gist in each.lower() for each in introductions)
    yield prose(name, "" if is_repeated or not gist else f": {inert(identity.description)}")
    yield from (prose(style.path(identity.readme), f": {inert(each)}") for each in introductions)
    languages = [f"{name} {count}" for name, count in overview.languages.items()]
    languages[_LANGUAGES_SHOWN:] = ["…"] if languages[_LANGUAGES_SHOWN:] else []
    code = f"Source: {counted(sum(overview.languages.values()), 'file')}"
    code += f" ({', '.join(languages)})." if languages else "."
    left_out = ", ".join(
        f"{'not code' if role == 'other' else role} {count}"
        for role, count in overview.left_out.items()
    )
    yield prose(f"{code} Left out: {left_out}." if left_out else code)


def _entry_line(entry: EntryPoint, style: Style) -> Line:
    place = style.path(entry.path), Span(f":{entry.line}" if entry.line else "", "line")
    words = f"{entry.kind} {shortened(entry.name, _NAME_WIDTH)}".rstrip()
    starts = f", starts at {shortened(entry.symbol, _NAME_WIDTH)}" if entry.symbol else ""
    shows = [ShownLine(entry.path, entry.line)] if entry.line else []
    return item(*place, f": {inert(words + starts)}", shows=shows)


def _command_line(command: Item, style: Style) -> Line:
    name, (_, path, line) = inert(shortened(command.name, _NAME_WIDTH)), command.place
    source = Span(" (", "dim"), style.path(path), Span(f":{line}", "line"), Span(")", "dim")
    return item(f"{command.details['purpose']}: {name}", *source, shows=[ShownLine(path, line)])


def _brief_line(brief: Brief) -> Line:
    names = inert(shortened(", ".join(brief.names), 2 * _CONTENTS_WIDTH))
    more = Span(f" (list {brief.kind})", "dim")
    return item(f"{counted(brief.total, KINDS[brief.kind])}: {names}", more)


def _command_fields(command: Item) -> dict[str, Any]:
    place = {"path": command.place.path, "line": command.place.line}
    return {"name": command.name, "purpose": command.details["purpose"], **place}


def _part_line(part: MainPart, style: Style) -> Line:
    names = [each.partition(".")[0] or each for each in part.contents]
    while len(names) > 1 and len(", ".join(names)) > _CONTENTS_WIDTH:
        names.pop()
    folder = style.path(part.path or "."), Span("/" if part.is_whole else "/*", "path")
    size = Span(f"({counted(part.files, 'file')})", "dim")
    return item(*folder, " ", size, *_listed(names, part.summary))


def _file_line(file: MainFile, style: Style) -> Line:
    names = [each.qualified_name for each in file.symbols]
    return item(style.path(file.path), *_listed(names, file.summary))


def _listed(names: Sequence[str], summary: str) -> tuple[str, Span]:
    listed = ", ".join(shortened(each, _NAME_WIDTH) for each in dict.fromkeys(names))
    return inert(listed and f": {listed}"), Span(inert(summary and f" - {summary}"), "dim")


def _entry_fields(entry: EntryPoint) -> dict[str, Any]:
    return {key: value or None for key, value in entry._asdict().items() if key != "is_internal"}


def _part_fields(part: MainPart) -> dict[str, Any]:
    return {
        "path": part.path or ".",
        "files": part.files,
        "recursive": part.is_whole,
        "summary": part.summary or None,
        "contents": list(part.contents),
    }


def _file_fields(file: MainFile) -> dict[str, Any]:
    return {
        "path": file.path,
        "score": round(file.score, 3),
        "importers": file.importers,
        "summary": file.summary or None,
        "symbols": [symbol_fields(each) for each in file.symbols],
    }
