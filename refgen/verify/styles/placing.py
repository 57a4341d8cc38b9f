"""Styles that move a card's words out of sight or out of order, or cut them off.

Nothing is laid out, so each test is a rule of thumb, in the size of the element's own type.
"""

import re
from collections.abc import Iterator
from math import cos, radians

from refgen.verify.read.visibility import INLINE
from refgen.verify.styles.cascade import Blame, Look
from refgen.verify.styles.measures import calls_of, pixels, words_of
from refgen.verify.styles.properties import SIDES

Found = Iterator[tuple[str, Blame]]

TABLE_PARTS = {"thead": "table-header-group", "tbody": "table-row-group", "tr": "table-row"}
TABLE_PARTS |= {"td": "table-cell", "th": "table-cell"}
_MOVES, _CUTS = "moves {} out of its place", "cuts off {}"
_SHRINKS, _REORDERS = "makes {} too small to read", "changes the order of {}"
_CUTTING = ("hidden", "clip")
_IN_A_LINE = INLINE | {"sup", "s"}
_NOTHING = ("", "none", "auto", "normal", "unset", "initial", "revert")
# In pixels: the size that an element is taken to have, where a percentage asks for it.
_WIDE, _HIGH = 320, 100
# The strengths at which a filter leaves text readable.
_FILTERS = {"blur": (0, 1), "opacity": (0.3, 1), "brightness": (0.5, 1.6), "contrast": (0.4, 99)}


def misplacings(look: Look) -> Found:
    for check in (_shifts, _transforms, _lines, _sizes, _clips, _table_parts, _order):
        yield from check(look)


def _in_rules(look: Look) -> bool:
    """In a calculator or a diagram each part has its label, so it may stand anywhere."""
    zones = look.traits.zones
    return "rules" in zones and not zones & {"calculator", "drawing"} and "card" in zones


def _is_far(look: Look, value: str, side: str) -> bool:
    """Whether a shift would take words onto another line or column, or off the screen."""
    em, upright = look.size[0], side in SIDES[::2]
    size = abs(pixels(value, em, _HIGH if upright else _WIDE) or 0)
    if _in_rules(look):
        return size > (0.8 if upright else 2) * em
    return size >= (_HIGH if upright else _WIDE)


def _shifts(look: Look) -> Found:
    em, (position, blame) = look.size[0], look["position"]
    loose = position in ("absolute", "fixed")
    if loose and _in_rules(look) and not look.part:
        yield _MOVES, blame
    for side in SIDES:
        offset = look.pixels(side, 1000) or 0
        if (loose and not -4 * em < offset < 1000) or (
            position == "relative" and _is_far(look, look[side].value, side)
        ):
            yield _MOVES, look[side].blame or blame
    for name in ("margin-top", "margin-bottom", "margin-left", "margin-right", "text-indent"):
        upright = name in ("margin-top", "margin-bottom")
        least = (1.2 if upright and _in_rules(look) else 6) * em
        if not -least <= (look.pixels(name, 1000) or 0) < (10_000 if upright else 1000):
            yield _MOVES, look[name].blame


def _transforms(look: Look) -> Found:
    steps = [(*call, look["transform"].blame) for call in calls_of(look["transform"].value)]
    for name in ("translate", "scale", "rotate", "zoom"):
        steps.append((name, words_of(look[name].value), look[name].blame))
    for name, words, blame in steps:
        sizes = [size for word in words if (size := pixels(word)) is not None]
        if name.startswith("translate"):
            sides = ("top",) if name.endswith("y") else ("left", "top")
            if any(_is_far(look, *pair) for pair in zip(words, sides, strict=False)):
                yield _MOVES, blame
        elif name.startswith("scale") and sizes and min(sizes[:2]) < 0.4:
            yield "mirrors {}" if min(sizes) < 0 else _SHRINKS, blame
        elif name == "zoom" and sizes and 0 < sizes[0] < 0.4:
            yield _SHRINKS, blame
        elif name.startswith(("rotate", "skew")) and sizes:
            # A quarter turn on the page is an upright header. In depth it leaves only an edge.
            flat = name in ("rotate", "rotatez") and len(words) == 1
            if cos(radians(sizes[-1])) < (-0.1 if flat else 0.4):
                yield "turns {} over", blame
        elif name.startswith("matrix"):
            yield _MOVES, blame
    for name, words in calls_of(look["filter"].value):
        size = pixels(words[0], look.size[0]) if words else None
        low, high = _FILTERS.get(name, (0, float("inf")))
        if size is not None and name != "drop-shadow" and not low <= size <= high:
            yield "blurs or fades {}", look["filter"].blame


def _lines(look: Look) -> Found:
    value, blame = look["line-height"]
    if blame and look.traits.worded and look.traits.tag not in _IN_A_LINE:
        # A bare number counts in ems.
        spacing = pixels(value + "em" if re.fullmatch("[0-9.]+", value) else value, 16, 16)
        if spacing is not None and spacing < 8:
            yield "piles up the lines of {}", blame
    shortens = look["text-overflow"].value == "ellipsis" and look["overflow-x"].value in _CUTTING
    if shortens and "rules" in look.traits.zones and _is_one_line(look):
        yield _CUTS, look["text-overflow"].blame


def _is_one_line(look: Look) -> bool:
    return look["white-space"].value in ("nowrap", "pre")


def _sizes(look: Look) -> Found:
    tag = look.traits.tag
    if tag in _IN_A_LINE and look["display"].value in ("", "inline") and not look["position"].value:
        return
    # A table's parts take the room that they need, unless they are given a maximum.
    grows = tag in TABLE_PARTS or tag == "table"
    for side, axis, whole in (("height", "y", 10_000), ("width", "x", _WIDE)):
        overflow, blame = look[f"overflow-{axis}"]
        is_box = overflow not in ("", "visible") or tag in ("img", "svg")
        for name in [f"max-{side}"] if grows else [side, f"max-{side}"]:
            if (size := look.pixels(name, whole)) is None:
                continue
            # What spills from a box with no height lies under what comes next.
            is_shut = size < 0.6 * look.size[0] and (is_box or (side == "height" and not grows))
            if is_shut or (overflow in _CUTTING and _is_tight(look, side, size)):
                yield _CUTS, look[name].blame or blame


def _is_tight(look: Look, side: str, size: float) -> bool:
    """Text wraps within a width, but nothing makes it fit a height."""
    if look.traits.tag in ("img", "svg", "html", "body"):
        return False
    if side == "height":
        return size < 5_000 and look.traits.tag not in TABLE_PARTS
    return size < (20 if _is_one_line(look) else 4) * look.size[0]


def _clips(look: Look) -> Found:
    for name in ("mask", "line-clamp"):
        if look[name].value not in _NOTHING:
            yield _CUTS, look[name].blame
    if look["clip"].value not in _NOTHING and look["position"].value in ("absolute", "fixed"):
        yield _CUTS, look["clip"].blame
    if {"strict", "size"} & set(words_of(look["contain"].value)):
        yield _CUTS, look["contain"].blame
    value, blame = look["clip-path"]
    if "url(" in value or not all(_is_trim(look, *shape) for shape in calls_of(value)):
        yield _CUTS, blame


def _is_trim(look: Look, shape: str, words: list[str]) -> bool:
    """Whether a clipping shape takes off no more than edges and corners."""
    em = look.size[0]
    if shape == "inset":
        edges = words[: words.index("round")] if "round" in words else words
        return all((pixels(word, em, _WIDE) or 0) <= 0.5 * em for word in edges)
    if shape != "polygon":
        return False
    words = [word for word in words if word not in ("nonzero", "evenodd")]
    xs = [pixels(word, em, _WIDE) or 0 for word in words[::2]]
    ys = [pixels(word, em, _HIGH) or 0 for word in words[1::2]]
    corners = list(zip(xs, ys, strict=False))
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    area = abs(sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in sides)) / 2
    return area > 0.85 * _WIDE * _HIGH


def _table_parts(look: Look) -> Found:
    """A cell means something only under its header and beside its row's."""
    tag = look.traits.tag
    if tag in TABLE_PARTS and not look.part:
        if look["display"].value not in ("", "none", "revert", TABLE_PARTS[tag]):
            yield "takes {} out of its table's rows and columns", look["display"].blame
        if look["float"].value not in _NOTHING:
            yield "takes {} out of its table's rows and columns", look["float"].blame


def _order(look: Look) -> Found:
    traits = look.traits
    if look["direction"].value == "rtl" and traits.worded and "right to left" not in traits.zones:
        yield _REORDERS, look["direction"].blame
    if "override" in look["unicode-bidi"].value and look["direction"].value == "rtl":
        yield _REORDERS, look["unicode-bidi"].blame
    if _in_rules(look) or traits.tag == "article":
        for name in ("flex-flow", "flex-wrap"):
            if "reverse" in look[name].value and "flex" in look["display"].value:
                yield _REORDERS, look[name].blame
    if not _in_rules(look) or look.part or not look.parent:
        return
    if re.search("flex|grid", look.parent["display"].value):
        if look.pixels("order"):
            yield _REORDERS, look["order"].blame
        for name in ("grid-area", "grid-row", "grid-row-start", "grid-column", "grid-column-start"):
            # Spanning the columns moves nothing.
            if not re.fullmatch(r"(auto|span .*|1 ?/.*)?", look[name].value):
                yield _REORDERS, look[name].blame
    side, blame = look["float"]
    if side in ("left", "inline-start"):
        passes = traits.follows
    else:
        passes = side not in _NOTHING and (traits.precedes or traits.tag == "li")
    if passes and traits.tag != "img":
        yield _REORDERS, blame
