"""A flowchart as it is printed. Lengths are in twentieths of the card's type size."""

from typing import NamedTuple

from refgen.model.flows import BoxKind
from refgen.present.rooms import EM
from refgen.values.rich import Words

Point = tuple[int, int]


class ChartArrow(NamedTuple):
    # The index of a box.
    to: int
    label: Words
    back: bool


class ChartBox(NamedTuple):
    kind: BoxKind
    words: Words
    arrows: tuple[ChartArrow, ...]


class Outline(NamedTuple):
    # A kind of box, or start, connector, line, head, or the plate under a label.
    kind: str
    d: str


class Writing(NamedTuple):
    """Words that are set in the middle of an area of the drawing."""

    # box, label or letter.
    kind: str
    words: Words
    left: int
    top: int
    width: int
    height: int


class Drawing(NamedTuple):
    """A whole chart, or one of the parts that it is cut into."""

    width: int
    height: int
    # From the bottom up.
    outlines: tuple[Outline, ...]
    writings: tuple[Writing, ...]

    @property
    def ems(self) -> tuple[float, float]:
        return self.width / EM, self.height / EM

    @property
    def layers(self) -> list[tuple[str, list[str]]]:
        """The outlines of each kind together."""
        kinds = dict.fromkeys(outline.kind for outline in self.outlines)
        return [(kind, [each.d for each in self.outlines if each.kind == kind]) for kind in kinds]

    def area(self, writing: Writing) -> str:
        """As CSS, in shares of the drawing, so that the words stay in place at any size."""
        shares = {
            "left": writing.left / self.width,
            "top": writing.top / self.height,
            "width": writing.width / self.width,
            "height": writing.height / self.height,
        }
        return ";".join(f"{name}:{100 * share:.2f}%" for name, share in shares.items())
