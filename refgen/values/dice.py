"""Dice, and the ways each face can come up."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, product

from refgen import limits
from refgen.frozen import frozen
from refgen.problems import LimitError, RuleError, listed
from refgen.values.runtime import Value

NOTATION = re.compile(r"([0-9]{0,9})[dD]([0-9]{1,9}|%)(?: ?([-+−]) ?([0-9]{1,9}))?")
# The number of equally likely ways in which each value comes about.
Ways = dict[Value, int]
# The same in pairs, from the highest value down.
Sides = tuple[tuple[Value, int], ...]
# For each exploding die, by its notation or else "": the numbers of throws after which it stops.
Explosions = dict[str, list[int]]


@frozen(eq=False)
class Die:
    """One throw: a die, or several that are added. Faces run from highest to lowest."""

    name: str
    ways: dict[Value, int] = field(repr=False)
    # On percentile dice `00` is 100.
    percentile: bool = False
    # The sides of the dice that are read as its digits, where `digits` gave them.
    digits: tuple[int, ...] = ()

    @cached_property
    def total(self) -> int:
        return sum(self.ways.values())

    @cached_property
    def chances(self) -> dict[Value, Fraction]:
        return {face: Fraction(ways, self.total) for face, ways in self.ways.items()}

    @cached_property
    def zero_is_top(self) -> bool:
        """A d10 shows 0 for 10, and tables are often written so."""
        return self.ways == dict.fromkeys(range(1, 11), 1)

    def goes_by(self, named: "Die") -> bool:
        """Whether a table may name it so. Players call two d8 that are digits d88 or 2d8."""
        names = {"d" + "".join(map(str, self.digits))}
        names |= {f"{len(self.digits)}d{n}" for n in self.digits if {n} == {*self.digits}}
        return named.ways == self.ways or named.name in names

    @property
    def top(self) -> Value:
        return next(iter(self.ways))


def numbered_die(
    name: str, faces: Iterable[int] | Mapping[int, int], percentile: bool = False
) -> Die:
    """From each face as often as it comes, or from the faces with their counts."""
    return Die(name, dict(sorted(Counter(faces).items(), reverse=True)), percentile)


@lru_cache(maxsize=1024)
def plain_die(sides: int) -> Die:
    if sides < 1:
        raise RuleError(f"A die cannot have {sides} sides.")
    if sides > limits.DIE_SIDES:
        raise LimitError(f"A die has at most {limits.DIE_SIDES:,} sides, not {sides:,}.")
    return numbered_die(f"d{sides}", range(1, sides + 1), sides == 100)


def digit_die(sides: Sequence[int], order: str = "") -> Die:
    """Dice that are read as digits: as they fall, or in `ascending` or `descending` order."""
    if len(sides) > limits.DICE:
        raise LimitError(f"A throw has at most {limits.DICE} dice.")
    falls = Counter([""])
    for each in sides:
        before, falls = falls, Counter()
        # A d10 shows 0 to 9.
        for (digits, ways), face in product(before.items(), range(1, each + 1)):
            digits += str(face % 10)
            if order:
                digits = "".join(sorted(digits, reverse=order == "descending"))
            falls[digits] += ways
        if len(falls) > limits.DIE_SIDES:
            raise LimitError(f"These digits make over {limits.DIE_SIDES:,} faces, the limit.")
    name = "d" + "".join(map(str, sides))
    if 10 in sides:
        name = f"{listed([f'd{each}' for each in sides], most=limits.DICE)} as digits"
    faces = {int(digits): ways for digits, ways in falls.items()}
    die = numbered_die(f"{name} in {order} order" if order else name, faces)
    return replace(die, digits=tuple(sides))


@lru_cache(maxsize=1024)
def parse_die(text: str) -> Die | None:
    """The die that `2d6+1`, `d%` or `d66` stands for; None when it is not such notation."""
    found = NOTATION.fullmatch(text)
    if not found:
        return None
    count, sides = int(found[1] or 1), int(found[2].replace("%", "100"))
    bonus = int(found[4] or 0) * (1 if found[3] == "+" else -1)
    if count == 0:
        raise RuleError("A throw needs at least one die.")
    if sides in (66, 68):
        if count > 1:
            raise RuleError(f"A d{sides} is read as two digits, so several cannot be added.")
        faces = (10 * a + b + bonus for a in range(1, 7) for b in range(1, sides - 59))
        return numbered_die(text, faces)
    plain_die(sides)
    if count > limits.DICE or count * sides > limits.DICE_TOTAL:
        raise LimitError(
            f"{text} is past the limit of {limits.DICE} dice and a total of {limits.DICE_TOTAL:,}."
        )
    ways = [1]
    for _ in range(count):  # each total is a sliding sum of the totals before this die
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [running[i + sides] - running[i] for i in range(len(running) - sides)]
    totals = {count + bonus + index: each for index, each in enumerate(ways)}
    return Die(text, dict(reversed(totals.items())), (count, sides, bonus) == (1, 100, 0))
