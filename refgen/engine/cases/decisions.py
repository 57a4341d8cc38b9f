"""A value for every case, kept as a chain of questions about the inputs (a decision diagram).

The total of a checklist with the lines +1 leader, +1 flank and -1 night:

    leader?  no  ─► flank?  no  ─► night?  no 0, yes -1
                            yes ─► night?  no 1, yes 0   ◄─┐ the same question,
             yes ─► flank?  no  ───────────────────────────┘ stored once
                            yes ─► night?  no 2, yes 1

So 22 lines take a few hundred questions, not four million cases. Questions always come in the
order of their `level`, and one whose answer makes no difference is left out. Two decisions that
agree in every case are therefore one object.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import repeat
from operator import attrgetter
from typing import Any

from refgen.frozen import frozen
from refgen.problems import Place, RuleError, located
from refgen.values.runtime import Record, Value

# The level of a leaf, which asks nothing and holds a value.
LEAF = 1 << 62
# The value in the cases that have none: they went another way, or have not set the variable.
ABSENT: Any = object()
# Following this many branches takes about as long as working out one value.
_BRANCHES_A_STEP = 10
_FAILS = attrgetter("fails")


class TooManyCases(Exception):
    """The cases cannot all be tried within the limits."""


@frozen(eq=False)
class Failure:
    """The value in the cases that are refused."""

    error: RuleError

    def at(self, place: Place) -> Failure:
        """With a place, unless it has a more exact one."""
        return self if self.error._place else Failure(located(copy(self.error), place))


@dataclass(eq=False, slots=True)
class Decision:
    level: int
    # What follows each answer to the question.
    branches: tuple[Decision, ...]
    value: Value
    # Whether some case ends in a Failure.
    fails: bool


# Gives the result as soon as the parts settle it, and otherwise None.
ShortCut = Callable[[tuple[Decision, ...]], Decision | None]


def _identity(value: Value) -> object:
    """Values that are equal may yet act differently: yes is 1, and choices have their orders."""
    kind = type(value)
    if kind is int:
        return value
    if kind is tuple:
        return kind, *map(_identity, value)
    if kind is Record:
        return kind, *value, *map(_identity, value.values())
    if kind is Failure:
        return kind, type(value.error), value.error._place, str(value.error)
    return kind, value, getattr(value, "scales", None)


class Decisions:
    """Makes decisions, within a number of steps."""

    def __init__(self, work: int) -> None:
        self.left = work
        self._leaves: dict[object, Decision] = {}
        self._questions: dict[tuple[int, tuple[Decision, ...]], Decision] = {}
        self.yes, self.no, self.absent = self.leaf(True), self.leaf(False), self.leaf(ABSENT)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooManyCases

    def leaf(self, value: Value) -> Decision:
        if type(value) is Decision:
            return value
        if (found := self._leaves.get(key := _identity(value))) is None:
            self.spend(1 + len(value) // 4 if type(value) in (tuple, Record) else 1)
            found = self._leaves[key] = Decision(LEAF, (), value, type(value) is Failure)
        return found

    def question(self, level: int, branches: tuple[Decision, ...]) -> Decision:
        self.spend(1 + len(branches) // _BRANCHES_A_STEP)
        if branches.count(branches[0]) == len(branches):
            return branches[0]
        if (found := self._questions.get((level, branches))) is None:
            fails = any(map(_FAILS, branches))
            found = self._questions[level, branches] = Decision(level, branches, None, fails)
        return found

    def combine(
        self, work: Callable[..., Value], *parts: Decision, short_cut: ShortCut | None = None
    ) -> Decision:
        """Call `work` once for each set of values that the parts have together in some case.

        It gives a value, or a decision that asks only later questions, or raises a RuleError.
        """
        done: dict[tuple[Decision, ...], Decision] = {}
        known, leaf = done.get, self.leaf

        def combined(parts: tuple[Decision, ...]) -> Decision:
            result = short_cut(parts) if short_cut else None
            if result:
                return result
            level = min([part.level for part in parts], default=LEAF)
            if level == LEAF:
                self.spend(1)
                try:
                    result = leaf(work(*[part.value for part in parts]))
                except RuleError as error:
                    self.spend(4)
                    result = leaf(Failure(error.with_traceback(None)))
            else:
                sides = [part.branches if part.level == level else repeat(part) for part in parts]
                branches = [known(each) or combined(each) for each in zip(*sides, strict=False)]
                result = self.question(level, tuple(branches))
            done[parts] = result
            return result

        try:
            return combined(parts)
        finally:
            done.clear()

    def strictly(self, work: Callable[..., Value], *parts: Decision) -> Decision:
        """`combine`, failing wherever a part has."""

        def unless_failed(*values: Value) -> Value:
            return next((v for v in values if isinstance(v, Failure)), None) or work(*values)

        return self.combine(unless_failed, *parts)

    def choose(self, test: Decision, yes: Decision, no: Decision) -> Decision:
        """`yes if test else no`. Where the test has failed, so has the result."""

        def chosen(parts: tuple[Decision, ...]) -> Decision | None:
            test, yes, no = parts
            if test.level == LEAF:
                return test if test.fails else yes if test.value else no
            return yes if yes is no and not test.fails else None

        return self.combine(bool, test, yes, no, short_cut=chosen)

    def where(self, holds: Decision, work: Callable[..., Value], *parts: Decision) -> Decision:
        """`combine` for the cases in which something holds. The others are ABSENT."""
        if holds is self.yes:
            return self.combine(work, *parts)

        def passed_over(parts: tuple[Decision, ...]) -> Decision | None:
            return self.absent if parts[0] is self.no else None

        return self.combine(lambda _, *values: work(*values), holds, *parts, short_cut=passed_over)


def parts_of(whole: Decision) -> Sequence[Decision]:
    """Each question and leaf once, and always before those that it leads to."""
    found, due = {whole: None}, [whole]
    for part in due:
        fresh = [branch for branch in dict.fromkeys(part.branches) if branch not in found]
        found.update(dict.fromkeys(fresh))
        due += fresh
    return sorted(due, key=lambda part: part.level)


def values_of(whole: Decision) -> Iterator[Value]:
    return (part.value for part in parts_of(whole) if part.level == LEAF)


def value_at(whole: Decision, answers: dict[int, int]) -> Value:
    """The value in one case, given as the branch at each level. Any other takes its first."""
    while whole.branches:
        whole = whole.branches[answers.get(whole.level, 0)]
    return whole.value
