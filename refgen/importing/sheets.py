"""Parts a sheet, or what a page has as one table, where it holds several."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise, zip_longest

from refgen.importing.cells import plain_words
from refgen.importing.numbers import Numbers, is_numbers
from refgen.tables.written import Allowance, Row, WrittenTable, is_single, padded


def tables_of(sheet: WrittenTable) -> list[WrittenTable]:
    if not sheet.is_sheet:
        return [*_stacked(sheet)] if any(map(any, sheet.rows)) else []
    width = max(map(len, sheet.rows), default=0)
    Allowance(sheet.place, "This sheet has").spend(width * len(sheet.rows))
    rows = [padded(row, width) if any(row) else [] for row in sheet.rows]
    # Tables beside each other may differ in length, and those above each other in width.
    blocks = (part for side in _beside(rows) for block in _above(side) for part in _beside(block))
    tables = (replace(sheet, rows=rows, place=rows[0][0].place) for rows in blocks if rows)
    return [part for table in tables for part in _stacked(table)]


def _stacked(table: WrittenTable) -> Iterator[WrittenTable]:
    """Parted where the numbers start again, under another section or header."""
    rows = [row for row in table.rows if any(row)]
    runs = [list(run) for _, run in groupby(rows, lambda row: is_numbers(row[0]) or not row[0])]
    if len(runs) < 4 or is_numbers(rows[0][0]) or not (rows[0][0] and runs[1][0][0]):
        yield table
        return
    header, start = [row for row in runs[0] if not is_single(row)], _lowest(runs[1])
    parts = [runs[0] + runs[1]]
    for words, numbered in zip_longest(runs[2::2], runs[3::2], fillvalue=list[Row]()):
        if numbered and numbered[0][0] and _lowest(numbered) == start:
            parts.append([*words, *(header if all(map(is_single, words)) else []), *numbered])
        else:
            parts[-1] += words + numbered
    if not parts[1:]:
        yield table
        return
    # The first section stands under the header, and is the title of its own part.
    parts[0][: len(runs[0])] = sorted(runs[0], key=lambda row: not is_single(row))
    for part in parts:
        title = table.title
        if is_single(part[0]):
            section = plain_words(part.pop(0)[0])
            title = f"{title}: {section}" if table.is_captioned else section
        yield replace(table, rows=part, title=title, header_rows=0, is_captioned=True)


def _lowest(rows: list[Row]) -> int:
    return Numbers([rows[0][0]]).ends[0]


def _beside(rows: list[Row]) -> list[list[Row]]:
    """Parted at empty columns that have a numbered table of its own on their right."""
    width = max(map(len, rows), default=0)
    used = [any(row and row[at] for row in rows) for at in range(width)]
    runs = [list(run) for filled, run in groupby(range(width), used.__getitem__) if filled]
    starts = [0]
    for before, run in pairwise(runs):
        if before[1:] and run[1:] and _stands_alone(rows, before[0], run[0]):
            starts.append(run[0])
    ends = [*starts[1:], width]
    parts = ([row[start:end] for row in rows] for start, end in zip(starts, ends, strict=True))
    return [[row if any(row) else [] for row in part] for part in parts]


def _stands_alone(rows: list[Row], left: int, right: int) -> bool:
    """A second half goes on counting where the first ended. Another table starts again."""
    first, second = ([row[at] for row in rows if row and row[at]] for at in (left, right))
    numbers = [[cell for cell in column if is_numbers(cell)] for column in (first, second)]
    if not all(numbers):
        return len(first) != len(second)
    if set(first) - set(numbers[0]) != set(second) - set(numbers[1]):
        return len(numbers[1]) >= max(2, len(second) / 2)
    return Numbers([numbers[0][0], numbers[1][0]]).overlaps > 0


def _above(rows: list[Row]) -> Iterator[list[Row]]:
    """Parted at empty rows that have a title or another header after them."""
    table: list[Row] = []
    full: list[Row] = []
    # Lines that stand apart are the title of the next table, or else notes on this one.
    apart: list[Row] = []
    for run in (list(run) for filled, run in groupby(rows, any) if filled):
        if all(map(is_single, run)) and not run[3:]:
            apart += run
            continue
        if full[1:] and _starts_anew(full, [*apart[-1:], *run]):
            notes = apart if is_single(run[0]) else apart[:-1]
            yield table + notes
            table, full, apart = [], [], apart[len(notes) :]
        table += apart + run
        full += [row for row in run if not is_single(row)]
        apart = []
    yield table + apart


def _starts_anew(table: list[Row], run: list[Row]) -> bool:
    full = [row for row in run if not is_single(row)]
    if not full[1:]:
        return False
    if is_single(run[0]):
        return not (is_numbers(_first(full[0])) and is_numbers(_first(table[-1])))
    if is_numbers(_first(full[0])):
        return False
    numbered = is_numbers(_first(table[-1])) or is_numbers(_first(full[1]))
    return numbered or (_columns(full) != _columns(table[:50]) and len(full) > 2)


def _first(row: Row) -> str:
    return next(filter(None, row))


def _columns(rows: list[Row]) -> set[int]:
    return {at for row in rows for at, cell in enumerate(row) if cell}
