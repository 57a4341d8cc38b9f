"""Reads HTML as a browser shows it: visible text only, never an attribute's say-so."""

from __future__ import annotations

import re
from collections.abc import Mapping

from selectolax.lexbor import LexborNode

from refgen.verify.read_svg import read_svg
from refgen.verify.reading import (
    DOUBT,
    STRUCK,
    Cell,
    Figure,
    Form,
    Group,
    Line,
    Part,
    Table,
    flattened,
    laid_out,
    marked,
)
from refgen.verify.visibility import INLINE, sight

_LISTS = {"ul", "ol", "dl"}
# Far deeper than any page that is built, and well short of Python's stack.
_DEEPEST = 150


def read_parts(node: LexborNode) -> list[Part]:
    """What is inside an element, in order."""
    reader = _Reader(0, 0)
    reader.children(node)
    return reader.finished()


def visible_text(node: LexborNode) -> str:
    """The words inside an element, whether or not the element itself is shown."""
    return _text(node, 0)


def _text(node: LexborNode, nesting: int) -> str:
    only = node.first_child
    if only is not None and only.next is None and only.is_text_node:
        return only.text_content or ""
    reader = _Reader(0, nesting)
    reader.children(node)
    parts = (part for part in flattened(reader.finished()) if not _is_picture(part))
    return " ".join(part.text if isinstance(part, Line) else DOUBT for part in parts)


def _is_picture(part: Part) -> bool:
    return isinstance(part, Figure) and not part.labels


class _Reader:
    def __init__(self, depth: int, nesting: int) -> None:
        self.parts: list[Part] = []
        self.words: list[str] = []
        self.depth, self.nesting = depth, nesting

    def finished(self) -> list[Part]:
        if self.words:
            text = "".join(self.words).strip()
            self.words = []
            if text:
                self.parts.append(Line(text, self.depth))
        return self.parts

    def children(self, parent: LexborNode) -> None:
        self.nesting += 1
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            if tag == "-text":
                self.words.append(node.text_content or "")
            elif node.is_element_node:
                self._element(node, tag, node.attributes)
        self.nesting -= 1

    def _element(self, node: LexborNode, tag: str, attributes: Mapping[str, str | None]) -> None:
        seen = sight(tag, attributes) if self.nesting < _DEEPEST else "doubtful"
        if seen == "hidden":
            return
        if tag in ("s", "del"):
            self.words.append(STRUCK + _text(node, self.nesting))
        elif seen == "doubtful":
            self.words.append(DOUBT + node.text())
        elif tag in INLINE:
            self.children(node)
        elif tag == "sup":
            self.words.append(marked(_text(node, self.nesting)))
        elif tag == "br":
            self.words.append(" ")
        elif tag == "img":
            self.parts.append(Figure(attributes.get("alt") or ""))
        else:
            self.finished()
            self._block(node, tag)
            self.finished()

    def _block(self, node: LexborNode, tag: str) -> None:
        if tag == "table":
            self._table(node)
        elif tag == "svg":
            self.parts.append(read_svg(node))
        elif tag == "form":
            self.parts.append(Form(node))
        elif tag in ("article", "section"):
            inner = _Reader(self.depth, self.nesting)
            inner.children(node)
            self.parts.append(Group(tag, inner.finished()))
        else:
            self.depth += tag in _LISTS
            self.children(node)
            self.finished()
            self.depth -= tag in _LISTS

    def _table(self, table: LexborNode) -> None:
        groups: dict[str, list[list[Cell]]] = {"thead": [], "tbody": [], "tfoot": []}
        for node, doubt in _shown_children(table):
            if node.tag == "caption":
                self.parts.append(Line(doubt + _text(node, self.nesting), self.depth))
            elif node.tag in groups:
                rows = [self._row(row, doubt + more) for row, more in _shown_children(node)]
                # A browser lifts only the first <thead> to the top.
                late = node.tag == "thead" and groups["thead"]
                groups["tbody" if late else node.tag] += laid_out(rows)
        self.parts.append(Table(groups["thead"], groups["tbody"] + groups["tfoot"]))

    def _row(self, row: LexborNode, doubt: str) -> list[Cell]:
        cells = []
        for node in row.iter():
            if not node.is_element_node:
                continue
            tag, attributes = node.tag or "", node.attributes
            seen = sight(tag, attributes)
            if tag in ("td", "th"):
                # A hidden cell may keep its place or give it up.
                text = doubt + DOUBT * (seen != "shown") + _text(node, self.nesting)
                rows, columns = _span(attributes.get("rowspan")), _span(attributes.get("colspan"))
                cells.append(Cell(text, tag == "th", rows, columns or 1))
        return cells


def _shown_children(parent: LexborNode) -> list[tuple[LexborNode, str]]:
    """Each with DOUBT if it may not be shown."""
    elements = (node for node in parent.iter() if node.is_element_node)
    sights = ((node, sight(node.tag or "", node.attributes)) for node in elements)
    return [(node, DOUBT * (seen == "doubtful")) for node, seen in sights if seen != "hidden"]


def _span(written: str | None) -> int:
    found = written and re.match(r"\s*\+?0*([0-9]{1,5})", written)
    return min(int(found[1]), 65534) if found else 1
