"""Draws a chart's board and key. Nothing has an id, so any number can share a page."""

from refgen.engine.moves import captions
from refgen.present.diagrams import styles
from refgen.present.diagrams.chart import Chart
from refgen.present.diagrams.geometry import PIECE, SECOND_LETTER, Grid, Point, outline
from refgen.present.diagrams.printed import KeyEntry, Lettering, Paint, Picture, Shape
from refgen.values.hexes import OFF, column_name, hex_name
from refgen.values.types import Tag

_UNIT = Tag("", "counter", styles.UNIT, symbol=captions.START)
_MARK_COLOURS = {
    captions.END: styles.LEGAL,
    captions.CROSSED: styles.LEGAL,
    captions.GOAL: styles.ROUTE,
}
_ARROW = Paint(stroke=styles.ROUTE, width=2.4)
# From the middle of a capital down to its baseline.
_DROP = 4
# The room for the column letters, for a digit of a row's number, and for the goal's edge.
_TOP, _DIGIT, _BAND, _MARGIN = 15, 6, 13, 3


class _Canvas:
    def __init__(self) -> None:
        self.layers: list[tuple[Paint, list[Shape]]] = []
        self.texts: dict[str, list[Lettering]] = {}

    def add(self, paint: Paint, shape: Shape) -> None:
        if not self.layers or self.layers[-1][0] != paint:
            self.layers.append((paint, []))
        self.layers[-1][1].append(shape)

    def lines(self, paint: Paint, *lines: list[Point]) -> None:
        self.add(paint, Shape(outline(*lines)))

    def box(self, paint: Paint, x: int, y: int, width: int, height: int, radius: int) -> None:
        """A box around a point."""
        self.add(paint, Shape(box=(x - width // 2, y - height // 2, width, height, radius)))

    def write(self, words: str, x: int, y: int, colour: str) -> None:
        self.texts.setdefault(colour, []).append(Lettering(words, x, y + _DROP))

    def piece(self, tag: Tag, x: int, y: int) -> None:
        """A counter is square, and a marker round."""
        paint = Paint(styles.light(tag.colour), styles.INK, 0.8)
        width = PIECE + SECOND_LETTER * (len(tag.symbol) > 1)
        self.box(paint, x, y, width, PIECE, PIECE // 2 if tag.draw == "marker" else 2)
        if tag.symbol:
            self.write(tag.symbol, x, y, styles.ROUTE if tag is _UNIT else styles.INK)

    def pattern(self, tag: Tag, x: int, y: int, scale: float) -> None:
        if strokes := styles.PATTERNS.get(tag.pattern):
            lines = ([(x + dx * scale, y + dy * scale) for dx, dy in line] for line in strokes)
            self.lines(Paint(stroke=styles.dark(tag.colour), width=0.7), *lines)

    def picture(self, view: tuple[int, int, int, int], alt: str) -> Picture:
        layers = tuple((paint, tuple(shapes)) for paint, shapes in self.layers)
        return Picture(view, alt, layers, tuple((c, tuple(t)) for c, t in self.texts.items()))


def draw_board(chart: Chart, alt: str) -> Picture:
    most = max(len(_standing(chart, name)) for name in chart.hexes)
    wide = any(len(tag.symbol) > 1 for tag in chart.hex_tags_shown())
    grid, canvas = Grid.holding(chart.columns, chart.rows, most, wide), _Canvas()
    view = _frame(chart, grid, canvas)
    fills = _ground(chart, grid, canvas)
    canvas.lines(Paint(stroke=styles.GRID, width=0.7), *grid.lines())
    for tag in chart.side_tags_shown():
        for side in (side for side, tags in chart.sides.items() if tag in tags):
            line = grid.along(*side) if tag.draw == "ground" else grid.across(*side)
            canvas.lines(styles.side_paint(tag), line)
    if chart.path:
        search = chart.search
        arrow = grid.arrow(search.board, search.start, chart.path, search.goal)
        canvas.lines(_ARROW, arrow)
    for name in chart.hexes:
        _contents(chart, grid, canvas, name, fills.get(name, styles.PAPER))
    return canvas.picture(view, alt)


def _frame(chart: Chart, grid: Grid, canvas: _Canvas) -> tuple[int, int, int, int]:
    """The paper, the goal's edge and the labels. Gives the picture's bounds."""
    width, height = grid.size
    edge, leaves = chart.goal_edge, OFF in chart.path
    north, east, south, west = (
        _BAND if edge == each else 6 * leaves for each in ("north", "east", "south", "west")
    )
    numbers = _DIGIT * max(2, len(str(chart.rows[-1] + 1))) + _MARGIN + 1
    left, top = -west - numbers, -north - _TOP
    view = (left, top, width + east + _MARGIN - left, height + south + _MARGIN - top)
    canvas.add(Paint(styles.PAPER), Shape(box=(*view, 4)))
    if edge:
        x = {"west": -_BAND // 2, "east": width + _BAND // 2 + 1}.get(edge, width // 2)
        y = {"north": -_BAND // 2, "south": height + _BAND // 2 + 1}.get(edge, height // 2)
        size = (width, _BAND - 2) if edge in ("north", "south") else (_BAND - 2, height)
        if chart.reaches_goal_edge:
            canvas.box(Paint(styles.BAND), x, y, *size, 3)
        if leaves:
            # Into the corner, out of the arrow's way.
            x, y = (_BAND // 2, y) if edge in ("north", "south") else (x, _BAND // 2)
        canvas.write(captions.GOAL, x, y, styles.ROUTE)
    for column in chart.columns:
        canvas.write(column_name(column), grid.at(column, 0)[0], top + _TOP // 2 + 1, styles.SOFT)
    for row in chart.rows:
        y = grid.centre(hex_name(chart.columns[0], 2 * row))[1]
        canvas.write(str(row + 1), left + numbers // 2, y, styles.SOFT)
    return view


def _ground(chart: Chart, grid: Grid, canvas: _Canvas) -> dict[str, str]:
    """Tints the hexes that paths enter, and terrain over that. Gives each hex's fill."""
    terrain = {name: tags for name in chart.hexes if (tags := chart.tags(name, "ground"))}
    fills = dict.fromkeys((*chart.search.ends, *chart.search.crossed), styles.REACHED)
    fills |= {name: styles.light(tags[-1].colour) for name, tags in terrain.items()}
    for name in sorted(fills, key=fills.__getitem__):
        canvas.lines(Paint(fills[name]), grid.corners(name))
    for tag in chart.hex_tags_shown():
        for name in (name for name, tags in terrain.items() if tag in tags):
            canvas.pattern(tag, *grid.centre(name), grid.half / 9)
    return fills


def _standing(chart: Chart, name: str) -> list[Tag | str]:
    """A hex's pieces, then its signs."""
    signs = [_UNIT if sign == captions.START else sign for sign in chart.signs(name)]
    mark = [chart.marks[name]] if name in chart.marks else []
    return [*chart.tags(name, "counter", "marker"), *signs, *mark]


def _contents(chart: Chart, grid: Grid, canvas: _Canvas, name: str, fill: str) -> None:
    things, (x, y) = _standing(chart, name), grid.centre(name)
    busy = name in chart.path or name == chart.search.start or chart.tags(name, "ground")
    for thing, (dx, dy) in zip(things, grid.slots(len(things), name in chart.marks), strict=True):
        if isinstance(thing, Tag):
            canvas.piece(thing, x + dx, y + dy)
            continue
        if busy:
            canvas.box(Paint(fill), x + dx, y + dy, 6 + 5 * len(thing), 11, 5)
        canvas.write(thing, x + dx, y + dy, _MARK_COLOURS.get(thing, styles.BARRED))


def draw_key(chart: Chart, own: list[tuple[str, str]]) -> tuple[KeyEntry, ...]:
    return (
        *(sign_entry(*line, on_edge=bool(chart.goal_edge)) for line in (*own, *chart.reasons())),
        *(KeyEntry("", _hex_swatch(tag), tag.label) for tag in chart.hex_tags_shown()),
        *(KeyEntry("", _side_swatch(tag), tag.label) for tag in chart.side_tags_shown()),
    )


_SWATCH, _WIDE_SWATCH = (-9, -8, 18, 16), (-12, -8, 24, 16)


def sign_entry(sign: str, words: str, on_edge: bool = True) -> KeyEntry:
    """The sign in its own ink, on the ground that it has on the board."""
    canvas = _Canvas()
    if sign == captions.START:
        canvas.piece(_UNIT, 0, 0)
    elif sign == captions.ARROW:
        canvas.box(Paint(styles.PAPER), 0, 0, 18, 14, 2)
        canvas.lines(_ARROW, [(-7, 0), (7, 0), (2, 4), (7, 0), (2, -4)])
    elif sign:
        grounds = {captions.END: styles.REACHED, captions.CROSSED: styles.REACHED}
        ground = styles.BAND if sign == captions.GOAL and on_edge else grounds.get(sign)
        canvas.box(Paint(ground or styles.PAPER), 0, 0, 18, 14, 2)
        canvas.write(sign, 0, 0, _MARK_COLOURS.get(sign, styles.BARRED))
    view = _WIDE_SWATCH if len(sign) > 2 else _SWATCH
    return KeyEntry(sign, canvas.picture(view, sign) if sign else None, words)


def _hex_swatch(tag: Tag) -> Picture:
    canvas = _Canvas()
    if tag.draw == "ground":
        canvas.box(Paint(styles.light(tag.colour), styles.GRID, 0.7), 0, 0, 16, 14, 2)
        canvas.pattern(tag, 0, 0, 0.5)
    else:
        canvas.piece(tag, 0, 0)
    return canvas.picture(_WIDE_SWATCH if len(tag.symbol) > 1 else _SWATCH, tag.label)


def _side_swatch(tag: Tag) -> Picture:
    canvas = _Canvas()
    canvas.box(Paint(styles.PAPER), 0, 0, 18, 14, 2)
    flat: list[Point] = [(-7, 0), (7, 0)]
    if tag.draw == "ground":
        canvas.lines(styles.side_paint(tag), flat)
    else:
        canvas.lines(Paint(stroke=styles.GRID, width=0.7), flat)
        canvas.lines(styles.side_paint(tag), [(0, -5), (0, 5)])
    return canvas.picture(_SWATCH, tag.label)
