"""Measures cards, and finds for each a width and type size at which it fits."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import ceil

from refgen.markup.medium import Medium
from refgen.present.printed import PrintedCard
from refgen.print.cutting import marked
from refgen.print.placing.layout import Document, Setting
from refgen.print.placing.pieces import Measured
from refgen.print.weasy.typesetter import Typesetter

_STEP = 0.5
# The millimetres left bare around a card as it is measured, and so in its picture.
BORDER = 1.0

# A width in mm and a type size in points.
Try = tuple[float, float]
# A game's measured cards, by all that decides how they come out.
Measurements = dict[object, Measured]


def type_sizes(size: float, floor: float) -> list[float]:
    """From `size` down to the floor."""
    return [*(size - step * _STEP for step in range(ceil((size - floor) / _STEP))), floor]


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
        self.typesetter, self._cards, self._measured = typesetter, cards, measured
        self._medium = Medium(typesetter.game, web=False, base=base)
        self._html: dict[str, str] = {}

    def fit(
        self,
        ids: Iterable[str],
        tries: Callable[[str], Sequence[Try]],
        fits: Callable[[Measured], bool],
        blank: Document,
    ) -> dict[str, Measured]:
        """Each card at the first of its tries that fits, or else at the last."""
        found: dict[str, Measured] = {}
        waiting, turn = list(dict.fromkeys(ids)), 0
        while waiting:
            found |= self._measure({id: tries(id)[turn] for id in waiting}, blank)
            turn += 1
            waiting = [id for id in waiting if turn < len(tries(id)) and not fits(found[id])]
        return found

    def proofs(
        self, wanted: dict[str, Try], will_do: Callable[[Measured], bool], blank: Document
    ) -> tuple[list[str], bytes]:
        """The cards that will do as they are first set, and a PDF with a page for each."""
        settings = [self._setting(id, tried) for id, tried in wanted.items()]
        cards, pdf = self.typesetter.proofs(settings, blank, will_do)
        self._measured |= {self._key(card.id, wanted[card.id], blank): card for card in cards}
        return [card.id for card in cards if will_do(card)], pdf

    def _measure(self, wanted: dict[str, Try], blank: Document) -> dict[str, Measured]:
        keys = {id: self._key(id, each, blank) for id, each in wanted.items()}
        new = [id for id, key in keys.items() if key not in self._measured]
        settings = [self._setting(id, wanted[id]) for id in new]
        for card in self.typesetter.measure(settings, blank):
            self._measured[keys[card.id]] = card
        return {id: self._measured[key] for id, key in keys.items()}

    def _key(self, id: str, tried: Try, blank: Document) -> object:
        # The packaged templates set a card alike on a sheet and in a picture.
        alike = blank.kind != "deck" and not self.typesetter.templates.has_own
        return id, self._card_html(id), tried, blank.floor, alike or blank.kind

    def _setting(self, id: str, tried: Try) -> Setting:
        return Setting(id, self._card_html(id), *tried, BORDER, BORDER)

    def _card_html(self, id: str) -> str:
        if id not in self._html:
            self._html[id] = marked(self.typesetter.templates.card(self._cards[id], self._medium))
        return self._html[id]
