"""Reads the body of a `table` or `grid` rule."""

from collections.abc import Iterator
from functools import lru_cache

from refgen import limits
from refgen.loader import scalars
from refgen.loader.context import RuleContext
from refgen.loader.scalars import value_at
from refgen.loader.table_text import (
    BLANKS,
    CITATION,
    header_meanings,
    spreadsheet_number,
    written_rows,
)
from refgen.model.prose import Note
from refgen.model.rules import Row, Table
from refgen.problems import AlreadyReported, Fault, RuleError, counted, did_you_mean, listed
from refgen.source.nodes import Text, text_at
from refgen.values.cells import read_match
from refgen.values.ranges import Match
from refgen.values.reading import read
from refgen.values.runtime import Value
from refgen.values.types import Type, folded

_MATCH = Type("choice", choices=("one", "first"))
# The same few ranges fill most tables.
_read_match = lru_cache(maxsize=8192)(read_match)


class TableReader:
    def __init__(self, context: RuleContext, key: str) -> None:
        self.context, self.node, self.problems = context, context.node, context.problems
        self.inputs, self.outputs = context.signature.inputs, context.signature.outputs
        self.key = key
        self.separator = ""
        self._fields = [*self.inputs.items(), *self.outputs.items()]

    def read(self) -> Table:
        for name, type in self.inputs.items():
            if type.compound:
                message = f"A {self.key} cannot look up '{name}', which is {type.described}."
                raise Fault(self.node[self.key].place, "table", message)
        if self.key == "grid" and (len(self.inputs), len(self.outputs)) != (2, 1):
            message = "A grid has two inputs, down and across, and one output."
            raise Fault(self.node["grid"].place, "table", message)
        first_wins = scalars.setting(self.node, "match", _MATCH, "one") == "first"
        blank = str(self.context.names.fill(self.node["blank"])) if "blank" in self.node else ""
        header, *lines = self._written_rows()
        if self.key == "table":
            rows, notes = self._table(header, lines)
            return Table(tuple(rows), first_wins, self._otherwise(), notes, blank=blank)
        caption, cited = self._cited(header[0])
        self._check_corner(caption)
        cells, notes = tuple(self._grid(header, lines)), {next(iter(self.inputs)): cited}
        width = len(header) - 1
        return Table(cells, first_wins, self._otherwise(), notes, width, str(caption), blank)

    def _check_corner(self, caption: Text) -> None:
        """The corner is printed over the rows, so it should not name the columns."""
        down, across = (
            {folded(name), folded(type.label_for(name))} for name, type in self.inputs.items()
        )
        if folded(caption) in across - down:
            first, second = self.inputs
            message = (
                f"The corner names '{second}', but the first input, '{first}', runs down the side. "
                "Change the corner, or the order of the inputs."
            )
            self.problems.warn(caption.place, "corner", message)

    def _written_rows(self) -> list[list[Text]]:
        body, folder = self.node[self.key], self.context.prose.folder
        rows, self.separator = written_rows(body, self.key, self._fields, folder)
        if len(rows) < 2:
            raise Fault(body.place, "table", f"A {self.key} needs a header and at least one row.")
        size = (len(rows) - 1) * (len(rows[0]) - 1 if self.key == "grid" else 1)
        if size > limits.TABLE_ROWS:
            parts = "cells" if self.key == "grid" else "rows"
            message = f"This {self.key} has over {limits.TABLE_ROWS:,} {parts}, the limit."
            raise Fault(body.place, "limit", message)
        return rows

    def _columns(self, header: list[Text]) -> tuple[dict[int, int], dict[str, tuple[Note, ...]]]:
        """The column of each field, with the ref as one more field, and the header's notes."""
        columns: dict[int, int] = {}
        notes, spare, headers = {}, [], header_meanings(self._fields)
        for position, cell in enumerate(header):
            name, cited = self._cited(cell)
            meanings = headers.get(folded(name), [])
            index = next((index for index in meanings if index not in columns), None)
            if index is not None:
                columns[index] = position
                if cited and index < len(self._fields):
                    notes[self._fields[index][0]] = cited
            elif meanings:
                raise Fault(cell.place, "duplicate", f"The column '{name}' is there twice.")
            else:
                spare.append(name)
        missing = [name for index, (name, _) in enumerate(self._fields) if index not in columns]
        for name in spare:
            message = f"The column '{name}' is not an input or output of this rule."
            message = message if name else "This column has no header."
            if self.separator and not missing:
                message += " It is left out."
                if self.separator == "," and not name:
                    message += " If a decimal comma pushed a cell into it, write 0.5 for 0,5."
                self.problems.warn(name.place, "spare-column", message)
            else:
                self.problems.error(name.place, "table", message + did_you_mean(name, missing))
        if missing and not spare:
            message = f"The header has no column for {listed(missing)}."
            raise Fault(header[0].place, "table", message)
        if missing:
            raise AlreadyReported
        return columns, notes

    def _table(
        self, header: list[Text], lines: list[list[Text]]
    ) -> tuple[list[Row], dict[str, tuple[Note, ...]]]:
        columns, header_notes = self._columns(header)
        rows, split, ref_column = [], len(self.inputs), columns.get(len(self._fields))
        for line in lines:
            with self.problems:
                cells = self._padded(line, header)
                values, notes = [], []
                for index, (name, type) in enumerate(self._fields):
                    with self.problems:
                        text, cited = self._cited(cells[columns[index]])
                        reader = self._match if index < split else self._output
                        values.append(reader(text, name, type))
                        notes.append(cited)
                ref = ""
                if ref_column is not None and notes:
                    text, cited = self._cited(cells[ref_column])
                    ref = "" if text in BLANKS else str(text.lstrip("§ "))
                    notes[0] += cited  # a ref is about its whole row, and so is a note on it
                matches, outputs = tuple(values[:split]), tuple(values[split:])
                rows.append(Row(matches, outputs, tuple(notes), ref, cells[0].place))
        return rows, header_notes

    def _grid(self, header: list[Text], lines: list[list[Text]]) -> Iterator[Row]:
        (down, down_type), (across, across_type), (output, output_type) = self._fields
        heads: list[tuple[Match, tuple[Note, ...]]] = []
        for cell in header[1:]:
            heads.append((Match(), ()))
            with self.problems:
                text, cited = self._cited(cell)
                heads[-1] = (self._match(text, across, across_type), cited)
        if not heads:
            raise Fault(header[0].place, "table", "A grid's header needs at least one column.")
        for line in lines:
            with self.problems:
                first, *cells = self._padded(line, header)
                text, row_notes = self._cited(first)
                row = self._match(text, down, down_type)
                for cell, (column, column_notes) in zip(cells, heads, strict=True):
                    with self.problems:
                        text, cited = self._cited(cell)
                        value = self._output(text, output, output_type)
                        notes = (row_notes, column_notes, cited)
                        yield Row((row, column), (value,), notes, "", cell.place)

    def _padded(self, line: list[Text], header: list[Text]) -> list[Text]:
        if len(line) == len(header):
            return line
        # Files and pasted cells lose the empty ends of their rows.
        if len(line) < len(header) and (self.separator or _pasted(header)):
            return line + [text_at("", line[-1].place)] * (len(header) - len(line))
        message = f"This row has {counted(len(line), 'cell')}, and the header has {len(header)}."
        if self.separator == "," and len(line) > len(header):
            message += " A comma splits a cell unless the cell is in quotes."
        raise Fault(line[0].place, "table", message)

    def _cited(self, cell: Text) -> tuple[Text, tuple[Note, ...]]:
        """A cell's own text, and the notes cited at its end."""
        if "^" not in cell and "{{" not in cell:
            return cell, ()
        notes: list[Note] = []
        while "^" in cell and (found := CITATION.search(cell, max(0, len(cell) - 200))):
            place = cell.place_at(found.start())
            with self.problems:
                notes.insert(0, self.context.prose.note(found[1], place, self.context.notes))
            cell = cell.part(0, found.start())
        return self.context.names.fill(cell), tuple(notes)

    def _match(self, text: Text, name: str, type: Type) -> Match:
        if text in BLANKS and text not in type.words:
            message = f"The cell for '{name}' is empty. Write its value, or 'any'."
            raise Fault(text.place, "cell", message)
        if self.separator:
            text = spreadsheet_number(text, type, self.separator, is_input=True)
        try:
            return _read_match(type, str(text))
        except RuleError as error:
            raise Fault(text.place, "cell", f"{name}: {error}") from None

    def _output(self, text: Text, name: str, type: Type) -> Value:
        if text in BLANKS and text not in type.words:
            if "blank" not in self.node:
                message = f"The cell for '{name}' is empty. Fill it, or say what 'blank:' means."
                raise Fault(text.place, "cell", message)
            text = self.context.names.fill(self.node["blank"])
        elif self.separator:
            text = spreadsheet_number(text, type, self.separator, is_input=False)
        try:
            if type.item and text not in type.words:
                return read(type, [i.strip() for i in text.strip("[]").split(",") if i.strip()])
            return read(type, text)
        except RuleError as error:
            raise Fault(text.place, "cell", f"{name}: {error}") from None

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


def _pasted(header: list[Text]) -> bool:
    return "|" not in header[0].place.excerpt and "\t" in header[0].place.excerpt
