"""Packs measured cards onto sides: columns, wide cards, the author's bands and footnotes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import cast

from refgen.frozen import frozen
from refgen.print.placing.bands import FixedBand, stand
from refgen.print.placing.columns import (
    GAP,
    SHORTEST_START,
    TIGHT,
    Band,
    Frame,
    Manner,
    fill_band,
    stacked,
)
from refgen.print.placing.pieces import CardPiece, Placed

# Gaps between cards grow by up to this much where that makes the columns end level.
_STRETCH = 3.5
# Columns count as level when cards cover this share of the side down to the lowest of them.
_LEVEL = 0.85
# Half of the paper is this share of what lies between its head and foot.
_HALF = 0.57
_OVER_FOOTNOTES, _FOOTNOTE_STEP = 1.5, 12.0

Entry = CardPiece | FixedBand
# Gives what must stand under these pieces, placed from a top of its own.
Footnotes = Callable[[list[Placed]], list[Placed]]


@frozen
class _Side:
    placed: list[Placed]
    taken: list[CardPiece]
    left_over: CardPiece | None = None


def pack(
    entries: Sequence[Entry],
    frame: Frame,
    manner: Manner,
    first: Frame | None = None,
    footnotes: Footnotes = lambda _: [],
) -> list[list[Placed]]:
    """`first` is the first side's frame, if it has one of its own."""
    sides: list[list[Placed]] = []
    while entries:
        own = replace(frame if sides else first or frame, runs_on=manner.runs_on)
        side, entries = _with_footnotes(entries, own, manner, footnotes)
        sides.append(side)
    return sides


def _with_footnotes(
    entries: Sequence[Entry], frame: Frame, manner: Manner, footnotes: Footnotes
) -> tuple[list[Placed], Sequence[Entry]]:
    """Fewer cards may need fewer footnotes, so room is set aside a little at a time."""
    aside = 0.0
    while True:
        placed, rest = _filled(entries, replace(frame, height=frame.height - aside), manner)
        notes, top = footnotes(placed), _next_top(placed) - GAP + _OVER_FOOTNOTES
        needed = _next_top(notes) - GAP + _OVER_FOOTNOTES
        if not notes or needed <= aside or top - _OVER_FOOTNOTES + needed <= frame.height:
            return placed + _lowered(notes, top), rest
        aside = min(needed, aside + _FOOTNOTE_STEP)


def _filled(
    entries: Sequence[Entry], frame: Frame, manner: Manner
) -> tuple[list[Placed], Sequence[Entry]]:
    """One side, from the top down, and what is left for the next."""
    placed: list[Placed] = []
    while entries:
        top, left = _next_top(placed), list[Entry]()
        room = replace(frame, height=frame.height - top, taken=top)
        if isinstance(band := entries[0], FixedBand):
            would_part = placed and room.height < band.height <= frame.height
            if would_part and manner != TIGHT and top > _HALF * frame.height:
                break
            more, later = stand(band, room)
            left, entries = [later] if later else [], entries[1:]
        else:
            flowing = takewhile(lambda entry: isinstance(entry, CardPiece), entries)
            pieces = cast(list[CardPiece], list(flowing))
            side = _next_side(_within_reach(pieces, room, manner), room, manner)
            more, taken = side.placed, set(side.taken)
            left += (each for each in (side.left_over, *pieces) if each and each not in taken)
            entries = entries[len(pieces) :]
        placed += _lowered(more, top)
        if left:
            return placed, [*left, *entries]
    return placed, entries


def _lowered(placed: list[Placed], by: float) -> list[Placed]:
    return [replace(each, y=each.y + by) for each in placed] if by else placed


def untidiness(sides: list[list[Placed]], frame: Frame) -> int:
    """How many sides have columns that end far apart, or are half empty and not the last."""
    heights = [max(each.bottom for each in side) / frame.height for side in sides]
    shares = [used(side, frame) for side in sides]
    ragged = sum(share < _LEVEL * height for share, height in zip(shares, heights, strict=True))
    return ragged + 2 * sum(share < _HALF for share in shares[:-1])


def used(placed: list[Placed], frame: Frame) -> float:
    """The share of a side that these pieces cover."""
    return sum(_share(each.piece, frame) for each in placed)


def _share(piece: CardPiece, frame: Frame) -> float:
    area = (piece.height + GAP) * (piece.card.width + GAP)
    return area / ((frame.height + GAP) * (frame.width + GAP))


def _within_reach(pieces: list[CardPiece], frame: Frame, manner: Manner) -> list[CardPiece]:
    total = 0.0
    for index, piece in enumerate(pieces):
        total += _share(piece, frame)
        if total > 1:
            return pieces[: index + 1 + manner.reach]
    return pieces


def _next_side(waiting: list[CardPiece], frame: Frame, manner: Manner) -> _Side:
    side = _best_side(waiting, frame, manner)
    if len(side.taken) == len(waiting) or frame.taken:
        return side
    # Small cards that no neighbour fits beside wait for a later side. A continuation cannot.
    pinned = waiting[:1] if waiting[0].start else []
    for skip in range(1 + len(pinned), len(waiting)):
        if used(side.placed, frame) >= _HALF:
            break
        other = _best_side(pinned + waiting[skip:], frame, manner)
        if used(other.placed, frame) > max(used(side.placed, frame), 0.5):
            side = other
    return side


def _best_side(waiting: list[CardPiece], frame: Frame, manner: Manner) -> _Side:
    def cost(side: _Side) -> float:
        passed = max(map(waiting.index, side.taken)) + 1 - len(side.taken)
        return (1 - used(side.placed, frame)) * frame.height + passed * manner.passing

    sides = [side for side in _sides(waiting, frame, manner) if waiting[0] in side.taken]
    if sides:
        return min(sides, key=cost)
    return _Side([], []) if frame.taken else _forced(waiting[0])


def _forced(piece: CardPiece) -> _Side:
    """A piece that no side can hold stands alone, for the check of the layout to report."""
    first, rest = piece.least()
    return _Side([Placed(first, 0, 0)], [piece], rest)


def _sides(waiting: list[CardPiece], frame: Frame, manner: Manner) -> Iterator[_Side]:
    """The side as it would be with none of the wide cards, with the first, the first two…"""
    narrow = [piece for piece in waiting if piece.card.width < frame.column_width + GAP]
    wide = [piece for piece in waiting if piece not in narrow]
    for count in range(len(wide) + 1):
        whole, following = wide[:count], wide[count : count + 1]
        if stacked(whole) > frame.height:
            return
        room = frame.height - stacked(whole) - (GAP if whole else 0)
        yield _arrange(waiting, whole, fill_band(narrow, room, frame, manner), frame)
        if following and frame.may_cut(following[0]):
            earlier = [piece for piece in waiting[: waiting.index(following[0])] if piece in narrow]
            side = _arrange(waiting, whole, fill_band(earlier, room, frame, manner), frame)
            yield _with_start_of(following[0], side, frame)


def _arrange(waiting: list[CardPiece], wide: list[CardPiece], band: Band, frame: Frame) -> _Side:
    first_narrow = min(map(waiting.index, band.taken), default=len(waiting))
    # Nothing comes between a card and its continuation, unless it is the end of another.
    may_go_below = not band.left_over or waiting[first_narrow].start
    below = [piece for piece in wide if may_go_below and waiting.index(piece) > first_narrow]
    if below and band.left_over:
        return _Side([], [])
    placed = _stack([piece for piece in wide if piece not in below], 0, 0)
    top = _next_top(placed)
    for index, column in enumerate(band.columns):
        stretch = (band.height - stacked(column)) / max(len(column) - 1, 1)
        gap = GAP + (stretch if stretch <= _STRETCH else 0)
        placed += _stack(column, index * (frame.column_width + GAP), top, gap)
    placed += _stack(below, 0, _next_top(placed))
    return _Side(placed, wide + band.taken, band.left_over)


def _with_start_of(piece: CardPiece, side: _Side, frame: Frame) -> _Side:
    top = _next_top(side.placed)
    room = frame.height - top
    halves = piece.cut_to(room) if piece.height > room >= SHORTEST_START else None
    if side.left_over or not halves:
        return side
    return _Side([*side.placed, Placed(halves[0], 0, top)], [*side.taken, piece], halves[1])


def _stack(pieces: list[CardPiece], x: float, y: float, gap: float = GAP) -> list[Placed]:
    placed = []
    for piece in pieces:
        placed.append(Placed(piece, x, y))
        y += piece.height + gap
    return placed


def _next_top(placed: list[Placed]) -> float:
    return max((each.bottom + GAP for each in placed), default=0.0)
