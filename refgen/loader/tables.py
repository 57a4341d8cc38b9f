"""Reads the body of a `table` or `grid` rule."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from refgen import limits
from refgen.loader import scalars
from refgen.loader.context import RuleContext
from refgen.loader.repeats import Repeats
from refgen.loader.scalars import value_at
from refgen.loader.table_cells import CellReader, Notes
from refgen.loader.table_columns import find_columns
from refgen.loader.table_sources import written_table
from refgen.model.rules import Remark, Row, Table
from refgen.problems import Fault, Place, counted, listed
from refgen.source.nodes import Text, text_at
from refgen.tables.cells import BLANKS, bare_head, could_head, refuse_spoilt, unstressed, with_tens
from refgen.tables.headers import Headers, as_headed
from refgen.tables.separated import Score
from refgen.tables.shapes import Arranged, as_grid, as_list, filled_down, grid_score, remark_in
from refgen.tables.written import WrittenTable
from refgen.values.ranges import Match
from refgen.values.runtime import Value
from refgen.values.types import Type, folded, spaced

Line = list[Text]

_MATCH = Type("choice", choices=("one", "first"))
_REFUSE = "refuse"


class TableReader:
    """Headers may give the inputs and outputs labels and groups, so read those after `read`."""

    def __init__(self, context: RuleContext, key: str) -> None:
        self.context, self.node, self.problems = context, context.node, context.problems
        self.inputs, self.outputs = dict(context.signature.inputs), dict(context.signature.outputs)
        self.key, self.place = key, self.node[key].place
        self.repeats = Repeats()
        self.remarks: list[Remark] = []

    def read(self) -> Table:
        for name, type in self.inputs.items():
            if type.compound:
                message = f"A {self.key} cannot look up '{name}', which is {type.described}."
                raise Fault(self.place, "table", message)
        first_wins = scalars.setting(self.node, "match", _MATCH, "one") == "first"
        blank = str(self.context.names.fill(self.node["blank"])) if "blank" in self.node else ""
        try:
            table = self._table() if self.key == "table" else self._grid()
        finally:
            self.repeats.report(self.problems)
        refuses = isinstance(self.node.get("otherwise"), Text) and self._refuses()
        return replace(
            table,
            first_wins=first_wins,
            otherwise=None if refuses else self._otherwise(),
            blank=blank,
            remarks=tuple(self.remarks),
            refuses=refuses,
        )

    def _check_size(self, table: Arranged, cells_in_a_line: int) -> None:
        if not table.body:
            raise Fault(self.place, "table", f"A {self.key} needs a header and at least one row.")
        if len(table.body) * cells_in_a_line > limits.TABLE_ROWS:
            parts = "cells" if self.key == "grid" else "rows"
            message = f"This {self.key} has over {limits.TABLE_ROWS:,} {parts}, the limit."
            raise Fault(self.place, "limit", message)

    def _written(self, score: Score) -> WrittenTable:
        body = self.node[self.key]
        written = written_table(body, self.key, self.context.prose.folder, score)
        first = next((row for row in written.rows if any(row)), [])
        unparted = len(first) == 1 and re.search(r"[ ,;]", first[0]) and not written.is_sheet
        if self.inputs and unparted and all(len(row) < 2 for row in written.rows):
            message = (
                "Each row here is one cell. Put a bar, |, between the cells, "
                "or paste them from a spreadsheet with their tabs."
            )
            raise Fault(first[0].place, "table", message)
        return written

    def _table(self) -> Table:
        as_written = (
            {name: type.as_written for name, type in fields.items()}
            for fields in (self.inputs, self.outputs)
        )
        headers = Headers(*as_written)
        written = self._written(headers.score)
        table, cells = as_list(written, headers), CellReader(self.context, written.separator)
        self._check_size(table, 1)
        columns = find_columns(written, table, headers, self.problems)
        header_notes: dict[str, Notes] = {}
        split = len(self.inputs)
        for field, (name, type) in enumerate(headers.fields):
            cell, cited = cells.cited(table.header[columns[field]])
            header_notes |= {name: cited} if cited else {}
            group = table.groups[columns[field]] if table.groups and field >= split else ""
            fields = self.inputs if field < split else self.outputs
            headed = as_headed(name, type, cell, group, partial(self._as_prose, cell.place))
            if headed is not type:
                own = fields[name]
                label, group = own.label or headed.label, own.group or headed.group
                fields[name] = replace(own, label=label, group=group)
        keys = [(columns[field], type) for field, type in enumerate(self.inputs.values())]
        readers = [
            (cells.match if field < split else cells.output, columns[field], name, type)
            for field, (name, type) in enumerate([*self.inputs.items(), *self.outputs.items()])
        ]
        rows = []
        for line in self._lines(table, keys, written.separator):
            values, notes = [], []
            for reader, at, name, type in readers:
                with self.repeats:
                    value, cited = reader(line[at], name, type)
                    values.append(value)
                    notes.append(cited)
            ref = ""
            if headers.ref in columns and notes:
                with self.repeats:
                    refuse_spoilt(line[columns[headers.ref]])
                    text, cited = cells.cited(line[columns[headers.ref]])
                    ref = "" if text in BLANKS else str(text.lstrip("§ "))
                    notes[0] += cited  # a ref is about its whole row, and so is a note on it
            if len(values) == len(readers):
                matches, outputs = tuple(values[:split]), tuple(values[split:])
                rows.append(Row(matches, outputs, tuple(notes), ref, _own_place(line)))
        return Table(tuple(rows), False, None, header_notes, on_its_side=table.on_its_side)

    def _as_prose(self, place: Place, words: str) -> str:
        names = self.context.names
        typed = text_at(names.unfilled.get(words, words), place)

        def read(text: Text, source: str) -> str:
            return names.rich.read(names.fill(text) if source else words, text.place, source)

        return names.words.line(typed, read, "A table's header.")

    def _caption(self, corner: Text, name: str, type: Type) -> str:
        """One that only names what runs down gives way to that label, in any language."""
        words = unstressed(corner)
        own, names = self.context.names.rich.read(words, corner.place), self.context.names
        if own.casefold() not in ("", name, spaced(name), type.as_written.label.casefold()):
            return self._as_prose(corner.place, words)
        return "" if names.words.translation else own

    def _lines(self, table: Arranged, keys: list[tuple[int, Type]], separator: str) -> list[Line]:
        """The rows that hold results, each as long as the header. Remarks are set aside."""
        lines: list[Line] = []
        for line in filled_down(table.body, [at for at, _ in keys]):
            with self.repeats:
                if remark := remark_in(line, keys):
                    text = self.context.prose.phrase(remark, self.context.notes)
                    self.remarks.append(Remark(text, len(lines)))
                else:
                    lines.append(_as_long_as(table.header, line, separator))
        if self.remarks and len(self.remarks) == len(table.body):
            raise Fault(self.place, "table", f"This {self.key} has remarks, but no row.")
        return with_tens(lines, keys)

    def _grid(self) -> Table:
        if (len(self.inputs), len(self.outputs)) != (2, 1):
            message = "A grid has two inputs, down and across, and one output."
            raise Fault(self.place, "table", message)
        ranged = self.node.get("cells")
        if ranged is not None and ranged not in self.inputs:
            raise scalars.unknown(ranged, "'{}' is not an input.", self.inputs)
        across = [name for name in self.inputs if name != ranged][-1]
        fits = partial(could_head, self.inputs[across])
        written = self._written(partial(grid_score, could_head=fits))
        table, cells = as_grid(written, fits), CellReader(self.context, written.separator)
        self._check_size(table, len(table.header) - 1)
        corner, *tops = table.header
        if not tops:
            raise Fault(corner.place, "table", "A grid's header needs at least one column.")
        heads: list[tuple[Match, Notes]] = []
        for (cell,) in with_tens([[cell] for cell in tops], [(0, self.inputs[across])]):
            heads.append((Match(), ()))
            with self.repeats:
                heads[-1] = cells.match(cell, across, self.inputs[across])
        corner, cited = cells.cited(corner)
        caption = self._caption(
            corner, *next(iter((self.outputs if ranged else self.inputs).items()))
        )
        if ranged:
            lines = tuple(self._lines_of_ranges(table, heads, cells))
            rows = tuple(row for line in lines for row in line if Match() not in row.matches)
            if not rows and not self.repeats:
                raise Fault(self.place, "table", f"No cell of this grid has a range of '{ranged}'.")
            notes = {next(iter(self.outputs)): cited}
            return Table(rows, False, None, notes, 0, caption, cells=str(ranged), cell_lines=lines)
        self._check_corner(corner)
        rows = tuple(self._results(table, heads, cells))
        return Table(rows, False, None, {next(iter(self.inputs)): cited}, len(tops), caption)

    def _check_corner(self, corner: Text) -> None:
        """The corner is printed over the rows, so it should not name the columns."""
        down, across = (
            {folded(name), folded(type.as_written.label_for(name))}
            for name, type in self.inputs.items()
        )
        if folded(corner) in across - down:
            first, second = self.inputs
            message = (
                f"The corner names '{second}', but the first input, '{first}', runs down the side. "
                "Change the corner, or the order of the inputs."
            )
            self.problems.warn(corner.place, "corner", message)

    def _results(
        self, table: Arranged, heads: list[tuple[Match, Notes]], cells: CellReader
    ) -> Iterator[Row]:
        (down, down_type), (output,) = next(iter(self.inputs.items())), self.outputs.items()
        for first, *results in self._lines(table, [(0, down_type)], cells.separator):
            with self.repeats:
                row, row_notes = cells.match(first, down, down_type)
                for cell, (column, column_notes) in zip(results, heads, strict=True):
                    with self.repeats:
                        value, cited = cells.output(cell, *output)
                        notes = (row_notes, column_notes, cited)
                        yield Row((row, column), (value,), notes, "", cell.place)

    def _lines_of_ranges(
        self, table: Arranged, heads: list[tuple[Match, Notes]], cells: CellReader
    ) -> Iterator[tuple[Row, ...]]:
        name, (output,) = str(self.node["cells"]), self.outputs.items()
        type, order = self.inputs[name], 1 if name == next(iter(self.inputs)) else -1
        lines = self._lines(table, [], cells.separator)
        for first, *ranges in with_tens(lines, [(at + 1, type) for at in range(len(heads))]):
            rows = []
            with self.repeats:
                value, value_notes = cells.output(first, *output)
                for cell, (column, column_notes) in zip(ranges, heads, strict=True):
                    with self.repeats:
                        match, cited = Match(), cells.cited(cell)[1]
                        if bare_head(cell) not in BLANKS or bare_head(cell) in type.words:
                            match, cited = cells.match(cell, name, type)
                        matches, notes = (match, column)[::order], (cited, column_notes)[::order]
                        rows.append(Row(matches, (value,), (*notes, value_notes), "", cell.place))
            yield tuple(rows)

    def _refuses(self) -> bool:
        if (words := self.node["otherwise"]).lower() != _REFUSE:
            name = next(iter(self.outputs))
            message = (
                f"'otherwise' gives each output, as in {{{name}: {words or '…'}}}, "
                f"or is '{_REFUSE}' if the cases in no row cannot happen."
            )
            raise Fault(words.place, "shape", message)
        return True

    def _otherwise(self) -> dict[str, Value] | None:
        if "otherwise" not in self.node:
            return None
        written = self.context.names.fill(self.node["otherwise"])
        for name in written:
            if name not in self.outputs:
                raise scalars.unknown(name, "'{}' is not an output.", self.outputs)
        if missing := [name for name in self.outputs if name not in written]:
            raise Fault(written.place, "missing-key", f"'otherwise' needs {listed(missing)}.")
        return {name: value_at(type, written[name], name) for name, type in self.outputs.items()}


def _as_long_as(header: Line, line: Line, separator: str) -> Line:
    if len(line) == len(header):
        return line
    message = f"This row has {counted(len(line), 'cell')}, and the header has {len(header)}."
    if separator == "," and len(line) > len(header):
        message += " A comma splits a cell unless the cell is in quotes."
    raise Fault(line[0].place, "table", message)


def _own_place(line: Line) -> Place:
    """A row's first cell may be that of the row above."""
    return line[0].place if line[0].place.line >= line[-1].place.line else line[-1].place


def with_named_texts(inputs: dict[str, Type], table: Table) -> dict[str, Type]:
    """A `text` input whose rows are all that there is offers them."""
    offering = dict(inputs)
    for axis, (name, type) in enumerate(inputs.items()):
        if type.kind == "text" and not type.common and table.otherwise is None:
            cells = [row.matches[axis] for row in table.rows]
            words = tuple(dict.fromkeys(word for cell in cells for word in cell.words))
            if len(words) <= limits.OFFERED_VALUES and not any(cell.anything for cell in cells):
                offering[name] = replace(type, common=words)
    return offering
