"""The questions that can be asked of a game."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from refgen import limits
from refgen.collector import collector_paused
from refgen.engine.account import Account, TraceLine
from refgen.engine.outcomes import Outcomes
from refgen.engine.rolls import NO_DICE, Roller, Scripted, Seeded, die_of
from refgen.engine.rulebook import Call, CompiledRule, Rulebook
from refgen.engine.run import Run
from refgen.expressions.closures import Variables
from refgen.expressions.syntax import Expression
from refgen.language.spelling import Speller
from refgen.model.game import GameModel
from refgen.model.prose import Prose
from refgen.problems import LimitError, RuleError
from refgen.values.dice import NOTATION, Explosions
from refgen.values.runtime import Value, quoted
from refgen.values.types import Type

if TYPE_CHECKING:
    from refgen.engine.moves import Search
    from refgen.engine.odds import Oddsmaker
    from refgen.engine.odds.spreads import Rows

T = TypeVar("T")
Inputs = Mapping[str, Value]
# Telling a play takes more steps than making it, and must not fail where the play did not.
_WORK_TO_TELL = 10 * limits.WORK
_TOO_DEEP = "Calls, steps and expressions are nested too deeply here. Flatten some."


class Play:
    """One play of a rule. Its trace is made on demand, by playing the same rolls again."""

    def __init__(self, rule: CompiledRule, inputs: Variables, outputs: Variables, run: Run) -> None:
        self._rule, self._inputs, self._run = rule, inputs, run
        self.outputs = outputs

    @property
    def rolls(self) -> list[Value]:
        return self._run.roller.thrown

    @property
    def search(self) -> Search | None:
        return self._run.search

    @cached_property
    def _account(self) -> Account:
        run = Run(Scripted(self.rolls), _WORK_TO_TELL)
        run.account = account = Account(self._rule.book.wording.spell)
        try:
            self._rule.run(run, self._inputs)
        except RecursionError:
            raise LimitError(_TOO_DEEP) from None
        return account

    @cached_property
    def trace(self) -> list[TraceLine]:
        return self._account.entries()

    @property
    def reason(self) -> TraceLine | None:
        """The last `say`, else the last row or step text."""
        return self.reason_outside(())

    @property
    def looked_up(self) -> list[tuple[str, Variables]]:
        return self._account.looked_up

    def reason_outside(self, rules: Container[str]) -> TraceLine | None:
        return self._account.reason(rules)

    def grounds_outside(self, rules: Container[str]) -> Hashable:
        """Two plays with the same outputs and grounds give any rule that calls them one reason."""
        return self._account.grounds(rules)


class Engine:
    """With `exercised`, it collects the id of each row, line, step and branch that takes effect.

    A step whose condition does not hold is collected as minus its id.
    """

    def __init__(self, game: GameModel, exercised: set[int] | None = None) -> None:
        self.game, self.language = game, game.language
        self.spell = Speller(game.language)
        # The steps that all questions so far have taken: a measure of cost that needs no clock.
        self.spent = 0
        self.book = Rulebook(game, exercised)
        # Plans that took many questions to make, by their block: the printer's, for the verifier.
        self.plans: dict[Hashable, object] = {}

    def read_inputs(self, name: str, given: Inputs) -> Variables:
        """Inputs from outside, as text or Python objects."""
        return self.book.rule(name).fitting.read(given)

    def complete_inputs(self, name: str, inputs: Inputs) -> Variables:
        """The inputs with their defaults. Only dice may then be missing."""
        return self.book.rule(name).fitting.inputs(inputs)

    def answer(self, name: str, inputs: Inputs) -> Variables:
        """The outputs, when nothing has to be rolled."""
        rule = self.book.rule(name)
        return self._counted(rule.run, Run(NO_DICE), rule.fitting.inputs(inputs))

    def play(
        self,
        name: str,
        inputs: Inputs,
        rolls: Sequence[Value] | None = None,
        seed: int | None = None,
        outside: bool = False,
    ) -> Play:
        """Inputs from `outside` are taken as `read_inputs` takes them."""
        rule = self.book.rule(name)
        complete = rule.fitting.inputs(inputs, outside)
        run = Run(None if rolls is None and seed is None else _roller(rolls, seed))
        outputs = self._counted(rule.run, run, complete)
        if rolls:
            run.roller.finish()
        return Play(rule, complete, outputs, run)

    def odds(self, name: str, inputs: Inputs, work: int = limits.WORK) -> Outcomes:
        """Every outcome that can happen, in the order of the outputs' own values."""
        rule = self.book.rule(name)
        ways = self._ways(rule.asked(inputs), work)
        types, total = rule.rule.outputs, sum(ways.values())
        ordered = sorted(ways, key=lambda values: [*map(Type.order, types.values(), values)])
        return [(dict(zip(types, v, strict=True)), Fraction(ways[v], total)) for v in ordered]

    def explosions(self, name: str, cases: Iterable[Inputs]) -> Explosions:
        """Where the exploding dice stop that are thrown for the odds of any of these cases."""
        rule, throws = self.book.rule(name), dict[str, set[int]]()
        for inputs in cases if rule.may_explode else ():
            self._ways(call := rule.asked(inputs), limits.WORK)
            for each in self._oddsmaker.exploded.get(call, ()):
                die = die_of(each.type).name
                throws.setdefault(die if NOTATION.fullmatch(die) else "", set()).add(each.depth + 1)
        return {die: sorted(throws[die]) for die in sorted(throws)}

    def _ways(self, call: Call, work: int) -> Rows:
        with collector_paused():
            return self._counted(self._oddsmaker.ways, Run(NO_DICE, work), call)

    def rolls_dice(self, name: str, inputs: Inputs) -> bool:
        """Whether chance may enter. It does not if these inputs lead past every roll."""
        rule = self.book.rule(name)
        if not rule.dice.keys() <= inputs.keys():
            return True
        if not rule.has_roll_step:
            return False
        try:
            self.answer(name, inputs)
        except RuleError:
            return True
        return False

    def value(self, expression: Expression, variables: Inputs | None = None) -> Value:
        return self._counted(self.book.evaluator(expression), Run(NO_DICE), variables or {})

    def words(self, prose: Prose) -> str:
        return self.book.wording.words(prose)

    @cached_property
    def _oddsmaker(self) -> Oddsmaker:
        # Most commands ask for no odds, and start sooner without this import.
        from refgen.engine.odds import Oddsmaker

        return Oddsmaker()

    def _counted(self, work: Callable[[Run, Any], T], run: Run, given: object) -> T:
        try:
            return work(run, given)
        except RecursionError:
            raise LimitError(_TOO_DEEP) from None
        finally:
            self.spent += 1 + run.work - run.left


def _roller(rolls: Sequence[Value] | None, seed: int | None) -> Roller:
    if seed is None and rolls is not None:
        return Scripted(rolls)
    if rolls:
        raise RuleError("Give the rolls or a seed, not both.")
    if not isinstance(seed, int):
        raise RuleError(f"A seed is a whole number, not {quoted(seed)}.")
    return Seeded(seed)
