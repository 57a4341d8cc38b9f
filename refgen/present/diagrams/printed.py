"""A diagram as it is printed. Lengths are in twelfths of the card's type size."""

from math import ceil
from typing import NamedTuple

EM = 12


class Paint(NamedTuple):
    fill: str = "none"
    stroke: str = ""
    width: float = 1
    dashes: str = ""


class Shape(NamedTuple):
    """A path through `d`, or else a box with rounded corners."""

    d: str = ""
    # Left, top, width, height and the corners' radius.
    box: tuple[int, int, int, int, int] | None = None


class Lettering(NamedTuple):
    """Placed by the middle of its baseline."""

    words: str
    x: int
    y: int


class Picture(NamedTuple):
    # Left, top, width and height.
    view: tuple[int, int, int, int]
    alt: str
    # From the bottom up; all text lies above all shapes.
    layers: tuple[tuple[Paint, tuple[Shape, ...]], ...]
    # By colour.
    texts: tuple[tuple[str, tuple[Lettering, ...]], ...]

    @property
    def ems(self) -> float:
        """The width, rounded up so that text is never under the card's type size."""
        return ceil(100 * self.view[2] / EM) / 100


class KeyEntry(NamedTuple):
    """A sign as text, if it has one, and as it is drawn, and what it means."""

    sign: str
    swatch: Picture | None
    words: str


class PrintedDiagram(NamedTuple):
    # None for a key that stands alone.
    board: Picture | None
    key: tuple[KeyEntry, ...]
