"""What differs between a web page and paper: where links lead and pictures come from."""

from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote, unquote, urljoin

from refgen.model.cards import block_band
from refgen.model.game import GameModel
from refgen.output import paths
from refgen.output.hashes import digest
from refgen.present.rooms import USUAL_ROOMS, Room


def term_id(name: str) -> str:
    return f"term.{digest(name)[:8]}"


def entry_id(name: str) -> str:
    """Of a term's entry in the glossary: an id for any name, and a different one for each."""
    return name.replace("_", "__").replace(" ", "_")


@dataclass(eq=False)
class Medium:
    game: GameModel
    web: bool
    # From a page to the game's folder; on paper, that folder's address if the site has one.
    base: str = ""
    # The level of a `#` heading in prose.
    heading_level: int = 4
    # Whether a term leads to the glossary, so that its page need not define it.
    links_terms: bool = False
    # Collects the terms that were written, since their page must define them.
    terms: dict[str, None] = field(default_factory=dict)
    # The sizes that a flowchart may be drawn for, the most wanted first.
    rooms: tuple[Room, ...] = USUAL_ROOMS

    def take_terms(self) -> tuple[str, ...]:
        taken, self.terms = tuple(self.terms), {}
        return taken

    def glossary_entry(self, term: str) -> str:
        return f"{self.base}{paths.about_page('', 'glossary').lstrip('/')}#{quote(entry_id(term))}"

    def picture(self, name: str) -> str:
        if not self.web:
            return self.game.pictures[name].resolve().as_uri()
        return self.base + quote(paths.author_picture("", name).lstrip("/"))

    def link(self, address: str) -> str:
        """Where an author's link leads; nowhere from paper, if it is inside an unhosted site."""
        if ":" in address.partition("/")[0]:
            return address
        path, hash, anchor = address.partition("#")
        path = paths.linked_page(path)
        if self.web:
            return (path if path[:1] in "/" else self.base + path) + hash + anchor
        return self.base and urljoin(self.base, path + hash + anchor)

    def live_link(self, address: str) -> str:
        """A table that was copied from another site may link to pages that only that site has."""
        page = f"{self.game.id}/{unquote(paths.linked_page(address.partition('#')[0]))}"
        is_outside = address.lower().startswith(("http://", "https://", "mailto:"))
        return self.link(address) if is_outside or page in self._pages else ""

    @cached_property
    def _pages(self) -> set[str]:
        return set(paths.html_pages(self.game))

    def section(self, ref: str) -> str:
        """The page of the card that covers a rulebook section, if one does."""
        card = self.cards_by_ref.get(ref) if self.web else None
        return self.link(f"{quote(card)}.html") if card else ""

    @cached_property
    def cards_by_ref(self) -> dict[str, str]:
        cards = list(self.game.cards.values())[::-1]
        inside = {block_band(block)[1]: card.id for card in cards for block in card.body}
        return inside | {ref: card.id for card in cards for _, ref in card.titles}
