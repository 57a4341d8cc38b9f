"""What the engine says about one case of a calculator."""

from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from refgen import limits
from refgen.engine import Engine
from refgen.plan.calculators import Plan
from refgen.problems import LimitError, RuleError
from refgen.values.runtime import Value
from refgen.verify.words.values import chances_of, stopping

Inputs = dict[str, Value]
Chances = tuple[tuple[Value, Fraction], ...]
_CERTAIN = Fraction(1)


class Expected(NamedTuple):
    # The values that each shown output may take. None at all when the case is refused.
    outputs: tuple[Chances, ...]
    reason: str
    ref: str
    # Whether the answer comes with a diagram.
    drawn: bool = False


def ask(engine: Engine, plan: Plan, inputs: Inputs) -> Expected:
    block, rule, say = plan.block, plan.block.rule, engine.game.language.say
    try:
        if engine.rolls_dice(rule.name, inputs):
            play, outcomes = None, engine.odds(rule.name, inputs)
        else:
            play = engine.play(rule.name, inputs, ())
    except LimitError:
        raise
    except RuleError:
        return Expected((), say("The rules give no answer for this case."), "")
    if play is None:
        outputs = tuple(tuple(chances_of(outcomes, name).items()) for name in block.show)
        reason, ref = _reason_before_rolling(engine, plan, inputs)
        if not reason and any(len(chances) > 1 for chances in outputs):
            reason = say("Exact odds before the roll.")
        if stops := stopping(engine.explosions(rule.name, [inputs]), engine.language):
            reason = f"{reason} {stops}".lstrip()
        return Expected(outputs, reason, ref or rule.ref)
    entry = play.reason_outside(plan.silent)
    return Expected(
        tuple(((play.outputs[name], _CERTAIN),) for name in block.show),
        entry.text if entry else "",
        (entry.ref if entry else "") or rule.ref,
        block.diagram and play.search is not None,
    )


def _reason_before_rolling(engine: Engine, plan: Plan, inputs: Inputs) -> tuple[str, str]:
    """A reason may stand before the roll only if no throw of the dice would change it."""
    rule, nothing = plan.block.rule, ("", "")
    dice = [name for name in rule.dice if name not in inputs]
    faces = [rule.inputs[name].domain or () for name in dice]
    if prod(map(len, faces)) > limits.OFFERED_VALUES:
        return nothing
    first = None
    for throw in (tuple(each[-1] for each in faces), *product(*faces)):
        thrown = inputs | dict(zip(dice, throw, strict=True))
        if engine.rolls_dice(rule.name, thrown):
            return nothing
        entry = engine.play(rule.name, thrown, ()).reason_outside(plan.silent)
        if not entry or (first := first or (entry.text, entry.ref)) != (entry.text, entry.ref):
            return nothing
    return first or nothing
