"""The things to draw for some of a chart's boxes, each with its size."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from refgen.frozen import frozen
from refgen.model.flows import BoxKind
from refgen.present.flowcharts.lettering import LINE, Lettered
from refgen.present.flowcharts.printed import ChartBox, Point
from refgen.present.rooms import EM

NodeKind = BoxKind | Literal["start", "connector"]
# How far a box's top and bottom edges stop short of its sides.
INSETS: dict[NodeKind, int] = {"question": 14, "roll": 12, "action": 0, "end": 17}
_PADDING: dict[NodeKind, int] = {"question": 15, "roll": 16, "action": 8, "end": 11}
_ABOVE_AND_BELOW = 6
_START, _CONNECTOR = 10, 30
_BETWEEN_LABELS = 14
_LEAST_PORT = 2 * EM


@dataclass(eq=False)
class Node:
    kind: NodeKind
    text: Lettered
    width: int
    height: int
    edges: list[Edge] = field(default_factory=list)
    # Its middle.
    x: int = 0
    y: int = 0
    # How far right of the middle the arrows come in.
    entry: int = 0

    @property
    def reach(self) -> int:
        """How far from the middle an arrow may meet its top or bottom."""
        return self.width // 2 - INSETS[self.kind] - EM // 2 if self.kind in INSETS else 0


@dataclass(eq=False)
class Edge:
    source: Node
    target: Node
    label: Lettered = field(default_factory=Lettered)
    back: bool = False
    # How far right of its source's middle it leaves.
    port: int = 0
    points: list[Point] = field(default_factory=list)
    label_at: Point = (0, 0)

    @property
    def breadth(self) -> int:
        """What it needs of its source's bottom edge."""
        return max(self.label.width + _BETWEEN_LABELS, _LEAST_PORT)


@frozen
class SizedBox:
    box: ChartBox
    text: Lettered
    labels: tuple[Lettered, ...]


def nodes_for(boxes: Sequence[SizedBox], part: range, letters: Mapping[int, str]) -> list[Node]:
    """Each comes before those that it leads to. An arrow to or from another part is a connector."""
    own = {index: _box_node(boxes[index]) for index in part}
    entered = {a.to for at, each in enumerate(boxes) if at not in part for a in each.box.arrows}
    nodes = []
    for index, node in own.items():
        ways_in = [Node("start", Lettered(), _START, _START)] if index == 0 else []
        ways_in += [_connector(letters.get(index, ""))] if index in entered else []
        for way_in in ways_in:
            way_in.edges.append(Edge(way_in, node))
        nodes += [*ways_in, node]
        for arrow, label in zip(boxes[index].box.arrows, boxes[index].labels, strict=True):
            if arrow.to not in part:
                nodes.append(_connector(letters.get(arrow.to, "")))
            target, back = own.get(arrow.to, nodes[-1]), arrow.back and arrow.to in part
            node.edges.append(Edge(node, target, label, back))
        if node.edges[1:] or any(edge.label.words for edge in node.edges):
            labels = sum(edge.breadth for edge in node.edges)
            node.width = max(node.width, _even(labels + 2 * INSETS[node.kind] - EM // 2))
    return nodes


def _box_node(sized: SizedBox) -> Node:
    kind, text = sized.box.kind, sized.text
    # The corners of a shape are cut, and a tall text comes nearer to them.
    padding = _PADDING[kind] + (2 if kind != "action" and text.height > LINE else 0)
    width, height = max(text.width + 2 * padding, 3 * EM), text.height + 2 * _ABOVE_AND_BELOW
    return Node(kind, text, _even(width), _even(height))


def _connector(letter: str) -> Node:
    across = _CONNECTOR + 10 * len(letter[1:])
    return Node("connector", Lettered(letter, across, LINE), across, across)


def _even(length: int) -> int:
    return length + length % 2
