"""Checks a game's index, and the list of the cards on which each ruling applies."""

from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from refgen.model import cards
from refgen.model.game import GameModel
from refgen.model.prose import Term
from refgen.plan.notes import CardNotes
from refgen.verify.links import Links
from refgen.verify.read.html import visible_text
from refgen.verify.read.text import Mismatch, folded, quote
from refgen.verify.read.visibility import is_shown
from refgen.verify.words.values import cited

# The ids of the cards and pages that each entry must lead to.
Entries = dict[str, set[str]]


def check_index(game: GameModel, page: LexborHTMLParser, links: Links) -> None:
    """An author's own template may leave a part out, but one that is there must be whole."""
    titles: Entries = defaultdict(set)
    sections: Entries = defaultdict(set)
    terms: Entries = {name: set() for name in game.terms}
    for id, own in game.pages.items():
        titles[own.title].add(id)
    for id, card in game.cards.items():
        for title, ref in _bands(card):
            titles[title].add(id)
            sections[ref and f"{cited(ref)} {game.sections.get(ref, '')}"].add(id)
        texts = (prose for block in card.body for prose in cards.block_texts(block))
        for mark in (mark for prose in texts for mark in prose.marks if isinstance(mark, Term)):
            terms[mark.name].add(id)
    for name, due in (("titles", titles), ("terms", terms), ("sections", sections)):
        if part := page.css_first(f".index#{name}"):
            _check_entries(game, part, due, links)


def check_rulings(game: GameModel, page: LexborHTMLParser, links: Links) -> None:
    due: Entries = defaultdict(set)
    for id, card in game.cards.items():
        for note in CardNotes(game, card).cited:
            due[f"R{note.ruling}" if note.ruling else ""].add(id)
    if part := page.css_first("nav.index"):
        _check_entries(game, part, due, links)
    _check_anchors(page, {f"r{note.ruling}": f"R{note.ruling}" for note in game.rulings.values()})


def check_glossary(game: GameModel, page: LexborHTMLParser) -> None:
    _check_anchors(page, {_anchor(name): name for name in game.terms})


def _anchor(term: str) -> str:
    return "_".join(part.replace("_", "__") for part in term.split(" "))


def _check_anchors(page: LexborHTMLParser, openings: dict[str, str]) -> None:
    for node in page.css("article [id]"):
        opening, text = openings.get(node.id or "", ""), visible_text(node)
        if not folded(text).startswith(folded(opening)):
            raise Mismatch(f"Links to {quote(opening)} lead to {quote(text)}.")


def _bands(card: cards.Card) -> Iterator[tuple[str, str]]:
    yield from card.titles
    for block in card.body:
        yield cards.block_band(block)
        if isinstance(block, cards.RuleBlock) and block.group:
            yield from (("", clause.ref) for clause in block.clauses)
        elif isinstance(block, cards.RuleBlock):
            yield from (("", ref) for ref in block.rule.body.refs)


def _check_entries(game: GameModel, part: LexborNode, due: Entries, links: Links) -> None:
    left: dict[str, list[tuple[str, set[str]]]] = defaultdict(list)
    for words, ids in due.items():
        left[folded(words)] += [(words, ids)] if words else []
    entries = part.css("dt")
    for entry in filter(is_shown, entries):
        words = visible_text(entry)
        if not left[folded(words)]:
            raise Mismatch(f"The index has {quote(words)}, which does not belong.")
        found = sorted(_places(game, entry, words, links))
        if not (same := [each for each in left[folded(words)] if sorted(each[1]) == found]):
            meant = ", ".join(sorted(left[folded(words)][0][1])) or "no card"
            listed = ", ".join(found) or "no card"
            raise Mismatch(f"In the index, {quote(words)} leads to {listed}, not to {meant}.")
        left[folded(words)].remove(same[0])
    for words, _ in (each for rest in left.values() for each in rest if entries):
        raise Mismatch(f"The index lacks {quote(words)}.")


def _places(game: GameModel, entry: LexborNode, words: str, links: Links) -> Iterator[str]:
    """The ids that the links beside an entry lead to. Each is worded as that place's title."""
    beside = entry.next
    while beside is not None and not beside.is_element_node:
        beside = beside.next
    for link in filter(is_shown, beside.css("a[href]") if beside else ()):
        address, shown = link.attributes["href"] or "", visible_text(link)
        if address.startswith("glossary.html#"):
            if unquote(address.partition("#")[2]) != _anchor(words.strip()):
                raise Mismatch(f"In the index, {quote(words)} leads to another term's definition.")
        elif id := links.page_of(address):
            place = game.cards.get(id) or game.pages.get(id)
            if place is None or folded(shown) != folded(place.title):
                raise Mismatch(f"In the index, the link {quote(shown)} leads to {address}.")
            yield id
