"""Compiles a move's clauses, once, and sorts them by what they do."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, assert_never

from refgen.expressions.closures import Compiled, Compiler, Variables
from refgen.expressions.syntax import Expression
from refgen.model.rules import Clause, Move
from refgen.problems import RuleError, located
from refgen.values.runtime import Value, number, whole

# The variables of the whole search and of one step, which remember the facts worked out so far.
# A comprehension copies the variables, so they are reached by reference.
SEARCH, STEP = "$search", "$step"

Test = tuple[Clause, Compiled]


class Length(NamedTuple):
    clause: Clause
    applies: Compiled
    longest: Compiled
    shortest: Compiled | None


class Priority(NamedTuple):
    clause: Clause
    to_hex: Compiled
    to_off: Compiled | None
    # Its test alone, whatever its `when` says.
    fits: Compiled


class Cost(NamedTuple):
    clause: Clause
    applies: Compiled
    amount: Compiled


class Clauses:
    def __init__(self, move: Move, compiler: Compiler) -> None:
        self._exercised = compiler.exercised
        self._compiler = replace(compiler, lazy={})
        self._define_facts(move)
        self.lengths, self.priorities, self.costs = list[Length](), list[Priority](), list[Cost]()
        self.nevers, self.ends, self.never_ends = list[Test](), list[Test](), list[Test]()
        for clause in move.clauses:
            self._add(clause)
        self.may_leave = any(priority.to_off for priority in self.priorities)
        self.ends_anywhere = not self.ends and not any(each.shortest for each in self.lengths)

    def _add(self, clause: Clause) -> None:
        when, test = clause.when, clause.test
        match clause.effect:
            case "never" | "end" | "never_end":
                tests = {"never": self.nevers, "end": self.ends, "never_end": self.never_ends}
                tests[clause.effect].append((clause, self._holds(when, test)))
            case "longest":
                shortest = self._amount(clause.shortest, whole) if clause.shortest else None
                longest = self._amount(test, whole)
                self.lengths.append(Length(clause, self._holds(when), longest, shortest))
            case "priority":
                to_off = self._holds(when, clause.off) if clause.off else None
                to_hex, fits = self._holds(when, test), self._holds(test)
                self.priorities.append(Priority(clause, to_hex, to_off, fits))
            case "cost":
                self.costs.append(Cost(clause, self._holds(when), self._amount(test, number)))
            case "text" | "fact":
                pass  # A fact is worked out when another clause reads it.
            case _:
                assert_never(clause.effect)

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

    def _amount(self, expression: Expression | None, fit: Callable[[Value], Value]) -> Compiled:
        if expression is None:
            return lambda _: 1
        run = self._compiler.compile(expression)

        def amount(variables: Variables) -> Value:
            try:
                return fit(run(variables))
            except RuleError as error:
                raise located(error, expression.source.place) from None

        return amount
