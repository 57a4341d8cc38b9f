"""How narrow a table can be set, so that a phone can fit it or else keep its labels in view.

A header can stick to the top of the screen only if no box around it scrolls, and CSS cannot tell
whether a table needs such a box. So its width is reckoned here, from each column's longest word.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from refgen.model.game import GameModel
from refgen.present.matrix import placed
from refgen.present.printed import Cell, Row
from refgen.values.rich import Element, Words

# In ems of the type, for bold Source Sans. Other letters take 0.56, and other capitals 0.64.
_LETTERS = dict.fromkeys("ijlI.,:;'’!|()", 0.3) | dict.fromkeys("frt/-", 0.39)
_LETTERS |= dict.fromkeys("mwMW%½¼¾—…", 0.86) | dict.fromkeys("0123456789+−–", 0.53)
_ICON, _MARK, _PADDING = 1.3, 0.9, 0.44
# The smallest type of a table, and the widths of the screens in web/tables.css, all in rems.
_SMALLEST, _SCREENS = 0.85, (20, 22.5, 30, 42)
# The most that the labels which stay in view may take, in ems.
_LABELS = 11.5


class Fit(NamedTuple):
    """The classes of a table's box, after a space, and its style."""

    classes: str
    style: str
    # With the classes `stays` and `second` on the cells that stay in view.
    head: Sequence[Row]
    body: Sequence[Row]


def table_fit(head: Sequence[Row], body: Sequence[Row], game: GameModel) -> Fit:
    widths: dict[int, float] = {}
    figures: set[int] = set()
    scale = 1.25 if game.fonts else 1.13 if game.theme.style == "ledger" else 1.0
    for row in placed([*head, *body]):
        for column, cell in row:
            share = _longest_word(cell.words, "chance" in cell.style) * scale / cell.across
            for own in range(column, column + cell.across):
                widths[own] = max(widths.get(own, 0), share + _PADDING)
            if not cell.header:
                figures.add(column)
    ems = sum(widths.values())
    # A card's margins take a tenth of the screen, and about a rem more.
    screen = next((each for each in _SCREENS if ems * _SMALLEST <= each * 0.9 - 0.9), 0)
    classes = f" fits-{int(screen)}" if screen else " too-wide"
    style = f"--ems:{ems:.1f};--columns:{len(widths)}"
    if screen == _SCREENS[0]:
        return Fit(classes, style, head, body)
    has_two = 1 in widths and 1 not in figures and widths[0] + widths[1] <= _LABELS
    labels = (2 if has_two else 1) * (widths[0] <= _LABELS)
    style += f";--first:{widths[0]:.2f}em"
    return Fit(classes, style, _staying(head, labels), _staying(body, labels))


def prose_table_fit(table: Element, game: GameModel) -> Fit:
    """For a table in Markdown, whose first cells are its labels."""
    rows = (row for part in _inner(table) for row in _inner(part))
    return table_fit([], [tuple(Cell(each.children) for each in _inner(row)) for row in rows], game)


def _inner(element: Element) -> Iterator[Element]:
    return (each for each in element.children if isinstance(each, Element))


def _staying(rows: Sequence[Row], labels: int) -> list[Row]:
    def marked(column: int, cell: Cell) -> Cell:
        classes = f"{cell.style} {'stays second' if column else 'stays'}".strip()
        return cell._replace(style=classes) if column + cell.across <= labels else cell

    return [tuple(marked(*each) for each in row) for row in placed(rows)]


def _longest_word(words: Words, is_unbroken: bool) -> float:
    text, extra = _flat(words)
    return _ems(text.replace(" ", "i") if is_unbroken else text) + extra


def _flat(words: Words | Element) -> tuple[str, float]:
    """Its text, and the room that its icons and note marks add to a word."""
    if isinstance(words, Element):
        if words.tag in ("icon", "image", "mark"):
            return "", _MARK if words.tag == "mark" else _ICON
        text, extra = _flat(words.children)
        return f" {text} " if words.tag in ("br", "li") else text, extra
    words = getattr(words, "words", words)
    if isinstance(words, str):
        return words, 0
    pieces = [_flat(piece) for piece in words]
    return "".join(text for text, _ in pieces), sum(extra for _, extra in pieces)


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    return max(sum(map(_letter, word)) for word in text.split(" "))


def _letter(letter: str) -> float:
    is_square = letter >= "\u2e80"
    return _LETTERS.get(letter) or (1 if is_square else 0.64 if letter.isupper() else 0.56)
