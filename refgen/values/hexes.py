"""Flat-topped hexes, named from A1 at the top left; columns B, D, F… sit half a hex lower."""

import re
from dataclasses import field
from functools import lru_cache
from typing import Any

from refgen.frozen import frozen
from refgen.problems import RuleError

OFF = "off"
EDGES = ("north", "east", "south", "west")
# Each direction as (columns right, half hexes down).
DIRECTIONS = {
    "n": (0, -2),
    "ne": (1, -1),
    "se": (1, 1),
    "s": (0, 2),
    "sw": (-1, 1),
    "nw": (-1, -1),
}
HEX_NAME = re.compile(r"([A-Z]{1,2})([1-9][0-9]{0,2})")
_COMPASS = {step: name for name, step in DIRECTIONS.items()}


@lru_cache(maxsize=65536)
def position(name: str) -> tuple[int, int]:
    """Columns right of A, and half hexes down from A1."""
    found = HEX_NAME.fullmatch(name) if isinstance(name, str) else None
    if not found:
        raise RuleError(f"'{name}' is not a hex. Name one by its column and row, such as E5.")
    column = -1
    for letter in found[1]:
        column = (column + 1) * 26 + ord(letter) - ord("A")
    return column, 2 * (int(found[2]) - 1) + column % 2


def column_name(column: int) -> str:
    first, last = divmod(column, 26)
    return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)


def hex_name(column: int, down: int) -> str:
    return f"{column_name(column)}{down // 2 + 1}"


def offset(start: str, end: str) -> tuple[int, int]:
    (x1, y1), (x2, y2) = position(start), position(end)
    return x2 - x1, y2 - y1


def distance(start: str, end: str) -> int:
    across, down = map(abs, offset(start, end))
    return across + max(0, (down - across) // 2)


def direction(start: str, end: str) -> str:
    """The compass direction of a neighbour, or 'none' for any other hex."""
    return "none" if OFF in (start, end) else _COMPASS.get(offset(start, end), "none")


def heading(start: str, end: str, goal: str) -> str:
    """Whether a step leads toward an edge or a hex, level with it, or away."""
    if OFF in (start, end):
        return "away"
    if goal in EDGES:
        across, down = offset(start, end)
        gain = {"north": -down, "south": down, "east": across, "west": -across}[goal]
    else:
        gain = distance(start, goal) - distance(end, goal)
    return "toward" if gain > 0 else "level" if gain == 0 else "away"


def side(one: str, other: str) -> tuple[str, str]:
    """The same key for a hex side from either hex."""
    return (one, other) if one < other else (other, one)


@lru_cache(maxsize=65536)
def _neighbours(name: str, columns: int, rows: int) -> tuple[str, ...]:
    column, down = position(name)
    around = ((column + right, down + lower) for right, lower in DIRECTIONS.values())
    return tuple(hex_name(x, y) for x, y in around if 0 <= x < columns and 0 <= y < 2 * rows)


@frozen
class Board:
    columns: int
    rows: int
    hexes: dict[str, tuple[str, ...]] = field(hash=False)
    sides: dict[tuple[str, str], tuple[str, ...]] = field(hash=False)

    def holds(self, name: str) -> bool:
        column, down = position(name)
        return column < self.columns and down < 2 * self.rows

    def require(self, name: str) -> None:
        if not self.holds(name):
            last = f"{column_name(self.columns - 1)}{self.rows}"
            raise RuleError(f"{name} is off the map, which runs from A1 to {last}.")

    def names(self) -> list[str]:
        return [hex_name(x, 2 * y) for x in range(self.columns) for y in range(self.rows)]

    def neighbours(self, name: str) -> tuple[str, ...]:
        """Clockwise from north, leaving out those off the board."""
        return () if name == OFF else _neighbours(name, self.columns, self.rows)

    def borders(self, name: str) -> tuple[str, ...]:
        """The edges of the board that a hex lies on."""
        if name == OFF:
            return ()
        column, down = position(name)
        lies = (down < 2, column == self.columns - 1, down // 2 == self.rows - 1, column == 0)
        return tuple(edge for edge, on in zip(EDGES, lies, strict=True) if on)

    def plain(self) -> dict[str, Any]:
        return {
            "size": [self.columns, self.rows],
            "hexes": {name: list(tags) for name, tags in self.hexes.items()},
            "sides": {"-".join(pair): list(tags) for pair, tags in self.sides.items()},
        }
