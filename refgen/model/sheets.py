"""Sheets: which cards are printed, and on what paper."""

from dataclasses import field

from refgen.frozen import frozen
from refgen.model.cards import Card
from refgen.model.themes import Theme
from refgen.problems import Place

NEW_PAGE = "new_page"
# Width and height in millimetres.
PAPERS = {
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "a3": (297.0, 420.0),
    "a5": (148.0, 210.0),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
# What cards span in portrait and in landscape. A4 and Letter agree, so one measuring serves both.
SPANS = {
    "a4": (194.0, 263.0),
    "letter": (194.0, 263.0),
    "a3": (281.0, 404.0),
    "a5": (132.0, 194.0),
    "legal": (194.0, 339.0),
    "tabloid": (263.0, 415.0),
}
LARGE_PRINT_SIZE = 16.0
LARGE_PRINT_FLOOR = 14.0
# A sheet of more sides than this opens with a contents list.
CONTENTS_AFTER = 4


@frozen
class Deck:
    """Sizes in millimetres."""

    width: float
    height: float
    backs: dict[str, str]
    back_offset: tuple[float, float]
    # How far each card's colour runs on past its cut.
    bleed: float = 0.0
    # True if each back is printed beside its front, to be folded behind it.
    fold: bool = False


@frozen
class Column:
    title: str
    # In proportion to the others of its band.
    width: float
    cards: tuple[str, ...]


@frozen
class ColumnBand:
    """Columns that the author has placed side by side, across the page."""

    columns: tuple[Column, ...]


def cards_in(entry: str | ColumnBand) -> list[str]:
    if isinstance(entry, ColumnBand):
        return [id for column in entry.columns for id in column.cards]
    return [] if entry == NEW_PAGE else [entry]


@frozen
class Edition:
    """One PDF of a sheet."""

    paper: str
    mono: bool = False
    large: bool = False


@frozen(eq=False)
class Sheet:
    id: str
    title: str
    # Card ids, NEW_PAGE and bands.
    entries: tuple[str | ColumnBand, ...]
    place: Place = field(repr=False)
    columns: int = 2
    pages: int | None = None
    landscape: bool = False
    type_size: float = 9.0
    min_type_size: float = 8.0
    # True if spare room goes to type larger than `type_size`.
    grows: bool = False
    papers: tuple[str, ...] = ("a4", "letter")
    mono: bool = True
    # The cards that the sheet's `given` changes, as they are then.
    cut_down: dict[str, Card] = field(default_factory=dict, repr=False)
    large_print: bool = False
    deck: Deck | None = None
    theme: Theme = field(default_factory=Theme)

    @property
    def card_ids(self) -> list[str]:
        """Every card that is printed, backs included."""
        backs = self.deck.backs if self.deck else {}
        fronts = (id for entry in self.entries for id in cards_in(entry))
        return [id for front in fronts for id in (front, backs.get(front)) if id]

    @property
    def editions(self) -> list[Edition]:
        sizes = (False, True) if self.large_print else (False,)
        return [
            Edition(paper, mono, large)
            for large in sizes
            for paper in self.papers
            for mono in ((False, True) if self.mono else (False,))
        ]

    def as_printed(self, card: Card) -> Card:
        return self.cut_down.get(card.id, card)

    def span(self, paper: str) -> float:
        return SPANS[paper][self.landscape]

    def entries_in(self, large: bool) -> list[str | ColumnBand]:
        """Large print has no room for a band's columns, so there they stand one under another."""
        entries: list[str | ColumnBand] = []
        for entry in self.entries:
            if large and isinstance(entry, ColumnBand):
                entries += (ColumnBand((column,)) for column in entry.columns)
            else:
                entries.append(entry)
        return entries

    def colour_of(self, card: Card) -> str:
        return card.colour if card.has_own_colour else self.theme.colour or card.colour

    def floor(self, edition: Edition) -> float:
        """The smallest type that an edition may have, in points."""
        return LARGE_PRINT_FLOOR if edition.large else self.min_type_size
