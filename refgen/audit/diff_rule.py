"""Asks two versions of a rule the same questions, and gathers where they differ."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, pairwise
from math import ceil, floor, inf

from refgen import limits
from refgen.audit.changes import Change
from refgen.audit.diff_answers import NO_ANSWER, NOT_ALLOWED, Answers, Difference
from refgen.audit.diff_whole import WholeDiff
from refgen.audit.words import box_words
from refgen.checks.boxes import ANY, Box, cut, joined, just, merged, whole
from refgen.checks.samples import Case, Inputs, named_numbers
from refgen.checks.tried import Tried
from refgen.engine import Engine, Outcomes
from refgen.engine.cases.decisions import TooManyCases
from refgen.engine.cases.space import case_count, value_count
from refgen.engine.cases.sweep import sweeping
from refgen.engine.rolls import WrongRolls
from refgen.language.spelling import Speller
from refgen.loader.rules import roll_lines
from refgen.model.rules import Table
from refgen.problems import LimitError, RuleError
from refgen.values.dice import numbered_die
from refgen.values.numbers import Number
from refgen.values.ranges import Match, regions
from refgen.values.reading import accept
from refgen.values.runtime import Value, typed
from refgen.values.types import Type

Found = list[tuple[Box, Difference]]
Changed = tuple[Case, list[Difference]]

_SAMPLE = 3_000
_SIMPLIFIED = 100
_SHOWN = 6
_REPLAYS = 3
_PATIENCE = 5


class RuleDiff:
    def __init__(self, old: Engine, new: Engine, name: str, spell: Speller) -> None:
        self.engines, self.name, self.spell = (old, new), name, spell
        self.old, self.new = old.game.rules[name], new.game.rules[name]
        self.answers = Answers(self.old, self.new, spell)
        dropped = {n: type for n, type in self.old.inputs.items() if n not in self.new.inputs}
        self.inputs = self.new.inputs | dropped
        self.rolls = bool(roll_lines(self.old) or roll_lines(self.new))
        self.tried = Tried(0, case_count(self.inputs))
        self._costly = self._seed = self._played = 0

    def changes(self) -> list[Change]:
        old, new = self.old.body, self.new.body
        both = {n: _either(self.old.inputs.get(n, t), t) for n, t in self.inputs.items()}
        if isinstance(old, Table) and isinstance(new, Table) and all(both.values()):
            self.inputs = {name: type for name, type in both.items() if type}
            return self._merged(list(self._in_tables(old, new)), lambda each: each.how)
        suspects = []
        with suppress(TooManyCases), sweeping():
            whole = WholeDiff(self.engines, self.answers, self.inputs)
            suspects = whole.suspects
            return self._all_together(whole)
        return self._case_by_case(suspects)

    def _all_together(self, whole: WholeDiff) -> list[Change]:
        listings = (whole.boxes(stepped) for stepped in (False, True))
        exact, stepped = (
            None if found is None else self._merged(found, lambda each: each.how)
            for found in listings
        )
        if stepped is not None:
            changes = stepped if exact is None else _briefer(exact, stepped)
        else:
            count = self.spell.language.count(
                "{changed} of {count} case changed; only the plainest are listed",
                "{changed} of {count} cases changed; only the plainest are listed",
                whole.space.size,
                changed=self.spell.language.figure(whole.changed_count()),
            )
            changes = self._briefest(dict(map(self._named, islice(whole.plainest(), _SIMPLIFIED))))
            changes.append(Change("", "", count))
        if moved := whole.other_rolls():
            case, rolls = moved
            own = [_own_inputs(engine, self.name, case) for engine in self.engines]
            found = self._with_rolls(own, rolls) or self._replayed(own)
            changes += self._briefest(dict([self._named((case, found))]))
        self.tried = Tried(whole.space.size, whole.space.size)
        return changes

    def _case_by_case(self, suspects: list[Case]) -> list[Change]:
        inputs = Inputs(
            self.engines[1], replace(self.new, inputs=self.inputs), self._moved_numbers()
        )
        tried, changed = self._in_cases(inputs, suspects)
        self.tried = Tried(tried - self._played, self.tried.of, self._played)
        if tried < inputs.combinations or self._costly:
            return self._telling_cases(inputs, changed)
        types = self.inputs.values()
        changed.sort(key=lambda each: list(map(Type.order, types, each[0].values())))
        found = [(tuple(map(just, case.values())), d) for case, each in changed for d in each]
        exact = self._merged(found, lambda each: each.how)
        return _briefer(exact, self._merged(found, lambda each: each.step or each.how))

    def _merged(self, found: Found, how: Callable[[Difference], str]) -> list[Change]:
        groups: dict[tuple[str, str], list[Box]] = {}
        for box, difference in found:
            groups.setdefault((difference.subject, how(difference)), []).append(box)
        types = list(self.inputs.values())
        return [
            Change(box_words(self.inputs, box, self.spell), *told)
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
        every = list(regions(cut(types, boxes), len(boxes), first_wins))
        # The regions cover even an open range, and there they are its cases.
        size = case_count(self.inputs) or len(every)
        self.tried = Tried(size, size)
        for region, _ in every:
            case = {name: side[0].first for name, side in zip(self.inputs, region, strict=True)}
            was, now = (_answer(engine, self.name, case) for engine in self.engines)
            for difference in self.answers.between(was, now):
                yield tuple(map(joined, types, region)), difference

    def _in_cases(self, inputs: Inputs, suspects: list[Case]) -> tuple[int, list[Changed]]:
        may_end = (inputs.size or inf) <= limits.DIFF_CASES
        stop = self._spent + (limits.WHOLE_WORK if may_end else limits.DIFF_WORK)
        others = (case for case in inputs.cases(limits.DIFF_CASES, _SAMPLE) if case not in suspects)
        tried, changed = 0, []
        for case in chain(suspects, others):
            tried += 1
            if differences := self._differences(case):
                changed.append((case, differences))
            if self._spent > stop:
                break
        return tried, changed

    def _telling_cases(self, inputs: Inputs, changed: list[Changed]) -> list[Change]:
        """A sample has no ranges to merge, so its plainest few cases speak for it."""
        stop, found = self._spent + limits.DIFF_WORK, dict[str, list[Difference]]()
        for each in changed[:: len(changed) // _SIMPLIFIED + 1]:
            found.update([self._named(self._plainest(inputs, *each))])
            if self._spent > stop:
                break
        return self._briefest(found)

    def _named(self, changed: Changed) -> tuple[str, list[Difference]]:
        """One case in words, without the inputs that are at their default or only value."""
        case, differences = changed
        box = tuple(
            ANY if case[name] == type.default or value_count(type) == 1 else just(case[name])
            for name, type in self.inputs.items()
        )
        return box_words(self.inputs, box, self.spell), differences

    def _briefest(self, found: dict[str, list[Difference]]) -> list[Change]:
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
                before, after = map(_odds, self.engines, [self.name] * 2, own)
                # The odds stop at the first roll that is refused.
                self._played += before == after == NO_ANSWER
                return self.answers.between_odds(before, after) or self._replayed(own)
            except LimitError:
                self._costly += 1
        self._played += 1
        return self._replayed(own)

    def _replayed(self, own: list[Case]) -> list[Difference]:
        """The same throws may give another result, even where the odds are as they were."""
        for _ in range(_REPLAYS):
            self._seed += 1
            with suppress(RuleError):
                rolls = self.engines[0].play(self.name, own[0], seed=self._seed).rolls
                if found := self._with_rolls(own, rolls):
                    return found
        return []

    def _with_rolls(self, own: list[Case], rolls: list[Value]) -> list[Difference]:
        try:
            was, now = map(_played, self.engines, [self.name] * 2, own, [rolls] * 2)
        except WrongRolls:
            # The versions may throw different dice, and then there is nothing to set side by side.
            return []
        say, thrown = self.spell.say, typed(rolls)[1:-1]
        # Translators: Leads in to "was 2, now 3". {rolls} is what the dice showed.
        alone = say("with rolls {rolls} it", rolls=thrown)
        return [
            Difference(
                say("with rolls {rolls} {label}", rolls=thrown, label=s) if s else alone, how
            )
            for s, how, _ in self.answers.between(was, now)
        ]


def _briefer(exact: list[Change], stepped: list[Change]) -> list[Change]:
    """Lines such as "is now 1 less" say less, so they must save much."""
    return stepped if len(exact) > max(4, 2 * len(stepped)) else exact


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


def _played(engine: Engine, name: str, case: Case, rolls: list[Value]) -> Case | str:
    try:
        return engine.play(name, case, rolls).outputs
    except WrongRolls:
        raise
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
