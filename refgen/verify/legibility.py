"""Whether the text of a PDF page lies where it can be read, and is large enough."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from refgen.verify.ink import ink_flaws
from refgen.verify.pdf_objects import Box, PageObjects, Run, around
from refgen.verify.read_pdf import PageReading
from refgen.verify.reading import Cell, Table, quote

Flaw = tuple[Run, str]
# In points: what rounding and a slanted letter may add.
_SLACK = 0.5


def flaws(objects: PageObjects, reading: PageReading, floor: float) -> Iterator[Flaw]:
    """Each run that cannot be read as it should be, with the reason. This spoils the page."""
    runs = sorted((run for run in objects.runs if run.inked), key=lambda run: run.box.top)
    on_page = []
    for run in runs:
        left, top, right, bottom = run.box
        if min(left, top, objects.width - right, objects.height - bottom) < 0:
            yield run, "runs off the page"
        elif run.size < (floor / 2 if run.is_mark else floor) - 0.05:
            yield run, f"is {run.size:.1f} pt, under the floor of {floor:g} pt"
        elif run.reversed:
            yield run, "is mirrored or upside down"
        else:
            on_page.append(run)
    yield from ((run, "leaves no ink") for run in objects.runs if _is_blank(run))
    yield from _overlaps(runs)
    for table in reading.tables:
        yield from _strays(table, reading, runs)
    yield from _untagged(reading, runs)
    yield from _out_of_order(reading)
    yield from ink_flaws(objects, on_page)


def _is_blank(run: Run) -> bool:
    return not run.inked and any(letter.isalnum() for letter in run.text)


def _overlaps(runs: list[Run]) -> Iterator[Flaw]:
    """Neighbouring letters and lines may reach a little into each other's boxes."""
    for index, run in enumerate(runs):
        left, top, right, bottom = run.box
        for later in range(index + 1, len(runs)):
            other = runs[later].box
            if other.top >= bottom:
                break
            if other.left >= right or other.right <= left:
                continue
            size = min(run.size, runs[later].size)
            wide = min(right, other.right) - max(left, other.left)
            high = min(bottom, other.bottom) - other.top
            narrowest = min(right - left, other.right - other.left)
            lowest = min(bottom - top, other.bottom - other.top)
            if wide > max(0.15 * size, min(0.25 * size, 0.6 * narrowest)) and high > min(
                0.25 * size, 0.6 * lowest
            ):
                yield runs[later], f"overlaps {quote(run.text)}"


def _strays(table: Table, reading: PageReading, page: list[Run]) -> Iterator[Flaw]:
    """Text that the eye would put in another row or column than the tags do."""
    inked = {
        cell: runs
        for row in table.head + table.body
        for cell in row
        if (runs := [run for run in reading.cells.get(cell, ()) if run.inked])
    }
    if not inked:
        return
    boxes = {
        cell: around(r.box for r in runs) if runs[1:] else runs[0].box
        for cell, runs in inked.items()
    }
    across: dict[Cell, tuple[int, int]] = {}
    down: dict[Cell, tuple[int, int]] = {}
    for row, cells in enumerate(table.head + table.body):
        for column, cell in enumerate(cells):
            if cell in boxes:
                across[cell] = across.get(cell, (column,))[0], column
                down[cell] = down.get(cell, (row,))[0], row
    for places, axis, band in ((across, 0, "column"), (down, 1, "row")):
        extents = {cell: (box[axis], box[axis + 2]) for cell, box in boxes.items()}
        for cell in (*_crossing(places, extents), *_adrift(places, extents, inked)):
            where = f"row {down[cell][0] + 1}, column {across[cell][0] + 1} of its table"
            yield inked[cell][0], f"({where}) lies outside its {band}"
    own = {run for runs in inked.values() for run in runs}
    for run in _within(around(boxes.values()), page):
        if run not in own:
            yield run, "lies inside a table that it is no part of"


Places = dict[Cell, tuple[int, int]]
Extents = dict[Cell, tuple[float, float]]


def _crossing(places: Places, extents: Extents) -> Iterator[Cell]:
    """Cells that begin before the text of an earlier band has ended."""
    ending: dict[int, Cell] = {}
    starting: dict[int, list[Cell]] = {}
    for cell, (first, last) in places.items():
        starting.setdefault(first, []).append(cell)
        if extents[cell][1] >= extents[ending.get(last, cell)][1]:
            ending[last] = cell
    farthest: Cell | None = None
    for band in sorted({*starting, *ending}):
        if farthest:
            reach = extents[farthest][1] - _SLACK
            crossed = [cell for cell in starting.get(band, ()) if extents[cell][0] < reach]
            # When one cell reaches over many, it is the one that is out of place.
            yield from [farthest] if crossed[1:] else crossed
        if band in ending and (not farthest or extents[ending[band]][1] > extents[farthest][1]):
            farthest = ending[band]


def _adrift(places: Places, extents: Extents, runs: dict[Cell, list[Run]]) -> Iterator[Cell]:
    """Cells that lie well clear of all the others in their band, as at a table's open edges."""
    bands: dict[int, list[Cell]] = {}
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
        # A header may be centred over text that is not.
        yield from (c for c, gap in gaps.items() if gap > 2 * runs[c][0].size and not c.header)


def _within(area: Box, page: list[Run]) -> Iterator[Run]:
    start = bisect_left(page, area.top - 20, key=lambda run: run.box.top)
    end = bisect_right(page, area.bottom, key=lambda run: run.box.top)
    return (run for run in page[start:end] if area.holds_middle_of(run.box))


def _untagged(reading: PageReading, page: list[Run]) -> Iterator[Flaw]:
    """Text on a card that its tags leave out, so that nothing else would read it."""
    for card in reading.cards:
        if own := {run for run in card if run.inked}:
            for run in _within(around(run.box for run in own), page):
                if run not in own:
                    yield run, "lies on a card that it is no part of"


def _out_of_order(reading: PageReading) -> Iterator[Flaw]:
    for flow in reading.flows:
        inked = [runs for line in flow if (runs := [run for run in line if run.inked])]
        lines = [(runs[0], around(run.box for run in runs)) for runs in inked]
        for (first, before), (run, after) in pairwise(lines):
            if after.bottom < before.top and after.left < before.right:
                yield run, f"stands above {quote(first.text)}, which it should follow"
