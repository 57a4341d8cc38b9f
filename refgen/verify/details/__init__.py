"""Checks the colours, pictures, links and terms of a text that has the right words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from refgen.model.game import GameModel
from refgen.model.markdown import PILL, classes_of, colour_name
from refgen.values.rich import RichText, elements
from refgen.verify.details import hues
from refgen.verify.links import Links
from refgen.verify.read.detailed import (
    ANY,
    LEGENDS,
    Detail,
    Detailed,
    DueDetail,
    SeenDetail,
    stretches,
)
from refgen.verify.read.text import Mismatch, quote, signs_in
from refgen.verify.words.values import Said, Wording, described, expect

if TYPE_CHECKING:
    from refgen.verify.details.pictures import Gallery

# Each is printed by a template of its own.
Where = Literal["band", "heading", "text", "header", "cell", "legend", "calculator", "chart"]
_COLOUR = re.compile("#[0-9a-f]{6}")


class WrongDetail(Mismatch):
    """The words are right, so there is no other way to read them that need be tried."""


class Palette(NamedTuple):
    """The colours that an author has given to words, and to values."""

    inks: frozenset[str]
    grounds: frozenset[str]
    has_pills: bool

    @property
    def has_grounds(self) -> bool:
        return bool(self.grounds or (self.inks and self.has_pills))


@lru_cache(maxsize=1)
def authors_colours(game: GameModel) -> Palette:
    inks = {each.target for each in elements(game.rich) if each.tag == "colour"}
    nodes = (node for prose in game.prose if "]{" in prose.markdown for node in prose.tree.walk())
    spans = [node for node in nodes if node.type == "span"]
    inks |= {game.palette[name] for name in map(colour_name, spans) if name}
    has_pills = any(PILL in classes_of(span) for span in spans) or any(
        each.tag == PILL for each in elements(game.rich)
    )
    types = (t for rule in game.rules.values() for t in (rule.inputs | rule.outputs).values())
    grounds = {colour for type in types for colour in type.colours.values() if colour}
    return Palette(frozenset(inks), frozenset(grounds), has_pills)


class DetailCheck:
    """For one PDF, or for all the pages of a game. `links` are those of the page in hand.

    Templates that were copied from the first release show some details nowhere. So if the project
    has `own_templates`, a kind of detail may be missing from all its places, but not from some.
    """

    def __init__(
        self, game: GameModel, links: Links, own_templates: bool = False, mono: bool = False
    ) -> None:
        self.game, self.links, self.colour = game, links, ""
        # The addresses at which the author's own links were found on that card.
        self.linked: set[str] = set()
        # The id that each term opens, with its name, for whoever has the page's definitions.
        self.opened: set[tuple[str, str]] = set()
        self._own_templates, self._mono = own_templates, mono
        self._palette = authors_colours(game)
        self._has_rich_values = bool(game.rich or self._palette.grounds)
        self._shown: set[tuple[str, Where]] = set()
        self._missing: dict[tuple[str, Where], str] = {}
        # The grounds that were found on paper under shaded values, and under the legend's codes.
        self._shades: set[str] = set()
        self._legends: set[str] = set()

    def start(self, colour: str = "") -> None:
        """On a card of this colour, or on a page of prose."""
        self.colour, self.linked = colour, set()

    def trial(self, colour: str) -> DetailCheck:
        """For trying whether some text is a card of this colour. What it finds is not kept."""
        trial = DetailCheck(self.game, self.links, self._own_templates, self._mono)
        trial.start(colour)
        return trial

    def compare(self, text: str, wording: Wording, where: Where, place: str = "") -> None:
        """Raises WrongDetail, which starts with the `place`."""
        if not isinstance(text, Detailed) and not any(map(self._may_have_details, wording)):
            return
        meant = described(wording, self.game.language)
        if not isinstance(text, Detailed) and not isinstance(meant, Detailed):
            return
        self._where, self._place = where, place and f"{place}: "
        self._text, self._meant = text, meant
        printed, wanted = _signs(text), _signs(meant)
        if _has_picture(wanted) and not _has_picture(printed):
            return self._lacks("picture", f"{quote(text)} should be {quote(meant)}")
        for (seen, due), run in groupby(_paired(printed, wanted), lambda pair: pair[1:]):
            # A value that heads a column is at first compared only with itself.
            if not isinstance(seen, DueDetail) and not isinstance(due, SeenDetail):
                self._words = "".join(sign for sign, _, _ in run)
                self._judge(seen or SeenDetail(), due or DueDetail())

    def expect(self, text: str, wording: Wording, what: str) -> None:
        """A text of a calculator."""
        expect(text, wording, self.game.language, what)
        self.compare(text, wording, "calculator", what)

    def _may_have_details(self, piece: str | Said) -> bool:
        if isinstance(piece, Said):
            return self._has_rich_values or any(piece.detail)
        return isinstance(piece, Detailed | RichText)

    def _judge(self, seen: SeenDetail, due: DueDetail) -> None:
        if due.picture:
            self._check_picture(seen, due.picture)
        elif self._where not in ("band", "calculator"):
            self._check_link(seen.link, due)
            # A chart has no room for a button. The form under it opens the terms.
            self._check_term(seen, "" if self._where == "chart" else due.term)
        if self._mono:
            return
        if due.pill:
            self._check_ground(seen.ground, due.ink or ANY, self._palette.inks)
        else:
            self._check_ground(seen.ground, due.ground, self._palette.grounds)
            if not due.picture and ANY not in (seen.ink, due.ink):
                self._check_ink(seen.ink, due.ink)

    @property
    def _these(self) -> str:
        """The words in hand, with the spaces that they have in print."""
        pattern = r"\s*".join(map(re.escape, self._words))
        found = re.search(pattern, self._text) or re.search(pattern, self._text, re.IGNORECASE)
        return quote(found[0] if found else self._words)

    def _wrong(self, message: str) -> WrongDetail:
        return WrongDetail(f"{self._place}{message}.")

    def _lacks(self, kind: str, message: str) -> None:
        if not self._own_templates or (kind, self._where) in self._shown:
            raise self._wrong(message)
        self._missing.setdefault((kind, self._where), message)

    def _has(self, kind: str) -> None:
        self._shown.add((kind, self._where))
        if message := self._missing.pop((kind, self._where), ""):
            raise self._wrong(f"this has its {kind}, but earlier {message}")

    def _check_picture(self, seen: SeenDetail, file: str) -> None:
        if isinstance(seen.picture, str):
            shown = self.links.picture_at(seen.picture)
        else:
            shown = self._gallery.shown(seen.picture, file)
        if shown != file:
            raise self._wrong(f"the picture {self._these} shows {shown or 'nothing'}, not {file}")
        self._has("picture")

    @cached_property
    def _gallery(self) -> Gallery:
        from refgen.verify.details.pictures import Gallery

        return Gallery(self.game.pictures, self._mono)

    def _check_link(self, address: str, due: DueDetail) -> None:
        """A template may add links of its own, but may not stretch the author's."""
        links = self.links
        if due.link not in ("", ANY) and (target := links.target_of(due.link, due.pasted)):
            message = f"the link on {self._these} should lead to {due.link}"
            if not address:
                return self._lacks("link", message)
            if links.resolved(address) != target:
                raise self._wrong(f"{message}, not to {address}")
            self.linked.add(address)
            self._has("link")
        elif address and not due.link:
            for _, own in stretches(self._meant):
                is_link = own and own.link not in ("", ANY)
                if own and is_link and links.target_of(own.link) == links.resolved(address):
                    raise self._wrong(f"the link to {own.link} should not be on {self._these}")

    def _check_term(self, seen: SeenDetail, name: str) -> None:
        if name and seen.term:
            self.opened.add((seen.term, name))
            self._has("term")
        elif name and not self.links.on_paper and not self.links.defines(seen.link, name):
            self._lacks("term", f"{self._these} should open its definition")

    def _named(self, colour: str) -> str:
        return next((name for name, own in self.game.palette.items() if own == colour), colour)

    def _is_of(self, seen: str, colour: str, rivals: frozenset[str]) -> bool:
        every = seen.split()
        return bool(every) and all(
            _COLOUR.fullmatch(each) and hues.is_of(each, colour, rivals) for each in every
        )

    def _is_the_cards(self, seen: str) -> bool:
        """Its band, headings and links have a colour that the author may use for words too."""
        return bool(self.colour) and hues.is_dark(seen) and hues.is_of(seen, self.colour)

    def _check_ink(self, seen: str, due: str) -> None:
        inks, on_paper = self._palette.inks, self.links.on_paper
        is_plain = not seen or (on_paper and (hues.is_grey(seen) or self._is_the_cards(seen)))
        if not due:
            if not is_plain and (not on_paper or any(hues.is_of(seen, ink) for ink in inks)):
                raise self._wrong(f"{self._these} should not be coloured, but is {seen[:7]}")
        elif not self._is_of(seen, due, inks):
            message = f"{self._these} should be {self._named(due)}"
            if not is_plain:
                raise self._wrong(f"{message}, not {seen[:7]}")
            self._lacks("colour", message)
        elif not is_plain:
            self._has("colour")

    def _check_ground(self, seen: str, due: str, rivals: frozenset[str]) -> None:
        on_paper = self.links.on_paper
        is_plain = not seen or (on_paper and hues.is_faint(seen))
        if due in ("", LEGENDS):
            if seen and (not on_paper or self._is_a_shade(seen, due)):
                raise self._wrong(f"{self._these} should not be shaded {seen[:7]}")
        elif due != ANY:
            message = f"{self._these} should be shaded {self._named(due)}"
            if is_plain and not (seen and hues.is_same(seen, due)):
                return self._lacks("shade", message)
            if not self._is_of(seen, due, rivals):
                raise self._wrong(f"{message}, not {seen[:7]}")
            if not is_plain and seen != due:
                self._shades.add(seen)
                if seen in self._legends:
                    raise self._wrong(f"a code that has no colour is shaded as {self._these} is")
            if not is_plain:
                self._has("shade")

    def _is_a_shade(self, seen: str, due: str) -> bool:
        """Of the author's, on paper. Boxes and headers may have any ground that a style gives."""
        if self._where not in ("cell", "legend") or self._is_the_cards(seen):
            return False
        if due == LEGENDS:
            # One of the legend's own shades may have the same hue, so only the very same counts.
            self._legends.add(seen)
            return seen in self._shades
        if hues.is_faint(seen):
            return not hues.is_grey(seen) and seen in self._palette.grounds
        return any(hues.is_of(seen, colour) for colour in self._palette.grounds)


Sign = tuple[str, Detail | None]


def _signs(text: str) -> list[Sign]:
    return [(sign, detail) for words, detail in stretches(text) for sign in signs_in(words)]


def _has_picture(signs: list[Sign]) -> bool:
    return any(detail and detail.picture for _, detail in signs)


def _paired(
    printed: list[Sign], wanted: list[Sign]
) -> Iterator[tuple[str, Detail | None, Detail | None]]:
    """Each printed sign with what it has and what is due. The two differ only as "½" and "1/2" do,
    or by what a template adds to a band."""
    own, meant = ([sign.casefold() for sign, _ in each] for each in (printed, wanted))
    whole = [("equal", 0, len(own), 0, len(meant))]
    edits = whole if own == meant else SequenceMatcher(None, own, meant, False).get_opcodes()
    for _, start, end, first, last in edits:
        for (sign, seen), (_, due) in zip(printed[start:end], wanted[first:last], strict=False):
            yield sign, seen, due
