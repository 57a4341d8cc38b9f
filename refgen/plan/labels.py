"""Which of the author's words head a column."""

from collections.abc import Mapping

from refgen.values.rich import keeping, strung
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
    is_said = unit.casefold() in label.casefold().split()
    return label if is_said else keeping(f"{label} ({unit})", label)


def full_header(name: str, type: Type, always_unit: bool = False) -> str:
    return strung(", ", filter(None, (type.group, header(name, type, always_unit))))


def corner(name: str, type: Type, caption: str, always_unit: bool = True) -> str:
    """A grid's corner. A caption that only names what runs down gives way to its label."""
    names = ("", name, name.replace("_", " "), type.label.casefold())
    return header(name, type, always_unit) if caption.casefold() in names else caption


def input_titles(inputs: Mapping[str, Type], caption: str = "") -> dict[str, str]:
    """A grid's caption is the title of its first input."""
    captions = dict(zip(inputs, [caption], strict=False))
    return {name: corner(name, type, captions.get(name, "")) for name, type in inputs.items()}
