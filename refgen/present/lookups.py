"""The tables that the engine computes for paper: look-ups and odds."""

from collections.abc import Sequence
from fractions import Fraction

from refgen.engine.outcomes import chances_of, mean_of
from refgen.model.cards import Lookup, OddsTable
from refgen.plan.labels import NOTHING, full_header, input_titles
from refgen.plan.tables import lookup_cases, lookup_layout
from refgen.present import matrix
from refgen.present.cells import Cells
from refgen.present.conditions import chance_words
from refgen.present.layout import Tabulator
from refgen.present.printed import Cell, CellTable, Part
from refgen.values.runtime import Value


def lookup_parts(block: Lookup, cells: Cells) -> list[Part]:
    parts = cells.caption(block.caption) or cells.given(block.given, block.rule.inputs)
    if isinstance(block, OddsTable):
        return parts + _odds(block, cells) + cells.stops(block.rule.name, list(lookup_cases(block)))
    types = block.rule.outputs
    answers = [cells.writer.engine.answer(block.rule.name, case) for case in lookup_cases(block)]
    for names in [[name] for name in block.show] if block.columns else [list(block.show)]:
        if block.columns and not block.is_captioned:
            parts.append(cells.shows(full_header(names[0], types[names[0]])))
        heads = [cells.output_head(name, types[name]) for name in names]
        rows = [[cells.output(answer[name], types[name]) for name in names] for answer in answers]
        parts.append(_table(block, cells, heads, rows, "table"))
    return parts


def _table(
    block: Lookup,
    cells: Cells,
    heads: Sequence[matrix.Headers],
    rows: Sequence[Sequence[Cell]],
    style: str,
    is_grid: bool = True,
) -> CellTable:
    layout = lookup_layout(block, rows, is_grid)
    titles = input_titles(layout.inputs)
    return Tabulator(
        layout, cells, titles, heads, lambda row: row.outputs if row else (), style
    ).table()


def _percent(chance: Fraction, cells: Cells) -> Cell:
    return Cell(cells.spell.percent(chance) if chance else NOTHING)


def _odds(block: OddsTable, cells: Cells) -> list[Part]:
    rule, engine, spell = block.rule, cells.writer.engine, cells.spell
    if not (block.chance or block.mean):
        return [_distribution(block, name, cells) for name in block.show]

    def figure(inputs: dict[str, Value]) -> Cell:
        outcomes = engine.odds(rule.name, inputs)
        if not block.chance:
            return Cell(spell.mean(mean_of(outcomes, block.mean)))
        met = (chance for found, chance in outcomes if engine.value(block.chance, inputs | found))
        return _percent(sum(met, Fraction(0)), cells)

    if block.chance:
        line = cells.shows(chance_words(block, spell))
    else:
        label = full_header(block.mean, rule.outputs[block.mean], always_unit=True)
        line = cells.shows(spell.say("{label}, on average", label=label))
    title = cells.title(spell.say("Chance") if block.chance else spell.say("Average"))
    figures = [[figure(case)] for case in lookup_cases(block)]
    table = _table(block, cells, [[title]], figures, "odds")
    return [table] if block.is_captioned else [line, table]


def _distribution(block: OddsTable, name: str, cells: Cells) -> CellTable:
    type, engine = block.rule.outputs[name], cells.writer.engine
    odds = [chances_of(engine.odds(block.rule.name, case), name) for case in lookup_cases(block)]
    values = sorted({value for chances in odds for value in chances}, key=type.order)
    titles = [cells.output(value, type)._replace(header=True) for value in values]
    title = cells.title(full_header(name, type))
    rows = [[_percent(each.get(value, Fraction(0)), cells) for value in values] for each in odds]
    if block.axes:
        return _table(block, cells, [[title, own] for own in titles], rows, "odds", is_grid=False)
    lines = [
        [title, cells.title(cells.spell.say("Chance"))],
        *map(list, zip(titles, rows[0], strict=True)),
    ]
    wordy = matrix.wordy_columns(lines[1:])
    head, *body = (tuple(matrix.from_the_left(line, wordy)) for line in lines)
    return CellTable("odds", (head,), tuple(body))
