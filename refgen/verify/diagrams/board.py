"""Finds which hex each word and shape of a drawing lies in, from its outlines and edge labels."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import dist

from refgen.values.hexes import OFF, hex_name, position
from refgen.verify.read.parts import Label, ReadFigure, ReadShape
from refgen.verify.read.text import DOUBT, Mismatch, folded, quote

Point = tuple[float, float]
# Shares of the way from a hex's centre to a side: how far a baseline lies under the middle of its
# text, and how near two things are to count as being in one place.
_DROP, _NEAR = 0.22, 0.12


class ReadBoard:
    def __init__(self, figure: ReadFigure) -> None:
        if doubted := next((each for each in figure.labels if DOUBT in each.text), None):
            raise Mismatch(f"The diagram has {quote(doubted.text)}.")
        self.shapes = [shape for shape in figure.shapes if shape.points[1:]]
        outlines = [shape for shape in self.shapes if shape.stroke and not shape.fill]
        if not outlines:
            raise Mismatch("The diagram has no hex outlines.")
        xs, ys = zip(*max(outlines, key=_area).points, strict=True)
        self.left, self.top, self.right, self.bottom = min(xs), min(ys), max(xs), max(ys)
        letters = [
            t for t in figure.labels if t.y < self.top and re.fullmatch("[A-Z]{1,2}", t.text)
        ]
        numbers = [
            t for t in figure.labels if t.x < self.left and re.fullmatch("[1-9][0-9]*", t.text)
        ]
        letters.sort(key=lambda label: label.x)
        numbers.sort(key=lambda label: label.y)
        self.columns = _in_a_run([position(f"{t.text}1")[0] for t in letters], "column letters")
        self.rows = _in_a_run([int(t.text) - 1 for t in numbers], "row numbers")
        self.pitch = 3 * (self.right - self.left) / (3 * len(self.columns) + 1)
        staggered = any(column % 2 for column in self.columns)
        self.rise = (self.bottom - self.top) / (2 * len(self.rows) + staggered)
        if not 0.5 < self.rise / max(self.pitch, 1e-9) < 0.7:
            raise Mismatch("The diagram's edge labels do not fit its hexes.")
        self.hexes = {
            hex_name(x, 2 * y): self._centre(x, 2 * y + x % 2)
            for x in self.columns
            for y in self.rows
        }
        self._check_labels(letters, numbers)
        self.texts = self._placed([t for t in figure.labels if t not in (*letters, *numbers)])

    def _centre(self, column: int, down: int) -> Point:
        x = self.left + (column - self.columns[0] + 2 / 3) * self.pitch
        return x, self.top + (down - 2 * self.rows[0] + 1) * self.rise

    def _check_labels(self, letters: list[Label], numbers: list[Label]) -> None:
        first = self.columns[0]
        across = (
            abs(t.x - self._centre(x, 0)[0]) for t, x in zip(letters, self.columns, strict=True)
        )
        down = (
            abs(t.y - _DROP * self.rise - self._centre(first, 2 * y + first % 2)[1])
            for t, y in zip(numbers, self.rows, strict=True)
        )
        if max(*across, *down) > self.rise / 2:
            raise Mismatch("The diagram's edge labels do not line up with its hexes.")

    def hex_at(self, point: Point) -> str:
        """The hex that a point lies in, or `off`."""
        guess = self.columns[0] + round((point[0] - self.left) / self.pitch - 2 / 3)
        level = 2 * self.rows[0] + round((point[1] - self.top) / self.rise - 1)
        around = [(guess + x, level + y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
        real = (place for place in around if place[0] % 2 == place[1] % 2)
        column, down = min(real, key=lambda place: dist(self._centre(*place), point))
        return hex_name(column, down) if column in self.columns and down // 2 in self.rows else OFF

    def _placed(self, labels: list[Label]) -> dict[str, list[str]]:
        """The words in each hex, and beyond each edge."""
        found = defaultdict(list)
        for label in labels:
            x, y = label.x, label.y - _DROP * self.rise
            beyond = {
                "north": y < self.top,
                "south": y > self.bottom,
                "west": x < self.left,
                "east": x > self.right,
            }
            edge = next((edge for edge, out in beyond.items() if out), "")
            found[edge or self.hex_at((x, y))].append(folded(label.text))
        return dict(found)

    def _centred_in(self, point: Point) -> str:
        name = self.hex_at(point)
        return name if name != OFF and dist(self.hexes[name], point) < _NEAR * self.rise else ""

    def arrows(self) -> list[tuple[list[str], str]]:
        """Each line that runs from the centre of a hex into another: its hexes, and its ink."""
        found = []
        for shape in self.shapes:
            if shape.stroke and any(map(self._centred_in, shape.points)):
                line = [self.hex_at(point) for point in shape.points]
                if len(set(line)) > 1:
                    hexes = line[:-3] if self._has_head(shape.points) else [*line, "no head"]
                    found.append((hexes, shape.stroke))
        return found

    def _has_head(self, points: Sequence[Point]) -> bool:
        """After its tip, a line draws one barb, comes back, and draws the other."""
        if len(points) < 5:
            return False
        before, tip, barb, again, other = points[-5:]
        trailing = all(dist(before, each) < dist(before, tip) for each in (barb, other))
        return trailing and dist(tip, again) < _NEAR * self.rise < dist(barb, other)

    def fills(self) -> dict[str, str]:
        """The colour of each hex that is shaded."""
        hexagons = (shape for shape in self.shapes if shape.fill and len(shape.points) == 6)
        return {name: s.fill for s in hexagons if (name := self._centred_in(_middle(s.points)))}

    def inks(self) -> set[tuple[str, str]]:
        """Each hex with the colour of a line that starts in it."""
        return {(self.hex_at(s.points[0]), s.stroke) for s in self.shapes if s.stroke}

    def marked_sides(self) -> dict[frozenset[str], set[str]]:
        """The colours along or across each side, which goes by the hexes that share it."""
        found = defaultdict(set)
        for shape in self.shapes:
            if shape.stroke and len(shape.points) == 2:
                middle = _middle(shape.points)
                near = (n for n, at in self.hexes.items() if dist(at, middle) < 1.15 * self.rise)
                found[frozenset(near)].add(shape.stroke)
        return found


def _area(shape: ReadShape) -> float:
    xs, ys = zip(*shape.points, strict=True)
    return float((max(xs) - min(xs)) * (max(ys) - min(ys)))


def _middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _in_a_run(indexes: list[int], what: str) -> range:
    if not indexes or any(later != earlier + 1 for earlier, later in pairwise(indexes)):
        raise Mismatch(f"The diagram's {what} are missing or out of order.")
    return range(indexes[0], indexes[-1] + 1)
