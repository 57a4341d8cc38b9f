"""Which of the author's words head a column."""

from refgen.model.rules import Rule
from refgen.values.types import Type

# Signs that are the same in every language: an empty cell, and the head of the section numbers.
NOTHING = "–"
REF = "§"


def unit_in_header(type: Type) -> bool:
    """A unit heads its column, unless some cells are words that it does not fit."""
    return bool(type.unit) and type.numeric and not (type.labels or type.also)


def header(name: str, type: Type, always_unit: bool = False) -> str:
    """What heads a column. Inputs and means are bare numbers, so they ask for `always_unit`."""
    label = type.label_for(name)
    if not type.unit or not (always_unit or unit_in_header(type)):
        return label
    unit = type.unit[1]
    return label if unit.casefold() in label.casefold().split() else f"{label} ({unit})"


def full_header(name: str, type: Type, always_unit: bool = False) -> str:
    return ", ".join(filter(None, (type.group, header(name, type, always_unit))))


def corner(rule: Rule, caption: str) -> str:
    """A grid's corner. A caption that only names the input gives way to its label."""
    name, type = next(iter(rule.inputs.items()))
    names = ("", name, name.replace("_", " "), type.label.casefold())
    return header(name, type, always_unit=True) if caption.casefold() in names else caption
