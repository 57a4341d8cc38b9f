"""Where hexes, their sides and the things in them lie. Whole numbers keep the SVG small."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, hypot, sqrt

from refgen.frozen import frozen
from refgen.values.hexes import DIRECTIONS, OFF, Board, hex_name, position

Point = tuple[float, float]

# A counter's side, and the distance between counters that share a hex.
PIECE, PITCH = 14, 16
# What a second letter adds to both.
SECOND_LETTER = 9
_OUTWARD = {"north": "n", "south": "s", "east": "se", "west": "sw"}
_FEW = {1: [(0, 0)], 2: [(0, -6), (0, 9)], 3: [(-8, -5), (8, -5), (0, 10)]}


def outline(*lines: Iterable[Point]) -> str:
    """Path data for some open lines."""
    spelt = ([f"{round(x)} {round(y)}" for x, y in line] for line in lines)
    return "".join(f"M{first}L{' '.join(rest)}" for first, *rest in spelt)


@frozen
class Grid:
    columns: range
    rows: range
    # Half of a hex's side, and half of its height.
    half: int = 9
    rise: int = 16
    # Whether some counter has two letters.
    wide: bool = False

    @classmethod
    def holding(cls, columns: range, rows: range, most: int, wide: bool) -> Grid:
        """Hexes grow until the most crowded has room."""
        if most <= len(_FEW) - wide:
            return cls(columns, rows, wide=wide)
        half = (8 if wide else 6) * ceil(sqrt(most)) + 1
        return cls(columns, rows, half, round(half * sqrt(3)), wide)

    def slots(self, count: int, marked: bool) -> list[tuple[int, int]]:
        """Where this many things stand in a hex, from its centre. A mark is last, and lowest."""
        if count == 2 and not (marked or self.wide):
            return [(-PITCH // 2, 0), (PITCH // 2, 0)]
        if count <= len(_FEW) - self.wide:
            return _FEW.get(count, [])
        side, across = ceil(sqrt(count)), PITCH + SECOND_LETTER * self.wide
        left, top = (-(side - 1) * pitch // 2 for pitch in (across, PITCH))
        return [(left + across * (i % side), top + PITCH * (i // side)) for i in range(count)]

    @property
    def size(self) -> tuple[int, int]:
        staggered = len(self.columns) > 1 or self.columns[0] % 2
        return (3 * len(self.columns) + 1) * self.half, (2 * len(self.rows) + staggered) * self.rise

    def at(self, column: int, down: int) -> tuple[int, int]:
        x = (3 * (column - self.columns[0]) + 2) * self.half
        return x, (down - 2 * self.rows[0] + 1) * self.rise

    def centre(self, name: str) -> tuple[int, int]:
        return self.at(*position(name))

    def corners(self, name: str) -> list[Point]:
        """Clockwise from the west."""
        (x, y), half, rise = self.centre(name), self.half, self.rise
        around = ((-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1))
        return [(x + across * half, y + down * rise) for across, down in around]

    def lines(self) -> Iterator[list[Point]]:
        """Every side once: each hex's upper three, and lower ones that no neighbour draws."""
        for column in self.columns:
            for row in self.rows:
                corners = self.corners(hex_name(column, 2 * row))
                yield corners[:4]
                lower = pairwise([*corners[3:], corners[0]])
                for ends, way in zip(lower, ("se", "s", "sw"), strict=True):
                    right, down = DIRECTIONS[way]
                    beyond = (2 * row + column % 2 + down) // 2
                    if column + right not in self.columns or beyond not in self.rows:
                        yield list(ends)

    def along(self, one: str, other: str) -> list[Point]:
        """The side that two hexes share."""
        theirs = self.corners(other)
        return [corner for corner in self.corners(one) if corner in theirs]

    def across(self, one: str, other: str) -> list[Point]:
        """A short bar over that side."""
        a, b = self.centre(one), self.centre(other)
        return [_toward(a, b, self.rise - 6), _toward(b, a, self.rise - 6)]

    def arrow(self, board: Board, start: str, path: tuple[str, ...], goal: str) -> list[Point]:
        """One line through the centres, that stops short of the last mark and draws its head."""
        hexes = [start, *(name for name in path if name != OFF)]
        line: list[Point] = [self.centre(name) for name in hexes]
        if path[-1] == OFF:
            edges = board.borders(hexes[-1])
            right, down = DIRECTIONS[_OUTWARD[goal if goal in edges else edges[0]]]
            column, level = position(hexes[-1])
            line.append(self.at(column + right, level + down))
        tip = _toward(line[-1], line[-2], self.rise - 6 if path[-1] == OFF else 7)
        base = _toward(tip, line[-2], 6)
        dx, dy = 0.7 * (base[1] - tip[1]), 0.7 * (tip[0] - base[0])
        return [*line[:-1], tip, (base[0] + dx, base[1] + dy), tip, (base[0] - dx, base[1] - dy)]


def _toward(start: Point, end: Point, distance: float) -> Point:
    share = distance / hypot(end[0] - start[0], end[1] - start[1])
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
