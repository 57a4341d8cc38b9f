"""Works out the die, or other type, of a column of numbers and ranges."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import prod

from refgen.frozen import frozen
from refgen.loader.dice import die_type
from refgen.loader.spans import read_ratio
from refgen.problems import Fault, whole_file
from refgen.source.nodes import text_at
from refgen.tables.cells import input_match, unstressed
from refgen.tables.headers import die_in
from refgen.values.dice import Die, parse_die, plain_die
from refgen.values.ranges import Match, Span, union
from refgen.values.reading import is_date
from refgen.values.types import INTEGER

_ROLL = re.compile(
    r"\b(?:roll(?:ed)?|(?<!hit )(?:dice|die)|dr|throw)\b|^(?:result|#|%|d)?$", re.IGNORECASE
)
_MODIFIED = re.compile(r"modified|adjusted|final|total|\+ ?[^\W\d]", re.IGNORECASE)
_SLIP = re.compile(r"\d{1,4} ?[-–—] ?\d{1,4}")
_RATIO = re.compile(r"[<≤]?\d+(?:\.\d+)? ?[-–:] ?\d+(?:\.\d+)?\+?")
_MOST_OFFERED = 100
_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
_SUMS = ("2d6", "3d6", "2d4", "2d8", "2d10", "2d12", "2d20", "3d4", "3d8", "3d10", "4d6")


@lru_cache(maxsize=4096)
def is_numbers(cell: str) -> bool:
    """Whether it is whole numbers or ranges, even with a slip in them that `check` will name."""
    words = unstressed(cell)
    if len(words) > 40 or not re.search(r"\d", words):
        return False
    return bool(input_match(INTEGER, words) or _SLIP.fullmatch(words) or is_date(words))


def are_ratios(cells: Sequence[str]) -> bool:
    """Odds such as 1:2 or 3-1, rising. With dashes, one must be to 1, which no range is."""
    if not all(map(_RATIO.fullmatch, cells)) or any(cell[0] in "<≤" for cell in cells[1:]):
        return False
    try:
        sizes = [read_ratio(text_at(cell, whole_file(""))) for cell in cells]
    except Fault:
        return False
    is_odds = any(re.search(r":|[-–] ?1\+?$", cell) for cell in cells)
    return is_odds and len(cells) > 1 and all(low < high for low, high in pairwise(sizes))


@frozen
class NumberType:
    # As it is written in YAML.
    written: str
    # How many values a calculator would offer, or 0 if it cannot.
    size: int
    is_roll: bool
    # What was worked out, and not said by the header.
    guess: str = ""
    # The values to offer, where there is no end to them.
    common: str = ""


class Numbers:
    """The cells of one column."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = list(map(unstressed, cells))

    @cached_property
    def matches(self) -> list[Match]:
        """Those that can be read, with a last 00 as 100 and a last 0 as 10."""
        first, last = self.cells[0], self.cells[-1]
        cells, top = self.cells, re.search(r"(?<!\d)00?$", last)
        if top and re.match(r"0?1(?!\d)", first) and len(cells) > 1:
            cells = [*cells[:-1], f"{last[: top.start()]}1{top[0]}"]
        return list(filter(None, (input_match(INTEGER, cell) for cell in cells)))

    @cached_property
    def spans(self) -> tuple[Span, ...]:
        return union(INTEGER, self.matches).spans

    @cached_property
    def ends(self) -> list[int]:
        spans = (span for match in self.matches for span in match.spans)
        return sorted(int(end) for span in spans for end in span[:2] if end is not None) or [0]

    @property
    def is_open(self) -> bool:
        return any(None in span[:2] for span in self.spans)

    @property
    def has_ranges(self) -> bool:
        return any(span.low != span.high for match in self.matches for span in match.spans)

    @property
    def overlaps(self) -> int:
        """How many of them start within the one before."""
        spans = [span for match in self.matches for span in match.spans]
        spans.sort(key=lambda span: (span.low is not None, span.low or 0))
        return sum(a.high is None or b.low is None or b.low <= a.high for a, b in pairwise(spans))

    @property
    def is_run(self) -> bool:
        """Whether they count on with nothing missed or repeated, as the rolls of a die do."""
        is_whole = len(self.spans) == 1 or any(map(self._fills, _dice("d66", "d68")))
        return len(self.matches) == len(self.cells) > 1 and is_whole and not self.overlaps

    def _fills(self, die: Die) -> bool:
        """Whether they reach both ends of the die, and name nothing that it cannot roll."""
        low, high = min(die.ways), max(die.ways)
        whole = union(die_type(die), self.matches)
        reaches = all(map(whole.holds, (low, high)))
        return reaches and all(end in die.ways for end in self.ends)

    def type(self, header: str, around: str) -> NumberType:
        """`around` is the table's title and the words that lead up to it."""
        named, is_modified = die_in(header), bool(_MODIFIED.search(header))
        is_roll = bool(named or _ROLL.search(header))
        if not is_modified and (found := self._die(named, die_in(around), is_roll)):
            is_said = named and found[0] == named.name
            return NumberType(*found, True, "" if is_said else f"the die is {found[0]}")
        guess = f"the {named.name} is modified, so it has no chances" if named else ""
        low, high = self.ends[0], self.ends[-1]
        below, above = (any(span[end] is None for span in self.spans) for end in (0, 1))
        if not self.matches:
            return NumberType("integer", 0, is_roll, guess)
        if not (below or above):
            return NumberType(f"{low}..{high}", high - low + 1, is_roll, guess)
        written = "integer" if below and above else f"..{high}" if below else f"{low}.."
        if high - low >= _MOST_OFFERED:
            return NumberType(written, 0, is_roll, guess)
        return NumberType(written, high - low + 1, is_roll, guess, f"{low}..{high}")

    def _die(self, named: Die | None, near: Die | None, is_roll: bool) -> tuple[str, int] | None:
        low, high = self.ends[0], self.ends[-1]
        if own := self._own_faces(named):
            return own if is_roll else None
        if named:
            # Rows for all of the die and more are for a roll with modifiers.
            faces = min(named.ways), max(named.ways)
            is_past = low < faces[0] or high > faces[1]
            covers = all(Match(self.spans).holds(face) for face in faces)
            return None if is_past and covers else (named.name, len(named.ways))
        likely = [*_dice("d66", "d68"), *map(plain_die, _SIDES), *_dice(*_SUMS)]
        # An open end is most often there for modifiers.
        for die in [*filter(None, [near]), *(likely if is_roll and not self.is_open else [])]:
            if (min(die.ways), max(die.ways)) == (low, high) and self._fills(die):
                return die.name, len(die.ways)
        return None

    def _own_faces(self, named: Die | None) -> tuple[str, int] | None:
        """A die that counts from 0, or dice that are read as digits."""
        low, high = self.ends[0], self.ends[-1]
        if self.is_open:
            return None
        if low == 0 and high in (9, 99, 999) and (not named or len(named.ways) == high + 1):
            return f"{{faces: 0..{high}}}", high + 1
        sides = [int(digit) for digit in str(high)] if 11 < high < 10_000 else []
        in_digits = all(
            len(str(end)) == len(sides) and all(map(_is_face, str(end), sides)) for end in self.ends
        )
        is_digits = sides and in_digits and str(low) == "1" * len(sides) and len(self.spans) > 1
        if is_digits and high not in (66, 68) and set(sides) <= {4, 6, 8}:
            return f"{{digits: {sides}}}", prod(sides)
        return None


def _is_face(digit: str, sides: int) -> bool:
    return digit.isdigit() and 1 <= int(digit) <= sides


def _dice(*names: str) -> Iterator[Die]:
    return filter(None, map(parse_die, names))
