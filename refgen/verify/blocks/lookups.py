"""What the tables that the engine computes must tell a player: look-ups and odds."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from refgen.model.cards import Lookup, OddsTable
from refgen.plan.labels import NOTHING, full_header, input_titles
from refgen.plan.tables import lookup_cases, lookup_layout
from refgen.values.numbers import Number
from refgen.values.runtime import Value, number
from refgen.values.types import Type
from refgen.verify.blocks.axis import Inputs
from refgen.verify.blocks.conditions import ConditionReader
from refgen.verify.blocks.headings import TableContent
from refgen.verify.blocks.printed_table import Head
from refgen.verify.blocks.proof import Proof
from refgen.verify.blocks.rule_tables import output_head
from refgen.verify.blocks.tables import check_table
from refgen.verify.read.text import as_read
from refgen.verify.words.values import Wording, chances_of, percentage, two_decimals


def mean(proof: Proof, rule: str, inputs: Inputs, output: str) -> str:
    weighed = chances_of(proof.engine.odds(rule, inputs), output).items()
    return two_decimals(sum(number(value) * chance for value, chance in weighed), proof.language)


def _percent(proof: Proof, chance: Number) -> Wording:
    return [percentage(chance, proof.language) if chance else NOTHING]


def _check(
    proof: Proof,
    block: Lookup,
    results: list[Head],
    answer: Callable[[Inputs], Sequence[Wording]],
    is_grid: bool = True,
) -> None:
    """As a table with a row for each case that is offered, which holds the engine's answer."""
    layout = lookup_layout(block, list(map(answer, lookup_cases(block))), is_grid)
    titles = {name: as_read(title) for name, title in input_titles(layout.inputs).items()}
    check_table(proof, TableContent(layout, titles, results, len(block.axes) > 1))
    proof.counts["question to the engine"] += len(layout.body.rows) * len(results)


def check_lookup(proof: Proof, block: Lookup) -> None:
    types = block.rule.outputs

    def answers(names: Sequence[str], inputs: Inputs) -> list[Wording]:
        answer = proof.engine.answer(block.rule.name, inputs)
        return [proof.result(answer[name], types[name]) for name in names]

    is_grid = bool(block.columns)
    for names in [[name] for name in block.show] if is_grid else [list(block.show)]:
        if is_grid and (block.show[1:] or not block.caption):
            proof.shows([full_header(names[0], types[names[0]])])
        _check(proof, block, [output_head(n, types[n]) for n in names], partial(answers, names))


def check_odds(proof: Proof, block: OddsTable) -> None:
    engine, rule, say = proof.engine, block.rule, proof.say

    def figure(inputs: Inputs) -> list[Wording]:
        if not block.chance:
            return [[mean(proof, rule.name, inputs, block.mean)]]
        outcomes = engine.odds(rule.name, inputs)
        met = (chance for found, chance in outcomes if engine.value(block.chance, inputs | found))
        return [_percent(proof, sum(met))]

    if block.chance:
        if not block.caption:
            proof.shows(ConditionReader(engine.game, rule).wording(block.chance.tree))
        _check(proof, block, [[[say("Chance")]]], figure)
    elif block.mean:
        label = full_header(block.mean, rule.outputs[block.mean], always_unit=True)
        if not block.caption:
            proof.shows([say("{label}, on average", label=label)])
        _check(proof, block, [[[say("Average")]]], figure)
    else:
        for name in block.show:
            _check_distribution(proof, block, name, rule.outputs[name])
    proof.stops(rule.name, lookup_cases(block))


def _check_distribution(proof: Proof, block: OddsTable, name: str, type: Type) -> None:
    def odds(inputs: Inputs) -> dict[Value, Fraction]:
        return chances_of(proof.engine.odds(block.rule.name, inputs), name)

    title = [full_header(name, type)]
    values = sorted({value for case in lookup_cases(block) for value in odds(case)}, key=type.order)
    named = [proof.result(value, type) for value in values]

    def percents(inputs: Inputs) -> list[Wording]:
        found = odds(inputs)
        return [_percent(proof, found.get(value, 0)) for value in values]

    if block.axes:
        _check(proof, block, [[title, value] for value in named], percents, is_grid=False)
    else:
        rows = list(zip(named, percents(block.given), strict=True))
        proof.listing([title, [proof.say("Chance")]], rows)
