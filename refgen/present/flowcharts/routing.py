"""Draws each arrow with square corners, in the channels between the rows.

All that crosses one channel towards the same slot is a bundle, and runs along one level track.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from refgen.present.flowcharts.nodes import INSETS, Edge
from refgen.present.flowcharts.printed import Point
from refgen.present.flowcharts.rows import STUB, Rows, Slot

HEAD = 10
# Above a channel's first track, between two, and under the last.
_ABOVE, _TRACK, _BELOW = 9, 10, 8 + HEAD
LEAST_CHANNEL = 20
# Two upright lines that are nearer than this would be taken for one.
_NEAR = 8


class Pin(NamedTuple):
    """Where a line enters or leaves a channel."""

    x: int
    at_top: bool


@dataclass(eq=False)
class _Bundle:
    pins: set[Pin] = field(default_factory=set)
    track: int = 0

    @property
    def span(self) -> tuple[int, int]:
        return min(pin.x for pin in self.pins), max(pin.x for pin in self.pins)

    def crossed_by(self, other: "_Bundle", at_top: bool) -> int:
        left, right = self.span
        return sum(left < pin.x < right for pin in other.pins if pin.at_top == at_top)

    def clashes_over(self, other: "_Bundle") -> list[tuple[Pin, Pin]]:
        """Its lines that come down where the other's go on down. It must then turn off first."""
        tops, bottoms = [p for p in self.pins if p.at_top], [p for p in other.pins if not p.at_top]
        return [(top, foot) for top in tops for foot in bottoms if abs(top.x - foot.x) < _NEAR]


class _Channel:
    def __init__(self) -> None:
        self.bundles: dict[Slot, _Bundle] = {}
        # Lines that step aside as they enter, on a track above all others.
        self.steps: dict[Pin, Pin] = {}
        self.top = self.tracks = self.crossings = 0

    def lay_tracks(self) -> None:
        waiting = [each for each in self.bundles.values() if len(set(each.span)) > 1]
        laid: list[_Bundle] = []
        while waiting:
            free = [b for b in waiting if not any(o.clashes_over(b) for o in waiting if o is not b)]
            if not free:
                self._step_aside(waiting)
                continue
            bundle = min(free, key=lambda each: sum(_dearer_above(each, o) for o in waiting))
            waiting.remove(bundle)
            above = [other for other in laid if _overlap(bundle, other)]
            bundle.track = max((other.track + 1 for other in above), default=0)
            laid.append(bundle)
        self.tracks = max((each.track + 1 for each in laid), default=0) + bool(self.steps)
        self.crossings = sum(
            upper.crossed_by(lower, at_top=True) + lower.crossed_by(upper, at_top=False)
            for index, upper in enumerate(laid)
            for lower in laid[index + 1 :]
        )

    def _step_aside(self, waiting: list[_Bundle]) -> None:
        """Two arrows that change places would each have to turn off before the other."""
        clashes = (
            (b, c) for b in waiting for o in waiting if o is not b for c in b.clashes_over(o)
        )
        bundle, (pin, foot) = min(clashes, key=lambda each: each[1])
        self.steps[pin] = Pin(foot.x + (_NEAR if pin.x >= foot.x else -_NEAR), True)
        bundle.pins = bundle.pins - {pin} | {self.steps[pin]}

    @property
    def height(self) -> int:
        return _ABOVE + (self.tracks - 1) * _TRACK + _BELOW if self.tracks else LEAST_CHANNEL

    def corners(self, goal: Slot, start: Pin, end: Pin) -> list[Point]:
        level = self.top + _ABOVE + (self.bundles[goal].track + bool(self.steps)) * _TRACK

        def towards_track(pin: Pin) -> list[Point]:
            x, first = self.steps.get(pin, pin).x, self.top + _ABOVE
            return [(pin.x, first), (x, first), (x, level)] if x != pin.x else [(x, level)]

        if start.x == end.x and start not in self.steps:
            return []
        return towards_track(start) + towards_track(end)[::-1]


def _overlap(one: _Bundle, other: _Bundle) -> bool:
    return one.span[0] - _NEAR <= other.span[1] and other.span[0] - _NEAR <= one.span[1]


def _dearer_above(one: _Bundle, other: _Bundle) -> int:
    """How many more crossings there are with the first above the second than below it."""
    above = one.crossed_by(other, at_top=True) + other.crossed_by(one, at_top=False)
    return above - other.crossed_by(one, at_top=True) - one.crossed_by(other, at_top=False)


class Routed(NamedTuple):
    height: int
    crossings: int


def route(rows: Rows) -> Routed:
    """Sets each node's `y`, and each edge's points and the place of its label."""
    channels = [_Channel() for _ in rows.rows]
    hops = {edge: _hops(rows, edge) for edge in rows.passes}
    for row, goal, *pins in (hop for each in hops.values() for hop in each):
        channels[row].bundles.setdefault(goal, _Bundle()).pins.update(pins)
    y = 0
    for slots, channel in zip(rows.rows, channels, strict=True):
        channel.lay_tracks()
        above, below = rows.extent(slots)
        for node in (node for slot in slots for node, _ in slot.members):
            node.y = y + above
        channel.top = y + above + below
        y = channel.top + channel.height
    for edge, own in hops.items():
        source, target = edge.source, edge.target
        start = source.x + edge.port, source.y + source.height // 2
        corners = [point for hop in own for point in channels[hop[0]].corners(*hop[1:])]
        end = target.x + target.entry, target.y - target.height // 2
        edge.points = [start, *corners, end]
        edge.label_at = start[0], start[1] + STUB + edge.label.height // 2
    for slot in dict.fromkeys(rows.slots.values()):
        if slot.beside:
            _route_sideways(slot.beside, slot.side)
    height = channels[-1].top + (
        _ABOVE + _TRACK * channels[-1].tracks if channels[-1].tracks else 0
    )
    return Routed(height, sum(channel.crossings for channel in channels))


def _hops(rows: Rows, edge: Edge) -> list[tuple[int, Slot, Pin, Pin]]:
    """For each channel on an arrow's way: the row above it, the bundle, and two pins."""
    source, target, way = rows.slots[edge.source], rows.slots[edge.target], rows.passes[edge]
    leaving = [Pin(edge.source.x + edge.port, True), *(Pin(s.x, not edge.back) for s in way)]
    arriving = [*(Pin(s.x, edge.back) for s in way), Pin(target.x + edge.target.entry, False)]
    if edge.back:
        channels = [*(slot.row for slot in way), target.row - 1]
    else:
        channels = [upper.row for upper, _ in pairwise([source, *way, target])]
    return list(zip(channels, [*way, target], leaving, arriving, strict=True))


def _route_sideways(edge: Edge, side: int) -> None:
    # A roll's box leans, so at half its height it is narrower than its corners.
    half = [
        (node.width - (INSETS["roll"] if node.kind == "roll" else 0)) // 2
        for node in (edge.source, edge.target)
    ]
    start, end, y = edge.source.x + side * half[0], edge.target.x - side * half[1], edge.source.y
    edge.points = [(start, y), (end, y)]
    edge.label_at = (start + end - side * HEAD) // 2, y
