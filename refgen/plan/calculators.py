"""What a calculator must offer, and which cases stand for all the others."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from math import prod

from refgen import limits
from refgen.engine import Engine
from refgen.model.cards import Calculator
from refgen.model.game import GameModel
from refgen.model.rules import Modifier, Table
from refgen.plan.sums import find_sums
from refgen.plan.totals import Evaluate, Picks, SummedLine, Total, tabulate
from refgen.problems import LimitError, RuleError, listed
from refgen.values.hexes import Board
from refgen.values.numbers import Number
from refgen.values.ranges import Cuts
from refgen.values.runtime import Value
from refgen.values.types import Type

# A chance with a longer denominator than this is printed as a percentage alone.
LONGEST_DENOMINATOR = 9_999
_PROBES = 5


@dataclass(frozen=True)
class Offer:
    """What one control offers. Equal offers read alike, so a hundred d100s are worded once."""

    # Its place among the controls, from which its options take their classes.
    number: int
    values: tuple[Value, ...]
    adds: tuple[Number, ...]
    type: Type = field(compare=False)
    # Types are equal only to themselves, so their full description stands in.
    described: str


@dataclass(frozen=True, eq=False)
class Plan:
    block: Calculator
    # Each control's values. A die's first is None, for "not rolled".
    offered: dict[str, tuple[Value, ...]]
    totals: tuple[Total, ...]
    # The summed rules and all they call. What they say depends on more than the total.
    silent: frozenset[str]

    @property
    def stated(self) -> dict[str, Value]:
        """The inputs that are held fixed. A board is better seen in its diagram."""
        return {n: value for n, value in self.block.given.items() if not isinstance(value, Board)}

    @cached_property
    def listed(self) -> list[str]:
        """The controls whose every combination is a case."""
        summed = {name for total in self.totals for name in total.own}
        return [name for name in self.offered if name not in summed]

    @cached_property
    def cases(self) -> int:
        shared = [name for name in self.listed if any(name in t.shared for t in self.totals)]
        rest = prod(len(self.offered[name]) for name in self.listed if name not in shared)
        return rest * sum(
            prod(len(total.reached(picks)) for total in self.totals)
            for picks in self.combinations(shared)
        )

    def combinations(self, names: list[str]) -> Iterator[Picks]:
        for picks in product(*(range(len(self.offered[name])) for name in names)):
            yield dict(zip(names, picks, strict=True))

    def every_case(self) -> Iterator[Picks]:
        """Each combination of the listed controls, with one way to reach each total."""
        for picks in self.combinations(self.listed):
            if not self.totals:
                yield picks
                continue
            for ways in product(*(total.reached(picks).values() for total in self.totals)):
                yield picks | {name: pick for way in ways for name, pick in way.items()}

    def inputs(self, picks: Picks) -> dict[str, Value]:
        """What the engine is asked. A summed control that no line depends on has no pick."""
        inputs = self.block.given.copy()
        for name, values in self.offered.items():
            if (value := values[picks.get(name, 0)]) is not None:
                inputs[name] = value
        return inputs

    def fixed_start(self, name: str) -> int | None:
        """The option that a control must start at: its default, or "not rolled"."""
        default, values = self.block.rule.inputs[name].default, self.offered[name]
        return values.index(default) if default in values else None

    def alike(self, name: str) -> list[list[int]]:
        """A control's options, with those that the same rows of a table hold put together."""
        rule, values = self.block.rule, self.offered[name]
        if not isinstance(rule.body, Table):
            return [[pick] for pick in range(len(values))]
        column = list(rule.inputs).index(name)
        cuts = Cuts(rule.inputs[name], [row.matches[column] for row in rule.body.rows])
        groups: dict[int | None, list[int]] = defaultdict(list)
        for pick, value in enumerate(values):
            groups[None if value is None else cuts.holding(value)].append(pick)
        return list(groups.values())

    def lines_of(self, name: str) -> list[SummedLine]:
        """The summed lines that read a control."""
        return [line for total in self.totals for line in total.lines if name in line.controls]

    def named_by(self, name: str) -> Modifier | None:
        """The line whose text labels a yes/no control that has no label of its own."""
        type, lines = self.block.rule.inputs[name], self.lines_of(name)
        if type.label or type.kind != "yes/no" or name in self.listed:
            return None
        plain = [
            line.modifier
            for line in lines
            if line.controls == (name,)
            and isinstance(getattr(line.modifier.when, "tree", None), ast.Name)
        ]
        return plain[0] if len(plain) == 1 and not plain[0].per else None

    def offer(self, name: str) -> Offer:
        number, type = list(self.offered).index(name), self.block.rule.inputs[name]
        return Offer(number, self.offered[name], tuple(self._adds(name)), type, repr(type))

    def _adds(self, name: str) -> list[Number]:
        """What each option adds to its total, or zeros if other controls have a say in that."""
        values, lines = self.offered[name], self.lines_of(name)
        if name in self.listed or any(line.controls != (name,) for line in lines):
            return [0] * len(values)
        adds = [sum(line.amounts[pick,] or 0 for line in lines) for pick in range(len(values))]
        return [0] * len(values) if adds == list(values) and values != (False, True) else adds

    def group(self, name: str) -> str:
        lines = self.lines_of(name)
        return lines[0].modifier.group if lines else ""

    def shows_running(self, total: Total) -> bool:
        """A total that is itself the answer is not printed twice."""
        return not (total.sum.rule is self.block.rule and total.sum.whole)


def meaning(value: Value, type: Type) -> str:
    """What a code stands for. A calculator has no legend to look it up in."""
    return type.legend_entries.get(value, "")


def plan_calculator(game: GameModel, block: Calculator, evaluate: Evaluate) -> Plan:
    """Raises LimitError, naming the inputs to narrow, when there are too many cases."""
    dice = block.rule.dice
    offered = {
        name: (None, *values) if name in dice else values for name, values in block.offered.items()
    }
    totals = _totals(game, block, offered, evaluate)
    # Summed controls follow the order of the printed lines, and dice come last, as in play.
    in_lines = [name for total in totals for line in total.lines for name in line.controls]
    order = sorted(offered, key=lambda n: (n in dice, in_lines.index(n) if n in in_lines else -1))
    silent = frozenset(rule.name for rule in game.reach(total.sum.rule.name for total in totals))
    plan = Plan(block, {name: offered[name] for name in order}, totals, silent)
    # Counting the totals takes longer, so what is plainly too large is refused first.
    fewest = prod(len(offered[name]) for name in plan.listed)
    if fewest > limits.CALCULATOR_CASES:
        raise _too_many(plan, f"{'at least ' if totals else ''}{fewest:,}")
    if plan.cases > limits.CALCULATOR_CASES:
        raise _too_many(plan, f"{plan.cases:,}")
    return plan


def suits_a_default_card(plan: Plan, game: GameModel) -> bool:
    """Nobody asked for a default card's calculator, so it may not make the build slow."""
    rule, budget = plan.block.rule, limits.DEFAULT_CALCULATOR_WORK
    if isinstance(rule.body, Table):
        return True
    if plan.cases > limits.DEFAULT_CALCULATOR_CASES:
        return False
    meter = Engine(game)  # a new one, so that it spends the same on every build
    for probe in range(_PROBES):
        # From every control's first option to its last, with the dice rolled.
        picks = {
            name: max((len(values) - 1) * probe // (_PROBES - 1), values[0] is None)
            for name, values in plan.offered.items()
        }
        try:
            meter.odds(rule.name, plan.inputs(picks), budget * _PROBES // plan.cases)
        except LimitError:
            return False
        except RuleError:
            continue
    return meter.spent * plan.cases <= budget * _PROBES


def _totals(
    game: GameModel, block: Calculator, offered: dict[str, tuple[Value, ...]], evaluate: Evaluate
) -> tuple[Total, ...]:
    sums, read = find_sums(game, block)
    reads = [dict.fromkeys(n for line in sum.lines for n in sum.controls(line)) for sum in sums]
    readers = Counter(name for names in reads for name in names)
    totals = []
    for sum, names in zip(sums, reads, strict=True):
        own = [name for name in names if readers[name] == 1 and name not in read]
        if not own:
            continue
        lines = tuple(tabulate(sum, line, offered, evaluate) for line in sum.lines)
        # A total cannot tell a refused case from any other, so such a line's controls are listed.
        refusing = {n for line in lines if None in line.amounts.values() for n in line.controls}
        if own := [name for name in own if name not in refusing]:
            shared = tuple(name for name in names if name not in own)
            totals.append(Total(sum, lines, tuple(own), shared, offered))
    return tuple(totals)


def _too_many(plan: Plan, count: str) -> LimitError:
    sizes = {name: len(plan.offered[name]) for name in plan.listed}
    for total in plan.totals:
        if prod(sizes.values()) <= limits.CALCULATOR_CASES:
            sizes[f"the inputs of {total.sum.rule.name}"] = len(total.reachable)
    widest = sorted((name for name in sizes if sizes[name] > 1), key=lambda name: -sizes[name])
    return LimitError(
        f"This calculator has {count} cases, and the limit is {limits.CALCULATOR_CASES:,}. "
        f"Narrow {listed((f'{name} ({sizes[name]:,})' for name in widest), 'or')} "
        "with 'common', 'offer' or 'given'."
    )
