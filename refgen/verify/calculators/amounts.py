"""What each summed line adds, asked of the engine and not taken from the plan."""

from refgen.engine import Engine
from refgen.expressions.syntax import Expression
from refgen.model.rules import Modifier
from refgen.plan.calculators import Plan
from refgen.plan.calculators.calls import Sum
from refgen.plan.calculators.controls import Picks
from refgen.plan.calculators.totals import SummedLine
from refgen.problems import LimitError, RuleError
from refgen.values.numbers import Number
from refgen.values.runtime import number
from refgen.verify.read.text import Mismatch

# For each line, what it adds at each setting of the controls that it reads.
Amounts = dict[SummedLine, dict[tuple[int, ...], Number]]


def read_amounts(engine: Engine, plan: Plan) -> Amounts:
    amounts: Amounts = {}
    for total in plan.totals:
        for line in total.lines:
            amounts[line] = {}
            for chosen in plan.form.combinations(line.controls):
                picks = tuple(chosen.values())
                amounts[line][picks] = _adds(engine, line.modifier, total.sum, chosen)
    return amounts


def _adds(engine: Engine, line: Modifier, sum: Sum, picks: Picks) -> Number:
    """A line that the engine refuses adds nothing: the calculator has no answer for that case."""

    def worked_out(part: Expression | Number) -> Number:
        return number(engine.value(part, inputs)) if isinstance(part, Expression) else part

    try:
        inputs = sum.inputs(picks)
        if line.when and not engine.value(line.when, inputs):
            return 0
        times = worked_out(line.per) if line.per else 1
        return times and times * worked_out(line.amount)
    except LimitError:
        raise
    except RuleError:
        return 0


def added_by_options(plan: Plan, amounts: Amounts, name: str) -> tuple[Number, ...]:
    """What a control may say that each of its options adds, as in "Woods (+1)"."""
    lines = plan.lines_of(name)
    if any(line.controls != (name,) for line in lines):
        raise Mismatch(f"The control '{name}' says what it adds, but other controls have a say.")
    options = range(len(plan.form.offered[name]))
    return tuple(sum(amounts[line][pick,] for line in lines) for pick in options)
