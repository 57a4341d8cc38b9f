"""Compares two versions of a rule in every case that both take, all cases together."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from operator import ne

from refgen import limits
from refgen.audit.diff_answers import NO_ANSWER, Answers, Difference
from refgen.checks.boxes import Box, boxes_of
from refgen.checks.samples import Case
from refgen.engine import Engine, Outcomes
from refgen.engine.cases.decisions import ABSENT, Decision, TooManyCases
from refgen.engine.cases.space import every_value, space_for, value_count
from refgen.engine.cases.sweep import Sweep, Swept
from refgen.language.catalogue import message
from refgen.model.rules import Rule
from refgen.problems import RuleError
from refgen.values.reading import accept
from refgen.values.runtime import Value
from refgen.values.types import Type

# Putting a difference into words takes about as long as this many steps.
_WORDING_STEPS = 10
_STILL_REFUSED = message("is still refused on some rolls, but its odds have changed")


def _takes(type: Type, value: Value) -> bool:
    try:
        accept(type, value)
    except RuleError:
        return False
    return True


def shared_values(old: Rule, new: Rule) -> dict[str, list[Value]]:
    """For each input of either version, the values that both take."""
    shared = {}
    for name in new.inputs | old.inputs:
        types = [rule.inputs[name] for rule in (new, old) if name in rule.inputs]
        narrowest = min(types, key=lambda type: value_count(type) or float("inf"))
        shared[name] = [v for v in every_value(narrowest) if all(_takes(t, v) for t in types)]
    return shared


def _odds(rule: Rule, chances: dict[Value, Fraction]) -> Outcomes | str:
    return NO_ANSWER if ABSENT in chances else _outcomes(rule, chances)


def _outcomes(rule: Rule, chances: dict[Value, Fraction]) -> Outcomes:
    """Those of the rolls that are answered."""
    rows = (row for row in chances if row is not ABSENT)
    ordered = sorted(rows, key=lambda row: [*map(Type.order, rule.outputs.values(), row)])
    return [(dict(zip(rule.outputs, row, strict=True)), chances[row]) for row in ordered]


class WholeDiff:
    """Raises TooManyCases past a limit."""

    def __init__(
        self, engines: tuple[Engine, Engine], answers: Answers, inputs: dict[str, Type]
    ) -> None:
        self.answers, self.inputs, self.rules = answers, inputs, (answers.old, answers.new)
        values = shared_values(*self.rules)
        if not all(values.values()):
            raise TooManyCases
        self.space = space = space_for(engines[1].game, replace(answers.new, inputs=inputs), values)
        self.made = space.decisions
        self.sweeps = [Sweep(engine.book, space) for engine in engines]
        self.swept = list(map(self._swept, self.sweeps, self.rules))
        self.differs = self._differs()
        # The cases that may have changed. Should the rest run out of steps, a sample starts here.
        self.suspects = [space.case(a) for holds, a in space.plainest(self.differs) if holds]

    @cached_property
    def differences(self) -> Decision:
        """For each case a tuple of its differences, or ABSENT."""
        self.made.left = limits.WHOLE_WORK
        return self._in_odds() if self.space.ways else self._in_answers()

    def _swept(self, sweep: Sweep, rule: Rule) -> Swept:
        given = self.space.inputs
        own = {n: self.made.combine(partial(accept, t), given[n]) for n, t in rule.inputs.items()}
        return sweep.rule(sweep.book.rule(rule.name), own)

    def _differs(self) -> Decision:
        """The cases, with their rolls, in which the versions give something else."""
        made, (old, new) = self.made, self.swept
        differs = made.no
        for name in self.answers.outputs:
            if old.outputs[name] is not new.outputs[name]:
                own = made.combine(ne, old.outputs[name], new.outputs[name])
                differs = made.choose(own, made.yes, differs)
        both = made.choose(old.answered, differs, made.no)
        return made.choose(made.combine(ne, old.answered, new.answered), made.yes, both)

    def _rows(self, swept: Swept, wanted: Decision) -> Decision:
        made = self.made
        answered = made.choose(wanted, swept.answered, made.no)
        return made.where(answered, lambda *row: row, *swept.outputs.values())

    def _in_answers(self) -> Decision:
        def between(*rows: Value) -> Value:
            self.made.spend(_WORDING_STEPS)
            was, now = (
                NO_ANSWER if row is ABSENT else dict(zip(rule.outputs, row, strict=True))
                for rule, row in zip(self.rules, rows, strict=True)
            )
            return tuple(self.answers.between(was, now))

        rows = (self._rows(swept, self.differs) for swept in self.swept)
        return self.made.where(self.differs, between, *rows)

    def _in_odds(self) -> Decision:
        def between(*falls: Decision) -> Value:
            was, now = map(self.space.chances, falls)
            self.made.spend(_WORDING_STEPS + 5 * len(was))
            if ABSENT in was and ABSENT in now:
                old, new = map(_outcomes, self.rules, (was, now))
                alike = self.answers.joint(old) == self.answers.joint(new)
                return (
                    ABSENT if alike else (Difference("", self.answers.spell.say(_STILL_REFUSED)),)
                )
            return tuple(self.answers.between_odds(*map(_odds, self.rules, (was, now)))) or ABSENT

        wanted = self.space.on_some_roll(self.differs)
        return self.space.by_inputs(between, *(self._rows(swept, wanted) for swept in self.swept))

    def boxes(self, stepped: bool) -> list[tuple[Box, Difference]] | None:
        """Each difference with its inputs, or None if there are too many to list."""

        def told(differences: Value) -> Value:
            if differences is ABSENT or not stepped:
                return differences
            return tuple(Difference(each.subject, each.step or each.how) for each in differences)

        with suppress(TooManyCases):
            whole = self.made.combine(told, self.differences)
            found = boxes_of(self.space, self.inputs, whole, self.made.absent, limits.DIFF_CASES)
            if found is not None:
                return [(box, each) for box, differences in found for each in differences]
        return None

    def plainest(self) -> Iterator[tuple[Case, list[Difference]]]:
        """One case for each way of differing."""
        for differences, answers in self.space.plainest(self.differences):
            if differences is not ABSENT:
                yield self.space.case(answers), list(differences)

    def changed_count(self) -> int:
        return self.space.count(self.made.combine(lambda d: d is not ABSENT, self.differences))

    def other_rolls(self) -> tuple[Case, list[Value]] | None:
        """A case whose odds are as they were, and rolls that may now give something else."""
        made = self.made
        if self.space.ways:
            same_odds = made.combine(lambda each: each is ABSENT, self.differences)
            # The rolls come from the old version, which must last to the end to give them all.
            differs = made.choose(self.swept[0].answered, self.differs, made.no)
            moved = made.choose(same_odds, differs, made.no)
            for holds, answers in self.space.plainest(moved):
                if holds:
                    return self.space.case(answers), self.sweeps[0].rolls(answers)
        return None
