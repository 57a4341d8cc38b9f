"""A table or grid rule as it is printed."""

from refgen.model import rules
from refgen.model.cards import TableShape
from refgen.model.rules import Rule
from refgen.plan.labels import NOTHING, REF, corner, header, input_titles, unit_in_header
from refgen.plan.tables import TableLayout
from refgen.present import matrix
from refgen.present.cells import Cells
from refgen.present.layout import Tabulator
from refgen.present.printed import Cell, CellTable, Part, Row, Sentence, Stretch
from refgen.values.ranges import Match


def table_parts(rule: Rule, cells: Cells, shape: TableShape) -> list[Part]:
    table, language = rule.body, cells.spell.language
    assert isinstance(table, rules.Table)
    layout = TableLayout(rule.inputs, table, shape)
    tabulator = _tabulator(rule, layout, cells)
    output, type = next(iter(rule.outputs.items()))
    cited = table.header_notes.get(output, ())
    parts: list[Part] = []
    if table.cells:
        parts.append(cells.shows(header(table.cells, rule.inputs[table.cells], always_unit=True)))
    elif layout.across and not tabulator.results[1:] and (cited or unit_in_header(type)):
        # A grid has no header for its result, which its title and its cells mostly explain.
        parts.append(cells.shows(cells.writer.marked(header(output, type), cited)))
    parts.append(_ranges(rule, table, cells, shape) if table.cells else tabulator.table())
    for remark in table.remarks if layout.on_its_side else ():
        parts.append(Sentence("remark", cells.writer.phrase(remark.text)))
    if table.otherwise and (table.cells or not tabulator.has_otherwise_row):
        what = cells.facts(table.otherwise, rule.outputs)
        if len(rule.outputs) == 1:
            what = (cells.spell.value(table.otherwise[output], type) or NOTHING,)
        parts.append(Sentence("remark", tuple(language.weave("Otherwise: {what}", what=what))))
    if table.first_wins:
        both = language.say("Use the first row and the first column that fits.")
        one = language.say("Use the first row that fits.")
        if layout.on_its_side:
            one = language.say("Use the first column that fits.")
        parts.append(Sentence("remark", both if layout.across else one))
    return parts


def _tabulator(rule: Rule, layout: TableLayout, cells: Cells) -> Tabulator:
    table, types = layout.body, list(rule.outputs.values())
    notes, has_refs = table.header_notes, any(table.refs)
    results = [cells.output_head(n, type, notes.get(n, ())) for n, type in rule.outputs.items()]
    if has_refs:
        results.append([Cell(REF, "ref", header=True)])

    def worded(row: rules.Row | None) -> Row:
        if row:
            own = list(map(cells.output, row.outputs, types, row.notes[len(rule.inputs) :]))
        elif table.otherwise:
            own = [cells.output(table.otherwise[name], type) for name, type in rule.outputs.items()]
        else:
            return tuple(Cell(NOTHING, "never") for _ in results)
        return (*own, Cell((row and row.ref) or NOTHING, "ref")) if has_refs else tuple(own)

    return Tabulator(layout, cells, input_titles(rule.inputs, table.caption), results, worded)


def _ranges(rule: Rule, table: rules.Table, cells: Cells, shape: TableShape) -> CellTable:
    """A grid with its result down the side, and the ranges that give it in its cells."""
    inside = list(rule.inputs).index(table.cells)
    types, ((output, output_type),) = list(rule.inputs.values()), rule.outputs.items()
    top, top_type = list(rule.inputs.items())[1 - inside]

    def cell(row: rules.Row, place: int) -> Cell:
        if row.matches[place] == Match():
            return Cell(cells.writer.marked(NOTHING, row.notes[place]), "never")
        own = cells.input(row.matches[place], types[place], row.notes[place])
        return own._replace(header=place != inside)

    caption = corner(output, output_type, table.caption, always_unit=False)
    across = cells.title(header(top, top_type, always_unit=True))
    columns = [[across, cell(row, 1 - inside)] for row in table.cell_lines[0]]
    head = matrix.head_of([[cells.title(caption, table.header_notes.get(output, ()))], *columns])
    body: matrix.Matrix = []
    for first, *rest in table.cell_lines:
        result = cells.output(first.outputs[0], output_type, first.notes[2])._replace(header=True)
        body.append([result, *(cell(row, inside) for row in (first, *rest))])
    wordy = matrix.wordy_columns(body)
    body = [matrix.from_the_left(line, wordy) for line in body]
    if shape.span:
        body = [matrix.spanned(line, slice(1, None)) for line in body]
    for remark in reversed(table.remarks):
        body.insert(remark.after, [cells.remark(remark.text)] * len(wordy))
    share = 200 // (2 * len(wordy) + 1 + 4 * wordy[0])
    style = "grid ruled" if shape.span else "grid"
    lines = (at for at, line in enumerate(body) if line[0].style != "remark")
    stretches = tuple(
        Stretch(dict(zip(rule.inputs, row.matches, strict=True)), (at, column), (at, column))
        for at, line in zip(lines, table.cell_lines, strict=True)
        for column, row in enumerate(line, 1)
    )
    top_rows, rows = matrix.with_spans(head), matrix.with_spans(body)
    return CellTable(style, top_rows, rows, column_share=share, stretches=stretches)
