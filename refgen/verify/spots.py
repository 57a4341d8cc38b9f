"""Checks the links that lead to a single line: the index of words, and the ways back to marks."""

import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from refgen.model.game import GameModel
from refgen.plan.index import lines_to_list, words_that_matter
from refgen.verify.read.lines import Spot, read_spots
from refgen.verify.read.text import Mismatch, folded, quote
from refgen.verify.read.visibility import is_shown

_TO_A_LINE = re.compile(r"\.\./([^/#]+)\.html#(.+)")
# What stands between two cells, and where a long line is cut short.
_OURS = str.maketrans("·…", "  ")


class Spots:
    """The lines of each card and page, as its own page has them. Those pages are read first.

    One that could not be read has been reported, and links to it are taken on trust.
    """

    def __init__(self, game: GameModel) -> None:
        self.game = game
        self._lines: dict[str, list[Spot]] = {}
        self._anchored: dict[tuple[str, str], Spot] = {}

    def read(self, id: str, article: LexborNode) -> None:
        if id in self.game.pages:
            # Its title is among the titles.
            article = article.css_first("section") or article
        self._lines[id] = read_spots(article.html or "")
        self._anchored |= {(id, spot.anchor): spot for spot in reversed(self._lines[id])}

    @property
    def are_all_read(self) -> bool:
        return len(self._lines) == len(self.game.cards) + len(self.game.pages)

    def opening(self, definitions: dict[str, str]) -> Iterator[tuple[str, str]]:
        """Each term that a card opens, with the card's id. `definitions` has the names, by id."""
        for id in self.game.cards:
            opened = (each for spot in self._lines.get(id, ()) for each in spot.opens)
            yield from ((definitions[each], id) for each in opened if each in definitions)

    def at(self, id: str, address: str) -> Spot | None:
        """The line that an address leads to; None if it names none, or the page was not read."""
        anchor = unquote(address.partition("#")[2])
        if not anchor or id not in self._lines:
            return None
        if (id, anchor) not in self._anchored:
            raise Mismatch(f"The link to {address} leads to no line.")
        return self._anchored[id, anchor]

    def check_words(self, part: LexborNode) -> int:
        """Gives the number of lines that are listed."""
        due, listed = self._due_words(), 0
        for entry in part.css("details"):
            summary = entry.css_first("summary")
            if (
                summary is None
                or "hidden" in entry.attributes
                or not is_shown(entry.parent or part)
            ):
                continue
            word = summary.text(deep=False).strip()
            found = [self._use(word, link) for link in entry.css("a:not([hidden], [hidden] *)")]
            meant = due.pop(word.casefold(), [])
            if self.are_all_read and found != [(id, spot.anchor) for id, spot in meant]:
                raise Mismatch(_difference(word, found, meant))
            listed += len(found)
        if self.are_all_read and due:
            raise Mismatch(f"The index lacks the word {quote(next(iter(due)))}.")
        return listed

    def _due_words(self) -> dict[str, list[tuple[str, Spot]]]:
        found, language = defaultdict(list), self.game.language
        for id in (*self.game.pages, *self.game.cards):
            for spot in self._lines.get(id, ()):
                for word in {each[0].casefold() for each in words_that_matter(spot.text, language)}:
                    found[word].append((id, spot))
        due = ((word, lines_to_list(own, lambda each: each[0])) for word, own in found.items())
        return {word: list(lines) for word, lines in due if lines}

    def _use(self, word: str, link: LexborNode) -> tuple[str, str]:
        """A link quotes its line, and names that line's card in <small> type."""
        address = link.attributes.get("href") or ""
        target = _TO_A_LINE.fullmatch(unquote(address))
        place = target and (self.game.cards.get(target[1]) or self.game.pages.get(target[1]))
        title = link.css_first("small")
        if not target or not place or not title or folded(title.text()) != folded(place.title):
            raise Mismatch(f"In the index, {quote(link.text())} leads to {address}.")
        quoted = link.text().removesuffix(title.text())
        spot = self.at(place.id, address)
        if spot and _bare(quoted) not in _bare(spot.text):
            raise Mismatch(f"The index quotes {quote(quoted)}, but the line is {quote(spot.text)}.")
        if word.casefold() not in quoted.casefold():
            raise Mismatch(f"In the index, {quote(quoted)} does not belong under {quote(word)}.")
        return target[1], target[2]


def _bare(text: str) -> str:
    return "".join(text.translate(_OURS).split())


def _difference(word: str, found: list[tuple[str, str]], meant: list[tuple[str, Spot]]) -> str:
    for id, spot in meant:
        if (id, spot.anchor) not in found:
            return f"In the index, {quote(word)} lacks the line {quote(spot.text)}."
    return f"In the index, {quote(word)} has lines that do not belong, or are out of order."


def check_ways_back(article: LexborNode) -> None:
    """The mark before the text of a note or ruling may be a link to where it is cited."""
    links = article.css(".lead > a[href]")
    anchored = {node.id: node for node in reversed(article.css("[id]"))} if links else {}
    for link in links:
        mark, address = link.text(), link.attributes["href"] or ""
        line = anchored.get(unquote(address[1:])) if address.startswith("#") else None
        cites = line is not None and mark in (each.text() for each in line.css("sup"))
        if not cites and address != f"about/rulings.html#{mark.lower()}":
            raise Mismatch(f"The way back from {quote(mark)} leads to {address}, not to its mark.")
