"""Whether a browser shows an element, as far as the page's own markup decides it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

import tinycss2
from selectolax.lexbor import LexborNode

Sight = Literal["shown", "hidden", "doubtful"]

_NEVER_SHOWN = {"head", "script", "style", "template", "title", "datalist", "desc", "-comment"}
# Elements that show their text as it is written. Any other may not.
_INLINE = (
    "a span b strong i em u small code abbr dfn cite mark button label time data kbd wbr output"
)
_OTHERS = """html body main header footer nav aside article section div p h1 h2 h3 h4 h5 h6 hgroup
ul ol li dl dt dd table caption colgroup col thead tbody tfoot tr th td figure figcaption
blockquote pre hr br sup s del img svg form fieldset legend details summary"""
INLINE = frozenset(_INLINE.split())
_PLAIN = INLINE | set(_OTHERS.split())
# The cards' stylesheet takes its ink, paper and small type from the custom properties left out.
_HARMLESS = re.compile(
    r"--(?!ink|soft|small|paper|zebra|tint).*|text-align|vertical-align|font-(weight|style)|white-space|break-.*|(min-)?width"
    r"|(padding|margin)(-.*)?|border(-(top|right|bottom|left))?(-(width|style|color|radius))?"
    r"|border-(collapse|spacing)|anchor-name"
)
_FAR = re.compile(r"-|(?<![.0-9])[0-9]{3}")
_HIDING = re.compile(
    r"display:none|visibility:(hidden|collapse)|content-visibility:hidden|color:transparent"
    r"|(opacity|font-size):0*\.?0+[a-z%]*"
)
# The site's stylesheet keeps these off the screen.
_UNSEEN_CLASSES = frozenset(["unseen", "skip"])
_ATTRIBUTES = frozenset(["hidden", "popover", "style", "dir"])


def sight(tag: str, attributes: Mapping[str, str | None]) -> Sight:
    """Of the element itself. Doubtful text counts neither as there nor as absent."""
    if tag in _NEVER_SHOWN:
        return "hidden"
    if tag not in _PLAIN or (tag == "details" and "open" not in attributes):
        return "doubtful"
    if (classes := attributes.get("class")) and not _UNSEEN_CLASSES.isdisjoint(classes.split()):
        return "doubtful"
    if _ATTRIBUTES.isdisjoint(attributes):
        return "shown"
    styled = _style_sight(attributes.get("style") or "")
    if styled == "shown" and ("hidden" in attributes or "popover" in attributes):
        # A stylesheet's `display` overrules these, and ours has one for some classes and items.
        return "doubtful" if "class" in attributes or tag == "li" else "hidden"
    # Right to left, "1–3" reads "3–1", unless the whole page is read that way.
    turned = tag != "html" and (attributes.get("dir") or "").lower() == "rtl"
    return "doubtful" if turned else styled


def is_shown(node: LexborNode) -> bool:
    """Whether the element and all that it lies in are certainly shown."""
    outer: LexborNode | None = node
    while outer is not None and outer.is_element_node:
        if sight(outer.tag or "", outer.attributes) != "shown":
            return False
        outer = outer.parent
    return True


@lru_cache(maxsize=1024)
def _style_sight(style: str) -> Sight:
    declared = declarations(style)
    left = [
        (name, value)
        for name, value in declared
        if not _HARMLESS.fullmatch(name)
        or (name.startswith(("margin", "padding")) and _FAR.search(value))
    ]
    if not left:
        return "shown"
    return "hidden" if all(_HIDING.fullmatch(":".join(each)) for each in left) else "doubtful"


@lru_cache(maxsize=1024)
def style_of(attribute: str) -> Mapping[str, str]:
    return dict(declarations(attribute))


def declarations(css: object) -> list[tuple[str, str]]:
    return [
        (each.lower_name, tinycss2.serialize(each.value).strip().lower())
        for each in tinycss2.parse_blocks_contents(css, True, True)
        if each.type == "declaration"
    ]
