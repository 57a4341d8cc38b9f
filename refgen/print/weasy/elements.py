"""Readies a page for WeasyPrint, and hands it over parsed: its own parser is ten times slower."""

from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder

from cssselect2 import ElementWrapper
from selectolax.lexbor import LexborHTMLParser, LexborNode
from weasyprint import HTML

from refgen.print.weasy.fetcher import Fetcher

_SVG = "{http://www.w3.org/2000/svg}"
# As the HTML standard reads SVG: the elements that hold HTML again, and the attribute prefixes.
_HOLD_HTML = ("foreignObject", "desc", "title")
_PREFIXES = {
    "xlink": "{http://www.w3.org/1999/xlink}",
    "xml": "{http://www.w3.org/XML/1998/namespace}",
    "xmlns": "{http://www.w3.org/2000/xmlns/}",
}


def for_pdf(html: str) -> LexborHTMLParser:
    """Keep the first of each id, and only the links that lead somewhere from a PDF."""
    page = LexborHTMLParser(html)
    # WeasyPrint heeds `start` only among presentational hints, which slow every element.
    for node in page.css("ol[start]"):
        if (start := node.attrs["start"] or "").isdecimal():
            own = node.attrs.get("style") or ""
            node.attrs["style"] = f"counter-reset: list-item {int(start) - 1}; {own}"
    ids = set()
    for node in page.css("[id]"):
        if (id := node.attrs["id"]) in ids:
            del node.attrs["id"]
        ids.add(id)
    for link in page.css("a[href]"):
        address = link.attrs["href"] or ""
        inside = address.startswith("#") and unquote(address[1:]) in ids
        if not inside and not address.lower().startswith(("http:", "https:", "mailto:")):
            del link.attrs["href"]
    return page


def handed_over(page: LexborHTMLParser, base_url: str, fetcher: Fetcher) -> HTML:
    base = page.css_first("base")
    html = HTML(string=base.html if base else "", base_url=base_url, url_fetcher=fetcher)
    html.etree_element = _tree(page)
    html.wrapper_element = ElementWrapper.from_html_root(html.etree_element)
    return html


def _tree(page: LexborHTMLParser) -> Element:
    builder = TreeBuilder()

    def add(node: LexborNode, space: str) -> None:
        tag = node.tag or ""
        space = _SVG if tag == "svg" else space
        given = node.attributes.items()
        builder.start(space + tag, {_named(n) if space else n: text or "" for n, text in given})
        for child in node.iter(include_text=True):
            if child.is_text_node:
                builder.data(child.text_content or "")
            elif child.is_element_node:
                add(child, "" if tag in _HOLD_HTML else space)
        builder.end(space + tag)

    assert page.root
    add(page.root, "")
    return builder.close()


def _named(attribute: str) -> str:
    prefix, _, name = attribute.partition(":")
    return _PREFIXES[prefix] + (name or prefix) if prefix in _PREFIXES else attribute
