"""Reads WeasyPrint's laid-out boxes. They are not its public interface, so its version is bound."""

from dataclasses import dataclass
from math import inf
from typing import Any, TypeAlias

from weasyprint.formatting_structure import boxes
from weasyprint.layout.absolute import AbsolutePlaceholder

Box: TypeAlias = Any

MM = 25.4 / 96
# Rounding and hanging punctuation may stick out by this many millimetres.
TOLERANCE = 0.3


def children(box: Box) -> list[Box]:
    return [
        child._box if isinstance(child, AbsolutePlaceholder) else child for child in box.children
    ]


def attribute(box: Box, name: str) -> str | None:
    """An attribute of the element that a box was made for; anonymous boxes share their parent's."""
    return None if box.element is None else box.element.get(name)


def set_pieces(document: Any) -> dict[int, tuple[Box, bool]]:
    """Each piece's box by its number, and whether all of it is on one page."""
    found: dict[int, tuple[Box, bool]] = {}
    for page in document.pages:
        waiting = [page._page_box]
        while waiting:
            box = waiting.pop()
            if (number := attribute(box, "data-piece")) is None:
                waiting += children(box)
            else:
                whole = any(attribute(child, "data-end") is not None for child in children(box))
                found.setdefault(int(number), (box, whole))
    return found


@dataclass
class Spill:
    """How far a piece's content runs out of the boxes that should hold it, in mm."""

    across: float = 0.0
    down: float = 0.0
    # Text is cut short by `text-overflow` or `line-clamp`, which no measurement shows.
    shortened: bool = False


def spill(piece: Box) -> Spill:
    found = Spill()
    _spill(piece, piece.border_box_x(), _right(piece), inf, found, set())
    return Spill(found.across * MM, found.down * MM, found.shortened)


def _spill(
    box: Box, left: float, right: float, bottom: float, found: Spill, seen: set[int]
) -> None:
    if isinstance(box, boxes.BlockContainerBox):
        style = box.style
        if id(style) not in seen:
            seen.add(id(style))
            found.shortened |= (
                style["text_overflow"] == "ellipsis"
                or style["block_ellipsis"] != "none"
                or style["max_lines"] != "none"
                or style["continue"] == "discard"
            )
        is_cell = isinstance(box, boxes.TableCellBox)
        if is_cell or box.element_tag == "article" or style["overflow"] != "visible":
            right = min(right, _right(box))
            bottom = min(bottom, box.border_box_y() + box.border_height())
    for child in children(box):
        if isinstance(child, boxes.TextBox):
            x = child.position_x
            found.across = max(found.across, x + child.width - right, left - x)
            found.down = max(found.down, child.position_y + child.baseline - bottom)
        elif isinstance(child, boxes.ReplacedBox):
            found.across = max(found.across, _right(child) - right)
            found.down = max(found.down, child.border_box_y() + child.border_height() - bottom)
        else:
            if child.is_table_wrapper:
                inner_right = min(right, box.content_box_x() + box.width)
                found.across = max(found.across, _right(child) - inner_right)
            _spill(child, left, right, bottom, found, seen)


def _right(box: Box) -> float:
    return float(box.border_box_x() + box.border_width())
