"""Takes a cohort through the operations of a procedure.

A test splits it in two. As in the odds, the earliest operation always goes next, so the two sides
of an `if` have joined again before anything after it is worked out.
"""

import ast
from collections.abc import Callable
from operator import itemgetter

from refgen.engine.cases.cohorts import Cohort
from refgen.engine.cases.decisions import Decision
from refgen.engine.cases.falls import Falls, Standing
from refgen.engine.odds.flow import still_read
from refgen.engine.program import Op, Program
from refgen.engine.rulebook import CompiledRule
from refgen.engine.throws import MakeToss, compile_throw
from refgen.expressions.closures import Compiled, Compiler, Variables
from refgen.expressions.syntax import Expression
from refgen.model.steps import Line, Throw
from refgen.problems import Place
from refgen.values.runtime import Value

# Gives the result of a `roll` line that calls a rule.
RollRule = Callable[[Cohort, Expression, Place], Decision]


def _slot(expression: Expression) -> str:
    return f"$value{id(expression)}"


class _ReadyMade(Compiler):
    """Lets an operation take an expression's value from a variable, once it is worked out."""

    def compile(self, expression: Expression, node: ast.expr | None = None) -> Compiled:
        work, name = super().compile(expression, node), _slot(expression)
        return lambda variables: variables[name] if name in variables else work(variables)


class StepSweep:
    def __init__(self, rule: CompiledRule, falls: Falls, roll_rule: RollRule) -> None:
        self.book, self.falls, self.roll_rule = rule.book, falls, roll_rule
        plain = rule.book.compiler
        self.compiler = _ReadyMade(plain.constants, plain.caller, exercised=plain.exercised)
        self._calls: set[Expression] = set()
        program = Program(rule.rule, self.compiler, self._toss)
        self.start, self.end = rule.lower(program), program.end
        self.order = {op: -index for index, op in enumerate(program.ops)}
        self.needs = still_read(program.ops)

    def _toss(self, line: Line) -> MakeToss:
        if isinstance(line.value, Throw):
            return compile_throw(line.value, self.compiler)
        self._calls.add(line.value)
        return self.book.toss(line)

    def through(self, start: Cohort) -> Cohort:
        """The cases that reach the end."""
        made = start.decisions
        waiting = {self.end: start.part(made.no, True), self.start: start}
        while (op := min(waiting, key=self.order.__getitem__)) is not self.end:
            for after, cohort in self._moved(op, waiting.pop(op)):
                if after is None or cohort.present is made.no:
                    continue
                if after in waiting and waiting[after].present is not made.no:
                    waiting[after].join(cohort, self.needs[after])
                else:
                    waiting[after] = cohort
        return waiting[self.end]

    def _moved(self, op: Op, cohort: Cohort) -> list[tuple[Op | None, Cohort]]:
        if op.kind == "set":
            cohort.scope[op.writes[0]] = cohort.value(op.expressions[0], op.place)
        elif op.kind == "roll":
            self._roll(op, cohort)
        elif op.jump:
            holds = self._acted(op, cohort, lambda variables: bool(op.act(variables)))
            return [(op.jump, cohort.part(holds, True)), (op.next, cohort.part(holds, False))]
        else:

            def written(variables: Variables) -> Value:
                op.act(variables)
                return tuple([variables[name] for name in op.writes])

            rows = self._acted(op, cohort, written)
            for index, name in enumerate(op.writes):
                cohort.scope[name] = cohort.work(itemgetter(index), op.place, rows)
        return [(op.next, cohort)]

    def _acted(self, op: Op, cohort: Cohort, act: Callable[[Variables], Value]) -> Decision:
        ready = {_slot(each): cohort.value(each, op.place) for each in op.expressions}
        return cohort.act(act, op.place, ready | cohort.reading(frozenset(op.uses)))

    def _roll(self, op: Op, cohort: Cohort) -> None:
        if op.until:
            return self._until(op, cohort)
        ((name, toss),) = op.draws
        if self._calls.intersection(op.expressions):
            cohort.scope[name] = self.roll_rule(cohort, op.expressions[0], op.place)
        else:
            cohort.scope[name] = self.falls.throw(cohort, self._acted(op, cohort, toss), op.place)

    def _until(self, op: Op, cohort: Cohort) -> None:
        throws = self.falls.until(cohort, op)
        cohort.work(Standing.check, op.place, throws)
        for index, (name, _) in enumerate(op.draws):
            cohort.scope[name] = cohort.work(lambda s, i=index: s.thrown[i][1], op.place, throws)
