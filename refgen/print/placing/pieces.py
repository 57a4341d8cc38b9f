"""Measured cards, the pieces they are cut into, and where those go. Lengths are in mm."""

from __future__ import annotations

from dataclasses import field, replace

from refgen.frozen import frozen

# Less than this of a card is not worth repeating its title for.
_SHORTEST_END = 18.0


@frozen
class Cut:
    """A place where a card may be cut, `y` below its top."""

    mark: int
    y: float
    # The height of what is repeated after the cut, and of what closes the card before it.
    head: float = 0.0
    tail: float = 0.0


@frozen
class TablePlan:
    """A table's measured columns, and how many times it stands side by side."""

    widths: tuple[float, ...]
    parts: int = 1


@frozen(eq=False)
class Measured:
    """Some HTML, set at one width and type size."""

    id: str
    html: str = field(repr=False)
    width: float
    size: float
    height: float
    cuts: tuple[Cut, ...] = ()
    tables: dict[int, TablePlan] = field(default_factory=dict)
    too_wide_by: float = 0.0
    # True if a style hides some of its text in another way.
    spills: bool = False
    # How much of the height is a card's footer.
    footer: float = 0.0

    @property
    def folded(self) -> set[int]:
        return {number for number, plan in self.tables.items() if plan.parts > 1}

    @property
    def least_height(self) -> float:
        """The height of the tallest piece when it is cut everywhere."""
        ends = zip((None, *self.cuts), (*self.cuts, None), strict=True)
        return max(CardPiece(self, start, end).height for start, end in ends)


@frozen(eq=False)
class CardPiece:
    """A card, or its part between two cuts."""

    card: Measured
    start: Cut | None = None
    end: Cut | None = None
    # Added to the height of a piece that came out taller than it was reckoned.
    allowance: float = 0.0

    @property
    def height(self) -> float:
        top = self.start.y - self.start.head if self.start else 0.0
        bottom = self.end.y + self.end.tail if self.end else self.card.height
        return bottom - top + self.allowance

    def cut_at(self, cut: Cut) -> tuple[CardPiece, CardPiece]:
        return replace(self, end=cut), replace(self, start=cut)

    def cut_to(self, room: float) -> tuple[CardPiece, CardPiece] | None:
        """As much as fits in `room`, and the rest."""
        best = None
        for cut in self.later_cuts():
            first, rest = self.cut_at(cut)
            if first.height > room or (best and self.card.height - cut.y < _SHORTEST_END):
                break
            best = first, rest
        return best

    def least(self) -> tuple[CardPiece, CardPiece | None]:
        """As little as can stand alone, and the rest."""
        cuts = self.later_cuts()
        return self.cut_at(cuts[0]) if cuts else (self, None)

    def later_cuts(self) -> list[Cut]:
        return [cut for cut in self.card.cuts if not self.start or cut.mark > self.start.mark]


@frozen
class Placed:
    piece: CardPiece
    x: float
    y: float
    # How much taller its box is made, to end level with its neighbours.
    stretch: float = 0.0

    @property
    def bottom(self) -> float:
        return self.y + self.piece.height + self.stretch
