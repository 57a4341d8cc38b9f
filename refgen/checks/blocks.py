"""Asks the engine everything that prose and cards will ask it."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import prod
from random import Random

from refgen import limits
from refgen.checks.boxes import case_text
from refgen.checks.samples import Case
from refgen.engine import Engine
from refgen.engine.outcomes import mean_of
from refgen.model.cards import Block, Calculator, Lookup, OddsTable, Question
from refgen.problems import LimitError, Problems, RuleError, listed

# The build asks for every case of a calculator; here a sample gives early word.
CALCULATOR_SAMPLE = 12
_WORK_SAMPLE = 50


def check_prose_values(engine: Engine, problems: Problems) -> int:
    marks = [(each, prose.given) for prose in engine.game.prose for each in prose.expressions]
    for expression, given in marks:
        try:
            engine.value(expression, given)
        except RuleError as error:
            message = f"{{{{ {expression.source} }}}} has no value: {error}"
            problems.error(expression.source.place, "prose-value", message)
    return len(marks)


def check_blocks(engine: Engine, problems: Problems) -> int:
    """Gives the number of answers that were asked for."""
    asked = 0
    for card in engine.game.cards.values():
        for block in (question for each in card.body for question in _questions(each)):
            cases = _cases(block)
            asked += len(cases)
            if isinstance(block, Lookup) and _too_much_work(engine, block, cases):
                message = (
                    f"This table takes over {limits.LOOKUP_WORK:,} steps to work out, the limit. "
                    f"Narrow {listed(block.offered, 'or')} with 'common' or 'offer'."
                )
                problems.error(block.place, "limit", message)
            elif failure := _first_failure(engine, block, cases):
                where = f" for {case_text(failure[0])}" if failure[0] else ""
                message = f"The card '{card.id}' gets no answer from '{block.rule.name}'{where}"
                problems.error(block.place, "block", f"{message}: {failure[1]}")
    return asked


def _questions(block: Block) -> list[Question]:
    """A form that serves several rules asks each about its own inputs."""
    if not isinstance(block, Calculator):
        return [block] if isinstance(block, Question) else []
    return [
        replace(
            block,
            rule=rule,
            given={name: value for name, value in block.given.items() if name in rule.inputs},
            offered={name: values for name, values in block.offered.items() if name in rule.inputs},
        )
        for rule, _ in block.asked
    ]


def _too_much_work(engine: Engine, block: Question, cases: list[Case]) -> bool:
    """Judged from a sample, so that a table that would take minutes is refused in a moment."""
    if len(cases) * limits.WORK <= limits.LOOKUP_WORK:
        return False
    before, sample = engine.spent, Random(0).sample(cases, min(len(cases), _WORK_SAMPLE))
    for case in sample:
        with suppress(RuleError):
            _ask(engine, block, block.given | case)
        if (engine.spent - before) * len(cases) > limits.LOOKUP_WORK * len(sample):
            return True
    return False


def _first_failure(
    engine: Engine, block: Question, cases: list[Case]
) -> tuple[Case, RuleError] | None:
    """A calculator can say that a case is refused, so it fails only by a limit or in every case."""
    refused = []
    for case in cases:
        try:
            _ask(engine, block, block.given | case)
        except RuleError as error:
            if isinstance(error, LimitError) or not isinstance(block, Calculator):
                return case, error
            refused.append((case, error))
    if refused and isinstance(block, Calculator) and len(refused) == _size(block):
        return refused[0]
    return None


def _size(block: Calculator) -> int:
    return prod(map(len, block.offered.values()))


def _cases(block: Question) -> list[Case]:
    if not isinstance(block, Lookup | Calculator):
        return [{}]  # It offers no choices, so its given inputs are its one case.
    if isinstance(block, Calculator) and block.optional:
        return []
    offered, choose = block.offered, Random(block.rule.name).choice
    if isinstance(block, Lookup) or _size(block) <= CALCULATOR_SAMPLE:
        return [dict(zip(offered, each, strict=True)) for each in product(*offered.values())]
    cases = [{name: values[end] for name, values in offered.items()} for end in (0, -1)]
    while len(cases) < CALCULATOR_SAMPLE:
        cases.append({name: choose(values) for name, values in offered.items()})
    return cases


def _ask(engine: Engine, block: Question, inputs: Case) -> None:
    name = block.rule.name
    if isinstance(block, OddsTable):
        outcomes = engine.odds(name, inputs)
        if block.mean:
            mean_of(outcomes, block.mean)
        if block.chance:
            for outputs, _ in outcomes:
                engine.value(block.chance, inputs | outputs)
    elif isinstance(block, Calculator) and engine.rolls_dice(name, inputs):
        engine.odds(name, inputs)
    else:
        engine.answer(name, inputs)
