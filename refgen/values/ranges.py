"""The set of values that an input cell holds, and the pieces that cells cut a type into."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import ceil, floor
from operator import and_
from typing import NamedTuple

from refgen import limits
from refgen.frozen import frozen
from refgen.problems import LimitError
from refgen.values.numbers import Number, tidy
from refgen.values.runtime import Value
from refgen.values.types import Type


class Span(NamedTuple):
    """Numbers from `low` to `high`. None is no end; an open end is itself left out."""

    low: Number | None
    high: Number | None
    low_open: bool = False
    high_open: bool = False

    def holds(self, value: Number) -> bool:
        above = self.low is None or (value > self.low if self.low_open else value >= self.low)
        below = self.high is None or (value < self.high if self.high_open else value <= self.high)
        return above and below

    def nearest(self, value: Number) -> Number:
        """The value, or else the end that it lies beyond."""
        value = value if self.low is None else max(value, self.low)
        return value if self.high is None else min(value, self.high)

    def meets(self, other: Span) -> bool:
        return not (self._ends_before(other) or other._ends_before(self))

    def _ends_before(self, other: Span) -> bool:
        if self.high is None or other.low is None:
            return False
        if self.high == other.low:
            return self.high_open or other.low_open
        return self.high < other.low

    def whole(self) -> Span:
        """The same whole numbers, with closed ends."""
        low, high = self.low, self.high
        if low is not None:
            low = floor(low) + 1 if self.low_open else ceil(low)
        if high is not None:
            high = ceil(high) - 1 if self.high_open else floor(high)
        return Span(low, high)


@frozen
class Match:
    """What an input cell holds: spans of numbers, other values, or anything."""

    spans: tuple[Span, ...] = ()
    words: tuple[Value, ...] = ()
    anything: bool = False

    def holds(self, value: Value) -> bool:
        if self.anything:
            return True
        if isinstance(value, str | bool):
            return value in self.words
        return any(span.holds(value) for span in self.spans)


def exactly(value: Value) -> Match:
    if isinstance(value, str | bool):
        return Match(words=(value,))
    return Match((Span(value, value),))


def union(type: Type, matches: Iterable[Match]) -> Match:
    """One match for all of these, with spans that touch joined up."""
    every = list(matches)
    if any(match.anything for match in every):
        return Match(anything=True)
    spans = sorted(
        (span for match in every for span in match.spans),
        key=lambda span: (span.low is not None, span.low or 0, span.low_open),
    )
    joined: list[Span] = []
    for span in spans:
        if not joined or not _touch(type, joined[-1], span):
            joined.append(span)
        elif (end := joined[-1].high) is not None and (
            span.high is None or (span.high, not span.high_open) > (end, False)
        ):
            joined[-1] = joined[-1]._replace(high=span.high, high_open=span.high_open)
    words = dict.fromkeys(word for match in every for word in match.words)
    return Match(tuple(joined), tuple(sorted(words, key=type.order)))


def past_the_die(type: Type, cell: Match) -> str:
    """What to say of a cell that holds some rolls, and whose written end the die cannot reach."""
    closed = [span for span in cell.spans if span.low is not None and span.high is not None]
    if not (type.die and closed):
        return ""
    rolls = Span(next(reversed(type.die.ways)), type.die.top)
    past = [end for span in closed for end in span[:2] if end is not None and not rolls.holds(end)]
    if not past or not any(span.meets(rolls) for span in cell.spans):
        return ""
    return f"reaches {past[0]}, but {type.die.name} rolls from {rolls.low} to {rolls.high}"


def _touch(type: Type, first: Span, second: Span) -> bool:
    if first.high is None or second.low is None:
        return True
    if type.kind != "integer":
        meet = second.low == first.high and not (first.high_open and second.low_open)
        return second.low < first.high or meet
    if type.die and first.high in type.die.ways and second.low in type.die.ways:
        return not any(first.high < face < second.low for face in type.die.ways)
    return second.low <= first.high + 1


class Piece(NamedTuple):
    """Values that every cell treats alike, with the first and last to try."""

    match: Match
    first: Value
    last: Value


# Stands for any text or hex that no cell names.
UNNAMED = {"text": "(any other text)", "hex": "ZZ999"}
_WORDS = (str, bool)


class Cuts:
    """One input's values, cut into pieces by the cells of its column.

    `holders[i]` has one bit for each cell that holds `pieces[i]`.
    """

    def __init__(self, type: Type, cells: Sequence[Match]) -> None:
        self.pieces = _number_pieces(type, cells) if type.numeric else []
        self._has_fractions = type.kind == "number"
        self._firsts = firsts = [piece.first for piece in self.pieces]
        words: dict[Value, None] = dict.fromkeys([False, True] if type.kind == "yes/no" else [])
        words |= dict.fromkeys(type.words.values())
        if type.kind in UNNAMED:
            words |= dict.fromkeys([*(w for cell in cells for w in cell.words), UNNAMED[type.kind]])
        self._words = {word: len(firsts) + index for index, word in enumerate(words)}
        self._unnamed = len(firsts) + len(words) - 1
        self.pieces += [Piece(exactly(word), word, word) for word in words]

        # Each cell's bit is switched on where a span starts and off where it ends.
        switches = [0] * (len(self.pieces) + 1)
        for index, cell in enumerate(cells):
            for start, end in self._stretches(union(type, [cell]) if cell.spans[1:] else cell):
                switches[start] ^= 1 << index
                switches[end] ^= 1 << index
        self.holders, held = [], 0
        for switch in switches[:-1]:
            held ^= switch
            self.holders.append(held)

    def _stretches(self, cell: Match) -> Iterator[tuple[int, int]]:
        if cell.anything:
            yield 0, len(self.pieces)
        firsts = self._firsts
        for low, high, low_open, high_open in cell.spans:
            start = 0 if low is None else (bisect_right if low_open else bisect_left)(firsts, low)
            end = len(firsts)
            if high is not None:
                end = (bisect_left if high_open else bisect_right)(firsts, high)
            if start < end:
                yield start, end
        for word in set(cell.words):
            yield self._words[word], self._words[word] + 1

    def holding(self, value: Value) -> int:
        """The bits of the cells that hold a value of the type."""
        return self.holders[self.piece_of(value)]

    def piece_of(self, value: Value) -> int:
        if isinstance(value, _WORDS):
            return self._words.get(value, self._unnamed)
        index = bisect_right(self._firsts, value, 1) - 1
        # Between two points of a `number`, the piece's sample may lie above the value.
        if self._has_fractions and not self.pieces[index].match.spans[0].holds(value):
            index += 1
        return index

    def touching(self, span: Span) -> list[int]:
        """The holders of each piece that shares a number with the span, lowest first."""
        own = (piece.match.spans[0] for piece in self.pieces[: len(self._firsts)])
        return [held for each, held in zip(own, self.holders, strict=False) if each.meets(span)]


def _number_pieces(type: Type, cells: Sequence[Match]) -> list[Piece]:
    spans = [span for cell in cells for span in cell.spans]
    own = Span(type.low, type.high)
    if type.kind == "number":
        ends = {end for span in (*spans, own) for end in span[:2] if end is not None}
        return [piece for piece in _fraction_pieces(sorted(ends)) if own.holds(piece.first)]
    starts = {span.low for span in spans if span.low is not None}
    starts |= {span.high + 1 for span in spans if span.high is not None}
    inside = sorted(start for start in starts if own.holds(start) and start != type.low)
    faces = sorted(type.die.ways) if type.die else []
    pieces = []
    for low, after in pairwise([type.low, *inside, None]):
        high = type.high if after is None else after - 1
        if faces and low is not None and high is not None:
            held = faces[bisect_left(faces, low) : bisect_right(faces, high)]
            if not held:
                continue
            low, high = held[0], held[-1]
        first = low if low is not None else (high or 0) - 1000
        last = high if high is not None else first + 1000
        pieces.append(Piece(Match((Span(low, high),)), first, last))
    return pieces


def _fraction_pieces(ends: list[Number]) -> Iterator[Piece]:
    for low, high in pairwise([None, *ends, None]):
        if low is not None and high is not None:
            sample = tidy(Fraction(low + high) / 2)
        else:
            sample = low + 1 if low is not None else (high or 0) - 1
        yield Piece(Match((Span(low, high, low is not None, high is not None),)), sample, sample)
        if high is not None:
            yield Piece(exactly(high), high, high)


def regions(
    columns: Sequence[Cuts], rows: int, first_wins: Sequence[int] = ()
) -> Iterator[tuple[list[list[Piece]], int]]:
    """Cut the whole domain into regions, each with the bits of the rows that hold all of it.

    Pieces that leave the same rows in play stay together, so the cost follows the table.
    Each of `first_wins` is a mask of rows of which only the first that holds a region is kept.
    """
    # The rows that hold every value of the inputs after each one.
    sure = [-1]
    for cuts in reversed(columns[1:]):
        sure.insert(0, reduce(and_, cuts.holders, sure[0]))
    stack: list[tuple[list[list[Piece]], int]] = [([], (1 << rows) - 1)]
    room = limits.TABLE_REGIONS
    while room > 0:
        if not stack:
            return
        region, alive = stack.pop()
        room -= 1
        if len(region) == len(columns):
            yield region, alive
            continue
        cuts = columns[len(region)]
        room -= len(cuts.pieces) // 25
        groups: dict[int, list[Piece]] = {}
        for piece, holders in zip(cuts.pieces, cuts.holders, strict=True):
            left = alive & holders
            for mask in first_wins:
                # Rows behind one that is sure to match cannot win, so need cut nothing further.
                settled = left & mask & sure[len(region)]
                left &= ~(mask & -((settled & -settled) << 1))
            groups.setdefault(left, []).append(piece)
        stack += [([*region, pieces], left) for left, pieces in reversed(groups.items())]
    raise LimitError(
        f"This table cuts its inputs into over {limits.TABLE_REGIONS:,} cases. Split it in two."
    )


def bits(mask: int) -> Iterator[int]:
    """The numbers of the rows in a mask, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
