"""Which mark each note has on a card, and where its text is printed."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from string import ascii_lowercase

from refgen.model import cards
from refgen.model.cards import Block, Card, block_rule, block_texts
from refgen.model.family import CHANGED
from refgen.model.game import GameModel
from refgen.model.prose import Note
from refgen.model.rules import Modifiers, Rule
from refgen.model.sheets import Sheet
from refgen.plan.tables import printed_rule

_SYMBOLS = "†‡*¶"
_LETTERED = re.compile(r"(?:^|[^a-z\s])([a-z]\d*)$")


def printed_tables(game: GameModel, block: Block) -> list[Rule]:
    """A block's rule, and the tables that its modifiers print in place."""
    if not isinstance(block, cards.RuleBlock):
        return []
    lines = block.rule.body.lines if isinstance(block.rule.body, Modifiers) else ()
    return [printed_rule(block), *(game.rules[line.table] for line in lines if line.table)]


def _with_their_own(notes: Iterable[Note]) -> list[Note]:
    """These notes, and those that they cite in turn."""
    found = list(dict.fromkeys(notes))
    for note in found:
        found += [cited for cited in dict.fromkeys(note.text.notes) if cited not in found]
    return found


def ruling_mark(ruling: Note) -> str:
    """Or the sign of a variant's changes, which also is the same throughout a game."""
    return f"R{ruling.ruling}" if ruling.ruling else CHANGED


class CardNotes:
    """A note stands under each table that cites it, or else under the last block that does.

    A ruling stands at the card's foot, unless this card or its sheet lists it. So does the note
    that explains the sign of a variant's changes.
    """

    def __init__(self, game: GameModel, card: Card, sheet: Sheet | None = None) -> None:
        in_cells = [
            [note for rule in printed_tables(game, block) for note in rule.body.notes]
            for block in card.body
        ]
        cited = [
            _with_their_own([*(n for prose in block_texts(block) for n in prose.notes), *cells])
            for block, cells in zip(card.body, in_cells, strict=True)
        ]
        in_titles = [card.notes[CHANGED]] if CHANGED in card.notes else []
        self.cited = list(dict.fromkeys(note for notes in (*cited, in_titles) for note in notes))
        own = [note for note in self.cited if not note.ruling and note.name != CHANGED]
        self._marks = dict(zip(own, _free_marks(game, card), strict=False))
        tabled = {note for cells in in_cells for note in cells}
        last = {note: index for index, notes in enumerate(cited) for note in notes}
        # For each block, the notes that are printed under it.
        self.under = [
            [note for note in own if note in cells or (note not in tabled and last[note] == index)]
            for index, cells in enumerate(map(set, in_cells))
        ]
        rulings = sorted((note for note in self.cited if note.ruling), key=lambda n: n.ruling)
        others = [game.cards[id] for id in sheet.card_ids] if sheet and rulings else []
        # The id of the card that lists each ruling.
        self.listed_on = {
            ruling: holder.id
            for holder in (*others, card)
            for block in holder.body
            if isinstance(block, cards.Rulings)
            for ruling in block.rulings
        }
        self.foot = [ruling for ruling in rulings if ruling not in self.listed_on]
        self.foot += [note for note in self.cited if note.name == CHANGED]

    def mark(self, note: Note) -> str:
        return ruling_mark(note) if note.ruling or note.name == CHANGED else self._marks[note]


def _free_marks(game: GameModel, card: Card) -> Iterator[str]:
    """†, ‡, *, ¶, a, b and so on, less those that the card's own codes and words could pass for.

    Where "1†" is a result, "1" with the note † could not be told from it. So it is with "2a".
    """
    rules = [rule for block in card.body for rule in printed_tables(game, block)]
    rules += filter(None, map(block_rule, card.body))
    codes = {code for rule in rules for code in rule.codes}
    # In prose an asterisk is emphasis.
    prose = (text.markdown.replace("*", "") for block in card.body for text in block_texts(block))
    signs = set("".join([*codes, *prose]))
    endings = {found[1] for code in codes if (found := _LETTERED.search(code))}
    yield from (symbol for symbol in _SYMBOLS if symbol not in signs)
    for repeats in count(1):
        marks = (letter + (str(repeats) if repeats > 1 else "") for letter in ascii_lowercase)
        yield from (mark for mark in marks if mark not in endings)
