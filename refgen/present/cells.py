"""The cells, headers and legends that every kind of table is made of."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, groupby
from typing import TypeVar

from refgen.model.prose import Note
from refgen.plan.labels import NOTHING, header, unit_in_header
from refgen.present.printed import (
    Cell,
    CellTable,
    Element,
    Item,
    ItemList,
    Part,
    Row,
    Sentence,
    Words,
)
from refgen.present.prose import Writer, led
from refgen.values.dice import Die
from refgen.values.ranges import Match, union
from refgen.values.runtime import Value
from refgen.values.types import INTEGER, Type

Result = TypeVar("Result")
Matches = tuple[Match, ...]

TINTS = 8
# A column with longer cells than this reads from the left.
_SHORT = 16


class Cells:
    """Makes one card's cells, and remembers the codes that its legends still owe."""

    def __init__(self, writer: Writer) -> None:
        self.writer, self.spell = writer, writer.engine.spell
        self.chance_title = Cell(self.spell.say("Chance"), "chance", header=True)
        self._owed: dict[Type, set[str]] = {}
        self._explained: set[tuple[str, str]] = set()

    def input(self, match: Match, type: Type, notes: Iterable[Note] = ()) -> Cell:
        self.owe(type, match.words)
        words = self.spell.match(match, type)
        # A line may break after a dash, which would cut a range in two.
        style = "range" if len(match.spans) == 1 and " " not in words else ""
        return Cell(
            self.writer.marked(words, notes), "any" if match.anything else style, header=True
        )

    def output(self, value: Value, type: Type, notes: Iterable[Note] = ()) -> Cell:
        words = self.spell.value(value, type, unit=not unit_in_header(type)) or NOTHING
        self.owe(type, [value])
        return Cell(self.writer.marked(words, notes), tint(value, type))

    def chance(self, die: Die, match: Match) -> Cell:
        return Cell(self.spell.percent(chance_of(die, match)), "chance")

    def shows(self, what: str) -> Part:
        # Translators: Leads a line that says what the cells of a table hold.
        return led("shows", self.spell.say("Shows:"), what)

    def given(self, values: Mapping[str, Value], types: Mapping[str, Type]) -> list[Part]:
        # Translators: Leads a line of the inputs that are held fixed.
        return [led("given", self.spell.say("Given:"), self.named(values, types))] if values else []

    def stops(self, rule: str, cases: Iterable[Mapping[str, Value]]) -> list[Part]:
        """What goes under the odds of these cases, if a die explodes in them."""
        sentences = self.spell.stops(self.writer.engine.explosions(rule, cases))
        return [Sentence("remark", " ".join(sentences))] if sentences else []

    def named(self, values: Mapping[str, Value], types: Mapping[str, Type]) -> Words:
        """Several values in a line, each after its label."""
        pieces: list[str | Element] = []
        for name, value in values.items():
            self.owe(types[name], [value])
            label = Element("label", self.spell.language.label(types[name].full_label(name)))
            pieces += ["; ", label, f" {self.spell.value(value, types[name])}"]
        return tuple(pieces[1:])

    def owe(self, type: Type, values: Iterable[Value]) -> None:
        for value in values:
            if type.item and isinstance(value, tuple):
                self.owe(type.item, value)
            elif type.legend and isinstance(value, str) and value in type.legend_entries:
                self._owed.setdefault(type, set()).add(value)

    def legend(self) -> list[Part]:
        """The codes printed since the last legend that the card has not explained yet."""
        items = []
        for type, codes in self._owed.items():
            for code, meaning in type.legend_entries.items():
                if code in codes and (code, meaning) not in self._explained:
                    self._explained.add((code, meaning))
                    items.append(Item(str(code), meaning, style=tint(code, type)))
        self._owed.clear()
        return [ItemList("legend", tuple(items))] if items else []

    def head(
        self, left: Sequence[Cell], outputs: Mapping[str, Type], notes: Mapping[str, Iterable[Note]]
    ) -> tuple[Row, ...]:
        """One header row, or two when some outputs share a group."""
        tiers = 2 if any(type.group for type in outputs.values()) else 1
        top, bottom = [cell._replace(down=tiers) for cell in left], []
        for group, run in groupby(outputs.items(), key=lambda field: field[1].group):
            cells = [self.title(name, type, notes.get(name, ())) for name, type in run]
            if group:
                top.append(Cell(group, "group", header=True, across=len(cells)))
                bottom += cells
            else:
                top += [cell._replace(down=tiers) for cell in cells]
        return (tuple(top), tuple(bottom))[:tiers]

    def title(self, name: str, type: Type, notes: Iterable[Note] = (), input: bool = False) -> Cell:
        return Cell(self.writer.marked(header(name, type, input), notes), header=True)


def tint(value: Value, type: Type) -> str:
    if not (type.legend and isinstance(value, str) and value in type.legend_entries):
        return ""
    return f"tint{list(type.legend_entries).index(value) % TINTS}"


def chance_of(die: Die, match: Match) -> Fraction:
    if match.anything:
        return Fraction(1)
    ways = sum(die.ways.get(word, 0) for word in match.words)
    # Spans are joined first, since an author's list of them may overlap.
    for low, high, _, _ in union(INTEGER, [Match(match.spans)]).spans:
        faces, running = _running_ways(die)
        start = 0 if low is None else bisect_left(faces, low)
        end = len(faces) if high is None else bisect_right(faces, high)
        ways += running[end] - running[start]
    return Fraction(ways, die.total)


@lru_cache(maxsize=64)
def _running_ways(die: Die) -> tuple[list[int], list[int]]:
    faces = sorted(die.ways)
    return faces, [0, *accumulate(die.ways[face] for face in faces)]


def two_tiers(left: Sequence[Cell], across: Cell, columns: Sequence[Cell]) -> tuple[Row, ...]:
    """The head of a grid: what runs across stands over its columns."""
    spanning = across._replace(style="group", across=len(columns))
    return (*(cell._replace(down=2) for cell in left), spanning), tuple(columns)


def merged(
    types: Sequence[Type], rows: Iterable[tuple[Matches, Result]]
) -> list[tuple[Matches, Result]]:
    """Neighbours that give the same result and differ in one input become one row."""
    kept: list[tuple[Matches, Result]] = []
    for matches, result in rows:
        while kept and kept[-1][1] == result and (both := _both(types, kept[-1][0], matches)):
            matches = both
            kept.pop()
        kept.append((matches, result))
    return kept


def _both(types: Sequence[Type], first: Matches, second: Matches) -> Matches:
    differing = [index for index, match in enumerate(first) if match != second[index]]
    # Free text may hold commas, so a list of it could not be read.
    if len(differing) != 1 or types[index := differing[0]].kind == "text":
        return ()
    type = types[index]
    match = union(type, [first[index], second[index]])
    if types[1:] and not type.numeric and len(match.words) == len(type.domain or ()):
        match = Match(anything=True)
    return (*first[:index], match, *first[index + 1 :])


def aligned(table: CellTable) -> CellTable:
    """The table with its wordy columns set from the left."""
    width = len(table.body[0])
    full = [row for row in table.body if len(row) == width]
    wordy = [any(len(_first_words(row[i])) > _SHORT for row in full) for i in range(width)]
    if not any(wordy):
        return table

    def styled(row: Row) -> Row:
        if len(row) != width:
            return row
        return tuple(
            cell._replace(style=f"{cell.style} text".strip()) if left else cell
            for cell, left in zip(row, wordy, strict=True)
        )

    head = table.head if table.head[1:] else tuple(map(styled, table.head))
    return CellTable(table.style, head, tuple(map(styled, table.body)), table.span_first)


def _first_words(cell: Cell) -> str:
    return cell.words if isinstance(cell.words, str) else str(cell.words[0])
