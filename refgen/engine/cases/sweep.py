"""Takes every case through a rule, and through the rules that it calls."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import prod
from typing import NamedTuple, assert_never

from refgen.collector import collector_paused
from refgen.engine.cases.bodies import through_modifiers, through_table, through_whole_body
from refgen.engine.cases.cohorts import Casualties, Cohort
from refgen.engine.cases.decisions import ABSENT, Decision, TooManyCases, values_of
from refgen.engine.cases.expressions import ExpressionSweep, Scope
from refgen.engine.cases.falls import Falls
from refgen.engine.cases.space import Answers, CaseSpace
from refgen.engine.cases.steps import StepSweep
from refgen.engine.rulebook import Call, CompiledRule, Rulebook
from refgen.engine.throws import DiceToss, Toss
from refgen.expressions.closures import RUN, Variables
from refgen.expressions.syntax import Expression, called
from refgen.model.rules import Flowchart, Modifiers, Move, Procedure, Table
from refgen.problems import Place
from refgen.values.runtime import Value

# A rule that is rolled with at most this many sets of inputs is left to the odds engine, which is
# better at many dice. With more, it is followed step by step, which is better at many inputs.
FEW_CALLS = 300


@contextmanager
def sweeping() -> Iterator[None]:
    """Surrounds all work on decisions. Each roll is a level, so a long loop can nest too deep."""
    try:
        with collector_paused():
            yield
    except RecursionError:
        raise TooManyCases from None


class Swept(NamedTuple):
    """What a rule gives in every case. Its outputs mean nothing where it has not `answered`."""

    answered: Decision
    # A Failure, or ABSENT.
    failures: Decision
    outputs: Scope


class Sweep:
    """One version of a game, run over one space of cases. Raises TooManyCases past a limit."""

    def __init__(self, book: Rulebook, space: CaseSpace) -> None:
        self.book, self.space, self.decisions = book, space, space.decisions
        self.expressions = ExpressionSweep(self.decisions, book.compiler, self._call)
        self.falls = Falls(space)

    def rule(self, rule: CompiledRule, inputs: Scope) -> Swept:
        return self._rule(rule, self._cohort(self.decisions.yes, dict(inputs)))

    def rolls(self, answers: Answers) -> list[Value]:
        """The rolls of one case, as `eval` takes them."""
        return [face for each in self.falls.thrown(answers) for face in self._faces(*each)]

    def _faces(self, toss: Toss, value: Value) -> list[Value]:
        if isinstance(toss, DiceToss):
            return toss.script(value)
        assert isinstance(toss, Call)
        space = CaseSpace({name: [given] for name, given in toss.inputs.items()})
        inner = Sweep(self.book, space)
        result = inner._result(toss.rule, inner.rule(toss.rule, space.inputs))
        return inner.rolls(next(case for each, case in space.plainest(result) if each == value))

    def _cohort(self, present: Decision, scope: Scope) -> Cohort:
        return Cohort(self.expressions, present, scope, Casualties(self.decisions.absent))

    def _rule(self, rule: CompiledRule, cohort: Cohort) -> Swept:
        body, place = rule.rule.body, rule.rule.place
        for name, die in rule.dice.items():
            if name not in cohort.scope:
                cohort.scope[name] = self.falls.throw(cohort, self.decisions.leaf(die), place)
        match body:
            case Table():
                through_table(rule, cohort)
            case Modifiers():
                through_modifiers(rule, body, cohort)
            case Procedure() | Flowchart():
                cohort = StepSweep(rule, self.falls, self._roll).through(cohort)
            case Move():
                through_whole_body(rule, cohort)
            case _:
                assert_never(body)
        outputs = {}
        for name in rule.rule.outputs:
            fit = partial(rule.fitting.output, name)
            outputs[name] = cohort.act(fit, place, cohort.reading(frozenset([name])))
        return Swept(cohort.present, cohort.casualties.failures, outputs)

    def _result(self, rule: CompiledRule, swept: Swept) -> Decision:
        """What a call gives, or its Failure."""
        made, names = self.decisions, list(swept.outputs)

        def result(*values: Value) -> Value:
            return rule.result(dict(zip(names, values, strict=True)))

        results = made.where(swept.answered, result, *swept.outputs.values())
        return made.choose(swept.answered, results, swept.failures)

    def _passed(
        self, cohort: Cohort, expression: Expression, call: ast.Call, place: Place
    ) -> tuple[CompiledRule, Scope]:
        """The rule that is called, and all its inputs but the dice that it is to roll."""
        rule, given = self.book.rule(called(call)), {}
        for keyword in call.keywords:
            value = self.expressions.value(expression, cohort.scope, keyword.value)
            given[keyword.arg or ""] = cohort.sift(value, place)
        types = rule.rule.inputs
        inputs = {
            n: self.decisions.leaf(t.default) for n, t in types.items() if t.default is not None
        }
        for name, value in given.items():
            inputs[name] = cohort.work(partial(rule.fitting.input, name), place, value)
        if any(type.kind == "board" for type in types.values()):

            def hexes_checked(variables: Variables) -> None:
                rule.fitting.inputs({n: value for n, value in variables.items() if n != RUN})

            cohort.act(hexes_checked, place, inputs)
        return rule, inputs

    def _call(self, expression: Expression, call: ast.Call, scope: Scope) -> Decision:
        place, caller = expression.source.place, self._cohort(self.decisions.yes, scope)
        rule, inputs = self._passed(caller, expression, call, place)
        result = self._result(rule, self._rule(rule, self._cohort(caller.present, inputs)))
        return self.decisions.choose(caller.present, result, caller.casualties.failures)

    def _roll(self, cohort: Cohort, expression: Expression, place: Place) -> Decision:
        assert isinstance(expression.tree, ast.Call)
        rule, inputs = self._passed(cohort, expression, expression.tree, place)
        if calls := self._few_sound_calls(rule, inputs, cohort):
            return self.falls.throw(cohort, calls, place)
        swept = self._rule(rule, self._cohort(cohort.present, inputs))
        return cohort.sift(self._result(rule, swept), place)

    def _few_sound_calls(
        self, rule: CompiledRule, inputs: Scope, cohort: Cohort
    ) -> Decision | None:
        """The odds stop at the first failure, so a rule that can fail is followed too."""
        counts = (sum(v is not ABSENT for v in values_of(each)) for each in inputs.values())
        if prod(counts) > FEW_CALLS:
            return None

        def call(*values: Value) -> Call:
            given = dict(zip(inputs, values, strict=True))
            self.falls.ways(made := Call(rule, tuple(map(given.get, rule.rule.inputs))))
            return made

        calls = self.decisions.where(cohort.present, call, *inputs.values())
        return None if calls.fails else calls
