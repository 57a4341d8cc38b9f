"""Finds a table's header and rows, however it is laid out."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from refgen.frozen import frozen
from refgen.problems import Fault, counted
from refgen.source.nodes import Text, text_at
from refgen.tables.cells import BLANKS, DASHES, bare_head
from refgen.tables.headers import Headers
from refgen.tables.separated import refuse_split_numbers
from refgen.tables.written import (
    TITLE_ROWS,
    Row,
    WrittenTable,
    is_across,
    is_single,
    padded,
    turned,
)
from refgen.values.types import Type, folded


@frozen
class Arranged:
    """One header over upright rows."""

    header: Row
    body: list[Row]
    # For each column, the header above its own, if the table has any.
    groups: Sequence[str] = ()
    on_its_side: bool = False


def as_list(written: WrittenTable, headers: Headers) -> Arranged:
    """A table that has a column for each input and output, or a line for each."""
    rows = [row for row in written.rows if any(row)]
    if not rows:
        return Arranged([], [])
    table = _under_best_header(rows, headers, TITLE_ROWS if written.is_sheet else 1)
    if (score := headers.score(table.header, table.groups)) < len(headers.fields):
        other = _on_its_side(written, rows, headers, score) or _with_no_header(rows, headers)
        table = other or table
    table = _straightened(written, table)
    # Outputs may share labels, as Min and Max do under two groups.
    one = folded_up(table)
    return one if one is table or headers.score(one.header, one.groups) >= score else table


def as_grid(written: WrittenTable, could_head: Callable[[str], bool]) -> Arranged:
    """A table whose header holds the values of an input."""
    rows = [row for row in written.rows if any(row)]
    if not rows:
        return Arranged([], [])
    top = rows[: TITLE_ROWS if written.is_sheet else 2]
    scores = [grid_score(row, could_head) for row in top]
    best = scores.index(max(scores))
    # A grid's rows can look more like a header than a header with a slip in it does.
    filled = [len({id(cell) for cell in row if cell}) for row in rows[: best + 1]]
    wide = (at for at, count in enumerate(filled) if count > max(1, filled[-1] / 2))
    start = next((at for at in wide if not _spans_the_columns(rows[at], filled[-1])), best)
    header = rows[start]
    if start and not header[0] and _spans_the_columns(rows[start - 1], filled[-1] + 1):
        header = [rows[start - 1][0], *header[1:]]
    return folded_up(_straightened(written, Arranged(header, rows[start + 1 :])))


def grid_score(row: Row, could_head: Callable[[str], bool]) -> int:
    return len({id(cell) for cell in row[1:100] if could_head(cell)})


def _spans_the_columns(row: Row, width: int) -> bool:
    """Whether a row is a corner and one title, which stands over several columns."""
    return width > 2 and len({id(cell) for cell in row[1:] if cell and cell is not row[0]}) == 1


def _under_best_header(rows: list[Row], headers: Headers, reach: int) -> Arranged:
    """Under the first row, or pair of rows, that names the most inputs and outputs."""
    best, found = -1, (rows[0], list[str](), 1)
    for at, row in enumerate(rows[:reach]):
        if (score := headers.score(row)) > best:
            best, found = score, (row, [], at + 1)
        for lower in rows[at + 1 : at + 2] if best < len(headers.fields) else ():
            header, groups = (lower, []) if _is_title(row, lower) else two_rows(row, lower)
            score = headers.score(header, groups)
            # What stands over a header that is whole without it may be only a title.
            if score > best and (score > headers.score(lower) or reach == 1 or _has_groups(groups)):
                best, found = score, (header, groups, at + 2)
        if best == len(headers.fields):
            break
    header, groups, end = found
    return Arranged(header, rows[end:], groups)


def _is_title(row: Row, header: Row) -> bool:
    """Whether a row starts over a header's first column, which no group of outputs does."""
    pairs = zip_longest(row, header, fillvalue="")
    above, below = next(pair for pair in pairs if any(pair))
    return bool(above and below and above != below)


def _has_groups(groups: list[str]) -> bool:
    named = list(filter(None, groups))
    return len(set(named)) < len(named)


def two_rows(upper: Row, lower: Row) -> tuple[Row, list[str]]:
    """A header of two rows as one, with the group of each column.

        Roll | Losses |
             | Men    | Horses

    is Roll, Men and Horses, and the last two have the group Losses.
    """
    width = max(len(upper), len(lower))
    upper, lower = padded(upper, width), padded(lower, width)
    # Where cells cannot be merged, a group is written over the first of its columns.
    runs_on = len(set(map(id, upper))) == width
    header, groups = [], [""]
    for above, below in zip(upper, lower, strict=True):
        header.append(below or above)
        own = bare_head(above) or (groups[-1] if runs_on else "")
        groups.append(own if below and below != above else "")
    return header, groups[1:]


def _on_its_side(
    written: WrittenTable, rows: list[Row], headers: Headers, to_beat: int
) -> Arranged | None:
    start = next((at for at, row in enumerate(rows[:TITLE_ROWS]) if _names(row, headers)), 0)
    lines = rows[start:]
    if headers.score([next(filter(None, row)) for row in lines[:100]]) <= max(1, to_beat):
        return None
    for line in () if written.is_ragged else lines:
        if len(line) != len(lines[0]):
            message = f"This line has {counted(len(line), 'cell')}, and the first has"
            raise Fault(line[0].place, "table", f"{message} {len(lines[0])}.")
    header, *body = (row for row in turned(lines) if any(row))
    return Arranged(header, body, on_its_side=True)


def _names(row: Row, headers: Headers) -> bool:
    return not is_single(row) and headers.score([next(filter(None, row))]) > 0


def _with_no_header(rows: list[Row], headers: Headers) -> Arranged | None:
    count = len(headers.fields)
    start = next((at for at, row in enumerate(rows) if not is_single(row) or count == 1), 0)
    if any(headers.could_be_row(row) for row in rows[:start]):
        start = 0
    body = without_empty_columns(rows[start:])
    first = padded(body[0], count)
    parts = [first[at : at + count] for at in range(0, len(first), count)]
    if len(first) % count or not all(map(headers.could_be_row, parts)):
        return None
    names = [name for name, _ in headers.fields] * len(parts)
    return Arranged([text_at(n, cell.place) for n, cell in zip(names, first, strict=True)], body)


def without_empty_columns(rows: list[Row]) -> list[Row]:
    """Spreadsheets pad a table with them, and part its halves."""
    used = _used_columns(rows)
    return [[cell for at, cell in enumerate(row) if at in used] for row in rows]


def _used_columns(rows: list[Row]) -> set[int]:
    return {at for row in rows for at, cell in enumerate(row) if cell}


def _straightened(written: WrittenTable, table: Arranged) -> Arranged:
    header, body, groups = table.header, table.body, table.groups
    if written.separator == "," and not table.on_its_side:
        refuse_split_numbers(header, body)
    if written.is_sheet or not all(header[1:]):
        used = _used_columns([header, *body])
        groups = [group for at, group in enumerate(groups) if at in used]
        header, *body = without_empty_columns([header, *body])
    if written.is_ragged:
        body = [padded(row, len(header)) for row in body]
    return tidied_up(replace(table, header=header, body=body, groups=groups))


def tidied_up(table: Arranged) -> Arranged:
    """Without what is repeated only to help the eye, and rows that merged cells make twice."""
    header, body, groups = table.header, table.body, table.groups
    # In a grid of sums, a line may be like the header because that is its result.
    is_words = not header[0].isdigit()
    # A wide chart repeats its row heads down its right edge.
    edged = is_words and len(header) > 2 and header[-1] == header[0]
    if edged and all(len(row) == len(header) and row[-1] == row[0] for row in body):
        header, body, groups = header[:-1], [row[:-1] for row in body], groups[:-1]
    kept: list[Row] = []
    for row in body:
        twice = kept and row[0] is kept[-1][0] and [*map(id, row)] == [*map(id, kept[-1])]
        if not twice and not (is_words and kept and row == header):
            kept.append(row)
    return replace(table, header=header, body=kept, groups=groups)


def folded_up(table: Arranged) -> Arranged:
    """A table in two or more parts, side by side under the same header, as one."""
    groups = table.groups or [""] * len(table.header)
    names = [(g, folded(bare_head(cell))) for g, cell in zip(groups, table.header, strict=True)]
    width = next((at for at in range(2, len(names)) if names[at] == names[0]), 0)
    if not width or names != names[:width] * (len(names) // width):
        return table
    return in_parts(table, width)


def in_parts(table: Arranged, width: int) -> Arranged:
    """The rows of each part of this width, one part after another."""
    whole = len(table.header)
    body = []
    for start in range(0, whole, width):
        for row in table.body:
            if is_across(row):
                body += [row[:width]] if start + width == whole else []
            elif len(row) > whole or len(row) % width:
                body += [] if start else [row]  # for its reader to report
            elif any(cell not in BLANKS for cell in row[start : start + width]):
                body.append(row[start : start + width])
    return replace(table, header=table.header[:width], body=body, groups=table.groups[:width])


def filled_down(rows: list[Row], columns: Collection[int]) -> Iterator[Row]:
    """A cell that stands for several rows is often written only in the first of them."""
    above: dict[int, Text] = {}
    for row in rows:
        if not is_across(row):
            for at in (at for at in columns if at < len(row)):
                if not row[at] and at in above:
                    row = [*row[:at], above[at], *row[at + 1 :]]
                elif row[at] not in BLANKS:
                    above[at] = row[at]
        yield row


def remark_in(row: Row, inputs: Sequence[tuple[int, Type]]) -> Text | None:
    """The words of a row that is one merged cell, or has a dash for every input."""
    if is_across(row):
        return row[0]
    for at, type in inputs:
        if at >= len(row) or (row[at] not in DASHES and bare_head(row[at]) not in DASHES):
            return None
        if row[at] in type.words:
            return None
    cells = list({id(cell): cell for cell in row if bare_head(cell) not in BLANKS}.values())
    if not (inputs and cells):
        return None
    return text_at(" – ".join(cells), cells[0].place) if cells[1:] else cells[0]
