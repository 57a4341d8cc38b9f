"""Finds a `say` that cannot be worked out. It is read only when a play is told."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from refgen import limits
from refgen.checks.boxes import case_text
from refgen.checks.examples import reason_text
from refgen.checks.samples import Case, Inputs
from refgen.engine import Engine
from refgen.engine.cases.at_once import can_fail
from refgen.engine.cases.decisions import TooManyCases
from refgen.engine.cases.space import every_case, space_for
from refgen.engine.cases.sweep import Sweep, sweeping
from refgen.engine.rolls import rolls_option
from refgen.engine.rulebook import CompiledRule
from refgen.model.rules import Procedure, Rule
from refgen.model.steps import Line, Step
from refgen.problems import Problems, RuleError, place_of
from refgen.values.runtime import Value

_SAMPLE = 40
# A case, and the rolls or the seed to play it with.
_Trial = tuple[Case, list[Value] | None, int | None]


def check_says(engine: Engine, rule: Rule, problems: Problems) -> None:
    if not any(say.marks for say in rule.body.said):
        return
    stop = engine.spent + limits.CHECK_WORK
    sample = enumerate(Inputs(engine, rule).cases(_SAMPLE, _SAMPLE))
    trials = chain(_untold(engine, rule), ((case, None, seed) for seed, case in sample))
    for case, rolls, seed in trials:
        # A play that fails has been reported, or declared.
        with suppress(RuleError):
            play = engine.play(rule.name, case, rolls, seed)
            try:
                reason_text(play)
            except RuleError as error:
                given = [case_text(case), rolls_option(play.rolls) if play.rolls else ""]
                where = f" for {' '.join(filter(None, given))}" if any(given) else ""
                message = f"'{rule.name}' cannot tell its steps{where}: {error}"
                problems.error(place_of(error, rule.place), "say", message)
                return
        if engine.spent > stop:
            return


def _untold(engine: Engine, rule: Rule) -> list[_Trial]:
    """Among all cases, one that has an answer, but has none once each `say` is worked out too."""
    plain = engine.book.rule(rule.name)
    told_body = Procedure(tuple(_with_says(plain.steps)))
    told = CompiledRule(replace(rule, body=told_body), engine.book)
    with suppress(TooManyCases), sweeping():
        values = every_case(rule.inputs)
        if can_fail(told, values) is False:
            return []
        space = space_for(engine.game, rule, values)
        made, sweep = space.decisions, Sweep(engine.book, space)
        if (telling := Sweep(engine.book, space).rule(told, space.inputs)).failures.fails:
            answered = sweep.rule(plain, space.inputs).answered
            untold = made.choose(telling.answered, made.no, answered)
            found = (answers for holds, answers in space.plainest(untold) if holds)
            return [(space.case(answers), sweep.rolls(answers), None) for answers in found]
    return []


def _with_says(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps, with one more wherever a trace works out a `say`."""
    for step in steps:
        marks = step.say.expressions if step.say else []
        lines = tuple(Line("$said", mark, step.place) for mark in marks)
        said = (Step("set", step.place, lines=lines),) if lines else ()
        inner, otherwise = (*_with_says(step.steps), *said), tuple(_with_says(step.otherwise))
        if step.action in ("break_if", "stop_if"):
            yield from (replace(step, action="if", steps=said), step)
        elif step.action in ("if", "each", "repeat"):
            yield replace(step, steps=inner, otherwise=otherwise and otherwise + said)
        else:
            yield from (step, *said)
