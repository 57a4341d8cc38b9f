"""What touches and what crosses in a drawing. Outlines are convex, and lines run square."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from refgen.verify.read.parts import Area

Point = tuple[float, float]


def area_of(points: Iterable[Point]) -> Area:
    xs, ys = zip(*points, strict=True)
    return Area(min(xs), min(ys), max(xs), max(ys))


def middle(area: Area) -> Point:
    return (area.left + area.right) / 2, (area.top + area.bottom) / 2


def meet(one: Area, other: Area, within: float = 0) -> bool:
    across = one.left - within < other.right and other.left - within < one.right
    return across and one.top - within < other.bottom and other.top - within < one.bottom


def holds(outer: Area, inner: Area, slack: float = 0) -> bool:
    across = outer.left - slack <= inner.left and inner.right <= outer.right + slack
    return across and outer.top - slack <= inner.top and inner.bottom <= outer.bottom + slack


def distinct(points: Sequence[Point], near: float) -> list[Point]:
    """Without those that repeat the one before, or close the outline."""
    kept = [points[0], *(after for before, after in pairwise(points) if dist(before, after) > near)]
    return kept[:-1] if kept[1:] and dist(kept[0], kept[-1]) <= near else kept


def away_from(point: Point, corners: Sequence[Point]) -> float:
    """How far a point is from an outline."""
    return min(_from_side(point, *side) for side in pairwise([*corners, corners[0]]))


def _from_side(point: Point, start: Point, end: Point) -> float:
    (x, y), (left, top), across, down = point, start, end[0] - start[0], end[1] - start[1]
    share = ((x - left) * across + (y - top) * down) / (across**2 + down**2 or 1)
    share = min(1, max(0, share))
    return dist(point, (left + share * across, top + share * down))


class Stretch(NamedTuple):
    """A straight part of a line. It runs along `axis`, 0 for x, and lies `at` the other."""

    axis: int
    at: float
    low: float
    high: float

    @property
    def area(self) -> Area:
        ends = (self.low, self.at), (self.high, self.at)
        return area_of(end[:: -1 if self.axis else 1] for end in ends)  # type: ignore[misc]

    def length_inside(self, corners: Sequence[Point]) -> float:
        along, other = self.axis, 1 - self.axis
        cuts = [
            one[along]
            + (two[along] - one[along]) * (self.at - one[other]) / (two[other] - one[other])
            for one, two in pairwise([*corners, corners[0]])
            if (one[other] <= self.at) != (two[other] <= self.at)
        ]
        return min(max(cuts), self.high) - max(min(cuts), self.low) if cuts else 0

    def crosses(self, other: Stretch, clear: float) -> bool:
        """Cleanly, so that the eye goes straight on."""
        return self.axis != other.axis and all(
            one.low + clear <= two.at <= one.high - clear
            for one, two in ((self, other), (other, self))
        )


def stretches(points: Sequence[Point], near: float) -> list[Stretch] | None:
    """None if some of the line slants. A rounded corner's handles lie on the corner itself."""
    found: list[Stretch] = []
    for one, two in pairwise(points):
        moves = [axis for axis in (0, 1) if abs(one[axis] - two[axis]) > near]
        if len(moves) == 2:
            return None
        for axis in moves:
            ends = [one[axis], two[axis]]
            if found and found[-1].axis == axis:
                ends += found.pop()[2:]
            found.append(Stretch(axis, one[1 - axis], min(ends), max(ends)))
    return found
