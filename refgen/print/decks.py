"""Fits each card of a deck to its piece, and lays the pieces and their backs on paper."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby

from refgen.model.cards import NEW_PAGE, PAPERS, Deck, Sheet
from refgen.print.furniture import MARGIN, Furniture
from refgen.print.galley import Galley, millimetres, type_sizes
from refgen.print.placing.cutting import piece_html
from refgen.print.placing.imposition import Grid, impose
from refgen.print.placing.layout import Layout, Setting, Side
from refgen.print.placing.pieces import Measured, Piece
from refgen.print.sheets import PAPER_NAMES, PORTRAIT_WIDTH
from refgen.print.weasy.typesetter import Typesetter
from refgen.problems import Fault, counted, listed

# Millimetres between a card and the cut, for scissors and printers that drift.
_INSET = 3.0


class DeckFitter:
    def __init__(self, typesetter: Typesetter, galley: Galley, sheet: Sheet, deck: Deck) -> None:
        self._typesetter, self._sheet, self._deck = typesetter, sheet, deck
        about = typesetter.game.about
        self._blank = Layout(f"{about.title}: {sheet.title}", "deck", sheet.min_type_size)
        self._furniture = {
            edge: Furniture(typesetter, sheet, self._blank, PORTRAIT_WIDTH, self._advice(edge))
            for edge in ("long", "short")
        }
        label = typesetter.render("label", about=about, sheet=sheet)
        width, size = deck.width - 2 * _INSET, self._furniture["long"].size
        self._label = Setting("card label", label, width, size)
        [measured] = typesetter.measure([self._label], self._blank)
        self._room = deck.height - 2 * _INSET - measured.height
        tries = [(width, each) for each in type_sizes(sheet.type_size, sheet.min_type_size)]
        self._cards = galley.fit(sheet.card_ids, lambda _: tries, self._fits, self._blank)
        self.misfits = {id for id, card in self._cards.items() if not self._fits(card)}
        self._report_misfits()

    def _advice(self, edge: str) -> str:
        duplex = f", on both sides, flipped on the {edge} edge" if self._deck.backs else ""
        return f"Print at 100%{duplex}."

    def _fits(self, card: Measured) -> bool:
        return not card.too_wide_by and card.height <= self._room

    def _report_misfits(self) -> None:
        deck = f"the deck '{self._sheet.id}' ({self._deck.width:g} × {self._deck.height:g} mm)"
        for id, card in self._cards.items():
            if id in self.misfits:
                wide, tall = card.too_wide_by, card.height - self._room
                message = (
                    f"The card '{id}' is {millimetres(wide or tall)} too "
                    f"{'wide' if wide else 'tall'} for {deck}, even at {card.size:g} pt. Shorten "
                    "it, move part of it to a card on its back, or choose a larger size."
                )
                self._typesetter.problems.error(self._typesetter.place(id), "overflow", message)

    def layout(self, paper: str) -> Layout:
        blank, furniture, grid = self._best_way(paper)
        leaves = [
            run[start : start + grid.cards]
            for is_break, ids in groupby(self._sheet.entries, NEW_PAGE.__eq__)
            if not is_break and (run := list(ids))
            for start in range(0, len(run), grid.cards)
        ]
        self._check_budget(leaves, paper)
        faces = [face for leaf in leaves for face in self._faces(leaf, grid)]
        sides = [
            replace(face, settings=furniture.around([*face.settings], number, len(faces), blank))
            for number, face in enumerate(faces, 1)
        ]
        return replace(blank, sides=sides)

    def _best_way(self, paper: str) -> tuple[Layout, Furniture, Grid]:
        """The paper is turned if that saves some."""
        ways = []
        for edge, furniture in self._furniture.items():
            width, height = sorted(PAPERS[paper], reverse=edge == "short")
            grid = impose(self._deck, width, MARGIN, furniture.top, height - furniture.bottom)
            if grid.cards:
                ways.append((replace(self._blank, width=width, height=height), furniture, grid))
        if not ways:
            message = (
                f"No card of the deck '{self._sheet.id}' fits on {PAPER_NAMES[paper]} between the "
                "page's head and foot. Choose a smaller size, or shorten the credit."
            )
            raise Fault(self._sheet.place, "overflow", message)
        fronts = sum(entry != NEW_PAGE for entry in self._sheet.entries)
        return max(ways, key=lambda way: min(way[2].cards, fronts))

    def _faces(self, leaf: list[str], grid: Grid) -> list[Side]:
        grid = grid.holding(len(leaf))
        fronts = [each for i, id in enumerate(leaf) for each in self._piece(id, *grid.front(i))]
        if not self._deck.backs:
            return [Side(fronts, grid.crop_marks())]
        backs = [
            each
            for index, id in enumerate(leaf)
            if id in self._deck.backs
            for each in self._piece(self._deck.backs[id], *grid.back(index))
        ]
        return [Side(fronts, grid.crop_marks()), Side(backs)]

    def _piece(self, id: str, x: float, y: float) -> list[Setting]:
        card, x, y = self._cards[id], x + _INSET, y + _INSET
        return [
            Setting(id, piece_html(Piece(card)), card.width, card.size, x, y, self._room),
            replace(self._label, x=x, y=y + self._room, room=self._deck.height - self._room),
        ]

    def _check_budget(self, leaves: list[list[str]], paper: str) -> None:
        each_leaf, budget = 2 if self._deck.backs else 1, self._sheet.pages
        if budget and len(leaves) * each_leaf > budget:
            over = dict.fromkeys(f"'{id}'" for leaf in leaves[budget // each_leaf :] for id in leaf)
            message = (
                f"On {PAPER_NAMES[paper]} the deck '{self._sheet.id}' needs "
                f"{counted(len(leaves) * each_leaf, 'side')}, and 'pages' allows {budget}. "
                f"There is no room for {listed(over)}."
            )
            self._typesetter.problems.error(self._sheet.place, "overflow", message)
