"""The passages of a report, as people read them."""

from collections.abc import Container, Iterable, Iterator, Sequence

from codeq.core.lines import counted, shortened
from codeq.core.results import Callee, Caller, Passage
from codeq.render.highlighting import highlighted
from codeq.render.lines import Line, ShownLine, Span, code, paragraphs, prose
from codeq.render.style import Style, inert

_NAME_CHARS = 100
_INDENT, _SPACE, _NOTHING = Span("  "), Span(" "), Span("")


def passage_lines(passages: Iterable[Passage], matched: Container[int], style: Style) -> list[Line]:
    """Those of one file. The parts of a function stand together, under one title and in order.

    On a terminal, the numbers of the `matched` lines stand out.
    """
    wholes: dict[tuple[int | None, int], list[Passage]] = {}
    for each in passages:
        wholes.setdefault((each.heading_line, each.whole_end_line), []).append(each)
    in_order = (sorted(parts, key=lambda each: each.line) for parts in wholes.values())
    return paragraphs(_whole(parts, matched, style) for parts in in_order)


def _whole(parts: Sequence[Passage], matched: Container[int], style: Style) -> Iterator[Line]:
    top = parts[0]
    runs = [(each.line, each.lines) for each in parts]
    if top.heading is not None and top.heading_line:
        runs.insert(0, (top.heading_line, [top.heading]))
    if top.symbol or top.whole_end_line > top.whole_line:
        yield prose("  ", *_title(parts, style), lead=2)
    done = min(top.whole_line, runs[0][0]) - 1
    for first, texts in runs:
        yield from _left_out(done + 1, first - 1, style)
        coloured = highlighted([each.rstrip() for each in texts], top.language, style)
        for done, (text, spans) in enumerate(zip(texts, coloured, strict=True), first):
            number = Span(f"{done}:", "match" if done in matched else "line")
            gutter = (_INDENT, number, _SPACE if text.strip() else _NOTHING)
            yield code(gutter, *spans, shows=[ShownLine(top.path, done, text)])
    yield from _left_out(done + 1, top.whole_end_line, style)


def _left_out(first: int, last: int, style: Style) -> Iterator[Line]:
    """A tool's caller is given the range, which it can pass to `read`."""
    if last >= first:
        said = _range(first, last) if style.for_tool else counted(last - first + 1, "line")
        yield code(["  ", Span("…", "dim"), " "], Span(said, "dim"))


def _range(first: int, last: int) -> str:
    return f"lines {first}-{last}" if last > first else f"line {first}"


def _title(parts: Sequence[Passage], style: Style) -> Iterator[Span | str]:
    top = parts[0]
    first, last = top.whole_line, top.whole_end_line
    if top.symbol:
        yield from (Span(_name(top.symbol), "bold"), ", ")
    yield _range(first, last)
    callers = [each for part in parts for each in part.called_by]
    callees = [each for part in parts for each in part.calls or ()]
    links: dict[str, Sequence[Caller | Callee]] = {"called by": callers, "calls": callees}
    for label, linked in links.items():
        for place, each in enumerate(linked):
            yield ", " if place else f"; {label} "
            yield _name(each.name)
            if each.path != top.path:
                yield from (" (", style.path(each.path), f":{each.line})")


def _name(text: str) -> str:
    return inert(shortened(text, _NAME_CHARS))
