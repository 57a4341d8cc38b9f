"""A table or grid rule as it is printed."""

from fractions import Fraction

from refgen.model import rules
from refgen.model.rules import Rule
from refgen.plan.labels import NOTHING, REF, corner, header, unit_in_header
from refgen.present.cells import Cells, aligned, chance_of, merged, two_tiers
from refgen.present.printed import Cell, CellTable, Part, Row, Sentence
from refgen.values.dice import Die


def table_parts(rule: Rule, table: rules.Table, cells: Cells) -> list[Part]:
    parts: list[Part]
    parts = _grid(rule, table, cells) if table.grid_width else [_table(rule, table, cells)]
    if table.first_wins and table.grid_width:
        words = cells.spell.say("Use the first row and the first column that fits.")
        parts.append(Sentence("remark", words))
    elif table.first_wins:
        parts.append(Sentence("remark", cells.spell.say("Use the first row that fits.")))
    return parts


def _only_die(rule: Rule, table: rules.Table) -> tuple[int, Die] | None:
    """The die whose chances are printed. Under `match: first` a row's own would mislead."""
    dice = [(index, type.die) for index, type in enumerate(rule.inputs.values()) if type.die]
    return dice[0] if len(dice) == 1 and not table.first_wins else None


def _table(rule: Rule, table: rules.Table, cells: Cells) -> CellTable:
    inputs, outputs = list(rule.inputs.values()), list(rule.outputs.values())
    die, has_refs = _only_die(rule, table), any(row.ref for row in table.rows)
    body: list[Row] = []
    lines = ((row.matches, (row.outputs, row.notes, row.ref)) for row in table.rows)
    for matches, (values, notes, ref) in merged(inputs, lines):
        row = list(map(cells.input, matches, inputs, notes))
        if die:
            row.insert(die[0] + 1, cells.chance(die[1], matches[die[0]]))
        row += map(cells.output, values, outputs, notes[len(inputs) :])
        body.append((*row, *[Cell(ref or NOTHING, "ref")] * has_refs))
    if table.otherwise:
        rest = _otherwise(rule, table, cells, die and die[1])
        body.append((*rest, *[Cell(NOTHING, "ref")] * has_refs))

    notes_of = table.header_notes
    left = [cells.title(n, type, notes_of.get(n, ()), True) for n, type in rule.inputs.items()]
    if die:
        left.insert(die[0] + 1, cells.chance_title)
    top, *lower = cells.head(left, rule.outputs, notes_of)
    top += (Cell(REF, "ref", header=True, down=1 + len(lower)),) * has_refs
    return aligned(CellTable("table", (top, *lower), tuple(body), span_first=len(inputs) > 1))


def _otherwise(rule: Rule, table: rules.Table, cells: Cells, die: Die | None) -> list[Cell]:
    otherwise = Cell(cells.spell.say("Otherwise"), header=True)
    row = [otherwise._replace(across=len(rule.inputs) + bool(die))]
    if die and len(rule.inputs) == 1:
        rest = 1 - sum((chance_of(die, line.matches[0]) for line in table.rows), Fraction(0))
        row = [otherwise, Cell(cells.spell.percent(rest), "chance")]
    values = table.otherwise or {}
    return row + [cells.output(values[name], type) for name, type in rule.outputs.items()]


def _grid(rule: Rule, table: rules.Table, cells: Cells) -> list[Part]:
    (down, down_type), (across, across_type) = rule.inputs.items()
    ((output, output_type),) = rule.outputs.items()
    die = _only_die(rule, table) and down_type.die
    lines = (
        (line[0].matches[:1], (line[0].notes[0], [(c.outputs[0], c.notes[2]) for c in line]))
        for line in table.grid_lines
    )
    body = tuple(
        (
            cells.input(match, down_type, row_notes),
            *([cells.chance(die, match)] if die else []),
            *(cells.output(value, output_type, notes) for value, notes in results),
        )
        for (match,), (row_notes, results) in merged([down_type], lines)
    )
    caption = cells.writer.marked(corner(rule, table.caption), table.header_notes[down])
    left = [Cell(caption, header=True), *[cells.chance_title] * bool(die)]
    columns = [cells.input(c.matches[1], across_type, c.notes[1]) for c in table.grid_lines[0]]
    head = two_tiers(left, cells.title(across, across_type, input=True), columns)
    parts: list[Part] = [aligned(CellTable("grid", head, body))]
    if unit_in_header(output_type):
        parts.insert(0, cells.shows(header(output, output_type)))
    if table.otherwise:
        value = table.otherwise[output]
        cells.owe(output_type, [value])
        words = cells.spell.value(value, output_type) or NOTHING
        parts.append(Sentence("remark", cells.spell.say("Otherwise: {what}", what=words)))
    return parts
