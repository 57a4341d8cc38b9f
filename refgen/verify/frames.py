"""Where a player would put a finger in a card's tables, to compare a calculator's frames with."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from refgen.engine.account import LookUp
from refgen.model.cards import RuleBlock
from refgen.values.ranges import Cuts, Match, bits
from refgen.verify.read.parts import ReadCell, ReadTable

Frame = tuple[str, str]


class Reading(NamedTuple):
    """What is printed at the head of some cells, and those of them that have an anchor."""

    matches: Mapping[str, Match]
    frame: Frame


def reading(matches: Mapping[str, Match], cells: Sequence[ReadCell]) -> Reading:
    first = next((cell.anchor for cell in cells if cell.anchor), "")
    return Reading(matches, (first, cells[-1].anchor))


class _Table:
    def __init__(self, block: RuleBlock, readings: list[Reading]) -> None:
        self.block, self.readings = block, readings

    @cached_property
    def _cuts(self) -> dict[str, Cuts]:
        types = self.block.rule.inputs
        every = {n: [each.matches[n] for each in self.readings] for n in self.readings[0].matches}
        return {name: Cuts(types[name], matches) for name, matches in every.items()}

    def frame(self, look_up: LookUp) -> Frame | None:
        (rule, inputs), block = look_up, self.block
        if rule != block.rule.name or any(inputs[n] != value for n, value in block.given.items()):
            return None
        lines = (1 << len(self.readings)) - 1
        for name, cuts in self._cuts.items():
            lines &= cuts.holding(inputs[name])
        return next((self.readings[line].frame for line in bits(lines)), None)


class CardTables:
    """A project's own template may give the cells no anchors, and then no frame shows."""

    def __init__(self) -> None:
        self._tables: list[_Table] = []
        self._anchors: Counter[str] = Counter()

    @property
    def have_anchors(self) -> bool:
        return bool(self._anchors)

    def note_anchors(self, table: ReadTable) -> None:
        cells = {cell for row in (*table.head, *table.body) for cell in row if cell.anchor}
        self._anchors.update(cell.anchor for cell in cells)

    def add(self, block: RuleBlock, readings: Iterable[Reading]) -> None:
        if self.have_anchors:
            self._tables.append(_Table(block, list(readings)))

    def frames(self, look_ups: Iterable[LookUp]) -> frozenset[Frame]:
        found = (table.frame(look_up) for look_up in look_ups for table in self._tables)
        return frozenset(filter(None, found))

    def is_plain(self, frame: Frame) -> bool:
        """Whether just one cell has each of its anchors."""
        return all(self._anchors[name] == 1 for name in frame)
