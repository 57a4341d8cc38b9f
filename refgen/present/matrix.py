"""A table as a full matrix, in which a cell that spans is one object in each place that it covers.

In that form it is simple to align a column, to join neighbours and to turn a table on its side.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from refgen.present.printed import Cell, Row
from refgen.values.rich import Element, RichText

Matrix = list[list[Cell]]
# The headers over one column, from the top down.
Headers = Sequence[Cell]
# A column with longer cells than this reads from the left.
_SHORT, _SENTENCE = 16, 32


def head_of(columns: Sequence[Headers]) -> Matrix:
    """A header spans the neighbours that it stands over, and a short stack reaches the bottom.

    [Roll], [Losses, Men], [Losses, Guns] gives   | Roll |   Losses   |
                                                  |      | Men | Guns |
    """
    tiers = max(map(len, columns))
    head: Matrix = [[] for _ in range(tiers)]
    for tier, row in enumerate(head):
        for above, run in groupby(columns, key=lambda own: own[tier + 1 :] and own[: tier + 1]):
            group = above[-1]._replace(style=f"group {above[-1].style}".strip()) if above else None
            for own in run:
                is_lower = tier >= len(own)
                row.append(head[tier - 1][len(row)] if is_lower else group or own[-1]._replace())
    return head


def wordy_columns(body: Matrix) -> list[bool]:
    lines = [line for line in body if line[0] is not line[-1] or not line[1:]]
    return [any(map(_is_wordy, column)) for column in zip(*lines, strict=True)]


def sentences_unbolded(body: Matrix) -> Matrix:
    """Bold sets a row's name off from its results, but a column of sentences is tiring in it."""
    lines = [line for line in body if line[0] is not line[-1]]
    if not any(line[0].header and len(str(_first_words(line[0]))) > _SENTENCE for line in lines):
        return body
    return [
        [line[0]._replace(style=f"{line[0].style} sentence"), *line[1:]]
        if line[1:] and line[0] is not line[1]
        else line
        for line in body
    ]


def _first_words(cell: Cell) -> str | Element:
    return cell.words if isinstance(cell.words, str) else cell.words[0]


def _is_wordy(cell: Cell) -> bool:
    words = _first_words(cell)
    if cell.header and isinstance(words, RichText) and words.words[1:]:
        # Pictures that lead the names of their rows look best under each other.
        first = words.words[0]
        if isinstance(first, Element) and first.tag in ("icon", "image"):
            return True
    return len(str(words)) > _SHORT


def from_the_left(line: list[Cell], columns: Sequence[bool]) -> list[Cell]:
    """The line with its cells in these columns set from the left, unless it has a span."""
    if len(set(map(id, line))) < len(line):
        return line
    return [
        cell._replace(style=f"{cell.style} text".strip()) if left else cell
        for cell, left in zip(line, columns, strict=True)
    ]


def head_from_the_left(head: Matrix, columns: Sequence[bool]) -> Matrix:
    """Only a header that has its column to itself moves with it."""
    own = from_the_left(head[-1], columns)
    alone = [top is bottom for top, bottom in zip(head[0], head[-1], strict=True)]
    return [[own[at] if alone[at] else cell for at, cell in enumerate(tier)] for tier in head]


def spanned(line: list[Cell], wanted: slice, headers: bool = False) -> list[Cell]:
    """The line with equal neighbours in one stretch of it made one cell."""
    own = line.copy()
    own[wanted] = [
        first if first.header == headers else cell
        for first, run in groupby(line[wanted])
        for cell in run
    ]
    return own


def with_spans(matrix: Matrix) -> tuple[Row, ...]:
    """Each cell once, where it starts, with how far it reaches."""

    def reach(cell: Cell, others: Iterable[Cell]) -> int:
        return sum(1 for _ in takewhile(lambda other: other is cell, others))

    rows = []
    for top, line in enumerate(matrix):
        row = []
        for left, cell in enumerate(line):
            if not (left and line[left - 1] is cell) and not (
                top and matrix[top - 1][left] is cell
            ):
                below = (matrix[each][left] for each in range(top, len(matrix)))
                row.append(cell._replace(across=reach(cell, line[left:]), down=reach(cell, below)))
        rows.append(tuple(row))
    return tuple(rows)


def placed(rows: Sequence[Row]) -> Iterator[list[tuple[int, Cell]]]:
    """Each cell with its column, which cells that span from above may have pushed to the right."""
    free_from: dict[int, int] = {}
    for number, row in enumerate(rows):
        column, own = 0, []
        for cell in row:
            while free_from.get(column, 0) > number:
                column += 1
            own.append((column, cell))
            if cell.down > 1:
                free_from |= dict.fromkeys(range(column, column + cell.across), number + cell.down)
            column += cell.across
        yield own
