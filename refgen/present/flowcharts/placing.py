"""Gives each slot its place across the page: arrows straight where the width allows, else short.

A layout library would make the chart as wide as it likes. Here a column's width is given, so the
arrows are straightened one by one, the most telling first, for as long as the chart still fits.
"""

from collections import Counter

from refgen.present.flowcharts.nodes import Edge
from refgen.present.flowcharts.rows import GAP, Link, Rows, Slot
from refgen.present.rooms import EM

_ROUNDS = 8
Places = dict[Slot, int]


def place_across(rows: Rows, most: int) -> int:
    """Sets each slot's and node's `x`, and gives the width that they take."""
    placer = _Placer(rows, max(most, rows.least_width))
    placer.straighten()
    placer.draw_together()
    left, right = placer.edges(placer.x)
    for slot, x in placer.x.items():
        slot.x = x - left
        for node, offset in slot.members:
            node.x = slot.x + offset
    _slide_ends(rows)
    return right - left


def _leaving(link: Link) -> int:
    """How far right of its top slot's `x` a link starts."""
    return dict(link.top.members)[link.edge.source] + link.edge.port if link.edge else 0


class _Placer:
    def __init__(self, rows: Rows, most: int) -> None:
        self.rows, self.most = rows, most
        self.spans = {slot: slot.span for row in rows.rows for slot in row}
        self.x: Places = {}
        # By direction: the slots that each pushes, and the least distance to each.
        self.pushes: dict[int, dict[Slot, list[tuple[Slot, int]]]] = {
            way: {slot: [] for slot in self.spans} for way in (-1, 1)
        }
        self.loose: list[tuple[Slot, Slot, int]] = []
        for row in rows.rows:
            for before, slot in zip([None, *row], row, strict=False):
                self.x[slot] = -self.spans[slot][0]
                if before:
                    self._keep_apart(before, slot, self.spans[before][1] + GAP + self.x[slot])
                    self.x[slot] += self.x[before] + self.spans[before][1] + GAP

    def _keep_apart(self, left: Slot, right: Slot, least: int) -> None:
        self.pushes[1][left].append((right, least))
        self.pushes[-1][right].append((left, least))

    def edges(self, x: Places) -> tuple[int, int]:
        rows = self.rows.rows
        left = min(x[row[0]] + self.spans[row[0]][0] for row in rows if row)
        return left, max(x[row[-1]] + self.spans[row[-1]][1] for row in rows if row)

    def _moved(self, slot: Slot, by: int) -> Places | None:
        """The places once this slot has moved and pushed others. None if they no longer fit."""
        way, x, waiting = 1 if by > 0 else -1, self.x | {slot: self.x[slot] + by}, [slot]
        for pusher in waiting:
            for other, least in self.pushes[way][pusher]:
                if way * (x[other] - x[pusher]) < least:
                    x[other] = x[pusher] + way * least
                    waiting.append(other)
        left, right = self.edges(x)
        return x if right - left <= self.most else None

    def straighten(self) -> None:
        arrivals = Counter(link.bottom for link in self.rows.links)
        ranked = [(_urgency(link, arrivals[link.bottom]), link) for link in self.rows.links]
        straight: set[Slot] = set()
        for urgency, link in sorted(ranked, key=lambda each: -each[0]):
            top, bottom, offset = link.top, link.bottom, _leaving(link)
            if urgency and bottom not in straight and self._line_up(top, bottom, offset):
                straight.add(bottom)
            else:
                self.loose.append((top, bottom, offset))
        for edge, way in self.rows.passes.items():
            if edge.back:
                ends = self.rows.slots[edge.source], self.rows.slots[edge.target]
                self.loose += [(ends[0], way[0], 0), (ends[1], way[-1], 0)]

    def _line_up(self, top: Slot, bottom: Slot, offset: int) -> bool:
        """All stands as far left as it can, so only the one on the left can give way."""
        off = self.x[top] + offset - self.x[bottom]
        mover, stayer = (bottom, top) if off > 0 else (top, bottom)
        x = self._moved(mover, abs(off))
        if x is None or x[stayer] != self.x[stayer]:
            return False
        self.x = x
        self._keep_apart(top, bottom, offset)
        self._keep_apart(bottom, top, -offset)
        return True

    def _strain(self, x: Places) -> int:
        return sum((x[top] + offset - x[bottom]) ** 2 for top, bottom, offset in self.loose)

    def draw_together(self) -> None:
        """Each bent arrow pulls at its ends like a spring."""
        strain = self._strain(self.x)
        for _ in range(_ROUNDS):
            before = strain
            for slot in dict.fromkeys(end for link in self.loose for end in link[:2]):
                by = self._pull(slot)
                for step in filter(None, (by, by // 2, by // 4)):
                    if (x := self._moved(slot, step)) and (eased := self._strain(x)) < strain:
                        self.x, strain = x, eased
                        break
            if strain == before:
                break

    def _pull(self, slot: Slot) -> int:
        """On this slot and all that are lined up with it."""
        group = [slot]
        for each in group:
            back = self.pushes[-1][each]
            tied = (other for other, least in self.pushes[1][each] if (other, -least) in back)
            group += [other for other in dict.fromkeys(tied) if other not in group]
        pulls = [
            (self.x[top] + offset - self.x[bottom]) * (1 if bottom in group else -1)
            for top, bottom, offset in self.loose
            if (top in group) != (bottom in group)
        ]
        return round(sum(pulls) / len(pulls)) if pulls else 0


def _urgency(link: Link, arrivals: int) -> int:
    """How much it matters that this link is straight. Those of a fork look best spread evenly."""
    edge, into_node = link.edge, link.bottom.node is not None
    if edge is None:
        return 2 if into_node else 6
    if edge.port:
        return 0 if into_node and link.bottom.node and link.bottom.node.reach else 1
    if arrivals == 1:
        return 5
    return 4 if edge.source is link.top.node else 1


def _slide_ends(rows: Rows) -> None:
    """Where an arrow is nearly straight, it leaves or enters its box off the middle instead."""
    for link in rows.links:
        if link.edge and _may_leave_at(link.top, link.edge, link.bottom.x - link.edge.source.x):
            link.edge.port = link.bottom.x - link.edge.source.x
    offsets: dict[Slot, list[int]] = {}
    for link in rows.links:
        offsets.setdefault(link.bottom, []).append(link.top.x + _leaving(link) - link.bottom.x)
    for slot, each in offsets.items():
        nearest = min(each, key=abs)
        if slot.node and abs(nearest) <= min(slot.node.reach, 3 * EM // 2):
            slot.node.entry = nearest


def _may_leave_at(slot: Slot, edge: Edge, port: int) -> bool:
    node = edge.source
    others = [other for other in slot.going_down(node) if other is not edge]
    is_inside = abs(port) <= min(node.reach, (node.width - edge.label.width) // 2)
    is_clear = all(
        (port - other.port) * (1 if edge.port > other.port else -1) * 2
        >= edge.breadth + other.breadth
        for other in others
    )
    return is_inside and is_clear and (bool(others) or abs(port) <= 3 * EM // 2)
