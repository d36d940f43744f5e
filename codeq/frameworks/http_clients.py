"""HTTP requests that code sends. Clients and the wrappers around them differ little in form:
a call that is named for a method or for fetching, with a path among its first arguments."""

import re
from collections.abc import Iterator

from codeq.core.facts import TYPE_KINDS
from codeq.core.sites import BASE_URL, CONSUMES, HTTP_CALL, METHODS, WRAPPED, Segment, Site
from codeq.frameworks.annotations import annotated_routes, annotations_of
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.routing import VERBS, methods_in, paths_in
from codeq.languages.common.calls import Call, Value
from codeq.languages.common.source_file import SourceFile
from codeq.languages.common.string_parts import parts_of

_VERB = f"(?:{VERBS.lower()}|{VERBS.title()}|del)"
_BY_VERB = (
    rf"(?:[a-z]*+(?=[A-Z]))?{_VERB}(?:For(?:Object|Entity|Location)|(?:From|As)?(?:Json|JSON)"
    r"|String|Form|Stream|Request|_json)?(?:Async)?"
)
_GETS = r"\$?fetch|axios|ky|ajax|got|urlopen|use(?:SWR|Fetch)\w*|EventSource|Request|uri"
_OTHERS = (
    r"\w*?(?:[fF]etch|[rR]equest|[aA]pi|API|[hH]ttp)\w*|exchange|open|call|json|send|inject"
    rf"|do|Do|client|{VERBS}"
)
# Only a call with a slash or a URL's name close behind it is looked up in the tree.
_BEFORE_URL = (
    r"(?=(?:<[^()\n]{1,120}>)?[( ]"
    r"(?:(?:\w+\.)?[A-Z][A-Z_]*+[,)]|[^;/]{0,160}?(?:/|\bu[,).]|(?i:ur[li]|path|endpoint|base|resource))))"
)
_CALLED = r"""(?<![\w$])(?=[\w$]++[(<]|[a-z]{3,7}+ ["'])"""  # quicker to test than the names
_NAMES = rf"{_CALLED}(?:{_BY_VERB}|{_GETS}|{_OTHERS}){_BEFORE_URL}"
_CLIENT = r"(?i)http|api|client|axios|request|ajax|fetch|^(?:ky|\$|jQuery)$"
_NO_CLIENT = (
    r"(?i)mock(?!mvc)|nock|respx|responses|route|stub|cache|cookie|storage|^(?:os|fs|path)\b"
)
_URL_KEYS = "url uri path endpoint"
_START = r"https?://|/|\{[^{}]*\}/"
_RELATIVE = r"(?:\{[^{}]*\}|\./)?[A-Za-z][\w.-]*(?:[/?{]|$)"
_MAX_STEPS = 6  # from an argument to the strings that it may be
_MAX_POSITION = 3  # of the path, after a context and a method


def _requests(source: SourceFile) -> Iterator[Site]:
    for call in source.calls(_NAMES):
        if call.is_annotation or _is_no_client(call):
            continue
        options = [each for each in call.arguments.items if each.get(_URL_KEYS)]
        keyed = next(filter(None, (e.get(_URL_KEYS) for e in (call.arguments, *options))), None)
        for at, value in enumerate([keyed] if keyed else call.arguments.items[:_MAX_POSITION]):
            if _verb(value.string or value.name.rpartition(".")[2]):
                continue
            if urls := [u for each in choices(source, value) if (u := _url(source, call, each))]:
                if (methods := _methods(source, call, at)) is not None:
                    form = "" if call.name == "fetch" and not call.receiver else WRAPPED
                    for url in urls:
                        yield request_site(url, call.column, methods, form)
                break
            if not (value.name or value.call):
                break


def request_site(url: Segment, column: int, methods: tuple[str, ...], form: str = WRAPPED) -> Site:
    site = Site(HTTP_CALL, url.text, url.line, column, CONSUMES)
    return site._replace(segments=(url,), methods=methods, form=form)


def choices(source: SourceFile, value: Value, depth: int = _MAX_STEPS) -> list[Value]:
    """Both sides of a conditional, and a template without the calls that fill it in."""
    held = source.binding(value) or value
    inner: list[Value | None] = []
    if held.node.type in ("ternary_expression", "conditional_expression"):
        children = held.tree.children(held.node)
        first = held.node.child_by_field_name("consequence") or children[0]
        inner = [held.tree.value(each) for each in (first, children[-1])]
    elif held.call and held.call.name == "replace" and held.call.string(0).startswith(("{", ":")):
        inner = [held.call.receiver]
    found = [e for each in inner if each and depth for e in choices(source, each, depth - 1)]
    return found or [value]


def _is_no_client(call: Call) -> bool:
    start = [*call.earlier, call][0]
    if re.search(_NO_CLIENT, f"{call.root} {start.name}".strip()):
        return True
    # A server's route, or a fake one, is given a function of the request.
    last = call.argument(-1)
    return bool(last and re.match(r"_?(?:req|request|ctx|\{)$", "".join(last.parameters[:1])))


def _url(source: SourceFile, call: Call, value: Value) -> Segment | None:
    found = next(iter(paths_in(source, _held(source, value), call.line)), None)
    inner = (source.binding(value) or value).call
    if inner and not (found and "/" in found.text):
        # What makes a whole URL of a path, as `urljoin(base, "/a")` does.
        given = (p for each in inner.arguments.items[:2] for p in paths_in(source, each, call.line))
        is_maker = re.search(r"(?i)ur[li]|endpoint", f"{inner.root} {inner.name}")
        found = next((p for p in given if is_maker and re.match(_START, p.text)), None)
    if found is None or value.items:
        return None
    found = _with_field(source, source.binding(value) or value, found)
    found = _with_constants(source, found)
    return as_url(found, call.line, bool(re.search(_CLIENT, call.root or call.name)))


def as_url(found: Segment, line: int, is_client: bool) -> Segment | None:
    """Without its query. Only a sure client's may be relative."""
    text, names = found.text, []
    for each in found.constants:
        if re.fullmatch(r"[\w.$@]+", each):
            names.append(each)
        else:
            text = text.replace(f"{{{each}}}", "{value}")
    text = re.split(r"[?#](?!\{)|\?", text)[0]
    is_constant = re.fullmatch(r"\{(?:[\w.]+\.)?[A-Z][A-Za-z_\d.]*\}", text)
    fits = re.match(_START, text) or is_constant or (is_client and re.match(_RELATIVE, text))
    return Segment(text, line, constants=tuple(names)) if fits and " " not in text else None


def _with_field(source: SourceFile, value: Value, url: Segment) -> Segment:
    """With the path put in that `this.url` holds, where the URL starts with it."""
    start = next((each for each in parts_of(value) if each), "")
    if isinstance(start, str) or (held := _held(source, start)) is start:
        return url
    for each in paths_in(source, held, url.line)[:1]:
        if "/" in each.text:
            text = url.text.replace(f"{{{start.name}}}", each.text, 1)
            return url._replace(text=text, constants=(*each.constants, *url.constants[1:]))
    return url


def _with_constants(source: SourceFile, url: Segment) -> Segment:
    """With the file's own put in where they name the resource, as a handler's senders are sought
    by that word. A prefix such as `API` is looked up later."""
    is_wordless = "/" in url.text and not re.search(r"\w", re.sub(r"\{[^{}]*\}", "", url.text))
    for name in url.constants:
        if name in source.top_level_names and (name[0].islower() or is_wordless):
            given = [each.string or "" for each in source.assigned(re.escape(name))]
            if len(given) == 1 and re.fullmatch(r"[\w/-]+", given[0]):
                others = tuple(each for each in url.constants if each != name)
                url = url._replace(text=url.text.replace(f"{{{name}}}", given[0]), constants=others)
    return url


def _held(source: SourceFile, value: Value) -> Value:
    """For `self.url`, what it was last given above."""
    if field := re.fullmatch(r"(?:self|\$?this)\.(\w+)", value.name):
        above = [each for each in source.assigned(field[1]) if each.position < value.position]
        return above[-1] if above else value
    return value


def _methods(source: SourceFile, call: Call, at: int) -> tuple[str, ...] | None:
    """Empty if the method is not known, and None if this is no request."""
    items = [source.binding(each) or each for each in call.arguments.items]
    if re.fullmatch(f"{_BY_VERB}|{VERBS}", call.name):
        return _verb(re.findall(f"{_VERB}|{VERBS}", call.name)[-1])
    # A builder is told its method before the URL or after it.
    chain = (*call.earlier, *call.later) if call.name == "uri" else ()
    told = [each for step in chain if step.name == "method" for each in step.arguments.items[:1]]
    words = [each.name for each in chain]
    words += [each.string or each.name.rpartition(".")[2] for each in (*told, *items[: at + 2])]
    if (named := next(filter(None, map(_verb, words)), ())) or told:
        return named
    if call.name in ("open", "call", "json", "send", "do", "Do", "client"):
        return () if at == 0 and re.search(_CLIENT, call.root) and call.name != "open" else None
    for each in (call.arguments, *items):
        if given := each.get("method type Method"):
            return methods_in(given.text)
    is_plain = len(items) == 1 or all(
        re.fullmatch(r"\{(?:(?!\.{3}|\bmethod\b).)*", e.text, re.S) for e in items[1:]
    )
    return ("GET",) if is_plain and re.fullmatch(f"{_GETS}|fetch\\w+", call.name) else ()


def _verb(word: str) -> tuple[str, ...]:
    word = word.removeprefix("Method").upper()
    return ("DELETE",) if word == "DEL" else (word,) if word in METHODS else ()


def _declared(source: SourceFile) -> Iterator[Site]:
    """The methods of an interface from which Feign, Retrofit or Spring makes a client."""
    if "@FeignClient" in source.text:
        routes = annotated_routes(source, f"(?:{VERBS.title()}|Request)Mapping", "Mapping")
    elif "retrofit2" in source.text:
        routes = annotated_routes(source, VERBS)
    else:
        routes = annotated_routes(source, f"(?:{VERBS.title()}|Http)Exchange", "Exchange")
    feign = annotations_of(source, "FeignClient").items()
    start = next(
        (calls[0].string(None, "path") for of, calls in feign if of.kind in TYPE_KINDS), ""
    )
    for each in routes:
        segments = (Segment(start, each.line), *each.segments)
        site = Site(HTTP_CALL, start + each.name, each.target.line, role=CONSUMES, form=WRAPPED)
        yield site._replace(segments=segments, methods=each.methods)


def _bases(source: SourceFile) -> Iterator[Site]:
    for value in source.assigned(_BASE_NAMES):
        for each in paths_in(source, value, value.position[0]):
            path = re.sub(r"^(?:https?://[^/]*|\{[^{}]*\})", "", each.text).strip("/")
            if re.fullmatch(r"[\w/.-]+", path):
                yield Site(BASE_URL, f"/{path}", each.line)


_BASE_NAMES = "baseURL|baseUrl|base_url|prefixUrl|apiUrl|basePath"
_CUES = (
    r"""/(?<=["'`}]/)[\w{$%#]""",
    r"""http(?<=["'`]http)s?://[^\s"'`/]++/""",
    r"(?:Url|URL|_url) \+",
    r"JoinPath\(",
    r"axios\b",
    r"this\.http\.",
    r"api\.(?:get|post)",
)

FRAMEWORK = Framework(
    "HTTP clients",
    readers=(
        Reader(_requests, _CUES),
        Reader(_declared, ("@FeignClient", r"retrofit2\.http", r"service\.annotation\.")),
        Reader(_bases, (r"base(?:URL|Url|_url|Path) ?[:=]", r"(?:prefix|api)Url ?[:=]")),
    ),
)
