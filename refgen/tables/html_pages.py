"""The tables of a web page, with their cells as Markdown."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from refgen import limits
from refgen.problems import Fault
from refgen.source.files import printable
from refgen.source.nodes import Text
from refgen.tables.written import Allowance, Merge, WrittenTable, located_rows, tidy_cell

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "figcaption", "summary")
_STRESS = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~", "strike": "~~"}
_LINES = ("br", "p", "div", "ul", "ol", "dl", "dt", "dd", "tr", "hr", "blockquote", *_HEADINGS)
_UNSEEN = 'script, style, template, noscript, .mw-editsection, .headerlink, [style*="display:none"]'
_RAISED = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
# The tags that the parser keeps open until it is told otherwise.
_NESTING = re.compile(
    r"<(/?)(?!(?:area|base|br|col|dd|dt|embed|hr|img|input|li|link|meta|option|p|param|source"
    r"|tbody|td|th|thead|tr|track|wbr)\b)([a-z][\w-]*+)[^<>]*+(?<!/)>",
    re.IGNORECASE,
)
# A mark that Markdown would act on: one that could open emphasis, a link or code.
_MARKDOWN = re.compile(r"[\\`]|(?<![\w*])[*_](?=[*_]*\w.*[*_])|\](?=\()|~(?=~)|&(?=#?\w+;)")


def html_tables(source: Text, allowance: Allowance | None = None) -> list[WrittenTable]:
    allowance = allowance or Allowance(source.place, "The tables of this page have")
    page = _parsed(source)
    tables: list[WrittenTable] = []
    heading = lead = ""
    starts = [found.start() for found in re.finditer(r"<table\b", source, re.IGNORECASE)]
    every = page.css(", ".join([*_HEADINGS, "title", "p", "table"]))
    places = map(source.place_at, starts)
    for node in every:
        if node.tag != "table":
            if not _in_table(node) and (words := " ".join(node.text().split())):
                heading, lead = (heading, words) if node.tag == "p" else (words, "")
            continue
        place = next(places, source.place)
        # A table that holds others only lays out the page.
        if any(cell.css_first("table") for row in _rows(node) for cell in _cells(row)):
            if not _has_headers(node):
                continue
        elif _in_table(node):
            continue
        cells, merges, header_rows = _grid(node, allowance)
        caption = next((_markdown(c, _escaped) for c in node.iter() if c.tag == "caption"), "")
        rows = located_rows(f"{place.file.name}#{len(tables) + 1}", cells, merges)
        title = " ".join(caption.split()) or heading
        table = WrittenTable(rows, place, is_ragged=True, lead=lead, header_rows=header_rows)
        tables.append(replace(table, title=title, is_captioned=bool(caption)))
        lead = ""
    return tables


def without_tags(markdown: str) -> str:
    """A Markdown cell, with any HTML in it as Markdown too. `<Name>` is no tag, and stays."""
    known = "|".join([*_STRESS, *_LINES, "a", "img", "li", "span", "sup", "sub", "u", "small"])
    if not re.search(rf"</?(?:{known})\b[^<>]*>|&#?\w+;", markdown, re.IGNORECASE):
        return markdown
    tagged = re.sub(rf"<(?!/?(?:{known})\b[^<>]*>)", "&lt;", markdown, flags=re.IGNORECASE)
    body = LexborHTMLParser(tagged).body if tagged.count("<") < limits.PAGE_NESTING else None
    return _markdown(body, str) if body else markdown


def _parsed(source: Text) -> LexborHTMLParser:
    # The parser looks through all the open tags at each new one.
    depth, opened = 0, Counter[str]()
    for tag in _NESTING.finditer(source):
        name = tag[2].lower()
        step = -min(1, opened[name]) if tag[1] else 1
        opened[name] += step
        depth += step
        if depth > limits.PAGE_NESTING:
            message = f"Tags are nested over {limits.PAGE_NESTING:,} deep here, the limit."
            raise Fault(source.place_at(tag.start()), "limit", message)
    page = LexborHTMLParser(str(source))
    for node in reversed(page.css(_UNSEEN)):
        if node.tag in ("script", "style", "template", "noscript", "span", "a"):
            node.remove()
    return page


def _in_table(node: LexborNode) -> bool:
    """Whether it is part of a cell, in a table that is more than a page's layout."""
    outer = node.parent
    while outer and outer.tag != "table":
        outer = outer.parent
    return outer is not None and _has_headers(outer)


def _has_headers(table: LexborNode) -> bool:
    return any(cell.tag == "th" for cell in _cells(next(_rows(table), table)))


def _rows(table: LexborNode) -> Iterator[LexborNode]:
    for tags in (("thead", "tbody"), ("tfoot",)):
        for part in (part for part in table.iter() if part.tag in tags):
            yield from (row for row in part.iter() if row.tag == "tr")


def _cells(row: LexborNode) -> list[LexborNode]:
    return [cell for cell in row.iter() if cell.tag in ("td", "th")]


def _grid(table: LexborNode, allowance: Allowance) -> tuple[list[list[str]], list[Merge], int]:
    """Its cells in their rows and columns, those that span several, and its rows of headers."""
    rows = list(_rows(table))
    taken: list[dict[int, str]] = [{} for _ in rows]
    merges, header_rows = [], 0
    for top, row in enumerate(rows):
        cells, left = _cells(row), 0
        in_head = row.parent is not None and row.parent.tag == "thead"
        if header_rows == top and (in_head or all(c.tag == "th" or not c.text() for c in cells)):
            header_rows += 1
        for cell in cells:
            while left in taken[top]:
                left += 1
            across, down = _span(cell, "colspan"), min(_span(cell, "rowspan"), len(rows) - top)
            words = _markdown(cell, _escaped)
            allowance.spend(across * down, across * down * len(words))
            for line in taken[top : top + down]:
                line.update(dict.fromkeys(range(left, left + across), ""))
            taken[top][left] = words
            if across * down > 1:
                merges.append(((top, left), (top + down - 1, left + across - 1)))
    width = max((max(line, default=0) + 1 for line in taken), default=0)
    allowance.spend(width * len(taken) - sum(map(len, taken)))
    return [[line.get(at, "") for at in range(width)] for line in taken], merges, header_rows


def _span(cell: LexborNode, name: str) -> int:
    digits = re.match(r"\s*(\d{1,6})", cell.attributes.get(name) or "")
    span = int(digits[1]) if digits else 1
    # As in a browser: a cell spans at most 1,000 columns, and 0 rows is all that are left.
    return min(span or 1, 1000) if name == "colspan" else span or limits.SHEET_CELLS


def _escaped(words: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", words[:5000]) + words[5000:]


def _markdown(node: LexborNode, escaped: Callable[[str], str]) -> str:
    return tidy_cell(printable(_inside(node, escaped, limits.NESTING)))


def _inside(node: LexborNode, escaped: Callable[[str], str], room: int) -> str:
    return "".join(_words(child, escaped, room - 1) for child in node.iter(include_text=True))


def _words(node: LexborNode, escaped: Callable[[str], str], room: int) -> str:
    if node.is_text_node or (not room and node.is_element_node):
        return escaped(re.sub(r"\s+", " ", node.text()))
    tag, words = node.tag, _inside(node, escaped, room)
    if tag == "img":
        return f"![{escaped(node.attributes.get('alt') or '')}]({_address(node, 'src')})"
    if tag in _LINES or tag == "li":
        return f"\n{'- ' * (tag == 'li')}{words.strip()}\n"
    if tag in ("td", "th"):
        return f"{words} "
    if tag == "sup" and re.fullmatch(r"[-+\d]+", words.strip()):
        return words.translate(_RAISED)
    if tag in _STRESS:
        return "\n".join(_around(line, _STRESS[tag], _STRESS[tag]) for line in words.split("\n"))
    if tag == "a" and _address(node, "href") and "\n" not in words:
        return _around(words, "[", f"]({_address(node, 'href')})")
    return words


def _address(node: LexborNode, name: str) -> str:
    address = (node.attributes.get(name) or "").strip()
    return re.sub(r"[\s()|<>]", lambda mark: f"%{ord(mark[0]):02X}", address)


def _around(words: str, before: str, after: str) -> str:
    """Marks must touch their words, so the spaces stay outside."""
    core = words.strip()
    return words.replace(core, f"{before}{core}{after}", 1) if core else words
