"""Reads the lines of a card or page as places that a link may lead to."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

_LINES = "tr, :is(p, li, pre, h1, h2, h3, h4, h5, h6):not(tr *)"
_CALCULATOR = re.compile(
    r"<form\b([^>]*)>(?:[^<]++|<(?!h3>|/form>))*+(?:<h3>(.*?)</h3>)?(?:[^<]++|<(?!/form>))*+</form>",
    re.DOTALL,
)
_EDGE = re.compile(r"<(?=/?(?:t[dh]|br|img|[uo]l|li|p|div|sup)\b)")
_INSIDE = "sup, [popovertarget]"


class Spot(NamedTuple):
    # Empty if no link can lead here.
    anchor: str
    # Without its note marks, and without the lines that are inside it.
    text: str
    marks: list[str]
    # The ids of the definitions that it opens.
    opens: list[str]


def read_spots(article: str) -> list[Spot]:
    """From its markup. Of a calculator only the title counts."""
    short = _CALCULATOR.sub(r"<p\1>\2</p>", article)
    tree = LexborHTMLParser(_EDGE.sub(" <", short))
    tree.strip_tags(["svg", "style", "script"])
    is_bare = tree.css_first(_INSIDE) is None
    return [_taken(node, is_bare) for node in reversed(tree.css(_LINES))][::-1]


def _taken(node: LexborNode, is_bare: bool) -> Spot:
    marks, opens = [], []
    for inner in () if is_bare else node.css(_INSIDE):
        if inner.tag == "sup":
            marks.append(inner.text().strip())
            inner.replace_with(" ")
        else:
            opens.append(inner.attributes["popovertarget"] or "")
    spot = Spot(node.id or "", node.text(), marks, opens)
    node.replace_with(" ")
    return spot
