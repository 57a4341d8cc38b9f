"""Checks where links lead: note marks, section numbers, cards' titles, and the author's own.

A template may add links of its own, so one that is none of these is left alone.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import lru_cache
from urllib.parse import quote as in_address
from urllib.parse import unquote, urljoin

from refgen.model.cards import block_band
from refgen.model.family import CHANGED
from refgen.model.game import GameModel
from refgen.output import paths
from refgen.verify.read.parts import ReadLink
from refgen.verify.read.text import Mismatch, bare, folded, quote

# Stands for wherever the site is served from.
_SITE = "https://site.invalid/aids/"


def glossary_anchor(term: str) -> str:
    return "_".join(part.replace("_", "__") for part in term.split(" "))


class Links:
    """For the page at `path`, or without one for a PDF of a site that is hosted at `url`."""

    def __init__(self, game: GameModel, path: str = "", url: str = "") -> None:
        self.game, self.on_paper = game, not path
        site = _SITE if path else url
        self._folder = site and f"{site}{in_address(game.id)}/"
        self._here = _SITE + in_address(path) if path else self._folder

    def check(self, printed: Iterable[ReadLink], authors: Container[str]) -> None:
        """`authors` are the addresses of the author's links, which are proved in their places."""
        for link in printed:
            if link.is_mark:
                self._check_mark(link)
            elif (words := bare(link.words).strip())[:1] == "§" and link.address not in authors:
                self._check_section(words, link.address)

    def resolved(self, address: str, base: str = "") -> str:
        try:
            return unquote(urljoin(base or self._here, address))
        except ValueError:
            return address

    def target_of(self, address: str, pasted: bool = False) -> str:
        """Where an author's link leads. Nowhere, if it cannot be followed from paper, or if it was
        `pasted` with a table and names a page that this game does not have."""
        path, hash, anchor = address.partition("#")
        is_local = pasted and not re.match("(?i)https?://|mailto:", address)
        if is_local and f"{self.game.id}/{unquote(paths.linked_page(path))}" not in _pages(
            self.game
        ):
            return ""
        if ":" in address.partition("/")[0]:
            target = self.resolved(address)
        else:
            target = self.resolved(paths.linked_page(path) + hash + anchor, path and self._folder)
        can_follow = not self.on_paper or re.match("(?i)https?:|mailto:", target)
        return target if can_follow else ""

    def _check_mark(self, link: ReadLink) -> None:
        mark = folded(link.words)
        if link.landing is not None:
            is_ruling = re.fullmatch(f"(?i)R[0-9]+|{CHANGED}", mark)
            words = link.landing.split()
            if words and folded(words[0]) == mark and (link.lands_on_its_card or is_ruling):
                return
            where = quote(link.landing) + ("" if link.lands_on_its_card else " on another card")
        else:
            rulings = f"{self._folder}about/rulings.html#{mark.lower()}"
            changes = f"{self._folder}about/changes.html#page.main"
            if self.resolved(link.address) == unquote(changes if mark == CHANGED else rulings):
                return
            where = link.address
        raise Mismatch(f"the mark {quote(link.words)} leads to {where}, which is not its note.")

    def defines(self, address: str, term: str) -> bool:
        """Whether an address leads to the term's entry in the glossary."""
        entry = f"{unquote(self._folder)}about/glossary.html#{glossary_anchor(term)}"
        return self.resolved(address) == entry

    def picture_at(self, address: str) -> str:
        """The name of the game's picture that an address leads to, or else the address."""
        folder = unquote(self._folder) + paths.author_picture("", "").lstrip("/")
        target = self.resolved(address)
        return target.removeprefix(folder) if target.startswith(folder) else address

    def page_of(self, address: str) -> str | None:
        """The id of the card or page that an address in this game's folder would show."""
        inside = self.resolved(address).removeprefix(unquote(self._folder))
        found = re.fullmatch(r"index\.html#([^.]+)|([^/#]+)\.html(?:#.*)?", inside)
        id = found and (found[1] or found[2])
        return None if id == "index" else id

    def _check_section(self, words: str, address: str) -> None:
        card = self.game.cards.get(id := self.page_of(address) or "")
        bands = [*card.titles, *map(block_band, card.body)] if card else []
        if id and words[1:] not in (ref for _, ref in bands):
            raise Mismatch(f"{quote(words)} leads to {address}, which does not cover it.")

    def check_titles(self, printed: Iterable[ReadLink]) -> None:
        """A link that is worded as the title of a card or page must lead to it."""
        titled = _titled(self.game)
        for link in printed:
            ids = titled.get(folded(link.words))
            if ids and self.page_of(link.address) not in (None, *ids):
                raise Mismatch(f"The link {quote(link.words)} leads to {link.address}.")


@lru_cache(maxsize=1)
def _pages(game: GameModel) -> set[str]:
    return set(paths.html_pages(game))


@lru_cache(maxsize=1)
def _titled(game: GameModel) -> dict[str, set[str]]:
    titled = defaultdict(set)
    for card in game.cards.values():
        for title in (card.title, *(title for title, _ in card.titles)):
            titled[folded(title)].add(card.id)
    for page in game.pages.values():
        titled[folded(page.title)].add(page.id)
    return dict(titled)
