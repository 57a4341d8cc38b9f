"""Reads an inline drawing: its text alternative, and where its words and shapes are."""

import re

from selectolax.lexbor import LexborNode

from refgen.verify.read.parts import Label, ReadFigure, ReadShape
from refgen.verify.read.text import DOUBT

_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+")
_UNSEEN = {"title", "desc", "defs", "pattern", "marker", "-text", "-comment"}
# With any of these, an element may not be where or what its coordinates say.
_MEDDLING = {"style", "hidden", "display", "visibility", "opacity", "transform", "mask", "filter"}
_MEDDLING |= {"dx", "dy", "rotate", "clip-path"}
_INHERITED = ("fill", "stroke", "fill-opacity", "font-size", "stroke-opacity", "stroke-width")


def read_svg(svg: LexborNode) -> ReadFigure:
    title = next((child for child in svg.iter() if child.tag == "title"), None)
    figure = ReadFigure(title.text() if title else svg.attributes.get("aria-label") or "")
    _draw(svg, {"fill": "#000000"}, figure)
    figure.labels = _in_view(svg, figure.labels)
    return figure


def _in_view(svg: LexborNode, labels: list[Label]) -> list[Label]:
    own = {name.lower(): value or "" for name, value in svg.attributes.items()}
    view = [float(each) for each in _NUMBER.findall(own.get("viewbox", ""))]
    sizes = [own.get("width"), own.get("height"), own.get("style", "").partition("width:")[2]]
    if len(view) != 4 or any(_number(size, 1) <= 0 for size in sizes):
        return []
    left, top, width, height = view
    return [
        label
        for label in labels
        if DOUBT in label.text or (0 <= label.x - left <= width and 0 <= label.y - top <= height)
    ]


def _draw(parent: LexborNode, inherited: dict[str, str], figure: ReadFigure) -> None:
    for node in parent.iter():
        tag = node.tag
        if tag in _UNSEEN:
            continue
        own = {name: value or "" for name, value in node.attributes.items()}
        paint = inherited | {name: own[name] for name in _INHERITED if name in own}
        points = _points(tag or "", own)
        if not _MEDDLING.isdisjoint(own) or (points is None and tag not in ("g", "text")):
            figure.labels.append(Label(DOUBT + node.text(), 0, 0))
        elif tag == "g":
            _draw(node, paint, figure)
        elif tag == "text":
            faint = not _colour(paint["fill"]) or _number(paint.get("fill-opacity"), 1) < 0.5
            doubt = faint or _number(paint.get("font-size"), 1) <= 0 or any(node.iter())
            text = DOUBT + node.text() if doubt else node.text()
            figure.labels.append(Label(text, _number(own.get("x")), _number(own.get("y"))))
        elif points is not None:
            fill = "" if tag == "line" else _colour(paint["fill"])
            fades = (_number(paint.get(name), 1) for name in ("stroke-opacity", "stroke-width"))
            stroke = _colour(paint.get("stroke", "")) if min(fades) >= 0.3 else ""
            figure.shapes.append(ReadShape(points, fill, stroke))


def _points(tag: str, own: dict[str, str]) -> tuple[tuple[float, float], ...] | None:
    """None for an element that cannot be placed."""
    written = own.get("d" if tag == "path" else "points", "")
    if tag in ("polygon", "polyline", "path") and not re.search("[^-0-9., \nMLCZ]", written):
        numbers = [float(each) for each in _NUMBER.findall(written)]
        return tuple(zip(numbers[::2], numbers[1::2], strict=False))
    if tag == "line":
        return tuple((_number(own.get(f"x{end}")), _number(own.get(f"y{end}"))) for end in "12")
    if tag == "rect":
        x, y, width, height = (_number(own.get(name)) for name in ("x", "y", "width", "height"))
        return (x, y), (x + width, y), (x + width, y + height), (x, y + height)
    if tag == "circle":
        x, y, radius = (_number(own.get(name)) for name in ("cx", "cy", "r"))
        return (x + radius, y), (x, y + radius), (x - radius, y), (x, y - radius)
    return None


def _number(written: str | None, default: float = 0) -> float:
    found = _NUMBER.match((written or "").strip())
    return float(found[0]) if found else default


def _colour(paint: str) -> str:
    paint = paint.strip().lower()
    if re.fullmatch("#[0-9a-f]{3}", paint):
        return "#" + "".join(digit * 2 for digit in paint[1:])
    return "" if paint in ("none", "transparent") else paint
