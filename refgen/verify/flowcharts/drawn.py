"""Reads a drawn flowchart from where things lie. No class, id or order of the markup is trusted.

A box is a closed outline, and says the words that lie in it. An arrow runs from the box that its
line leaves to the box that its head touches, and its label is the one that lies on it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import dist

from refgen.verify.flowcharts import geometry
from refgen.verify.flowcharts.geometry import Point, Stretch, area_of, holds, meet, middle
from refgen.verify.flowcharts.seen import SeenArrow, SeenBox, SeenChart
from refgen.verify.read.parts import Area, ReadFigure, ReadShape
from refgen.verify.read.text import DOUBT, Mismatch, folded, quote

# The corners and handles of a curved outline.
_CIRCLE, _ROUNDED = 12, 16
# Of 255, in each of red, green and blue. A line that is paler is not seen on paper.
_PALEST = 200


@dataclass(eq=False)
class _Outline:
    seen: SeenBox
    corners: list[Point]
    area: Area


@dataclass(eq=False)
class _Line:
    source: _Outline
    target: _Outline
    stretches: list[Stretch]
    label: str = ""

    @property
    def name(self) -> str:
        return f"the arrow from {self.source.seen.name} to {self.target.seen.name}"


def read_chart(figures: Sequence[ReadFigure]) -> SeenChart:
    """All its parts as one, with each connector followed to the one of the same letter."""
    drawings = [_Drawing(figure) for figure in figures]
    every = [outline.seen for drawing in drawings for outline in drawing.outlines]
    starts = [box for box in every if box.kind == "start"]
    if len(starts) != 1 or starts[0] not in (each.seen for each in drawings[0].outlines):
        raise Mismatch("the chart should have one start, in its first part.")
    ways_in = [box for box in every if box.kind == "connector" and box.arrows]
    by_letter = {folded(box.text): _only_way(box) for box in ways_in}
    ways_out = {folded(box.text) for box in every if box.kind == "connector" and not box.arrows}
    if len(by_letter) < len(ways_in):
        raise Mismatch("the chart goes on from one letter in two places.")
    for letter in sorted(ways_out ^ by_letter.keys()):
        raise Mismatch(f"the connector {quote(letter)} has no other end.")

    def followed(box: SeenBox) -> SeenBox:
        return by_letter[folded(box.text)] if box.kind == "connector" else box

    boxes = [box for box in every if box.kind not in ("start", "connector")]
    for box in boxes:
        box.arrows = [SeenArrow(label, followed(to)) for label, to in box.arrows]
    return SeenChart(_only_way(starts[0]), boxes)


def _only_way(box: SeenBox) -> SeenBox:
    if len(box.arrows) != 1 or box.arrows[0].label:
        raise Mismatch(f"one plain arrow should leave {box.name}.")
    return box.arrows[0].to


class _Drawing:
    def __init__(self, figure: ReadFigure) -> None:
        if figure.labels or any(not shape.points for shape in figure.shapes):
            raise Mismatch("the chart has markup that may hide, move or add to it.")
        patches = [shape for shape in figure.shapes if shape.fill and not shape.stroke]
        self.heads = [shape.points for shape in patches if len(set(shape.points)) == 3]
        if not self.heads:
            raise Mismatch("the chart has no arrows.")
        # The drawing's scale is unknown, but an arrowhead is about half a letter long.
        self.unit = max(dist(*two) for two in combinations(self.heads[0], 2))
        self.near, self.same = self.unit / 8, self.unit / 100
        self.outlines: list[_Outline] = []
        self.plates: list[Area] = []
        for shape in figure.shapes:
            self._sort(shape)
        self._name_boxes(figure)
        self.unused = set(self.heads)
        self.lines = [self._line(shape) for shape in figure.shapes if not shape.fill]
        if self.unused:
            raise Mismatch("the chart has an arrowhead with no line.")
        self._check_clear()
        self._label_lines(figure)
        for line in self.lines:
            line.source.seen.arrows.append(SeenArrow(line.label, line.target.seen))

    def _sort(self, shape: ReadShape) -> None:
        corners = geometry.distinct(shape.points, self.same)
        is_plate = shape.fill and not shape.stroke and len(corners) == 4
        if not is_plate and not _shows(shape.stroke or shape.fill):
            raise Mismatch("the chart has a line or a box that cannot be seen.")
        if is_plate:
            self.plates.append(area_of(corners))
        elif shape.fill and shape.points not in self.heads:
            kind = self._kind(corners) if shape.stroke else "start"
            self.outlines.append(_Outline(SeenBox(kind), corners, area_of(corners)))

    def _kind(self, corners: list[Point]) -> str:
        if len(corners) == 4:
            is_square = geometry.stretches([*corners, corners[0]], self.same) is not None
            return "action" if is_square else "roll"
        return {6: "question", _ROUNDED: "end", _CIRCLE: "connector"}.get(len(corners), "unknown")

    def _name_boxes(self, figure: ReadFigure) -> None:
        for outline in self.outlines:
            own = [each for each in figure.writings if meet(each.area, outline.area)]
            outline.seen.text = own[0].text if own else ""
            if len(own) != (outline.seen.kind != "start"):
                raise Mismatch(f"{outline.seen.name} should hold one text, and holds {len(own)}.")
            if own and (DOUBT in own[0].text or not holds(outline.area, own[0].area, self.near)):
                raise Mismatch(f"the words {quote(own[0].text)} do not lie inside their box.")
        for one, other in combinations(self.outlines, 2):
            if meet(one.area, other.area, self.near):
                raise Mismatch(f"{one.seen.name} overlaps {other.seen.name}.")

    def _line(self, shape: ReadShape) -> _Line:
        for points in (shape.points, shape.points[::-1]):
            tips = {head: tip for head in self.heads if (tip := self._tip(head, points[-1]))}
            if tips:
                break
        else:
            raise Mismatch(f"a line from {self._at(shape.points[0]).seen.name} has no arrowhead.")
        self.unused -= tips.keys()
        if len(tips) > 1 or not (stretches := geometry.stretches(points, self.same)):
            raise Mismatch("the chart has an arrow that is not square, or has two heads.")
        line = _Line(self._at(points[0]), self._at(*tips.values()), stretches)
        if line.target.seen.kind == "start":
            raise Mismatch(f"{line.name} should lead to a box.")
        return line

    def _tip(self, head: Sequence[Point], end: Point) -> Point | None:
        """Where a head points, if this end of a line is in the middle of its back."""
        backs = ((tip, middle(area_of(set(head) - {tip}))) for tip in head)
        return next((tip for tip, back in backs if dist(back, end) < self.near), None)

    def _at(self, point: Point) -> _Outline:
        spot = area_of([point])
        for outline in (each for each in self.outlines if meet(each.area, spot, self.near)):
            if geometry.away_from(point, outline.corners) < self.near:
                return outline
        nearest = min(self.outlines, key=lambda o: dist(middle(o.area), point), default=None)
        where = f", near {nearest.seen.name}" if nearest else ""
        raise Mismatch(f"an arrow starts or ends at no box{where}.")

    def _check_clear(self) -> None:
        """No line runs through a box, and only arrows to the same box may run together."""
        every = [(line, each, each.area) for line in self.lines for each in line.stretches]
        for line, stretch, area in every:
            for outline in (each for each in self.outlines if meet(each.area, area)):
                if stretch.length_inside(outline.corners) > self.near:
                    raise Mismatch(f"{line.name} crosses {outline.seen.name}.")
        clear = 2 * self.near
        for (line, one, area), (other, two, its) in combinations(every, 2):
            is_apart = line.target is other.target or not meet(area, its, clear)
            if not is_apart and not one.crosses(two, clear):
                raise Mismatch(f"{line.name} runs into {other.name}.")

    def _label_lines(self, figure: ReadFigure) -> None:
        loose = [w for w in figure.writings if not any(meet(w.area, o.area) for o in self.outlines)]
        for plate in self.plates:
            labels = [each for each in loose if holds(plate, area_of([middle(each.area)]))]
            lines = [li for li in self.lines if any(meet(s.area, plate) for s in li.stretches)]
            covers = any(meet(plate, outline.area) for outline in self.outlines)
            if len(labels) != 1 or len(lines) != 1 or lines[0].label or covers:
                words = quote(" ".join(label.text for label in labels))
                raise Mismatch(f"the label {words} should lie on one arrow, which has no other.")
            lines[0].label = labels[0].text
            loose.remove(labels[0])
        for writing in loose:
            raise Mismatch(f"the words {quote(writing.text)} are in no box and on no arrow.")


def _shows(colour: str) -> bool:
    try:
        return min(bytes.fromhex(colour.removeprefix("#")), default=255) < _PALEST
    except ValueError:
        return False
