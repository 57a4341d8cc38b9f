"""A game's index: by title, by term and by section number."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from refgen.language.spelling import ref_words
from refgen.markup.medium import term_id
from refgen.model import cards
from refgen.model.cards import Card, block_band, block_texts
from refgen.model.game import GameModel
from refgen.model.prose import Term
from refgen.web.lines import Line, first_with

# Those of each card and page, by its id.
Lines = Mapping[str, Sequence[Line]]


class Entry(NamedTuple):
    words: str
    # The id and title of each card or page that it leads to.
    places: list[tuple[str, str]]


def game_index(game: GameModel, lines: Lines) -> dict[str, list[Entry]]:
    titles: dict[str, dict[str, str]] = defaultdict(dict)
    sections: dict[str, dict[str, str]] = defaultdict(dict)
    terms: dict[str, dict[str, str]] = {name: {} for name in game.terms}
    named = {term_id(name): name for name in game.terms}
    for page in game.pages.values():
        titles[page.title][page.id] = page.title
    for card in game.cards.values():
        for title, ref in _headings(card):
            titles[title][card.id] = sections[ref][card.id] = card.title
        for prose in (prose for block in card.body for prose in block_texts(block)):
            for mark in prose.marks:
                if isinstance(mark, Term):
                    terms[mark.name][card.id] = card.title
        for held in (held for line in lines[card.id] for held in line.holds if held in named):
            terms[named[held]][card.id] = card.title

    def entries(found: dict[str, dict[str, str]]) -> list[Entry]:
        return [
            Entry(key, list(found[key].items()))
            for key in sorted(found, key=game.language.order)
            if key
        ]

    by_section = [
        Entry(f"{ref_words(ref)} {game.sections.get(ref, '')}".strip(), places)
        for ref, places in entries(sections)
    ]
    return {"titles": entries(titles), "terms": entries(terms), "sections": by_section}


def line_of(lines: Lines, part: str, words: str, id: str) -> str:
    """The address of the line that an entry of this part of the index means on a card."""
    if part == "titles":
        headings = (line for line in lines[id][1:] if line.is_heading)
        title = " ".join(words.split())
        is_the_top = any(title in line.text for line in lines[id][:1] if line.is_heading)
        own = (line.anchor for line in headings if line.text.partition(" §")[0] == title)
        anchor = next(own, lines[id][0].anchor if is_the_top else "")
    elif part == "terms":
        anchor = first_with(term_id(words), lines[id])
    else:
        # A table's column of section numbers has its sign only at its head.
        ref = words.split()[0]
        anchor = first_with(ref, lines[id]) or first_with(ref.removeprefix("§"), lines[id])
    return f"{quote(id)}.html" + (anchor and f"#{quote(anchor)}")


def _headings(card: Card) -> Iterator[tuple[str, str]]:
    """Each title on a card with its section number; either may be empty."""
    yield from card.titles
    for block in card.body:
        yield block_band(block)
        if isinstance(block, cards.RuleBlock):
            refs = [clause.ref for clause in block.clauses] if block.group else block.rule.body.refs
            yield from (("", ref) for ref in refs)
