"""Gives the lines of a card their anchors, so that the index can lead to the very one.

A line is a paragraph, a bullet, a heading, a table's row, or a calculator by its title. They are
found in the finished markup, so they are found in that of an author's own templates too.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import escape
from selectolax.lexbor import LexborHTMLParser, LexborNode

from refgen.language.catalogue import Language
from refgen.plan.index import words_that_matter

_WHOLE_FORM = r"<form\b(?:[^<]++|<(?!/form>))*+</form>"
_OPENING = re.compile(rf"({_WHOLE_FORM}|<(?:p|li|tr|h[1-6]|pre)\b[^>]*>)")
_FORM = re.compile(r'<form\b[^>]*?( id="[^"]+").*?<h3>(.*?)</h3>', re.DOTALL)
_NEXT_CELL = re.compile(r"</t[dh]>\s*(?=<t[dh]\b)")
_PARTS_WORDS = re.compile(r"<(?=(?:br|img|/?(?:ul|ol|li|p|div))\b)")
_IDLE_SPACE = re.compile(r" (?=[.,;:)](?!\w))")
_HELD = "sup, .ref, [popovertarget]"


class Line(NamedTuple):
    anchor: str
    text: str
    # Each word that matters, as it is first written here, and where in the text it starts.
    words: dict[str, tuple[str, int]]
    is_heading: bool
    # Its note marks, its section numbers, and the ids of its terms.
    holds: tuple[str, ...]


def first_with(held: str, lines: Sequence[Line]) -> str:
    """The anchor of the first line with this mark, section number or term; empty if none has."""
    return next((line.anchor for line in lines if held in line.holds), "")


def with_anchors(html: str, prefix: str, language: Language) -> tuple[str, tuple[Line, ...]]:
    """Only a line that has something to be found by gets an anchor: `prefix~1` and so on."""
    pieces, lines = _OPENING.split(html), []
    tree = _numbered(pieces)
    holds_any = tree.css_first(_HELD) is not None
    for at, node in _own_parts(tree):
        held = node.css(_HELD) if holds_any else ()
        holds = tuple(each.attributes.get("popovertarget") or each.text() for each in held)
        for mark in (each for each in held if each.tag == "sup"):
            mark.replace_with(" ")
        text = _IDLE_SPACE.sub("", " ".join(node.text().split()))
        found = reversed([*words_that_matter(text, language)])
        words = {word[0].casefold(): (word[0], word.start()) for word in found}
        is_heading = (node.tag or "").startswith("h")
        if words or holds or is_heading:
            lines.append((at, Line(node.id or "", text, words, is_heading, holds)))
    anchored = []
    for number, (at, line) in enumerate(reversed(lines), 1):
        if not line.anchor:
            line = line._replace(anchor=f"{prefix}~{number}")
            pieces[at] = f'{pieces[at][:-1]} id="{escape(line.anchor)}">'
        anchored.append(line)
    return "".join(pieces), tuple(anchored)


def _numbered(pieces: list[str]) -> LexborHTMLParser:
    """Each line has the place of its opening tag, and words that a tag parts have a space."""
    copy = list(pieces)
    for at in range(1, len(copy), 2):
        if not copy[at].startswith("<form"):
            copy[at] = f'{copy[at][:-1]} data-line="{at}">'
        else:
            form = _FORM.match(copy[at])
            copy[at] = f'<p{form[1]} data-line="{at}">{form[2]}</p>' if form else ""
    # The next cell's tag closes the one before.
    tree = LexborHTMLParser(_PARTS_WORDS.sub(" <", _NEXT_CELL.sub(" · ", "".join(copy))))
    tree.strip_tags(["svg", "style", "script"])
    return tree


def _own_parts(tree: LexborHTMLParser) -> Iterator[tuple[int, LexborNode]]:
    """Each line with its place, from the last, less the lines inside it."""
    for node in reversed(tree.css("[data-line]:not(tr *)")):
        yield int(node.attributes["data-line"] or 0), node
        node.replace_with(" ")
