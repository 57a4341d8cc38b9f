"""The outlines and the words of nodes and arrows that have been placed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import assert_never

from refgen.present.flowcharts.nodes import INSETS, Edge, Node
from refgen.present.flowcharts.printed import Drawing, Outline, Point, Writing
from refgen.present.flowcharts.routing import HEAD

# Left bare all round, for the thickness of the lines.
MARGIN = 2
_HALF_HEAD = 4
_CORNER = 7
# How far along its tangent a curve's handle lies, for a quarter of a circle.
_CIRCULAR = 0.55


def drawing_of(nodes: Sequence[Node], width: int, height: int) -> Drawing:
    edges = [edge for node in nodes for edge in node.edges]
    outlines = [outline for edge in edges for outline in _arrow(edge)]
    outlines += [Outline("plate", _plate(edge)) for edge in edges if edge.label.words]
    outlines += [Outline(node.kind, _shape(node)) for node in nodes]
    writings = tuple(writing for node in nodes for writing in _writings(node))
    # Arrows that run together share a head.
    return Drawing(
        width + 2 * MARGIN, height + 2 * MARGIN, tuple(dict.fromkeys(outlines)), writings
    )


def _writings(node: Node) -> Iterator[Writing]:
    own = "letter" if node.kind == "connector" else "box", node.text, (node.x, node.y)
    labels = (("label", edge.label, edge.label_at) for edge in node.edges)
    for kind, (words, width, height), (x, y) in (own, *labels):
        if words:
            left, top = x - width // 2 + MARGIN, y - height // 2 + MARGIN
            yield Writing(kind, words, left, top, width, height)


def _path(letter: str, *points: tuple[float, float]) -> str:
    return letter + " ".join(
        f"{round(x + MARGIN, 1):g} {round(y + MARGIN, 1):g}" for x, y in points
    )


def _polygon(first: Point, *others: Point) -> str:
    return _path("M", first) + _path("L", *others) + "Z"


def _shape(node: Node) -> str:
    left, right = node.x - node.width // 2, node.x + node.width // 2
    top, foot, inset = (
        node.y - node.height // 2,
        node.y + node.height // 2,
        INSETS.get(node.kind, 0),
    )
    match node.kind:
        case "question":
            upper = (left, node.y), (left + inset, top), (right - inset, top)
            return _polygon(*upper, (right, node.y), (right - inset, foot), (left + inset, foot))
        case "roll":
            return _polygon((left + inset, top), (right, top), (right - inset, foot), (left, foot))
        case "action":
            return _polygon((left, top), (right, top), (right, foot), (left, foot))
        case "end":
            return _rounded(left, top, right, foot, inset)
        case "start" | "connector":
            return _rounded(left, top, right, foot, node.width // 2)
    assert_never(node.kind)


def _rounded(left: int, top: int, right: int, foot: int, radius: int) -> str:
    corners = [(left, top), (right, top), (right, foot), (left, foot)]
    d = ""
    for index, corner in enumerate(corners):
        start = _towards(corner, corners[index - 1], radius)
        end = _towards(corner, corners[(index + 1) % 4], radius)
        handles = (_towards(each, corner, radius * _CIRCULAR) for each in (start, end))
        d += _path("L" if d else "M", start) + _path("C", *handles, end)
    return d + "Z"


def _towards(start: tuple[float, float], goal: Point, by: float) -> tuple[float, float]:
    share = by / _length(start, goal)
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share


def _length(one: tuple[float, float], other: tuple[float, float]) -> float:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _arrow(edge: Edge) -> tuple[Outline, Outline]:
    """Its corners are rounded, so that where two lines meet one can see which way each goes."""
    points = [
        edge.points[0],
        *(after for before, after in pairwise(edge.points) if before != after),
    ]
    d = _path("M", points[0])
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        radius = min(_CORNER, _length(before, corner) / 2, _length(corner, after) / 2)
        d += _path("L", _towards(corner, before, radius))
        d += _path("C", corner, corner, _towards(corner, after, radius))
    tip = points[-1]
    x, y = map(round, _towards(tip, points[-2], HEAD))
    across, down = (_HALF_HEAD, 0) if x == tip[0] else (0, _HALF_HEAD)
    head = _polygon(tip, (x - across, y - down), (x + across, y + down))
    return Outline("line", d + _path("L", (x, y))), Outline("head", head)


def _plate(edge: Edge) -> str:
    """It hides the line behind a label."""
    (x, y), across, down = edge.label_at, edge.label.width // 2 + 1, edge.label.height // 2 - 1
    left, right, top, foot = x - across, x + across, y - down, y + down
    return _polygon((left, top), (right, top), (right, foot), (left, foot))
