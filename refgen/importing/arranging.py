"""Finds the header and rows of a table for which there is no rule yet."""

from dataclasses import replace

from refgen.frozen import frozen
from refgen.importing.cells import is_bold, plain_words
from refgen.importing.numbers import Numbers, are_ratios, is_numbers
from refgen.source.nodes import Text, text_at
from refgen.tables.cells import BLANKS, unstressed
from refgen.tables.headers import die_in
from refgen.tables.separated import refuse_split_numbers
from refgen.tables.shapes import (
    Arranged,
    folded_up,
    in_parts,
    tidied_up,
    two_rows,
)
from refgen.tables.written import Row, WrittenTable, is_across, is_single, padded, turned
from refgen.values.dice import NOTATION

# A longer line over a table is its introduction, and not its title.
_LONGEST_TITLE = 100
# With more lines than this, rolls along the top are one edge of a grid.
_MOST_LINES_ON_ITS_SIDE = 5


@frozen
class FoundTable:
    """Every row is as long as the header, whose cells are empty if the page has none."""

    table: Arranged
    title: str
    # Lines that stand above or below the table, in rows of its own.
    above: list[str]
    below: list[str]
    # How many parts stood side by side.
    parts: int = 1


def find_table(written: WrittenTable) -> FoundTable:
    rows = even_rows(written)
    above = _loose_lines(rows, are_above=True)
    below = _loose_lines(rows[len(above) :][::-1], are_above=False)[::-1]
    rows = _own_columns(rows[len(above) : len(rows) - len(below)])
    marked = sum(map(any, written.rows[: written.header_rows])) - len(above)
    # A page may show that a table has no header, by leaving the row for one empty.
    is_unheaded = written.header_rows > 0 and not any(written.rows[0])
    table = _on_its_side(rows) or tidied_up(_headed(rows, _header_rows(rows, marked, is_unheaded)))
    if written.separator == "," and any(table.header) and not table.on_its_side:
        refuse_split_numbers(table.header, table.body)
    one = _folded(table)
    title = written.title
    if above and len(above[0]) < _LONGEST_TITLE and (written.is_sheet or not written.is_captioned):
        title = above.pop(0)
    return FoundTable(one, plain_words(title), above, below, len(table.header) // len(one.header))


def even_rows(written: WrittenTable) -> list[Row]:
    """Those with anything in them, all of one length."""
    rows = [row for row in written.rows if any(row)]
    width = max(map(len, rows))
    return _own_columns([padded(row, width) for row in rows])


def _own_columns(rows: list[Row]) -> list[Row]:
    """Without those that are empty, or hold only the rest of merged cells."""
    own = {at for row in rows for at, c in enumerate(row) if c and not (at and c is row[at - 1])}
    return [[cell for at, cell in enumerate(row) if at in own] for row in rows]


def _loose_lines(rows: list[Row], are_above: bool) -> list[str]:
    """The first rows, while they are titles or notes."""
    count = next((at for at, row in enumerate(rows) if not is_single(row)), 0)
    lines, inner = [next(filter(None, row)) for row in rows[:count]], rows[count:]
    # A number alone is a row with no result, and words that start further in head some columns.
    is_inset = [inner and inner[0][0] and not row[0] for row in rows[:count]]
    kept = (at for at, cell in enumerate(lines) if is_numbers(cell) or is_inset[at])
    count = next(kept, count)
    if are_above and count and not rows[count - 1][0] and sum(map(bool, inner[0])) > 1:
        count -= 1
    return list(map(str, lines[:count])) if inner[1:] else []


def _on_its_side(rows: list[Row]) -> Arranged | None:
    """Numbers along the top, with their results beneath and no numbers down the side."""
    top = [cell for cell in rows[0][1:] if cell]
    if len(rows) < 2 or len(top) < 3 or not all(map(is_numbers, top)) or any(map(is_across, rows)):
        return None
    corner, side = plain_words(rows[0][0]), [plain_words(row[0]) for row in rows[1:]]
    upright = [row for row in turned(rows) if any(row)]
    if is_numbers(corner):
        is_turned = Numbers([corner, *top]).is_run and not all(map(is_numbers, side))
        return replace(_headed(upright, 0), on_its_side=True) if is_turned else None
    # A long table on its side may go on beneath itself.
    lines = side.index(corner) + 1 if corner in side else len(rows)
    is_rolled = bool(die_in(corner) or "roll" in corner.lower()) and not are_ratios(top)
    fits = lines == 2 or (is_rolled and lines <= _MOST_LINES_ON_ITS_SIDE)
    if not fits or any(map(is_numbers, side)):
        return None
    return replace(_headed(upright, 1), on_its_side=True)


def _header_rows(rows: list[Row], marked: int, is_unheaded: bool) -> int:
    """`marked` is how many the page itself marks as headers."""
    if len(rows) < 2 or all(is_numbers(row[0]) and not is_single(row) for row in rows[:2]):
        return 0
    first, second = rows[:2]
    if marked > 1:
        # A section that is marked like a header is still a section.
        sections = (at for at, row in enumerate(rows[1:marked], 1) if row[0] and is_single(row))
        return min(next(sections, marked), len(rows) - 1)
    # A row with no roll, before the first that has one, holds units or more headers.
    is_early = first[0] and not second[0] and rows[2:] and is_numbers(rows[2][0])
    if is_early or (_is_over(first, second) and rows[2:] and rows[2][0]):
        return 2
    stands_out = all(map(is_bold, filter(None, first))) and not all(map(is_bold, second))
    if marked > 0 or stands_out or NOTATION.fullmatch(unstressed(first[0])):
        return 1
    columns = zip(*rows[:20], strict=True)
    over_numbers = [column[0] for column in columns if all(map(is_numbers, column[1:]))]
    if over_numbers:
        return int(not all(map(is_numbers, over_numbers)))
    return int(not is_unheaded)


def _is_over(upper: Row, lower: Row) -> bool:
    """Whether a row is the upper of a header's two: it has fewer cells, which span columns."""
    if is_numbers(lower[0]) or is_single(lower) or not all(lower[1:]):
        return False
    titles = {id(cell) for cell in upper[1:] if cell}
    return 0 < len(titles) < len(lower) - 1 or (upper[0] is lower[0] and bool(upper[0]))


def _headed(rows: list[Row], count: int) -> Arranged:
    if count < 2:
        header = rows[0] if count else [text_at("", cell.place) for cell in rows[0]]
        return Arranged(header, rows[count:])
    upper, lower = rows[0], rows[count - 1]
    # In a taller header, the groups over groups are joined to them.
    for row in rows[1 : count - 1]:
        upper = _joined(upper, row, lower)
    header, groups = two_rows(upper, lower)
    return Arranged(header, rows[count:], groups)


def _joined(upper: Row, middle: Row, lower: Row) -> Row:
    made: dict[tuple[int, int], Text] = {}
    row = []
    for above, cell, below in zip(upper, middle, lower, strict=True):
        words = dict.fromkeys(map(unstressed, filter(None, (above, cell))))
        both = made.setdefault((id(above), id(cell)), text_at(" ".join(words), cell.place))
        row.append(above if cell is below else both)
    return row


def _folded(table: Arranged) -> Arranged:
    """Parts side by side have the same header, or numbers that go on counting."""
    header = table.header
    if any(header) and (one := folded_up(table)) is not table:
        # Numbers that start again are another table's, and one overlap is only a slip.
        return table if _first_numbers(one).overlaps > (len(table.body) > 3) else one
    for width in (width for width in range(2, len(header) // 2 + 1) if len(header) % width == 0):
        is_alike = all(cell in ("", header[at % width]) for at, cell in enumerate(header))
        if is_alike and _first_numbers(one := in_parts(table, width)).is_run:
            return one
    return table


def _first_numbers(table: Arranged) -> Numbers:
    cells = [row[0] for row in table.body if not is_across(row) and row[0] not in BLANKS]
    return Numbers(cells or [""])
