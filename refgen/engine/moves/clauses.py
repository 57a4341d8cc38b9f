"""Compiles a move's clauses, once, and sorts them by what they do."""

from __future__ import annotations

from dataclasses import dataclass, replace

from refgen.expressions.closures import Compiled, Compiler, Variables
from refgen.expressions.syntax import Expression
from refgen.model.rules import Clause, Move
from refgen.problems import RuleError, located
from refgen.values.runtime import Value, number, whole

# The variables of the whole search and of one step, which remember the facts worked out so far.
# A comprehension copies the variables, so they are reached by reference.
SEARCH, STEP = "$search", "$step"

Test = tuple[Clause, Compiled]


@dataclass(frozen=True)
class Length:
    clause: Clause
    applies: Compiled
    longest: Compiled
    shortest: Compiled | None


@dataclass(frozen=True)
class Priority:
    clause: Clause
    to_hex: Compiled
    to_off: Compiled | None


@dataclass(frozen=True)
class Cost:
    clause: Clause
    applies: Compiled
    amount: Compiled


class Clauses:
    def __init__(self, move: Move, compiler: Compiler, exercised: set[int] | None) -> None:
        self._exercised = exercised
        self._compiler = replace(compiler, lazy={})
        self._define_facts(move)

        def having(effect: str) -> list[Clause]:
            return [clause for clause in move.clauses if clause.effect == effect]

        self.lengths = [self._length(clause) for clause in having("longest")]
        self.nevers = [(c, self._holds(c.when, c.test)) for c in having("never")]
        self.ends = [(c, self._holds(c.when, c.test)) for c in having("end")]
        self.never_ends = [(c, self._holds(c.when, c.test)) for c in having("never_end")]
        self.priorities = [
            Priority(c, self._holds(c.when, c.test), self._holds(c.when, c.off) if c.off else None)
            for c in having("priority")
        ]
        self.costs = [Cost(c, self._holds(c.when), self._amount(c.test)) for c in having("cost")]
        self.may_leave = any(priority.to_off for priority in self.priorities)
        self.ends_anywhere = not self.ends and not any(each.shortest for each in self.lengths)

    def took_effect(self, clause: Clause) -> None:
        if self._exercised is not None:
            self._exercised.add(id(clause))

    def _define_facts(self, move: Move) -> None:
        stated = {c.name: c for c in move.clauses if c.effect == "fact"}
        compiled: dict[str, Compiled] = {}

        def remembered(name: str) -> Compiled:
            owner, key = STEP if name in move.of_step else SEARCH, f"${name}$"

            def read(variables: Variables) -> Value:
                known = variables[owner]
                if key not in known:
                    known[key] = compiled[name](known)
                    if name in stated and known[key]:
                        self.took_effect(stated[name])
                return known[key]

            return read

        facts = move.lets | {name: c.test for name, c in stated.items() if c.test}
        self._compiler.lazy.update({name: remembered(name) for name in facts})
        compiled.update({name: self._compiler.compile(fact) for name, fact in facts.items()})

    def _holds(self, *conditions: Expression | None) -> Compiled:
        tests = [self._compiler.compile(condition) for condition in conditions if condition]
        if len(tests) == 2:
            first, second = tests
            return lambda variables: first(variables) and second(variables)
        return tests[0] if tests else lambda _: True

    def _length(self, clause: Clause) -> Length:
        shortest = self._amount(clause.shortest, hexes=True) if clause.shortest else None
        longest = self._amount(clause.test, hexes=True)
        return Length(clause, self._holds(clause.when), longest, shortest)

    def _amount(self, expression: Expression | None, hexes: bool = False) -> Compiled:
        if expression is None:
            return lambda _: 1
        run, fit = self._compiler.compile(expression), whole if hexes else number

        def amount(variables: Variables) -> Value:
            try:
                return fit(run(variables))
            except RuleError as error:
                raise located(error, expression.source.place) from None

        return amount
