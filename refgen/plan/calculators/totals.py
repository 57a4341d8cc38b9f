"""What each line of a sum adds, and which totals the lines can reach between them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import product
from math import lcm, prod

from refgen import limits
from refgen.expressions.syntax import Expression
from refgen.frozen import frozen
from refgen.model.rules import Modifier, Modifiers
from refgen.plan.calculators.calls import Sum
from refgen.plan.calculators.controls import Picks
from refgen.problems import LimitError, RuleError, listed
from refgen.values.numbers import Number, tidy
from refgen.values.ranges import Span
from refgen.values.runtime import Value, number
from refgen.values.types import Type

Evaluate = Callable[[Expression, dict[str, Value]], Value]
# Browsers may add in single precision, which holds every whole number up to here.
_LARGEST = 2**24
# How many sums past each end of a limit are told by their own figure.
_TOLD_PAST_A_LIMIT = 20


@frozen(eq=False)
class SummedLine:
    modifier: Modifier
    controls: tuple[str, ...]
    # By the controls' picks. None where the engine refuses them.
    amounts: dict[tuple[int, ...], Number | None]


def tabulate(sum: Sum, modifier: Modifier, evaluate: Evaluate) -> SummedLine:
    controls = tuple(sum.controls(modifier))
    if sum.form.count(controls) > limits.CALCULATOR_CASES:
        raise _tangled(sum, controls)
    amounts: dict[tuple[int, ...], Number | None] = {}
    for chosen in sum.form.combinations(controls):
        picks = tuple(chosen.values())
        try:
            amounts[picks] = _amount(modifier, sum.inputs(chosen), evaluate)
        except LimitError:
            raise
        except RuleError:
            amounts[picks] = None
    return SummedLine(modifier, controls, amounts)


def _amount(line: Modifier, inputs: dict[str, Value], evaluate: Evaluate) -> Number:
    if line.when and not evaluate(line.when, inputs):
        return 0
    times = number(evaluate(line.per, inputs)) if line.per else 1
    if times and isinstance(line.amount, Expression):
        return tidy(times * number(evaluate(line.amount, inputs)))
    return 0 if isinstance(line.amount, Expression) else tidy(times * line.amount)


def _tangled(sum: Sum, controls: Sequence[str]) -> LimitError:
    return LimitError(
        f"The lines of '{sum.rule.name}' tie too many cases together to add them up. "
        f"Narrow {listed(controls, 'or')} with 'common', 'offer' or 'given'."
    )


@frozen(eq=False)
class Total:
    """A sum that stands in for its `own` controls. It also reads the `shared` ones."""

    sum: Sum
    lines: tuple[SummedLine, ...]
    own: tuple[str, ...]
    shared: tuple[str, ...]

    @property
    def offered(self) -> dict[str, tuple[Value, ...]]:
        return self.sum.form.offered

    @property
    def limit(self) -> Span:
        body = self.sum.rule.body
        limit = body.limit if isinstance(body, Modifiers) and self.sum.whole else None
        return limit or Span(None, None)

    @property
    def type(self) -> Type:
        return next(iter(self.sum.rule.outputs.values()))

    @cached_property
    def scale(self) -> int:
        """CSS adds whole numbers, so every amount is multiplied by this."""
        amounts = [[amount or 0 for amount in line.amounts.values()] for line in self.lines]
        amounts.append([end for end in self.limit[:2] if end is not None])
        scale = lcm(*(amount.denominator for each in amounts for amount in each))
        widest = sum(max((abs(int(a * scale)) for a in each), default=0) for each in amounts)
        if 2 * widest >= _LARGEST:
            raise LimitError(
                f"The amounts of '{self.sum.rule.name}' are too large or too fine for a browser "
                "to add them up. Round them, or count in larger units."
            )
        return scale

    def count(self, total: Number) -> int:
        """A total as CSS holds it: from 1 up, since Chromium's style queries match no negative."""
        return int((total - self.reachable[0]) * self.scale) + 1

    @cached_property
    def sums(self) -> list[Number]:
        """What the lines can come to before the limit, rising."""
        return sorted({tidy(total) for _, total in self._ways})

    @cached_property
    def told(self) -> list[Number]:
        """The sums past the limit that a player is told of. The outermost stand for any beyond."""
        under = [each for each in self.sums if each < self.limit.nearest(each)]
        over = [each for each in self.sums if each > self.limit.nearest(each)]
        return under[-_TOLD_PAST_A_LIMIT:] + over[:_TOLD_PAST_A_LIMIT]

    @cached_property
    def told_ends(self) -> tuple[Number, Number]:
        """The sum before the limit is held between these."""
        every = [*self.told, *self.reachable]
        return min(every), max(every)

    def sum_count(self, sum: Number) -> int:
        """A sum before the limit, as CSS holds it."""
        return int((sum - self.told_ends[0]) * self.scale) + 1

    def reached(self, picks: Picks) -> dict[Number, Picks]:
        """The totals that go with these shared controls, rising, and one way to reach each."""
        return self._witnesses[tuple(picks[name] for name in self.shared)]

    @cached_property
    def _witnesses(self) -> dict[tuple[int, ...], dict[Number, Picks]]:
        found: dict[tuple[int, ...], dict[Number, Picks]] = {}
        for (_, total), picks in sorted(self._ways.items()):
            reached = found.setdefault(tuple(picks[name] for name in self.shared), {})
            reached.setdefault(tidy(self.limit.nearest(total)), picks)
        return found

    @cached_property
    def reachable(self) -> list[Number]:
        return sorted({total for totals in self._witnesses.values() for total in totals})

    @cached_property
    def _ways(self) -> dict[tuple[tuple[int, ...], Number], Picks]:
        """Add line by line, telling ways apart only by their total and the picks still needed."""
        ways: dict[tuple[tuple[int, ...], Number], Picks] = {((), 0): {}}
        waiting = list(self.lines)
        readers = Counter([*self.shared, *(name for line in waiting for name in line.controls)])
        held: list[str] = []
        while waiting:
            line = min(waiting, key=lambda line: self._growth(line, held, readers))
            waiting.remove(line)
            readers.subtract(line.controls)
            fresh = [name for name in line.controls if name not in held]
            ranges = [range(len(self.offered[name])) for name in fresh]
            if len(ways) * prod(map(len, ranges)) > limits.WORK:
                raise _tangled(self.sum, held + fresh)
            held = [name for name in held + fresh if readers[name]]
            settings = [dict(zip(fresh, picks, strict=True)) for picks in product(*ranges)]
            before, ways = ways, {}
            for (_, total), earlier in before.items():
                for setting in settings:
                    picks = earlier | setting
                    amount = line.amounts[tuple(picks[name] for name in line.controls)] or 0
                    ways.setdefault((tuple(picks[name] for name in held), total + amount), picks)
                if len(ways) > limits.STATES:
                    raise _tangled(self.sum, held or self.own)
        return ways

    def _growth(
        self, line: SummedLine, held: list[str], readers: Counter[str]
    ) -> tuple[float, bool]:
        """How many times more picks must be remembered once this line is added."""
        taken = (name for name in line.controls if name not in held and readers[name] > 1)
        freed = (name for name in line.controls if name in held and readers[name] == 1)
        more, fewer = (prod(len(self.offered[name]) for name in names) for names in (taken, freed))
        return more / fewer, not any(name in held for name in line.controls)
