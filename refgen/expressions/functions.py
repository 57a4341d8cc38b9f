"""The functions that expressions may call."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from refgen import limits
from refgen.expressions import kinds
from refgen.expressions.columns import column, shift
from refgen.expressions.kinds import NUMBER, TEXT, UNKNOWN, Kind, either, list_of
from refgen.frozen import frozen
from refgen.problems import LimitError, RuleError, did_you_mean
from refgen.values import hexes
from refgen.values.hexes import Board
from refgen.values.numbers import Number, tidy
from refgen.values.runtime import (
    OpenEnd,
    Record,
    Value,
    as_word,
    items,
    measure,
    number,
    quoted,
    whole,
)
from refgen.values.types import Type

# Lists of these need no look at each item.
_WHOLE = frozenset([int, bool])


@frozen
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
    if type(one) is type(other) is not OpenEnd:
        return bool(one == other)
    if OpenEnd in (type(one), type(other)):
        return str(one) == str(other) or _position(one) == _position(other)
    if isinstance(one, str) == isinstance(other, str):
        return bool(one == other)
    return _position(one) == _position(other)


def _position(value: Value) -> tuple[Value, int]:
    """Where a value lies among the numbers: at one, or just beside it."""
    return measure(value) if isinstance(value, str) else value, getattr(value, "lean", 0)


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
    key: Any = None if by is None else lambda record: field(record, as_word(by))
    return tuple(sorted(items(values), key=key, reverse=bool(reverse)))


def _without(values: Value, taken: Value) -> tuple[Value, ...]:
    owed, left = Counter(items(taken)), []
    for value in _all_faces(values) if isinstance(values, Type) else items(values):
        if owed.get(value):
            owed[value] -= 1
        else:
            left.append(value)
    return tuple(left)


def _all_faces(type: Type) -> Iterator[Value]:
    assert type.die
    if type.die.total > limits.LIST_ITEMS:
        raise LimitError(f"As a list, this die is past the limit of {limits.LIST_ITEMS:,} items.")
    return Counter(type.die.ways).elements()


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
        placed[str(name)] = tuple(sorted({*placed.get(name, ()), *map(as_word, tags)}))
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
    Function(_without, "without(list, items)", 2, 2),
    Function(_sorted, "sorted(list, by='field', reverse=yes)", 1, 1, _first, ("by", "reverse")),
    Function(column, "column(type, number, below=)", 2, 2, _first, ("below",)),
    Function(shift, "shift(type, choice, n, below=, above=)", 3, 3, _first, ("below", "above")),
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
THROWS = ("die", "explode", "pool", "successes", "draw")
