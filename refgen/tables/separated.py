"""Rows of cells from a CSV file, with commas, semicolons or tabs between them."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, pairwise

from refgen import limits
from refgen.problems import Fault, Place, SourceFile
from refgen.source.nodes import Text, text_at
from refgen.tables.written import TITLE_ROWS, Row, WrittenTable, tidy_cell

# How much a row looks like the header that the caller expects.
Score = Callable[[Row], int]


def csv_table(source: Text, score: Score) -> WrittenTable:
    separator = max(",;\t", key=lambda each: _fit(source, each, score))
    rows, room = [], TITLE_ROWS + limits.TABLE_ROWS
    for row in _split(source, separator):
        rows.append(row)
        if (room := room - bool(row)) < 0:
            message = f"This file has over {limits.TABLE_ROWS:,} rows, the limit."
            raise Fault(source.place, "limit", message)
    _refuse_open_quote(source, separator)
    return WrittenTable(rows, source.place, is_sheet=True, is_ragged=True, separator=separator)


def _fit(source: Text, separator: str, score: Score) -> tuple[int, int, bool]:
    """The best separator shows the header, or failing that makes rows of equal length."""
    rows: list[Row] = []
    # A wrong separator can make nonsense of the quotes; the right one is read again.
    with suppress(Fault):
        rows += islice(filter(None, _split(source, separator)), TITLE_ROWS)
    if best := max(map(score, rows), default=0):
        return best, 0, False
    even = max(Counter(len(row) for row in rows if row[1:]).values(), default=0)
    # Commas are also found in numbers and sentences, so the others win a draw.
    return 0, even, even > 0 and separator != ","


def _split(source: Text, separator: str) -> Iterator[Row]:
    """Each row, and one with no cells for each run of empty lines."""
    file = source.place.file
    reader = csv.reader(io.StringIO(source), delimiter=separator, skipinitialspace=True)
    line, was_filled = 1, False
    try:
        for cells in reader:
            is_filled = any(map(str.strip, cells))
            if is_filled or was_filled:
                yield _located(cells, file, line) if is_filled else []
            line, was_filled = reader.line_num + 1, is_filled
    except csv.Error as error:
        message = f"This row cannot be read ({error}). Is a quote never closed?"
        raise Fault(Place(file, line), "csv", message) from error


def _located(cells: list[str], file: SourceFile, line: int) -> Row:
    row, column, written = [], 0, file.lines[line - 1]
    for cell in cells:
        words = tidy_cell(cell)
        # ="1-5" is how people keep a spreadsheet from making a date of it.
        if words.startswith('="') and words.endswith('"'):
            words = words[2:-1]
        column = max(column, written.find(words, column, column + len(cell) + 200))
        row.append(text_at(words, Place(file, line, column + 1)))
        column += len(words) + 1
    return row


def refuse_split_numbers(header: Row, rows: list[Row]) -> None:
    """A bare 0,5 makes two cells, and pushes the rest of its row along by one."""
    shortest = min(map(len, rows), default=0)
    # Where no row leaves its last column empty, a pushed cell shows by landing under no header.
    has_gaps = any(not all(row[max(0, len(header) - 1) :][:1]) for row in rows)
    for row in rows:
        if any(whole[-1:].isdigit() and part.isdigit() for whole, part in pairwise(row)):
            last = max(index for index, cell in enumerate(row) if cell)
            strays = not any(header[last : last + 1]) and (
                row[last].isdigit() or last >= len(header)
            )
            if strays or (has_gaps and len(row) > max(shortest, len(header))):
                message = (
                    "This row has more cells than the header. A decimal comma, or a comma in "
                    "text, splits a cell: write 0.5, or put the cell in quotes."
                )
                raise Fault(row[0].place, "csv", message)


def _refuse_open_quote(source: Text, separator: str) -> None:
    """An unclosed quote would swallow the rest of the file as one cell."""
    marked = io.StringIO(source + "\n\ufdd0")
    reader = csv.reader(marked, delimiter=separator, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):  # too long a cell is reported where its row is read
        for cells in reader:
            if cells and cells[-1].endswith("\n\ufdd0"):
                raise Fault(Place(source.place.file, line), "csv", "A quote here is never closed.")
            line = reader.line_num + 1
