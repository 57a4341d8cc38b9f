"""Cuts and folds cards in their HTML, so that it works for an author's own templates too."""

import re
from collections.abc import Iterator
from html import escape
from itertools import count, takewhile
from math import ceil

from selectolax.lexbor import LexborHTMLParser, LexborNode

from refgen.language.catalogue import Language, message
from refgen.print.placing.layout import Setting
from refgen.print.placing.pieces import CardPiece, Placed, TablePlan

# Attributes by which the laid-out boxes are matched with the HTML.
CUT, REPEAT, TABLE = "data-cut", "data-repeat", "data-table"

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "header"}
_REPEATED = _HEADINGS | {"caption", "colgroup", "thead"}
_CONTAINERS = {"article", "nav", "section", "div", "blockquote", "ul", "ol", "dl", "table", "tbody"}
_STARTERS = (_CONTAINERS | _HEADINGS | {"p", "pre", "figure", "li", "dt", "tr"}) - {"tbody"}
# The classes of lines that say what the next table or list is about.
_INTRODUCTIONS = {"given", "shows", "lead"}
# In characters. A longer one, with the start of its table, might not fit on a side.
_LONGEST_INTRODUCTION = 300
_FEWEST_ROWS = 2
# A cell such as 26–50, which must not break at its dash.
_ONE_SHORT_WORD = re.compile(r"\S{3,12}")
_SPACE_BEFORE_WORDS = re.compile(
    r'([ \xa0])(<(?:strong|em|(?:i|span) class="(?:term|value|ref|revision)")>)'
)


def marked(html: str) -> str:
    """A card's HTML with its tables, and the places where it may be cut, numbered."""
    # WeasyPrint breaks a line after its first word if only a final space does not fit. Moving the
    # space also keeps a section number with the word before it, and leaves none between floats.
    body = _parse(_SPACE_BEFORE_WORDS.sub(r"\2\1", str(html)))
    for cell in body.css("th, td"):
        if _ONE_SHORT_WORD.fullmatch(text := cell.text()) and not text.isalnum():
            cell.attrs["data-unbroken"] = ""
    for number, table in enumerate(body.css("table")):
        table.attrs[TABLE] = str(number)
    _mark(body, count())
    return body.inner_html or ""


def _mark(node: LexborNode, numbers: Iterator[int]) -> None:
    children = _children(node)
    leading = True
    for index, child in enumerate(children):
        if leading and (child.tag in _REPEATED or _heads_a_section(child)):
            child.attrs[REPEAT] = ""
            continue
        if not leading and _may_cut_before(children, index):
            child.attrs[CUT] = str(next(numbers))
        leading = False
        if child.tag in _CONTAINERS or child.tag in ("li", "dd"):
            _mark(child, numbers)


def _may_cut_before(siblings: list[LexborNode], index: int) -> bool:
    node, before = siblings[index], siblings[index - 1]
    if node.tag == "tbody":
        return True
    if node.tag not in _STARTERS or "notes" in _classes(node):
        return False
    if node.tag == "tr":
        return _FEWEST_ROWS <= index <= len(siblings) - _FEWEST_ROWS and not _heads_a_section(
            before
        )
    if before.tag == "p" and _INTRODUCTIONS & _classes(before):
        return len(before.text()) > _LONGEST_INTRODUCTION
    in_item = node.parent is not None and node.parent.tag == "li"
    return not _is_heading(before) and not (in_item and node.tag in ("ul", "ol"))


def _heads_a_section(row: LexborNode) -> bool:
    return row.tag == "tr" and row.css_first("th.section") is not None


def _classes(node: LexborNode) -> set[str]:
    return set((node.attrs.get("class") or "").split())


def _is_heading(node: LexborNode) -> bool:
    inside = _children(node)
    return node.tag in _HEADINGS or (len(inside) == 1 and inside[0].tag in _HEADINGS)


def setting_of(
    placed: Placed, left: float, top: float, slack: float, language: Language
) -> Setting:
    piece, card = placed.piece, placed.piece.card
    html, at = piece_html(piece, language), (left + placed.x, top + placed.y)
    height = piece.height + placed.stretch
    least = height if placed.stretch else 0.0
    return Setting(card.id, html, card.width, card.size, *at, height + slack, least)


def continued(language: Language) -> list[str]:
    """The words before and after the title of a card that goes on from another column."""
    return language.pattern(message("{title} (continued)")).split("{title}")


def piece_html(piece: CardPiece, language: Language) -> str:
    """The part of a card between a piece's cuts, with its thin tables folded."""
    card, folded = piece.card, piece.card.folded
    if not (piece.start or piece.end or folded):
        return card.html
    body = _parse(card.html)
    start, end = (
        body.css_first(f'[{CUT}="{cut.mark}"]') if cut else None for cut in (piece.start, piece.end)
    )
    cut_through = {
        int(outer.attrs[TABLE] or 0)
        for node in filter(None, (start, end))
        for outer in _outwards(node)
        if outer.tag == "table" and outer.mem_id != node.mem_id
    }
    if end:
        _drop_from(end)
    if start:
        _drop_before(start, language)
    for table in body.css(f"[{TABLE}]"):
        number = int(table.attrs[TABLE] or 0)
        if number in (folded | cut_through) and number in card.tables:
            _set_table(table, card.tables[number])
    return body.inner_html or ""


def _drop_from(first: LexborNode) -> None:
    _part_spans(first)
    for node in list(_outwards(first)):
        while node.next:
            node.next.decompose()
    first.decompose()


def _drop_before(first: LexborNode, language: Language) -> None:
    _part_spans(first)
    for node in _outwards(first):
        earlier = list(_earlier(node))
        if node.parent and node.parent.tag == "ol":
            start = node.parent.attrs.get("start") or "1"
            passed = sum(each.tag == "li" for each in earlier)
            node.parent.attrs["start"] = str((int(start) if start.isdecimal() else 1) + passed)
        if node.tag == "li" and node.mem_id != first.mem_id:
            node.attrs["data-carried"] = ""
        for each in earlier:
            if not each.is_element_node or REPEAT not in each.attrs:
                each.decompose()
            elif each.tag in _HEADINGS:
                _say_continued(each, language)


def _say_continued(node: LexborNode, language: Language) -> None:
    heading = node.css_first("h1, h2, h3, h4, h5, h6") or node
    heading.attrs["data-continued"] = ""
    # WeasyPrint can lose a word if a line breaks in text that follows a float.
    floats = list(takewhile(_is_number, reversed(_children(heading))))
    insert = floats[-1].insert_before if floats else heading.insert_child
    before, *_, after = continued(language)
    for words, put in ((after, insert), (before, (heading.child or heading).insert_before)):
        for part in filter(None, re.split(r"(^ +| +$)", words)):
            span = f'<span class="continued">{escape(part)}</span>'
            put(part if part.isspace() else _element(span))


def _is_number(node: LexborNode) -> bool:
    return node.attrs.get("class") in ("ref", "revision", "subtitle")


def _part_spans(row: LexborNode) -> None:
    """End every cell that spans into this row above it, and repeat the cell in the row."""
    if row.tag != "tr":
        return
    above = [each for each in _earlier(row) if each.tag == "tr"][::-1]
    # For each column that is taken: the cell, its first row, and the row after its last.
    spans: dict[int, tuple[LexborNode, int, int]] = {}
    own: dict[int, LexborNode] = {}
    for index, each in enumerate([*above, row]):
        column = 0
        for cell in _children(each):
            while column in spans and spans[column][2] > index:
                column += _span(spans[column][0], "colspan")
            if index == len(above):
                own[column] = cell
            else:
                spans[column] = cell, index, index + _span(cell, "rowspan")
            column += _span(cell, "colspan")
    for column, (cell, first, after) in sorted(spans.items()):
        if after > len(above):
            cell.attrs["rowspan"] = str(after - len(above))
            following = [node for at, node in own.items() if at > column]
            (following[0].insert_before if following else row.insert_child)(cell)
            cell.attrs["rowspan"] = str(len(above) - first)


def _span(cell: LexborNode, name: str) -> int:
    text = cell.attrs.get(name) or ""
    return max(int(text), 1) if text.isdecimal() else 1


def _set_table(table: LexborNode, plan: TablePlan) -> None:
    """Give a table the columns it was measured with, and fold it."""
    for old in table.css("colgroup"):
        old.decompose()
    columns = "".join(f'<col style="width: {width:.4f}mm">' for width in plan.widths)
    group = _element(f"<table><colgroup>{columns}</colgroup></table>").css_first("colgroup")
    first = next(child for child in _children(table) if child.tag != "caption")
    assert group
    first.insert_before(group)
    table.attrs["data-measured"] = ""
    if plan.parts > 1:
        rows = len(table.css("tbody > tr"))
        length = ceil(rows / plan.parts)
        parts = (_part(table, start, start + length) for start in range(0, rows, length))
        table.replace_with(_element(f'<div class="fold fold-{plan.parts}">{"".join(parts)}</div>'))


def _part(table: LexborNode, start: int, end: int) -> str:
    copy = _element(table.html or "")
    rows = copy.css("tbody > tr")
    if end < len(rows):
        _part_spans(rows[end])
    _part_spans(rows[start])
    for row in rows[:start] + rows[end:]:
        row.decompose()
    return f"<div>{copy.html}</div>"


def _parse(html: str) -> LexborNode:
    body = LexborHTMLParser(f"<!doctype html><body>{html}").body
    assert body
    return body


def _element(html: str) -> LexborNode:
    return _children(_parse(html))[0]


def _children(node: LexborNode) -> list[LexborNode]:
    return [child for child in node.iter() if child.is_element_node]


def _earlier(node: LexborNode) -> Iterator[LexborNode]:
    """A node's earlier siblings, nearest first."""
    while node.prev:
        node = node.prev
        yield node


def _outwards(node: LexborNode) -> Iterator[LexborNode]:
    """A node and those that hold it, up to the card's own element but without it."""
    while node.parent and node.parent.tag != "body":
        yield node
        node = node.parent
