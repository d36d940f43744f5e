"""Whether a use that cannot be traced could be of a given symbol at all."""

from codeq.core.facts import CALLABLE_KINDS, SELF, SUPER, VALUE_KINDS, Definition, Reference
from codeq.graph.binder import Binder
from codeq.graph.modules import Symbol

_FORWARDERS = ("method_missing", "__callStatic")
_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp")


def may_mean(binder: Binder, path: str, use: Reference, symbol: Symbol) -> bool:
    """Whether a use that could not be traced can be of this symbol at all."""
    home = binder.file(symbol.path)
    rules = binder.file(path).rules
    if rules.family not in ("", home.rules.family):
        return False
    definition = home.defined[symbol.name][0]
    if home.extended(definition):
        return path == symbol.path or not definition.signature.startswith("private")
    kinds = {each.kind for each in home.defined.get(definition.container, ())}
    if definition.container and not kinds & CALLABLE_KINDS and kinds != {"module"}:
        if _is_static(definition) and not _may_be_type(use.receiver):
            # Such a receiver is nearly always an instance, so only a rare name is a lead.
            return len(binder.definers(use.name)) == 1
        if rules.family in ("ruby", "php") and _is_elsewhere(binder, path, use, symbol):
            return False
        # A bare field may be a key in a struct literal.
        bare_fits = rules.implicit_self or definition.kind not in CALLABLE_KINDS
        return bool(use.receiver) or (bare_fits and not rules.explicit_imports)
    if kinds & CALLABLE_KINDS:
        return path == symbol.path and definition.kind in VALUE_KINDS
    if use.receiver in (SELF, SUPER) and not kinds:
        return False
    is_shared = definition.exported or symbol.path.endswith(_HEADERS)
    return is_shared or path == symbol.path or rules.privacy_is_advice


def _is_elsewhere(binder: Binder, path: str, use: Reference, symbol: Symbol) -> bool:
    """`Tag.create` is inherited from outside, and no use of an unrelated class's `create`."""
    owners = binder.owner(symbol.path, symbol.name.rpartition(".")[0])
    if any(each.kind != "class" for owner in owners for each in binder.definitions(owner)):
        return False  # a module or trait may be mixed into anything
    if binder.is_on_type(path, use):
        types = binder.receiver_types(path, use)
    elif not use.receiver and len(binder.definers(use.name)) > 1:
        types = binder.own_type(binder.file(path), use.line)
    else:
        return False
    pairs = [(owner, each) for owner in owners for each in types]
    is_related = any(a in binder.lineage(b) or b in binder.lineage(a) for a, b in pairs)
    forwards = any(binder.member(each, name) for each in types for name in _FORWARDERS)
    return not is_related and not forwards


def _is_static(definition: Definition) -> bool:
    return "static" in definition.signature.partition("(")[0].split()


def _may_be_type(receiver: str) -> bool:
    last = receiver.rpartition(".")[2]
    return receiver in ("", SELF, SUPER) or (last[:1].isupper() and not last.endswith(")"))
