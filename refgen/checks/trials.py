"""Finds the cases in which a rule has no answer: among all of them, or else in a sample."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from refgen import limits
from refgen.checks.boxes import Box, boxes_of, just, merged
from refgen.checks.examples import Refusal, refusal
from refgen.checks.samples import Case, Inputs
from refgen.checks.tried import Tried
from refgen.engine import Engine
from refgen.engine.cases.at_once import can_fail, failing_case
from refgen.engine.cases.decisions import ABSENT, Decision, TooManyCases
from refgen.engine.cases.space import Answers, CaseSpace, case_count, every_case, space_for
from refgen.engine.cases.sweep import Sweep, sweeping
from refgen.engine.rolls import WrongRolls
from refgen.frozen import frozen
from refgen.loader.rules import roll_lines
from refgen.model.rules import Rule
from refgen.problems import LimitError, RuleError
from refgen.values.runtime import Value

# Once this many cases have had too many rolls to try them all, the rest are only played.
_PATIENCE = 3
_PLAYS = 3
# The plays in search of the rolls for a failure that only the odds have met.
_SEARCH = 100


@frozen
class FailedCase:
    """One case that has been played, and has failed."""

    case: Case
    error: RuleError
    rolls: Sequence[Value] = ()
    seed: int | None = None
    # All the inputs that fail in this way, where they are known.
    boxes: Sequence[Box] = ()


Found = dict[Refusal, FailedCase]


class Trials:
    def __init__(self, engine: Engine, rule: Rule) -> None:
        self.engine, self.rule, self.size = engine, rule, case_count(rule.inputs)
        self.rolls = bool(roll_lines(rule))
        self.closed = all(t.domain or None not in (t.low, t.high) for t in rule.inputs.values())
        self._costly = self._seed = 0

    def failures(self) -> tuple[Found, Tried]:
        """One case for each way of failing."""
        suspects = []
        with suppress(TooManyCases), sweeping():
            values, compiled = every_case(self.rule.inputs), self.engine.book.rule(self.rule.name)
            assert self.size
            fails = can_fail(compiled, values)
            try:
                return {} if fails is False else self._among(values), Tried(self.size, self.size)
            except TooManyCases:
                suspects = [failing_case(compiled, values)] if fails else []
        return self._sampled(suspects)

    def with_rolls(self, failed: FailedCase) -> FailedCase:
        """The same failure, with rolls that bring it about if any can be found."""
        if not self.rolls or failed.rolls or failed.seed is not None:
            return failed
        kind = refusal(self.rule, failed.error)
        with suppress(TooManyCases, KeyError), sweeping():
            again = self._among({name: [value] for name, value in failed.case.items()})[kind]
            return replace(failed, error=again.error, rolls=again.rolls)
        stop = self.engine.spent + limits.CHECK_WORK
        for seed in range(_SEARCH):
            played = self._played(failed.case, seed=seed)
            if played and refusal(self.rule, played.error) == kind:
                return replace(played, boxes=failed.boxes)
            if self.engine.spent > stop:
                break
        return failed

    def _among(self, values: Mapping[str, Sequence[Value]]) -> Found:
        rule, space = self.rule, space_for(self.engine.game, self.rule, values)
        sweep, made = Sweep(self.engine.book, space), space.decisions
        failures = sweep.rule(self.engine.book.rule(rule.name), space.inputs).failures
        kinds = made.combine(lambda f: f if f is ABSENT else refusal(rule, f.error), failures)
        found: Found = {}
        for kind, answers in space.plainest(kinds) if failures.fails else ():
            if kind is not ABSENT and self._counts(failed := self._confirmed(sweep, answers)):
                holds = space.on_some_roll(made.combine(lambda each, k=kind: each == k, kinds))
                failed = replace(failed, boxes=self._boxes(space, holds))
                found.setdefault(refusal(rule, failed.error), failed)
        return found

    def _confirmed(self, sweep: Sweep, answers: Answers) -> FailedCase:
        case = sweep.space.case(answers)
        failed = self._played(case, sweep.rolls(answers))
        if failed and isinstance(failed.error, WrongRolls):
            # No list of rolls is long enough for an `until` that never holds.
            failed = self._in_odds(case, limits.WORK)
        if failed is None or isinstance(failed.error, WrongRolls):
            raise TooManyCases
        return failed

    def _boxes(self, space: CaseSpace, holds: Decision) -> list[Box]:
        types = self.rule.inputs
        boxes = boxes_of(space, types, holds, space.decisions.no, limits.CHECK_CASES) or []
        return merged(list(types.values()), (box for box, _ in boxes))

    def _counts(self, failed: FailedCase) -> bool:
        # Any rule passes a limit if an open range is followed far enough.
        return self.closed or not isinstance(failed.error, LimitError)

    def _played(
        self, case: Case, rolls: Sequence[Value] = (), seed: int | None = None
    ) -> FailedCase | None:
        try:
            self.engine.play(self.rule.name, case, list(rolls), seed)
        except RuleError as error:
            return FailedCase(case, error, rolls, seed)
        return None

    def _in_odds(self, case: Case, work: int) -> FailedCase | None:
        try:
            self.engine.odds(self.rule.name, case, work=work)
        except LimitError:
            raise TooManyCases from None
        except RuleError as error:
            return FailedCase(case, error)
        return None

    def _sampled(self, suspects: Iterable[Case]) -> tuple[Found, Tried]:
        """Case by case. A suspect is known to fail on some roll."""
        found: dict[Refusal, list[FailedCase]] = {}
        for case in suspects:
            with suppress(TooManyCases):
                if failed := self._in_odds(case, limits.WORK):
                    found[refusal(self.rule, failed.error)] = [failed]
        stop, whole, played = self.engine.spent + limits.CHECK_WORK, 0, 0
        for case in Inputs(self.engine, self.rule).cases(limits.CHECK_CASES, limits.CHECK_SAMPLE):
            failed, every_roll = self._one(case)
            whole, played = whole + every_roll, played + (not every_roll)
            if failed and self._counts(failed):
                found.setdefault(refusal(self.rule, failed.error), []).append(failed)
            if self.engine.spent > stop:
                break
        tried = Tried(whole, self.size, played)
        tell = self._with_boxes if tried.whole else self._plainest
        return {kind: tell(failed) for kind, failed in found.items()}, tried

    def _one(self, case: Case) -> tuple[FailedCase | None, bool]:
        """How it fails, and whether every roll was tried. The odds stop at the first failure."""
        if not self.rolls:
            return self._played(case), True
        if self._costly < _PATIENCE:
            try:
                failed = self._in_odds(case, limits.CHECK_ODDS_WORK)
                return failed, not failed
            except TooManyCases:
                self._costly += 1
        self._seed += _PLAYS
        plays = (self._played(case, seed=self._seed + each) for each in range(_PLAYS))
        return next(filter(None, plays), None), False

    def _with_boxes(self, failed: list[FailedCase]) -> FailedCase:
        types = self.rule.inputs
        failed.sort(key=lambda each: [type.order(each.case[n]) for n, type in types.items()])
        boxes = (tuple(map(just, each.case.values())) for each in failed)
        return replace(failed[0], boxes=merged(list(types.values()), boxes))

    def _plainest(self, failed: list[FailedCase]) -> FailedCase:
        """The first, with each input that plays no part put back to its default."""
        best, kind = failed[0], refusal(self.rule, failed[0].error)
        for name, type in self.rule.inputs.items():
            if type.default not in (None, best.case[name]):
                again, _ = self._one(best.case | {name: type.default})
                if again and refusal(self.rule, again.error) == kind:
                    best = again
        return best
