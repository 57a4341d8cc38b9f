"""Asks the engine about one case, and words what it says."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import prod

from refgen import limits
from refgen.engine import Engine, Play
from refgen.engine.account import LookUp
from refgen.engine.outcomes import chances_of
from refgen.language.spelling import ref_words
from refgen.plan.calculators import LONGEST_DENOMINATOR, Plan, meaning
from refgen.plan.calculators.controls import NoSuchNumber, Picks
from refgen.plan.calculators.parts import Part
from refgen.present.calculators.printed import Answer, Bar, ShownOutput
from refgen.problems import LimitError, RuleError
from refgen.values.rich import Element, rich_text
from refgen.values.runtime import Value
from refgen.values.types import Type

Inputs = dict[str, Value]
# Gives the first and last cell of each frame, for what was looked up in the card's tables.
Framer = Callable[[list[LookUp]], tuple[tuple[str, str], ...]]


class Answerer:
    def __init__(self, engine: Engine, plan: Plan, part: Part, frames: Framer) -> None:
        self.engine, self.plan, self.part, self.rule = engine, plan, part, part.rule
        self.spell, self.frames = engine.spell, frames
        self.labels = {n: self.rule.outputs[n].full_label(n) for n in part.show}

    def answer(self, picks: Picks) -> Answer:
        engine, name = self.engine, self.rule.name
        try:
            inputs = self.part.inputs(picks)
            rolls = engine.rolls_dice(name, inputs)
            found = engine.odds(name, inputs) if rolls else engine.play(name, inputs, ())
        except LimitError:
            raise
        except NoSuchNumber:
            return Answer((), self.spell.say("These digits make a number that is out of range."))
        except RuleError:
            return Answer((), self.spell.say("The rules give no answer for this case."))
        return (
            self._odds(inputs, found) if isinstance(found, list) else self._settled(inputs, found)
        )

    def _settled(self, inputs: Inputs, play: Play) -> Answer:
        reason = play.reason_outside(self.part.silent)
        diagram = None
        if self.plan.block.diagram and play.search is not None:
            from refgen.present.diagrams import present_diagram

            diagram = present_diagram(self.engine, self.rule, inputs)
        results = [self._result(name, play.outputs[name]) for name in self.labels]
        frames = self.frames(self.part.settled_look_ups(self.engine.game, play))
        return Answer(
            tuple(results),
            reason.text if reason else "",
            ref_words((reason and reason.ref) or self.rule.ref),
            diagram,
            frames,
        )

    def _result(self, name: str, value: Value) -> ShownOutput:
        type = self.rule.outputs[name]
        return ShownOutput(name, self.labels[name], self._words(value, type), meaning(value, type))

    def _words(self, value: Value, type: Type) -> str:
        words = self.spell.value(value, type)
        colour = None if type.compound else type.colours.get(value)
        return rich_text(words, [Element("tint", words, colour)]) if colour else words

    def _odds(self, inputs: Inputs, outcomes: list[tuple[Inputs, Fraction]]) -> Answer:
        results = []
        for name in self.labels:
            chances = chances_of(outcomes, name)
            if len(chances) == 1:
                results.append(self._result(name, *chances))
            else:
                results.append(ShownOutput(name, self.labels[name], bars=self._bars(name, chances)))
        reason, ref = self._whatever_the_roll(inputs) or ("", "")
        if not reason and any(result.bars for result in results):
            reason = self.spell.say("Exact odds before the roll.")
        reason = reason or self.spell.say("No roll changes this.")
        stops = self.spell.stops(self.engine.explosions(self.rule.name, [inputs]))
        reason = " ".join(filter(None, [reason, *stops]))
        return Answer(tuple(results), reason, ref_words(ref or self.rule.ref))

    def _bars(self, name: str, chances: dict[Value, Fraction]) -> tuple[Bar, ...]:
        type = self.rule.outputs[name]
        values = sorted(chances, key=type.order)
        rest = []
        if len(values) > limits.CALCULATOR_BARS:
            likeliest = sorted(values, key=chances.__getitem__, reverse=True)
            others = set(likeliest[limits.CALCULATOR_BARS - 1 :])
            values = [value for value in values if value not in others]
            chance = sum((chances[value] for value in others), Fraction())
            rest = [self._bar(self.spell.say("Anything else"), "", chance)]
        bars = (self._bar(self._words(v, type), meaning(v, type), chances[v]) for v in values)
        return (*bars, *rest)

    def _whatever_the_roll(self, inputs: Inputs) -> tuple[str, str] | None:
        """The reason that every roll gives, if there is one: a ban, say, or the column used."""
        faces = {n: self.rule.inputs[n].domain or () for n in self.rule.dice if n not in inputs}
        if prod(map(len, faces.values())) > limits.OFFERED_VALUES:
            return None
        throws = list(product(*faces.values()))
        reasons = set()
        # The two ends are the likeliest to differ.
        for throw in (throws.pop(), *throws):
            rolled = inputs | dict(zip(faces, throw, strict=True))
            if self.engine.rolls_dice(self.rule.name, rolled):
                return None
            reason = self.engine.play(self.rule.name, rolled, ()).reason_outside(self.part.silent)
            reasons.add(reason and (reason.text, reason.ref))
            if len(reasons) > 1:
                return None
        return reasons.pop()

    def _bar(self, text: str, note: str, chance: Fraction) -> Bar:
        top, bottom = chance.numerator, chance.denominator
        exact = f"{top}/{bottom}" if 100 % bottom and bottom <= LONGEST_DENOMINATOR else ""
        width = f"{(200 * top + bottom) // (2 * bottom)}%"
        return Bar(text, note, self.spell.percent(chance), exact, width)
