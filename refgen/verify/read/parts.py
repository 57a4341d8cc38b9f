"""What a reader sees on a page, in the same shape for HTML and PDF."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from refgen.verify.read.text import DOUBT, folded


class ItemNumber(NamedTuple):
    """What stands before an item of a list. "c." may be the third letter, or a Roman 100."""

    place: int
    letter: str = ""

    def __str__(self) -> str:
        return self.letter or str(self.place)


class ReadLine(NamedTuple):
    """A paragraph, heading or list item, with the number that a browser puts before it."""

    text: str
    number: ItemNumber | None = None


@dataclass(eq=False, slots=True)
class ReadCell:
    text: str
    rows: int = 1
    columns: int = 1
    # The name by which a calculator's frame finds it.
    anchor: str = ""


@dataclass(eq=False, slots=True)
class ReadTable:
    """A cell that spans is the same object in each place that it covers."""

    head: list[list[ReadCell]]
    body: list[list[ReadCell]]

    def has_head_of(self, other: ReadTable) -> bool:
        mine, its = ([[folded(c.text) for c in row] for row in t.head] for t in (self, other))
        return mine == its


class Label(NamedTuple):
    """Text in a drawing, at the middle of its baseline. `y` grows downwards."""

    text: str
    x: float
    y: float


class ReadShape(NamedTuple):
    """The corners of something drawn, with colours as #rrggbb, or "" for none."""

    points: tuple[tuple[float, float], ...]
    fill: str
    stroke: str


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Writing(NamedTuple):
    """Words that are laid over a drawing, and where they lie on its scale."""

    text: str
    area: Area


@dataclass(eq=False, slots=True)
class ReadFigure:
    """A picture. Only a drawing has labels and shapes; they share one unknown scale."""

    alt: str
    labels: list[Label] = field(default_factory=list)
    shapes: list[ReadShape] = field(default_factory=list)
    # Of the list item that it starts.
    number: ItemNumber | None = None
    # How a PDF's picture reads among words, with what it draws.
    words: str = ""
    writings: list[Writing] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class ReadForm:
    node: LexborNode


@dataclass(eq=False, slots=True)
class ReadLink:
    words: str
    address: str
    is_mark: bool = False
    # For a link within its own file: the line of text that it leads to.
    landing: str | None = None
    lands_on_its_card: bool = True


@dataclass(eq=False, slots=True)
class Group:
    """An article, which is a card, or a section, which is one of its blocks."""

    kind: str
    parts: list[Part]
    links: list[ReadLink] = field(default_factory=list)


Leaf = ReadLine | ReadTable | ReadFigure | ReadForm
Part = Leaf | Group


def leaves(parts: Iterable[Part]) -> Iterator[Leaf]:
    for part in parts:
        if isinstance(part, Group):
            yield from leaves(part.parts)
        else:
            yield part


def laid_out(rows: list[list[ReadCell]]) -> list[list[ReadCell]]:
    """One group of rows as a browser places it. A span stops at the end of its group."""
    if all(cell.rows == cell.columns == 1 for row in rows for cell in row):
        return rows
    places: list[dict[int, ReadCell]] = [{} for _ in rows]
    for index, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in places[index]:
                column += 1
            for covered in places[index : index + cell.rows if cell.rows else None]:
                for place in range(column, column + cell.columns):
                    covered[place] = ReadCell(DOUBT) if place in covered else cell
    return [[row.get(i) or ReadCell("") for i in range(max(row, default=-1) + 1)] for row in places]
