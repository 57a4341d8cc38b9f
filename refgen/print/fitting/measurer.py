"""Measures cards, and finds for each a width and type size at which it fits."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import TypeVar

from refgen.markup.medium import Medium
from refgen.present.printed import PrintedCard
from refgen.present.rooms import USUAL_ROOMS, Room, room_on_card
from refgen.print.cutting import marked
from refgen.print.placing.layout import Document, Setting
from refgen.print.placing.pieces import Measured
from refgen.print.weasy.typesetter import Typesetter

K = TypeVar("K")

STEP = 0.5
# The millimetres left bare around a card as it is measured, and so in its picture.
BORDER = 1.0
_FOOTER = re.compile("<footer>[^<]*</footer>\n")

# A width in mm and a type size in points.
Try = tuple[float, float]
# A game's measured cards, by all that decides how they come out.
Measurements = dict[object, Measured]


def type_sizes(size: float, floor: float) -> list[float]:
    """From `size` down to the floor."""
    return [*(size - step * STEP for step in range(ceil((size - floor) / STEP))), floor]


def millimetres(length: float) -> str:
    return f"{max(ceil(length), 1)} mm"


class Measurer:
    """Each card is measured once for a width and size, whatever the paper and colour."""

    def __init__(
        self,
        typesetter: Typesetter,
        cards: Mapping[str, PrintedCard],
        base: str,
        measured: Measurements,
    ) -> None:
        self.typesetter, self.cards, self._measured = typesetter, cards, measured
        self.medium = Medium(typesetter.game, web=False, base=base)
        self._html: dict[tuple[str, bool, tuple[Room, ...]], str] = {}
        # The HTML of every card that was set without the rulings at its foot.
        self.without_rulings: set[str] = set()
        # For the HTML of a card with a chart: the height of its side, and the rooms that it had.
        self._drawn_for: dict[str, tuple[float, tuple[Room, ...]]] = {}

    def fit(
        self,
        ids: Iterable[str],
        tries: Callable[[str], Sequence[Try]],
        fits: Callable[[Measured], bool],
        blank: Document,
        height: float = 0,
    ) -> dict[str, Measured]:
        """Each card at the first of its tries that fits, or else at the last."""
        settings = {id: self.settings(id, tries(id), height) for id in ids}
        return self.first_that_fits(settings, fits, blank)

    def first_that_fits(
        self,
        tries: Mapping[K, Sequence[Setting]],
        fits: Callable[[Measured], bool],
        blank: Document,
    ) -> dict[K, Measured]:
        found: dict[K, Measured] = {}
        waiting, turn = list(tries), 0
        while waiting:
            found |= self._measure({key: tries[key][turn] for key in waiting}, blank)
            turn += 1
            waiting = [key for key in waiting if turn < len(tries[key]) and not fits(found[key])]
        return found

    def at_size(
        self, known: Mapping[K, Measured], size: float, blank: Document
    ) -> dict[K, Measured]:
        wanted = {
            key: Setting(each.id, self._redrawn(each, size), each.width, size)
            for key, each in known.items()
        }
        return self._measure(wanted, blank)

    def proofs(
        self, wanted: dict[str, Try], will_do: Callable[[Measured], bool], blank: Document
    ) -> tuple[list[str], bytes]:
        """The cards that will do as they are first set, and a PDF with a page for each."""
        settings = [self.settings(id, [tried])[0] for id, tried in wanted.items()]
        cards, pdf = self.typesetter.proofs(settings, blank, will_do)
        for card in cards:
            # On a sheet it is the same, less its footer.
            bare = replace(card, html=_FOOTER.sub("", card.html), height=card.height - card.footer)
            self._keep(card, blank)
            if card.footer and not (card.too_wide_by or card.spills):
                self._keep(replace(bare, footer=0.0), blank)
        return [card.id for card in cards if will_do(card)], pdf

    def _measure(self, wanted: Mapping[K, Setting], blank: Document) -> dict[K, Measured]:
        keys = {key: self._key(each, blank) for key, each in wanted.items()}
        new = {keys[key]: each for key, each in wanted.items() if keys[key] not in self._measured}
        settings = [replace(each, x=BORDER, y=BORDER) for each in new.values()]
        for card in self.typesetter.measure(settings, blank):
            self._keep(card, blank)
        return {key: self._measured[keys[key]] for key in wanted}

    def _keep(self, card: Measured, blank: Document) -> None:
        # Rounded, so that a height is the same by whichever way it was found.
        self._measured[self._key(card, blank)] = replace(card, height=round(card.height, 6))

    def _key(self, card: Setting | Measured, blank: Document) -> object:
        # The packaged templates set a card alike on a sheet and in a picture.
        alike = blank.kind != "deck" and not self.typesetter.templates.has_own
        setting = card.id, card.html, card.width, card.size
        return setting, blank.floor, blank.theme, alike or blank.kind

    def settings(
        self, id: str, tries: Sequence[Try], height: float = 0, rulings: bool = True
    ) -> list[Setting]:
        """With or without the rulings at its foot. Given a `height`, a chart is drawn to fit."""
        if height and self.cards[id].has_chart:
            rooms = tuple(room_on_card(width, height, size) for width, size in tries)
            html = self._card_html(id, rulings, rooms)
            self._drawn_for[html] = height, rooms
        else:
            html = self._card_html(id, rulings, USUAL_ROOMS)
        return [Setting(id, html, *tried, BORDER, BORDER) for tried in tries]

    def _redrawn(self, card: Measured, size: float) -> str:
        """In larger type a chart needs narrower boxes, where other blocks only wrap."""
        if card.html not in self._drawn_for:
            return card.html
        height, rooms = self._drawn_for[card.html]
        wanted = room_on_card(card.width, height, size), *rooms
        return self._card_html(card.id, card.html not in self.without_rulings, wanted)

    def _card_html(self, id: str, rulings: bool, rooms: tuple[Room, ...]) -> str:
        if (key := (id, rulings, rooms)) not in self._html:
            card, medium = self.cards[id], self.medium
            sections = tuple(each for each in card.sections if rulings or each.kind != "foot")
            medium = replace(medium, rooms=rooms) if card.has_chart else medium
            html = self.typesetter.templates.card(replace(card, sections=sections), medium)
            self._html[key] = marked(html)
            self.without_rulings.update([] if rulings else [self._html[key]])
        return self._html[key]

    def render(self, name: str, /, **context: object) -> str:
        return str(self.typesetter.render(name, medium=self.medium, **context))
