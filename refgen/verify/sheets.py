"""Checks one PDF of a sheet: its cards, its contents list, its pages and their legibility."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from math import dist
from typing import assert_never

import pypdfium2 as pdfium

from refgen.engine import Engine
from refgen.model.game import GameModel
from refgen.model.prose import Icon
from refgen.model.sheets import CONTENTS_AFTER, PAPERS, Edition, Sheet
from refgen.output.outlines import Outline
from refgen.plan.fingerprints import fingerprints
from refgen.problems import counted
from refgen.values.rich import elements
from refgen.verify.cards import DueCards, ReadCard, mentions
from refgen.verify.details import DetailCheck, authors_colours
from refgen.verify.details.pictures import Gallery
from refgen.verify.legibility.ink import leaves_ink
from refgen.verify.legibility.placing import flaws
from refgen.verify.links import Links
from refgen.verify.read.detailed import PLAIN, Drawing
from refgen.verify.read.parts import (
    Group,
    Part,
    ReadFigure,
    ReadForm,
    ReadLine,
    ReadLink,
    ReadTable,
)
from refgen.verify.read.pdf import PageReading, read_page
from refgen.verify.read.pdf_objects import PageObjects, TextRun
from refgen.verify.read.text import Mismatch, any_capitals, as_read, bare, folded, quote
from refgen.verify.sides import FoundCard, Patch, SideChecker
from refgen.verify.tags import header_fault, printing_faults
from refgen.verify.themes import logo_name, small_letters
from refgen.verify.words.capitals import cased_words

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
    # Where the site is hosted, if it is.
    url: str = ""
    own_templates: bool = False
    counts: Counter[str] = field(default_factory=Counter)
    # Round the text and the cards at fault.
    outlines: list[Outline] = field(default_factory=list)

    def faults(self, data: bytes) -> Iterator[Fault]:
        readings: list[PageReading] = []
        pictures = _picture_names(self.engine.game)
        palette, in_colour = authors_colours(self.engine.game), not self.edition.mono
        inks, grounds = in_colour and bool(palette.inks), in_colour and palette.has_grounds
        try:
            with pdfium.PdfDocument(data) as document:
                for number in range(1, len(document) + 1):
                    page = document[number - 1]
                    objects = PageObjects(page, self.engine.game.right_to_left)
                    readings.append(read_page(objects, pictures, inks, grounds))
                    yield from self._page(objects, readings[-1], number)
                    page.close()
                yield from (("mismatch", each) for each in printing_faults(document, self.sheet))
        except pdfium.PdfiumError:
            yield "mismatch", "This cannot be opened as a PDF."
            return
        words = _Words(self, readings)
        if messages := list(words.faults()):
            with any_capitals(cased_words(self.engine.game)):
                words = _Words(self, readings)
                messages = list(words.faults())
        yield from (("mismatch", message) for message in messages)
        self.counts.update(words.counts)
        self.outlines += (Outline(piece.page, *piece.box) for piece in words.at_fault)
        budget, pages = self.sheet.pages, len(readings)
        if budget and pages > budget and not self.edition.large:
            yield "overflow", f"This has {counted(pages, 'page')}, and the sheet may have {budget}."

    def _page(self, objects: PageObjects, reading: PageReading, number: int) -> Iterator[Fault]:
        short, long = sorted(side / _POINTS_IN_MM for side in (objects.width, objects.height))
        if dist((short, long), PAPERS[paper := self.edition.paper]) > 1:
            size = f"{short:.0f} by {long:.0f} mm"
            yield "mismatch", f"Page {number} is {size}, which is not {paper}."
        else:
            yield from self._logo(objects, reading) if number == 1 else ()
            yield from (("illegible", each) for each in self._flaws(objects, reading, number))
        for table in reading.tables:
            if fault := header_fault(table, reading.tags):
                yield "mismatch", f"Page {number}: {fault}."
                break
        self.counts["page"] += 1

    def _logo(self, objects: PageObjects, reading: PageReading) -> Iterator[Fault]:
        game, logo = self.engine.game, self.sheet.theme.logo
        if not logo or self.sheet.deck:
            return
        seen, handles = reading.pictures.get(logo_name(game), (PLAIN, []))
        gallery = Gallery(game.pictures, self.edition.mono)
        if not isinstance(seen.picture, Drawing) or gallery.shown(seen.picture, logo) != logo:
            yield "mismatch", f"Page 1 should carry the logo '{logo}'."
        elif not leaves_ink(objects, handles):
            yield "illegible", f"Page 1: the logo '{logo}' is covered, or too like its background."

    def _flaws(self, objects: PageObjects, reading: PageReading, number: int) -> list[str]:
        found: dict[TextRun, str] = {}
        for run, why in flaws(objects, reading, self.sheet.floor(self.edition)):
            card = f", card {quote(run.card)}" if run.card else ""
            found.setdefault(run, f"Page {number}{card}: {quote(run.text)} {why}.")
        self.outlines += (Outline(number, *run.box) for run in found)
        letters = "".join(run.text for run in objects.runs).replace(" ", "")
        self.counts["legible character"] += len(letters)
        more = len(found) - _MOST_FLAWS_A_PAGE
        rest = [f"Page {number} has {more:,} more like these."] if more > 0 else []
        return list(found.values())[:_MOST_FLAWS_A_PAGE] + rest


class _Words:
    """What the pages of one PDF say."""

    def __init__(self, checker: SheetChecker, readings: list[PageReading]) -> None:
        self.engine, self.sheet, self.readings = checker.engine, checker.sheet, readings
        links = Links(game := self.engine.game, url=checker.url)
        details = DetailCheck(game, links, checker.own_templates, checker.edition.mono)
        self.edition = checker.edition
        self.due = DueCards(self.engine, self.sheet.card_ids, details, self.sheet)
        self.counts: Counter[str] = Counter()
        # Each card with the page that it starts on, and the card that each piece belongs to.
        self.cards: list[tuple[int, ReadCard]] = []
        self.wholes: dict[Group, ReadCard] = {}
        self.pieces: dict[ReadCard, list[Patch]] = defaultdict(list)
        self.asides: list[Patch] = []
        self.at_fault: list[Patch] = []
        self.contents: list[list[str]] = []
        self.contents_links: list[ReadLink] = []
        self.landings = {link: to for each in readings for link, to in each.landings.items()}

    def faults(self) -> Iterator[str]:
        for number, reading in enumerate(self.readings, 1):
            yield from self._margins(" ".join(self._sort(reading.parts, number)), number)
        for _, card in self.cards:
            for link in card.links:
                self._follow(link, card)
        for link in (link for aside in self.asides for link in aside.group.links):
            if link in self.landings:
                link.landing = self._landing(link)[0]
        yield from self._cards(len(self.readings))

    def _margins(self, margins: str, number: int) -> Iterator[str]:
        game, about = self.engine.game, self.engine.game.about
        wanted = (about.title, about.edition, about.version, about.date, about.credit)
        place = game.language.say("Page {page} of {pages}", page=number, pages=len(self.readings))
        # The 2 of "Page 1 of 2" must not pass for version 2.
        pattern = r"\s*".join(map(re.escape, place.split()))
        rest = re.sub(pattern, " ", margins, count=1, flags=re.IGNORECASE)
        for words in (fingerprints(game).sheet(self.sheet), place, *wanted):
            if words and not mentions(margins if words == place else rest, words):
                yield f"Page {number} should carry {quote(words)} in its head or foot."

    def _landing(self, link: ReadLink) -> tuple[str, ReadCard | None]:
        """The line that starts nearest to where a link leads, and its card."""
        page, *point = self.landings[link]
        lines = self.readings[page - 1].lines if 0 < page <= len(self.readings) else []
        below = [line for line in lines if line[0].bottom > point[1] and line[0].right > point[0]]
        if not below:
            return "", None
        if self.engine.game.right_to_left:
            # A line may end far short of the left edge, to which its link leads.
            level = [line for line in below if 2 * line[0].top < line[0].bottom + point[1]]
            below = sorted(level, key=lambda line: line[0].right)[:1] or below
        _, text, piece = min(below, key=lambda line: dist(line[0][:2], point))
        return text, self.wholes.get(piece)

    def _follow(self, link: ReadLink, card: ReadCard) -> None:
        if link in self.landings:
            link.landing, other = self._landing(link)
            # The copies of a card in a deck all lead to the first.
            link.lands_on_its_card = other is not None and other.band == card.band

    def _sort(self, parts: list[Part], number: int) -> Iterator[str]:
        """Keep the cards and the contents, and give the words that stand round them."""
        places = self.readings[number - 1].places
        for part in parts:
            match part:
                case Group("article"):
                    piece = ReadCard(self.engine.game.language, part.parts)
                    if starts := self.due.continued_by(piece, self.pieces):
                        # Of two that have one title, it is the one in the same column.
                        left = places[part].left
                        whole = min(starts, key=lambda s: abs(self.pieces[s][-1].box.left - left))
                        whole.join(piece)
                    else:
                        self.cards.append((number, whole := piece))
                    self.wholes[part] = whole
                    self.pieces[whole].append(Patch(number, places[part], part))
                case Group() if not any(isinstance(each, ReadTable) for each in part.parts):
                    self.asides.append(Patch(number, places[part], part))
                case Group():
                    self.contents_links += part.links
                    tables = (each for each in part.parts if isinstance(each, ReadTable))
                    self.contents += ([c.text for c in row] for each in tables for row in each.body)
                case ReadTable():
                    yield from (cell.text for row in part.head + part.body for cell in row)
                case ReadLine():
                    yield part.text
                case ReadFigure() | ReadForm():
                    pass  # Outside the cards, a template may draw what it likes.
                case _:
                    assert_never(part)

    def _cards(self, pages: int) -> Iterator[str]:
        due, found = self.due, []
        starts: dict[str, list[int]] = {}
        for number, printed in self.cards:
            try:
                card = due.identify(printed)
                starts.setdefault(card.id, []).append(number)
                due.strike(card)
                self.counts.update(due.check(card, printed))
                found.append(FoundCard(card, self.pieces[printed], printed.owed))
                for title, _ in card.titles:
                    self._capitals(bare(as_read(title)), printed.band)
            except Mismatch as fault:
                self.at_fault += self.pieces[printed]
                yield f"Page {number}: {fault}"
        yield from due.missing()
        if len(found) == len(self.cards) == len(self.sheet.card_ids):
            sides = SideChecker(due, self.sheet, self.edition, found, self.asides)
            yield from sides.faults()
            self.counts.update(sides.counts)
        if self.contents or (pages > CONTENTS_AFTER + 1 and not self.sheet.deck):
            yield from self._contents(starts)

    def _capitals(self, title: str, band: str) -> None:
        if self.sheet.theme.capitals and small_letters(band, title, cased_words(self.engine.game)):
            raise Mismatch(f"The title {quote(band)} should be in capitals.")

    def _contents(self, starts: dict[str, list[int]]) -> Iterator[str]:
        cards = [self.engine.game.cards[id] for id in dict.fromkeys(self.sheet.card_ids)]
        if len(cards) != len(self.contents):
            yield f"The contents list has {counted(len(self.contents), 'line')}, not {len(cards)}."
            return
        for card, row in zip(cards, self.contents, strict=True):
            pages = starts.get(card.id, [])
            true = [[folded(card.title), str(page)] for page in pages]
            if pages and list(map(folded, row)) not in true:
                listed, title = quote(" ".join(row)), quote(card.title)
                yield f"The contents list has {listed}, but {title} is on page {pages[0]}."
        for link in (link for link in self.contents_links if link in self.landings):
            _, reached = self._landing(link)
            # A long title is a link on each of its lines.
            band = reached.band if reached else ""
            if not all(folded(words) in folded(band) for words in link.words.split("/")):
                yield f"In the contents list, {quote(link.words)} leads to {quote(band)}."


@lru_cache(maxsize=1)
def _picture_names(game: GameModel) -> set[str]:
    """The text alternatives of the author's own icons and pictures."""
    names = {mark.name for prose in game.prose for mark in prose.marks if isinstance(mark, Icon)}
    nodes = (node for prose in game.prose if "![" in prose.markdown for node in prose.tree.walk())
    images = (node for node in nodes if node.type == "image")
    alts = ("".join(n.content for n in image.walk() if n.type == "text") for image in images)
    names |= {str(e.children) for e in elements(game.rich) if e.tag in ("icon", "image")}
    names.add(logo_name(game))
    return names | {alt or game.language.say("Picture") for alt in alts}
