"""The fixed words on cards. The renderers print them, and the verifier looks for them."""

from __future__ import annotations

from refgen.model.rules import Rule, Table
from refgen.problems import listed
from refgen.values.types import Type

NOTHING = "–"
ANY = "Any"
CHANCE = "Chance"
MEAN = "Mean"
REF = "§"
OTHERWISE = "Otherwise"
CONDITION = "Condition"
MODIFIER = "Modifier"
EACH = "each"
LIMIT = "The total is kept"
GIVEN = "Given:"
SHOWS = "Shows:"
THE_CHANCE = "the chance"
MEAN_OF = "the mean of"
EXAMPLE = "Example"
RESULT = "Outcome:"
ODDS_OF = "Odds of"
MEAN_LINE = "Mean of"
REVISION = "rev."
CONTINUED = "(continued)"
FINGERPRINT = "Data"
# An example that gives no rolls is walked with the dice that this seed throws.
EXAMPLE_SEED = 1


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


def corner(rule: Rule, caption: str) -> str:
    """A grid's corner. A caption that only names the input gives way to its label."""
    name, type = next(iter(rule.inputs.items()))
    names = ("", name, name.replace("_", " "), type.label.casefold())
    return header(name, type, always_unit=True) if caption.casefold() in names else caption


def first_fit(table: Table) -> str:
    """What `match: first` asks of the reader."""
    return f"Use the first row{' and the first column' * bool(table.grid_width)} that fits."


def summary(rule: Rule) -> str:
    """Stands in for a formula or procedure that has no text."""
    inputs, outputs = (
        listed((type.label_for(name) for name, type in fields.items()), most=len(fields))
        for fields in (rule.inputs, rule.outputs)
    )
    return f"Gives {outputs} from {inputs}." if inputs else f"Gives {outputs}."
