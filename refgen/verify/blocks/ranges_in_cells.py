"""Proves a grid that has its result down the side and ranges in its cells.

| Place | Coast | Hills |     is read as the rows    Coast  1–4  Hut
| Hut   | 1–4   | –     |                            Coast  5–6  Town
| Town  | 5–6   | 1–6   |                            Hills  1–6  Town
"""

from dataclasses import replace

from refgen.model.cards import TableShape
from refgen.model.rules import Rule
from refgen.plan.labels import NOTHING, corner, header
from refgen.plan.tables import TableLayout
from refgen.values.ranges import Match, union
from refgen.verify.blocks.headings import Headings, TableContent
from refgen.verify.blocks.printed_table import PrintedTable
from refgen.verify.blocks.proof import Proof
from refgen.verify.blocks.tables import TableCheck, misplaced, without_remarks
from refgen.verify.read.parts import ReadCell, ReadTable
from refgen.verify.read.text import Mismatch, split_marks
from refgen.verify.words.ranges import RangeReader
from refgen.verify.words.values import described


class _Listed(PrintedTable):
    """The grid as rows, each of which is named by the cell that it came from."""

    def __init__(self, rows: ReadTable, grid: PrintedTable, origins: list[tuple[int, int]]) -> None:
        self.grid, self.origins = grid, origins
        super().__init__(rows, grid.details)

    def place(self, row: int | None, column: int) -> str:
        return super().place(row, column) if row is None else self.grid.place(*self.origins[row])


def check_ranges(proof: Proof, rule: Rule, content: TableContent) -> TableCheck:
    body, language = content.body, proof.language
    inside = list(rule.inputs).index(body.cells)
    proof.shows([header(body.cells, rule.inputs[body.cells], always_unit=True)])
    read, places = without_remarks(proof, proof.table(), body)
    grid = PrintedTable(read, proof.details)
    for number, remark in enumerate(body.remarks):
        if places[number : number + 1] != [remark.after]:
            raise misplaced(proof, remark)
    _check_frame(proof, rule, content, grid, 1 - inside)
    rows, origins = [], []
    for row, line in enumerate(body.cell_lines):
        for column, written in enumerate(line, 1):
            if written.matches[inside] == Match():
                grid.expect(row, column, [NOTHING, proof.marks(written.notes[inside])])
                continue
            inputs = [ReadCell(grid.head(column)[-1])]
            inputs.insert(inside, ReadCell(grid.rows[row][column].text))
            anchor = grid.rows[row][column].anchor
            rows.append([*inputs, ReadCell(grid.rows[row][0].text, anchor=anchor)])
            origins.append((row, column))
    titles = [
        *content.titles.values(),
        *(described(head[-1], language) for head in content.results),
    ]
    listed = _Listed(ReadTable([list(map(ReadCell, titles))], rows), grid, origins)
    layout = TableLayout(rule.inputs, body, TableShape(chance=False))
    # What no range holds is told in a line under the grid, and not in a row.
    as_rows = replace(content, layout=layout, results=[content.results[0][-1:]])
    check = TableCheck(proof, Headings(listed, as_rows, lists_the_rest=False))
    check.check()
    return check


def _check_frame(
    proof: Proof, rule: Rule, content: TableContent, grid: PrintedTable, along: int
) -> None:
    """The corner and the heads of the rows and columns, even those that have only dashes."""
    body, ((output, output_type),) = content.body, rule.outputs.items()
    top, type = list(rule.inputs.items())[along]
    lines = body.cell_lines
    if (len(grid.rows), grid.width) != (len(lines), len(lines[0]) + 1):
        raise Mismatch(f"the grid should have {len(lines)} rows of {len(lines[0])} ranges.")
    marks = proof.marks(body.header_notes.get(output, ()))
    grid.expect_head(0, [[corner(output, output_type, body.caption, always_unit=False), marks]])
    for row, (first, *_) in enumerate(lines):
        grid.expect(row, 0, proof.result(first.outputs[0], output_type, first.notes[2]))
    texts = [word for each in lines[0] for word in each.matches[along].words]
    reader = RangeReader(type, proof.language, texts)
    for column, written in enumerate(lines[0], 1):
        text = (grid.head(column) or [""])[-1]
        grid.expect_head(column, [[content.titles[top]], [text]])
        printed, own = reader.read(split_marks(text)[0]), written.matches[along]
        if not printed or union(type, [printed]) != union(type, [own]):
            raise Mismatch(f"{grid.place(None, column)}: this is not the content's column.")
