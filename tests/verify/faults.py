"""Ways to spoil a card's markup. Each one changes what a reader would take from it."""

import random
import re
from functools import partial
from itertools import cycle, pairwise
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

_HIDING = [
    ("style", "opacity: 0"),
    ("style", "display: none"),
    ("style", "visibility:hidden"),
    ("style", "color: white"),
    ("style", "position:absolute; left:-999em"),
]


class Mutant(NamedTuple):
    kind: str
    # The kind of block that it spoils.
    block: str
    card: str
    section: int
    index: int

    def made_in(self, html):
        article, sections = _sections(html)
        list(SPOILERS[self.kind](sections[self.section]))[self.index]()
        return article.html


def mutants(card, html, calculators=True):
    """Every fault of every kind that can be made in this card's markup."""
    for number, section in enumerate(_sections(html)[1]):
        block = section.attributes["class"].removeprefix("block-")
        for kind, spoil in SPOILERS.items() if calculators or block != "calculator" else ():
            for index, _ in enumerate(spoil(section)):
                yield Mutant(kind, block, card, number, index)


def sample(every, size, seed):
    """Some of each kind of fault and of each kind of block first, then any."""
    shuffled = random.Random(seed).sample(every, len(every))
    firsts = [*{m.kind: m for m in shuffled}.values(), *{m.block: m for m in shuffled}.values()]
    return list(dict.fromkeys([*firsts, *shuffled]))[:size]


def _sections(card):
    article = LexborHTMLParser(card).css_first("article")
    return article, article.css("section")


def _texts(node):
    every = node.traverse(include_text=True)
    return [n for n in every if n.is_text_node and n.parent.tag not in ("style", "title")]


def _rewrites(section, pattern, change):
    for node in _texts(section):
        text = node.text_content
        for found in re.finditer(pattern, text):
            new = text[: found.start()] + change(found[0]) + text[found.end() :]
            yield lambda node=node, new=new: node.replace_with(new)


def _swap(first, second):
    def swap():
        second.insert_after(first)
        first.replace_with(second)
        second.decompose()

    return swap


def _neighbours(nodes):
    return [(a, b) for a, b in pairwise(nodes) if a.text() != b.text()]


def digit(section):
    return _rewrites(section, "[0-9]", lambda old: str((int(old) + 1) % 10))


def sign(section):
    opposite = {"+": "−", "−": "+", "≤": "≥", "≥": "≤", "<": ">", ">": "<"}
    return _rewrites(section, "[+−≤≥<>]", opposite.get)


def range_end(section):
    return _rewrites(section, r"(?<=[0-9]–)[0-9]+|[0-9]+(?=–[0-9])", lambda old: str(int(old) - 1))


def code(section):
    others = {"AR": "EX", "EX": "DR", "DR": "AR", "Yes": "No", "No": "Yes", "Never": "Always"}
    return _rewrites(section, rf"\b({'|'.join(others)})\b", others.get)


def swapped_cells(section):
    return (_swap(*pair) for row in section.css("tbody tr") for pair in _neighbours([*row.iter()]))


def swapped_headers(section):
    return (_swap(*pair) for row in section.css("thead tr") for pair in _neighbours([*row.iter()]))


def swapped_rows(section):
    return (_swap(*pair) for body in section.css("tbody") for pair in _neighbours(body.css("tr")))


def swapped_items(section):
    # The order of a legend, a key or a calculator's bars tells a reader nothing.
    lists = section.css("ol, .steps, .clauses, .walk")
    return (_swap(*pair) for items in lists for pair in _neighbours([*items.iter()]))


def dropped(section):
    return (
        node.decompose for node in [section, *section.css("tbody tr, li, p, h3, .board svg, sup")]
    )


def repeated(section):
    return (lambda n=node: n.insert_after(n) for node in section.css("tbody tr, li, table"))


def moved_mark(section):
    def move(mark, cell):
        cell.insert_child(mark)
        mark.decompose()

    for mark in section.css("td sup"):
        for cell in section.css("td:not(:has(sup))"):
            yield lambda mark=mark, cell=cell: move(mark, cell)


def _setting(node, name, value):
    return partial(node.attrs.__setitem__, name, value)


def shortened_span(section):
    return (
        _setting(c, name, "1") for name in ("rowspan", "colspan") for c in section.css(f"[{name}]")
    )


def hidden(section):
    nodes = [section, *section.css("tbody tr, td, li, .value, .board svg")]
    return (_setting(node, *how) for node, how in zip(nodes, cycle(_HIDING), strict=False))


def moved_label(section):
    labels = section.css(".board text")
    return (_setting(label, "x", str(float(label.attributes["x"]) + 60)) for label in labels)


SPOILERS = {
    spoil.__name__: spoil
    for spoil in (
        *(digit, sign, range_end, code, dropped, repeated, hidden, shortened_span),
        *(swapped_cells, swapped_headers, swapped_rows, swapped_items, moved_mark, moved_label),
    )
}
