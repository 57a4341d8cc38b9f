"""Fits each card of a deck to its piece, and lays the pieces and their backs on paper."""

from collections.abc import Container, Mapping
from dataclasses import replace

from refgen.language.catalogue import message
from refgen.model.sheets import PAPERS, Deck, Sheet, cards_in
from refgen.print.cutting import piece_html
from refgen.print.fitting.growing import grown, largest_type
from refgen.print.fitting.head_and_foot import MARGIN, HeadAndFoot
from refgen.print.fitting.makeup import runs_of
from refgen.print.fitting.measurer import Measurer, millimetres, type_sizes
from refgen.print.fitting.sheets import pdf_title
from refgen.print.placing.imposition import DeckGrid, impose
from refgen.print.placing.layout import Document, Setting, Side
from refgen.print.placing.pieces import CardPiece, Measured
from refgen.problems import Fault, counted, listed

# Millimetres between a card and the cut, for scissors and printers that drift.
_INSET = 3.0
# With a bleed, this much of it has the card's colour.
_RIM = 2.0
_ONE_SIDED = message("Print at 100%.")
_FOLDED = message("Print at 100%. Cut at the solid marks, and fold at the dotted ones.")
_TWO_SIDED = {
    "long": message("Print at 100%, on both sides, flipped on the long edge."),
    "short": message("Print at 100%, on both sides, flipped on the short edge."),
}


class DeckFitter:
    def __init__(self, measurer: Measurer, sheet: Sheet, deck: Deck, span: float) -> None:
        self._typesetter = typesetter = measurer.typesetter
        self._measurer, self._sheet, self._deck = measurer, sheet, deck
        self._runs = [
            [id for each in run for id in cards_in(each)] for run in runs_of(sheet.entries)
        ]
        self._is_two_sided = bool(deck.backs) and not deck.fold
        game, self._language = typesetter.game, typesetter.game.language
        blank = Document(pdf_title(game, sheet), "deck", sheet.min_type_size, sheet.theme)
        self._blank = blank
        self._by_flip: dict[str, HeadAndFoot] = {}
        one_sided = _FOLDED if deck.fold else _ONE_SIDED
        for flip, two_sided in _TWO_SIDED.items():
            advice = self._language.say(two_sided if self._is_two_sided else one_sided)
            self._by_flip[flip] = HeadAndFoot(typesetter, sheet, blank, span, advice)
        label = typesetter.render("label", about=game.about, sheet=sheet, variant=game.kin.variant)
        width, size = deck.width - 2 * _INSET, self._by_flip["long"].size
        self._label = Setting("card label", label, width, size)
        [measured] = typesetter.measure([self._label], blank)
        self._room = deck.height - 2 * _INSET - measured.height
        tries = [(width, each) for each in type_sizes(sheet.type_size, sheet.min_type_size)]
        self._cards: Mapping[str, Measured]
        self._cards = measurer.fit(sheet.card_ids, lambda _: tries, self._fits, blank, self._room)
        self.misfits = {id for id, card in self._cards.items() if not self._fits(card)}
        # The pages of the last layout that are past the budget.
        self.surplus: Container[int] = ()
        self._report_misfits()
        if sheet.grows and not self.misfits:
            self._cards = grown(self._cards, largest_type("a4"), self._all_fit, measurer, blank)

    def _all_fit(self, cards: Mapping[str, Measured]) -> bool:
        return all(map(self._fits, cards.values()))

    def _fits(self, card: Measured) -> bool:
        return not card.too_wide_by and card.height <= self._room

    def _report_misfits(self) -> None:
        deck = f"the deck '{self._sheet.id}' ({self._deck.width:g} × {self._deck.height:g} mm)"
        for id, card in self._cards.items():
            if id in self.misfits:
                wide, tall = card.too_wide_by, card.height - self._room
                fault = (
                    f"The card '{id}' is {millimetres(wide or tall)} too "
                    f"{'wide' if wide else 'tall'} for {deck}, even at {card.size:g} pt. Shorten "
                    "it, move part of it to a card on its back, or choose a larger size."
                )
                self._typesetter.problems.error(self._typesetter.place(id), "overflow", fault)

    def layout(self, paper: str) -> Document:
        blank, edges, grid = self._best_way(paper)
        leaves = [
            run[start : start + grid.cards]
            for run in self._runs
            for start in range(0, len(run), grid.cards)
        ]
        self._check_budget(leaves, paper)
        faces = [face for leaf in leaves for face in self._faces(leaf, grid)]
        sides = [
            replace(face, settings=edges.around([*face.settings], number, len(faces), blank))
            for number, face in enumerate(faces, 1)
        ]
        return replace(blank, sides=sides, has_backs=self._is_two_sided)

    def _best_way(self, paper: str) -> tuple[Document, HeadAndFoot, DeckGrid]:
        """The paper is turned if that saves some."""
        ways = []
        for flip, edges in self._by_flip.items():
            width, height = sorted(PAPERS[paper], reverse=flip == "short")
            # Every side has the same grid, so that the backs fall behind their fronts.
            top = max(edges.top(1), edges.top(2))
            grid = impose(self._deck, width, MARGIN, top, height - edges.bottom)
            if grid.cards:
                ways.append((replace(self._blank, width=width, height=height), edges, grid))
        if not ways:
            fault = (
                f"No card of the deck '{self._sheet.id}' fits on {paper.capitalize()} between the "
                "page's head and foot. Choose a smaller size, or shorten the credit."
                + " A card that folds is twice as wide."
                * self._deck.fold
            )
            raise Fault(self._sheet.place, "overflow", fault)
        fronts = sum(map(len, self._runs))
        return max(ways, key=lambda way: min(way[2].cards, fronts))

    def _faces(self, leaf: list[str], grid: DeckGrid) -> list[Side]:
        grid = grid.holding(len(leaf))
        fronts: list[Setting] = []
        backs = [] if self._is_two_sided else fronts
        for index, id in enumerate(leaf):
            fronts += self._ground(id, *grid.front(index), "left")
            fronts += self._piece(id, *grid.front(index))
            back = self._deck.backs.get(id)
            if self._deck.backs:
                backs += self._ground(back or id, *grid.back(index), "right")
            if back:
                backs += self._piece(back, *grid.back(index))
        front = Side(fronts, grid.crop_marks())
        return [front, Side(backs)] if self._is_two_sided else [front]

    def _ground(self, id: str, x: float, y: float, half: str) -> list[Setting]:
        """A rim in the card's colour, which runs on past every edge but a fold."""
        deck, bleed = self._deck, self._deck.bleed
        if not bleed:
            return []
        left = 0.0 if deck.fold and half == "right" else bleed
        right = 0.0 if deck.fold and half == "left" else bleed
        html = self._measurer.render(
            "bleed",
            colour=self._measurer.cards[id].colour,
            rim=[_RIM + edge for edge in (bleed, right, bleed, left)],
            height=deck.height - 2 * _RIM,
        )
        width, height = left + deck.width + right, deck.height + 2 * bleed
        return [Setting("card's bleed", html, width, self._label.size, x - left, y - bleed, height)]

    def _piece(self, id: str, x: float, y: float) -> list[Setting]:
        card, x, y = self._cards[id], x + _INSET, y + _INSET
        html = piece_html(CardPiece(card), self._language)
        return [
            Setting(id, html, card.width, card.size, x, y, self._room),
            replace(self._label, x=x, y=y + self._room, room=self._deck.height - self._room),
        ]

    def _check_budget(self, leaves: list[list[str]], paper: str) -> None:
        each_leaf, budget = 2 if self._is_two_sided else 1, self._sheet.pages
        self.surplus = ()
        if budget and len(leaves) * each_leaf > budget:
            self.surplus = range(budget - budget % each_leaf + 1, len(leaves) * each_leaf + 1)
            over = dict.fromkeys(f"'{id}'" for leaf in leaves[budget // each_leaf :] for id in leaf)
            fault = (
                f"On {paper.capitalize()} the deck '{self._sheet.id}' needs "
                f"{counted(len(leaves) * each_leaf, 'side')}, and 'pages' allows {budget}. "
                f"There is no room for {listed(over)}."
            )
            self._typesetter.problems.error(self._sheet.place, "overflow", fault)
