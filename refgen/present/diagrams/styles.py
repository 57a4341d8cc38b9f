"""How a tag looks. Fills are light and every pattern differs, so that mono loses nothing."""

from refgen.present.diagrams.geometry import Point
from refgen.present.diagrams.printed import Paint
from refgen.values.types import Tag

# A diagram lies on its own paper, so it is the same in a dark page.
PAPER, REACHED, BAND, UNIT = "#fcfbf7", "#fdf1c2", "#c9daf2", "#bfd3f0"
INK, SOFT, GRID, ROUTE, LEGAL, BARRED = "#1b1d20", "#555", "#999", "#1d4589", "#1c5c2c", "#9c1c14"
_DARKEST_FILL = 205


def _at(mark: list[Point], *places: Point) -> list[list[Point]]:
    return [[(x + dx, y + dy) for dx, dy in mark] for x, y in places]


_RING: list[Point] = [(-3, 0), (-2, -2), (0, -3), (2, -2), (3, 0), (2, 2), (0, 3), (-2, 2), (-3, 0)]
_AROUND: list[Point] = [(-5, -10), (5, -10), (11, 0), (5, 10), (-5, 10), (-11, 0)]
_WAVE: list[Point] = [(-9, 1), (-6, -1), (-3, 1), (0, -1), (3, 1), (6, -1), (9, 1)]
_HATCH: list[list[Point]] = [[(-15, 2), (-1, -14)], [(-10, 11), (10, -11)], [(1, 14), (15, -2)]]
# The strokes of each pattern, around the centre of a hex whose side is 18.
PATTERNS: dict[str, list[list[Point]]] = {
    "dots": _at([(-1, 0), (0, -1), (1, 0), (0, 1), (-1, 0)], *_AROUND),
    "waves": _at(_WAVE, (0, -9), (0, 9)),
    "hatch": _HATCH,
    "cross": _HATCH + [[(-x, y) for x, y in line] for line in _HATCH],
    "blocks": _at([(-3, -2), (3, -2), (3, 2), (-3, 2), (-3, -2)], *_AROUND),
    "tufts": _at([(-3, -2), (0, 2), (0, -3), (0, 2), (3, -2)], *_AROUND),
    "rings": _at(_RING, *_AROUND),
}
_DASHES = {
    "dots": "0.1 6",
    "waves": "5 8",
    "hatch": "2 6",
    "cross": "9 9",
    "blocks": "0.1 5 7 6",
    "tufts": "0.1 9",
    "rings": "12 20",
}


def light(colour: str) -> str:
    """The colour, whitened if need be until dark text reads on it and it prints as a light grey."""
    grey = _grey(colour)
    if grey >= _DARKEST_FILL:
        return colour
    return _mixed(colour, 255, (255 - _DARKEST_FILL) / (255 - grey))


def dark(colour: str) -> str:
    """The colour as a line on a light ground."""
    return _mixed(colour, 0, min(1, 115 / max(1, _grey(colour))))


def side_paint(tag: Tag) -> Paint:
    return Paint(stroke=dark(tag.colour), width=3.5, dashes=_DASHES.get(tag.pattern, ""))


def _channels(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))


def _grey(colour: str) -> float:
    red, green, blue = _channels(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue


def _mixed(colour: str, other: int, kept: float) -> str:
    return "#" + bytes(round(kept * c + (1 - kept) * other) for c in _channels(colour)).hex()
