"""Drawing from a cup or deck without putting back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import field
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb
from operator import sub

from refgen import limits
from refgen.engine.rolls import die_of
from refgen.engine.run import Run
from refgen.frozen import frozen
from refgen.problems import LimitError, RuleError
from refgen.values.dice import Sides, Ways
from refgen.values.runtime import Value, measure
from refgen.values.types import Type


@frozen
class Hand:
    """So many items from a cup, which is each different item with its count, highest first."""

    count: int
    sides: Sides
    # The items' type, if it is known.
    type: Type | None
    # Whether the items are like a die's faces, so that the short cuts for pools hold.
    is_ranked: bool = field(default=True, compare=False)
    # What tells this cup from an equal one of namesakes.
    marks: Hashable = ()

    def __post_init__(self) -> None:
        if self.count > (held := sum(each for _, each in self.sides)):
            raise RuleError(
                f"{self.count} cannot be drawn from {held}. Use min(…) if they may run out."
            )

    @classmethod
    def from_die(cls, count: int, type: Type) -> Hand:
        return cls(count, tuple(die_of(type).ways.items()), type)

    @classmethod
    def from_list(cls, count: int, cup: tuple[Value, ...], type: Type | None, run: Run) -> Hand:
        run.spend(len(cup) // 20)
        counts = Counter(cup)
        run.spend(len(counts))
        kinds = list(counts)
        # Records have no order, and neither have words among numbers. They keep the list's.
        with suppress(RuleError, TypeError):
            kinds = sorted(kinds, reverse=True)
        sides = tuple((kind, counts[kind]) for kind in kinds)
        return cls(count, sides, type, _are_ranked(kinds), run.namesakes.marks(tuple(kinds)))

    @property
    def size(self) -> int:
        """The number of different hands, or some number past the limit."""
        return _hands(self.count, tuple(each for _, each in self.sides))

    def play(self, run: Run, name: str) -> Value:
        run.spend(self.count + len(self.sides) // 20)
        places = run.roller.drawn(self.sides, self.count, self.type, name) if self.count else []
        hand = tuple(self.sides[place][0] for place in sorted(places))
        if account := run.account:
            listed = Type("list", item=self.type)
            # Translators: {items} were taken from a cup or deck, as in "Drew Hit, Miss".
            drew = account.language.say("Drew {items}", items=account.spell.value(hand, listed))
            account.add(drew if hand else account.language.say("Nothing to draw"))
        return hand

    def ways(self, run: Run) -> Ways:
        if (size := self.size) > limits.STATES:
            raise LimitError(
                f"A draw of {self.count} can come out in over {limits.STATES:,} ways, the limit "
                "for odds. Draw fewer, or only count them, add them up or keep the best few."
            )
        effort, later = 1 + self.count // 50, sum(each for _, each in self.sides)
        run.spend(size * effort)
        # Each kind in turn fills some of the hand, and at least what the later kinds cannot.
        partial: Ways = {(): 1}
        ways: Ways = {}
        for item, each in self.sides:
            run.spend(1 + len(partial) * effort // 2)
            before, partial, later = partial, {}, later - each
            for hand, so_far in before.items():
                left = self.count - len(hand)
                for taken in range(max(0, left - later), min(left, each) + 1):
                    into = ways if taken == left else partial
                    into[hand + (item,) * taken] = so_far * comb(each, taken)
        return ways | partial

    def script(self, hand: Value) -> list[Value]:
        return [list(hand)] if hand else []


def _are_ranked(kinds: list[Value]) -> bool:
    if all(type(kind) is int for kind in kinds):
        return True
    words = all(isinstance(kind, str) and measure(kind) is None for kind in kinds)
    if not words or len({getattr(kind, "scales", None) for kind in kinds}) > 1:
        return False
    with suppress(RuleError):
        return len(getattr(kinds[0], "scales", ())) < 2 and all(a > b for a, b in pairwise(kinds))
    return False


@lru_cache(maxsize=1024)
def _hands(count: int, counts: tuple[int, ...]) -> int:
    # The hands of each size. One more kind adds up those that are at most its count smaller.
    hands = [1] + [0] * count
    for each in counts:
        running = list(accumulate(hands))
        hands = list(map(sub, running, [0] * min(each + 1, count + 1) + running))
        if hands[count] > limits.STATES:
            break
    return hands[count]
