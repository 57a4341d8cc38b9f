"""Asks two versions of a rule the same questions, and gathers where they differ."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from math import ceil, floor

from refgen import limits
from refgen.audit.changes import Change
from refgen.audit.diff_answers import NO_ANSWER, NOT_ALLOWED, Answers, Difference
from refgen.audit.words import box_words
from refgen.checks.boxes import ANY, Box, cut, joined, just, merged, whole
from refgen.checks.samples import Case, Inputs, named_numbers
from refgen.engine import Engine, Outcomes
from refgen.loader.rules import roll_lines
from refgen.model.rules import Table
from refgen.problems import LimitError, RuleError
from refgen.values.dice import numbered_die
from refgen.values.numbers import Number
from refgen.values.ranges import Match, regions
from refgen.values.reading import accept
from refgen.values.runtime import typed
from refgen.values.types import Type

Found = list[tuple[Box, Difference]]
Changed = tuple[Case, list[Difference]]

_SAMPLE = 3_000
_SIMPLIFIED = 100
_SHOWN = 6
_REPLAYS = 3
_PATIENCE = 5


class RuleDiff:
    def __init__(self, old: Engine, new: Engine, name: str) -> None:
        self.engines, self.name = (old, new), name
        self.old, self.new = old.game.rules[name], new.game.rules[name]
        self.answers = Answers(self.old, self.new)
        dropped = {n: type for n, type in self.old.inputs.items() if n not in self.new.inputs}
        self.inputs = self.new.inputs | dropped
        self.rolls = bool(roll_lines(self.old) or roll_lines(self.new))
        # The number of cases tried, if they were not all.
        self.sampled: int | None = None
        self._costly = self._seed = 0

    def changes(self) -> list[Change]:
        old, new = self.old.body, self.new.body
        both = {n: _either(self.old.inputs.get(n, t), t) for n, t in self.inputs.items()}
        if isinstance(old, Table) and isinstance(new, Table) and all(both.values()):
            self.inputs = {name: type for name, type in both.items() if type}
            return self._merged(list(self._in_tables(old, new)), lambda each: each.how)
        inputs = Inputs(
            self.engines[1], replace(self.new, inputs=self.inputs), self._moved_numbers()
        )
        tried, changed = self._in_cases(inputs)
        if tried != inputs.size or self._costly:
            self.sampled = tried
        if tried < inputs.combinations or self._costly:
            return self._telling_cases(inputs, changed)
        types = self.inputs.values()
        changed.sort(key=lambda each: list(map(Type.order, types, each[0].values())))
        found = [(tuple(map(just, case.values())), d) for case, each in changed for d in each]
        exact = self._merged(found, lambda each: each.how)
        stepped = self._merged(found, lambda each: each.step or each.how)
        return stepped if len(exact) > max(4, 2 * len(stepped)) else exact

    def _merged(self, found: Found, how: Callable[[Difference], str]) -> list[Change]:
        groups: dict[tuple[str, str], list[Box]] = {}
        for box, difference in found:
            groups.setdefault((difference.subject, how(difference)), []).append(box)
        types = list(self.inputs.values())
        return [
            Change(box_words(self.inputs, box), *told)
            for told, boxes in groups.items()
            for box in merged(types, boxes)
        ]

    def _in_tables(self, old: Table, new: Table) -> Iterator[tuple[Box, Difference]]:
        """Exact, however wide the ranges: both tables treat all of a region alike."""
        boxes: list[list[Match]] = []
        first_wins = []
        for rule, table in ((self.old, old), (self.new, new)):
            if table.first_wins:
                first_wins.append(((1 << len(table.rows)) - 1) << len(boxes))
            cells = [dict(zip(rule.inputs, row.matches, strict=True)) for row in table.rows]
            cells.append({name: whole(type) for name, type in rule.inputs.items()})
            boxes += [[row.get(name, ANY) for name in self.inputs] for row in cells]
        types = list(self.inputs.values())
        for region, _ in regions(cut(types, boxes), len(boxes), first_wins):
            case = {name: side[0].first for name, side in zip(self.inputs, region, strict=True)}
            was, now = (_answer(engine, self.name, case) for engine in self.engines)
            for difference in self.answers.between(was, now):
                yield tuple(map(joined, types, region)), difference

    def _in_cases(self, inputs: Inputs) -> tuple[int, list[Changed]]:
        stop, tried, changed = self._spent + limits.DIFF_WORK, 0, []
        for case in inputs.cases(limits.DIFF_CASES, _SAMPLE):
            tried += 1
            if differences := self._differences(case):
                changed.append((case, differences))
            if self._spent > stop:
                break
        return tried, changed

    def _telling_cases(self, inputs: Inputs, changed: list[Changed]) -> list[Change]:
        """A sample has no ranges to merge, so its plainest few cases speak for it."""
        stop, found = self._spent + limits.DIFF_WORK, {}
        for each in changed[:: len(changed) // _SIMPLIFIED + 1]:
            case, differences = self._plainest(inputs, *each)
            box = tuple(ANY if v == self.inputs[n].default else just(v) for n, v in case.items())
            found[box_words(self.inputs, box)] = differences
            if self._spent > stop:
                break
        briefest = sorted(found, key=lambda where: (len(where), where))[:_SHOWN]
        return [Change(where, *each[:2]) for where in briefest for each in found[where]]

    @property
    def _spent(self) -> int:
        return sum(engine.spent for engine in self.engines)

    def _moved_numbers(self) -> list[Number]:
        """The old numbers, and those between a threshold's old place and its new one."""
        old, new = (named_numbers(e.game, e.game.reach([self.name])) for e in self.engines)
        between = (range(ceil(a), floor(b)) for a, b in pairwise(sorted(old ^ new)))
        return [*old, *(n for each in between if not each[limits.OFFERED_VALUES :] for n in each)]

    def _plainest(self, inputs: Inputs, case: Case, differences: list[Difference]) -> Changed:
        """The case with each input that plays no part put back, and each list cut to one item."""
        for name, plainest in inputs.plainest.items():
            items = [(item,) for item in case[name]] if isinstance(case[name], tuple) else []
            for value in () if name in inputs.tied else (plainest, *items):
                if value == case[name]:
                    break
                if again := self._differences(case | {name: value}):
                    case, differences = case | {name: value}, again
                    break
        return case, differences

    def _differences(self, case: Case) -> list[Difference]:
        if not self.rolls:
            was, now = (_answer(engine, self.name, case) for engine in self.engines)
            # What the inputs allow is told once, not case by case.
            return [] if NOT_ALLOWED in (was, now) else self.answers.between(was, now)
        try:
            own = [_own_inputs(engine, self.name, case) for engine in self.engines]
        except RuleError:
            return []
        if self._costly < _PATIENCE:
            try:
                odds = map(_odds, self.engines, [self.name] * 2, own)
                return self.answers.between_odds(*odds) or self._replayed(own)
            except LimitError:
                self._costly += 1
        return self._replayed(own)

    def _replayed(self, own: list[Case]) -> list[Difference]:
        """The same throws may give another result, even where the odds are as they were."""
        for _ in range(_REPLAYS):
            self._seed += 1
            # The versions may throw different dice, and then there is nothing to set side by side.
            with suppress(RuleError):
                was = self.engines[0].play(self.name, own[0], seed=self._seed)
                now = self.engines[1].play(self.name, own[1], was.rolls)
                if found := self.answers.between(was.outputs, now.outputs):
                    rolls = f"with rolls {typed(was.rolls)[1:-1]}"
                    return [
                        Difference(f"{rolls} {each.subject or 'it'}", each.how) for each in found
                    ]
        return []


def _own_inputs(engine: Engine, name: str, case: Case) -> Case:
    return {n: accept(type, case[n]) for n, type in engine.game.rules[name].inputs.items()}


def _answer(engine: Engine, name: str, case: Case) -> Case | str:
    try:
        own = _own_inputs(engine, name, case)
    except RuleError:
        return NOT_ALLOWED
    try:
        return engine.answer(name, own)
    except RuleError:
        return NO_ANSWER


def _odds(engine: Engine, name: str, case: Case) -> Outcomes | str:
    try:
        return engine.odds(name, case, work=limits.DIFF_ODDS_WORK)
    except LimitError:
        raise
    except RuleError:
        return NO_ANSWER


def _either(old: Type, new: Type) -> Type | None:
    """A type that holds the values of both, if they are of one kind."""
    if old.kind != new.kind:
        return None
    low = None if old.low is None or new.low is None else min(old.low, new.low)
    high = None if old.high is None or new.high is None else max(old.high, new.high)
    die = None
    if old.die and new.die and new.numeric:
        die = numbered_die(new.die.name, old.die.ways | new.die.ways)
    choices = tuple(dict.fromkeys(new.choices + old.choices))
    also = {code: label for code, label in (old.also | new.also).items() if code not in choices}
    labels = old.labels | new.labels
    return replace(new, low=low, high=high, die=die, choices=choices, also=also, labels=labels)
