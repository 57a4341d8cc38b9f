"""Fills the columns of one side with cards. Lengths are in mm."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from refgen.frozen import frozen
from refgen.print.placing.pieces import CardPiece

GAP = 3.0
# A card that must be cut anyway does not start in less room than this.
SHORTEST_START = 35.0
_BALANCE_STEP = 2.0


@frozen
class Frame:
    """The part of a side that cards may fill."""

    width: float
    height: float
    columns: int
    # How much more of the side there is above it, already filled.
    taken: float = 0.0
    # Whether a card that would fit in one column may be cut too.
    runs_on: bool = False

    @property
    def column_width(self) -> float:
        return (self.width + GAP) / self.columns - GAP

    def may_cut(self, piece: CardPiece) -> bool:
        return self.runs_on or piece.card.height + piece.allowance > self.height + self.taken


@frozen
class Manner:
    """How freely a later card may fill a gap."""

    # The empty length of column that is as bad as passing over one card.
    passing: float
    reach: int
    runs_on: bool = False


IN_ORDER = Manner(1e6, 3)
ORDERLY = Manner(14.0, 8)
TIGHT = Manner(0.2, 12)
# As in a newspaper, each card starts where the last one ended.
RUNNING_ON = replace(IN_ORDER, runs_on=True)


@frozen
class Band:
    """Columns side by side."""

    columns: list[list[CardPiece]]
    # The waiting pieces that it took, and what is left of one that it cut.
    taken: list[CardPiece]
    left_over: CardPiece | None = None
    passed: int = 0

    @property
    def height(self) -> float:
        return max(map(stacked, self.columns), default=0.0)


def stacked(pieces: Sequence[CardPiece]) -> float:
    return sum(piece.height for piece in pieces) + GAP * max(len(pieces) - 1, 0)


def fill_band(waiting: list[CardPiece], room: float, frame: Frame, manner: Manner) -> Band:
    """As many cards as fit in columns of this height, with the columns ending near each other."""
    band = _fill(waiting, room, frame, manner)
    if band.left_over or frame.columns == 1:
        return band
    taken = [piece for piece in waiting if piece in band.taken]
    level = (_lowest(taken, band.height, frame, each) for each in (IN_ORDER, manner))
    choices = [*filter(None, level), band]
    return min(choices, key=lambda each: each.height + each.passed * manner.passing / 2)


def _lowest(pieces: list[CardPiece], most: float, frame: Frame, manner: Manner) -> Band | None:
    room = (stacked(pieces) + GAP) / frame.columns - GAP
    while room < most + _BALANCE_STEP:
        band = _fill(pieces, min(room, most) + 1e-6, frame, manner)
        if len(band.taken) == len(pieces) and not band.left_over:
            return band
        room += _BALANCE_STEP
    return None


def _fill(waiting: list[CardPiece], room: float, frame: Frame, manner: Manner) -> Band:
    columns, taken, passed = [], [], 0
    left_over: CardPiece | None = None
    for _ in range(frame.columns):
        queue = [left_over, *waiting] if left_over else waiting
        column = _choose(queue, room, frame, manner)
        if not column:
            break
        passed += queue.index(column[-1]) + 1 - len(column)
        taken += [piece for piece in column if piece is not left_over]
        waiting = [piece for piece in waiting if piece not in column]
        left_over = None
        if (excess := stacked(column) - room) > 0:
            halves = column[-1].cut_to(column[-1].height - excess)
            assert halves, "a piece that does not fit is chosen only if it can be cut"
            column[-1], left_over = halves
        columns.append(column)
    return Band(columns, taken, left_over, passed)


def _choose(queue: list[CardPiece], room: float, frame: Frame, manner: Manner) -> list[CardPiece]:
    """The pieces of one column. The last may be too long for it, and is then to be cut."""
    fitting, free = 0, room
    while fitting < len(queue) and queue[fitting].height <= free:
        free -= queue[fitting].height + GAP
        fitting += 1
    if fitting == len(queue):
        return queue[:]
    # The first card is never passed over if it can start here, and the last few may be.
    settled = queue[: max(fitting - manner.reach // 4, min(fitting, 1))]
    if not settled and _starts_in(queue[0], room, frame):
        return queue[:1]
    if not settled and queue[0].start:
        return []
    free = room - stacked(settled) - (GAP if settled else 0)
    ways = _ways(queue[len(settled) : len(settled) + manner.reach], free, frame, manner)
    return settled + min(ways, key=lambda way: way[0])[1]


def _ways(
    near: list[CardPiece], free: float, frame: Frame, manner: Manner
) -> Iterator[tuple[float, list[CardPiece]]]:
    """Each way to fill the rest of a column, with how bad it is."""
    for index, piece in enumerate(near):
        passing = index * manner.passing
        if passing > free:
            break
        if piece.height <= free:
            for cost, rest in _ways(near[index + 1 :], free - piece.height - GAP, frame, manner):
                yield passing + cost, [piece, *rest]
        elif free >= SHORTEST_START and _starts_in(piece, free, frame):
            yield passing, [piece]
    yield free + GAP, []


def _starts_in(piece: CardPiece, room: float, frame: Frame) -> bool:
    return frame.may_cut(piece) and piece.cut_to(room - 1e-6) is not None
