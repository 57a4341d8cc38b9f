"""Reads HTML as a browser shows it: visible text only, never an attribute's say-so."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from refgen.verify.read.detailed import SeenDetail, like, together, with_detail
from refgen.verify.read.parts import (
    Group,
    ItemNumber,
    Part,
    ReadCell,
    ReadForm,
    ReadLine,
    ReadLink,
    ReadTable,
    laid_out,
    leaves,
)
from refgen.verify.read.svg import read_svg
from refgen.verify.read.text import BREAK, DOUBT, marked, pictured, struck
from refgen.verify.read.visibility import INLINE, sight, style_of
from refgen.verify.read.written_over import read_written_over

# Far deeper than any page that is built, and well short of Python's stack.
_DEEPEST = 150
_ANCHOR = re.compile(r"(?:^|;)anchor-name:([\w-]+)$")


def read_parts(node: LexborNode) -> list[Part]:
    """What is inside an element, in order."""
    reader = _HtmlReader(0)
    reader.children(node)
    return reader.finished()


def visible_text(node: LexborNode, nesting: int = 0) -> str:
    """The words inside an element, whether or not the element itself is shown."""
    only = node.first_child
    if only is not None and only.next is None and only.is_text_node:
        return only.text_content or ""
    reader = _HtmlReader(nesting)
    reader.children(node)
    parts = leaves(reader.finished())
    return together((part.text if isinstance(part, ReadLine) else DOUBT for part in parts), BREAK)


def read_links(node: LexborNode) -> list[ReadLink]:
    """Those inside an element. A note mark's is followed, if it leads within its card."""
    links: list[ReadLink] = []
    anchors = None
    for link in node.css("a[href]"):
        address, is_mark = link.attributes["href"] or "", getattr(link.parent, "tag", "") == "sup"
        links.append(ReadLink(visible_text(link), address, is_mark))
        if is_mark and address.startswith("#"):
            anchors = anchors or _anchors(node)
            found = anchors.get(address[1:]) or anchors.get(unquote(address[1:]))
            links[-1].landing = visible_text(found) if found else ""
            # An author's own template may give the notes no anchors at all.
            if not any("." in id for id in anchors):
                links.pop()
    return links


def _anchors(node: LexborNode) -> dict[str, LexborNode]:
    while node.tag != "article" and node.parent:
        node = node.parent
    return {each.id or "": each for each in reversed(node.css("[id]"))}


class _HtmlReader:
    def __init__(self, nesting: int) -> None:
        self.parts: list[Part] = []
        self.words: list[str] = []
        self.nesting = nesting
        self.number: ItemNumber | None = None
        # Those of the elements that are open, from the outside in.
        self.details: list[SeenDetail] = []

    def _add(self, text: str) -> None:
        for detail in reversed(self.details):
            text = with_detail(text, detail)
        self.words.append(text)

    def finished(self) -> list[Part]:
        if self.words:
            whole, self.words = together(self.words), []
            if text := whole.strip():
                self.parts.append(ReadLine(like(text, whole), self.number))
                self.number = None
        return self.parts

    def children(self, parent: LexborNode) -> None:
        self.nesting += 1
        for node in parent.iter(include_text=True):
            self._node(node)
        self.nesting -= 1

    def _node(self, node: LexborNode) -> None:
        if node.is_text_node:
            self._add(node.text_content or "")
        elif node.is_element_node:
            self._element(node, node.tag or "", node.attributes)

    def _element(self, node: LexborNode, tag: str, attributes: Mapping[str, str | None]) -> None:
        seen = sight(tag, attributes) if self.nesting < _DEEPEST else "doubtful"
        if tag == "figure" and (chart := read_written_over(node, self._text_of)):
            self.finished().append(chart)
            return
        if seen == "hidden":
            return
        if seen == "doubtful":
            self.words.append(DOUBT + node.text())
        elif tag in ("s", "del"):
            self._add(struck(visible_text(node, self.nesting)))
        elif tag in INLINE:
            is_pill = attributes.get("class") == "pill"
            self.details.append(_pill(node) if is_pill else _detail(attributes))
            self.children(node)
            self.details.pop()
        elif tag == "sup":
            self.words.append(marked(visible_text(node, self.nesting)))
        elif tag == "br":
            self.words.append(BREAK)
        elif tag == "img":
            source = attributes.get("srcset") or attributes.get("src") or "#"
            self._add(
                with_detail(pictured(attributes.get("alt") or ""), SeenDetail(picture=source))
            )
        else:
            self.finished()
            self._block(node, tag)
            self.finished()

    def _text_of(self, node: LexborNode) -> str:
        return visible_text(node, self.nesting)

    def _block(self, node: LexborNode, tag: str) -> None:
        if tag == "table":
            self._table(node)
        elif tag == "svg":
            self.parts.append(read_svg(node))
        elif tag == "form":
            self.parts.append(ReadForm(node))
        elif tag in ("article", "section"):
            inner = _HtmlReader(self.nesting)
            inner.children(node)
            self.parts.append(Group(tag, inner.finished(), read_links(node)))
        elif tag == "ol":
            self._numbered(node)
        else:
            self.children(node)

    def _numbered(self, items: LexborNode) -> None:
        number = _whole(items.attributes.get("start"), 1)
        self.nesting += 1
        for node in items.iter(include_text=True):
            if node.tag == "li" and sight("li", node.attributes) != "hidden":
                number = _whole(node.attributes.get("value"), number)
                first = items.attributes.get("type") or ""
                is_lettered = first in ("A", "a") and 1 <= number <= 26
                self.number = ItemNumber(
                    number, chr(ord(first) + number - 1) if is_lettered else ""
                )
                number += -1 if "reversed" in items.attributes else 1
            self._node(node)
        self.nesting -= 1
        self.number = None

    def _table(self, table: LexborNode) -> None:
        groups: dict[str, list[list[ReadCell]]] = {"thead": [], "tbody": [], "tfoot": []}
        for node, doubt in _shown_children(table):
            if node.tag == "caption":
                self.parts.append(ReadLine(doubt + visible_text(node, self.nesting)))
            elif node.tag in groups:
                rows = [self._row(row, doubt + more) for row, more in _shown_children(node)]
                # A browser lifts only the first <thead> to the top.
                late = node.tag == "thead" and groups["thead"]
                groups["tbody" if late else node.tag] += laid_out(rows)
        if any(map(_collapses, (node for node in table.iter() if node.tag == "colgroup"))):
            self.parts.append(ReadLine(DOUBT))
        self.parts.append(ReadTable(groups["thead"], groups["tbody"] + groups["tfoot"]))

    def _row(self, row: LexborNode, doubt: str) -> list[ReadCell]:
        cells = []
        for node in [node for node in row.iter() if node.tag in ("td", "th")]:
            attributes = node.attributes
            # A hidden cell may keep its place or give it up.
            own = DOUBT if attributes and sight("td", attributes) != "shown" else doubt
            text = own + visible_text(node, self.nesting)
            cells.append(cell := ReadCell(with_detail(text, _detail(attributes))))
            if anchor := _ANCHOR.search(attributes.get("style") or ""):
                cell.anchor = anchor[1]
            if "rowspan" in attributes or "colspan" in attributes:
                cell.rows = _whole(attributes.get("rowspan"), 1)
                cell.columns = min(_whole(attributes.get("colspan"), 1) or 1, 65534)
        return cells


def _detail(attributes: Mapping[str, str | None]) -> SeenDetail:
    """The cards' style sheet paints these classes, by day and by night, from these properties."""
    link, style = attributes.get("href") or "", attributes.get("style")
    if not style or "--" not in style:
        return SeenDetail(link=link, term=attributes.get("popovertarget") or "")
    classes, own = (attributes.get("class") or "").split(), style_of(style)
    # One of the legend's own shades, such as tint3, would be painted over the author's.
    tints = [name for name in classes if name.startswith("tint")]
    ink, ground = (
        f"{own[name]} {own.get('--hue')}" if is_used and name in own else ""
        for name, is_used in (("--strong", "colour" in classes), ("--pale", tints == ["tint"]))
    )
    return SeenDetail(ink, ground, link)


def _pill(node: LexborNode) -> SeenDetail:
    """Its ground is the pale form of the colour around it."""
    outer = node.parent
    while outer is not None and outer.tag in INLINE | {"s"}:
        if outer.attributes.get("class") == "colour":
            return _detail({**outer.attributes, "class": "tint"})
        outer = outer.parent
    return SeenDetail()


def _collapses(columns: LexborNode) -> bool:
    nodes = (node for node in (columns, *columns.iter()) if node.is_element_node)
    return any(sight(node.tag or "", node.attributes) != "shown" for node in nodes)


def _shown_children(parent: LexborNode) -> list[tuple[LexborNode, str]]:
    """Each with DOUBT if it may not be shown."""
    sights = [(n, sight(n.tag or "", n.attributes)) for n in parent.iter() if n.is_element_node]
    return [(node, "" if how == "shown" else DOUBT) for node, how in sights if how != "hidden"]


def _whole(written: str | None, default: int) -> int:
    found = written and re.match(r"\s*\+?0*([0-9]{1,9})", written)
    return int(found[1]) if found else default
