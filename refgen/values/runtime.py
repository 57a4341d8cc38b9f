"""The values that rules pass around. All are immutable, so equal states can be merged."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from refgen import limits
from refgen.frozen import frozen
from refgen.problems import LimitError, RuleError
from refgen.values.hexes import Board
from refgen.values.numbers import Number, open_ends

# int, Fraction, bool, str, Choice, tuple, Record or Board.
Value = Any


@frozen(eq=False)
class Scale:
    """The order of one type's choices, and their numbers if they are ratios or bands."""

    ranks: dict[str, int]
    numbers: dict[str, Number]


@lru_cache(maxsize=4096)
def scale_of(rising: tuple[str, ...], numbers: tuple[tuple[str, Number], ...] = ()) -> Scale:
    """Types with the same choices share a scale, so that their choices are alike in every way."""
    return Scale({name: rank for rank, name in enumerate(rising)}, dict(numbers))


@lru_cache(maxsize=4096)
def _opening(word: str) -> tuple[bool, int]:
    """Whether a band is open at its low end, and which way it leans from its written end."""
    _, rises, left_out = next(open_ends(word[:200]), (word, True, False))
    return not rises, left_out * (1 if rises else -1)


class Choice(str):
    """A choice equals its spelling, but sorts in declared order.

    A choice written in an expression may belong to several types, so it keeps all their scales.
    """

    scales: tuple[Scale, ...] = ()

    @property
    def lean(self) -> int:
        """`<5` counts as 5 in sums, but lies just under it in comparisons, and `>5` just over."""
        return _opening(str(self))[1]

    @property
    def falls(self) -> bool:
        """Whether, as a band or ratio, it is open at its low end."""
        return _opening(str(self))[0]

    def _order(self, other: Value) -> Number:
        if not isinstance(other, str) or OpenEnd in (type(self), type(other)):
            return number(self) - number(other) or self.lean - getattr(other, "lean", 0)
        own = [self.scales, getattr(other, "scales", ())]
        for scales in sorted(own, key=len):
            both = (s.ranks for s in scales if self in s.ranks and other in s.ranks)
            gaps = [ranks[self] - ranks[other] for ranks in both]
            if len({(gap > 0) - (gap < 0) for gap in gaps}) == 1:
                return gaps[0]
        if self == other:
            return 0
        if all(any(scale.numbers for scale in scales) for scales in own):
            return number(self) - number(other) or self.lean - getattr(other, "lean", 0)
        raise RuleError(f"'{self}' and '{other}' are not choices of one type, so have no order.")

    def __lt__(self, other: Value) -> bool:
        return self._order(other) < 0

    def __le__(self, other: Value) -> bool:
        return self._order(other) <= 0

    def __gt__(self, other: Value) -> bool:
        return self._order(other) > 0

    def __ge__(self, other: Value) -> bool:
        return self._order(other) >= 0


class OpenEnd(Choice):
    """An open band that an input of numbers holds. It is a number, but is shown as the band."""

    figure: Number
    lean: int = 0

    @classmethod
    def of(cls, band: str, figure: Number, lean: int) -> OpenEnd:
        made = cls(band)
        made.figure, made.lean = figure, lean
        return made

    def __bool__(self) -> bool:
        return bool(self.figure or self.lean)

    def __eq__(self, other: object) -> bool:
        return type(other) is OpenEnd and str(self) == str(other) and not self._order(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((str(self), self.figure))


def choice(spelling: str, scales: Iterable[Scale] = ()) -> Choice:
    made = Choice(spelling)
    made.scales = tuple(scales)
    return made


class Record(dict[str, Value]):
    """Named fields. Nothing changes one after it is made."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


_HOLDERS = frozenset([tuple, Record])


def measure(value: Value) -> Number | None:
    """The number that a ratio or band stands for."""
    if type(value) is OpenEnd:
        return value.figure
    numbers = {s.numbers[value] for s in getattr(value, "scales", ()) if value in s.numbers}
    return numbers.pop() if len(numbers) == 1 else None


def as_word(value: Value) -> str:
    """The choice or field that a value names. Yes equals 1, so it must name the same one."""
    return str(int(value) if isinstance(value, bool) else value)


def number(value: Value) -> Number:
    """The value as arithmetic sees it."""
    if isinstance(value, int | Fraction):
        return int(value) if isinstance(value, bool) else value
    if (found := measure(value)) is None:
        raise RuleError(f"{quoted(value)} is not a number.")
    return found


def whole(value: Value) -> int:
    found = number(value)
    if found.denominator != 1:
        raise RuleError(f"{found} is not a whole number.")
    return found.numerator


def items(value: Value) -> tuple[Value, ...]:
    if not isinstance(value, tuple):
        raise RuleError(f"{quoted(value)} is not a list.")
    return value


def weight(value: Value) -> int:
    """How much a list or record holds at all its levels. One past the limits is refused."""
    if len(value) > limits.LIST_ITEMS:
        raise LimitError(f"A list has grown past the limit of {limits.LIST_ITEMS:,} items.")
    if _HOLDERS.isdisjoint(map(type, value.values() if type(value) is Record else value)):
        return len(value)
    level, count = [value], 0
    for _ in range(limits.NESTING):
        count += sum(map(len, level))
        if count > limits.NESTED_ITEMS:
            break
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is Record else outer)
            if type(inner) in _HOLDERS
        ]
        if not level:
            return count
    raise LimitError(
        f"Lists within lists have grown past the limit of {limits.NESTED_ITEMS:,} items "
        f"or {limits.NESTING} levels."
    )


def typed(value: Value) -> str:
    """The value as an author would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(typed, value))}]"
    if isinstance(value, Board):
        return typed(value.plain())
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {typed(item)}" for name, item in value.items()) + "}"
    return str(value)


def quoted(value: Value) -> str:
    """The value for a message, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 4 * limits.DIGITS:
        return "A huge number"
    text = typed(value)
    text = text if len(text) <= 120 else text[:117] + "..."
    return f"'{text}'" if isinstance(value, str) else text


def public(value: Value) -> Any:
    """The value as the Python interface gives it: int, Fraction, bool, str, list or dict."""
    if isinstance(value, dict):
        fields = {**value}
        for name in value:
            if type(value[name]) is not int:
                fields[name] = public(value[name])
        return fields
    if isinstance(value, int | Fraction):
        return value
    if isinstance(value, tuple | list):
        return [public(item) for item in value]
    return value.plain() if isinstance(value, Board) else str(value)


def for_json(value: Value) -> Any:
    """The value as JSON gives it: a fraction that is not whole is a string."""
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    if isinstance(value, tuple | list):
        return [for_json(item) for item in value]
    if isinstance(value, dict):
        return {name: for_json(item) for name, item in value.items()}
    return public(value)
