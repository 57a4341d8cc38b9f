"""Checks what stands where on a sheet's sides: the author's columns, the rulings and the folds."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from refgen.model.cards import Card
from refgen.model.family import CHANGED
from refgen.model.prose import Note
from refgen.model.sheets import PAPERS, Column, ColumnBand, Deck, Edition, Sheet, cards_in
from refgen.plan.fingerprints import fingerprints
from refgen.plan.notes import ruling_mark
from refgen.verify.blocks.kinds import check_notes
from refgen.verify.blocks.proof import Proof
from refgen.verify.cards import DueCards, named
from refgen.verify.read.parts import Group, ReadLine, leaves
from refgen.verify.read.pdf_objects import Box, around
from refgen.verify.read.text import Mismatch, quote

_POINTS_IN_MM = 72 / 25.4
# Millimetres. The gaps between columns move their edges by less than this.
_LEEWAY = 3.0
# The note on the sign of a variant's changes goes with the rulings, as number 0.
_RULING = re.compile(rf"R([0-9]+)\b|{CHANGED}")


class Patch(NamedTuple):
    """A piece of a card, or a section that is in no card, and the ink that it covers."""

    page: int
    box: Box
    group: Group


@dataclass(eq=False)
class FoundCard:
    card: Card
    pieces: list[Patch]
    # The rulings that it cites and leaves its sides to print.
    owed: list[Note] = field(default_factory=list)


class SideChecker:
    """`cards` have each been proved, and `asides` are the sections outside them."""

    def __init__(
        self,
        due: DueCards,
        sheet: Sheet,
        edition: Edition,
        cards: list[FoundCard],
        asides: list[Patch],
    ) -> None:
        self._due, self._sheet, self._edition = due, sheet, edition
        self._cards, self._asides = cards, asides
        self.counts: Counter[str] = Counter()

    def faults(self) -> Iterator[str]:
        deck = self._sheet.deck
        try:
            if not deck:
                self._rulings(self._titles_of_columns())
            elif deck.fold:
                self._folds(deck)
        except Mismatch as fault:
            yield str(fault)

    def _prove(
        self, aside: Patch, check: Callable[[Proof], None], over: Card | None = None
    ) -> None:
        try:
            self.counts.update(self._due.check_aside(aside.group, check, over))
        except Mismatch as fault:
            raise Mismatch(f"Page {aside.page}: {fault}") from None

    def _titles_of_columns(self) -> set[Group]:
        """Checks each column, and gives the asides that are their titles."""
        game, titles = self._due.game, set()
        # Cards that say the same cannot be told apart.
        alike, waiting = fingerprints(game).card, defaultdict(list)
        for found in self._cards:
            waiting[alike(found.card)].append(found)
        for entry in self._sheet.entries_in(self._edition.large):
            if not isinstance(entry, ColumnBand):
                for id in cards_in(entry):
                    del waiting[alike(game.cards[id])][:1]
                continue
            for number, (column, left, right) in enumerate(self._extents(entry), 1):
                name = f"the column {quote(column.title) if column.title else number}"
                pieces: list[Patch] = []
                for card in (game.cards[id] for id in column.cards):
                    copies = waiting[alike(card)]
                    own = [c for c in copies if all(_lies(p, left, right) for p in c.pieces)]
                    if not own:
                        raise Mismatch(f"{named(card)} should stand in {name}.")
                    if pieces and _level(own[0].pieces[0]) < _level(pieces[-1]):
                        raise Mismatch(f"{named(card)} is out of its order in {name}.")
                    copies.remove(own[0])
                    pieces += own[0].pieces
                tops = {piece.page: piece for piece in reversed(pieces) if column.title}
                titles |= {self._title(column, top, left, right) for top in tops.values()}
        return titles

    def _extents(self, band: ColumnBand) -> Iterator[tuple[Column, float, float]]:
        """Each column with its left and right, in points."""
        paper = self._edition.paper
        span, whole = self._sheet.span(paper), sum(column.width for column in band.columns)
        width, is_mirrored = PAPERS[paper][self._sheet.landscape], self._due.game.right_to_left
        left = (width - span) / 2
        for column in band.columns:
            right = left + span * column.width / whole
            start, end = (width - right, width - left) if is_mirrored else (left, right)
            yield column, (start - _LEEWAY) * _POINTS_IN_MM, (end + _LEEWAY) * _POINTS_IN_MM
            left = right

    def _title(self, column: Column, top: Patch, left: float, right: float) -> Group:
        pieces = (piece for found in self._cards for piece in found.pieces)
        here = (p for p in (*self._asides, *pieces) if p.page == top.page and _lies(p, left, right))
        nearest = max((p for p in here if p.box.bottom <= top.box.top), key=_level, default=None)
        if not nearest or nearest not in self._asides:
            raise Mismatch(
                f"Page {top.page}: the title {quote(column.title)} is not over its column."
            )
        first = self._due.game.cards[column.cards[0]]
        self._prove(
            nearest, lambda proof: proof.line([column.title], "the title of a column"), first
        )
        return nearest.group

    def _rulings(self, titles: set[Group]) -> None:
        """Each side has, once, the rulings that are marked on it, and no others."""
        printed: dict[int, dict[int, Patch]] = defaultdict(dict)
        for aside in (each for each in self._asides if each.group not in titles):
            first = next(leaves(aside.group.parts), None)
            found = _RULING.match(first.text) if isinstance(first, ReadLine) else None
            if found and printed[aside.page].setdefault(int(found[1] or 0), aside) is not aside:
                raise Mismatch(f"Page {aside.page} has the ruling {found[0]} twice.")
        cited: dict[tuple[int, int], Note] = {}
        for each in self._cards:
            for page, ruling in _owed(each):
                if ruling.ruling not in printed[page]:
                    what = f"the ruling {ruling_mark(ruling)} ('{ruling.name}')"
                    raise Mismatch(
                        f"Page {page}: {named(each.card)} cites {what}, which is missing."
                    )
                cited[page, ruling.ruling] = ruling
        for page, own in printed.items():
            for number, aside in own.items():
                if (page, number) not in cited:
                    what = f"the ruling R{number}" if number else f"the note {CHANGED}"
                    raise Mismatch(f"Page {page} has {what}, which it does not cite.")
                self._prove(aside, partial(check_notes, notes=[cited[page, number]]))

    def _folds(self, deck: Deck) -> None:
        game, following = self._due.game, iter(self._cards)
        alike = fingerprints(game).card
        for id in (id for entry in self._sheet.entries for id in cards_in(entry)):
            faces = [game.cards[face] for face in (id, deck.backs.get(id)) if face]
            found = [next(following) for _ in faces]
            is_these = [alike(each.card) for each in found] == list(map(alike, faces))
            pairs = pairwise(each.pieces[0] for each in found)
            if not is_these or not all(_are_joined(*pair, deck) for pair in pairs):
                raise Mismatch(f"{named(faces[0])} does not have its own back beside it.")


def _lies(patch: Patch, left: float, right: float) -> bool:
    return left <= patch.box.left and patch.box.right <= right


def _level(patch: Patch) -> tuple[int, float]:
    return patch.page, patch.box.top


def _owed(found: FoundCard) -> Iterator[tuple[int, Note]]:
    """Each ruling with each page that owes it. A card that is cut owes it where it is marked."""
    left = dict.fromkeys(found.owed)
    for piece in found.pieces:
        marks = _marks([piece.group])
        own = [ruling for ruling in found.owed if ruling_mark(ruling) in marks]
        if piece is found.pieces[-1]:
            own += [ruling for ruling in left if ruling not in own]
        for ruling in own:
            own += [each for each in ruling.text.notes if each in found.owed and each not in own]
            left.pop(ruling, None)
            yield piece.page, ruling


def _marks(groups: Sequence[Group]) -> set[str]:
    own = {link.words.strip() for group in groups for link in group.links if link.is_mark}
    inner = [part for group in groups for part in group.parts if isinstance(part, Group)]
    return own | _marks(inner) if inner else own


def _are_joined(front: Patch, back: Patch, deck: Deck) -> bool:
    both = around([front.box, back.box])
    width, height = (both.right - both.left, both.bottom - both.top)
    fits = width <= 2 * deck.width * _POINTS_IN_MM and height <= deck.height * _POINTS_IN_MM
    return fits and front.page == back.page and front.box.right < back.box.left
