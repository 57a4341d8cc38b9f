"""Fits a chart to the first room that holds it whole, or else cuts it at lettered connectors."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, pairwise, product
from string import ascii_uppercase
from typing import NamedTuple

from refgen.present.flowcharts.drawing import MARGIN, drawing_of
from refgen.present.flowcharts.lettering import Lettering
from refgen.present.flowcharts.nodes import Node, SizedBox, nodes_for
from refgen.present.flowcharts.placing import place_across
from refgen.present.flowcharts.printed import ChartBox, Drawing
from refgen.present.flowcharts.routing import LEAST_CHANNEL, route
from refgen.present.flowcharts.rows import Rows, rows_within
from refgen.present.rooms import EM, Room

# The widths that a box's words are tried at. Its labels have half.
_MEASURES = tuple(ems * EM for ems in (22, 16, 12, 10, 8))
_MEASURES_OF_PARTS = _MEASURES[1::2]
# The height that it is worth to save a crossing, or a corner.
_CROSSING, _CORNER = 5 * EM, EM // 2
# I and O could be read as figures.
_LETTERS = [letter for letter in ascii_uppercase if letter not in "IO"]


class _Laid(NamedTuple):
    cost: int
    nodes: list[Node]
    width: int
    height: int


class ChartFitter:
    """The boxes come in an order in which each follows those that lead to it."""

    def __init__(self, boxes: Sequence[ChartBox], lettering: Lettering) -> None:
        self.boxes, self._lettering = boxes, lettering
        self._sized: dict[int, list[SizedBox]] = {}
        self._whole: dict[Room, _Laid | None] = {}
        self._cut: dict[Room, list[range] | None] = {}

    def drawings(self, rooms: Sequence[Room]) -> list[Drawing]:
        """If not even its boxes fit one by one, it is drawn too large, for the sheet to report."""
        everything = range(len(self.boxes))
        for room in rooms:
            if room not in self._whole:
                self._whole[room] = self._best(everything, room, {}, _MEASURES)
            if laid := self._whole[room]:
                return [drawing_of(*laid[1:])]
        wider = next((room for room in rooms if room.width > 1.5 * rooms[0].width), rooms[-1])
        for tried in ([rooms[0], wider], [rooms[-1]], [Room(10_000 * EM, 10_000 * EM)]):
            if ways := [(parts, room) for room in tried if (parts := self._parts(room))]:
                break
        parts, room = min(ways, key=lambda way: len(self._lettered(way[0])))
        letters = self._lettered(parts)
        each_laid = (self._best(part, room, letters, _MEASURES_OF_PARTS) for part in parts)
        return [drawing_of(*laid[1:]) for laid in each_laid if laid]

    def _lettered(self, parts: Sequence[range]) -> dict[int, str]:
        """A letter for each box that an arrow from another part leads to."""
        arrows = ((part, a) for part in parts for at in part for a in self.boxes[at].arrows)
        entered = sorted({arrow.to for part, arrow in arrows if arrow.to not in part})
        names = ("".join(each) for size in count(1) for each in product(_LETTERS, repeat=size))
        return dict(zip(entered, names, strict=False))

    def _parts(self, room: Room) -> list[range] | None:
        if room not in self._cut:
            parts: list[range] = []
            while (start := parts[-1].stop if parts else 0) < len(self.boxes):
                if not (part := self._part_from(start, room)):
                    break
                parts.append(part)
            self._cut[room] = parts if start == len(self.boxes) else None
        return self._cut[room]

    def _part_from(self, start: int, room: Room) -> range | None:
        """Nearly as many boxes as fit, ending where the fewest arrows are cut."""
        ends = range(start + 1, len(self.boxes) + 1)

        def is_too_much(end: int) -> bool:
            tries = self._tries(range(start, end), room, {}, _MEASURES_OF_PARTS)
            return not any(_may_fit(rows, room, 3 * LEAST_CHANNEL // 2) for _, rows in tries)

        most = bisect_left(ends[: _most_boxes(room)], True, key=is_too_much)
        while most >= 0:
            near = ends[most * 2 // 3 : most] or ends[:1]
            end = min(reversed(near), key=lambda end: self._arrows_past(range(start, end)))
            if self._best(range(start, end), room, {}, _MEASURES_OF_PARTS, any_will_do=True):
                return range(start, end)
            most = end - start - 1 or -1
        return None

    def _arrows_past(self, part: range) -> int:
        return sum(a.to >= part.stop for box in self.boxes[: part.stop] for a in box.arrows)

    def _tries(
        self, part: range, room: Room, letters: Mapping[int, str], measures: Sequence[int]
    ) -> Iterator[tuple[list[Node], Rows]]:
        for measure, sideways in product(measures, (True, False)):
            nodes = nodes_for(self._at_measure(measure), part, letters)
            yield nodes, rows_within(nodes, room.width - 2 * MARGIN, sideways)

    def _best(
        self,
        part: range,
        room: Room,
        letters: Mapping[int, str],
        measures: Sequence[int],
        any_will_do: bool = False,
    ) -> _Laid | None:
        fitting = []
        for nodes, rows in self._tries(part, room, letters, measures):
            if _may_fit(rows, room, LEAST_CHANNEL):
                rows.put_in_order()
                width = place_across(rows, room.width - 2 * MARGIN)
                height, crossings = route(rows)
                cost = height + _CROSSING * crossings + sum(map(_detours, nodes))
                if height + 2 * MARGIN <= room.height:
                    fitting.append(_Laid(cost, nodes, width, height))
            if fitting and any_will_do:
                break
        return min(fitting, key=lambda laid: laid.cost, default=None)

    def _at_measure(self, measure: int) -> list[SizedBox]:
        if measure not in self._sized:
            lettered = self._lettering.set
            self._sized[measure] = [
                SizedBox(
                    box,
                    lettered(box.words, measure),
                    tuple(lettered(a.label, measure // 2, bold=True) for a in box.arrows),
                )
                for box in self.boxes
            ]
        return self._sized[measure]


def _detours(node: Node) -> int:
    """What the corners of its arrows cost, and the stretches that they run sideways."""
    sideways = (abs(one[0] - two[0]) for edge in node.edges for one, two in pairwise(edge.points))
    return _CORNER * sum(len(edge.points) - 2 for edge in node.edges) + sum(sideways) // 6


def _most_boxes(room: Room) -> int:
    """Even of one word each."""
    return max(1, room.width * room.height // (4 * EM * 3 * EM))


def _may_fit(rows: Rows, room: Room, channel: int) -> bool:
    """A quick answer, before the rows are put in order."""
    height = sum(sum(rows.extent(row)) + channel for row in rows.rows) - channel
    return rows.least_width + 2 * MARGIN <= room.width and height + 2 * MARGIN <= room.height
