"""The functions that expressions may call."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from refgen import limits
from refgen.expressions import kinds
from refgen.expressions.kinds import NUMBER, TEXT, UNKNOWN, Kind, either, list_of
from refgen.problems import LimitError, RuleError, did_you_mean
from refgen.values import hexes
from refgen.values.cells import open_ends
from refgen.values.hexes import Board
from refgen.values.numbers import Number, tidy
from refgen.values.runtime import Record, Value, items, lean, measure, number, quoted, whole
from refgen.values.types import Type

# Lists of these need no look at each item.
_WHOLE = frozenset([int, bool])


@dataclass(frozen=True)
class Function:
    run: Callable[..., Value]
    usage: str
    fewest: int
    most: int
    # The kind of its result, or how that follows from the kinds of its arguments.
    gives: Kind | Callable[[list[Kind]], Kind] = NUMBER
    keywords: tuple[str, ...] = ()


def equal(one: Value, other: Value) -> bool:
    """Choices are equal by spelling; a ratio or band also equals its number."""
    if type(one) is type(other) or isinstance(one, str) == isinstance(other, str):
        return bool(one == other)
    word, figure = (one, other) if isinstance(one, str) else (other, one)
    return bool(measure(word) == figure) and not lean(word)


def count(values: Value, wanted: Value) -> int:
    if _WHOLE.issuperset(map(type, items(values))) and not isinstance(wanted, str):
        return int(values.count(wanted))
    return sum(equal(value, wanted) for value in values)


def _sum(values: Value) -> Number:
    plain = _WHOLE.issuperset(map(type, items(values)))
    return tidy(sum(values if plain else map(number, values)))


def field(record: Value, name: str) -> Value:
    if not isinstance(record, Record):
        raise RuleError(f"{quoted(record)} is not a record, so it has no '{name}'.")
    if name not in record:
        raise RuleError(f"This record has no field '{name}'.{did_you_mean(name, record)}")
    return record[name]


def _extreme(pick: Callable[..., Value]) -> Callable[..., Value]:
    def extreme(*values: Value) -> Value:
        among = values if values[1:] else items(values[0])
        if not among:
            raise RuleError(f"An empty list has no {pick.__name__}.")
        return pick(among)

    return extreme


def _range(*ends: Value) -> tuple[int, ...]:
    bounds = [whole(end) for end in ends]
    if bounds[2:] == [0]:
        raise RuleError("range cannot count in steps of 0.")
    numbers = range(*bounds)
    if numbers[limits.LIST_ITEMS :]:
        raise LimitError(f"This range is past the limit of {limits.LIST_ITEMS:,} items.")
    return tuple(numbers)


def _clamp(value: Value, low: Value, high: Value) -> Value:
    if low > high:
        raise RuleError(f"clamp's low end {quoted(low)} is above its high end {quoted(high)}.")
    return min(max(value, low), high)


def _sorted(values: Value, by: Value = None, reverse: Value = False) -> tuple[Value, ...]:
    key: Any = None if by is None else lambda record: field(record, str(by))
    return tuple(sorted(items(values), key=key, reverse=bool(reverse)))


@lru_cache(maxsize=256)
def _columns(type: Type) -> list[tuple[Number, bool, bool]]:
    """Each choice's number, whether it takes all under that, and whether it leaves that out."""
    ends = (next(open_ends(name), (name, True, False)) for name in type.choices)
    return [(n, not low, out) for n, (_, low, out) in zip(type.numbers, ends, strict=True)]


def _column(type: Type, value: Value, below: Value = None) -> Value:
    value = number(value)
    reached = None
    for name, (figure, from_below, left_out) in zip(type.choices, _columns(type), strict=True):
        if from_below and (value < figure or (value == figure and not left_out)):
            return type.words[name]
        if value > figure or (value == figure and (from_below or not left_out)):
            reached = name
    if reached is None and below is None:
        raise RuleError(
            f"{value} is under the first column, {type.choices[0]}. Say what happens with below=."
        )
    return _word(type, below if reached is None else reached)


def _shift(
    type: Type, start: Value, places: Value, below: Value = None, above: Value = None
) -> Value:
    start = _word(type, start)
    if start in type.also:
        return start
    index = type.choices.index(start) + whole(places)
    if index < 0:
        return _word(type, type.choices[0] if below is None else below)
    if index >= len(type.choices):
        return _word(type, type.choices[-1] if above is None else above)
    return type.words[type.choices[index]]


def _word(type: Type, value: Value) -> Value:
    if str(value) not in type.words:
        raise RuleError(f"{quoted(value)} is not {type.described}.")
    return type.words[str(value)]


def _board(value: Value) -> Board:
    if not isinstance(value, Board):
        raise RuleError(f"{quoted(value)} is not a board.")
    return value


def _has(board: Value, name: Value, *tags: Value) -> bool:
    held = _board(board).hexes.get(name)
    if held is None and name != hexes.OFF:
        hexes.position(name)
    return held is not None and any(tag in held for tag in tags)


def _side_has(board: Value, one: Value, other: Value, *tags: Value) -> bool:
    held = _board(board).sides.get(hexes.side(one, other))
    return held is not None and any(tag in held for tag in tags)


def _tagged(board: Value, *tags: Value) -> tuple[str, ...]:
    found = (name for name, held in _board(board).hexes.items() if any(t in held for t in tags))
    return tuple(sorted(found, key=hexes.position))


def _place(board: Value, where: Value, *tags: Value) -> Board:
    placed = dict(_board(board).hexes)
    for name in where if isinstance(where, tuple) else [where]:
        board.require(name)
        placed[str(name)] = tuple(sorted({*placed.get(name, ()), *map(str, tags)}))
    return replace(_board(board), hexes=placed)


def _picked(given: list[Kind]) -> Kind:
    return either(given) if given[1:] else given[0].item or UNKNOWN


def _first(given: list[Kind]) -> Kind:
    return given[0]


def _zipped(given: list[Kind]) -> Kind:
    return list_of(list_of(either(kind.item or UNKNOWN for kind in given)))


_MANY = 100
_EDGE = kinds.words(*hexes.EDGES)
_DIRECTION = kinds.words(*hexes.DIRECTIONS, "none")
_HEADING = kinds.words("toward", "level", "away")
_ALL = [
    Function(_extreme(min), "min(a, b) or min(list)", 1, _MANY, _picked),
    Function(_extreme(max), "max(a, b) or max(list)", 1, _MANY, _picked),
    Function(lambda x: abs(number(x)), "abs(number)", 1, 1),
    Function(lambda x: math.floor(number(x)), "floor(number)", 1, 1),
    Function(lambda x: math.ceil(number(x)), "ceil(number)", 1, 1),
    Function(lambda x: math.floor(number(x) + Fraction(1, 2)), "round(number)", 1, 1),
    Function(_sum, "sum(list)", 1, 1),
    Function(lambda xs: len(items(xs)), "len(list)", 1, 1),
    Function(lambda xs: any(items(xs)), "any(list)", 1, 1),
    Function(lambda xs: all(items(xs)), "all(list)", 1, 1),
    Function(_range, "range(start, stop, step)", 1, 3, list_of(NUMBER)),
    Function(lambda *xs: tuple(zip(*map(items, xs), strict=False)), "zip(a, b)", 2, 10, _zipped),
    Function(_clamp, "clamp(x, low, high)", 3, 3, either),
    Function(count, "count(list, value)", 2, 2),
    Function(_sorted, "sorted(list, by='field', reverse=yes)", 1, 1, _first, ("by", "reverse")),
    Function(_column, "column(type, number, below=)", 2, 2, _first, ("below",)),
    Function(_shift, "shift(type, choice, n, below=, above=)", 3, 3, _first, ("below", "above")),
    Function(_has, "has(board, hex, 'tag', …)", 3, _MANY),
    Function(_side_has, "side_has(board, hex, hex, 'tag', …)", 4, _MANY),
    Function(_tagged, "tagged(board, 'tag', …)", 2, _MANY, list_of(TEXT)),
    Function(_place, "place(board, hex or hexes, 'tag', …)", 3, _MANY, _first),
    Function(lambda b, at: _board(b).neighbours(at), "neighbours(board, hex)", 2, 2, list_of(TEXT)),
    Function(lambda b, at: _board(b).borders(at), "borders(board, hex)", 2, 2, list_of(_EDGE)),
    Function(hexes.distance, "distance(hex, hex)", 2, 2),
    Function(hexes.direction, "direction(hex, neighbour)", 2, 2, _DIRECTION),
    Function(hexes.heading, "heading(hex, neighbour, edge or hex)", 3, 3, _HEADING),
]
FUNCTIONS = {function.usage.partition("(")[0]: function for function in _ALL}
THROWS = ("die", "explode", "pool", "successes")
