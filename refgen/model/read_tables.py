"""Reads the body of a `table` or `grid` rule."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from refgen.model import scalars
from refgen.model.prose import Note
from refgen.model.read_context import RuleContext
from refgen.model.rules import Row, Table
from refgen.model.scalars import value_at
from refgen.problems import AlreadyReported, Fault, RuleError, counted, did_you_mean, listed
from refgen.source.files import read_text
from refgen.source.nodes import Items, Text, text_at
from refgen.source.rows import bar_rows, csv_rows
from refgen.values.cells import read_match
from refgen.values.ranges import Match
from refgen.values.reading import read
from refgen.values.runtime import Value
from refgen.values.types import Type

_CITATION = re.compile(r"\^([^\W\d]\w*(?:-\w+)*)\s*$")
_BLANKS = ("", "-", "–", "—")
_MATCH = Type("choice", choices=("one", "first"))


def _folded(header: str) -> str:
    return " ".join(header.replace("_", " ").casefold().split())


class TableReader:
    def __init__(self, context: RuleContext, key: str) -> None:
        self.context, self.node, self.problems = context, context.node, context.problems
        self.inputs, self.outputs = context.signature.inputs, context.signature.outputs
        self.key = key
        self.separator = ""
        self._matches: dict[tuple[int, str], Match] = {}

    def read(self) -> Table:
        for name, type in self.inputs.items():
            if type.kind in ("list", "record", "board"):
                message = f"A {self.key} cannot look up '{name}', which is {type.described}."
                raise Fault(self.node[self.key].place, "table", message)
        if self.key == "grid" and (len(self.inputs), len(self.outputs)) != (2, 1):
            message = "A grid has two inputs, down and across, and one output."
            raise Fault(self.node["grid"].place, "table", message)
        first_wins = scalars.setting(self.node, "match", _MATCH, "one") == "first"
        written = self._written_rows()
        if len(written) < 2:
            message = f"A {self.key} needs a header and at least one row."
            raise Fault(self.node[self.key].place, "table", message)
        if self.key == "table":
            rows, notes = self._table(written[0], written[1:])
            return Table(tuple(rows), first_wins, self._otherwise(), notes)
        caption, cited = self._cited(written[0][0])
        cells = tuple(self._grid(written[0], written[1:]))
        notes = {next(iter(self.inputs)): cited}
        return Table(cells, first_wins, self._otherwise(), notes, len(written[0]) - 1, str(caption))

    def _written_rows(self) -> list[list[Text]]:
        body = self.node[self.key]
        if isinstance(body, Items):
            rows = (bar_rows(row) if isinstance(row, Text) else [list(row)] for row in body)
            return [row for one in rows for row in one if row]
        if "\n" not in body.strip() and body.strip().lower().endswith((".csv", ".tsv")):
            source = read_text(self.context.prose.folder.find(body.strip(), body.place))
            found, self.separator = csv_rows(source, self._header_score)
            return found
        if "|" in body and "\n" not in body.strip() and not body.line_for_line:
            message = f"Write '{self.key}: |' so that each row stays on its own line."
            raise Fault(body.place, "table", message)
        return bar_rows(body)

    def _header_score(self, row: list[Text]) -> int:
        if self.key == "table":
            return len({_folded(_CITATION.sub("", cell)) for cell in row} & self._headers.keys())
        # A grid's header is the first row that is as wide as the grid.
        filled = [index for index, cell in enumerate(row) if cell]
        return filled[-1] if filled[1:] or (filled and filled[0]) else 0

    @cached_property
    def _fields(self) -> list[tuple[str, Type]]:
        return [*self.inputs.items(), *self.outputs.items()]

    @cached_property
    def _headers(self) -> dict[str, list[int]]:
        """What each header may mean. A name comes before a label that is spelt alike."""
        headers: dict[str, list[int]] = {}
        for index, (name, _) in enumerate(self._fields):
            headers.setdefault(_folded(name), []).append(index)
        for index, (name, type) in enumerate(self._fields):
            label = type.label_for(name)
            units = [f"{label} ({type.unit[1]})"] if type.unit else []
            for header in (label, f"{type.group} {label}", *units):
                headers.setdefault(_folded(header), []).append(index)
        headers.setdefault("ref", []).append(len(self._fields))
        return headers

    def _columns(self, header: list[Text]) -> tuple[dict[int, int], dict[str, tuple[Note, ...]]]:
        """The column of each field, with the ref as one more field, and the header's notes."""
        columns: dict[int, int] = {}
        notes, spare = {}, []
        for position, cell in enumerate(header):
            name, cited = self._cited(cell)
            meanings = self._headers.get(_folded(name), [])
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
            if self.separator and not missing:
                self.problems.warn(name.place, "spare-column", f"{message} It is left out.")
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
                ref = "" if ref_column is None else cells[ref_column].lstrip("§ ")
                ref = "" if ref in _BLANKS else str(ref)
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
                        value, notes = (
                            self._output(text, output, output_type),
                            (row_notes, column_notes, cited),
                        )
                        yield Row((row, column), (value,), notes, "", cell.place)

    def _padded(self, line: list[Text], header: list[Text]) -> list[Text]:
        if self.separator and len(line) <= len(header):
            return line + [text_at("", line[-1].place)] * (len(header) - len(line))
        if len(line) == len(header):
            return line
        message = f"This row has {counted(len(line), 'cell')}, and the header has {len(header)}."
        if self.separator == "," and len(line) > len(header):
            message += " A decimal comma, or a comma in text, splits a cell unless it is in quotes."
        raise Fault(line[0].place, "table", message)

    def _cited(self, cell: Text) -> tuple[Text, tuple[Note, ...]]:
        """A cell's own text, and the notes cited at its end."""
        notes: list[Note] = []
        while "^" in cell and (found := _CITATION.search(cell)):
            place = cell.place_at(found.start())
            with self.problems:
                notes.insert(0, self.context.prose.note(found[1], place, self.context.notes))
            cell = cell.part(0, found.start())
        return self.context.names.fill(cell), tuple(notes)

    def _match(self, text: Text, name: str, type: Type) -> Match:
        if not text:
            message = f"The cell for '{name}' is empty. Write its value, or 'any'."
            raise Fault(text.place, "cell", message)
        if (id(type), text) not in self._matches:
            try:
                self._matches[id(type), text] = read_match(type, text)
            except RuleError as error:
                raise Fault(text.place, "cell", f"{name}: {error}") from None
        return self._matches[id(type), text]

    def _output(self, text: Text, name: str, type: Type) -> Value:
        if text in _BLANKS and text not in type.words:
            if "blank" not in self.node:
                message = f"The cell for '{name}' is empty. Fill it, or say what 'blank:' means."
                raise Fault(text.place, "cell", message)
            text = self.context.names.fill(self.node["blank"])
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
                message = f"'{name}' is not an output.{did_you_mean(name, self.outputs)}"
                raise Fault(name.place, "unknown-name", message)
        if missing := [name for name in self.outputs if name not in written]:
            raise Fault(written.place, "missing-key", f"'otherwise' needs {listed(missing)}.")
        return {name: value_at(type, written[name], name) for name, type in self.outputs.items()}
