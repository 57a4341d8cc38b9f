"""A table as it was read, with its spans resolved and a name for each cell."""

from collections.abc import Sequence
from typing import NamedTuple

from refgen.problems import counted
from refgen.verify.details import DetailCheck, WrongDetail
from refgen.verify.read.parts import ReadTable
from refgen.verify.read.text import BREAK, Mismatch, breaks, quote
from refgen.verify.words.values import Said, Wording, described, joined, reads

# The headers over a column, from the top down.
Head = Sequence[Wording]


class Spot(NamedTuple):
    """Where an input's value or range is printed, and its words. Row None is the header."""

    row: int | None
    column: int
    text: str


class PrintedTable:
    """One that is `turned` lies on its side, and is read with its columns for rows."""

    def __init__(self, table: ReadTable, details: DetailCheck, turned: bool = False) -> None:
        self.language, self.rows, head = details.game.language, table.body, table.head
        self.details, self.turned = details, turned
        self._row, self._column = ("column", "row") if turned else ("row", "column")
        every = table.head + table.body
        self.width = len(every[0]) if every else 0
        for index, row in enumerate(every, -len(head)):
            if len(row) != self.width:
                where = self.row_name(index if index >= 0 else None)
                raise Mismatch(f"{where} has {counted(len(row), 'column')}, not {self.width}.")
        if turned and self.width:
            # Titles that stand under a group take two columns, which the first title spans.
            columns, tiers = list(map(list, zip(*every, strict=True))), every[0][0].columns
            head, self.rows, self.width = columns[:tiers], columns[tiers:], len(every)
        self._heads = [
            [cell.text for cell in dict.fromkeys(row[i] for row in head)] for i in range(self.width)
        ]

    def head(self, column: int) -> list[str]:
        return self._heads[column] if column < self.width else []

    def row_name(self, row: int | None) -> str:
        if row is None:
            return f"header {self._row}"
        cells = self.rows[row]
        return f"{self._row} {row + 1} ({quote(cells[0].text if cells else '')})"

    def place(self, row: int | None, column: int) -> str:
        title = (self.head(column) or [""])[-1]
        return f"{self.row_name(row)}, {self._column} {column + 1} ({quote(title)})"

    def fault(self, spot: Spot, wording: Wording, why: str = "it should be") -> Mismatch:
        return Mismatch(
            f"{self.place(spot.row, spot.column)}: prints {quote(spot.text)}, "
            f"but {why} {quote(described(wording, self.language))}."
        )

    def is_headed(self, column: int, head: Head) -> bool:
        own = self.head(column)
        pairs = zip(own, head, strict=True)
        return len(own) == len(head) and all(reads(*pair, self.language) for pair in pairs)

    def expect_head(self, column: int, head: Head) -> None:
        if not self.is_headed(column, head) or (not head and column < self.width):
            meant = joined(head, " / ")
            raise self.fault(Spot(None, column, " / ".join(self.head(column))), meant)
        for text, wording in zip(self.head(column), head, strict=True):
            self.check_details(Spot(None, column, text), wording)

    def check_details(self, spot: Spot, wording: Wording) -> None:
        try:
            self.details.compare(spot.text, wording, "header" if spot.row is None else "cell")
        except WrongDetail as fault:
            raise WrongDetail(f"{self.place(spot.row, spot.column)}: {fault}") from None

    def says(self, text: str, wording: Wording) -> bool:
        """Without its break, "Lose 1" over "turn back" would say something else."""
        if not reads(text, wording, self.language):
            return False
        is_text = any(isinstance(piece, Said) and isinstance(piece.value, str) for piece in wording)
        meant = described(wording, self.language) if is_text else ""
        return BREAK not in meant or breaks(meant) <= breaks(text)

    def expect(self, row: int, column: int, wording: Wording) -> None:
        spot = Spot(row, column, self.rows[row][column].text)
        if not self.says(spot.text, wording):
            raise self.fault(spot, wording)
        self.check_details(spot, wording)

    def holds_just(self, titles: Sequence[Wording], rows: Sequence[Sequence[Wording]]) -> None:
        """For a table that is only a list, with nothing to look up."""
        for column, title in enumerate(titles):
            self.expect_head(column, [title])
        if titles:
            self.expect_head(len(titles), [])
        elif self.head(0) or self.width != len(rows[0]):
            raise Mismatch(
                f"this table should have no header, and {counted(len(rows[0]), 'column')}."
            )
        for row, cells in enumerate(rows[: len(self.rows)]):
            for column, wording in enumerate(cells):
                self.expect(row, column, wording)
        if len(self.rows) < len(rows):
            lost = described(rows[len(self.rows)][0], self.language)
            raise Mismatch(f"row {len(self.rows) + 1} ({quote(lost)}) is missing.")
        if len(self.rows) > len(rows):
            raise Mismatch(f"{self.row_name(len(rows))} is not in the content.")
