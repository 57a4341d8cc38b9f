"""Lays a deck's cards on paper in a grid, with crop marks. Lengths are in mm."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import ceil

from refgen.model.cards import Deck

MARK_LENGTH = 3.0
# Crop marks stop short of the cards, so that none shows after cutting.
MARK_GAP = 1.0
MARK_ROOM = MARK_LENGTH + MARK_GAP


@dataclass(frozen=True)
class CropMark:
    x: float
    y: float
    upright: bool


@dataclass(frozen=True)
class DeckGrid:
    """Cards edge to edge, centred across the paper so that backs fall behind their fronts."""

    deck: Deck
    across: int
    down: int
    left: float
    top: float

    @property
    def cards(self) -> int:
        return self.across * self.down

    def holding(self, cards: int) -> DeckGrid:
        """Without the rows and columns that would be empty, and still centred across."""
        across = min(self.across, cards)
        left = self.left + (self.across - across) * self.deck.width / 2
        return replace(self, across=across, down=ceil(cards / across), left=left)

    def front(self, index: int) -> tuple[float, float]:
        row, column = divmod(index, self.across)
        return self.left + column * self.deck.width, self.top + row * self.deck.height

    def back(self, index: int) -> tuple[float, float]:
        row, column = divmod(index, self.across)
        x, y = self.front(row * self.across + self.across - 1 - column)
        return x + self.deck.back_offset[0], y + self.deck.back_offset[1]

    def crop_marks(self) -> list[CropMark]:
        xs = [self.left + column * self.deck.width for column in range(self.across + 1)]
        ys = [self.top + row * self.deck.height for row in range(self.down + 1)]
        above_and_below = (ys[0] - MARK_ROOM, ys[-1] + MARK_GAP)
        at_the_sides = (xs[0] - MARK_ROOM, xs[-1] + MARK_GAP)
        return [CropMark(x, y, True) for x in xs for y in above_and_below] + [
            CropMark(x, y, False) for x in at_the_sides for y in ys
        ]


def impose(deck: Deck, paper_width: float, margin: float, top: float, bottom: float) -> DeckGrid:
    """The largest grid between the margins, and between `top` and `bottom`. It may be empty."""
    # Backs have no crop marks, so their offset may use that room.
    room_x, room_y = (max(MARK_ROOM, abs(shift)) for shift in deck.back_offset)
    across = int((paper_width - 2 * (margin + room_x)) // deck.width)
    down = max(int((bottom - top - 2 * room_y) // deck.height), 0)
    left = (paper_width - across * deck.width) / 2
    return DeckGrid(deck, across, down, left, (top + bottom - down * deck.height) / 2)
