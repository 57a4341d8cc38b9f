"""Gives spare room to larger type.

Setting cards at another size is slow and packing them is quick. So each size is first tried on
estimated heights, and only the largest that looks as if it will do is really set.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import log
from typing import TypeVar

from refgen.print.fitting.measurer import STEP, Measurer
from refgen.print.placing.layout import Document
from refgen.print.placing.pieces import Cut, Measured

K = TypeVar("K")

# In points. A3 and tabloid are read from farther off.
_LARGEST, _LARGEST_ON_LARGE_PAPER = 12.0, 16.0
# A line of fewer ems than this holds only three or four words.
_FEWEST_EMS = 13
_POINTS = 72 / 25.4
_MOST_SETTINGS = 3
# Height goes as this power of the type size: 1 for a table, 2 for paragraphs, 0 for a picture.
_USUAL_POWER, _POWERS = 1.15, (0.0, 2.0)


def largest_type(paper: str) -> float:
    return _LARGEST_ON_LARGE_PAPER if paper in ("a3", "tabloid") else _LARGEST


def grown(
    start: Mapping[K, Measured],
    largest: float,
    will_do: Callable[[Mapping[K, Measured]], bool],
    measurer: Measurer,
    blank: Document,
) -> Mapping[K, Measured]:
    """All of these in the largest type that will do, each at the width that it has."""
    size, *others = {each.size for each in start.values()}
    if others:  # one has had to shrink, and the rest should not draw farther from it
        return start
    largest = min(largest, *(each.width * _POINTS / _FEWEST_EMS for each in start.values()))
    untried = [size + step * STEP for step in range(int((largest - size) / STEP), 0, -1)]

    def suits(cards: Mapping[K, Measured]) -> bool:
        is_whole = not any(card.too_wide_by or card.spills for card in cards.values())
        return is_whole and will_do(cards)

    best, known = start, {size: start}
    for _ in range(_MOST_SETTINGS):
        likely = next((each for each in untried if suits(_estimates(known, each))), None)
        if likely is None:
            break
        known[likely] = cards = measurer.at_size(start, likely, blank)
        if suits(cards):
            best, untried = cards, [each for each in untried if each > likely]
        else:
            untried = [each for each in untried if each < likely]
    return best


def _estimates(known: Mapping[float, Mapping[K, Measured]], size: float) -> dict[K, Measured]:
    nearest = [known[each] for each in sorted(known, key=lambda each: abs(each - size))]
    return {key: _estimate([cards[key] for cards in nearest], size) for key in nearest[0]}


def _estimate(known: list[Measured], size: float) -> Measured:
    """From the same card at other sizes, nearest first."""
    near, power = known[0], _USUAL_POWER
    if known[1:] and near.height and known[1].height:
        power = log(near.height / known[1].height) / log(near.size / known[1].size)
    scale = (size / near.size) ** min(max(power, _POWERS[0]), _POWERS[1])
    cuts = tuple(Cut(c.mark, c.y * scale, c.head * scale, c.tail * scale) for c in near.cuts)
    needs = [
        (each.width + each.too_wide_by) * size / each.size for each in known if each.too_wide_by
    ]
    over = max([near.width, *needs]) - near.width
    height = near.height * scale
    return replace(near, size=size, height=height, cuts=cuts, too_wide_by=over, spills=False)
