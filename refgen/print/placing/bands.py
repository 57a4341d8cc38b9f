"""Stands a band of the author's own columns on a side. Lengths are in mm."""

from __future__ import annotations

from dataclasses import replace

from refgen.frozen import frozen
from refgen.print.placing.columns import GAP, SHORTEST_START, Frame, stacked
from refgen.print.placing.pieces import CardPiece, Placed

_UNDER_TITLE = 1.0
# A column that falls short of its band by no more than this share has its cards made taller.
_MOST_STRETCH = 0.2


@frozen
class FixedColumn:
    x: float
    title: CardPiece | None
    pieces: list[CardPiece]


@frozen(eq=False)
class FixedBand:
    columns: list[FixedColumn]

    @property
    def head(self) -> float:
        """The cards of every column start level, under the tallest title."""
        titles = (column.title for column in self.columns if column.title)
        return max((title.height + _UNDER_TITLE for title in titles), default=0.0)

    @property
    def height(self) -> float:
        return self.head + max(stacked(column.pieces) for column in self.columns)


def stand(band: FixedBand, frame: Frame) -> tuple[list[Placed], FixedBand | None]:
    """As much as fits, and the columns that go on at the top of the next side, titles and all."""
    room = replace(frame, height=frame.height - band.head)
    splits = [_split(column.pieces, room) for column in band.columns]
    if any(rest and not here for here, rest in splits):
        return [], band
    tallest, placed, later = max(stacked(here) for here, _ in splits), [], []
    for column, (here, rest) in zip(band.columns, splits, strict=True):
        if column.title:
            y = band.head - _UNDER_TITLE - column.title.height
            placed.append(Placed(column.title, column.x, y))
        short, y = tallest - stacked(here), band.head
        for piece in here:
            stretch = short / len(here) if short <= _MOST_STRETCH * tallest else 0.0
            placed.append(Placed(piece, column.x, y, stretch=stretch))
            y = placed[-1].bottom + GAP
        if rest:
            later.append(replace(column, pieces=rest))
    return placed, FixedBand(later) if later else None


def _split(pieces: list[CardPiece], frame: Frame) -> tuple[list[CardPiece], list[CardPiece]]:
    """The pieces of one column that stand on this side, and those that are left."""
    free = frame.height
    for index, piece in enumerate(pieces):
        if piece.height > free:
            here, rest = pieces[:index], pieces[index + 1 :]
            must_start = not here and not frame.taken
            may_start = frame.may_cut(piece) and (must_start or free >= SHORTEST_START)
            if halves := may_start and piece.cut_to(free):
                return [*here, halves[0]], [halves[1], *rest]
            if must_start:
                first, left_over = piece.least()
                return [first], [left_over, *rest] if left_over else rest
            return here, [piece, *rest]
        free -= piece.height + GAP
    return pieces, []
