"""A calculator's controls, and the inputs that a setting of them stands for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod

from refgen.model.cards import Calculator
from refgen.problems import RuleError
from refgen.values.runtime import Value, typed
from refgen.values.types import INTEGER, Type

# For each of some controls, the position of its chosen option.
Picks = dict[str, int]


class NoSuchNumber(RuleError):
    """The digits that are chosen make a number that is not offered."""


class Controls:
    """An input has one of its own name, or one for each digit, as `roll:10` and `roll:1`."""

    def __init__(self, block: Calculator) -> None:
        self.given, self.inputs = block.given, block.inputs
        # Each control's values. A die's first is None, for "not rolled".
        self.offered: dict[str, tuple[Value, ...]] = {}
        self.of: dict[str, list[str]] = {}
        self._numbers: dict[str, dict[int, int]] = {}
        for name, values in block.offered.items():
            own = self._digits(name, values) if name in block.by_digit else {name: values}
            unrolled = (None,) if name in block.dice else ()
            self.offered |= {control: (*unrolled, *each) for control, each in own.items()}
            self.of[name] = list(own)

    def _digits(self, name: str, values: Sequence[int]) -> dict[str, tuple[int, ...]]:
        die = self.inputs[name].die
        # Percentile dice show 00 for 100.
        numbers = {value % 100 if die and die.percentile else value: value for value in values}
        self._numbers[name] = numbers
        places = [10**power for power in reversed(range(len(str(max(numbers)))))]
        return {f"{name}:{p}": tuple(sorted({n // p % 10 for n in numbers})) for p in places}

    def type(self, control: str) -> Type:
        return INTEGER if place_of(control) else self.inputs[control]

    def count(self, names: Iterable[str]) -> int:
        return prod(len(self.offered[name]) for name in names)

    def combinations(self, names: Sequence[str]) -> Iterator[Picks]:
        for picks in product(*(range(len(self.offered[name])) for name in names)):
            yield dict(zip(names, picks, strict=True))

    def value(self, name: str, picks: Picks) -> Value:
        """An input's value, or None for a die that is not rolled. Raises NoSuchNumber."""
        if name not in self._numbers:
            return self.offered[name][picks.get(name, 0)]
        digits = {place_of(c): self.offered[c][picks.get(c, 0)] for c in self.of[name]}
        if None in digits.values():
            return None
        number = sum(place * digit for place, digit in digits.items())
        if number not in self._numbers[name]:
            raise NoSuchNumber(f"'{name}' cannot be {number}.")
        return self._numbers[name][number]

    def picks(self, name: str, value: Value) -> Picks:
        """How to choose this value of an input. Empty if it is not offered."""
        if name not in self._numbers:
            return {name: self.offered[name].index(value)} if value in self.offered[name] else {}
        number = next((n for n, own in self._numbers[name].items() if own == value), None)
        digits = {c: None if number is None else number // place_of(c) % 10 for c in self.of[name]}
        if number is None and (value is not None or None not in self.offered[self.of[name][0]]):
            return {}
        return {control: self.offered[control].index(digit) for control, digit in digits.items()}

    def case(self, names: Iterable[str], picks: Picks) -> str:
        """For a message: "range=far roll:10=7"."""
        chosen = {name: self.offered[name][picks.get(name, 0)] for name in names}
        return " ".join(f"{n}={typed(value)}" for n, value in chosen.items() if value is not None)


def input_of(control: str) -> str:
    return control.partition(":")[0]


def place_of(control: str) -> int:
    """10 for `roll:10`, and 0 for a control that is no digit."""
    return int(control.partition(":")[2] or 0)
