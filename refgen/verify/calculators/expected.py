"""What the engine says about one case of a calculator."""

from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from refgen import limits
from refgen.engine import Engine
from refgen.plan.calculators import Plan
from refgen.plan.calculators.controls import NoSuchNumber, Picks
from refgen.plan.calculators.parts import Part
from refgen.problems import LimitError, RuleError
from refgen.values.runtime import Value
from refgen.verify.frames import CardTables, Frame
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
    # Round the cells that it came from, unless the card shows none.
    frames: frozenset[Frame] = frozenset()


def ask(
    engine: Engine, plan: Plan, part: Part, picks: Picks, tables: CardTables | None = None
) -> Expected:
    rule, say = part.rule, engine.game.language.say
    try:
        inputs = part.inputs(picks)
        if engine.rolls_dice(rule.name, inputs):
            play, outcomes = None, engine.odds(rule.name, inputs)
        else:
            play = engine.play(rule.name, inputs, ())
    except LimitError:
        raise
    except NoSuchNumber:
        return Expected((), say("These digits make a number that is out of range."), "")
    except RuleError:
        return Expected((), say("The rules give no answer for this case."), "")
    if play is None:
        outputs = tuple(tuple(chances_of(outcomes, name).items()) for name in part.show)
        reason, ref = _reason_before_rolling(engine, part, inputs)
        if not reason and any(len(chances) > 1 for chances in outputs):
            reason = say("Exact odds before the roll.")
        elif not reason:
            reason = say("No roll changes this.")
        if stops := stopping(engine.explosions(rule.name, [inputs]), engine.language):
            reason = f"{reason} {stops}".lstrip()
        return Expected(outputs, reason, ref or rule.ref)
    entry = play.reason_outside(part.silent)
    return Expected(
        tuple(((play.outputs[name], _CERTAIN),) for name in part.show),
        entry.text if entry else "",
        (entry.ref if entry else "") or rule.ref,
        plan.block.diagram and play.search is not None,
        tables.frames(part.settled_look_ups(engine.game, play)) if tables else frozenset(),
    )


def _reason_before_rolling(engine: Engine, part: Part, inputs: Inputs) -> tuple[str, str]:
    """A reason may stand before the roll only if no throw of the dice would change it."""
    rule, nothing = part.rule, ("", "")
    dice = [name for name in rule.dice if name not in inputs]
    faces = [rule.inputs[name].domain or () for name in dice]
    if prod(map(len, faces)) > limits.OFFERED_VALUES:
        return nothing
    first = None
    for throw in (tuple(each[-1] for each in faces), *product(*faces)):
        thrown = inputs | dict(zip(dice, throw, strict=True))
        if engine.rolls_dice(rule.name, thrown):
            return nothing
        entry = engine.play(rule.name, thrown, ()).reason_outside(part.silent)
        if not entry or (first := first or (entry.text, entry.ref)) != (entry.text, entry.ref):
            return nothing
    return first or nothing
