"""Checks one PDF of a sheet: its cards, its contents list, its pages and their legibility."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import pypdfium2 as pdfium

from refgen.engine import Engine
from refgen.model import phrases
from refgen.model.cards import CONTENTS_AFTER, PAPERS, Edition, Sheet
from refgen.model.fingerprints import fingerprints
from refgen.problems import counted
from refgen.verify.cards import PrintedCard, Roll, mentions
from refgen.verify.legibility import flaws
from refgen.verify.pdf_objects import PageObjects, Run
from refgen.verify.read_pdf import read_page
from refgen.verify.reading import Group, Line, Mismatch, Part, Table, flattened, folded, quote

# A problem's code and message.
Fault = tuple[str, str]
_POINTS_IN_MM = 72 / 25.4
# One fault of a template spoils every cell alike, and a few of them tell the story.
_MOST_FLAWS_A_PAGE = 3


@dataclass
class SheetChecker:
    engine: Engine
    sheet: Sheet
    edition: Edition
    counts: Counter[str] = field(default_factory=Counter)
    # Each card with the page that it starts on.
    cards: list[tuple[int, PrintedCard]] = field(default_factory=list)
    contents: list[list[str]] = field(default_factory=list)

    def faults(self, data: bytes) -> Iterator[Fault]:
        try:
            with pdfium.PdfDocument(data) as document:
                pages = len(document)
                for number in range(1, pages + 1):
                    yield from self._page(document[number - 1], number, pages)
        except pdfium.PdfiumError:
            yield "mismatch", "This cannot be opened as a PDF."
            return
        yield from (("mismatch", message) for message in self._cards(pages))
        budget = self.sheet.pages
        if budget and pages > budget and not self.edition.large:
            yield "overflow", f"This has {counted(pages, 'page')}, and the sheet may have {budget}."

    def _page(self, page: pdfium.PdfPage, number: int, pages: int) -> Iterator[Fault]:
        objects = PageObjects(page)
        reading = read_page(objects)
        margins = " ".join(self._sort(reading.parts, number))
        for message in self._furniture(objects, margins, number, pages):
            yield "mismatch", f"Page {number} {message}"
        found: dict[Run, str] = {}
        for run, why in flaws(objects, reading, self.sheet.floor(self.edition)):
            card = f", card {quote(run.card)}" * bool(run.card)
            found.setdefault(run, f"Page {number}{card}: {quote(run.text)} {why}.")
        messages = list(found.values())
        yield from (("illegible", message) for message in messages[:_MOST_FLAWS_A_PAGE])
        if more := messages[_MOST_FLAWS_A_PAGE:]:
            yield "illegible", f"Page {number} has {len(more):,} more like these."
        self.counts["page"] += 1
        self.counts["legible character"] += sum(
            len(run.text.replace(" ", "")) for run in objects.runs
        )
        page.close()

    def _sort(self, parts: list[Part], number: int) -> Iterator[str]:
        """Keep the cards and the contents, and give the words that stand round them."""
        for part in parts:
            if isinstance(part, Group) and part.kind == "article":
                self._add_piece(part.parts, number)
            elif isinstance(part, Group):
                yield from self._sort(part.parts, number)
            elif isinstance(part, Table):
                self.contents += ([cell.text for cell in row] for row in part.head + part.body)
            elif isinstance(part, Line):
                yield part.text

    def _add_piece(self, parts: list[Part], number: int) -> None:
        piece = PrintedCard()
        piece.add(parts)
        # A card's own title may say "(continued)", but only its last piece has a fingerprint.
        if (
            not self.cards
            or self.cards[-1][1].fingerprints
            or not mentions(piece.band, phrases.CONTINUED)
        ):
            self.cards.append((number, piece))
            return
        card = self.cards[-1][1]
        if folded(piece.band).replace(folded(phrases.CONTINUED), "").replace(" ", "") != folded(
            card.band
        ).replace(folded(phrases.CONTINUED), "").replace(" ", ""):
            self.cards.append((number, piece))
            return
        card.cuts.append(len(card.sections))
        first = list(flattened(piece.sections[0])) if piece.sections else []
        if first and card.sections and _repeats_heading(first[0], card):
            piece.sections[0] = first[1:]
        card.sections += piece.sections
        card.strays += piece.strays
        card.foot += piece.foot

    def _furniture(
        self, objects: PageObjects, margins: str, number: int, pages: int
    ) -> Iterator[str]:
        game, paper = self.engine.game, sorted(PAPERS[self.edition.paper])
        size = sorted(side / _POINTS_IN_MM for side in (objects.width, objects.height))
        if any(abs(own - wanted) > 1 for own, wanted in zip(size, paper, strict=True)):
            yield f"is {size[0]:.0f} by {size[1]:.0f} mm, which is not {self.edition.paper}."
        about = game.about
        wanted = [fingerprints(game).sheet(self.sheet), f"Page {number} of {pages}", about.title]
        for words in filter(
            None, (*wanted, about.edition, about.version, about.date, about.credit)
        ):
            if not mentions(margins, words):
                yield f"should carry {quote(words)} in its head or foot."

    def _cards(self, pages: int) -> Iterator[str]:
        roll = Roll(self.engine, self.sheet.card_ids, self.sheet)
        starts: dict[str, list[int]] = {}
        for number, printed in self.cards:
            try:
                card = roll.identify(printed)
                starts.setdefault(card.id, []).append(number)
                roll.strike(card)
                self.counts.update(roll.check(card, printed))
            except Mismatch as fault:
                yield f"Page {number}: {fault}"
        yield from roll.missing()
        if self.contents or (pages > CONTENTS_AFTER + 1 and not self.sheet.deck):
            yield from self._contents(starts)

    def _contents(self, starts: dict[str, list[int]]) -> Iterator[str]:
        cards = [self.engine.game.cards[id] for id in self.sheet.card_ids]
        if len(cards) != len(self.contents):
            yield f"The contents list has {counted(len(self.contents), 'line')}, not {len(cards)}."
            return
        for card, row in zip(cards, self.contents, strict=True):
            pages = starts.get(card.id, [])
            if pages and list(map(folded, row)) not in (
                [folded(card.title), str(n)] for n in pages
            ):
                listed, title = quote(" ".join(row)), quote(card.title)
                yield f"The contents list has {listed}, but {title} is on page {pages[0]}."


def _repeats_heading(part: Part, card: PrintedCard) -> bool:
    """Whether it is the heading of the block that was cut, said again."""
    suffix = folded(phrases.CONTINUED)
    if not isinstance(part, Line) or suffix not in folded(part.text):
        return False
    heading = folded(part.text.replace(phrases.CONTINUED, " "))
    firsts = (next(flattened(section), None) for section in card.sections)
    return any(isinstance(first, Line) and folded(first.text) == heading for first in firsts)
