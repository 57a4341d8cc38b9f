"""Draws a move's search in the terminal."""

from refgen.engine.moves import Search, captions
from refgen.present.diagrams.chart import Chart
from refgen.values.hexes import column_name, position

_GROUND = "~#%^=:*&"


def draw_board(search: Search) -> str:
    """Each hex has two lines: what it holds, and under that its mark."""
    chart = Chart(search)
    grounds = [tag for tag in chart.hex_tags_shown() if tag.draw == "ground"]
    symbols = {tag: tag.symbol for tag in chart.hex_tags_shown()}
    symbols |= {tag: _GROUND[index % len(_GROUND)] for index, tag in enumerate(grounds)}
    held = {
        name: "".join(symbols[tag] for tag in chart.tags(name, "ground", "counter", "marker"))
        for name in chart.hexes
    }
    marks = {name: "".join(chart.signs(name)) + chart.marks.get(name, "") for name in chart.hexes}
    key = [*captions.captions(search, ()), *chart.reasons()]
    if chart.goal_edge:
        # There is no band along the edge here to show which it is.
        key[1] = (captions.GOAL, f"{key[1][1]} ({captions.goal_words(search)})")
    key += [(symbol, tag.label) for tag, symbol in symbols.items()]
    for tag in chart.side_tags_shown():
        sides = ("–".join(side) for side, tags in chart.sides.items() if tag in tags)
        key.append(("", f"{tag.label}: {', '.join(sides)}"))
    lines = [*_hexes(chart, held, marks), "", *(f"{sign:>3} {words}" for sign, words in key)]
    return "\n".join(line.rstrip() for line in lines)


def _hexes(chart: Chart, held: dict[str, str], marks: dict[str, str]) -> list[str]:
    width = max(2, *map(len, held.values()), *map(len, marks.values()))
    left, pitch = 4, width + 2
    cells: dict[int, dict[int, str]] = {}

    def put(line: int, column: int, text: str) -> None:
        cells.setdefault(line, {}).update(enumerate(text, column))

    for name in chart.hexes:
        column, down = position(name)
        x, y = left + pitch * (column - chart.columns[0]), 2 * (down - 2 * chart.rows[0]) + 1
        put(0, x + 2, column_name(column).center(width))
        put(y, x + 2, "_" * width)
        put(y + 1, x + 1, f"/{'':{width}}\\")
        put(y + 2, x, f"/ {held[name]:^{width}} \\")
        put(y + 3, x, f"\\ {marks[name]:^{width}} /")
        put(y + 4, x + 1, f"\\{'_' * width}/")
        if column == chart.columns[0]:
            put(y + 2, 0, f"{down // 2 + 1:>3}")
    rows = (cells[line] for line in sorted(cells))
    return ["".join(row.get(x, " ") for x in range(max(row) + 1)) for row in rows]
