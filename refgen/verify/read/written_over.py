"""Reads a <figure> that is a drawing with blocks of words laid over it, as a flowchart is."""

import re
from collections.abc import Callable

from selectolax.lexbor import LexborNode

from refgen.verify.read.parts import Area, Label, ReadFigure, Writing
from refgen.verify.read.svg import read_svg
from refgen.verify.read.text import DOUBT

_NUMBER = r"([0-9]+(?:\.[0-9]+)?)"
_SIZED = re.compile(r"--wide:N;width:Nem;height:Nem".replace("N", _NUMBER))
_PLACED = re.compile(
    r"position:absolute;margin:0;left:N%;top:N%;width:N%;height:N%".replace("N", _NUMBER)
)
_VIEW = re.compile("0 0 N N".replace("N", _NUMBER))
# With any other, the drawing might not fill the figure, and the words would lie elsewhere on it.
_OF_DRAWING = {"role", "viewbox", "stroke-linejoin"}


def read_written_over(node: LexborNode, text_of: Callable[[LexborNode], str]) -> ReadFigure | None:
    """None for any other figure, and for one whose words cannot be placed for certain."""
    every = [each for each in node.iter(include_text=True) if each.tag != "-comment"]
    svg, *blocks = [e for e in every if e.is_element_node or (e.text_content or "").strip()] or [
        node
    ]
    size = _numbers(node, _SIZED)
    places = [_numbers(block, _PLACED) if block.tag in ("p", "div") else [] for block in blocks]
    if svg.tag != "svg" or not (size and places and all(places)):
        return None
    own = {name.lower(): value or "" for name, value in svg.attributes.items()}
    view = _VIEW.fullmatch(own.get("viewbox", ""))
    if not view or own.keys() - _OF_DRAWING:
        return None
    width, height, figure = float(view[1]), float(view[2]), read_svg(svg)
    points = (point for shape in figure.shapes for point in shape.points)
    is_whole = all(0 <= x <= width and 0 <= y <= height for x, y in points)
    if not (
        is_whole and size[1] and abs(size[2] * width - size[1] * height) <= 0.002 * size[1] * height
    ):
        figure.labels.append(Label(DOUBT, 0, 0))
    for block, (left, top, across, down) in zip(blocks, places, strict=True):
        x, y = (left, left + across), (top, top + down)
        area = Area(
            x[0] * width / 100, y[0] * height / 100, x[1] * width / 100, y[1] * height / 100
        )
        figure.writings.append(Writing(text_of(block), area))
    return figure


def _numbers(node: LexborNode, style: re.Pattern[str]) -> list[float]:
    attributes = node.attributes
    found = style.fullmatch(attributes.get("style") or "")
    is_plain = attributes.keys() <= {"class", "style", "id"} and re.fullmatch(
        "chart|in-[a-z]+", attributes.get("class") or ""
    )
    return [float(each) for each in found.groups()] if found and is_plain else []
