"""The head and foot that every side carries."""

from dataclasses import replace

from refgen.markup.medium import Medium
from refgen.model.sheets import Sheet
from refgen.plan.fingerprints import fingerprints
from refgen.print.placing.layout import Document, Setting
from refgen.print.weasy.typesetter import Typesetter

# Millimetres: what a home printer leaves bare, and the space between head or foot and cards.
MARGIN = 7.5
_CLEARANCE = 1.6
_TYPE_SIZE = 8.0
_MOST_SIDES = 999


class HeadAndFoot:
    """`top` and `bottom` give the heights that it takes at the paper's edges, margins included."""

    def __init__(
        self, typesetter: Typesetter, sheet: Sheet, blank: Document, width: float, advice: str = ""
    ) -> None:
        self._typesetter, self._width = typesetter, width
        self.size = max(blank.floor, min(_TYPE_SIZE, sheet.type_size))
        # A deck's head is cut away, so it needs no logo.
        self._first_template = "head" if sheet.deck else "masthead"
        self._context = {
            "about": typesetter.game.about,
            "sheet": sheet,
            "medium": Medium(typesetter.game, web=False),
            "fingerprint": fingerprints(typesetter.game).sheet(sheet),
            "advice": advice,
        }
        parts = ("head", 1), ("head", _MOST_SIDES), ("foot", _MOST_SIDES)
        widest = [self._setting(part, page, _MOST_SIDES) for part, page in parts]
        heights = (each.height for each in typesetter.measure(widest, blank))
        self._first_head, self._head, self._foot = heights
        self.bottom = MARGIN + self._foot + _CLEARANCE

    def top(self, page: int) -> float:
        """The first side may have a head of its own, as with a logo."""
        return MARGIN + (self._first_head if page == 1 else self._head) + _CLEARANCE

    def around(self, cards: list[Setting], page: int, pages: int, paper: Document) -> list[Setting]:
        x, foot_y = (paper.width - self._width) / 2, paper.height - MARGIN - self._foot
        head, foot = (self._setting(part, page, pages) for part in ("head", "foot"))
        return [
            replace(head, x=x, y=MARGIN, room=self.top(page) - MARGIN),
            *cards,
            replace(foot, x=x, y=foot_y, room=self._foot + 0.5),
        ]

    def _setting(self, part: str, page: int, pages: int) -> Setting:
        template = self._first_template if (part, page) == ("head", 1) else part
        html = self._typesetter.render(template, page=page, pages=pages, **self._context)
        return Setting(f"page {part}", html, self._width, self.size)
