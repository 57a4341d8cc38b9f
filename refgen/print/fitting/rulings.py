"""Gathers the rulings that the cards of a side cite, to be printed once under them all."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from refgen.present.printed import Item, ItemList, PrintedCard
from refgen.print.cutting import piece_html
from refgen.print.fitting.measurer import Measurer
from refgen.print.placing.columns import GAP, Frame
from refgen.print.placing.layout import Setting
from refgen.print.placing.pieces import CardPiece, Measured, Placed

# Rulings stand in columns of about this many millimetres, and no fewer ems than this.
_USUAL_WIDTH, _NARROWEST_EMS = 120, 27
_MM_IN_POINT = 25.4 / 72
# A mark as markup/words.py writes it, such as one that leads to fire.r2.
_MARK = re.compile(r'(?<=<sup class="mark"><a href="#)[^"]*\.r(\d+)(?=")')


def _id(number: int) -> str:
    return f"ruling R{number}"


def _foot(card: PrintedCard) -> dict[int, Item]:
    """The rulings that would stand at a card's foot if it stood alone, by their numbers.

    The note on the sign of a variant's changes goes with them, as number 0.
    """
    parts = (part for each in card.sections if each.kind == "foot" for part in each.parts)
    items = (item for part in parts if isinstance(part, ItemList) for item in part.items)
    return {int(item.lead[1:] or 0): item for item in items}


class SideRulings:
    def __init__(self, measurer: Measurer, ids: Iterable[str], width: float, size: float) -> None:
        self._measurer, self._language = measurer, measurer.typesetter.game.language
        columns = int((width + GAP) // (_NARROWEST_EMS * size * _MM_IN_POINT + GAP))
        self._frame = Frame(width, 0, max(min(columns, round(width / _USUAL_WIDTH)), 1))
        self._of_card = {id: _foot(measurer.cards[id]) for id in ids}
        items = {number: item for foot in self._of_card.values() for number, item in foot.items()}
        self._html = {n: measurer.render("ruling", ruling=item) for n, item in items.items()}
        self._cited: dict[tuple[object, ...], set[int]] = {}

    def ids(self, card: str) -> list[str]:
        return list(map(_id, self._of_card.get(card, ())))

    def settings(self, size: float) -> list[Setting]:
        width = self._frame.column_width
        return [Setting(_id(number), html, width, size) for number, html in self._html.items()]

    def under(self, side: Iterable[Placed], measured: Mapping[str, Measured]) -> list[Placed]:
        """Those that these pieces cite, in level columns. `measured` has each by its id."""
        numbers = sorted({number for placed in side for number in self._cited_by(placed.piece)})
        rulings = [CardPiece(measured[_id(number)]) for number in numbers]
        left, placed = sum(each.height for each in rulings), []
        column, y = 0, 0.0
        for ruling in rulings:
            later_columns, half = self._frame.columns - 1 - column, ruling.height / 2
            if y and later_columns and (y + half) * later_columns > left - half:
                column, y = column + 1, 0.0
            placed.append(Placed(ruling, column * (self._frame.column_width + GAP), y))
            y, left = y + ruling.height, left - ruling.height
        return placed

    def _cited_by(self, piece: CardPiece) -> set[int]:
        card = piece.card
        own = set(self._of_card.get(card.id, ()))
        if not own or card.html not in self._measurer.without_rulings:
            return set()
        if not (piece.start or piece.end):
            return own
        key = card.id, *(cut and cut.mark for cut in (piece.start, piece.end))
        if key not in self._cited:
            self._cited[key] = self._marked_in(piece_html(piece, self._language), own)
            if not piece.end:
                self._cited[key] |= own - self._marked_in(card.html, own)
        return self._cited[key]

    def _marked_in(self, html: str, own: set[int]) -> set[int]:
        """And those that these cite in turn."""
        found, texts = set[int](), [html]
        for text in texts:
            new = own & set(map(int, _MARK.findall(text))) - found
            found |= new
            texts += (self._html[number] for number in new)
        return found

    def linked(self, settings: list[Setting], side: int) -> list[Setting]:
        """A side's settings, with each mark leading to this side's copy of its ruling."""
        anchors = {_id(number): f"ruling.{side}.{number}" for number in self._html}
        here = {each.id: anchors[each.id] for each in settings if each.id in anchors}

        def led(setting: Setting) -> Setting:
            html = _MARK.sub(lambda mark: here.get(_id(int(mark[1])), mark[0]), setting.html)
            if setting.id in here:
                html = f'<div id="{here[setting.id]}">{html}</div>'
            return replace(setting, html=html)

        return list(map(led, settings)) if here else settings
