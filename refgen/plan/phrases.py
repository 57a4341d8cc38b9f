"""For the old verifier only."""

from __future__ import annotations

from refgen.model.rules import Rule, Table
from refgen.plan.labels import corner as corner
from refgen.plan.labels import header as header
from refgen.plan.labels import unit_in_header as unit_in_header
from refgen.problems import listed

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
