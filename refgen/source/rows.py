"""Rows of cells, from a block of `|` lines or from a CSV file."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, pairwise

from refgen import limits
from refgen.problems import Fault, Place, SourceFile
from refgen.source.nodes import Text, text_at

Row = list[Text]

_BAR = re.compile(r"(?<!\\)\|")
_TAB = re.compile("\t")
# How far down a CSV file its header may be.
_TITLE_ROWS = 20
_MARKDOWN_RULE = re.compile(r"[\s|:]*-[-\s|:]*")


def bar_rows(block: Text) -> list[Row]:
    """The rows of a `|` block. A pasted Markdown table loses its rule and outer bars."""
    lines = [line for line in block.lines() if line.strip()]
    if lines and "|" not in lines[0] and "\t" in lines[0].strip():  # pasted from a spreadsheet
        return [_cells(line, _TAB) for line in lines]
    if lines[1:] and _MARKDOWN_RULE.fullmatch(lines[1]):
        del lines[1]
    return [_bar_row(line) for line in lines]


def _bar_row(line: Text) -> Row:
    cells = _cells(line, _BAR)
    if line.lstrip().startswith("|"):
        cells = cells[1:-1] if cells[2:] and not cells[-1] else cells[1:]
    if "\\|" in line:
        return [text_at(cell.replace("\\|", "|"), cell.place) for cell in cells]
    return cells


def _cells(line: Text, separator: re.Pattern[str]) -> Row:
    file, number, column = line.place
    cells = []
    for written in separator.split(line):
        words = written.lstrip()
        place = Place(file, number, column + len(written) - len(words))
        cells.append(text_at(words.rstrip(), place))
        column += len(written) + 1
    return cells


def csv_rows(
    source: Text, header_score: Callable[[Row], int], grid: bool = False
) -> tuple[list[Row], str]:
    """The rows from the header on, and the separator.

    Only the caller knows what a header looks like. The separator and first row are those
    that score highest, which passes over a title and needs no guess from the data.
    """
    best: tuple[int, int, str] = (-1, 0, ",")
    for separator in ",;\t":
        # A wrong separator can make nonsense of the quotes; the right one is read again below.
        with suppress(Fault):
            for index, row in enumerate(islice(_split(source, separator), _TITLE_ROWS)):
                if (score := header_score(row)) > best[0]:
                    best = (score, index, separator)
    _, start, separator = best
    rows = list(islice(_split(source, separator), _TITLE_ROWS + limits.TABLE_ROWS + 1))
    _refuse_open_quote(source, separator)
    if grid and rows:
        # A grid's rows can look more like a header than a header with a slip in it does.
        filled = [sum(map(bool, row)) for row in rows[: start + 1]]
        wide = (index for index, count in enumerate(filled) if count > max(1, filled[-1] / 2))
        start = next(wide, start)
    rows = rows[start:]
    if separator == "," and rows:
        _refuse_split_numbers(rows[0], rows[1:])
    # Spreadsheets pad a table with empty columns on either side.
    used = {index for row in rows for index, cell in enumerate(row) if cell}
    return [[cell for index, cell in enumerate(row) if index in used] for row in rows], separator


def _split(source: Text, separator: str) -> Iterator[Row]:
    file = source.place.file
    reader = csv.reader(io.StringIO(source), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield _located(cells, file, line)
            line = reader.line_num + 1
    except csv.Error as error:
        message = f"This row cannot be read ({error}). Is a quote never closed?"
        raise Fault(Place(file, line), "csv", message) from error


def _located(cells: list[str], file: SourceFile, line: int) -> Row:
    row, column, written = [], 0, file.lines[line - 1]
    for cell in cells:
        words = " ".join(cell.split())
        # ="1-5" is how people keep a spreadsheet from making a date of it.
        if words.startswith('="') and words.endswith('"'):
            words = words[2:-1]
        column = max(column, written.find(words, column, column + len(cell) + 200))
        row.append(text_at(words, Place(file, line, column + 1)))
        column += len(words) + 1
    return row


def _refuse_split_numbers(header: Row, rows: list[Row]) -> None:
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
