"""What each summed line adds, asked of the engine and not taken from the plan."""

from itertools import product

from refgen.engine import Engine
from refgen.expressions.syntax import Expression
from refgen.model.rules import Modifier
from refgen.plan.calculators import Plan
from refgen.plan.totals import SummedLine
from refgen.problems import LimitError, RuleError
from refgen.values.numbers import Number
from refgen.values.runtime import Value, number
from refgen.verify.read.text import Mismatch

# For each line, what it adds at each setting of the controls that it reads.
Amounts = dict[SummedLine, dict[tuple[int, ...], Number]]


def read_amounts(engine: Engine, plan: Plan) -> Amounts:
    amounts: Amounts = {}
    for total in plan.totals:
        for line in total.lines:
            amounts[line] = {}
            for setting in product(*(enumerate(plan.offered[name]) for name in line.controls)):
                chosen = dict(zip(line.controls, (value for _, value in setting), strict=True))
                picks = tuple(pick for pick, _ in setting)
                amounts[line][picks] = _adds(engine, line.modifier, total.sum.inputs(chosen))
    return amounts


def _adds(engine: Engine, line: Modifier, inputs: dict[str, Value]) -> Number:
    """A line that the engine refuses adds nothing: the calculator has no answer for that case."""

    def worked_out(part: Expression | Number) -> Number:
        return number(engine.value(part, inputs)) if isinstance(part, Expression) else part

    try:
        if line.when and not engine.value(line.when, inputs):
            return 0
        times = worked_out(line.per) if line.per else 1
        return times and times * worked_out(line.amount)
    except LimitError:
        raise
    except RuleError:
        return 0


def added_by_options(amounts: Amounts, name: str, options: int) -> tuple[Number, ...]:
    """What a control may say that each of its options adds, as in "Woods (+1)"."""
    lines = [line for line in amounts if name in line.controls]
    if any(line.controls != (name,) for line in lines):
        raise Mismatch(f"The control '{name}' says what it adds, but other controls have a say.")
    return tuple(sum(amounts[line][pick,] for line in lines) for pick in range(options))
