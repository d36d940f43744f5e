"""Which targets of a name-only edge are likely enough to follow."""

from collections.abc import Sequence
from functools import lru_cache

from codeq.core.facts import SELF, SINGLETON, SUPER
from codeq.core.shared_tuple import MANY, shared
from codeq.core.words import split
from codeq.frameworks.inflection import singular
from codeq.languages.containers import is_common, word_of
from codeq.symbols.binder import Binder
from codeq.symbols.guesses import is_test_double
from codeq.symbols.model import DISPATCH, NAMED_VALUES, RESOLVED, Edge, Meaning, Symbol, united

# An untraced name is believed anywhere if it has several words and at most this many definers.
_RARE = 3
# Every object has these, however few of the project's types define them.
_UNIVERSAL = frozenset(
    """tostring hashcode gethashcode compareto valueof tojson getname getvalue getmessage isempty
    asstr asref intoiter tos""".split()
)


def likely_targets(binder: Binder, edge: Edge) -> Sequence[Symbol]:
    if edge.certainty == RESOLVED:
        return edge.targets
    path, targets = edge.source.path, edge.targets
    named = named_by_variable(edge.receiver, targets)
    is_near = edge.kind == DISPATCH or edge.receiver == SELF
    if not is_near and binder.count_definers(targets[0].short_name, path) > _RARE:
        # This spares `_is_likely` the hundreds of far definitions that a common name has.
        targets = _in_sight(binder, path, targets)
    likely = [each for each in targets if _is_likely(binder, edge, each)]
    return likely + [s for s in named if not (s in likely or is_test_double(binder.view, path, s))]


def named_by_variable(receiver: str, symbols: Sequence[Symbol]) -> Sequence[Symbol]:
    """`order.cancel` is probably that of `Order`, where nothing says what `order` holds."""
    if not receiver.startswith(NAMED_VALUES):
        return ()
    word = word_of(receiver.rpartition(".")[2].lstrip("@"))
    named = [each for each in symbols if owner_word(each) == word]
    return named if len(named) <= _RARE else ()


def may_guess_likely(binder: Binder, path: str, symbols: Sequence[Symbol]) -> bool:
    """False if a file's guesses at these are all unlikely, but for those on `self`."""
    names = {each.short_name for each in symbols}
    is_rare = any(_is_rare(binder, name, path) for name in names)
    return is_rare or bool(symbols and _in_sight(binder, path, shared(tuple(symbols))))


def _is_rare(binder: Binder, name: str, user: str) -> bool:
    return binder.count_definers(name, user) <= _RARE and len(split(name)) > 1


def _in_sight(binder: Binder, path: str, symbols: Meaning) -> Meaning:
    """Those in a file, in what it imports, or beside it."""
    linked, siblings = binder.file(path).linked, binder.file(path).siblings
    if len(symbols) <= MANY + len(linked) + len(siblings):
        return tuple(s for s in symbols if s.path in linked or s.path in siblings or s.path == path)
    places = _places_by_path(symbols)
    found = (at for each in {path, *linked, *siblings} for at in places.get(each, ()))
    return tuple(symbols[at] for at in sorted(found))


@lru_cache(maxsize=256)
def _places_by_path(symbols: Meaning) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for at, each in enumerate(symbols):
        places.setdefault(each.path, []).append(at)
    return places


def called_targets(binder: Binder, edge: Edge) -> Sequence[Symbol]:
    """Those that a name-only call probably runs. Unlike `likely_targets`, it errs on the few."""
    name, holder = edge.targets[0].short_name, _held_word(binder, edge)
    targets = [s for s in edge.targets if not is_test_double(binder.view, edge.source.path, s)]
    # `comment.as_json` is probably that of `Comment`.
    if named := [s for s in targets if owner_word(s) == holder != ""]:
        return named if len(named) <= _RARE else ()
    if is_common(name):
        return ()
    likely = [s for s in likely_targets(binder, edge) if not _is_unrelated(binder, edge, s)]
    is_telling = len(split(name)) > 1 or name.endswith(("?", "!"))
    is_own = edge.receiver == SELF or (not edge.receiver and "." not in edge.targets[0].name)
    if is_own or (is_telling and edge.receiver):
        return likely if len(likely) <= _RARE else ()
    return likely if len(targets) == 1 else ()


def _held_word(binder: Binder, edge: Edge) -> str:
    """`shop.orders.find(id)` gives an order."""
    rows, _, last = edge.receiver.rpartition(".")
    rules = binder.file(edge.source.path).rules
    if rules.model_scopes and last.rstrip("!") in (*rules.model_finders, "new", "build"):
        return word_of(singular(rows.rpartition(".")[2]))
    return receiver_word(edge)


def _is_unrelated(binder: Binder, edge: Edge, symbol: Symbol) -> bool:
    """A class's bare call is its library's, sooner than that of a class which it never names."""
    file = binder.file(edge.source.path)
    if edge.receiver or edge.kind == DISPATCH or not file.rules.mixin_modules:
        return False
    if symbol.path == edge.source.path or symbol.path in file.linked:
        return False
    ours, theirs = binder.type_of(edge.source.path, edge.line, SELF), binder.owners_of(symbol)
    kinds = {d.kind for each in (*ours, *theirs) for d in binder.definitions(each)}
    return bool(ours and theirs and kinds == {"class"}) and not any(
        a in binder.type_and_supertypes(b) or b in binder.type_and_supertypes(a)
        for a in ours
        for b in theirs
    )


def receiver_word(edge: Edge) -> str:
    return word_of(edge.receiver.rpartition(".")[2].removesuffix("()").lstrip("@$"))


def owner_word(member: Symbol) -> str:
    return word_of(member.name.rpartition(".")[0].rpartition(".")[2])


def _is_likely(binder: Binder, edge: Edge, symbol: Symbol) -> bool:
    """`x.get()` proves nothing, but `x.set_password()` does, as may a file's imports."""
    path, name, definition = edge.source.path, symbol.short_name, binder.definitions(symbol)[0]
    if edge.receiver == SUPER or is_test_double(binder.view, path, symbol):
        return False
    if edge.kind == DISPATCH:
        # What a base class calls on itself matters only to the users of this subclass.
        return edge.receiver not in ("", SELF)
    is_universal = name.replace("_", "").lower() in _UNIVERSAL
    if _is_rare(binder, name, path) and not is_universal and definition.kind != "field":
        return True
    if SINGLETON in definition.modifiers and edge.receiver not in ("", SELF):
        return False  # `list.push` is no call of a class's own `push`
    if edge.receiver == SELF and definition.container:
        # A base class may use what only its subclasses define.
        owners = binder.owner(symbol.path, definition.container)
        above = united(map(binder.type_and_supertypes, owners))
        return any(each in above for each in binder.type_of(path, edge.line, SELF))
    file = binder.file(path)
    is_beside = symbol.path in file.siblings and path not in binder.definers(name)
    return symbol.path == path or symbol.path in file.linked or is_beside
