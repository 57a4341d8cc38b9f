"""Checks where links lead: the author's own, note marks, section numbers and cards' titles.

A template may add links of its own, so one that is none of these is left alone.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import quote as in_address
from urllib.parse import unquote, urljoin

from refgen.model.cards import block_band
from refgen.model.game import GameModel
from refgen.output import paths
from refgen.values.rich import elements
from refgen.verify.read.parts import ReadLink
from refgen.verify.read.text import MARK_START, Mismatch, as_read, bare, folded, quote
from refgen.verify.words.values import Piece, described, reads

# Stands for wherever the site is served from.
_SITE = "https://site.invalid/aids/"
_HOLDS_A_LINK = re.compile(f"[{MARK_START}§]")


class DueLink(NamedTuple):
    """A link in the author's prose, with its address as it was typed."""

    words: Sequence[Piece]
    address: str


class Links:
    """For the page at `path`, or without one for a PDF of a site that is hosted at `url`."""

    def __init__(self, game: GameModel, path: str = "", url: str = "") -> None:
        self.game, self._on_paper = game, not path
        site = _SITE if path else url
        self._folder = site and f"{site}{in_address(game.id)}/"
        self._here = _SITE + in_address(path) if path else self._folder

    def check(self, printed: Sequence[ReadLink], due: Iterable[DueLink]) -> None:
        meant: dict[str, list[DueLink]] = defaultdict(list)
        for each in due:
            meant[self._meant(each.address)].append(each)
        found: dict[str, str] = defaultdict(str)
        for link in printed:
            target, words = self._resolved(link.address), bare(link.words).strip()
            if link.is_mark:
                self._check_mark(link)
            elif not words.startswith("§"):
                found[target] += f" {words}"
                if target not in meant and target not in self._pasted.get(folded(words), [target]):
                    raise Mismatch(f"the link {quote(words)} leads to {link.address}.")
            elif target not in meant:
                self._check_section(words, link.address)
        language = self.game.language
        for target, links in meant.items():
            # One link cannot hold another, so a note mark or section number parts it.
            wording = [piece for link in links for piece in (" ", *link.words)]
            is_parted = any(_HOLDS_A_LINK.search(p) for p in wording if isinstance(p, str))
            if not target or is_parted or any(target in each for each in self._pasted.values()):
                continue
            wording = [bare(piece) if isinstance(piece, str) else piece for piece in wording]
            if not reads(found[target], wording, language):
                own, words = quote(described(wording, language)), quote(found[target])
                raise Mismatch(f"the link to {links[0].address} should be on {own}, not {words}.")

    @cached_property
    def _pasted(self) -> dict[str, set[str]]:
        """Where the links in titles, labels and cells lead, by their words."""
        pasted = defaultdict(set)
        for words, address in _pasted_links(self.game):
            pasted[folded(words)].add(self._meant(address))
        return dict(pasted)

    def _resolved(self, address: str, base: str = "") -> str:
        try:
            return unquote(urljoin(base or self._here, address))
        except ValueError:
            return address

    def _meant(self, address: str) -> str:
        """Empty for one that cannot be followed from paper."""
        path, hash, anchor = address.partition("#")
        if ":" in address.partition("/")[0]:
            target = self._resolved(address)
        else:
            target = self._resolved(paths.linked_page(path) + hash + anchor, path and self._folder)
        can_follow = not self._on_paper or re.match("(?i)https?:|mailto:", target)
        return target if can_follow else ""

    def _check_mark(self, link: ReadLink) -> None:
        mark = folded(link.words)
        if link.landing is not None:
            is_ruling = re.fullmatch("(?i)R[0-9]+", mark)
            words = link.landing.split()
            if words and folded(words[0]) == mark and (link.lands_on_its_card or is_ruling):
                return
            where = quote(link.landing) + ("" if link.lands_on_its_card else " on another card")
        else:
            rulings = f"{self._folder}about/rulings.html#{mark.lower()}"
            if self._resolved(link.address) == unquote(rulings):
                return
            where = link.address
        raise Mismatch(f"the mark {quote(link.words)} leads to {where}, which is not its note.")

    def page_of(self, address: str) -> str | None:
        """The id of the card or page that an address in this game's folder would show."""
        inside = self._resolved(address).removeprefix(unquote(self._folder))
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
def _pasted_links(game: GameModel) -> list[tuple[str, str]]:
    links = (each for text in game.rich for each in elements(text) if each.tag == "pasted-link")
    return [(bare(as_read(link.children)), link.target) for link in links]


@lru_cache(maxsize=1)
def _titled(game: GameModel) -> dict[str, set[str]]:
    titled = defaultdict(set)
    for card in game.cards.values():
        for title in (card.title, *(title for title, _ in card.titles)):
            titled[folded(title)].add(card.id)
    for page in game.pages.values():
        titled[folded(page.title)].add(page.id)
    return dict(titled)
