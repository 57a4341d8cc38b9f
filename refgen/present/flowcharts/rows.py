"""Sets a chart's nodes in rows, and has fast-sugiyama order each row so that few arrows cross.

An arrow that passes a row takes a slot in it, so it can meet no box. Arrows to the same box share
that slot, and so run together.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from random import Random
from typing import NamedTuple

from refgen.present.flowcharts.lettering import LINE
from refgen.present.flowcharts.nodes import Edge, Node
from refgen.present.rooms import EM

GAP = 24
# Of an arrow to a box beside its question: the longest label, and the line around the label.
_SIDE_LABEL, _SIDE_LINE = 4 * EM, 30
# Between a box and the labels under it.
STUB = 5
_ATTEMPTS = 12


@dataclass(eq=False)
class Slot:
    """One place in a row: a node, perhaps with another beside it, or else a passing arrow."""

    row: int
    node: Node | None = None
    beside: Edge | None = None
    # 1 if that other node is on the right, and -1 if on the left.
    side: int = 1
    x: int = 0

    @property
    def members(self) -> list[tuple[Node, int]]:
        """Each node, and how far right of `x` its middle is."""
        if not (self.node and self.beside):
            return [(self.node, 0)] if self.node else []
        other = self.beside.target
        apart = (self.node.width + other.width) // 2 + self.beside.label.width + _SIDE_LINE
        return [(self.node, 0), (other, self.side * apart)]

    @property
    def span(self) -> tuple[int, int]:
        """Its left and right edges, from `x`."""
        ends = [at + way * node.width // 2 for node, at in self.members for way in (-1, 1)]
        return min(ends, default=0), max(ends, default=0)

    def going_down(self, node: Node) -> list[Edge]:
        return [edge for edge in node.edges if edge is not self.beside]


class Link(NamedTuple):
    """A stretch of arrow from one row to the next. `edge` is given where it leaves a node."""

    top: Slot
    bottom: Slot
    edge: Edge | None = None


def rows_within(nodes: list[Node], width: int, sideways: bool) -> Rows:
    """With `sideways`, an answer stands beside its question wherever the width allows."""
    beside = _sideways(nodes) if sideways else {}
    while True:
        rows = Rows(nodes, beside)
        crowded = (row for row in rows.rows if _width(row) > width)
        # A box that moves down moves all that follow it, so the highest row is eased first.
        pairs = [slot for slot in next(crowded, []) if slot.node and slot.beside]
        if not pairs:
            return rows
        widest = max(pairs, key=lambda slot: _width([slot]))
        beside = {node: edge for node, edge in beside.items() if node is not widest.node}


def _width(row: list[Slot]) -> int:
    return sum(right - left + GAP for left, right in (slot.span for slot in row)) - GAP


class Rows:
    def __init__(self, nodes: list[Node], beside: dict[Node, Edge]) -> None:
        self.slots: dict[Node, Slot] = {}
        # The slots that each arrow passes, in its own direction.
        self.passes: dict[Edge, list[Slot]] = {}
        self._passing: dict[tuple[Node, int, bool], Slot] = {}
        self._rank(nodes, beside)
        for node in nodes:
            for edge in self.slots[node].going_down(node):
                self.passes[edge] = self._way(edge)
        every = [*dict.fromkeys(self.slots.values()), *self._passing.values()]
        self.rows: list[list[Slot]] = [[] for _ in range(1 + max(slot.row for slot in every))]
        for slot in every:
            self.rows[slot.row].append(slot)
        self.links = list(dict.fromkeys(link for e in self.passes for link in self._links(e)))

    def _rank(self, nodes: list[Node], beside: dict[Node, Edge]) -> None:
        """Each node stands as high as those that lead to it allow."""
        targets = {edge.target for node in nodes for edge in node.edges}
        ways_in = [node for node in nodes if node not in targets]
        rows = dict.fromkeys(nodes, 1)
        for node in (node for node in nodes if node in targets):
            slot = self.slots.setdefault(node, Slot(rows[node], node, beside.get(node)))
            for edge in (edge for edge in node.edges if not edge.back):
                rows[edge.target] = max(rows[edge.target], slot.row + 1)
                if edge is slot.beside:
                    self.slots[edge.target] = slot
        for node in ways_in:
            self.slots[node] = Slot(self.slots[node.edges[0].target].row - 1, node)

    def _way(self, edge: Edge) -> list[Slot]:
        start, end = self.slots[edge.source].row, self.slots[edge.target].row
        rows = range(start, end - 1, -1) if edge.back else range(start + 1, end)
        return [self._passing.setdefault((edge.target, row, edge.back), Slot(row)) for row in rows]

    def _links(self, edge: Edge) -> list[Link]:
        way = self.passes[edge]
        if edge.back:
            return [Link(upper, lower) for lower, upper in pairwise(way)]
        first, *others = pairwise([self.slots[edge.source], *way, self.slots[edge.target]])
        return [Link(*first, edge), *(Link(*pair) for pair in others)]

    @property
    def least_width(self) -> int:
        return max(map(_width, self.rows))

    def extent(self, row: list[Slot]) -> tuple[int, int]:
        """How far a row reaches above and below its middle, labels included."""
        above = below = 0
        for slot in row:
            for node, _ in slot.members:
                labels = (
                    STUB + edge.label.height for edge in slot.going_down(node) if edge.label.words
                )
                above = max(above, node.height // 2)
                below = max(below, node.height // 2 + max(labels, default=0))
        return above, below

    def put_in_order(self) -> None:
        """Of the library's answers and their mirror images, the one that reads best."""
        pairs, found = self._pairs(), []
        for rows in self._orders(pairs):
            crossings = _crossings(_places(rows), pairs)
            for each in (rows, [row[::-1] for row in rows]):
                found.append((crossings, self._out_of_order(_places(each)), each))
            if not crossings and found[3:]:
                break
        self.rows = min(found, key=lambda each: each[:2])[2]
        place = _places(self.rows)
        for slot in dict.fromkeys(self.slots.values()):
            self._face(slot, place)
        self.rows = [[slot for slot in row if slot in self._real] for row in self.rows[:-1]]

    def _pairs(self) -> list[tuple[Slot, Slot]]:
        """The links, and unseen slots that keep each way back near the boxes at its two ends."""
        self._real = {slot for row in self.rows for slot in row}
        self._turns: dict[Slot, Slot] = {}
        pairs = [(link.top, link.bottom) for link in self.links]
        for edge, way in ((edge, way) for edge, way in self.passes.items() if edge.back):
            under = self._turns.setdefault(way[0], Slot(way[0].row + 1))
            target = self.slots[edge.target]
            over = next(link.top for link in self.links if link.bottom is target)
            pairs += [(self.slots[edge.source], under), (way[0], under), (over, way[-1])]
        return list(dict.fromkeys(pairs))

    def _orders(self, pairs: list[tuple[Slot, Slot]]) -> Iterator[list[list[Slot]]]:
        from fast_sugiyama import from_edges

        # The library works out the rows again. One root, and a thread to each start, holds them.
        thread = [Slot(row) for row in range(-1, len(self.rows))]
        led_to = {bottom for _, bottom in pairs}
        starts = [slot for row in self.rows for slot in row if slot not in led_to]
        held = [*pairwise(thread[: 1 + max(slot.row for slot in starts)])]
        held += [(thread[slot.row], slot) for slot in starts]
        slots = list(dict.fromkeys(slot for pair in held + pairs for slot in pair))
        number = {slot: index for index, slot in enumerate(slots)}
        edges = [(number[top], number[bottom]) for top, bottom in held + pairs]
        # Its answer depends on the order that it starts from.
        chance = Random(0)
        for attempt in range(_ATTEMPTS):
            [(found, *_)] = from_edges(
                edges,
                dummy_vertices=False,
                ranking_type="up",
                crossing_minimization="median" if attempt % 2 else "barycenter",
            )
            rows: list[list[Slot]] = [[] for _ in range(len(self.rows) + 1)]
            for index, _ in sorted(found, key=lambda each: (each[1][0], each[0])):
                if (slot := slots[int(index)]) not in thread:
                    rows[slot.row].append(slot)
            yield rows
            edges = sorted(edges, key=lambda _: chance.random()) if attempt else edges[::-1]

    def _next(self, edge: Edge) -> Slot:
        way = self.passes[edge]
        return self._turns[way[0]] if edge.back else [*way, self.slots[edge.target]][0]

    def _out_of_order(self, place: dict[Slot, int]) -> int:
        """How many answers would stand left of the one that was written before them."""
        ways = (
            [place[self._next(edge)] for edge in slot.going_down(node)]
            for node, slot in self.slots.items()
        )
        return sum(before > after for way in ways for before, after in pairwise(way))

    def _face(self, slot: Slot, place: dict[Slot, int]) -> None:
        """Put the node beside it, and the ports under it, on the sides that they lead to."""

        def heading(edge: Edge) -> tuple[int, int]:
            turn = place[self.passes[edge][0]] - place[slot] if edge.back else 0
            # A way back leaves by the port that is nearest to it.
            return (turn > 0) - (turn < 0), place[self._next(edge)]

        if slot.node and slot.beside:
            [own] = map(heading, slot.going_down(slot.node))
            other = next(map(heading, slot.beside.target.edges), own)
            is_first = place[slot] == 0 and sum(s in self._real for s in self.rows[slot.row]) > 1
            slot.side = -1 if other < own or (other == own and is_first) else 1
        for node, _ in slot.members:
            _spread_ports(node, sorted(slot.going_down(node), key=heading))


def _places(rows: list[list[Slot]]) -> dict[Slot, int]:
    return {slot: index for row in rows for index, slot in enumerate(row)}


def _crossings(place: dict[Slot, int], pairs: list[tuple[Slot, Slot]]) -> int:
    by_row: dict[int, list[tuple[int, int]]] = {}
    for top, bottom in pairs:
        by_row.setdefault(top.row, []).append((place[top], place[bottom]))
    both = (two for links in by_row.values() for two in combinations(links, 2))
    return sum((top - its_top) * (foot - its_foot) < 0 for (top, foot), (its_top, its_foot) in both)


def _spread_ports(node: Node, edges: list[Edge]) -> None:
    needed = sum(edge.breadth for edge in edges)
    spare = max(0, 2 * node.reach - needed) // max(1, len(edges))
    at = -(needed + spare * len(edges))
    for edge in edges:
        # In halves, so that a lone port is right in the middle.
        edge.port = (at + edge.breadth + spare) // 2
        at += 2 * (edge.breadth + spare)


def _sideways(nodes: list[Node]) -> dict[Node, Edge]:
    """For each question of two answers, the one that can stand beside it and save a row."""
    arrivals = Counter(edge.target for node in nodes for edge in node.edges)
    depth: dict[Node, int] = {}
    for node in reversed(nodes):
        depth[node] = 1 + max((depth[e.target] for e in node.edges if not e.back), default=0)

    def suits(edge: Edge) -> bool:
        is_short = edge.label.width <= _SIDE_LABEL and edge.label.height <= LINE
        is_plain = arrivals[edge.target] == 1 and not edge.target.edges[1:]
        return is_short and is_plain and not edge.back

    def length(edge: Edge) -> int:
        return depth[edge.target]

    choices = {node: list(filter(suits, node.edges)) for node in nodes if len(node.edges) == 2}
    return {node: min(edges, key=length) for node, edges in choices.items() if edges}
