"""The ways that each roll of a rule can fall, as further questions about the case."""

from collections.abc import Callable, Iterator
from math import lcm
from operator import add

from refgen.engine.cases.cohorts import Cohort
from refgen.engine.cases.decisions import ABSENT, Decision, TooManyCases, value_at
from refgen.engine.cases.expressions import PLAY_STEPS_A_STEP
from refgen.engine.cases.space import Answers, CaseSpace
from refgen.engine.odds import Oddsmaker
from refgen.engine.program import Op
from refgen.engine.rolls import NO_DICE
from refgen.engine.rulebook import Call
from refgen.engine.run import Run
from refgen.engine.throws import DiceToss, Toss
from refgen.expressions.closures import RUN, Variables
from refgen.frozen import frozen
from refgen.problems import LimitError, Place, RuleError
from refgen.values.dice import Ways
from refgen.values.runtime import Value

_MADE = "$rolls"


@frozen(eq=False)
class Standing:
    """One way in which the throws of a step with `until` come to an end."""

    thrown: tuple[tuple[Toss, Value], ...]
    error: RuleError | None = None

    def values(self) -> tuple[Value, ...]:
        return tuple(value for _, value in self.thrown)

    def check(self) -> None:
        if self.error:
            raise self.error


class Falls:
    """Makes each roll a further question about the case, and remembers them in turn."""

    def __init__(self, space: CaseSpace) -> None:
        self.space, self.decisions, self._oddsmaker = space, space.decisions, Oddsmaker()
        # What was thrown, and how it fell.
        self._rolls: list[tuple[Decision, Decision]] = []
        # How many rolls each case has made. Two versions of a rule pair theirs up by this.
        self._made = self.decisions.leaf(0)

    def ways(self, toss: Toss) -> Ways:
        run = Run(NO_DICE)
        try:
            if isinstance(toss, DiceToss):
                return toss.ways(run)
            assert isinstance(toss, Call)
            rule, rows = toss.rule, self._oddsmaker.ways(run, toss).items()
        except LimitError:
            raise TooManyCases from None
        finally:
            self.decisions.spend(run.work - run.left)
        return {rule.result(dict(zip(rule.rule.outputs, r, strict=True))): n for r, n in rows}

    def throw(self, cohort: Cohort, tosses: Decision, place: Place) -> Decision:
        def fall(made: int, toss: Toss) -> Decision:
            return self.space.roll(made + 1, self.ways(toss))

        falls = cohort.work(fall, place, self._made, tosses)
        self._note(cohort, tosses, falls)
        return falls

    def until(self, cohort: Cohort, op: Op) -> Decision:
        def fall(variables: Variables) -> Decision:
            ways = _standing(op, variables, self.ways)
            return self.space.roll(variables[_MADE] + 1, ways, Standing.values)

        falls = cohort.act(fall, op.place, cohort.reading(op.reads) | {_MADE: self._made})
        self._note(cohort, falls, falls)
        return falls

    def _note(self, cohort: Cohort, tosses: Decision, falls: Decision) -> None:
        self._rolls.append((tosses, falls))
        self._made = self.decisions.combine(add, self._made, cohort.present)

    def thrown(self, answers: Answers) -> Iterator[tuple[Toss, Value]]:
        """Each throw of one case, with its value."""
        for tosses, falls in self._rolls:
            if isinstance(fall := value_at(falls, answers), Standing):
                yield from fall.thrown
            elif fall is not ABSENT:
                yield value_at(tosses, answers), fall


def _standing(op: Op, known: Variables, ways_of: Callable[[Toss], Ways]) -> Ways:
    """Rolling again leaves the throws that stand in the same proportions."""
    assert op.until
    until, ended = op.until, list[tuple[Standing, int, int]]()

    def throw(variables: Variables, thrown: tuple[Value, ...], ways: int, total: int) -> None:
        variables[RUN].spend(PLAY_STEPS_A_STEP)
        try:
            if len(thrown) == len(op.draws):
                ended.extend([(Standing(thrown), ways, total)] if until(variables) else [])
                return
            name, make = op.draws[len(thrown)]
            falls = ways_of(toss := make(variables))
        except RuleError as error:
            ended.append((Standing(thrown, error), ways, total))
            return
        total *= sum(falls.values())
        for value, each in falls.items():
            throw(variables | {name: value}, (*thrown, (toss, value)), ways * each, total)

    throw(known, (), 1, 1)
    if not ended:
        raise RuleError("No throw can meet this 'until', so it would be rolled for ever.")
    common = lcm(*{total for _, _, total in ended})
    return {standing: ways * (common // total) for standing, ways, total in ended}
