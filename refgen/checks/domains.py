"""Runs a rule over its inputs, to find those for which it has no answer."""

from contextlib import suppress

from refgen import limits
from refgen.checks.boxes import a_few, box_text, case_text, just, merged
from refgen.checks.examples import Refusal, reason_text, refusal
from refgen.checks.samples import Case, Inputs
from refgen.engine import Engine
from refgen.loader.rules import roll_lines
from refgen.model.rules import Rule
from refgen.problems import LimitError, Problems, RuleError, place_of
from refgen.values.types import Type

# Once this many cases have had too many rolls to try them all, the rest are only played.
_PATIENCE = 3
_PLAYS = 3
_TOLD = 40


class _Trials:
    def __init__(self, engine: Engine, rule: Rule) -> None:
        self.engine, self.rule, self.inputs = engine, rule, Inputs(engine, rule)
        self.rolls = bool(roll_lines(rule))
        self.closed = all(t.domain or None not in (t.low, t.high) for t in rule.inputs.values())
        self.count = self.costly = 0

    def failures(self) -> dict[Refusal, list[tuple[Case, RuleError]]]:
        found: dict[Refusal, list[tuple[Case, RuleError]]] = {}
        stop = self.engine.spent + limits.CHECK_WORK
        for case in self.inputs.cases(limits.CHECK_CASES, limits.CHECK_SAMPLE):
            self.count += 1
            if error := self.failure(case):
                found.setdefault(refusal(self.rule, error), []).append((case, error))
            if self.engine.spent > stop:
                break
        return found

    def failure(self, case: Case) -> RuleError | None:
        try:
            if not self.rolls:
                self.engine.answer(self.rule.name, case)
            elif not self._tried_every_roll(case):
                for seed in range(_PLAYS):
                    self.engine.play(self.rule.name, case, seed=self.count * _PLAYS + seed)
        except LimitError as error:
            # Any rule passes a limit if an open range is followed far enough.
            return error if self.closed else None
        except RuleError as error:
            return error
        return None

    def _tried_every_roll(self, case: Case) -> bool:
        if self.costly >= _PATIENCE:
            return False
        try:
            self.engine.odds(self.rule.name, case, work=limits.CHECK_ODDS_WORK)
        except LimitError:
            self.costly += 1
            return False
        return True


def check_domain(engine: Engine, rule: Rule, known: set[Refusal], problems: Problems) -> int:
    """Report each way of failing that is not yet `known`, add it, and count the cases tried."""
    trials = _Trials(engine, rule)
    for kind, failed in trials.failures().items():
        if kind in known:
            continue
        known.add(kind)
        which = " for some inputs"
        if trials.count == trials.inputs.size and trials.costly == 0:
            which, (case, error) = _ranges(rule, failed)
        else:
            case, error = _plainest(trials, kind, *failed[0])
        shown = {name: value for name, value in case.items() if value != rule.inputs[name].default}
        rolls = " on some rolls" if trials.rolls else ""
        message = f"'{rule.name}' has no answer{rolls}{which if case else ''}. "
        message += f"With {case_text(shown)}: {error}" if shown else str(error)
        # A type cannot rule out an empty list, or 0 among all numbers, so there it may be meant.
        problems.report("error" if trials.closed else "warning", kind[0], "no-answer", message)
    if any(say.marks for say in rule.body.said):
        _check_trace(engine, trials.inputs, problems)
    return trials.count


def _check_trace(engine: Engine, inputs: Inputs, problems: Problems) -> None:
    """A `say` is worked out only when a play is told."""
    rule, stop = inputs.rule, engine.spent + limits.CHECK_WORK
    for seed, case in enumerate(inputs.cases(_TOLD, _TOLD)):
        # A play that fails has been reported, or declared.
        with suppress(RuleError):
            play = engine.play(rule.name, case, seed=seed)
            try:
                reason_text(play)
            except RuleError as error:
                where = f" for {case_text(case)}" if case else ""
                message = f"'{rule.name}' cannot tell its steps{where}: {error}"
                problems.error(place_of(error, rule.place), "say", message)
                return
        if engine.spent > stop:
            return


def _ranges(rule: Rule, failed: list[tuple[Case, RuleError]]) -> tuple[str, tuple[Case, RuleError]]:
    types = list(rule.inputs.values())
    failed = sorted(failed, key=lambda each: list(map(Type.order, types, each[0].values())))
    boxes = merged(types, (tuple(map(just, case.values())) for case, _ in failed))
    return f" for {a_few(box_text(rule.inputs, box) for box in boxes)}", failed[0]


def _plainest(
    trials: _Trials, kind: Refusal, case: Case, error: RuleError
) -> tuple[Case, RuleError]:
    """The same failure, with each input that plays no part put back to its default."""
    for name, type in trials.rule.inputs.items():
        if type.default not in (None, case[name]):
            plainer = case | {name: type.default}
            if (again := trials.failure(plainer)) and refusal(trials.rule, again) == kind:
                case, error = plainer, again
    return case, error
