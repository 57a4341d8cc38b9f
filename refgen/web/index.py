"""A game's index: by title, by term and by section number."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from refgen.language.spelling import ref_words
from refgen.model import cards
from refgen.model.cards import Card, block_band, block_texts
from refgen.model.game import GameModel
from refgen.model.prose import Term


class Entry(NamedTuple):
    words: str
    # The id and title of each card or page that it leads to.
    places: list[tuple[str, str]]


def game_index(game: GameModel) -> dict[str, list[Entry]]:
    titles: dict[str, dict[str, str]] = defaultdict(dict)
    sections: dict[str, dict[str, str]] = defaultdict(dict)
    terms: dict[str, dict[str, str]] = {name: {} for name in game.terms}
    for page in game.pages.values():
        titles[page.title][page.id] = page.title
    for card in game.cards.values():
        for title, ref in _headings(card):
            titles[title][card.id] = sections[ref][card.id] = card.title
        for prose in (prose for block in card.body for prose in block_texts(block)):
            for mark in prose.marks:
                if isinstance(mark, Term):
                    terms[mark.name][card.id] = card.title

    def entries(found: dict[str, dict[str, str]]) -> list[Entry]:
        return [Entry(key, list(found[key].items())) for key in sorted(found, key=_order) if key]

    by_section = [
        Entry(f"{ref_words(ref)} {game.sections.get(ref, '')}".strip(), places)
        for ref, places in entries(sections)
    ]
    return {"titles": entries(titles), "terms": entries(terms), "sections": by_section}


def _order(words: str) -> list[str | int]:
    """Section 2 comes before section 10."""
    parts = re.split("([0-9]{1,9})", words.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _headings(card: Card) -> Iterator[tuple[str, str]]:
    """Each title on a card with its section number; either may be empty."""
    yield from card.titles
    for block in card.body:
        yield block_band(block)
        if isinstance(block, cards.RuleBlock):
            refs = [clause.ref for clause in block.clauses] if block.group else block.rule.body.refs
            yield from (("", ref) for ref in refs)
