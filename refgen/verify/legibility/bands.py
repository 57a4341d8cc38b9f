"""Whether each cell's text lies in the row and column that the PDF's tags put it in."""

from collections.abc import Iterator, Mapping

from refgen.verify.read.parts import ReadCell, ReadTable
from refgen.verify.read.pdf_objects import Box, TextRun

# The first and last row or column of each cell, and where its text starts and ends that way.
Places = dict[ReadCell, tuple[int, int]]
Extents = dict[ReadCell, tuple[float, float]]
# In points: what rounding and a slanted letter may add.
_SLACK = 0.5


def strays(
    table: ReadTable, runs: Mapping[ReadCell, list[TextRun]], boxes: Mapping[ReadCell, Box]
) -> Iterator[tuple[TextRun, str]]:
    across: Places = {}
    down: Places = {}
    # A header, or a row with a wide cell, may be centred among text that is not.
    exempt = {cell for row in table.head for cell in row}
    for row, cells in enumerate(table.head + table.body):
        exempt.update(cells if any(cell.columns > 1 for cell in cells) else ())
        for column, cell in enumerate(cells):
            if cell in boxes:
                across[cell] = across.get(cell, (column,))[0], column
                down[cell] = down.get(cell, (row,))[0], row
    for places, axis, band in ((across, 0, "column"), (down, 1, "row")):
        extents = {cell: (box[axis], box[axis + 2]) for cell, box in boxes.items()}
        adrift = (cell for cell in _adrift(places, extents, runs) if cell not in exempt)
        for cell in (*_crossing(places, extents), *adrift):
            where = f"row {down[cell][0] + 1}, column {across[cell][0] + 1} of its table"
            yield runs[cell][0], f"({where}) lies outside its {band}"


def _crossing(places: Places, extents: Extents) -> Iterator[ReadCell]:
    """Cells that begin before the text of an earlier band has ended."""
    ending: dict[int, ReadCell] = {}
    starting: dict[int, list[ReadCell]] = {}
    for cell, (first, last) in places.items():
        starting.setdefault(first, []).append(cell)
        if extents[cell][1] >= extents[ending.get(last, cell)][1]:
            ending[last] = cell
    farthest: ReadCell | None = None
    for band in sorted({*starting, *ending}):
        if farthest:
            reach = extents[farthest][1] - _SLACK
            crossed = [cell for cell in starting.get(band, ()) if extents[cell][0] < reach]
            # When one cell reaches over many, it is the one that is out of place.
            yield from [farthest] if crossed[1:] else crossed
        if band in ending and (not farthest or extents[ending[band]][1] > extents[farthest][1]):
            farthest = ending[band]


def _adrift(
    places: Places, extents: Extents, runs: Mapping[ReadCell, list[TextRun]]
) -> Iterator[ReadCell]:
    """Cells that lie well clear of all the others in their band, as at a table's open edges."""
    bands: dict[int, list[ReadCell]] = {}
    for cell, (first, last) in places.items():
        if first == last:
            bands.setdefault(first, []).append(cell)
    for cells in (cells for cells in bands.values() if cells[2:]):
        *others, last_cell = sorted(cells, key=lambda cell: extents[cell][0])
        first_cell, *rest = sorted(cells, key=lambda cell: extents[cell][1])
        gaps = {
            last_cell: extents[last_cell][0] - max(extents[cell][1] for cell in others),
            first_cell: min(extents[cell][0] for cell in rest) - extents[first_cell][1],
        }
        yield from (c for c, gap in gaps.items() if gap > 2 * runs[c][0].size)
