"""What a sheet is made of on paper of one width: cards, the titles of columns, and rulings."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, groupby
from typing import NamedTuple

from refgen.model.sheets import NEW_PAGE, ColumnBand, Sheet
from refgen.print.fitting.measurer import Measurer
from refgen.print.fitting.rulings import SideRulings
from refgen.print.placing.bands import FixedBand, FixedColumn
from refgen.print.placing.columns import GAP, Frame
from refgen.print.placing.layout import Document, Setting
from refgen.print.placing.packing import Entry
from refgen.print.placing.pieces import CardPiece, Measured, Placed

# A card whose rulings would take more of a side than this keeps them, and can be cut among them.
_MOST_FOR_RULINGS = 0.3


class Slot(NamedTuple):
    """Something to be measured. It has a width only in a column that the author placed."""

    id: str
    width: float = 0.0


class _Column(NamedTuple):
    x: float
    title: Slot | None
    cards: list[Slot]


# What stands between one `new_page` and the next: cards that flow, and bands.
Run = list[Slot | list[_Column]]
Pieces = Mapping[Slot, Measured]


def runs_of(entries: Sequence[str | ColumnBand]) -> list[list[str | ColumnBand]]:
    return [
        list(run) for is_break, run in groupby(entries, lambda e: e == NEW_PAGE) if not is_break
    ]


class Makeup:
    """`frame` is the least room that any side of this width has."""

    def __init__(
        self,
        measurer: Measurer,
        sheet: Sheet,
        large: bool,
        frame: Frame,
        blank: Document,
        size: float,
    ) -> None:
        self._measurer, self._frame, self._blank = measurer, frame, blank
        self._titles: dict[Slot, str] = {}
        self._numbers = count(1)
        self.rulings = SideRulings(measurer, sheet.card_ids, frame.width, size)
        self.runs: list[Run] = [
            [Slot(entry) if isinstance(entry, str) else list(self._band(entry)) for entry in run]
            for run in runs_of(sheet.entries_in(large))
        ]

    def _band(self, band: ColumnBand) -> Iterator[_Column]:
        room = self._frame.width - GAP * (len(band.columns) - 1)
        x, whole = 0.0, sum(column.width for column in band.columns)
        for column in band.columns:
            width, number, title = room * column.width / whole, next(self._numbers), None
            if column.title:
                title = Slot(f"title of column {number}, '{column.title}',", width)
                colour = self._measurer.cards[column.cards[0]].colour
                html = self._measurer.render("column-title", title=column.title, colour=colour)
                self._titles[title] = html
            yield _Column(x, title, [Slot(id, width) for id in column.cards])
            x += width + GAP

    def _cards(self, run: Run) -> Iterator[Slot]:
        for entry in run:
            yield from [entry] if isinstance(entry, Slot) else (s for c in entry for s in c.cards)

    def part_for(self, run: Run, pieces: Pieces) -> Pieces:
        cards = list(self._cards(run))
        titles = (c.title for entry in run if isinstance(entry, list) for c in entry if c.title)
        rulings = (Slot(id) for card in cards for id in self.rulings.ids(card.id))
        return {slot: pieces[slot] for slot in (*cards, *titles, *rulings)}

    def measure(self, sizes: Sequence[float]) -> Pieces:
        """All at the first of these sizes, but for what fits only in smaller type."""
        cards = dict.fromkeys(slot for run in self.runs for slot in self._cards(run))
        tries = {slot: self._tries(slot, sizes, rulings=False) for slot in cards}
        for slot, html in self._titles.items():
            tries[slot] = [Setting(slot.id, html, slot.width, size) for size in sizes]
        tries |= {Slot(each.id): [each] for each in self.rulings.settings(sizes[0])}
        pieces = self._measurer.first_that_fits(tries, self._fits, self._blank)
        keeping = (slot for slot in cards if self._keeps_its_rulings(pieces[slot], pieces))
        tries = {slot: self._tries(slot, sizes, rulings=True) for slot in keeping}
        return pieces | self._measurer.first_that_fits(tries, self._fits, self._blank)

    def _tries(self, slot: Slot, sizes: Sequence[float], rulings: bool) -> list[Setting]:
        """A card that does not fit its column goes across the page, and there its type shrinks.

        In a column that the author placed, it shrinks where it is.
        """
        frame = self._frame
        tries = [(slot.width or frame.width, size) for size in sizes]
        if not (slot.width or frame.columns == 1 or self._measurer.cards[slot.id].wide):
            tries.insert(0, (frame.column_width, sizes[0]))
        return self._measurer.settings(slot.id, tries, frame.height, rulings)

    def _fits(self, card: Measured) -> bool:
        return not card.too_wide_by and card.least_height <= self._frame.height

    def _keeps_its_rulings(self, card: Measured, pieces: Pieces) -> bool:
        under = self.footnotes([Placed(CardPiece(card), 0, 0)], pieces)
        room = min(_MOST_FOR_RULINGS * self._frame.height, self._frame.height - card.least_height)
        return any(each.bottom + GAP > room or each.piece.card.too_wide_by for each in under)

    def footnotes(self, side: list[Placed], pieces: Pieces) -> list[Placed]:
        ids = (id for placed in side for id in self.rulings.ids(placed.piece.card.id))
        return self.rulings.under(side, {id: pieces[Slot(id)] for id in ids})

    def entries(self, run: Run, pieces: Pieces, allowances: Mapping[str, float]) -> list[Entry]:
        def piece(slot: Slot) -> CardPiece:
            return CardPiece(pieces[slot], allowance=allowances.get(slot.id, 0))

        def column(own: _Column) -> FixedColumn:
            title = piece(own.title) if own.title else None
            return FixedColumn(own.x, title, list(map(piece, own.cards)))

        return [
            piece(entry) if isinstance(entry, Slot) else FixedBand(list(map(column, entry)))
            for entry in run
        ]
