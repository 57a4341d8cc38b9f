"""What an expression can be known to give before it runs: enough to catch a misspelling."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from refgen.frozen import frozen
from refgen.values.types import Type


@frozen
class Kind:
    number: bool = False
    words: frozenset[str] = frozenset()
    text: bool = False
    item: Kind | None = None
    fields: dict[str, Kind] | None = None
    unknown: bool = False
    # The declared type, when all its values have the same one.
    type: Type | None = None
    # The choices, lowest first, of each type that its values may come from.
    orders: frozenset[tuple[str, ...]] = frozenset()
    # For a variable that is set from other types than its own: the type that it is read as.
    reordered_by: Type | None = None

    @property
    def only_words(self) -> bool:
        return bool(self.words or self.text) and not (self.number or self.unknown or self.item)

    @property
    def closed(self) -> bool:
        """Whether every word that it can be is known."""
        return not (self.text or self.unknown) and self != NOTHING


NOTHING = Kind()
UNKNOWN = Kind(unknown=True)
NUMBER = Kind(number=True)
TEXT = Kind(text=True)


def words(*spellings: str) -> Kind:
    return Kind(words=frozenset(spellings))


def list_of(item: Kind) -> Kind:
    return Kind(item=item)


def kind_of(type: Type) -> Kind:
    return Kind(
        number=type.numeric or type.kind == "yes/no" or bool(type.numbers),
        words=frozenset(type.words),
        text=type.kind in ("text", "hex"),
        item=kind_of(type.item) if type.item else None,
        fields={name: kind_of(inner) for name, inner in type.fields.items()} or None,
        type=type,
        orders=frozenset([tuple(type.scale.ranks)] if type.choices else []),
    )


def either(kinds: Iterable[Kind]) -> Kind:
    return reduce(_either, kinds, NOTHING)


def _either(one: Kind, other: Kind) -> Kind:
    if NOTHING in (one, other) or one is other:
        return other if one == NOTHING else one
    fields = one.fields or other.fields
    if one.fields and other.fields:
        fields = {
            name: _either(one.fields.get(name, NOTHING), other.fields.get(name, NOTHING))
            for name in one.fields | other.fields
        }
    joined = Kind(
        number=one.number or other.number,
        words=one.words | other.words,
        text=one.text or other.text,
        item=_either(one.item, other.item) if one.item and other.item else one.item or other.item,
        fields=fields,
        unknown=one.unknown or other.unknown,
        orders=one.orders | other.orders,
    )
    # A bare choice beside a value of its type leaves the type as it is.
    for typed, bare in ((one, other), (other, one)):
        if typed.type and (bare.type is typed.type or bare == Kind(words=bare.words & typed.words)):
            return replace(joined, type=typed.type)
    return joined


def shallow(kind: Kind, room: int = 2_000) -> Kind:
    """The kind with its deep parts forgotten, so that records of records cost little."""
    if not (kind.item or kind.fields):
        return kind
    if not room:
        return UNKNOWN
    share = room // (2 + len(kind.fields or ()))
    fields = kind.fields and {name: shallow(each, share) for name, each in kind.fields.items()}
    return replace(kind, item=kind.item and shallow(kind.item, share), fields=fields)
