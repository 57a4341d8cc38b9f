"""A card as it is printed: words, tables and lists, with nothing left to decide."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import field
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from refgen.frozen import frozen
from refgen.values.ranges import Match
from refgen.values.rich import Element, Words

if TYPE_CHECKING:
    from refgen.present.calculators import PrintedCalculator
    from refgen.present.diagrams import PrintedDiagram
    from refgen.present.flowcharts import PrintedChart


class Cell(NamedTuple):
    words: Words
    # Class names: `text` for words that read from the left, `chance`, `ref`, `amount`, a tint,
    # and `section` or `remark` for a cell as wide as its table.
    style: str = ""
    header: bool = False
    across: int = 1
    down: int = 1


Row = tuple[Cell, ...]


# A row and a column of a table's body, counted as if no cell spanned.
Spot = tuple[int, int]


class Stretch(NamedTuple):
    """The cells, from `first` to `last`, that a player reads for some inputs."""

    matches: dict[str, Match]
    first: Spot
    last: Spot


@frozen
class CellTable:
    form: ClassVar[str] = "table"
    # table, grid, modifiers or odds.
    style: str
    head: tuple[Row, ...]
    body: tuple[Row, ...]
    span_first: bool = False
    # The percent of the width for each column of a grid, so that they come out equal.
    column_share: int = 0
    # In the order in which they are tried.
    stretches: tuple[Stretch, ...] = field(default=(), compare=False, repr=False)

    def rows(self) -> Iterator[Row]:
        """The body, with a repeated first cell spanning its rows."""
        if not self.span_first:
            yield from self.body
            return
        for first, run in groupby(self.body, key=lambda row: row[0]):
            top, *rest = run
            if not top[1:]:  # a section's heading, or a remark
                yield from (top, *rest)
                continue
            spanning = first._replace(down=len(rest) + 1, style=f"{first.style} spanning".strip())
            yield spanning, *top[1:]
            yield from (row[1:] for row in rest)


class Item(NamedTuple):
    # A step's number, a mark, a code or a term; empty for a bullet.
    lead: str
    words: Words
    depth: int = 0
    anchor: str = ""
    style: str = ""


@frozen
class ItemList:
    form: ClassVar[str] = "items"
    # strip, steps, clauses, walk, legend, notes, terms or rulings.
    style: str
    items: tuple[Item, ...]


@frozen
class Paragraph:
    """One paragraph, list or other block of an author's Markdown."""

    form: ClassVar[str] = "text"
    element: Element


@frozen
class Sentence:
    """A sentence of ours. `given`, `shows` and `lead` belong to what follows them."""

    form: ClassVar[str] = "line"
    # given, shows, lead, remark or result.
    style: str
    words: Words


@frozen
class Figure:
    form: ClassVar[str] = "figure"
    diagram: PrintedDiagram


@frozen
class Form:
    form: ClassVar[str] = "form"
    calculator: PrintedCalculator


@frozen
class Chart:
    form: ClassVar[str] = "chart"
    flowchart: PrintedChart


Part = Chart | CellTable | ItemList | Paragraph | Sentence | Figure | Form


@frozen
class PrintedBlock:
    # The block's key, such as text or rule, or foot for the rulings at a card's foot.
    kind: str
    title: str
    ref: str
    parts: tuple[Part, ...]


@frozen
class PrintedCard:
    id: str
    # Each title, with its section number as printed.
    titles: tuple[tuple[str, str], ...]
    colour: str
    revision: str
    wide: bool
    sections: tuple[PrintedBlock, ...]
    fingerprint: str
    subtitle: str = ""
    classes: str = ""

    @property
    def has_chart(self) -> bool:
        return any(isinstance(part, Chart) for block in self.sections for part in block.parts)
