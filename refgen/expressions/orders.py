"""Choices that pass between types, and which type's order they follow."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from refgen.expressions.kinds import Kind, kind_of
from refgen.values.types import Type

MIXED = (
    "This puts in order the choices of two types that list the same words in different orders, "
    "so its result is in doubt. Give the types one order, or different words."
)


def declared_as(kind: Kind, type: Type | None) -> Kind:
    """A variable with a declared type follows its order, wherever its choice came from."""
    if not (type and type.choices and kind.words <= type.words.keys() and are_mixed([kind])):
        return kind
    # A band or ratio would lose its number.
    if kind.number and not type.numbers:
        return kind
    return replace(kind, orders=kind_of(type).orders, reordered_by=type)


def are_mixed(kinds: Iterable[Kind]) -> bool:
    for one, other in combinations({order for kind in kinds for order in kind.orders}, 2):
        shared = set(one) & set(other)
        if [word for word in one if word in shared] != [word for word in other if word in shared]:
            return True
    return False
