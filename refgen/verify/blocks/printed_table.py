"""A table as it was read, with its header checked and a name for each cell."""

from __future__ import annotations

from collections.abc import Sequence

from refgen.problems import counted
from refgen.verify.read.parts import Cell, Mismatch, Table, quote
from refgen.verify.words.values import Wording, described, reads

# Where a header is itself a range, it is read later.
ANYTHING: Wording = ()


class PrintedTable:
    def __init__(self, table: Table, head: Sequence[Sequence[Wording]]) -> None:
        self.rows, self.width = table.body, len(head)
        for index, row in enumerate(table.head + table.body):
            if len(row) != self.width:
                where = (
                    "the header row"
                    if index < len(table.head)
                    else self._row_name(index - len(table.head))
                )
                raise Mismatch(f"{where} has {counted(len(row), 'column')}, not {self.width}.")
        # Each column's own headers, from the top down.
        self.titles = [list(dict.fromkeys(row[i] for row in table.head)) for i in range(self.width)]
        for column, (cells, wanted) in enumerate(zip(self.titles, head, strict=True)):
            if len(cells) != len(wanted) or not all(map(_heads, cells, wanted)):
                printed = " / ".join(cell.text for cell in cells)
                meant = " / ".join(described(wording) or "…" for wording in wanted)
                raise Mismatch(
                    f"header row, column {column + 1}: prints {quote(printed)}, "
                    f"but it should be {quote(meant)}."
                )

    def _row_name(self, row: int) -> str:
        cells = self.rows[row] if row < len(self.rows) else []
        return f"row {row + 1} ({quote(cells[0].text)})" if cells else f"row {row + 1}"

    def place(self, row: int | None, column: int) -> str:
        """Row None is the header."""
        title = self.titles[column][-1].text if self.titles[column] else ""
        name = "header row" if row is None else self._row_name(row)
        return f"{name}, column {column + 1} ({quote(title)})"

    def text(self, row: int | None, column: int) -> str:
        return (self.titles[column][-1] if row is None else self.rows[row][column]).text

    def fault(self, row: int | None, column: int, wording: Wording, why: str = "") -> Mismatch:
        return Mismatch(
            f"{self.place(row, column)}: prints {quote(self.text(row, column))}, "
            f"but {why or 'it should be'} {quote(described(wording))}."
        )

    def expect(self, row: int, column: int, wording: Wording) -> None:
        if not reads(self.rows[row][column].text, wording):
            raise self.fault(row, column, wording)

    def holds_just(self, rows: Sequence[Sequence[Wording]]) -> None:
        for row, cells in enumerate(rows[: len(self.rows)]):
            for column, wording in enumerate(cells):
                self.expect(row, column, wording)
        if len(self.rows) < len(rows):
            lost = rows[len(self.rows)][0]
            raise Mismatch(f"row {len(self.rows) + 1} ({quote(described(lost))}) is missing.")
        if len(self.rows) > len(rows):
            raise Mismatch(f"{self._row_name(len(rows))} is not in the content.")


def _heads(cell: Cell, wording: Wording) -> bool:
    return wording is ANYTHING or reads(cell.text, wording)
