"""Tells which card each article is, and checks that a file holds its cards and no others."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import assert_never

from refgen.engine import Engine
from refgen.language.catalogue import Language
from refgen.model.cards import Card
from refgen.model.prose import Note
from refgen.model.sheets import Sheet
from refgen.plan.fingerprints import LENGTH, fingerprints
from refgen.plan.notes import ruling_mark
from refgen.values.rich import RichText, keeping
from refgen.verify.blocks.cursor import Cursor
from refgen.verify.blocks.kinds import check_blocks
from refgen.verify.blocks.proof import Proof
from refgen.verify.details import DetailCheck
from refgen.verify.read.detailed import Detailed
from refgen.verify.read.parts import (
    Group,
    Leaf,
    Part,
    ReadFigure,
    ReadForm,
    ReadLine,
    ReadLink,
    ReadTable,
    leaves,
)
from refgen.verify.read.text import DOUBT, Mismatch, as_read, folded, quote
from refgen.verify.words.values import cited


def mentions(text: str, words: str) -> bool:
    """Whether the words stand in the text, and not just as part of a longer word or number."""
    if isinstance(words, RichText):
        return mentions(text, as_read(words)) or mentions(text, str(words))
    wanted, pieces = folded(words), unicodedata.normalize("NFC", text).split()
    plain, breaks = "", {0}
    for piece in map(folded, pieces):
        plain += piece
        breaks.add(len(plain))
    wanted = wanted.replace(" ", "")
    start = plain.find(wanted)
    while start >= 0:
        end = start + len(wanted)
        opens = start in breaks or not (plain[start - 1].isalnum() and wanted[0].isalnum())
        if opens and (end in breaks or not re.match(r"\w|[.,-]\d", plain[end : end + 2])):
            return True
        start = plain.find(wanted, start + 1)
    return False


class ReadCard:
    """An article, with those that continue it.

    An author's template may add words of its own to the band and the foot, but not to the sections.
    """

    def __init__(self, language: Language, parts: Iterable[Part]) -> None:
        self.language, self.band, self.foot = language, "", ""
        # What stands before and after the heading of a card or block that goes on.
        self._signs = language.say("{title} (continued)", title="\0").split("\0")
        self.sections: list[Sequence[Part]] = []
        self.cuts: list[int] = []
        self.links: list[ReadLink] = []
        # Tables and forms outside any section.
        self.strays: list[Part] = []
        # Known once it has been checked: the rulings that its sides must print.
        self.owed: list[Note] = []
        for part in parts:
            match part:
                case Group("section"):
                    self.sections.append(part.parts)
                    self.links += part.links
                case ReadLine() if self.sections:
                    self.foot += f" {part.text}"
                case ReadLine():
                    self.band += " " + part.text
                case Group() | ReadTable() | ReadForm():
                    self.strays.append(part)
                case ReadFigure():
                    # One of the game's may start the title. Any other is the template's own.
                    if isinstance(part.words, Detailed) and not self.sections:
                        self.band += " " + part.words
                case _:
                    assert_never(part)

    def fingerprints(self, text: str) -> list[str]:
        words = re.escape(self.language.say("Data {fingerprint}", fingerprint="\0"))
        pattern = words.replace(r"\ ", r"\s*").replace("\0", rf"([0-9a-f]{{{LENGTH}}})\b")
        return [code.lower() for code in re.findall(pattern, text, re.IGNORECASE)]

    def _unmarked(self, heading: str) -> str:
        before, after = map(folded, self._signs)
        return folded(" ".join(folded(heading).replace(before, "", 1).rsplit(after or "\0", 1)))

    def has_signs(self, heading: str) -> bool:
        return all(mentions(heading, sign) for sign in self._signs if sign.strip())

    def is_continued_by(self, piece: ReadCard) -> bool:
        same = self._unmarked(piece.band) in (self._unmarked(self.band), folded(self.band))
        return same and not self.fingerprints(self.foot)

    def join(self, piece: ReadCard) -> None:
        """A block that was cut says its heading again, which is dropped."""
        opening = list(leaves(piece.sections[0])) if piece.sections else []
        heading, length = _first_line(opening)
        headings = (folded(_first_line(leaves(section))[0]) for section in self.sections)
        if (own := self._unmarked(heading)) != folded(heading) and own in headings:
            del opening[:length]
        self.cuts.append(len(self.sections))
        self.sections += [opening, *piece.sections[1:]]
        self.strays += piece.strays
        self.links += piece.links
        self.foot += piece.foot


def _first_line(parts: Iterable[Leaf]) -> tuple[str, int]:
    """With the icons that open it, which a PDF gives apart, and the number of parts in all."""
    icons: list[str] = []
    for part in parts:
        if isinstance(part, ReadLine):
            return " ".join([*icons, part.text]), len(icons) + 1
        if not isinstance(part, ReadFigure):
            break
        icons.append(part.words)
    return "", 0


class DueCards:
    """The cards that one file should hold, struck off as they are found."""

    def __init__(
        self, engine: Engine, ids: Iterable[str], details: DetailCheck, sheet: Sheet | None = None
    ) -> None:
        self.details = details
        self.engine, self.game, self.sheet = engine, engine.game, sheet
        self.wanted = Counter(ids)
        self._by_fingerprint: dict[str, list[Card]] = {}
        for card in (self.game.cards[id] for id in self.wanted):
            self._by_fingerprint.setdefault(fingerprints(self.game).card(card), []).append(card)

    def identify(self, printed: ReadCard, id: str | None = None) -> Card:
        """By its fingerprint, or else by its `id` in the markup, or else by its title."""
        found = printed.fingerprints(f"{printed.band} {printed.foot}")
        pool = [c for each in found for c in self._by_fingerprint.get(each, ())]
        if not pool and id and id in self.wanted:
            pool = [self.game.cards[id]]
        if len(pool) != 1:
            every = pool or [self.game.cards[id] for id in self.wanted]
            pool = [card for card in every if mentions(printed.band, card.titles[0][0])] or pool
        if not pool:
            raise Mismatch(f"There is a card headed {quote(printed.band)}, which does not belong.")
        pool.sort(key=lambda c: (self.wanted[c.id] > 0, c.id == id, len(c.title)), reverse=True)
        # On a sheet there is no fingerprint to tell cards of one title apart.
        rivals = pool if pool[1:] and not (found or id) else ()
        return next((card for card in rivals if self._reads_as(card, printed)), pool[0])

    def _reads_as(self, card: Card, printed: ReadCard) -> bool:
        try:
            cursor = Cursor(printed.sections, printed.cuts)
            check_blocks(
                self.engine, card, cursor, self.sheet, self.details.trial(self._colour(card))
            )
        except Mismatch:
            return False
        return True

    def continued_by(self, piece: ReadCard, earlier: Iterable[ReadCard]) -> list[ReadCard]:
        """Other columns may stand between two pieces, and a title may itself say "continued"."""
        if not piece.has_signs(piece.band):
            return []
        starts = [each for each in earlier if each.is_continued_by(piece)]
        cards = [self.game.cards[id] for id in self.wanted]
        if starts[1:] or any(
            mentions(piece.band, c.title) and piece.has_signs(c.title) for c in cards
        ):
            starts = [s for s in starts if not any(self._reads_as(card, s) for card in cards)]
        return starts

    def check_aside(
        self, section: Group, check: Callable[[Proof], None], over: Card | None
    ) -> Counter[str]:
        """Words outside the cards. A title has the colour of the card that it is `over`."""
        self.details.start(self._colour(over) if over else "")
        check(proof := Proof(self.engine, Cursor([section.parts]), ruling_mark, self.details))
        proof.cursor.finish()
        self.details.links.check(section.links, self.details.linked)
        return proof.counts

    def _colour(self, card: Card) -> str:
        return self.sheet.colour_of(card) if self.sheet else card.colour

    def strike(self, card: Card) -> None:
        self.wanted[card.id] -= 1
        if self.wanted[card.id] < 0:
            raise Mismatch(f"{named(card)} is there once too often.")

    def check(self, card: Card, printed: ReadCard) -> Counter[str]:
        try:
            cursor = Cursor(printed.sections, printed.cuts)
            self.details.start(self._colour(card))
            proof = check_blocks(self.engine, card, cursor, self.sheet, self.details)
            self.details.links.check(printed.links, self.details.linked)
            self._frame(card, printed)
            printed.owed = proof.left_to_the_side
        except Mismatch as fault:
            raise Mismatch(f"{named(card)}, {fault}") from None
        return proof.counts + Counter(card=1)

    def _frame(self, card: Card, printed: ReadCard) -> None:
        wanted = [words for title, ref in card.titles for words in (title, cited(ref)) if words]
        if card.titles[1:]:
            wanted = [keeping(title + cited(ref), title) for title, ref in card.titles]
        if card.subtitle:
            wanted.append(card.subtitle)
        if card.revision:
            wanted.append(self.game.language.say("rev. {revision}", revision=card.revision))
        for words in wanted:
            if DOUBT in printed.band or not mentions(printed.band, words):
                raise Mismatch(f"the band should have {quote(words)}, not {quote(printed.band)}.")
        self.details.compare(printed.band, wanted, "band", "the band")
        if printed.strays:
            raise Mismatch(f"there is {Cursor([printed.strays]).found()} outside its blocks.")
        own = fingerprints(self.game).card(card)
        stated = printed.fingerprints(f"{printed.band} {printed.foot}")
        may_lack = self.sheet and not self.sheet.deck and not stated
        if (set(stated) != {own} and not may_lack) or DOUBT in printed.foot:
            found = quote(printed.foot or " ".join(stated))
            raise Mismatch(f"the content's fingerprint is {own}, but the card's foot has {found}.")

    def missing(self) -> list[str]:
        lost = (self.game.cards[id] for id, count in self.wanted.items() if count > 0)
        return [f"{named(card)} is missing." for card in lost]


def named(card: Card) -> str:
    return f"Card '{card.id}' ({card.title})"
