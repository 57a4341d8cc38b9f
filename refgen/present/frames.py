"""The frame that an answer draws round the row or cell of the card's table that it came from.

No selector can tell which answer is showing. So each answer holds its own frame, which shows when
it does, and which CSS anchors to two of the table's cells.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from refgen.engine.account import LookUp
from refgen.model.cards import RuleBlock
from refgen.present.matrix import placed
from refgen.present.printed import Cell, CellTable, Spot
from refgen.values.ranges import Cuts
from refgen.values.runtime import Value

# The names of the first and the last cell in it.
Frame = tuple[str, str]


class _Framed(NamedTuple):
    given: Mapping[str, Value]
    cuts: dict[str, Cuts]
    frames: list[Frame]


class Frames:
    """For the tables of one card."""

    def __init__(self) -> None:
        self._tables: dict[str, list[_Framed]] = defaultdict(list)

    def anchored(self, index: int, block: RuleBlock, table: CellTable) -> CellTable:
        """The table, with a class such as at-2-5-1 on each cell that a frame may touch."""
        ends = {spot for stretch in table.stretches for spot in (stretch.first, stretch.last)}
        names: dict[Spot, str] = {}

        def named(row: int, column: int, cell: Cell) -> Cell:
            own = ends.intersection((row, column + step) for step in range(cell.across))
            names.update(dict.fromkeys(own, name := f"at-{index}-{row}-{column}"))
            return cell._replace(style=f"{cell.style} {name}".strip()) if own else cell

        rows = enumerate(placed(table.body))
        body = tuple(tuple(named(row, *each) for each in cells) for row, cells in rows)
        cuts = {
            name: Cuts(type, [stretch.matches[name] for stretch in table.stretches])
            for name, type in block.rule.inputs.items()
            if name not in block.given
        }
        frames = [(names[stretch.first], names[stretch.last]) for stretch in table.stretches]
        self._tables[block.rule.name].append(_Framed(block.given, cuts, frames))
        return replace(table, body=body)

    def around(self, look_ups: Iterable[LookUp]) -> tuple[Frame, ...]:
        found = set()
        for rule, inputs in look_ups:
            for given, cuts, frames in self._tables.get(rule, ()):
                held = (1 << len(frames)) - 1 if given.items() <= inputs.items() else 0
                for name, own in cuts.items():
                    held &= own.holding(inputs[name])
                if held:
                    found.add(frames[(held & -held).bit_length() - 1])
        return tuple(sorted(found))
