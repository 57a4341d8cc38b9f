"""Lays a deck's cards on paper in a grid, with crop marks. Lengths are in mm."""

from __future__ import annotations

from dataclasses import replace
from math import ceil

from refgen.frozen import frozen
from refgen.model.sheets import Deck

MARK_LENGTH = 3.0
# Crop marks stop short of the cards, so that none shows after cutting.
MARK_GAP = 1.0
MARK_ROOM = MARK_LENGTH + MARK_GAP


@frozen
class CropMark:
    x: float
    y: float
    upright: bool
    # True if it shows where to fold, and not where to cut.
    fold: bool = False


def _cut_width(deck: Deck) -> float:
    return deck.width * (2 if deck.fold else 1)


def _pitch(deck: Deck) -> tuple[float, float]:
    """From one piece to the next, across and down."""
    return _cut_width(deck) + 2 * deck.bleed, deck.height + 2 * deck.bleed


@frozen
class DeckGrid:
    """Pieces edge to edge, centred across the paper so that backs fall behind their fronts.

    A piece is a card with its bleed, or a front and a back that are joined at a fold.
    """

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
        left = self.left + (self.across - across) * _pitch(self.deck)[0] / 2
        return replace(self, across=across, down=ceil(cards / across), left=left)

    def front(self, index: int) -> tuple[float, float]:
        """The top left corner of the cut."""
        (row, column), (width, height) = divmod(index, self.across), _pitch(self.deck)
        bleed = self.deck.bleed
        return self.left + column * width + bleed, self.top + row * height + bleed

    def back(self, index: int) -> tuple[float, float]:
        if self.deck.fold:
            x, y = self.front(index)
            return x + self.deck.width, y
        row, column = divmod(index, self.across)
        x, y = self.front(row * self.across + self.across - 1 - column)
        return x + self.deck.back_offset[0], y + self.deck.back_offset[1]

    def crop_marks(self) -> list[CropMark]:
        deck, (width, height) = self.deck, _pitch(self.deck)
        lefts = [self.front(column)[0] for column in range(self.across)]
        tops = [self.front(row * self.across)[1] for row in range(self.down)]
        xs = sorted({round(x + more, 6) for x in lefts for more in (0, _cut_width(deck))})
        ys = sorted({round(y + more, 6) for y in tops for more in (0, deck.height)})
        above_and_below = (self.top - MARK_ROOM, self.top + self.down * height + MARK_GAP)
        at_the_sides = (self.left - MARK_ROOM, self.left + self.across * width + MARK_GAP)
        folds = [x + deck.width for x in lefts] if deck.fold else []
        return [
            *(CropMark(x, y, True) for x in xs for y in above_and_below),
            *(CropMark(x, y, False) for x in at_the_sides for y in ys),
            *(CropMark(x, y, True, fold=True) for x in folds for y in above_and_below),
        ]


def impose(deck: Deck, paper_width: float, margin: float, top: float, bottom: float) -> DeckGrid:
    """The largest grid between the margins, and between `top` and `bottom`. It may be empty."""
    # Backs have no crop marks, so their offset may use that room.
    room_x, room_y = (max(MARK_ROOM, abs(shift)) for shift in deck.back_offset)
    width, height = _pitch(deck)
    across = int((paper_width - 2 * (margin + room_x)) // width)
    down = max(int((bottom - top - 2 * room_y) // height), 0)
    left = (paper_width - across * width) / 2
    return DeckGrid(deck, across, down, left, (top + bottom - down * height) / 2)
