"""Choices that pass between types: which order they follow, and slips made on the way."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations

from refgen.expressions.kinds import Kind, kind_of
from refgen.values.types import Type

MIXED = (
    "This may be a choice of two types that put the same words in different orders, so odds "
    "that depend on its order may be wrong. First set an output of the type that you mean."
)


def declared_as(kind: Kind, type: Type | None) -> Kind:
    """A variable with a declared type follows its order, wherever its choice came from."""
    if not type or not type.choices or not kind.words <= type.words.keys():
        return kind
    own = kind_of(type).orders
    return replace(kind, orders=own, reordered_by=type) if kind.orders - own else kind


def are_mixed(kind: Kind) -> bool:
    for one, other in combinations(kind.orders, 2):
        shared = set(one) & set(other)
        if [word for word in one if word in shared] != [word for word in other if word in shared]:
            return True
    return False
