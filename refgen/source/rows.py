"""Rows of cells, from a block of `|` lines or from a CSV file."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable

from refgen.problems import Fault, Place
from refgen.source.nodes import Text, text_at

Row = list[Text]

_BAR = re.compile(r"(?<!\\)\|")
_MARKDOWN_RULE = re.compile(r"[\s|:]*-[-\s|:]*")


def bar_rows(block: Text) -> list[Row]:
    """The rows of a `|` block. A pasted Markdown table loses its rule and outer bars."""
    lines = [line for line in block.lines() if line.strip()]
    if lines[1:] and _MARKDOWN_RULE.fullmatch(lines[1]):
        del lines[1]
    return [_bar_row(line) for line in lines]


def _bar_row(line: Text) -> Row:
    bars = [found.start() for found in _BAR.finditer(line)]
    starts, ends = [0, *(bar + 1 for bar in bars)], [*bars, len(line)]
    cells = [line.part(start, end) for start, end in zip(starts, ends, strict=True)]
    if line.lstrip().startswith("|"):
        cells = cells[1:-1] if cells[2:] and not cells[-1] else cells[1:]
    return [text_at(c.replace("\\|", "|"), c.place) if "\\|" in c else c for c in cells]


def csv_rows(source: Text, header_score: Callable[[Row], int]) -> tuple[list[Row], str]:
    """The rows from the header on, and the separator.

    Only the caller knows what a header looks like. The separator and first row are those
    that score highest, which passes over a title and needs no guess from the data.
    """
    best: tuple[int, list[Row], str] = (-1, [], ",")
    for separator in ",;\t":
        rows = _split(source, separator)
        for index, row in enumerate(rows[:20]):
            if (score := header_score(row)) > best[0]:
                best = (score, rows[index:], separator)
    _, rows, separator = best
    _refuse_open_quote(source, separator)
    # Spreadsheets pad a table with empty columns on either side.
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
    return [[row[index] for index in used if index < len(row)] for row in rows], separator


def _split(source: Text, separator: str) -> list[Row]:
    file = source.place.file
    reader = csv.reader(io.StringIO(source), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            row, column = [], 0
            for cell in cells:
                column = max(column, file.lines[line - 1].find(cell.strip(), column))
                row.append(text_at(" ".join(cell.split()), Place(file, line, column + 1)))
                column += len(cell.strip())
            if any(row):
                rows.append(row)
            line = reader.line_num + 1
    except csv.Error as error:
        raise Fault(Place(file, line), "csv", f"This row cannot be read: {error}.") from error
    return rows


def _refuse_open_quote(source: Text, separator: str) -> None:
    """An unclosed quote would swallow the rest of the file as one cell."""
    marked = io.StringIO(source + "\n\ufdd0")
    reader = csv.reader(marked, delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        if cells and cells[-1].endswith("\n\ufdd0"):
            raise Fault(Place(source.place.file, line), "csv", "A quote here is never closed.")
        line = reader.line_num + 1
