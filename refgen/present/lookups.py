"""The tables that the engine computes for paper: look-ups and odds."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product

from refgen.engine.outcomes import chances_of, mean_of
from refgen.model.cards import Lookup, OddsTable
from refgen.plan.labels import NOTHING, full_header
from refgen.present.cells import Cells, aligned, merged, two_tiers
from refgen.present.conditions import chance_words
from refgen.present.printed import Cell, CellTable, Part, Row
from refgen.values.ranges import exactly
from refgen.values.runtime import Value
from refgen.values.types import Type

Inputs = dict[str, Value]


def lookup_parts(block: Lookup, cells: Cells) -> list[Part]:
    layout = _Layout(block, cells)
    parts = cells.given(block.given, block.rule.inputs)
    if isinstance(block, OddsTable):
        stops = cells.stops(block.rule.name, layout.cases(layout.axes))
        return parts + _odds(block, layout) + stops
    outputs = {name: block.rule.outputs[name] for name in block.show}

    def results(inputs: Inputs, names: Mapping[str, Type]) -> Row:
        answer = cells.writer.engine.answer(block.rule.name, inputs)
        return tuple(cells.output(answer[name], type) for name, type in names.items())

    if not layout.axes[1:]:
        left, body = layout.down(layout.axes, lambda inputs: results(inputs, outputs))
        return [*parts, aligned(CellTable("table", cells.head(left, outputs, {}), body))]
    for name, type in outputs.items():
        parts.append(cells.shows(full_header(name, type)))
        parts.append(layout.grid(lambda inputs, one={name: type}: results(inputs, one)[0]))  # type: ignore[misc]
    return parts


class _Layout:
    def __init__(self, block: Lookup, cells: Cells) -> None:
        self.block, self.cells, self.types = block, cells, block.rule.inputs
        self.axes = [name for name in (block.rows, block.columns) if name]

    def cases(self, axes: list[str]) -> list[Inputs]:
        every = product(*(self.block.offered[name] for name in axes))
        return [self.block.given | dict(zip(axes, values, strict=True)) for values in every]

    def down(
        self, axes: list[str], results: Callable[[Inputs], Row]
    ) -> tuple[list[Cell], tuple[Row, ...]]:
        """The titles of the inputs that run down, and the rows, with equal runs merged."""
        types = [self.types[name] for name in axes]
        die = types[0].die if len(types) == 1 and not isinstance(self.block, OddsTable) else None
        lines = (
            (tuple(exactly(case[n]) for n in axes), results(case)) for case in self.cases(axes)
        )
        body = tuple(
            (
                *map(self.cells.input, matches, types),
                *([self.cells.chance(die, matches[0])] if die else []),
                *row,
            )
            for matches, row in merged(types, lines)
        )
        titles = [self.cells.title(name, self.types[name], input=True) for name in axes]
        return [*titles, self.cells.chance_title] if die else titles, body

    def percent(self, chance: Fraction) -> Cell:
        return Cell(self.cells.spell.percent(chance) if chance else NOTHING)

    def grid(self, result: Callable[[Inputs], Cell]) -> CellTable:
        down, across = self.axes
        values, type = self.block.offered[across], self.types[across]
        left, body = self.down(
            [down], lambda case: tuple(result(case | {across: v}) for v in values)
        )
        columns = [self.cells.input(exactly(value), type) for value in values]
        head = two_tiers(left, self.cells.title(across, type, input=True), columns)
        return aligned(CellTable("grid", head, body))


def _odds(block: OddsTable, layout: _Layout) -> list[Part]:
    cells, rule = layout.cells, block.rule
    engine, spell = cells.writer.engine, cells.spell
    if not (block.chance or block.mean):
        return [_distribution(block, name, layout) for name in block.show]

    def figure(inputs: Inputs) -> Cell:
        outcomes = engine.odds(rule.name, inputs)
        if not block.chance:
            return Cell(spell.mean(mean_of(outcomes, block.mean)))
        met = (chance for found, chance in outcomes if engine.value(block.chance, inputs | found))
        return layout.percent(sum(met, Fraction(0)))

    if block.chance:
        line = cells.shows(chance_words(block, spell))
    else:
        label = full_header(block.mean, rule.outputs[block.mean], always_unit=True)
        line = cells.shows(spell.say("the mean of {label}", label=label))
    if layout.axes[1:]:
        return [line, layout.grid(figure)]
    left, body = layout.down(layout.axes, lambda inputs: (figure(inputs),))
    title = Cell(spell.say("Chance") if block.chance else spell.say("Mean"), header=True)
    return [line, aligned(CellTable("odds", ((*left, title),), body))]


def _distribution(block: OddsTable, name: str, layout: _Layout) -> CellTable:
    cells, type = layout.cells, block.rule.outputs[name]

    def chances(inputs: Inputs) -> dict[Value, Fraction]:
        return chances_of(cells.writer.engine.odds(block.rule.name, inputs), name)

    values = sorted(
        {v for case in layout.cases(layout.axes) for v in chances(case)}, key=type.order
    )
    titles = [cells.output(value, type)._replace(header=True) for value in values]
    title = Cell(full_header(name, type), header=True)

    def row(inputs: Inputs) -> Row:
        found = chances(inputs)
        return tuple(layout.percent(found.get(value, Fraction(0))) for value in values)

    if not layout.axes:
        head = ((title, Cell(cells.spell.say("Chance"), header=True)),)
        return aligned(CellTable("odds", head, tuple(zip(titles, row(block.given), strict=True))))
    left, body = layout.down(layout.axes, row)
    return aligned(
        CellTable("odds", two_tiers(left, title, titles), body, span_first=len(left) > 1)
    )
