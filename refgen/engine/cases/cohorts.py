"""The cases that travel through a rule together, and those that drop out by failing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from refgen.engine.cases.decisions import Decision, Decisions, Failure
from refgen.engine.cases.expressions import ExpressionSweep, Scope
from refgen.expressions.closures import Variables
from refgen.expressions.syntax import Expression
from refgen.problems import Place
from refgen.values.runtime import Value


@dataclass
class Casualties:
    """For each case of one rule, its Failure so far, or ABSENT."""

    failures: Decision


@dataclass
class Cohort:
    """The cases that are `present` at one point of a rule, and their variables there."""

    expressions: ExpressionSweep
    present: Decision
    scope: Scope
    casualties: Casualties

    @property
    def decisions(self) -> Decisions:
        return self.expressions.decisions

    def value(self, expression: Expression, place: Place) -> Decision:
        return self.sift(self.expressions.value(expression, self.scope), place)

    def work(self, work: Callable[..., Value], place: Place, *parts: Decision) -> Decision:
        """Call `work` with the values of these parts."""
        return self.sift(self.decisions.where(self.present, work, *parts), place)

    def act(self, act: Callable[[Variables], Value], place: Place, parts: Scope) -> Decision:
        """Call `act` with these parts as its variables."""
        return self.sift(self.expressions.act(act, parts, self.present), place)

    def reading(self, names: frozenset[str]) -> Scope:
        return {name: self.scope[name] for name in sorted(names) if name in self.scope}

    def sift(self, result: Decision, place: Place) -> Decision:
        """The result for the cases that are present. Those in which it failed leave."""
        made = self.decisions
        result = made.choose(self.present, result, made.absent)
        if not result.fails:
            return result
        failed = made.combine(lambda value: isinstance(value, Failure), result)
        placed = made.where(failed, lambda each: each.at(place), result)
        self.casualties.failures = made.choose(failed, placed, self.casualties.failures)
        self.present = made.choose(failed, made.no, self.present)
        return made.choose(failed, made.absent, result)

    def part(self, holds: Decision, wanted: bool) -> Cohort:
        """Those on one side of a test."""
        made = self.decisions
        side = made.combine(lambda value: bool(value) is wanted, holds)
        present = made.choose(self.present, side, made.no)
        return Cohort(self.expressions, present, dict(self.scope), self.casualties)

    def join(self, other: Cohort, names: frozenset[str]) -> None:
        """Take in other cases. Only the variables that are named still matter."""
        made, both = self.decisions, (other.scope, self.scope)
        self.scope = {
            name: made.choose(other.present, *(scope.get(name, made.absent) for scope in both))
            for name in sorted(names)
            if name in self.scope or name in other.scope
        }
        self.present = made.choose(other.present, made.yes, self.present)
