"""What a calculator must offer, and which cases stand for all the others."""

import ast
from dataclasses import field
from functools import cached_property
from typing import cast

from refgen import limits
from refgen.engine import Engine
from refgen.frozen import frozen
from refgen.model.cards import Calculator
from refgen.model.game import GameModel
from refgen.model.rules import Modifier, Table
from refgen.plan.calculators.controls import Controls, Picks, input_of
from refgen.plan.calculators.parts import Part, PartPlanner
from refgen.plan.calculators.stages import Stage
from refgen.plan.calculators.totals import SummedLine, Total
from refgen.problems import LimitError, RuleError
from refgen.values.hexes import Board
from refgen.values.numbers import Number
from refgen.values.runtime import Value
from refgen.values.types import Type

# A chance with a longer denominator than this is printed as a percentage alone.
LONGEST_DENOMINATOR = 9_999
_PROBES = 5


@frozen
class Offer:
    """What one control offers. Equal offers read alike, so a hundred d100s are worded once."""

    # Its place among the controls, from which its options take their classes.
    number: int
    values: tuple[Value, ...]
    adds: tuple[Number, ...]
    type: Type = field(compare=False)
    # Types are equal only to themselves, so their full description stands in.
    described: str


@frozen(eq=False)
class Plan:
    block: Calculator
    form: Controls
    # One for each of its rules.
    parts: tuple[Part, ...]

    @property
    def stated(self) -> dict[str, Value]:
        """The inputs that are held fixed. A board is better seen in its diagram."""
        return {n: value for n, value in self.block.given.items() if not isinstance(value, Board)}

    @cached_property
    def totals(self) -> list[Total]:
        return [total for part in self.parts for total in part.totals]

    @cached_property
    def stages(self) -> list[Stage]:
        return [stage for part in self.parts for stage in part.stages]

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The controls in their order. Summed ones follow the lines, and dice come last."""
        summed = [name for total in self.totals for line in total.lines for name in line.controls]
        dice = self.block.dice

        def place(name: str) -> tuple[bool, int]:
            return input_of(name) in dice, summed.index(name) if name in summed else -1

        return {name: number for number, name in enumerate(sorted(self.form.offered, key=place))}

    @cached_property
    def listed(self) -> list[str]:
        """The controls that pick an answer themselves, and not by way of a stage or a total."""
        return [n for n in self.numbers if any(n in part.axes.controls for part in self.parts)]

    @property
    def cases(self) -> int:
        """All that were worked out, those of the stages too."""
        return sum(p.cases for p in self.parts) + sum(s.axes.count for s in self.stages)

    @cached_property
    def fixed_start(self) -> Picks:
        """The options that controls must start at: a default, or "not rolled"."""
        form = self.form
        starts = (form.picks(name, form.inputs[name].default) for name in form.of)
        return {control: pick for picks in starts for control, pick in picks.items()}

    @cached_property
    def _only_summed(self) -> set[str]:
        return {name for total in self.totals for name in total.own}

    def lines_of(self, name: str) -> list[SummedLine]:
        """The summed lines that read a control."""
        return [line for total in self._sums for line in total.lines if name in line.controls]

    def named_by(self, name: str) -> Modifier | None:
        """The line whose text labels a yes/no control that has no label of its own."""
        type, lines = self.form.type(name), self.lines_of(name)
        if type.label or type.kind != "yes/no" or name not in self._only_summed:
            return None
        plain = [
            line.modifier
            for line in lines
            if line.controls == (name,)
            and isinstance(getattr(line.modifier.when, "tree", None), ast.Name)
        ]
        return plain[0] if len(plain) == 1 and not plain[0].per else None

    def offer(self, name: str) -> Offer:
        type, values = self.form.type(name), self.form.offered[name]
        return Offer(self.numbers[name], values, tuple(self._adds(name)), type, repr(type))

    def _adds(self, name: str) -> list[Number]:
        """What each option adds to its total, or zeros if other controls have a say in that."""
        values, lines = self.form.offered[name], self.lines_of(name)
        totals = [total for total in self._sums if name in (*total.own, *total.shared)]
        is_alone = name in self._only_summed and len(totals) == 1
        if not is_alone or any(line.controls != (name,) for line in lines):
            return [0] * len(values)
        adds = [sum(line.amounts[pick,] or 0 for line in lines) for pick in range(len(values))]
        return [0] * len(values) if adds == list(values) and values != (False, True) else adds

    def group(self, name: str) -> str:
        lines = self.lines_of(name)
        return lines[0].modifier.group if lines else ""

    @cached_property
    def _sums(self) -> list[Total]:
        """The totals, less any that an earlier rule of the form has too."""
        firsts: dict[object, Total] = {}
        for total in self.totals:
            sum = total.sum
            firsts.setdefault((sum.rule, frozenset(sum.sources.items()), sum.lines), total)
        return list(firsts.values())

    def shows_running(self, total: Total) -> bool:
        """A total that is itself an answer is not printed twice."""
        is_answer = total.sum.whole and any(total.sum.rule is part.rule for part in self.parts)
        return total in self._sums and not is_answer

    def shows_past_limit(self, total: Total) -> bool:
        return total in self._sums and bool(total.told)


def meaning(value: Value, type: Type) -> str:
    """What a code stands for. A calculator has no legend to look it up in."""
    return type.legend_entries.get(value, "")


def plan_calculator(engine: Engine, block: Calculator) -> Plan:
    """Raises LimitError, naming the inputs to narrow, when there are too many cases."""
    if block not in engine.plans:
        form = Controls(block)
        planner = PartPlanner(engine.game, block, form, engine.value)
        engine.plans[block] = Plan(block, form, tuple(map(planner.plan, block.asked)))
    return cast(Plan, engine.plans[block])


def suits_a_default_card(plan: Plan, game: GameModel) -> bool:
    """Nobody asked for a default card's calculator, so it may not make the build slow."""
    (part,), budget = plan.parts, limits.DEFAULT_CALCULATOR_WORK
    if isinstance(part.rule.body, Table):
        return True
    if part.cases > limits.DEFAULT_CALCULATOR_CASES:
        return False
    meter = Engine(game)  # a new one, so that it spends the same on every build
    for probe in range(_PROBES):
        # From every control's first option to its last, with the dice rolled.
        picks = {
            name: max((len(values) - 1) * probe // (_PROBES - 1), values[0] is None)
            for name, values in plan.form.offered.items()
        }
        try:
            meter.odds(part.rule.name, part.inputs(picks), budget * _PROBES // part.cases)
        except LimitError:
            return False
        except RuleError:
            continue
    return meter.spent * part.cases <= budget * _PROBES
