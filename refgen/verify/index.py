"""Checks a game's index, and the list of the cards on which each ruling applies."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from refgen.model import cards
from refgen.model.game import GameModel
from refgen.model.prose import Term
from refgen.plan.notes import CardNotes
from refgen.verify.links import Links, glossary_anchor
from refgen.verify.read.html import visible_text
from refgen.verify.read.lines import Spot
from refgen.verify.read.text import Mismatch, folded, quote
from refgen.verify.read.visibility import is_shown
from refgen.verify.spots import Spots
from refgen.verify.words.values import cited

# The ids of the cards and pages that each entry must lead to.
Entries = dict[str, set[str]]
# Whether a line is one that an entry with these words may lead to.
Suits = Callable[[str, Spot], bool]


def check_index(
    game: GameModel, page: LexborHTMLParser, links: Links, spots: Spots, defined: dict[str, str]
) -> None:
    """An author's own template may leave a part out, but one that is there must be whole.

    `defined` has the term of each definition that the cards may open, by its id.
    """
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
    for term, id in spots.opening(defined):
        terms[term].add(id)

    def opens(words: str, spot: Spot) -> bool:
        return folded(words) in (folded(defined.get(id, words)) for id in spot.opens)

    parts: dict[str, tuple[Entries, Suits]] = {
        "titles": (titles, lambda words, spot: folded(words) in folded(spot.text)),
        "terms": (terms, opens),
        "sections": (sections, lambda words, spot: words.split()[0].lstrip("§") in spot.text),
    }
    if not spots.are_all_read:
        # Only a card's page tells which terms were marked by themselves.
        del parts["terms"]
    for name, (due, suits) in parts.items():
        if part := page.css_first(f".index#{name}"):
            _check_entries(game, part, due, links)
            for entry in part.css("dt"):
                _check_lines(visible_text(entry).strip(), _links_beside(entry), links, spots, suits)


def take_citations(game: GameModel, page: LexborHTMLParser, links: Links, spots: Spots) -> None:
    """Checks the links under each ruling to its marks, and takes them from among its words."""
    rows = page.css("article li[id] > .cited")
    due = _cited_on(game) if rows else {}
    for row in rows:
        mark, own = ((row.parent and row.parent.id) or "").upper(), row.css("a[href]")
        if folded(visible_text(row)) != folded(" ".join(map(visible_text, own))):
            raise Mismatch(f"Under {quote(mark)}, {quote(visible_text(row))} does not belong.")
        found, meant = sorted(_places(game, own, mark, links)), sorted(due.pop(mark, ()))
        if found != meant:
            raise Mismatch(f"{quote(mark)} leads to {_named(found)}, not to {_named(meant)}.")
        _check_lines(mark, own, links, spots, lambda mark, spot: mark in spot.marks)
        row.decompose()
    for mark in filter(None, due):
        raise Mismatch(f"{quote(mark)} does not say where it applies.")


def _cited_on(game: GameModel) -> Entries:
    due: Entries = defaultdict(set)
    for id, card in game.cards.items():
        for note in CardNotes(game, card).cited:
            due[f"R{note.ruling}" if note.ruling else ""].add(id)
    return due


def check_rulings(game: GameModel, page: LexborHTMLParser, links: Links) -> None:
    # The first release's template lists the cards at the foot of the page.
    if part := page.css_first("nav.index"):
        _check_entries(game, part, _cited_on(game), links)
    _check_anchors(page, {f"r{note.ruling}": f"R{note.ruling}" for note in game.rulings.values()})


def check_glossary(game: GameModel, page: LexborHTMLParser) -> None:
    _check_anchors(page, {glossary_anchor(name): name for name in game.terms})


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
        found = sorted(_places(game, _links_beside(entry), words, links))
        if not (same := [each for each in left[folded(words)] if sorted(each[1]) == found]):
            meant, listed = _named(left[folded(words)][0][1]), _named(found)
            raise Mismatch(f"In the index, {quote(words)} leads to {listed}, not to {meant}.")
        left[folded(words)].remove(same[0])
    for words, _ in (each for rest in left.values() for each in rest if entries):
        raise Mismatch(f"The index lacks {quote(words)}.")


def _named(ids: Iterable[str]) -> str:
    return ", ".join(sorted(ids)) or "no card"


def _check_lines(
    words: str, own: Iterable[LexborNode], links: Links, spots: Spots, suits: Suits
) -> None:
    for address in (link.attributes["href"] or "" for link in own):
        spot = spots.at(links.page_of(address) or "", address)
        if spot and not suits(words, spot):
            raise Mismatch(f"{quote(words)} leads to the line {quote(spot.text)}.")


def _links_beside(entry: LexborNode) -> Iterator[LexborNode]:
    beside = entry.next
    while beside is not None and not beside.is_element_node:
        beside = beside.next
    return filter(is_shown, beside.css("a[href]") if beside else ())


def _places(game: GameModel, own: Iterable[LexborNode], words: str, links: Links) -> Iterator[str]:
    """The ids that the links beside an entry lead to. Each is worded as that place's title."""
    for link in own:
        address, shown = link.attributes["href"] or "", visible_text(link)
        if address.startswith("glossary.html#"):
            if unquote(address.partition("#")[2]) != glossary_anchor(words.strip()):
                raise Mismatch(f"In the index, {quote(words)} leads to another term's definition.")
        elif id := links.page_of(address):
            place = game.cards.get(id) or game.pages.get(id)
            if place is None or folded(shown) != folded(place.title):
                raise Mismatch(f"In the index, the link {quote(shown)} leads to {address}.")
            yield id
